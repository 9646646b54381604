#!/usr/bin/env python3
"""Plots the speed-up over GMP against the size, one panel for each CSV file of a benchmark."""

import argparse
import csv
from pathlib import Path

from matplotlib.figure import Figure

# What to plot from each benchmark, by the pattern of its rows.
OPERATIONS = {
    "throughput": ["add", "mul", "mul_wide", "square_wide", "divmod"],
    "dyn_int": [
        "mul",
        "mul_1:10",
        "square",
        "divmod",
        "isqrt",
        "gcd",
        "to_decimal",
        "from_decimal",
    ],
}


def read_ratios(path: Path) -> dict[str, dict[int, float]]:
    ratios: dict[str, dict[int, float]] = {}
    with path.open(newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(line for line in file if line.strip()):
            if row["operation"] in OPERATIONS.get(row["pattern"], []):
                ratios.setdefault(row["operation"], {})[int(row["bits"])] = float(row["vs_gmp"])
    if not ratios:
        raise ValueError("it has no rows to plot")
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the image to write")
    parser.add_argument("panels", nargs="+", metavar="TITLE=CSV")
    arguments = parser.parse_args()

    figure = Figure(figsize=(max(9, 5 * len(arguments.panels)), 3.8), layout="constrained")
    for index, panel in enumerate(arguments.panels, start=1):
        title, _, path = panel.rpartition("=")
        try:
            ratios = read_ratios(Path(path))
        except (OSError, KeyError, TypeError, ValueError) as error:
            parser.error(f"{path} is not a CSV file of a benchmark: {error!r}")
        axes = figure.add_subplot(1, len(arguments.panels), index)
        for name, points in ratios.items():
            shown = {bits: ratio for bits, ratio in sorted(points.items()) if bits >= 256}
            axes.plot(list(shown), list(shown.values()), marker=".", label=name)
        axes.axhline(1, color="grey", linewidth=0.8)
        axes.set_xscale("log", base=2)
        axes.set_ylim(bottom=0)
        axes.set_title(title, parse_math=False)
        axes.set_xlabel("bits")
        axes.set_ylabel("speed-up over GMP")
        axes.legend(ncols=4, fontsize="small", loc="lower center")
    figure.savefig(arguments.output, dpi=110)


if __name__ == "__main__":
    main()
