"""Reads the CSV files of one run of the profiler."""

import csv
import io
import re
import statistics
import sys
from collections import defaultdict
from pathlib import Path

Row = dict[str, str]
Key = tuple[str, str]  # an operation and a contestant

COLUMNS = {
    "run.csv": "fact value",
    "summary.csv": "operation contestant median lower_quartile upper_quartile minimum stack_bytes "
    "heap_bytes resident_bytes leak_samples largest_t finding",
    "latency.csv": "operation contestant round ticks",
    "leakage.csv": "operation contestant samples largest_t",
}
NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]{1,2})?")
TEXT = {"fact", "value", "operation", "contestant", "finding"}


class BadRun(Exception):
    """With a message for the user."""


def rows_of(path: Path) -> list[Row]:
    """Drops the apostrophe that keeps a name from being a formula."""
    try:
        text = path.read_bytes().decode("utf-8-sig", errors="replace")
        reader = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
        lines = [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except (OSError, csv.Error) as error:
        raise BadRun(f"cannot read {path}: {error}") from error
    titles = [title.strip().lower() for title in lines[0][1]] if lines else []
    names = COLUMNS[path.name].split()
    if missing := [name for name in names if name not in titles]:
        raise BadRun(f"{path} has no column {missing[0]} in its first, comma-separated line")
    if not text.endswith(("\n", "\r")) and len(lines[-1][1]) < len(titles):
        print(f"{path}:{lines.pop()[0]}: left out, since it is cut short", file=sys.stderr)
    rows = []
    for line, cells in lines[1:]:
        if len(cells) != len(titles):
            raise BadRun(f"{path}:{line}: the number of cells is wrong")
        row = {name: cells[titles.index(name)].removeprefix("'") for name in names}
        for name in set(names) - TEXT:
            optional = path.name == "summary.csv" and not row[name]
            if not optional and not NUMBER.fullmatch(row[name]):
                raise BadRun(f"{path}:{line}: {name} is no number: {row[name]!r}")
        rows.append(row)
    return rows


def key_of(row: Row) -> Key:
    return row["operation"], row["contestant"]


class Run:
    def __init__(self, folder: Path) -> None:
        self.facts = {row["fact"]: row["value"] for row in rows_of(folder / "run.csv")}
        self.clock = self.facts.get("clock", "ticks")
        self.summary = {key_of(row): row for row in rows_of(folder / "summary.csv")}
        self.rounds: dict[Key, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for row in rows_of(folder / "latency.csv"):
            self.rounds[key_of(row)][row["round"]].append(float(row["ticks"]))
        self.leakage: dict[Key, list[tuple[float, float]]] = defaultdict(list)
        for row in rows_of(folder / "leakage.csv"):
            self.leakage[key_of(row)].append((float(row["samples"]), float(row["largest_t"])))

    def samples(self, key: Key) -> list[float]:
        return [ticks for values in self.rounds[key].values() for ticks in values]

    def median(self, key: Key) -> float:
        """Zero if there is none."""
        return float(self.summary[key]["median"] or 0) if key in self.summary else 0

    def noise(self, key: Key) -> float:
        """Half the range of the middle 80% of the rounds' medians, over the median."""
        medians = [statistics.median(values) for values in self.rounds[key].values()]
        if len(medians) < 2:
            return float("inf")
        deciles = statistics.quantiles(medians, n=10, method="inclusive")
        return (deciles[-1] - deciles[0]) / 2 / self.median(key)

    def speed_up(self, key: Key) -> float:
        """Of crosswise over the fastest peer, in that operation; zero if there is no such pair."""
        operation, contestant = key
        peers = [
            self.median(other)
            for other in self.summary
            if other[0] == operation and not other[1].startswith("crosswise") and self.median(other)
        ]
        is_ours = contestant.startswith("crosswise") and self.median(key)
        return min(peers) / self.median(key) if peers and is_ours else 0
