#!/usr/bin/env python3
"""Checks that no secret chooses a branch or an address in what is documented as constant-time.

Valgrind's memcheck follows secrets through the AVX2, ADX and portable kernels. It cannot run
AVX-512, so those kernels are single-stepped instead, and their traces compared for three secrets.
That is weaker: it sees no data addresses, and only the branches that those secrets tell apart.
Neither sees a division, so the disassembly is searched for them. Each method must catch a
deliberate leak. Needs x86-64 Linux with AVX2 and ADX, Valgrind and binutils.
"""

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from threading import Lock

from divisions import unexplained_divisions

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"
COMMON_FLAGS = (
    *("-std=c++20", f"-I{INCLUDE}"),
    *("-gdwarf-4", "-g1"),  # Valgrind 3.19 cannot read clang's DWARF 5.
    *("-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"),
)
# Valgrind hides ADX from cpuid, but runs it.
ADX_FLAGS = ("-mavx2", "-mfma", "-mf16c", "-mbmi", "-mbmi2", "-mlzcnt", "-madx")
AVX512 = {"avx512f", "avx512vl", "avx512dq", "avx512bw", "avx512cd"}
DISPATCHED_LOCK = Lock()


@dataclass(frozen=True)
class Method:
    sources: tuple[str, ...]
    launcher: tuple[str, ...]
    controls: tuple[str, ...]


MEMCHECK = Method(
    ("all_cases.cpp", "memcheck.cpp"),
    ("valgrind", "--quiet", "--error-limit=no", "--leak-check=no"),
    ("control: branch", "control: index"),
)
TRACER = Method(("avx512_cases.cpp", "tracer.cpp"), (), ("control: branch",))


@dataclass(frozen=True)
class Build:
    name: str
    method: Method
    compiler: str
    flags: tuple[str, ...]
    back_end: str
    dispatches: bool = False


def memcheck_builds(compilers: list[str]) -> list[Build]:
    builds = [
        Build(f"adx{level}", MEMCHECK, compiler, (level, *ADX_FLAGS), "mulx-adx transform-fma")
        for level in ("-O3", "-O2", "-Os")
        for compiler in compilers
    ]
    builds += [Build("plain", MEMCHECK, compilers[0], ("-O2",), "mulx-if-adx transform-pairs")]
    # Clang is the readier to turn a mask into a branch.
    clang = next((name for name in compilers if "clang" in name), compilers[0])
    flags = ("-O3", "-DCROSSWISE_NO_ASM")
    return [*builds, Build("portable-O3", MEMCHECK, clang, flags, "portable transform-portable")]


def cpu_features() -> set[str]:
    return set(Path("/proc/cpuinfo").read_text(encoding="utf-8").split())


def tracer_builds(compiler: str) -> list[Build]:
    def build(kind: str, *flags: str) -> Build:
        all_flags = ("-O2", "-march=native", *flags)
        back_end = f"crosswise-{kind} transform-{kind}"
        return Build(f"traced-{kind}", TRACER, compiler, all_flags, back_end)

    features = cpu_features()
    if not AVX512 <= features:
        print("NOT CHECKED: the AVX-512 kernels, which this CPU lacks. Tracing emulated IFMA.")
        return [build("emulated", "-DCROSSWISE_EMULATE_IFMA")]
    if "avx512ifma" not in features:
        print("NOT CHECKED: the IFMA kernels, which this CPU lacks.")
        return [build("fma")]
    return [build("ifma"), build("fma", "-mno-avx512ifma")]


def dispatched_builds(compiler: str) -> list[Build]:
    def build(method: Method, level: str) -> Build:
        method = replace(method, sources=method.sources[-1:])
        return Build(f"dispatched-{level}", method, compiler, ("-O2",), level, dispatches=True)

    features = cpu_features()
    level = "ifma" if "avx512ifma" in features else "avx512"
    return [build(MEMCHECK, "adx"), *[build(TRACER, level)] * (AVX512 <= features)]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )


