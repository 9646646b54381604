"""One way to compile a user's code, and what the library's headers include under it."""

import os
import re
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from runner import run

WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wpedantic", "-Werror"]
MARKER_OR_INCLUDE = re.compile(r'^(?:# \d+ "([^"]*)"|#include ([<"])([^>"]+))', re.MULTILINE)


@cache
def highway_flags(question: str) -> list[str]:
    """Highway's own warnings are not ours to answer for."""
    words = shlex.split(run("pkg-config", question, "libhwy"))
    return [re.sub("^-I", "-isystem", word) for word in words]


def including(*headers: Path | str) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    flags: str
    include: Path

    def __str__(self) -> str:
        return f"{Path(self.compiler).name} {self.flags}"

    def command(self) -> list[str]:
        own = shlex.split(f"{self.flags} {os.environ.get('CXXFLAGS', '')}")
        return [self.compiler, *own, *WARNINGS, f"-I{self.include}", *highway_flags("--cflags")]

    def feed(self, source: str, *options: str | Path) -> str:
        return run(*self.command(), *options, "-xc++", "-", stdin=source)

    def macros(self, source: str) -> dict[str, str]:
        return dict(re.findall(r"^#define (\w+)(.*)", self.feed(source, "-E", "-dM"), re.MULTILINE))


class Includes:
    """Who includes whom, after the preprocessor's conditions, starting from some headers."""

    def __init__(self, toolchain: Toolchain, headers: list[Path]) -> None:
        self.direct: dict[Path, set[Path]] = {header: set() for header in headers}
        self.foreign: list[str] = []
        resolved = cache(lambda name: Path(name).resolve())
        current = Path()
        text = toolchain.feed(including(*headers), "-E", "-dI")
        for marker, bracket, name in MARKER_OR_INCLUDE.findall(text):
            if marker:
                current = resolved(marker)
            elif not current.is_relative_to(toolchain.include / "crosswise"):
                continue
            elif bracket == '"':
                header = (current.parent / name).resolve()
                self.direct.setdefault(current, set()).add(header)
                self.direct.setdefault(header, set())
            elif name not in self.foreign:
                self.foreign.append(name)

    def closure(self, header: Path) -> set[Path]:
        """All of the library's headers that this one brings in."""
        found: set[Path] = set()
        waiting = [header]
        while waiting:
            fresh = self.direct.get(waiting.pop(), set()) - found
            found |= fresh
            waiting += fresh
        return found
