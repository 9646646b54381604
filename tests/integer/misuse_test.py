#!/usr/bin/env python3
"""Each misuse must fail to compile, and the first lines of the error must say what to write.

The arguments are the compiler's command, with its include path.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

PRELUDE = """namespace cw = crosswise;
using namespace cw::literals;
void misuse(cw::u128 narrow, cw::u256 wide, cw::i256 negative, cw::dyn_uint grown, int plain) {
"""

CORRECT = "narrow += cw::u128{wide}; wide = narrow; plain = int(grown) + int(negative);"

MISUSES = {
    "narrow = wide;": "write T{x}",
    "wide = negative;": "write T{x}",
    "grown = wide;": "write T{x}",
    "grown += cw::dyn_int{1};": "the result is a dyn_int",
    "narrow += wide;": "narrow it with T{x}",
    "auto sum = wide + negative;": "the signs differ",
    "bool less = wide < negative;": "the signs differ",
    "auto product = grown * wide;": "fixed and dynamic do not mix",
    "auto half = wide * 0.5;": "floating point does not mix",
    "auto flipped = ~grown;": "dyn_uint has no width",
    "auto dangling = (wide + 1).limbs();": "name the value first",
    "auto chosen = select(cw::choice{}, grown, grown);": "use uint<N>",
    "cw::secret<cw::dyn_uint> key;": "owns no other memory",
    "[&](std::ostream& out) { out << cw::secret{wide}; };": "a secret does not print",
    "auto big = 0x1'0000'0000'0000'0000'0000'0000'0000'0000_u128;": "does not fit the type",
}

MODULAR_MISUSES = {
    "cw::prime_field<(1_u256 << 256) - 19> wrapped;": "did a shift wrap",
    "cw::batch<cw::fp2<cw::prime_field<7>>> inside_out;": "write fp2<batch<F>>",
    "auto dangling = cw::modulus<64>{7}.residue(1);": "name the modulus first",
    "cw::extension<cw::prime_field<5>, 3, 2> reducible;": "makes no field",
    "auto lost = cw::from_be_bytes<cw::residue<8>>({1});": "bytes hold no modulus",
    "cw::detail::lanes<cw::fp2<cw::prime_field<(5_u256 << 248) - 1>>, 64> sum;": "would not fit",
}

ADVICE_WITHIN_LINES = 20


def compile_body(compiler: list[str], body: str) -> subprocess.CompletedProcess[str]:
    command = [*compiler, "-fsyntax-only", "-xc++", "-"]
    headers = "#include <crosswise/curves.hpp>\n" if body in MODULAR_MISUSES else ""
    source = headers + PRELUDE + body + "\n}\n"
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def with_precompiled_header(compiler: list[str], folder: str) -> list[str]:
    header = Path(folder, "integers.hpp")
    header.write_text("#include <crosswise/dyn_int.hpp>\n", encoding="utf-8")
    command = [*compiler, "-std=c++20", "-w"]
    subprocess.run([*command, "-xc++-header", header, "-o", f"{header}.gch"], check=True)
    return [*command, "-include", str(header)]


def main(compiler: list[str]) -> int:
    control = compile_body(compiler, CORRECT)
    problems = [f"correct code fails:\n{control.stderr}"] if control.returncode else []
    for body, advice in (MISUSES | MODULAR_MISUSES).items():
        result = compile_body(compiler, body)
        lines = [line for line in result.stderr.splitlines() if " from " not in line[:22]]
        if result.returncode == 0:
            problems.append(f"compiles: {body}")
        elif advice not in "\n".join(lines[:ADVICE_WITHIN_LINES]):
            problems.append(f"no early '{advice}' for: {body}\n{result.stderr}")
    print("\n".join(problems))
    return 1 if problems else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(with_precompiled_header(sys.argv[1:], temporary)))
