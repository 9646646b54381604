#!/usr/bin/env python3
"""Estimates the cycles of each operation on a Cortex-M4, from QEMU's trace and not from a board."""

import argparse
import csv
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import tracing
from records import write_records

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BOARD = ROOT / "examples/cortex-m4"
FLAGS = (
    "-std=c++20 -O2 -mcpu=cortex-m4 -mthumb -fno-exceptions -fno-rtti -fno-threadsafe-statics "
    "-Wall -Wextra -Wconversion -Wshadow -Werror -Wno-psabi "
    "-ffunction-sections -Wl,--gc-sections -nostartfiles"
)
NOTE = """\
Cycles are estimates from an instruction trace, for memory with no wait states, and not from a
board. Against published board figures the model is within 3% on assembly and 11% on compiled code.
`paths` counts the instruction paths over all secrets; `gain` is over the portable 32-bit kernels.
"""

Calls = dict[str, list[tuple[int, tracing.Call]]]


def measured(source: Path, elf: Path, *switches: str) -> Calls:
    own = shlex.split(os.environ.get("M4_FLAGS", ""))
    inputs = [
        f"-I{ROOT / 'include'}",
        f"-I{elf.parent}",
        f"-T{BOARD / 'mps2.ld'}",
        str(BOARD / "board.cpp"),
        str(source),
    ]
    subprocess.run(
        ["arm-none-eabi-g++", *FLAGS.split(), *own, *switches, *inputs, "-o", str(elf)], check=True
    )
    calls: Calls = defaultdict(list)
    for name, stack, call in tracing.run(elf):
        calls[name].append((stack, call))
    return calls


def mean_cycles(calls: list[tuple[int, tracing.Call]]) -> int:
    return sum(call.cycles for _, call in calls) // len(calls)


def row_of(name: str, own: Calls, portable: Calls) -> list[str]:
    calls = [call for _, call in own[name]]
    figures = [
        sum(call.instructions for call in calls) // len(calls),
        mean_cycles(own[name]),
        max(stack for stack, _ in own[name]),
        max(call.code for call in calls),
        len({call.path for call in calls}),
    ]
    gain = f"{mean_cycles(portable[name]) / mean_cycles(own[name]):.2f}" if portable else ""
    return [name, *map(str, figures), gain]


def leaks(calls: Calls) -> list[str]:
    """All is constant-time but the control."""
    varied = {name for name in calls if len({call.path for _, call in calls[name]}) > 1}
    faults = [f"{name} has more than one path" for name in varied - {"control"}]
    return faults if "control" in varied else [*faults, "the control's paths were not told apart"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--csv", type=Path, metavar="FILE")
    parser.add_argument("--no-portable", action="store_true", help="leave out the gain")
    parser.add_argument(
        "--profile", metavar="NAME", help="show where one operation spends its cycles"
    )
    parser.add_argument(
        "--sqisign",
        type=Path,
        metavar="VECTORS",
        help="verify signatures from this folder, and nothing else",
    )
    parser.add_argument(
        "--signing", action="store_true", help="make a key and sign, and nothing else"
    )
    options = parser.parse_args()
    options.build.mkdir(parents=True, exist_ok=True)
    source = HERE / (
        "signing.cpp" if options.signing else "sqisign.cpp" if options.sqisign else "arithmetic.cpp"
    )
    if options.sqisign:
        write_records(options.sqisign, options.build / "records.hpp")
    with ProcessPoolExecutor(2) as pool:
        pending = pool.submit(measured, source, options.build / "umaal.elf")
        slow = options.build / "portable.elf"
        portable = {} if options.no_portable else measured(source, slow, "-DCROSSWISE_NO_ASM")
        own = pending.result()

    rows = [["operation", "instructions", "estimated_cycles", "stack", "code", "paths", "gain"]]
    rows += [row_of(name, own, portable) for name in own]
    print(NOTE)
    for name, *cells in rows:
        print(
            f"{name:26}",
            *(
                cell.rjust(max(len(title), 7))
                for cell, title in zip(cells, rows[0][1:], strict=True)
            ),
        )
    if options.csv:
        with options.csv.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    if options.profile:
        if options.profile not in own:
            parser.error(f"no operation is named {options.profile!r}")
        for function, cycles in own[options.profile][-1][1].by_function.most_common(25):
            print(
                f"{cycles:10}",
                subprocess.check_output(["c++filt", "-p", function], text=True),
                end="",
            )
    faults = (
        []
        if options.sqisign or options.signing
        else leaks(own) + (leaks(portable) if portable else [])
    )
    print(*faults, sep="\n", end="\n" * bool(faults), file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
