"""Hints, for the table's page and for programs."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.names import fold
from fracas.lab import at_table
from fracas.lab.process import LabProcess
from fracas.lab.reports.finding import LabError
from fracas.table.table import Table
from fracas.web.api import models
from fracas.web.middleware.auth import AnyView
from fracas.web.middleware.disconnects import cancel_on_disconnect

router = APIRouter(prefix="/api/tables/{table_id}", responses={"4XX": {"model": models.Failure}})


@router.get("/hint", summary="Ask for a hint", response_model=models.HintOut)
async def hint_as_json(
    request: Request,
    view: AnyView,
    mover: Annotated[str, Query(description="Whose choice, if this seat faces several.")] = "",
) -> Response:
    """For the choice that this seat faces, from what it may know. It needs the option `hints`."""
    if not view.state.options.hints:
        raise Refusal("not-your-seat", "Hints are off. The GM can set the option “hints”.")
    due = [who for who in view.game.due(view.state) if who != GM and who in view.movers]
    named = [who for who in due if fold(mover) in ("", fold(view.state.name(who)))]
    if not named:
        raise Refusal("not-asked", "There is no such choice for this seat to weigh just now.")
    who = min(named, key=lambda each: each not in view.awaited)
    job = at_table.advice, view.game.name, view.state_known_to(who), who
    try:
        hint = await cancel_on_disconnect(request, request.app.state.table_lab.run(*job))
    except LabError as fault:
        raise Refusal("cannot-analyse", str(fault)) from None
    return JSONResponse(hint._asdict() | {"sentences": hint.sentences})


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
