#!/usr/bin/env python3
"""Tests the Cortex-M4 under QEMU: cortex_m4.py UNIT_TESTS BUILD_DIR

One build serves this machine's test program, with primes of every shape. Three check answers: one
under each compiler, with and without the frame pointer, and one with the flags that add code to
every function. The rest are the example, as Meson builds it and with such flags.

THOROUGH=1 runs the other combinations instead, and also checks SQIsign's stack, and that no secret
stays on the stack.
"""

import math
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

from check import KERNEL_TESTS, ROOT, SUBJECTS, WARNINGS, serves

BOARD = ROOT / "examples/cortex-m4"
BENCHMARK = ROOT / "benchmarks/cortex_m4"
HOOKS = ROOT / "tests/cross/m4_hooks.s"
GCC = "arm-none-eabi-g++"
CPU = ["-mcpu=cortex-m4", "-mthumb"]
QEMU = "qemu-system-arm -M mps2-an386 -display none -monitor none -serial none -semihosting -kernel"
BARE = "-fno-exceptions -fno-rtti -fno-threadsafe-statics"
HOSTED_SYMBOL = re.compile(
    r" (_?malloc\w*|_sbrk\w*|_Zn[aw]j|__cxa_throw|__gxx_personality_v0|_ZNSt8ios_base\w*)$",
    re.MULTILINE,
)

THOROUGH = os.environ.get("THOROUGH") == "1"
VECTORS = ROOT.parent / "shared/vectors"

HARDENED = "-fstack-protector-all -fsanitize=undefined -fsanitize-undefined-trap-on-error"
TRACED = "-finstrument-functions --coverage -pg -fsanitize-coverage=trace-pc"
GCC_ONLY = "-fzero-call-used-regs=all -fpatchable-function-entry=3,1"

USUAL_BUILDS = [
    ("gcc", "-O2 -fno-omit-frame-pointer"),
    ("clang", "-Os -fomit-frame-pointer"),
    ("gcc", f"-O0 {HARDENED} {TRACED} {GCC_ONLY}"),
]
OTHER_BUILDS = [
    build
    for compiler in ("gcc", "clang")
    for level in ("-O2", "-Os", "-Og")
    for frames in ("-fomit-frame-pointer", "-fno-omit-frame-pointer")
    if (build := (compiler, f"{level} {frames}")) not in USUAL_BUILDS
]
OTHER_BUILDS += [("clang", f"-O0 {HARDENED} {TRACED}")]

# Optimised, these flags multiply the inlined code: all at once would take GCC over ten minutes.
USUAL_EXAMPLE_BUILD = ("gcc", "-Og -fstack-protector-all")
OTHER_EXAMPLE_BUILDS = [
    (compiler, flags)
    for compiler in ("gcc", "clang")
    for flags in (
        "-O0",
        f"-O2 {HARDENED}",
        "-Og --coverage",
        "-O2 -finstrument-functions -pg",
        "-Os -fstack-protector-strong -ftrivial-auto-var-init=pattern",
    )
]
OTHER_EXAMPLE_BUILDS += [
    ("gcc", f"-O0 {HARDENED}"),
    ("gcc", f"-O2 -flto -fstack-protector-all {GCC_ONLY}"),
]

WIPING_BUILDS = [("gcc", "-O2"), ("gcc", "-O0"), ("clang", "-Os")]

RFC_7748 = {
    "x25519": 0x422C8E7A6227D7BCA1350B3E2BB7279F7897B87BB6854B783C60E80311AE3079,
    "x448": 0x3F482C8A9F19B01E6C46EE9711D9DC14FD4BF67AF30765C2AE2B846A << 224
    | 0x4D23A8CD0DB897086239492CAF350B51F833868B9BC2B3BCA9CF4113,
}
CASES = {"integer": 40, "field": 60, "fp2": 20, "power": 20, "x25519": 1, "x448": 1}
CASES |= {"theory": 2, "root": 1}


