#!/usr/bin/env python3
"""Runs clang-tidy on every source file of a Meson build folder: tidy.py BUILD_DIR CLANG_TIDY

Most of its time goes to headers and their templates. So files that share those are checked as one
unit, each in a namespace of its own unless it adds to one.
"""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE = re.compile(r'^#include ([<"])(.+)[>"]', re.MULTILINE)
BUILD_ONLY_FLAGS = re.compile(r" -Werror")

FUZZER = "LLVMFuzzerTestOneInput"
PROGRAMS = [
    "examples/*.cpp",
    "tests/fuzz/*.cpp",
    "tests/interop/debuggee.cpp",
    "benchmarks/demo.cpp",
]
# The files of each of these add to one namespace, under names of their own.
TOGETHER = {
    "support": r"tests/support/(?!main)",
    "harness": r"benchmarks/harness/",
    "profiled": r"benchmarks/profile/(fields|integers|powers|signing|sqisign)\.",
    "profiler": r"benchmarks/profile/(?!fields|integers|powers|signing|sqisign)",
}
HOSTED = ["tests/constant_time", "tests/compiled", "tests/package", "tests/stack"]
FIRMWARE = ["tests/cross", "benchmarks/cortex_m4", "examples/cortex-m4"]


def firmware_flags() -> str:
    """Clang has no C or C++ library for the Cortex-M4, so it takes GCC's headers."""
    query = ["arm-none-eabi-g++", "-mcpu=cortex-m4", "-xc++", "-E", "-v", "/dev/null"]
    log = subprocess.run(query, capture_output=True, text=True, check=True).stderr
    folders = [Path(name).resolve() for name in re.findall(r"^ (/\S+)$", log, re.MULTILINE)]
    paths = " ".join(f"-isystem{folder}" for folder in folders if "gcc" not in folder.parts)
    own = Path("include").resolve()
    return f"--target=thumbv7em-none-eabi -std=c++20 -nostdlibinc {paths} -I{own}"


def joined(sources: list[Path], apart: bool) -> str:
    headers = [
        f"#include <{name}>" if bracket == "<" else f'#include "{source.parent / name}"'
        for source in sources
        for bracket, name in INCLUDE.findall(source.read_text(encoding="utf-8"))
    ]
    bodies = [f'#include "{source}"  // NOLINT(*-suspicious-include)' for source in sources]
    if apart:
        bodies = [
            f"#define {FUZZER} fuzzer{i}\nnamespace file{i} {{\n{body}\n}}\n#undef {FUZZER}"
            for i, body in enumerate(bodies)
        ]
    return "\n".join([*dict.fromkeys(headers), *bodies, ""])


def retargeted(entry: dict[str, str], source: Path) -> dict[str, str]:
    command = entry["command"].removesuffix(entry["file"]) + str(source)
    return {**entry, "file": str(source), "command": command}


def main(build: Path, tidy: str) -> int:
    # The subjects have a copy for each back end. The first has them all, on this CPU's kernels, and
    # the last has the IFMA algorithms.
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    entries += [entry for entry in reversed(entries) if entry["file"].endswith("back_end.cpp")]
    by_file = {(build / entry["file"]).resolve(): entry for entry in entries}
    # Scripts build these, not Meson.
    example = by_file[Path("examples/ethereum.cpp").resolve()]
    for path in (path.resolve() for name in HOSTED for path in Path(name).glob("*.cpp")):
        by_file[path] = retargeted(example, path)
        by_file[path]["command"] += f" -I{path.parent}"
    by_file[Path("tests/compiled/library_test.cpp").resolve()]["command"] += " -DCROSSWISE_LIBRARY"
    command = f"clang++ {firmware_flags()} -c"
    for path in (path.resolve() for name in FIRMWARE for path in Path(name).glob("*.cpp")):
        by_file[path] = {**example, "file": str(path), "command": f"{command} {path}"}
    sources = [path for path in by_file if path.suffix == ".cpp" and build not in path.parents]
    own_flags = ("dispatch_test.cpp", "library_test.cpp", "lazy_lanes_test.cpp")
    cases = [path for path in sources if path.match("*_test.cpp") and path.name not in own_flags]

    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    programs = [path.resolve() for name in PROGRAMS for path in sorted(Path().glob(name))]
    units = {folder / "cases.cpp": cases, folder / "programs.cpp": programs}
    for name, pattern in TOGETHER.items():
        units[folder / f"{name}.cpp"] = [path for path in sources if re.search(pattern, str(path))]
    for unit, parts in units.items():
        unit.write_text(joined(parts, apart=unit.stem not in TOGETHER), encoding="utf-8")
        by_file[unit] = retargeted(by_file[parts[0]], unit)
    for entry in by_file.values():
        entry["command"] = BUILD_ONLY_FLAGS.sub("", entry["command"])
    database = json.dumps(list(by_file.values()))
    (folder / "compile_commands.json").write_text(database, encoding="utf-8")

    def passes(path: Path) -> bool:
        options = ["--quiet", "--config-file=.clang-tidy", "-p", str(folder), str(path)]
        start = time.monotonic()
        result = subprocess.run([tidy, *options], capture_output=True, text=True)
        print(f"{time.monotonic() - start:4.0f} s  {os.path.relpath(path)}")
        print(result.stdout + (result.stderr if result.returncode else ""), end="", flush=True)
        return result.returncode == 0

    alone = [path for path in sources if not any(path in parts for parts in units.values())]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(passes, [*units, *alone]))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2]))
