"""What the lab answers. The terminal and the lab page show the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class LabError(Exception):
    """The lab cannot answer that. The message says why, and what to do instead."""


class Bar(NamedTuple):
    """One figure of a chart, and its 95% interval if it is an estimate."""

    label: str
    value: float
    interval: tuple[float, float] | None = None


class Chart(NamedTuple):
    """Lines across the same labels, each line named."""

    title: str
    across: str
    lines: Mapping[str, Sequence[Bar]]
    percent: bool
    up: str = ""  # the other axis, if it is not the title


class Figure(NamedTuple):
    label: str
    value: str
    meaning: str


class Section(NamedTuple):
    """Figures that each need a line to define them."""

    title: str
    figures: Sequence[Figure]
    note: str


class Source(NamedTuple):
    """What a report was made from."""

    about: str
    command: str  # it gives the same figures
    text: str = ""  # of a scenario file


@dataclass(frozen=True)
class Finding:
    title: str
    sentences: Sequence[str]  # the answer, which a page may show alone; then the rest
    json: Mapping[str, Any]
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    bars: Sequence[Bar] = ()  # chances from 0 to 1, worth a chart
    charts: Sequence[Chart] = ()
    bar_axes: tuple[str, str] = ("Outcome", "Chance")  # what the bars are, and their length
    sections: Sequence[Section] = ()
    source: Source | None = None
    has_declined_moves: bool = False  # the bots never chose some of a variant's; eager ones would
