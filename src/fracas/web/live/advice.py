"""What the lab has to say at a table: hints, and how dangerous the GM's next fight is."""

from typing import Annotated

from fastapi import APIRouter, Form, Request

from fracas.engine.model.refusal import Refusal
from fracas.lab import at_table
from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import LabError
from fracas.web.middleware.seated import AnyView, GmView
from fracas.web.middleware.waiting import while_wanted

router = APIRouter(prefix="/t/{table_id}")


@router.post("/hint")
async def hint(
    request: Request,
    view: AnyView,
    mover: Annotated[str, Form()] = "",
    who: Annotated[int | None, Form()] = None,
) -> list[str]:
    """For a `mover` by name, or for `who` by their place in the cast."""
    who = next((each for each in view.movers if view.state.name(each) == mover), who)
    if who is None or who not in view.movers or not (view.is_gm or view.state.options.hints):
        raise Refusal("not-your-seat", "Hints are for your own moves, if the GM allows them.")
    return await ask_lab(request, at_table.hint, view.game.name, view.state_known_to(who), who)


@router.post("/danger")
async def danger(request: Request, view: GmView, line: Annotated[str, Form()]) -> list[str]:
    move, game = view.checked(line), view.game.name
    if move.verb not in kit_of(game).staging:
        return []
    return await ask_lab(request, at_table.danger, game, view.state, move.line(view.state))


async def ask_lab(request: Request, job: object, *arguments: object) -> list[str]:
    lab = request.app.state.table_lab
    try:
        said: list[str] = await while_wanted(request, lab.run(job, *arguments))
    except LabError as fault:
        return [str(fault)]
    return said
