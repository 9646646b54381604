#!/usr/bin/env python3
"""Checks the compiled library on x86-64: library.py BUILD_DIR [--sources]

Installs it in a prefix that then moves, and runs library_test.cpp on this CPU and on emulated older
ones. A user's program is built by each installed route, and with --sources also by the two that
build the library themselves.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from check import EMULATED, ROOT, WARNINGS, cpu_flags, kinds_by_function, native_level, runs

CXX = shlex.split(os.environ.get("CXX", "g++"))
VECTORS = os.environ.get("CROSSWISE_VECTORS", str(ROOT.parent / "shared/vectors"))
USER = ROOT / "tests/package"
EXPORTS = {"kernels", "integers", "curves", "signatures"}


def output(*command: str | Path, **env: str) -> str:
    result = subprocess.run(
        command, capture_output=True, text=True, check=False, env={**os.environ, **env}
    )
    if result.returncode != 0:
        sys.exit(f"{shlex.join(map(str, command))} FAILED\n{result.stdout}{result.stderr}")
    return result.stdout


def holds(title: str, faults: list[str]) -> bool:
    print(f"{title}:", "\n  ".join(["FAILED", *faults[:20]]) if faults else "ok", flush=True)
    return not faults


def install(folder: Path) -> Path:
    for name in "prefix", "moved", "user":
        shutil.rmtree(folder / name, ignore_errors=True)
    options = ["-Dlibrary=true", "-Ddefault_library=both", "-Dwerror=true", "--libdir=lib"]
    again = ["--reconfigure"] * (folder / "build/build.ninja").exists()
    output("meson", "setup", *again, folder / "build", ROOT, *options, f"--prefix={folder}/prefix")
    output("ninja", f"-j{os.cpu_count()}", "-C", folder / "build", "install")
    return (folder / "prefix").rename(folder / "moved")


def exports_only_its_tables(prefix: Path) -> bool:
    listing = output("nm", "-DC", "--defined-only", "-j", prefix / "lib/libcrosswise.so")
    names = {
        re.sub(r"crosswise::detail::library::\w+::", "", line) for line in listing.splitlines()
    }
    return holds("exports", sorted(names ^ EXPORTS))


def levels_share_nothing_new(folder: Path) -> bool:
    """The linker keeps one copy of a function that two files define."""
    owners: Counter[str] = Counter()
    newer = set()
    objects = list(folder.glob("build/tools/library/*.p/*.o"))
    for level in {path.parent.name.split("_", 1)[1] for path in objects}:
        defined = set()
        for path in (path for path in objects if path.parent.name.split("_", 1)[1] == level):
            visible = set(output("nm", "--extern-only", "--defined-only", "-j", path).split())
            defined |= visible
            newer |= {name for name, kinds in kinds_by_function(path).items() if kinds} & visible
        owners.update(defined)
    faults = [name for name in newer if owners[name] > 1 or "9crosswise" not in name]
    return holds("levels", faults if newer else ["no new instruction was recognised"])


def package_path(prefix: Path) -> str:
    return os.pathsep.join([str(prefix / "share/pkgconfig"), os.environ.get("PKG_CONFIG_PATH", "")])


def level_here() -> str:
    level = native_level()
    if level == "baseline" and {"avx2", "bmi2", "fma"} <= cpu_flags():
        return "haswell"
    return "avx-ifma" if level == "adx" and "avx_ifma" in cpu_flags() else level


def passes_tests(folder: Path, prefix: Path) -> bool:
    def ask(question: str) -> list[str]:
        path = package_path(prefix)
        return shlex.split(
            output("pkg-config", question, "crosswise-library", PKG_CONFIG_PATH=path)
        )

    objects = []
    for name in "compiled/library_test", "support/allocation":
        objects.append(folder / f"{Path(name).name}.o")
        flags = ["-std=c++20", *WARNINGS, *ask("--cflags")]
        output(*CXX, *flags, "-c", ROOT / f"tests/{name}.cpp", "-o", objects[-1])
    shared, static = str(folder / "shared_test"), str(folder / "static_test")
    others = ["-pthread", "-lgmpxx", "-lgmp"]
    output(*CXX, *objects, *ask("--libs"), f"-Wl,-rpath,{prefix}/lib", *others, "-o", shared)
    output(*CXX, *objects, prefix / "lib/libcrosswise.a", *others, "-o", static)
    verdicts = [
        runs("this CPU", [shared, level_here(), VECTORS]),
        runs("this CPU, static", [static, level_here(), VECTORS, "--brief"]),
    ]
    for cpu, level in {**EMULATED, "Haswell": "haswell"}.items():
        command = ["qemu-x86_64", "-cpu", cpu, static, level, VECTORS, "--brief"]
        verdicts.append(runs(cpu, command))
    return all(verdicts)


def builds_for_user(folder: Path, prefix: Path, kind: str, from_sources: bool) -> bool:
    project = folder / "user" / f"{kind}-{from_sources}"
    shutil.copytree(USER / kind, project)
    for name in "consumer.cpp", "empty.cpp":
        shutil.copy(USER / name, project)
    build = project / "build"
    if kind == "cmake":
        route = [f"-DURL={ROOT.as_uri()}", f"-DFETCHCONTENT_SOURCE_DIR_CROSSWISE={ROOT}"]
        options = route if from_sources else [f"-DCMAKE_PREFIX_PATH={prefix}"]
        output("cmake", "-GNinja", "-S", project, "-B", build, "-DWANTED=library", *options)
    else:
        script = project / "meson.build"
        script.write_text(script.read_text().replace("'crosswise'", "'crosswise-library'"))
        if from_sources:
            (project / "subprojects").mkdir()
            (project / "subprojects/crosswise").symlink_to(ROOT)
            wrap = "[wrap-file]\n[provide]\ndependency_names = crosswise, crosswise-library\n"
            (project / "subprojects/crosswise.wrap").write_text(wrap)
            output("meson", "setup", build, project, "-Dcrosswise:library=true")
        else:
            output("meson", "setup", build, project, PKG_CONFIG_PATH=package_path(prefix))
    output("ninja", f"-j{os.cpu_count()}", "-C", build)
    printed = output(build / "consumer")
    large = 2**4423 - 1
    wanted = [f"result {large * (large - 2) % 1_000_000_007}", f"dispatch {level_here()}"]
    title = f"{kind}, {'from sources' if from_sources else 'installed'}"
    return holds(title, [f"it lacks '{line}'" for line in wanted if line not in printed])


def main(folder: Path, with_sources: bool) -> int:
    prefix = install(folder)
    verdicts = [
        exports_only_its_tables(prefix),
        levels_share_nothing_new(folder),
        passes_tests(folder, prefix),
    ]
    for from_sources in {False, with_sources}:
        verdicts += [
            builds_for_user(folder, prefix, kind, from_sources) for kind in ("cmake", "meson")
        ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--sources"]):
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), len(sys.argv) == 3))
