"""What the lab is asked, and what it answers. The terminal and the lab page show the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class LabError(Exception):
    """The lab cannot answer that. The message says why, and what to do instead."""


@dataclass(frozen=True)
class Asked:
    """How to analyse a position. Each analysis reads the settings that concern it."""

    seconds: float = 30  # before an exact answer gives way to an estimate
    seed: int = 0  # for estimates
    exhaust: bool = False
    skill: str | None = None  # as typed
    order: Sequence[str] = ()  # of Conditions to mark, as typed
    order_on_miss: Sequence[str] = ()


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
