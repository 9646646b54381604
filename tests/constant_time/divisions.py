"""Finds the divisions in a program. Their time depends on their operands, which no observer sees.

The scan cannot tell secret operands from public ones. So every division in the library or the cases
counts, unless it is in a function that is listed here as dividing only lengths or constants.
"""

import re
import subprocess
from pathlib import Path

# By the file and the innermost function, before inlining.
PUBLIC_DIVISIONS = {
    ("length.hpp", "ceil_div"),
    ("choice.hpp", "transform_pays_for"),
    ("windows.hpp", "fixed_window_power"),
    ("convolution.hpp", "for_each_block"),
    ("convolution.hpp", "node_top"),
    ("transform.hpp", "plan"),
    ("butterflies.hpp", "transform_in_leaf"),
    ("twiddles.hpp", "prime_tables"),
    ("float_field-inl.hpp", "constants"),
}

DIVISION = re.compile(
    r"^ *([0-9a-f]+):\t(?:i?div[bwlq]? |v?(?:div|sqrt)[sp][sd] |call .*<__u?(?:div|mod|divmod)ti\d)",
    re.MULTILINE,
)


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def unexplained_divisions(program: Path) -> list[str]:
    """Returns each as "function at file:line". The program needs line tables."""
    addresses = DIVISION.findall(output_of("objdump", "-d", "--no-show-raw-insn", program))
    if not addresses:
        return []
    lines = output_of("addr2line", "-fs", "-e", program, *addresses).splitlines()
    return sorted(
        {
            f"{function} at {place}"
            for function, place in zip(lines[::2], lines[1::2], strict=True)
            if not any(
                place.startswith(f"{file}:") and name in function for file, name in PUBLIC_DIVISIONS
            )
        }
    )
