#!/usr/bin/env python3
"""Builds and runs a user's program by each route, outside the checkout: check.py [ROUTE...]

CXX names the compiler, and JOBS how many routes run at once.
"""

import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from runner import HERE, ROOT, expect, expect_failure, run, run_checks

CXX = shlex.split(os.environ.get("CXX", "c++"))
LARGE = 2**4423 - 1
DISPATCHED = ("baseline", "adx", "avx512", "ifma")
NO_HIGHWAY = "goes without its vector kernels"

# Paths, the standard, Highway's own define, and what Meson and CMake give every file.
ALLOWED_FLAG = re.compile(
    r"-(I.*|isystem.*|std=(c|gnu)\+\+2[0a]|DHWY_(SHARED|STATIC)_DEFINE"
    r"|c|o|MD|MF|MQ|MT|fdiagnostics-color=always|fcolor-diagnostics"
    r"|D_FILE_OFFSET_BITS=64|D_GLIBCXX_ASSERTIONS=1|D_LIBCPP_\w+=\w+)"
)


class Package:
    """The tracked files as a git repository, and installed in a prefix that has since moved."""

    def __init__(self, work: Path) -> None:
        self.work = work
        self.source = work / "source"
        self.url = self.source.as_uri()
        self.prefix = work / "moved prefix"
        self.nothing = work / "nothing"
        self.nothing.mkdir()

        for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
            if (ROOT / name).is_file():
                (self.source / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.source / name)
        author = ["-c", "user.name=check", "-c", "user.email=check@example.invalid"]
        run("git", "init", "--initial-branch=main", cwd=self.source)
        run("git", "add", "--force", ".", cwd=self.source)
        run(
            "git",
            *author,
            "commit",
            "--no-gpg-sign",
            "--no-verify",
            "--message=Snapshot",
            cwd=self.source,
        )

        self.build = work / "build"
        run("meson", "setup", self.build, self.source, f"--prefix={work / 'prefix'}")
        planned = run("ninja", "-n", "-C", self.build)
        expect("no work to do" in planned, f"installing would first build:\n{planned}")
        run("meson", "install", "-C", self.build)
        (work / "prefix").rename(self.prefix)
        self.version: str = introspect(self.build, "projectinfo")["version"]

    def without_packages(self) -> dict[str, str]:
        """An environment in which neither pkg-config nor Meson finds anything."""
        nothing = str(self.nothing)
        return {"PKG_CONFIG_LIBDIR": nothing, "PKG_CONFIG_PATH": nothing, "CMAKE": "false"}


def introspect(build: Path, topic: str) -> Any:  # noqa: ANN401
    return json.loads((build / f"meson-info/intro-{topic}.json").read_text(encoding="utf-8"))


def expect_no_forced_flags(words: list[str], highway: bool) -> None:
    forced = [word for word in words if word.startswith("-") and not ALLOWED_FLAG.fullmatch(word)]
    expect(forced == ([] if highway else ["-DCROSSWISE_NO_VECTOR"]), f"forced flags: {forced}")


def expect_output(package: Package, program: Path, highway: bool, dispatch: bool = False) -> None:
    output = dict(line.split(" ", 1) for line in run(program).splitlines())
    kernels = output.pop("dispatch")
    expect(kernels in DISPATCHED if dispatch else kernels == "none", f"dispatch gives {kernels}")
    major, minor, patch = map(int, package.version.split("."))
    wanted = {
        "version": f"{package.version} {major * 10000 + minor * 100 + patch}",
        "result": str(LARGE * (LARGE - 2) % 1_000_000_007),
        "highway": str(int(highway)),
    }
    expect(output == wanted, f"the program prints {output}, and not {wanted}")


def build_and_run(package: Package, build: Path, highway: bool, dispatch: bool) -> None:
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    # CMake lists the library's sources too, though it builds them only on demand.
    planned = run("ninja", "-C", build, "-t", "commands")
    entries = [entry for entry in entries if Path(entry["file"]).name in planned]
    sources = sorted(Path(entry["file"]).name for entry in entries)
    expect(
        sources == ["consumer.cpp", *["dispatch.cpp"] * dispatch, "empty.cpp"],
        f"it compiles {sources}",
    )
    for entry in entries:
        words = shlex.split(entry["command"])
        if not entry["file"].endswith("empty.cpp"):
            if dispatch:
                words.remove("-DCROSSWISE_LINK_DISPATCH")
            expect_no_forced_flags(words, highway)
    run("ninja", "-j1", "-C", build)
    expect_output(package, build / "consumer", highway, dispatch)


def copy_project(kind: str, folder: Path) -> None:
    shutil.copytree(HERE / kind, folder, dirs_exist_ok=True)
    for name in "consumer.cpp", "empty.cpp":
        shutil.copy(HERE / name, folder)


def with_meson(
    package: Package, folder: Path, wrap: str, highway: bool = True, dispatch: bool = False
) -> None:
    copy_project("meson", folder)
    (folder / "subprojects").mkdir(exist_ok=True)
    (folder / "subprojects/crosswise.wrap").write_text(
        f"{wrap}\n[provide]\ndependency_names = crosswise\n", encoding="utf-8"
    )
    options = ["--force-fallback-for=crosswise", *["-Dcrosswise:dispatch=true"] * dispatch]
    env = {} if highway else package.without_packages()
    log = run("meson", "setup", "build", *options, cwd=folder, env=env)
    asked = set(re.findall(r"(?:[Dd]ependency|Program|Has header) (\S+)", log))
    expect(asked <= {"crosswise", "libhwy"}, f"it looks for {asked}")
    expect((NO_HIGHWAY in log) != highway, f"the warning is wrong:\n{log}")
    expect(not introspect(folder / "build", "installed"), "it installs files with the user's")
    build_and_run(package, folder / "build", highway, dispatch)


def with_cmake(
    package: Package, folder: Path, *options: str, highway: bool = True, dispatch: bool = False
) -> None:
    copy_project("cmake", folder)
    wanted = f"-DWANTED={'dispatch' if dispatch else 'crosswise'}"
    common = ["-GNinja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-Werror=dev", wanted]
    env = {} if highway else package.without_packages()
    log = " ".join(run("cmake", "-Bbuild", *common, *options, cwd=folder, env=env).split())
    expect(f"crosswise is {package.version}." in log, f"the version is wrong:\n{log}")
    expect((NO_HIGHWAY in log) != highway, f"the warning is wrong:\n{log}")
    build_and_run(package, folder / "build", highway, dispatch)


def git_wrap(package: Package) -> str:
    return f"[wrap-git]\nurl = {package.url}\nrevision = main\n"


def meson_git_with_dispatch(package: Package, folder: Path) -> None:
    with_meson(package, folder, git_wrap(package), dispatch=True)


def meson_git_without_highway(package: Package, folder: Path) -> None:
    with_meson(package, folder, git_wrap(package), highway=False)


def meson_dist(package: Package, folder: Path) -> None:
    run("meson", "dist", "-C", package.build, "--no-tests", "--formats=gztar")
    name = f"crosswise-{package.version}"
    files = folder / "subprojects/packagefiles"
    files.mkdir(parents=True)
    shutil.copy(package.build / f"meson-dist/{name}.tar.gz", files)
    wrap = f"[wrap-file]\ndirectory = {name}\nsource_filename = {name}.tar.gz\n"
    with_meson(package, folder, wrap)


def cmake_installed_with_dispatch(package: Package, folder: Path) -> None:
    # With pkg-config off, Highway can come only from its own CMake package.
    options = [f"-DCMAKE_PREFIX_PATH={package.prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"]
    with_cmake(package, folder, *options, dispatch=True)


def cmake_installed_without_highway(package: Package, folder: Path) -> None:
    options = [f"-DCMAKE_PREFIX_PATH={package.prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON"]
    with_cmake(package, folder, *options, highway=False)


def cmake_git(package: Package, folder: Path) -> None:
    # With its CMake package off, Highway can come only from pkg-config.
    with_cmake(package, folder, f"-DURL={package.url}", "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON")


def cmake_versions(package: Package, folder: Path) -> None:
    version = package.version
    major, minor, patch = map(int, version.split("."))
    served = {
        f"{major}.{minor}": True,
        f"{version} EXACT": True,
        f"0.0.1...{version}": True,
        f"0.0.1...<{version}": False,
        f"{major}.{minor}.{patch + 1}": False,
        f"{major + 1}": False,
        "0.0.1": False,
    }
    options = [f"-DCMAKE_PREFIX_PATH={package.prefix}", f"-DREQUESTS={';'.join(served)}"]
    log = run("cmake", "-GNinja", "-S", HERE / "versions", "-B", folder, *options)
    found = {request: flag == "1" for request, flag in re.findall(r"request (.+): (.+)", log)}
    expect(found == served, f"the package serves {found}")


