#!/usr/bin/env python3
"""Runs the tests on other builds of the library.

Only the code under test is compiled again. It runs, under qemu-user if it is for another
architecture, as a server for this machine's test program, which keeps the oracle. The targets for
x86-64 take $CXX, $CXXFLAGS and $LDFLAGS. So do two checks that are named as targets are:
`dialects`, that both dialects of assembly give the same machine code, and `warnings`, that other
levels of optimisation give none.
"""

import argparse
import difflib
import os
import shlex
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VECTORS = Path(os.environ.get("CROSSWISE_VECTORS", ROOT.parent / "shared/vectors"))
SUBJECTS = [f"subjects/{name}.cpp" for name in ("back_end", "modular", "toolkit", "sqisign")]
HARNESS = ["cross/server.cpp", "support/guarded.cpp"]
WARNINGS = "-Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror -Wno-psabi"
INTEL = "-masm=intel"
FOUR_LANES = "-O2 -march=broadwell -DCROSSWISE_FOUR_LANE_IFMA"


# The files of test cases that call subjects.
KERNEL_TESTS = (
    "target kernel multiply divide operators secret field tower ntt modulus rfc7748 sqisign signing"
)
GENERIC_TESTS = "bit overflow bytes floating text dynamic_int number_theory"


@dataclass(frozen=True)
class Target:
    flags: str
    generic: bool = False  # whether to test the functions that no kernel affects too
    triplet: str = ""
    emulator: str = ""
    needs: str = ""  # a flag of /proc/cpuinfo
    signatures: bool = True

    def brief(self) -> "Target":
        """The kernels alone, and sooner compiled."""
        return replace(self, flags=f"{self.flags} -O1", generic=False, signatures=False)

    def compiler(self, variable: str) -> list[str]:
        if self.triplet:
            return [f"{self.triplet}-g++", "-static", "-DONLY_LEVEL_1"]
        return shlex.split(f"{os.environ.get('CXX', 'g++')} {os.environ.get(variable, '')}")


def aarch64(flags: str, cpu: str, generic: bool = False) -> Target:
    return Target(flags, generic, "aarch64-linux-gnu", f"qemu-aarch64 -cpu {cpu}")


TARGETS = {
    "arm32": Target("-O1", True, "arm-linux-gnueabihf", "qemu-arm"),
    "s390x": Target("-O1", True, "s390x-linux-gnu", "qemu-s390x"),
    "sve2": aarch64("-O2 -march=armv8.5-a+sve2", "max,sve256=on"),
    "neon_emulated": aarch64("-O1 -march=armv8-a+crypto -DCROSSWISE_EMULATE_IFMA", "cortex-a72"),
    "aarch64": aarch64("-O2", "cortex-a72", generic=True),
    "portable32": Target("-O2 -DCROSSWISE_LIMB_BITS=32"),
    "portable64": Target("-O3 -DCROSSWISE_NO_ASM -ffast-math"),
    "adc": Target("-O2 -DCROSSWISE_NO_CPUID"),
    "no_flags": Target(f"-O2 -ffast-math {INTEL}"),
    "no_flags_on_nehalem": Target("-O2", emulator="qemu-x86_64 -cpu Nehalem", signatures=False),
    "adx_fast_math": Target(f"-O2 -march=broadwell -ffast-math {INTEL}", needs="adx"),
    "avx512_fast_math": Target(f"-O2 -march=skylake-avx512 -ffast-math {INTEL}", needs="avx512bw"),
    "emulated": Target(f"-O2 -march=native -DCROSSWISE_EMULATE_IFMA -ffast-math {INTEL}"),
    "emulated_avx_ifma": Target(f"{FOUR_LANES}=vex -DCROSSWISE_EMULATE_IFMA", needs="adx"),
    "four_lane_ifma": Target(f"{FOUR_LANES}=evex {INTEL}", needs="avx512ifma"),
}
# Between them, these two builds for AArch64 have all of the plain one's kernels.
USUAL = ["arm32", "s390x", "sve2", "neon_emulated"]


def highway_alone(folder: Path) -> Path:
    """A folder with Highway's headers, and none of this machine's others."""
    query = ["pkg-config", "--variable=includedir", "libhwy"]
    link = folder / "include/hwy"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(Path(subprocess.check_output(query, text=True).strip(), "hwy"))
    return link.parent


def compiled(name: str, target: Target, source: str, folder: Path, highway: Path) -> Path:
    output = folder / f"{name}-{Path(source).stem}.o"
    switches = [
        "-DCROSSWISE_CHECKED",
        "-DCROSSWISE_TUNABLE",
        f'-DBACK_END="{name}"',
        f"-DWITH_GENERIC_FUNCTIONS={int(target.generic)}",
        f"-DWITH_LONG_TESTS={os.environ.get('LONG_TESTS', '0')}",
    ]
    flags = ["-std=c++20", *f"{target.flags} {WARNINGS}".split(), *switches]
    paths = [f"-I{ROOT / 'include'}", *[f"-isystem{highway}"] * bool(target.triplet)]
    command = [*target.compiler("CXXFLAGS"), *flags, *paths, "-c", str(ROOT / "tests" / source)]
    subprocess.run([*command, "-o", str(output)], check=True)
    return output


