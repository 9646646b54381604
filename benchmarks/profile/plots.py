"""The report's plots, each as the bytes of a PNG file."""

import io
import math
import statistics
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from runs import Key, Run

THRESHOLD = 4.5
OURS, PEER, ALARM = "#1f6fb2", "#8a8a8a", "#c0392b"

# A dollar sign in a name is no mathematics.
matplotlib.rcParams.update(
    {"text.parse_math": False, "font.size": 9, "axes.spines.top": False, "axes.spines.right": False}
)


def png_of(figure: Any) -> bytes:  # noqa: ANN401
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=100)
    return data.getvalue()


def short(name: str) -> str:
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= 64 else name[:63] + "…"


def colour_of(key: Key) -> str:
    return OURS if key[1].startswith("crosswise") else PEER


def latency(run: Run, keys: list[Key]) -> bytes:
    """Each operation has its own unit, so that all fit one axis."""
    fastest: dict[str, float] = {}
    for key in keys:
        fastest[key[0]] = min(fastest.get(key[0], math.inf), run.median(key))
    figure = Figure(figsize=(10, 0.9 + 0.24 * len(keys)), layout="constrained")
    axes = figure.subplots()
    for place, key in enumerate(keys):
        samples = sorted(ticks / fastest[key[0]] for ticks in run.samples(key))
        body = samples[: max(2, len(samples) * 95 // 100)]
        if body[0] != body[-1]:
            shape = axes.violinplot(body, [place], vert=False, widths=0.85, showextrema=False)
            shape["bodies"][0].set(facecolor=colour_of(key), alpha=0.5)
        lower, middle, upper = statistics.quantiles(samples, method="inclusive")
        axes.plot([lower, upper], [place, place], color=colour_of(key))
        axes.plot(middle, place, "|", color="black")
    axes.set_yticks(range(len(keys)), [short(": ".join(key)) for key in keys])
    axes.set(
        ylim=(len(keys) - 0.4, -0.6),
        xlim=(0, None),
        xlabel=f"{run.clock}, over the operation's lowest median",
    )
    axes.grid(axis="x", alpha=0.3)
    return png_of(figure)


def stack(run: Run, keys: list[Key]) -> bytes:
    figure = Figure(figsize=(10, 0.9 + 0.24 * len(keys)), layout="constrained")
    axes = figure.subplots()
    sizes = [float(run.summary[key]["stack_bytes"] or 0) / 1024 for key in keys]
    bars = axes.barh(range(len(keys)), sizes, color=[colour_of(key) for key in keys])
    axes.bar_label(bars, fmt="%.1f", padding=3)
    axes.set_yticks(range(len(keys)), [short(": ".join(key)) for key in keys])
    axes.set(ylim=(len(keys) - 0.4, -0.6), xlabel="peak stack, in KiB")
    return png_of(figure)


def leakage(run: Run, keys: list[Key]) -> bytes:
    figure = Figure(figsize=(10, 4.5), layout="constrained")
    axes = figure.subplots()
    for key in keys:
        samples, t = zip(*run.leakage[key], strict=True)
        leaks = t[-1] > THRESHOLD
        axes.plot(
            samples, t, color=ALARM if leaks else OURS, alpha=1 if leaks else 0.3, linewidth=1
        )
        if leaks:
            axes.annotate(
                short(": ".join(key)), (samples[-1], max(t)), color=ALARM, ha="right", va="bottom"
            )
    axes.axhline(THRESHOLD, color="black", linestyle="--", linewidth=1)
    axes.set_xscale("log")
    axes.set_yscale("symlog", linthresh=10)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:,.0f}")
    axes.set(xlabel=f"samples, of {run.clock}", ylabel="largest |t|", ylim=(0, None))
    return png_of(figure)
