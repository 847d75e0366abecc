"""Previewing and making the move on a page's card."""

from typing import Any

from fastapi import APIRouter, Request, Response
from msgspec.json import encode

from fracas.table.cards import FilledCard, move_of
from fracas.table.permissions import preview_of
from fracas.table.submit import submit
from fracas.web.api.models import read_body
from fracas.web.api.serializers import preview_json
from fracas.web.middleware.auth import AnyView, host_of, token_of

router = APIRouter(prefix="/t/{table_id}")


class SentCard(FilledCard):
    request_id: str = ""
    prompt_id: str = ""


@router.post("/preview")
async def preview(view: AnyView, card: FilledCard) -> dict[str, Any]:
    return preview_json(lambda: preview_of(view, move_of(view, card)))


async def play(request: Request) -> Response:
    """Make a card's move.

    Its ids are looked up under the table's lock, so no other move can come in between.
    """
    host, table_id = host_of(request), request.path_params["table_id"]
    card = await read_body(request, SentCard)
    seat = await host.seat(table_id, await token_of(request, table_id))
    receipt = await submit(
        host, table_id, seat, lambda now: move_of(now, card), card.request_id, card.prompt_id
    )
    return Response(encode({"seq": receipt.seq}), media_type="application/json")
