"""Finds the divisions in a program. Their time depends on their operands, which no observer sees.

The scan cannot tell secret operands from public ones. So every division counts, unless its line of
source is listed here, or one that it is inlined into. Lines go by their text, which survives edits.
"""

import linecache
import re
import subprocess
from pathlib import Path

# These divide only lengths, positions and public primes.
PUBLIC_DIVISIONS = {
    "butterflies.hpp": ["(leaf_size + offset) / size"],
    "choice.hpp": ["crossover / 3", "result) / result", "n - n / 3", "top / (top <", "3 * n / 10"],
    "convolution.hpp": ["size / block", "size / tasks", "size / rows"],
    "float_field.hpp": ["1 / to_double(p)", "/ (split_at - p)"],
    "frobenius.hpp": ["d % less"],
    "limb.hpp": ["size_t ceil_div("],
    "montgomery_field.hpp": ["top_bit % p"],
    "primes.hpp": ["divisor_(p)"],
    "repack.hpp": ["position / Width"],
    "safegcd.hpp": ["bits / batch_steps"],
    "scratch.hpp": ["__builtin_alloca(limbs"],
    "shape.hpp": ["top %= bottom", "one_limb_divisor(divisor)"],
    "special_curve.hpp": ["cofactor % odd"],
    "transform.hpp": [
        *("ceil_div(needed, step)", "count / parts", "rows_ / (4 * half)"),
        *("V / (2 * blocks)", "rows_ / blocks"),
    ],
    "twiddles.hpp": ["primes[i].value % p"],
    "windows.hpp": ["excess(bits, 1) / window"],
    "wipe.hpp": ["__builtin_alloca(size)"],
}

DIVISION = re.compile(
    r"^ *([0-9a-f]+):\t"
    r"(?:i?div[bwlq]? |v?(?:div|sqrt)[sp][sd] |(?:call|jmp) .*<__u?(?:div|mod|divmod)ti\d>)",
    re.MULTILINE,
)


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def source_at(place: str) -> tuple[str, str, str]:
    file, _, line = place.split(" (discriminator")[0].rpartition(":")
    return file, line, linecache.getline(file, int(line)).strip() if line.isdigit() else ""


def is_public(file: str, source: str) -> bool:
    return any(text in source for text in PUBLIC_DIVISIONS.get(Path(file).name, []))


def unexplained_divisions(program: Path) -> list[str]:
    """Returns each as "file:line: source". The program needs line tables."""
    addresses = DIVISION.findall(output_of("objdump", "-d", "--no-show-raw-insn", program))
    if not addresses:
        return []
    found = set()
    for inlined in re.split(
        r"^0x\w+\n", output_of("addr2line", "-aie", program, *addresses), flags=re.MULTILINE
    )[1:]:
        places = [source_at(place) for place in inlined.splitlines()]
        if not any(is_public(file, source) for file, _, source in places):
            found.add("{}:{}: {}".format(*places[0]))
    return sorted(found)