def pkg_config(package: Package, folder: Path) -> None:
    paths = [str(package.prefix / "share/pkgconfig"), os.environ.get("PKG_CONFIG_PATH", "")]

    def ask(question: str) -> list[str]:
        env = {"PKG_CONFIG_PATH": os.pathsep.join(paths)}
        return shlex.split(run("pkg-config", question, "crosswise", env=env))

    expect(ask("--modversion") == [package.version], "the version is wrong")
    dispatch = Path(" ".join(ask("--variable=dispatch_source"))).resolve()
    wanted = package.prefix / "include/crosswise/dispatch.cpp"
    expect(dispatch == wanted and dispatch.is_file(), f"dispatch_source is {dispatch}")
    expect_no_forced_flags(ask("--cflags"), highway=True)
    flags = [*ask("--cflags"), *ask("--libs"), *shlex.split(os.environ.get("LDFLAGS", ""))]
    run(*CXX, "-std=c++20", HERE / "consumer.cpp", *flags, "-o", folder / "consumer")
    expect_output(package, folder / "consumer", highway=True)


def plain_include(package: Package, folder: Path) -> None:
    flags = ["-std=c++20", "-DWITHOUT_LIBHWY", f"-I{package.source / 'include'}"]
    run(*CXX, *flags, HERE / "consumer.cpp", "-o", folder / "consumer")
    expect_output(package, folder / "consumer", highway=False)


def install_without_packages(package: Package, folder: Path) -> None:
    options = [f"--prefix={folder / 'prefix'}", "--datadir=a/b", "--includedir=c/d"]
    run(
        "meson", "setup", folder / "build", package.source, *options, env=package.without_packages()
    )
    run("meson", "install", "-C", folder / "build")
    moved = (folder / "prefix").rename(folder / "moved")
    env = {**package.without_packages(), "PKG_CONFIG_PATH": str(moved / "a/b/pkgconfig")}
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "crosswise", env=env))
    expect_no_forced_flags(flags, highway=False)
    paths = [Path(flag[2:]).resolve() for flag in flags if flag.startswith("-I")]
    expect(paths == [moved / "c/d"], f"the include paths are {paths}")
    for name in ("c/d/crosswise/uint.hpp", "a/b/crosswise/crosswise_printers.py"):
        expect((moved / name).is_file(), f"{name} is not installed")


def deferred_tests(package: Package, folder: Path) -> None:
    """A plain `meson test` reaches the real tests, and fails with them."""
    run("git", "clone", package.url, folder)
    for name in ("examples", "benchmarks"):
        (folder / name / "meson.build").write_text("", encoding="utf-8")
    tests = "test('fine', find_program('true'))\ntest('planted', find_program('false'))\n"
    (folder / "tests/meson.build").write_text(tests, encoding="utf-8")
    run("meson", "setup", "build", cwd=folder)
    expect_failure(partial(run, "meson", "test", "-C", "build", cwd=folder), "planted")
    run("meson", "test", "-C", "build", "fine", cwd=folder)


def planted_faults(package: Package, folder: Path) -> None:
    """A forced flag fails the routes, and a version that differs from the header fails Meson."""
    expect_failure(partial(expect_no_forced_flags, ["-Ia", "-O2"], highway=True), "-O2")
    run("git", "clone", package.url, folder)
    header = folder / "include/crosswise/version.hpp"
    text = header.read_text(encoding="utf-8")
    header.write_text(re.sub(r"(PATCH \d+)\n", r"\g<1>1\n", text), encoding="utf-8")
    expect_failure(partial(run, "meson", "setup", "build", cwd=folder), "different versions")


ROUTES: list[Callable[[Package, Path], None]] = [
    meson_git_with_dispatch,
    cmake_installed_with_dispatch,
    meson_dist,
    meson_git_without_highway,
    cmake_git,
    cmake_installed_without_highway,
    pkg_config,
    plain_include,
    deferred_tests,
    install_without_packages,
    planted_faults,
    cmake_versions,
]


def main(names: list[str]) -> int:
    routes = {route.__name__: route for route in ROUTES}
    if not set(names) <= set(routes):
        print(f"{__doc__}\nThe routes are: {' '.join(routes)}", file=sys.stderr)
        return 2
    # The caller's flags would look like forced ones, and git's variables would redirect the copy.
    for variable in ("CXXFLAGS", "CPPFLAGS", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        os.environ.pop(variable, None)
    with tempfile.TemporaryDirectory() as temporary:
        package = Package(Path(temporary).resolve())
        checks = {}
        for name in names or routes:
            (package.work / name).mkdir()
            checks[name] = partial(routes[name], package, package.work / name)
        return 1 if run_checks(checks) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
