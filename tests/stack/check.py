#!/usr/bin/env python3
"""Checks how much stack calls take, and that they leave no secret on it: check.py BUILD_DIR

The frames are the compiler's, so each program runs under several builds. Needs x86-64 Linux.
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"
COMMON = f"-std=c++20 -I{INCLUDE} -Wall -Wextra -Wconversion -Wshadow -Werror"

USUAL = [(program, "g++ -O2 -march=native") for program in ("depth", "wiping", "signing")]
OTHERS = [
    ("wiping", "g++ -O2 -DMORE_CASES"),
    ("wiping", "clang++-19 -O3 -march=native -DMORE_CASES"),
    ("wiping", "g++ -Os -march=x86-64-v3 -fstack-protector-strong -fstack-clash-protection"),
    ("wiping", "clang++-19 -O0 -march=native -DMORE_CASES"),
    ("signing", "g++ -O2 -DMORE_CASES"),
    ("signing", "clang++-19 -O3 -march=native -DMORE_CASES"),
    ("signing", "g++ -O0 -march=native"),
    ("depth", "clang++-19 -O2"),
    ("depth", "g++ -O0 -march=native"),
]


def passes(program: str, build: str, folder: Path, extra: list[Path]) -> bool:
    title = " ".join([program, build, *(path.name for path in extra)])
    output = folder / "".join(filter(str.isalnum, title))
    sources = [str(HERE / f"{program}.cpp"), *map(str, extra)]
    subprocess.run([*f"{build} {COMMON}".split(), *sources, "-lhwy", "-o", output], check=True)
    result = subprocess.run([output], capture_output=True, text=True, check=False)
    lines = result.stdout.splitlines()
    faults = [line for line in lines if not line.startswith("ok ")]
    faults += [f"status {result.returncode}"] if result.returncode or not lines else []
    print(
        f"{title}:", "\n  ".join(["FAILED", *faults]) if faults else f"{len(lines)} ok", flush=True
    )
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_dir", type=Path)
    parser.add_argument(
        "--all", action="store_true", help="add other compilers, flags and dispatch"
    )
    options = parser.parse_args()
    folder = options.build_dir.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = USUAL + OTHERS if options.all else USUAL
        verdicts = [pool.submit(passes, *build, folder, []) for build in builds]
        if options.all:
            kernels = folder / "dispatch.o"
            source = INCLUDE / "crosswise/dispatch.cpp"
            subprocess.run(["g++", "-O2", *COMMON.split(), "-c", source, "-o", kernels], check=True)
            for program in "depth", "wiping":
                verdicts.append(
                    pool.submit(passes, program, "g++ -O2 -DMORE_CASES", folder, [kernels])
                )
    return 0 if all(verdict.result() for verdict in verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
