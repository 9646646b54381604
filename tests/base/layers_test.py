#!/usr/bin/env python3
"""Fails if an include points up the layers, or into the examples: layers_test.py ROOT"""

import re
import sys
from collections import Counter
from pathlib import Path, PurePosixPath
from posixpath import normpath

# A header includes only from its own folder and those before it. "." has the entry headers.
LAYERS = """
    base
    simd/ops simd/digits
    kernel/common kernel/portable kernel/x86 kernel/aarch64 kernel/armv7em kernel/vector
    kernel/linear kernel/window kernel/schoolbook kernel/modular kernel/lanes kernel/transform
    algorithm/resources algorithm/product algorithm/division algorithm/radix algorithm/modular
    integer/common integer/fixed integer/dynamic integer/generic integer/secret
    convert
    number_theory/common number_theory/gcd number_theory/powers number_theory/primes
    field/common field/prime field/extension field/batch field/lanes field/run_time field/ntt
    field/convert field/random
    hash
    ec ec/torsion
    isogeny
    quaternion
    sqisign/common sqisign/round2 sqisign/round3 sqisign/one_dim sqisign/signing
    compiled
    .
    interop/common interop/boost interop
""".split()
MOST_FILES = 13

INCLUDE = re.compile(r'^\s*#\s*include\s*(?:"([^"]+)"|<crosswise/([^>]+)>)', re.MULTILINE)
LIBRARY = PurePosixPath("include/crosswise")

Tree = dict[PurePosixPath, str]


def included(path: PurePosixPath, text: str) -> list[PurePosixPath]:
    return [
        PurePosixPath(normpath(path.parent / quoted)) if quoted else LIBRARY / bracketed
        for quoted, bracketed in INCLUDE.findall(text)
    ]


def faults_in(tree: Tree) -> list[str]:
    rank = {LIBRARY / folder: i for i, folder in enumerate(LAYERS)}
    sizes = Counter(path.parent for path in tree if path.is_relative_to(LIBRARY))
    faults = [f"{folder} is no layer" for folder in sizes if folder not in rank]
    faults += [f"{folder} is empty" for folder in rank if folder not in sizes]
    faults += [
        f"{folder} is crowded"
        for folder, size in sizes.items()
        if size > MOST_FILES and folder != LIBRARY
    ]
    for path, text in tree.items():
        for target in included(path, text):
            if target.parts[0] == "examples":
                faults.append(f"{path} includes the example {target}")
            elif path.parent in rank and rank.get(target.parent, len(rank)) > rank[path.parent]:
                faults.append(f"{path} includes {target}, which is not below it")
    return faults


def main(root: Path) -> int:
    tree = {
        PurePosixPath(path.relative_to(root)): path.read_text(encoding="utf-8")
        for folder in ("include", "tests", "benchmarks", "examples", "support")
        for path in (root / folder).rglob("*.[ch]pp")
    }
    faults = faults_in(tree)
    planted = {
        "include/crosswise/kernel/x86/new.hpp": '#include "../linear/add.hpp"',
        "include/crosswise/base/new.hpp": "#include <crosswise/uint.hpp>",
        "include/crosswise/kernel/new.hpp": "",
        "tests/new.cpp": '#include "../examples/pi.cpp"',
    }
    for name, text in planted.items():
        if len(faults_in(tree | {PurePosixPath(name): text})) <= len(faults):
            faults.append(f"the fault planted in {name} was not found")
    print("\n".join(faults) or f"{len(tree)} files include downward")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
