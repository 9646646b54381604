#!/usr/bin/env python3
"""Runs the pretty-printers in a real gdb, on a process and on its core file.

Usage: gdb_test.py PRINTERS DEBUGGEE
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SKIPPED = 77  # as Meson reads it
P = 5 * 2**248 - 1
INVALID = re.compile(r"<invalid: .{1,80}>")
ONES = re.compile(r"1( 1)+")

# A command, and all that it must print.
CASES: list[tuple[str, str | re.Pattern[str]]] = [
    ("output wide", str(2**256 - 1)),
    ("output/x wide", hex(2**256 - 1)),
    ("output reference", re.compile(rf".*@0x\w+: {2**256 - 1}")),
    ("output negative", "-2"),
    ("output/x negative", hex(2**70 - 2)),
    ("output long_fixed", re.compile(r"0x140+\.\.\.0{32} \(69993 bits\)")),
    ("output zero", "0"),
    ("output heap", str(-(2**400))),
    ("print/x heap", "$1 = " + hex(-(2**400))),
    (
        "output long_value",
        f"{2**20000 // 10**5921}...{2**20000 % 10**100:0100} (20001 bits)",
    ),
    ("with print elements unlimited -- output long_value", re.compile(r"39802\d{6016}")),
    ("output huge", re.compile(r"0x30+\.\.\.0{31}7 \(10000002 bits\)")),
    ("output *vector._M_impl._M_start@2", "{1, -255}"),
    ("output/x array", "{0xa, 0xb}"),
    ("output/o array", "{012, 013}"),
    ("output/t array", "{1010, 1011}"),
    ("python show_elements('typical')", ONES),
    ("python show_elements('others')", ONES),
    ("output element", str(P - 2)),
    ("output/x element", hex(P - 2)),
    ("output extension", "3 + 4*i"),
    ("output lanes", f"{{5, {P - 2}, 5}}"),
    ("output extensions", "{6, 6} + {0, 0}*i"),
    ("output modulus", "1000003"),
    ("output residue", "1000002 (mod 1000003)"),
    ("output unbound", "<no modulus>"),
    ("output constant", "-5"),
    ("output short_residue", "7 (mod 101)"),
    ("output words", "{9, 9}"),
    ("output tower", "(1, 2)"),
    ("output yes", "true"),
    ("output mixed", "{false, true}"),
    ("output number", "-77"),
    ("output/x fixed_number", "0x4e"),
    ("output ratio", "-3/1"),
    ("output garbage.value", INVALID),
    ("output wild_size.value", INVALID),
    ("output wild_pointer.value", INVALID),
    ("output *nowhere", re.compile(r".*Cannot access memory.*")),
]

SHOW_ELEMENTS = """python
def show_elements(name):
    value = gdb.parse_and_eval(name)
    print(*(value[base]["element"] for base in value.type.fields()))
end
"""


def run_gdb(arguments: list[str], commands: list[str]) -> str:
    options = ["-batch", "-nx", "-iex", "set debuginfod enabled off", *arguments]
    options += [word for command in commands for word in ("-ex", command)]
    return subprocess.run(
        ["gdb", *options], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120
    ).stdout


def problems_in(output: str) -> list[str]:
    answers = [answer.strip() for answer in output.split("@@@")[1:-1]]
    if len(answers) != len(CASES):
        return [output]
    return [
        f"{command}: {answer[:500]}\n  expected: {expected}"
        for (command, expected), answer in zip(CASES, answers, strict=True)
        if not (answer == expected if isinstance(expected, str) else expected.fullmatch(answer))
    ]


def main(printers: str, debuggee: str) -> int:
    if shutil.which("gdb") is None or "True" not in run_gdb(
        [], ["python print(hasattr(gdb, 'print_options'))"]
    ):
        print("Skipped: this needs gdb 13 or later, with Python.")
        return SKIPPED
    with tempfile.TemporaryDirectory() as folder:
        core, script = Path(folder, "core"), Path(folder, "elements.gdb")
        script.write_text(SHOW_ELEMENTS, encoding="utf-8")
        looks = [f"source {printers}", f"source {script}", "up", "echo @@@"]
        looks += [command for case, _ in CASES for command in (case, "echo @@@")]
        live = run_gdb([debuggee], ["break stop_here", "run", f"gcore {core}", *looks])
        if "ptrace: Operation not permitted" in live:
            print("Skipped: gdb may not trace a process here.")
            return SKIPPED
        problems = problems_in(live)
        problems += problems_in(run_gdb([debuggee, str(core)], looks))
    print("\n".join(problems) or f"{len(CASES)} commands, on a process and on its core file")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