def integer_results(bits: int, a: int, b: int) -> list[int]:
    size = 1 << bits
    signed = (a - 2 * (a & size // 2)) * (b - 2 * (b & size // 2))
    wrapped = [x % size for x in (a + b, a - b, a * b)]
    return [*wrapped, a * b, a * a, a // (b >> bits // 2 | 1), signed % size**2]


def extension_results(p: int, a: int, b: int) -> list[int]:
    real, imag = b * b - a * a, 2 * a * b
    return [(a * real - b * imag) % p, (a * imag + b * real) % p]


def theory_results(m: int, a: int, b: int) -> list[int]:
    is_prime = pow(3, m - 1, m) == 1
    return [math.gcd(a, b), pow(a, -1, m), math.isqrt(a), pow(a, b % 1000, b), is_prime]


ORACLES: dict[str, Callable[[int, int, int], list[int]]] = {
    "integer": integer_results,
    "field": lambda p, a, b: [
        x % p for x in (a + b, a - b, a * b, a * a, a * 121665, pow(a, p - 2, p))
    ],
    "fp2": extension_results,
    "power": lambda m, a, e: [pow(a, e, m)],
    "theory": theory_results,
    "root": lambda p, root, _: [min(root, p - root)],
}


def wrong_answers(output: str) -> list[str]:
    faults = []
    seen: Counter[str] = Counter()
    for line in output.splitlines():
        name, *words = line.split()
        seen[name] += 1
        numbers = [int(word, 16) for word in words]
        if name in ORACLES:
            right = numbers[3:] == ORACLES[name](*numbers[:3])
        else:
            right = numbers == [RFC_7748.get(name)]
        faults += [] if right else [f"wrong: {line}"]
    return faults if seen == CASES else [*faults, f"the cases that ran are {dict(seen)}"]


@cache
def clang() -> list[str]:
    """Clang has no C or C++ library for this target, so it takes GCC's headers."""
    query = [GCC, *CPU, "-xc++", "-E", "-v", "/dev/null"]
    log = subprocess.run(query, capture_output=True, text=True, check=True).stderr
    folders = [Path(name).resolve() for name in re.findall(r"^ (/\S+)$", log, re.MULTILINE)]
    paths = [f"-isystem{folder}" for folder in folders if "gcc" not in folder.parts]
    return [
        "clang++-19",
        "--target=thumbv7em-none-eabi",
        "-mfloat-abi=soft",
        "-fshort-enums",
        "-nostdlibinc",
        *paths,
    ]


def compiled(compiler: str, flags: str, source: Path, output: Path) -> Path:
    driver = clang() if compiler == "clang" else [GCC]
    options = [
        *CPU,
        "-std=c++20",
        "-ffunction-sections",
        *f"{WARNINGS} {flags}".split(),
        f"-I{ROOT / 'include'}",
        f"-I{output.parent}",
    ]
    subprocess.run([*driver, *options, "-c", str(source), "-o", str(output)], check=True)
    return output


def linked(objects: list[Path], elf: Path, *options: str, script: Path = BOARD / "mps2.ld") -> Path:
    layout = ["-nostartfiles", f"-T{script}", "-Wl,--gc-sections,-z,noexecstack"]
    inputs = [*BARE.split(), str(BOARD / "board.cpp"), *map(str, objects)]
    subprocess.run([GCC, *CPU, *layout, "-Os", *options, *inputs, "-o", str(elf)], check=True)
    return elf


def hosted_symbols(elf: Path) -> list[str]:
    command = ["arm-none-eabi-nm", "--defined-only", str(elf)]
    return HOSTED_SYMBOL.findall(subprocess.check_output(command, text=True))


def firmware_passes(title: str, elf: Path, faults_in: Callable[[str], list[str]]) -> bool:
    command = [*QEMU.split(), str(elf)]
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False, timeout=120
    )
    faults = faults_in(result.stderr) + [f"it links {name}" for name in hosted_symbols(elf)]
    faults += [f"status {result.returncode}"] if result.returncode else []
    print(f"{title}:", "\n  ".join(["FAILED", *faults[:5]]) if faults else "ok", flush=True)
    return not faults


def answers_pass(compiler: str, flags: str, folder: Path) -> bool:
    stem = folder / f"{compiler}{flags.replace(' ', '')}"
    source = ROOT / "tests/cross/m4_answers.cpp"
    code = compiled(compiler, f"{flags} {BARE}", source, stem.with_suffix(".o"))
    elf = linked([code, HOOKS], stem.with_suffix(".elf"))
    return firmware_passes(f"{compiler} {flags}", elf, wrong_answers)


def stack_test_passes(name: str, compiler: str, flags: str, folder: Path) -> bool:
    def faults_in(output: str) -> list[str]:
        return [
            line for line in output.splitlines() or ["no case ran"] if not line.startswith("ok ")
        ]

    stem = folder / f"{name}-{compiler}{flags}"
    source = ROOT / f"tests/stack/{name}.cpp"
    code = compiled(compiler, f"{flags} {BARE}", source, stem.with_suffix(".o"))
    return firmware_passes(
        f"{name}, {compiler} {flags}", linked([code], stem.with_suffix(".elf")), faults_in
    )


def small_signer_passes(folder: Path) -> bool:
    """In this much RAM, a stack that reached the variables would spoil the signature."""
    layout = folder / "small.ld"
    script = (BOARD / "mps2.ld").read_text(encoding="utf-8")
    small, count = re.subn(r"(0x20000000, LENGTH =) 4M", r"\1 128K", script)
    layout.write_text(small, encoding="utf-8")
    code = compiled("gcc", f"-O2 {BARE}", ROOT / "tests/cross/m4_signer.cpp", folder / "signer.o")
    records = (ROOT / "tests/sqisign/records/round3-1.rsp").read_text(encoding="utf-8")
    wanted = re.findall(r"^sm = (\w{400})", records, re.MULTILINE)[0].lower()
    return count == 1 and firmware_passes(
        "signing in 128 KiB",
        linked([code], folder / "signer.elf", script=layout),
        lambda output: [] if output.strip() == wanted else [f"it prints {output!r}"],
    )


def stack_faults(output: str) -> list[str]:
    print(output, end="")
    depths = dict(line.partition("\t")[::2] for line in output.splitlines())
    if len(depths) != 6 or not all(map(str.isdigit, depths.values())):
        return ["not every scheme was verified"]
    return [f"{name} takes {depth} bytes" for name, depth in depths.items() if int(depth) > 32768]


def sqisign_passes(compiler: str, folder: Path) -> bool:
    """The benchmark's program, which ends with a status if it refuses a signature."""
    if not VECTORS.is_dir():
        print(f"SQIsign: SKIPPED, since there is no folder {VECTORS}")
        return True
    own = folder / f"sqisign-{compiler}"
    own.mkdir(exist_ok=True)
    subprocess.run(
        [sys.executable, BENCHMARK / "records.py", VECTORS, own / "records.hpp"], check=True
    )
    code = compiled(compiler, f"-O2 {BARE}", BENCHMARK / "sqisign.cpp", own / "sqisign.o")
    return firmware_passes(
        f"SQIsign, {compiler}", linked([code], own / "sqisign.elf"), stack_faults
    )


def server_passes(objects: list[Future[Path]], unit_tests: Path, folder: Path) -> bool:
    inputs = [pending.result() for pending in objects]
    elf = linked(inputs, folder / "server.elf", "--specs=rdimon.specs", "-Wl,--defsym=end=bss_end")
    if not hosted_symbols(elf):
        print("FAILED: the search for a heap finds none in the server, which has one")
        return False
    return serves("cortex_m4", f"{QEMU} {shlex.quote(str(elf))}", KERNEL_TESTS, False, unit_tests)


def example_faults(output: str) -> list[str]:
    """The example's own check would pass on a wrong curve. The secret here is OpenSSL's."""
    secret = 0x863807BB047E168EC81733ADC063850C19426A2A9B03D9B21B475277117DC13B
    third = pow(3, -1, (5 << 248) - 1)
    wanted = f"shared secret: {secret:x}\n1 / 3: {third:x}\n"
    return [] if output == wanted else [f"it prints {output!r}"]


def flagged_example_passes(compiler: str, flags: str, folder: Path) -> bool:
    """The start-up code is unoptimised and hardened in all of these."""
    stem = folder / f"example-{compiler}{flags.replace(' ', '')}"
    code = compiled(compiler, f"{flags} {BARE}", BOARD / "firmware.cpp", stem.with_suffix(".o"))
    elf = linked([code, HOOKS], stem.with_suffix(".elf"), "-O0", *HARDENED.split())
    return firmware_passes(f"example, {compiler} {flags}", elf, example_faults)


def example_passes(folder: Path) -> bool:
    build = folder / "example"
    shutil.rmtree(build, ignore_errors=True)
    setup = ["meson", "setup", str(build), "-Dwerror=true", f"--cross-file={BOARD / 'cross.ini'}"]
    for command in setup, ["meson", "test", "-C", str(build), "--print-errorlogs"]:
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(f"example: FAILED\n{result.stdout}{result.stderr}")
            return False
    sound = "firmware OK" in " ".join(result.stdout.split()) and not hosted_symbols(
        build / "examples/cortex-m4/firmware.elf"
    )
    print("example:", "ok" if sound else "FAILED: it did not run, or it links a heap", flush=True)
    return sound


def usual_checks(pool: Executor, unit_tests: Path, folder: Path) -> list[Future[bool]]:
    switches = (
        '-O1 -DCROSSWISE_CHECKED -DCROSSWISE_TUNABLE -DBACK_END="cortex_m4" '
        "-DWITH_GENERIC_FUNCTIONS=0 -DWITH_LONG_TESTS=0 -DONLY_LEVEL_1 -Dmain=serve_tests"
    )
    sources = [
        ROOT / "tests" / name for name in [*SUBJECTS, "cross/server.cpp", "cross/m4_host.cpp"]
    ]
    objects = [
        pool.submit(compiled, "gcc", switches, source, folder / f"{source.stem}.o")
        for source in sources
    ]
    return [
        pool.submit(example_passes, folder),
        pool.submit(small_signer_passes, folder),
        pool.submit(server_passes, objects, unit_tests, folder),
        *(pool.submit(answers_pass, *build, folder) for build in USUAL_BUILDS),
        pool.submit(flagged_example_passes, *USUAL_EXAMPLE_BUILD, folder),
    ]


def other_checks(pool: Executor, folder: Path) -> list[Future[bool]]:
    return [
        *(pool.submit(sqisign_passes, compiler, folder) for compiler in ("gcc", "clang")),
        *(pool.submit(stack_test_passes, "wiping", *build, folder) for build in WIPING_BUILDS),
        *(
            pool.submit(stack_test_passes, "signing", name, "-Os", folder)
            for name in ("gcc", "clang")
        ),
        *(pool.submit(answers_pass, *build, folder) for build in OTHER_BUILDS),
        *(pool.submit(flagged_example_passes, *build, folder) for build in OTHER_EXAMPLE_BUILDS),
    ]


def main(unit_tests: Path, folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = (
            other_checks(pool, folder) if THOROUGH else usual_checks(pool, unit_tests, folder)
        )
    return 0 if all(verdict.result() for verdict in verdicts) else 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
