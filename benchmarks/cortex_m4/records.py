"""Writes the signatures that sqisign.cpp verifies: records.py VECTORS HEADER"""

import re
import sys
from pathlib import Path

SCHEMES = {
    "round2": "*lvl1.rsp",
    "round3": "*p324*.rsp",
    "1d-compressed": "*.rsp",
    "1d-uncompressed": "*KAT_p248*.rsp",
    "1d-parallel-compressed": "*.rsp",
    "1d-parallel-uncompressed": "*.rsp",
}


def write_records(vectors: Path, header: Path) -> None:
    """The first record of each scheme's file for level 1."""
    lines = []
    for scheme, pattern in SCHEMES.items():
        path = next((vectors / "sqisign" / scheme).glob(pattern), None)
        if path is None:
            raise SystemExit(f"{vectors} has no sqisign/{scheme}/{pattern}")
        text = path.read_text(encoding="utf-8-sig")
        found = [re.search(rf"(?im)^{name} *= *(\w+)", text) for name in ("pk", "sm")]
        lists = [str(list(bytes.fromhex(match[1])))[1:-1] for match in found if match]
        if len(lists) != 2:
            raise SystemExit(f"{path} has no record")
        lines.append(f'{{"{scheme}", {{{lists[0]}}}, {{{lists[1]}}}}},\n')
    header.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write_records(Path(sys.argv[1]), Path(sys.argv[2]))
