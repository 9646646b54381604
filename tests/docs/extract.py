#!/usr/bin/env python3
"""Gathers the C++ snippets of Markdown pages into one program: extract.py OUTPUT PAGE...

A snippet's #include lines move to the top, and the rest becomes the body of a function. The lines
that name the namespaces stand once, for all.
"""

import re
import sys
from pathlib import Path

SNIPPET = re.compile(r"^```cpp\n(.*?)^```", re.MULTILINE | re.DOTALL)

PRELUDE = """#undef NDEBUG
#include <cassert>
#include <crosswise/crosswise.hpp>
namespace cw = crosswise;
using namespace cw::literals;
"""


def program_of(pages: list[Path]) -> str:
    includes: list[str] = []
    bodies: list[str] = []
    for page in pages:
        text = page.read_text(encoding="utf-8-sig")
        for match in SNIPPET.finditer(text):
            lines = match[1].splitlines()
            includes += [line for line in lines if line.startswith("#include")]
            body = [
                "" if line.startswith("#include") or line in PRELUDE else line for line in lines
            ]
            first = text.count("\n", 0, match.start(1)) + 1
            bodies.append(f'#line {first} "{page.name}"\n' + "\n".join(body))
    if not bodies:
        raise SystemExit("extract.py: the pages have no C++ snippet")
    calls = "".join(f"[] {{\n{body}\n}}();\n" for body in bodies)
    return PRELUDE + "\n".join(includes) + f"\nint main() {{\n{calls}}}\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(
        program_of([Path(name) for name in sys.argv[2:]]), encoding="utf-8"
    )
