"""What the GM's rewind would take back, and what a redo would put back, for their dialogs."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.text import counted
from fracas.slices import in_slices
from fracas.table.permissions import preview_of
from fracas.table.undos import redo_id, to_undo, undo_id
from fracas.table.view import View
from fracas.web.middleware.auth import GmView

router = APIRouter(prefix="/t/{table_id}")

_LISTED = 500  # moves


@router.get("/rewind")
async def rewind(view: GmView, to: Annotated[int, Query(ge=1)]) -> dict[str, object]:
    if not view.log.stands(to):
        raise Refusal("not-found", "That move has been undone already.")
    moves = view.log.moves_from(to)
    if len(moves) > limits.UNDO:
        most = f"One rewind takes back at most {limits.UNDO:,} moves."
        raise Refusal("too-large", f"{most} Rewind to a later move first.")
    asked = {"line": f"GM: undo {len(moves)}", "id": undo_id(to_undo(view))}
    return asked | await _named(view, moves)


@router.get("/redo")
async def redo(view: GmView) -> dict[str, object]:
    preview_of(view, "GM: redo")
    return {"line": "GM: redo", "id": redo_id(view)} | await _named(view, view.log.to_redo)


async def _named(view: View, moves: Sequence[int]) -> dict[str, object]:
    what = await in_slices(view.id, (view.log[number].in_full for number in moves[:_LISTED]))
    if more := len(moves) - len(what):
        what.append(f"And all that followed: {counted(more, 'more move')}.")
    return {"count": len(moves), "what": what}
