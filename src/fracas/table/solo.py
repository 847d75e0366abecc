"""A lesson's or an adventure's own moves, at a table."""

import time
from collections.abc import Callable
from typing import Any

from fracas.engine.log.log import Step
from fracas.engine.model.refusal import Refusal
from fracas.scenario.solo.adventures import Storyteller
from fracas.table.host import Host
from fracas.table.table import DICE, Change, Table


async def play_scripted(host: Host, table_id: str) -> None:
    await _play(host, table_id, lambda t: t.guide.scripted(t.log, DICE) if t.guide else None)


async def go_on(host: Host, table_id: str) -> None:
    """Start an adventure's next fight. Asked twice, it starts one."""

    def begin(table: Table) -> Step[Any] | None:
        if not isinstance(table.guide, Storyteller):
            raise Refusal("not-found", "This table is not playing an adventure.")
        return table.guide.go_on(table.log, DICE)

    await _play(host, table_id, begin)


def is_staging(step: Step[Any]) -> bool:
    """Whether it sets a fight up, or tells the first story. Nobody wants to wait for those."""
    cue = step.entry.cue
    return bool(cue and (cue[0] == "script" or cue[:2] == ("story", 0)))


async def _play(host: Host, table_id: str, decide: Callable[[Table], Step[Any] | None]) -> None:
    def change(table: Table) -> Change | None:
        if table.paused or not (step := decide(table)):
            return None
        return Change(step.entry.but(at=int(time.time()), seat="Bot", role="bot"), step.state)

    await host.change(table_id, change)
