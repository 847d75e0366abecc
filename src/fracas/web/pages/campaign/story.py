"""Previously, and the mending of lines."""

import time
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field

from fracas.engine.campaign import episodes, line_edit_verbs
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.sheets.kinds import Text
from fracas.slices import in_slices
from fracas.table.previously import draft
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.middleware.auth import AnyView, GmView, host_of
from fracas.web.pages.rendering import macro

router = APIRouter(prefix="/t/{table_id}")

EntryNumber = Annotated[int, Path(ge=0)]


class Rewriting(BaseModel):
    model_config = ConfigDict(extra="forbid")
    text: str  # empty to go back to the draft
    ahead: bool = False


class NewWords(BaseModel):
    model_config = ConfigDict(extra="forbid")
    part: int = Field(0, ge=0)
    words: str  # empty to strike the line


@router.get("/previously")
async def previously(view: AnyView, seen: int | None = None, ahead: bool = False) -> Response:
    """Draw Previously.

    With `seen`, the last one that this seat read, reply 204 unless there is a later one.
    """
    ahead, log = ahead and view.is_gm, view.as_spectator().log
    due = log.reminder(int(time.time()), ahead)
    is_new = due and seen is not None and due.occasion > seen and not view.unfiltered.guide
    if seen is not None and not is_new:
        return Response(status_code=204)
    text = due.rewritten if due else ""
    if due and not text:
        text = "".join(await in_slices(view.id, draft(log.snapshot(), due)))
    if is_new and not text:
        return Response(status_code=204)
    return HTMLResponse(macro("campaign/previously.html", "previously")(view, due, text, ahead))


@router.post("/previously")
async def rewrite(request: Request, view: GmView, sent: Rewriting) -> dict[str, int]:
    verb = episodes.previously_next if sent.ahead else episodes.previously
    return await _make(request, view, Move(GM, verb, {}, Text().read(sent.text)))


@router.get("/lines/{entry}")
async def lines(view: AnyView, entry: EntryNumber) -> list[dict[str, object]]:
    """List the lines of an entry that this seat may mend, each with what it said before."""
    return [
        {
            "part": part,
            "words": line.words,
            "before": line.before if view.is_gm or not line.overruled else "",
        }
        for part, line in enumerate(view.log.lines(entry))
        if line.written
    ]


@router.post("/lines/{entry}")
async def mend(
    request: Request, view: AnyView, entry: EntryNumber, sent: NewWords
) -> dict[str, int]:
    who, words = next(iter(view.characters), GM), Text().read(sent.words)
    verb = line_edit_verbs.mend if words else line_edit_verbs.strike
    return await _make(request, view, Move(who, verb, {"entry": entry, "part": sent.part}, words))


async def _make(request: Request, view: View, move: Move) -> dict[str, int]:
    """Submit a move. It needs no request id, since making it twice changes nothing more."""
    if view.viewing_as:
        raise Refusal("not-your-seat", "You are only looking through another seat’s eyes.")
    receipt = await submit(host_of(request), view.id, view.seat, move)
    return {"seq": receipt.seq}
