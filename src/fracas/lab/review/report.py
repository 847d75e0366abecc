"""A playtest report on a whole table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from time import monotonic
from typing import Any

from fracas.engine.log.log import Log
from fracas.engine.model.ids import THE_GM
from fracas.engine.text import counted
from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import Finding, LabError
from fracas.lab.review.conflicts import CAUSES, Reviewed, assumptions, weigh
from fracas.lab.review.moments import Moment, Step, moments
from fracas.lab.review.spotlight import Share, spotlight
from fracas.view.seen_log import SeenLog

_COLUMNS = (
    "Conflict",
    "Chances of",
    "Result",
    "At first",
    "Turning point",
    "Dice",
    "Choices",
    "GM",
)
_POINTS = "“Dice”, “Choices” and “GM” are the points of chance that each gave that side, or took."


@dataclass
class Review:
    conflicts: list[Reviewed] = field(default_factory=list)
    not_weighed: list[int] = field(default_factory=list)  # for want of time
    spotlight: Sequence[Share] = ()
    overruled: list[Step] = field(default_factory=list)
    moves: int = 0
    past: int = 0


@dataclass(frozen=True, kw_only=True)
class ReviewFinding(Finding):
    review: Review  # which has graphs and lists of its own


def review(log: Log[Any], seconds: float, only: int | None = None) -> ReviewFinding:
    """Weigh each conflict, or `only` one, until the time runs out. The rest covers every move."""
    count = (len(log.bounds) + 1) // 2
    if only is not None and not 0 < only <= count:
        raise LabError(f"There is no conflict {only}: this table has {counted(count, 'conflict')}.")
    found = _read(log, seconds, only)
    undone = len(log.undone)
    assumes = assumptions(log.game.name) if found.conflicts else []
    return ReviewFinding(
        f"Review of {log.state.title or log.game.title}",
        [*_summary(found, count, undone, seconds), *([*assumes, _POINTS] if assumes else [])],
        {
            "conflicts": list(map(_as_json, found.conflicts)),
            "not_weighed": found.not_weighed,
            "spotlight": [each._asdict() for each in found.spotlight],
            "overruled": [
                {"entry": step.entry, "line": step.line, "told": step.told, "why": step.narration}
                for step in found.overruled
            ],
            "moves": found.moves,
            "undone": undone,
            "assumes": assumes,
        },
        _COLUMNS,
        list(map(_row, found.conflicts)),
        review=found,
    )


def _read(log: Log[Any], seconds: float, only: int | None) -> Review:
    """Review a log in one pass, which holds the states of one conflict at a time."""
    kit_of(log.game.name).get_ready()
    seen, found, steps, deadline = SeenLog(log, THE_GM), Review(), [], monotonic() + seconds
    for span, group in groupby(moments(seen), lambda moment: seen.conflict_at(moment.step.entry)):
        kept: list[Moment] = []
        for moment in group:
            steps.append(moment.step)
            found.past += moment.past
            if span and only in (None, span.number) and not moment.past:
                kept.append(moment)
        if span and kept:
            if weighed := weigh(log.game.name, span, kept, deadline - monotonic(), {}):
                found.conflicts.append(weighed)
            else:
                found.not_weighed.append(span.number)
    found.moves, found.overruled = len(steps), [step for step in steps if step.overrules]
    found.spotlight = spotlight(steps, {c.id: c.name for c in log.state.cast if not c.npc})
    return found


def _summary(found: Review, count: int, undone: int, seconds: float) -> list[str]:
    rulings = len(found.overruled)
    overruled = f"the game {counted(rulings, 'time')}" if rulings else "nothing"
    left_out = f" That leaves out {counted(undone, 'undone move')}." if undone else ""
    said = [
        f"{counted(found.moves, 'move')} and {counted(count, 'conflict')}. "
        f"The GM overruled {overruled}.{left_out}"
    ]
    for last in found.conflicts[-1:]:
        said.insert(0, f"{last.verdict} {last.turn} That is conflict {last.number} of {count}.")
    if not count:
        said.insert(0, "No conflict has been played here. A review is for a table’s export.")
    if found.past:
        said.append(
            f"{counted(found.past, 'move')} came from a player’s export, which tells the story "
            "and keeps no positions. Those have no chances: review the GM’s export for them."
        )
    if late := found.not_weighed:
        said.append(
            f"Time ran out after {seconds:g} seconds, with {counted(len(late), 'conflict')} not "
            f"weighed, from conflict {late[0]} on. Allow more seconds for the rest."
        )
    return said


def _row(conflict: Reviewed) -> list[str]:
    turn = conflict.turning_point
    return [
        str(conflict.number),
        conflict.side,
        conflict.result,
        f"{conflict.steps[0].chance:.0%}",
        f"move {turn.entry}" if conflict.has_turned else "none",
        *(f"{round(100 * conflict.swings[cause]):+}" for cause in CAUSES),
    ]


def _as_json(conflict: Reviewed) -> dict[str, Any]:
    return {
        "number": conflict.number,
        "side": conflict.side,
        "result": conflict.result,
        "entries": [step.entry for step in conflict.steps],
        "lines": [step.line for step in conflict.steps],
        "chances": [step.chance for step in conflict.steps],
        "turning_point": conflict.turning_point.entry,
        "swings": conflict.swings,
        "spotlight": [each._asdict() for each in conflict.spotlight],
    }