def passes(
    name: str, target: Target, objects: list[Future[Path]], unit_tests: Path, folder: Path
) -> bool:
    server = folder / name
    inputs = [str(pending.result()) for pending in objects]
    subprocess.run([*target.compiler("LDFLAGS"), *inputs, "-o", str(server)], check=True)
    command = f"{target.emulator} {shlex.quote(str(server))}"
    files = KERNEL_TESTS if target.signatures else KERNEL_TESTS.replace("sqisign signing", "")
    return serves(name, command, f"{files} huge", target.generic, unit_tests)


def serves(name: str, command: str, files: str, generic: bool, unit_tests: Path) -> bool:
    """Whether the tests pass on the server that this shell command starts."""
    files = f"{files} {GENERIC_TESTS}" if generic else files
    if "sqisign" in files and not VECTORS.is_dir():
        print(f"{name}: SKIPPED the published signatures, since there is no {VECTORS}")
        files = files.replace("sqisign", "")
    left_out = "~[local]~[vectors]" + ("" if generic else "~[generic]")
    left_out += "" if VECTORS.is_dir() else "~[published_signing]"
    selection = ",".join(f"[#{file}_test]{left_out}" for file in files.split())
    limit = {"CROSSWISE_RECORDS": "2"} if "qemu" in command else {}
    start = time.monotonic()
    result = subprocess.run(
        [str(unit_tests), "--filenames-as-tags", selection],
        env={**limit, **os.environ, "CROSSWISE_REMOTE": command, "CROSSWISE_VECTORS": str(VECTORS)},
        capture_output=True,
        text=True,
        check=False,
    )
    report = (result.stdout + result.stderr).strip()
    summary = report if result.returncode else report.splitlines()[-1]
    print(f"{name}, {time.monotonic() - start:.0f} s: {summary}", flush=True)
    return result.returncode == 0


def own_command(flags: str, source: str) -> list[str]:
    options = [*f"-std=c++20 {flags} {WARNINGS}".split(), f"-I{ROOT / 'include'}"]
    return [*Target(flags).compiler("CXXFLAGS"), *options, "-c", str(ROOT / "tests/cross" / source)]


def gives_no_warning() -> bool:
    builds = ["-O1", "-O1 -DCROSSWISE_LIMB_BITS=32", "-O3"]
    commands = [[*own_command(flags, "warnings.cpp"), "-o", os.devnull] for flags in builds]
    clean = all(subprocess.run(command, check=False).returncode == 0 for command in commands)
    print("warnings:", "ok" if clean else "FAILED", flush=True)
    return clean


def dialects_agree(folder: Path) -> bool:
    """Nothing runs, so this covers the kernels that the CPU lacks too."""
    command = own_command("-O2 -march=skylake-avx512", "dialects.cpp")
    output = folder / "dialects.o"
    listings = []
    for dialect in "-masm=att", INTEL:
        subprocess.run([*command, dialect, "-o", str(output)], check=True)
        listings.append(subprocess.check_output(["objdump", "-dr", str(output)], text=True))
    att, intel = (listing.splitlines() for listing in listings)
    faults = list(difflib.unified_diff(att, intel, "att", "intel", lineterm=""))
    faults += [] if "rz-sae" in listings[0] else ["the statements were not compiled"]
    print("dialects:", "\n".join(["FAILED", *faults[:40]]) if faults else "ok", flush=True)
    return not faults


def main(unit_tests: Path, folder: Path, names: list[str], brief: bool) -> int:
    highway = highway_alone(folder)
    present = {"", *Path("/proc/cpuinfo").read_text(encoding="utf-8").split()}
    targets = {}
    for name in filter(TARGETS.__contains__, names):
        if TARGETS[name].needs in present:
            targets[name] = TARGETS[name].brief() if brief else TARGETS[name]
        else:
            print(f"{name}: SKIPPED, since this CPU lacks {TARGETS[name].needs}")
    # Jobs start in order, so each target's objects are under way before its run waits for them.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = {
            name: [
                pool.submit(compiled, name, target, source, folder, highway)
                for source in SUBJECTS + HARNESS
                if target.signatures or "sqisign" not in source
            ]
            for name, target in targets.items()
        }
        verdicts = [pool.submit(dialects_agree, folder)] if "dialects" in names else []
        verdicts += [pool.submit(gives_no_warning)] if "warnings" in names else []
        verdicts += [
            pool.submit(passes, name, target, objects[name], unit_tests, folder)
            for name, target in targets.items()
        ]
    return 0 if all(verdict.result() for verdict in verdicts) else 1


if __name__ == "__main__":
    known = [*TARGETS, "dialects", "warnings"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unit_tests", type=Path)
    parser.add_argument("build_dir", type=Path)
    parser.add_argument("targets", nargs="*", default=USUAL, help=f"any of: {' '.join(known)}")
    parser.add_argument("--brief", action="store_true", help=Target.brief.__doc__)
    options = parser.parse_intermixed_args()
    if not set(options.targets) <= set(known):
        parser.error(f"the targets are: {' '.join(known)}")
    paths = options.unit_tests.resolve(), options.build_dir.resolve()
    sys.exit(main(*paths, options.targets, options.brief))
