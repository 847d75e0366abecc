"""Routes that ask the lab for a hint, or for the difficulty of the GM's next fight."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request

from fracas.engine.model.refusal import Refusal
from fracas.lab import at_table
from fracas.lab.kits import kit_of
from fracas.lab.process import LabProcess
from fracas.lab.reports.finding import LabError
from fracas.table.cards import FilledCard, move_of
from fracas.table.permissions import checked_move
from fracas.table.table import Table
from fracas.web.middleware.auth import AnyView, GmView
from fracas.web.middleware.disconnects import cancel_on_disconnect

router = APIRouter(prefix="/t/{table_id}")


class LabWarmer:
    """A subscriber that starts the lab for a table with hints, so that the first is not slow."""

    def __init__(self, lab: LabProcess) -> None:
        self._lab = lab
        self._starting: asyncio.Task[None] | None = None

    def __call__(self, table: Table) -> None:
        if table.state.options.hints and not (self._lab.is_started or self._starting):
            self._starting = asyncio.create_task(self._start(table.game.name))

    def close(self) -> None:
        if self._starting:
            self._starting.cancel()

    async def _start(self, game: str) -> None:
        with suppress(LabError, Refusal):  # a hint will meet the same fault, and tell of it
            await self._lab.run(at_table.get_ready, game)
        self._starting = None


@router.post("/hint")
async def hint(request: Request, view: AnyView, mover: Annotated[str, Form()] = "") -> list[str]:
    who = next((each for each in view.movers if view.state.name(each) == mover), None)
    if who is None or not (view.is_gm or view.state.options.hints):
        raise Refusal("not-your-seat", "Hints are for your own moves, if the GM allows them.")
    return await ask_lab(request, at_table.hint, view.game.name, view.state_known_to(who), who)


@router.post("/danger")
async def danger(request: Request, view: GmView, sent: FilledCard) -> list[str]:
    move, game = checked_move(view, move_of(view, sent)), view.game.name
    if move.verb not in kit_of(game).staging:
        return []
    return await ask_lab(request, at_table.danger, game, view.state, move.line(view.state))


async def ask_lab(request: Request, job: object, *arguments: object) -> list[str]:
    lab = request.app.state.table_lab
    try:
        said: list[str] = await cancel_on_disconnect(request, lab.run(job, *arguments))
    except LabError as fault:
        return [str(fault)]
    return said
