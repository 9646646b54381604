#!/usr/bin/env python3
"""Fails if two back ends define the same crosswise function, of which the linker would keep one."""

import itertools
import re
import subprocess
import sys

OWN_FUNCTION = re.compile(r"^\S+ [WT] (_ZZ*NK?[RO]?9crosswise\S+)$", re.MULTILINE)

# The compiler writes the members of a result struct, as it does those of a user's own.
AGGREGATE = re.compile(r"_ZN9crosswise\d+[a-z_]+_resultI")


def functions_of(library: str) -> set[str]:
    listing = subprocess.run(["nm", library], check=True, capture_output=True, text=True).stdout
    return {name for name in OWN_FUNCTION.findall(listing) if not AGGREGATE.match(name)}


def main(libraries: list[str]) -> int:
    functions = {library: functions_of(library) for library in libraries}
    problems = [f"{name} has no crosswise function" for name, own in functions.items() if not own]
    for first, second in itertools.combinations(libraries, 2):
        shared = sorted(functions[first] & functions[second])
        problems += [f"{first} and {second} both define {symbol}" for symbol in shared[:5]]
    print("\n".join(problems))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
