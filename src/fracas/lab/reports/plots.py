"""Charts, as SVG. Importing this loads matplotlib."""

import io
import textwrap
import warnings
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from fracas.lab.reports.finding import Bar, Chart, Finding

_INKS = ("#9c3318", "#2c5f8a", "#4c6b2a", "#7a4a8c", "#b07a10", "#444444")
_MARKS = "osD^v"  # so that lines differ by more than colour
_MOST_BARS = 12


def draw_all(finding: Finding) -> list[tuple[str, bytes]]:
    """Each of a finding's charts, with its title."""
    style: Any = {
        "text.parse_math": False,  # a name may hold dollar signs
        "svg.fonttype": "none",  # the browser has fonts for every script
        "svg.hashsalt": "fracas",
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|constrained_layout")
        drawn = [(chart.title, _lines(chart)) for chart in finding.charts]
        if finding.bars:
            drawn.append((finding.title, _bars(finding.bars[:_MOST_BARS], *finding.bar_axes)))
        if finding.changes:
            drawn.append((finding.title, _changes(finding.changes[:_MOST_BARS])))
        return drawn


def _axes(height: float) -> Axes:
    return Figure(figsize=(6, height), layout="constrained").subplots()


def _svg(axes: Axes) -> bytes:
    image, figure = io.BytesIO(), axes.get_figure(root=True)
    if figure:
        figure.savefig(image, format="svg", metadata=dict.fromkeys(("Date", "Creator")))
    return image.getvalue()


def _errors(bars: Sequence[Bar]) -> list[list[float]]:
    spans = [(bar.value, *(bar.interval or (bar.value, bar.value))) for bar in bars]
    return [[max(0, v - low) for v, low, _ in spans], [max(0, high - v) for v, _, high in spans]]


def _bars(bars: Sequence[Bar], what: str, length: str) -> bytes:
    axes = _axes(0.9 + 0.42 * len(bars))
    drawn = axes.barh(
        range(len(bars)), [bar.value for bar in bars], xerr=_errors(bars), color=_INKS[0]
    )
    axes.bar_label(drawn, [f"{bar.value:.1%}" for bar in bars], padding=4)
    axes.set_yticks(range(len(bars)), [textwrap.fill(bar.label, 32) for bar in bars])
    axes.set(xlim=(0, 1.15), xticks=(0, 0.25, 0.5, 0.75, 1), xlabel=length, ylabel=what)
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _svg(axes)


def _changes(bars: Sequence[Bar]) -> bytes:
    axes = _axes(0.9 + 0.42 * len(bars))
    axes.axvline(0, color=_INKS[-1], linewidth=0.8)
    places = range(len(bars))
    axes.errorbar([bar.value for bar in bars], places, xerr=_errors(bars), fmt="o", color=_INKS[0])
    axes.set_yticks(places, [textwrap.fill(bar.label, 32) for bar in bars])
    axes.set(xlabel="Change, in points", ylabel="Outcome", ylim=(len(bars) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(lambda value, _: f"{round(value * 100, 6):zg}")
    return _svg(axes)


def _lines(chart: Chart) -> bytes:
    axes = _axes(3.4)
    labels = [bar.label for bar in next(iter(chart.lines.values()))]
    # A line between two words would suggest values that lie between them.
    joined = "-" if all(label.isdecimal() for label in labels) else "none"
    for (name, bars), ink, mark in zip(
        chart.lines.items(), cycle(_INKS), cycle(_MARKS), strict=False
    ):
        values = [bar.value for bar in bars]
        axes.errorbar(
            range(len(bars)), values, _errors(bars), label=name, color=ink, marker=mark, ls=joined
        )
    step = -(-len(labels) // 15)
    axes.set_xticks(range(0, len(labels), step), labels[::step])
    axes.set(title=chart.title, xlabel=chart.across, xlim=(-0.5, len(labels) - 0.5))
    axes.set_ylabel(chart.up or chart.title)
    axes.set_ylim(0, max(axes.get_ylim()[1] * 1.04, 0.01))
    axes.grid(axis="y", alpha=0.3)
    if chart.percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if 1 < len(chart.lines) <= 2 * len(_INKS):
        axes.legend(fontsize="small", frameon=False)
    return _svg(axes)
