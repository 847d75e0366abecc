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
        charts = list(finding.charts)
        # A row of equal bars, as when every move loses, says nothing.
        if finding.bars and (len(finding.bars) < 3 or len({b.value for b in finding.bars}) > 1):
            across, up = finding.bar_axes
            charts.append(Chart("", across, {"": finding.bars[:_MOST_BARS]}, True, up))
        return [(chart.title or finding.title, _draw(chart)) for chart in charts]


def _draw(chart: Chart) -> bytes:
    labels = [bar.label for bar in next(iter(chart.lines.values()))]
    # A line between two words would suggest values that lie between them.
    is_scale = all(label.lstrip("+-").isdecimal() for label in labels)
    is_crowded = len(labels) * len(chart.lines) > 2 * _MOST_BARS
    axes = _lines(chart, labels, is_scale) if is_scale or is_crowded else _bars(chart, labels)
    if 1 < len(chart.lines) <= 2 * len(_INKS):
        columns = 2 if max(map(len, chart.lines)) < 22 else 1
        axes.figure.legend(loc="outside lower center", ncols=columns, frameon=False)
    axes.figure.suptitle(textwrap.fill(chart.title, 44), fontsize="medium", fontweight="bold")
    return _svg(axes)


def _axes(height: float) -> Axes:
    """Return new axes, narrow enough for their text to be read on a phone."""
    return Figure(figsize=(4.6, height), layout="constrained").subplots()


def _svg(axes: Axes) -> bytes:
    image, figure = io.BytesIO(), axes.get_figure(root=True)
    if figure:
        figure.savefig(image, format="svg", metadata=dict.fromkeys(("Date", "Creator")))
    return image.getvalue()


def _errors(bars: Sequence[Bar]) -> list[list[float]]:
    spans = [(bar.value, *(bar.interval or (bar.value, bar.value))) for bar in bars]
    return [[max(0, v - low) for v, low, _ in spans], [max(0, high - v) for v, _, high in spans]]


def _bars(chart: Chart, labels: Sequence[str]) -> Axes:
    count = len(chart.lines)
    axes = _axes(1.1 + 0.3 * (count > 1) + (0.25 + 0.25 * count) * len(labels))
    for place, ((name, bars), ink) in enumerate(zip(chart.lines.items(), cycle(_INKS))):
        rows = [row + (place - (count - 1) / 2) * 0.8 / count for row in range(len(bars))]
        values = [bar.value for bar in bars]
        drawn = axes.barh(rows, values, 0.75 / count, xerr=_errors(bars), color=ink, label=name)
        axes.bar_label(
            drawn, [f"{v:.1%}" if chart.percent else f"{v:.2f}" for v in values], padding=4
        )
    axes.set_yticks(range(len(labels)), [textwrap.fill(label, 22) for label in labels])
    axes.set(xlim=(0, axes.get_xlim()[1] * 1.25), xlabel=chart.up, ylabel=chart.across)
    axes.invert_yaxis()
    if chart.percent:
        axes.set(xlim=(0, 1.3), xticks=(0, 0.5, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return axes


def _lines(chart: Chart, labels: Sequence[str], joined: bool) -> Axes:
    axes = _axes(3.2 + 0.2 * min(len(chart.lines), len(_INKS)))
    for (name, bars), ink, mark in zip(chart.lines.items(), cycle(_INKS), cycle(_MARKS)):
        values, style = [bar.value for bar in bars], "-" if joined else "none"
        axes.errorbar(
            range(len(bars)), values, _errors(bars), label=name, color=ink, marker=mark, ls=style
        )
    step = -(-len(labels) // 12)
    axes.set_xticks(range(0, len(labels), step), labels[::step], rotation=0 if joined else 90)
    axes.set(xlabel=chart.across, xlim=(-0.5, len(labels) - 0.5), ylabel=chart.up or chart.title)
    axes.set_ylim(0, max(axes.get_ylim()[1] * 1.04, 0.01))
    axes.grid(axis="y", alpha=0.3)
    if chart.percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes
