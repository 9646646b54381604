#!/usr/bin/env python3
"""Gathers the C++ snippets of Markdown pages into one program: extract.py OUTPUT PAGE...

A snippet's #include lines move to the top, and the rest becomes the body of a function. The lines
that name the namespaces stand once, for all. Each signature in a table becomes static assertions.
"""

import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SNIPPET = re.compile(r"^```cpp\n(.*?)^```", re.MULTILINE | re.DOTALL)

PRELUDE = """#undef NDEBUG
#include <cassert>
#include <crosswise/crosswise.hpp>
#include <crosswise/ntt.hpp>
#include <crosswise/random.hpp>
#include <crosswise/rfc7748.hpp>
#include <random>
namespace cw = crosswise;
using namespace cw::literals;
"""

SIGNATURE = re.compile(r"(?P<name>[^(]+)\((?P<parameters>.*)\) -> (?P<result>.+)")
BARE_NAME = re.compile(r"[\w<>:]+")
COMMA = re.compile(r", (?![^<]*>)")

# The types on which each name of the signatures is tried.
FIELDS = ["F", "F2", "F6", "batch<F>", "fp2<batch<F>>", "residue<N>"]
STANDS_FOR = {
    "T": ["uint<72>", "i256", "dyn_uint", "dyn_int"],
    "Fixed": ["uint<72>", "i256"],
    "Dyn": ["dyn_uint", "dyn_int"],
    "Unsigned": ["uint<72>", "dyn_uint"],
    "Int": ["int", "u128", "dyn_int"],
    "Number": ["short", "u128", "dyn_int", "double"],
    "Bytes": ["array<uint8_t, 32>", "vector<std::byte>", "string"],
    "Field": FIELDS,
    "Single": ["F", "F2", "F6", "residue<N>"],
    "Tower": ["F", "F2", "F6"],
    "Plain": ["int", "u128", "array<F, 2>"],
    "Count": ["int", "u128"],
    "CppInt": ["boost::multiprecision::cpp_int", "boost::multiprecision::int256_t"],
}

SIGNATURE_PRELUDE = """
namespace crosswise::signatures {
using std::array, std::optional, std::span, std::string, std::string_view, std::vector;
using std::from_chars_result, std::to_chars_result;
constexpr size_t N = 128, M = 72, E = 3;
using F = prime_field<(1_u128 << 127) - 1>;
using F2 = fp2<F>;
using F6 = extension<F2, 3, F2{2, 1}>;
using Key = array<uint8_t, 32>;
using Executor = thread_executor;
using Generator = std::mt19937;
"""


def assertions_of(name: str, parameters: str, result: str) -> Iterator[str]:
    """A call has this result, with its default arguments or without, on inputs that are const."""
    declared = [text.partition(" = ") for text in COMMA.split(parameters) if text]
    typed = [text.rpartition(" ") for text, _, _ in declared]
    names = [variable for _, _, variable in typed]
    needed = sum(not default for _, _, default in declared)
    header = ", ".join(
        f"[[maybe_unused]] {kind if kind.endswith('&') else kind + ' const&'} {variable}"
        for kind, _, variable in typed
    )
    callee = re.sub(r"^(.+)::", r"std::declval<\1&>().", name)
    body = "".join(
        f"static_assert(std::is_same_v<decltype({callee}({', '.join(names[:count])})), {result}>);"
        for count in range(needed, len(names) + 1)
    )
    code = f"static_assert(sizeof([]({header}) {{ {body} }}) != 0);"
    used = [word for word in STANDS_FOR if re.search(rf"\b{word}\b", code)]
    for types in itertools.product(*(STANDS_FOR[word] for word in used)):
        aliases = "".join(
            f"using {word} = {kind}; " for word, kind in zip(used, types, strict=True)
        )
        yield f"{{ {aliases}{code} }}"


def signatures_in(row: str) -> Iterator[str]:
    for cell in row.split("|"):
        last = None
        for code in re.findall(r"(?:^ |, )`([^`]+)`", cell):
            if signature := SIGNATURE.fullmatch(code):
                last = signature
                yield from assertions_of(*signature.groups())
            elif last and BARE_NAME.fullmatch(code):
                yield from assertions_of(code, last["parameters"], last["result"])


def program_of(pages: list[Path]) -> str:
    includes: list[str] = []
    bodies: list[str] = []
    checks: list[str] = []
    for page in pages:
        text = page.read_text(encoding="utf-8-sig")
        for number, row in enumerate(text.splitlines(), start=1):
            if row.startswith("|"):
                checks += [f'#line {number} "{page.name}"\n{code}\n' for code in signatures_in(row)]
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
    signatures = f"{SIGNATURE_PRELUDE}void check() {{\n{''.join(checks)}}}\n}}"
    return PRELUDE + "\n".join(includes) + f"{signatures}\nint main() {{\n{calls}}}\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(
        program_of([Path(name) for name in sys.argv[2:]]), encoding="utf-8"
    )
