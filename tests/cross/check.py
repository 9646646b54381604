#!/usr/bin/env python3
"""Runs the tests on other architectures: check.py UNIT_TESTS BUILD_DIR [TARGET...]

Only the code under test is cross-compiled. It runs under qemu-user, as a server for this machine's
test program, which keeps the oracle.
"""

import os
import shlex
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUBJECTS = ["subjects/back_end.cpp", "subjects/modular.cpp"]
HARNESS = ["cross/server.cpp", "support/guarded.cpp"]
WARNINGS = "-Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror -Wno-psabi"


# The files of test cases that call subjects.
KERNEL_TESTS = "target kernel multiply divide operators field modulus rfc7748"
GENERIC_TESTS = "bit overflow bytes floating text dynamic_int number_theory"


@dataclass(frozen=True)
class Target:
    triplet: str
    flags: str
    emulator: str
    generic: bool  # whether to test the functions that no kernel affects too


TARGETS = {
    "arm32": Target("arm-linux-gnueabihf", "-O0", "qemu-arm", True),
    "s390x": Target("s390x-linux-gnu", "-O0", "qemu-s390x", True),
    "sve2": Target(
        "aarch64-linux-gnu", "-O2 -march=armv8.5-a+sve2", "qemu-aarch64 -cpu max,sve256=on", False
    ),
    "neon_emulated": Target(
        "aarch64-linux-gnu",
        "-O1 -march=armv8-a+crypto -DCROSSWISE_EMULATE_IFMA",
        "qemu-aarch64 -cpu cortex-a72",
        False,
    ),
    "aarch64": Target("aarch64-linux-gnu", "-O2", "qemu-aarch64 -cpu cortex-a72", True),
}
# Between them, the other two builds for AArch64 have all of the last one's kernels.
USUAL = list(TARGETS)[:-1]


def highway_alone(folder: Path) -> Path:
    """A folder with Highway's headers, and none of this machine's others."""
    query = ["pkg-config", "--variable=includedir", "libhwy"]
    link = folder / "include/hwy"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(Path(subprocess.check_output(query, text=True).strip(), "hwy"))
    return link.parent


def compiled(name: str, source: str, folder: Path, highway: Path) -> Path:
    target = TARGETS[name]
    output = folder / f"{name}-{Path(source).stem}.o"
    switches = [
        "-DCROSSWISE_CHECKED",
        "-DCROSSWISE_TUNABLE",
        f'-DBACK_END="{name}"',
        f"-DWITH_GENERIC_FUNCTIONS={int(target.generic)}",
        f"-DWITH_LONG_TESTS={os.environ.get('LONG_TESTS', '0')}",
    ]
    flags = ["-std=c++20", *f"{target.flags} {WARNINGS}".split(), *switches]
    paths = [f"-I{ROOT / 'include'}", f"-isystem{highway}"]
    command = [f"{target.triplet}-g++", *flags, *paths, "-c", str(ROOT / "tests" / source)]
    subprocess.run([*command, "-o", str(output)], check=True)
    return output


def passes(name: str, objects: list[Future[Path]], unit_tests: Path, folder: Path) -> bool:
    target = TARGETS[name]
    server = folder / name
    inputs = [str(pending.result()) for pending in objects]
    subprocess.run([f"{target.triplet}-g++", "-static", *inputs, "-o", str(server)], check=True)
    command = f"{target.emulator} {shlex.quote(str(server))}"
    return serves(name, command, f"{KERNEL_TESTS} huge", target.generic, unit_tests)


def serves(name: str, command: str, files: str, generic: bool, unit_tests: Path) -> bool:
    """Whether the tests pass on the server that this shell command starts."""
    files = f"{files} {GENERIC_TESTS}" if generic else files
    left_out = "~[local]~[vectors]" + ("" if generic else "~[generic]")
    selection = ",".join(f"[#{file}_test]{left_out}" for file in files.split())
    start = time.monotonic()
    result = subprocess.run(
        [str(unit_tests), "--filenames-as-tags", selection],
        env={**os.environ, "CROSSWISE_REMOTE": command},
        capture_output=True,
        text=True,
        check=False,
    )
    report = (result.stdout + result.stderr).strip()
    summary = report if result.returncode else report.splitlines()[-1]
    print(f"{name}, {time.monotonic() - start:.0f} s: {summary}", flush=True)
    return result.returncode == 0


def main(unit_tests: Path, folder: Path, names: list[str]) -> int:
    highway = highway_alone(folder)
    # Jobs start in order, so each target's objects are under way before its run waits for them.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = {
            name: [
                pool.submit(compiled, name, source, folder, highway)
                for source in SUBJECTS + HARNESS
            ]
            for name in names
        }
        verdicts = [pool.submit(passes, name, objects[name], unit_tests, folder) for name in names]
    return 0 if all(verdict.result() for verdict in verdicts) else 1


if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(TARGETS):
        sys.exit(f"{__doc__}\nThe targets are: {' '.join(TARGETS)}")
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:] or USUAL))
