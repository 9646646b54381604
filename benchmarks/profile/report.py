#!/usr/bin/env python3
"""Writes report.html, which needs no other file, into the folder of a run of the profiler."""

import argparse
import base64
import html
import math
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import plots
from runs import BadRun, Key, Run

HEAD = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><title>Profile</title>
<style>
body { font: 15px/1.4 sans-serif; margin: 2em auto; max-width: 1300px; padding: 0 1em; color: #222 }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: 2px 8px; text-align: right; border-bottom: 1px solid #e4e4e4 }
th:nth-child(-n+2), td:nth-child(-n+2) { text-align: left }
th { position: sticky; top: 0; background: white }
td { white-space: nowrap }
tr.alarm { background: #fbe3e0 }
img { max-width: 100% }
</style>
"""
ALARMS = {"leak", "crashed", "stack overflow", "slower"}
FIGURES = {
    "Median": "median",
    "Quartile 1": "lower_quartile",
    "Quartile 3": "upper_quartile",
    "Minimum": "minimum",
    "Stack": "stack_bytes",
    "Heap": "heap_bytes",
    "Resident": "resident_bytes",
    "Leak samples": "leak_samples",
    "|t|": "largest_t",
}


def table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        start = '<tr class="alarm">' if cells[-1] in ALARMS else "<tr>"
        return start + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"

    return f"<table>\n{line(titles, 'th')}{''.join(line(row, 'td') for row in rows)}</table>\n"


def section(title: str, text: str, *parts: str) -> str:
    return f"<h2>{title}</h2>\n<p>{html.escape(text)}</p>\n{''.join(parts)}"


def image(png: bytes, description: str) -> str:
    return (
        f'<img alt="{description}" src="data:image/png;base64,{base64.b64encode(png).decode()}">\n'
    )


def grouped(number: str) -> str:
    return f"{int(number):,}" if number.isdecimal() else number


def results(run: Run) -> str:
    def cells(key: Key) -> list[str]:
        row = run.summary[key]
        ratio = f"{run.speed_up(key):.2f}" if run.speed_up(key) else ""
        return [*key, ratio, *(grouped(row[name]) for name in FIGURES.values()), row["finding"]]

    text = (
        f"Times are in {run.clock} for one call, and memory is in bytes. "
        "The speed-up is over the fastest peer."
    )
    titles = ["Operation", "Contestant", "Speed-up", *FIGURES, "Finding"]
    return section("Results", text, table(titles, map(cells, run.summary)))


def comparison(run: Run, other: Run) -> str:
    def cells(key: Key) -> list[str]:
        ratio = run.median(key) / other.median(key)
        noise = math.hypot(run.noise(key), other.noise(key))
        verdict = "within noise" if abs(ratio - 1) <= noise else "slower" if ratio > 1 else "faster"
        medians = [f"{one.median(key):,.1f} ± {one.noise(key):.0%}" for one in (run, other)]
        return [*key, *medians, f"{ratio:.2f} ± {noise:.2f}", verdict]

    if run.clock != other.clock:
        raise BadRun(f"the runs have different clocks: {run.clock} and {other.clock}")
    shared = [key for key in run.summary if run.median(key) and other.median(key)]
    if not shared:
        raise BadRun("the runs have no measurement in common")
    differing = [
        [name, value, other.facts.get(name, "")]
        for name, value in run.facts.items()
        if other.facts.get(name) != value
    ]
    text = (
        "Noise is half the range of the middle 80% of a run's rounds. "
        "A drift that outlasts a run is not in it."
    )
    return section(
        "Against another run",
        text,
        table(["Differs in", "This run", "The other"], differing) + "<p></p>" if differing else "",
        table(
            ["Operation", "Contestant", "This run", "The other", "Ratio", "This run is"],
            map(cells, shared),
        ),
    )


def pages_of(keys: list[Key]) -> list[list[Key]]:
    """Of about fifty, with each operation's contestants on one."""
    pages: list[list[Key]] = [[]]
    for key in keys:
        if len(pages[-1]) >= 50 and key[0] != pages[-1][-1][0]:
            pages.append([])
        pages[-1].append(key)
    return pages


def figures(run: Run) -> str:
    timed = [key for key in run.summary if run.median(key) and len(run.samples(key)) > 1]
    schemes = [key for key in timed if key[0].endswith((" verify", " sign", " keypair"))]
    tested = [key for key in run.summary if run.leakage[key]]
    parts = []
    if timed:
        text = "All but the slowest 5%. The line spans the quartiles, and the mark is the median."
        parts.append(
            section(
                "Latency",
                text,
                *(image(plots.latency(run, page), "Latency") for page in pages_of(timed)),
            )
        )
        text = "Less that of an empty operation." + (" By scheme and level." if schemes else "")
        parts.append(section("Stack", text, image(plots.stack(run, schemes or timed), "Stack")))
    if tested:
        text = (
            f"Welch's t between a fixed secret and random ones. "
            f"Above {plots.THRESHOLD}, the dashed line, is a leak. "
            "Below it no leak was found with these samples, which proves no more than that."
        )
        parts.append(section("Leakage", text, image(plots.leakage(run, tested), "Leakage")))
    return "".join(parts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="compare with this run")
    options = parser.parse_args()
    path = options.folder / "report.html"
    try:
        run = Run(options.folder)
        compared = comparison(run, Run(options.against)) if options.against else ""
        facts = table(["Fact", "Value"], run.facts.items())
        path.write_text(
            f"{HEAD}<h1>Profile</h1>\n{facts}{compared}{figures(run)}{results(run)}</html>\n",
            encoding="utf-8",
        )
    except (BadRun, OSError) as error:
        print(f"report.py: {error}", file=sys.stderr)
        return 2
    print(f"The report is {path}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
