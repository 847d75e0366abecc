"""A lesson or a quest at a table: its own moves, and what its player is told."""

import time
from collections.abc import Callable
from typing import Any

from fracas.engine.log.log import Step
from fracas.engine.model.ids import THE_GM
from fracas.engine.model.refusal import Refusal
from fracas.scenario.solo.guide import Coaching, Guide
from fracas.scenario.solo.lessons import Tutor
from fracas.scenario.solo.quests import Storyteller
from fracas.table.host import Host
from fracas.table.table import DICE, Change, Table
from fracas.table.view import View
from fracas.view.seen_log import SeenLog


def guide_at(table: Table) -> Guide | None:
    return table.guide if isinstance(table.guide, Guide) else None


def own_guide(view: View) -> Guide | None:
    """Return the table's guide, if this seat is the one that it leads."""
    return guide_at(view.unfiltered) if view.is_guided else None


def is_lesson(view: View) -> bool:
    return isinstance(own_guide(view), Tutor)


def coaching(view: View) -> Coaching | None:
    """Return what the table's guide has to say, whichever seat asks."""
    guide = guide_at(table := view.unfiltered)
    return view.once("coaching", lambda _: guide.coaching(table.log)) if guide else None


def stage(view: View) -> str:
    """Return this seat's stage in its lesson or quest. Any other seat is "playing"."""
    return said.stage if view.is_guided and (said := coaching(view)) else "playing"


def exported_log(view: View) -> SeenLog[Any]:
    """Return the log to export. A solo player gets all of it, since it holds their plan."""
    table = view.unfiltered
    is_all_theirs = (
        view.is_guided
        and sum(seat.role == "player" for seat in table.seats) == 1
        and all(table.log[seq].role != "gm" for seq in range(table.log.head + 1))
    )
    return SeenLog(table.log, THE_GM) if is_all_theirs else view.log


def scripted(table: Table) -> Step[Any] | None:
    """Return the guide's own next move, if one is due."""
    return guide.scripted(table.log, DICE) if (guide := guide_at(table)) else None


async def play_scripted(host: Host, table_id: str) -> None:
    await _play(host, table_id, scripted)


async def go_on(host: Host, table_id: str) -> None:
    """Start a quest's next fight. Asked twice, it starts one."""

    def begin(table: Table) -> Step[Any] | None:
        if not isinstance(table.guide, Storyteller):
            raise Refusal("not-found", "This table is not playing a quest.")
        return table.guide.go_on(table.log, DICE)

    await _play(host, table_id, begin)


def is_staging(step: Step[Any]) -> bool:
    """Whether a step sets up a fight or tells the first story, and so needs no pause."""
    cue = step.entry.cue
    return bool(cue and (cue[0] == "script" or cue[:2] == ("story", 0)))


async def _play(host: Host, table_id: str, decide: Callable[[Table], Step[Any] | None]) -> None:
    def change(table: Table) -> Change | None:
        if table.paused or not (step := decide(table)):
            return None
        return Change(step.entry.but(at=int(time.time()), seat="Bot", role="bot"), step.state)

    await host.change(table_id, change)
