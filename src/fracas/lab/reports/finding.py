"""What the lab answers. The terminal and the lab page show the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from fracas.lab.review.report import Review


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


@dataclass(frozen=True)
class Finding:
    title: str
    sentences: Sequence[str]  # the answer, in words
    json: Mapping[str, Any]
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    bars: Sequence[Bar] = field(default=())  # chances from 0 to 1, worth a chart
    charts: Sequence[Chart] = ()
    review: "Review | None" = None  # which has graphs and lists of its own