def judge_cases(build: Build, output: str) -> tuple[int, list[str]]:
    """Returns how many cases passed, and the problems."""
    lines = output.splitlines()
    problems = []
    if f"back end {build.back_end}" not in lines:
        problems.append(f"expected the back end {build.back_end}, but got: {lines[:1]}")
    for control in build.method.controls:
        if not any(line.startswith(f"leak {control}") for line in lines):
            problems.append(f"missed the deliberate leak '{control}'")

    passed = 0
    report: list[str] = []
    for line in lines:
        verdict, _, title = line.partition(" ")
        if verdict not in ("ok", "leak"):
            report.append(line if len(line) < 200 else f"{line[:130]} ... {line[-60:]}")
            continue
        if not title.startswith("control: "):
            if verdict == "ok":
                passed += 1
            else:
                problems.append("\n".join([f"leak in {title}", *report]))
        report = []
    if passed == 0:
        problems.append("no case passed")
    return passed, problems


def judge_divisions(program: Path) -> list[str]:
    found = unexplained_divisions(program)
    problems = [f"division in {place}" for place in found if "leaky_division" not in place]
    if len(problems) == len(found):
        problems.append("missed the deliberate division")
    return problems


@cache
def dispatched_objects(compiler: str, folder: Path) -> list[Path]:
    """One program for each method links these. Call it under DISPATCHED_LOCK."""
    sources = HERE / "dispatched_cases.cpp", INCLUDE / "crosswise/dispatch.cpp"
    subprocess.run([compiler, *COMMON_FLAGS, "-O2", "-c", *sources], cwd=folder, check=True)
    return [folder / f"{source.stem}.o" for source in sources]


def examine(build: Build, program: Path) -> tuple[int, list[str]]:
    sources = [HERE / name for name in build.method.sources]
    if build.dispatches:
        with DISPATCHED_LOCK:
            sources += dispatched_objects(build.compiler, program.parent)
    compiled = run(build.compiler, *COMMON_FLAGS, *build.flags, *sources, "-o", program)
    if compiled.returncode != 0:
        return 0, [f"does not compile:\n{compiled.stdout}"]
    ran = run(*build.method.launcher, program)
    program.with_name(f"{program.name}.log").write_text(ran.stdout, encoding="utf-8")
    if ran.returncode != 0:
        return 0, [f"ended with status {ran.returncode}:\n{ran.stdout[-2000:]}"]
    passed, problems = judge_cases(build, ran.stdout)
    # dispatch.cpp also holds the variable-time operations, so its divisions say nothing.
    return passed, problems + ([] if build.dispatches else judge_divisions(program))


def passes(build: Build, folder: Path) -> bool:
    start = time.monotonic()
    name = f"{Path(build.compiler).name}-{build.name}"
    passed, problems = examine(build, folder / name)
    verdict = "FAILED" if problems else "ok"
    seconds = time.monotonic() - start
    summary = f"{verdict:6} {name}: {passed} cases passed on {build.back_end} in {seconds:.0f} s"
    print("\n".join([summary, *problems]), flush=True)
    return not problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_dir", type=Path)
    parser.add_argument("compilers", nargs="*", default=["g++", "clang++-19"])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--only", default="", help="run the builds whose names contain this")
    parser.add_argument("--without", help="leave out those whose names contain this")
    options = parser.parse_intermixed_args()

    folder = options.build_dir.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    first = options.compilers[0]
    builds = [*tracer_builds(first), *dispatched_builds(first), *memcheck_builds(options.compilers)]
    builds = [build for build in builds if options.only in build.name]
    if options.without:
        builds = [build for build in builds if options.without not in build.name]
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = list(pool.map(lambda build: passes(build, folder), builds))
    print(f"{verdicts.count(True)} builds passed, {verdicts.count(False)} failed")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
