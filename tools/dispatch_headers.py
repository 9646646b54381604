#!/usr/bin/env python3
"""Lets dispatch.cpp include kernels-inl.hpp once for each level: dispatch_headers.py [--check]

It follows that file's includes. Each header that a level needs its own copy of gets a guard in
place of #pragma once, and compiled/again-inl.hpp is written to undefine those guards. With --check
nothing is written, and it fails if something would be.
"""

import re
import sys
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[1] / "include/crosswise"
INCLUDE = re.compile(r'^#include ([<"])(.+)[>"]', re.MULTILINE)
OTHER_TARGETS = {"aarch64", "armv7em"}
PREAMBLE = """\
// Written by tools/dispatch_headers.py. Comes before each copy of kernels-inl.hpp in dispatch.cpp:
// it includes what the copies share, and lets the other headers be included again.
"""


def is_shared(header: Path) -> bool:
    """Whether one copy, for the baseline, serves every level."""
    if header.name == "length.hpp":  # a level's kernels inline into its loops
        return False
    if header.name in ("kernel_table.hpp", "library.hpp", "modulus_form.hpp"):
        return True  # their types cross the table
    return header.parent in (LIBRARY / "base", LIBRARY / "algorithm/resources")


def guard_of(header: Path) -> str:
    return "CROSSWISE_" + re.sub(r"\W", "_", header.relative_to(LIBRARY).as_posix()).upper()


def guarded(header: Path) -> str:
    text = header.read_text(encoding="utf-8")
    guard = guard_of(header)
    opening = f"#ifndef {guard}\n#define {guard}\n"
    if "#pragma once\n" in text:
        return text.replace("#pragma once\n", opening) + "\n#endif\n"
    return re.sub(r"#ifndef (\w+)\n#define \1\n", opening, text, count=1)


def wanted_files() -> dict[Path, str]:
    standard: set[str] = set()
    shared: set[str] = set()
    copied: set[Path] = set()
    waiting = [LIBRARY / "compiled/kernels-inl.hpp"]
    while waiting:
        source = waiting.pop()
        for bracket, name in INCLUDE.findall(source.read_text(encoding="utf-8")):
            header = (source.parent / name).resolve()
            if bracket == "<":
                standard.add(f"#include <{name}>\n")
            elif is_shared(header):
                shared.add(f'#include "../{header.relative_to(LIBRARY).as_posix()}"\n')
            elif header not in copied and header.parent.name not in OTHER_TARGETS:
                copied.add(header)
                waiting.append(header)
    guards = {f"#undef {guard_of(header)}\n" for header in copied}
    blocks = [PREAMBLE, *("".join(sorted(lines)) for lines in (standard, shared, guards))]
    again = {LIBRARY / "compiled/again-inl.hpp": "\n".join(blocks)}
    return again | {header: guarded(header) for header in copied}


def main(check: bool) -> int:
    wanted = wanted_files()
    stale = [path for path, text in wanted.items() if path.read_text(encoding="utf-8") != text]
    for path in stale:
        print(f"{path} is out of date: run {__file__}" if check else f"wrote {path}")
        if not check:
            path.write_text(wanted[path], encoding="utf-8")
    return 1 if check and stale else 0


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1:] == ["--check"]))
