#!/usr/bin/env python3
"""Checks run-time dispatch on x86-64: check.py BUILD_DIR

Builds dispatch_test.cpp with $CXX and $CXXFLAGS, runs it on this CPU and on emulated older ones,
and checks that each part of BUILD_DIR/dispatch.o keeps to the instructions that its CPUs have.
"""

import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wpedantic", "-Werror"]

# What each level needs beyond the one before it, as /proc/cpuinfo names it.
CPU_FLAGS = {
    "adx": "pni ssse3 sse4_1 sse4_2 popcnt avx fma f16c avx2 bmi1 bmi2 adx abm",
    "avx512": "avx512f avx512cd avx512dq avx512bw avx512vl",
    "ifma": "avx512ifma",
}

EMULATED = {
    "Nehalem": "baseline",
    "Haswell": "baseline",
    "Broadwell": "adx",
    # These have ADX and report AVX2, but nothing saves the vector registers.
    "Broadwell,-xsave": "baseline",
    "Broadwell,-avx": "baseline",
}

# The kinds of instruction in each part. It has no others, and it has all of these, which shows that
# each kind is recognised. "shared" is all the code that may run on any CPU.
KINDS: dict[str, set[str]] = {
    "shared": set(),
    "for_adx": {"VEX", "BMI", "ADX"},
    "for_avx512": {"VEX", "BMI", "ADX", "EVEX"},
    "for_ifma": {"VEX", "BMI", "ADX", "EVEX", "IFMA"},
}

# Anchored, since a shared template may have a level's type among its arguments.
LEVEL = re.compile(r"_ZZ*NK?9crosswise6detail\d+(for_adx|for_avx512|for_ifma)\d")
FUNCTION = re.compile(r"[0-9a-f]+ <(.+)>:")
INSTRUCTION = re.compile(r" *[0-9a-f]+:\t([0-9a-f ]+)\t(.+)")
# Mask instructions belong to AVX-512, though they have a VEX prefix. tzcnt is left out: compilers
# use it on any CPU, since older ones run it as bsf.
ENCODINGS = {"VEX": re.compile(r"(6[457] )*c[45] "), "EVEX": re.compile(r"(6[457] )*62 ")}
MNEMONICS = {
    "BMI": re.compile(r"(andn|bextr|blsi|blsmsk|blsr|bzhi|lzcnt|mulx|pdep|pext|rorx|s[ah][lr]x) "),
    "ADX": re.compile(r"ad[co]x "),
    "EVEX": re.compile(r".*%k[0-7]"),
    "IFMA": re.compile(r".*vpmadd52"),
}


def build(folder: Path) -> Path:
    compiler = shlex.split(os.environ.get("CXX", "g++"))
    flags = ["-std=c++20", "-march=x86-64", "-pthread", f"-I{ROOT / 'include'}", *WARNINGS]
    own_flags = shlex.split(os.environ.get("CXXFLAGS", ""))

    def compiled(source: str, optimisation: str) -> Path:
        target = folder / f"{Path(source).stem}.o"
        options = [*flags, optimisation, *own_flags, "-c", str(ROOT / source), "-o", str(target)]
        subprocess.run([*compiler, *options], check=True)
        return target

    sources = {
        "include/crosswise/dispatch.cpp": "-O2",
        "tests/compiled/dispatch_test.cpp": "-O0",
        "tests/support/allocation.cpp": "-O0",
    }
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        objects = [str(path) for path in pool.map(compiled, sources, sources.values())]
    # With dispatch.o first, the linker takes its copy of every function that the files share.
    program = folder / "dispatch_test"
    options = [*own_flags, *objects, "-pthread", "-lgmpxx", "-lgmp", "-o", str(program)]
    subprocess.run([*compiler, *options], check=True)
    return program


def cpu_flags() -> set[str]:
    lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    return set(next(line for line in lines if line.startswith("flags")).split())


def native_level() -> str:
    present = cpu_flags()
    best = "baseline"
    for level, needed in CPU_FLAGS.items():
        if not present.issuperset(needed.split()):
            break
        best = level
    return best


def runs(title: str, command: list[str]) -> bool:
    # qemu warns of every feature of the model that it lacks, so stderr is shown only on failure.
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        print(f"{title}: {'; '.join(result.stdout.splitlines())}", flush=True)
    else:
        print(f"{title}: FAILED with status {result.returncode}\n{result.stdout}{result.stderr}")
    return result.returncode == 0


def kinds_by_function(target: Path) -> dict[str, set[str]]:
    command = ["objdump", "--disassemble", "--insn-width=15", str(target)]
    listing = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    found: dict[str, set[str]] = {}
    kinds: set[str] = set()
    for line in listing.splitlines():
        if instruction := INSTRUCTION.fullmatch(line):
            for patterns, text in (ENCODINGS, instruction[1]), (MNEMONICS, instruction[2]):
                kinds.update(kind for kind in patterns if patterns[kind].match(text))
        elif label := FUNCTION.fullmatch(line):
            kinds = found.setdefault(label[1], set())
    return found


def kinds_by_part(target: Path) -> dict[str, dict[str, str]]:
    """For each part, the kinds of instruction in it, each with a function that has one."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for function, kinds in kinds_by_function(target).items():
        level = LEVEL.match(function)
        found[level[1] if level else "shared"].update(dict.fromkeys(kinds, function))
    return dict(found)


def keeps_to_its_instructions(target: Path) -> bool:
    found = kinds_by_part(target)
    faults = [f"{part} has no functions" for part in KINDS if part not in found]
    for part, kinds in found.items():
        faults += [f"{part} has {kind}, in {kinds[kind]}" for kind in kinds.keys() - KINDS[part]]
        faults += [f"{part} has no {kind}" for kind in KINDS[part] - kinds.keys()]
    print("instructions:", "\n  ".join(["FAILED", *faults]) if faults else "each part has its own")
    return not faults


def main(folder: Path) -> int:
    program = str(build(folder))
    verdicts = [
        keeps_to_its_instructions(folder / "dispatch.o"),
        runs("this CPU", [program, native_level()]),
    ]
    for cpu, level in EMULATED.items():
        verdicts.append(runs(cpu, ["qemu-x86_64", "-cpu", cpu, program, level, "--brief"]))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve()))
