"""Hints, through the API."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.names import fold
from fracas.lab import at_table
from fracas.lab.reports.finding import LabError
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
    job = at_table.hint_json, view.game.name, view.state_known_to(who), who
    try:
        return JSONResponse(
            await cancel_on_disconnect(request, request.app.state.table_lab.run(*job))
        )
    except LabError as fault:
        raise Refusal("cannot-analyse", str(fault)) from None
