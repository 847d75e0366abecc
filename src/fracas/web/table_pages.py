"""The page where the game is played."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from fracas.engine.refusal import Refusal
from fracas.web.rendering import page
from fracas.web.screens import LOG_SHOWN, Screen, log_page, parts
from fracas.web.streams import stream
from fracas.web.visits import Seated, host_of, remember, token_of, visit

router = APIRouter(prefix="/t/{table_id}")

_RANK = ("spectator", "guest", "player", "gm")


@router.get("")
async def table_page(request: Request, table_id: str) -> Response:
    try:
        table, seat, token = await visit(request, table_id)
    except Refusal as refusal:
        if refusal.code != "no-seat":
            raise
        # A link's token is in its fragment, which only the browser can see.
        return page(request, "door.html", lapsed=bool(token_of(request, table_id)))
    if seat.role == "guest" and "watch" not in request.query_params:
        return RedirectResponse(f"/t/{table_id}/join", 303)
    head = table.log.head
    reply = page(
        request,
        "table/page.html",
        table=table,
        game=table.game,
        seat=seat,
        parts=parts(table, seat),
        log=log_page(table, head - LOG_SHOWN, head),
    )
    return remember(request, reply, table_id, token)


@router.post("/enter")
async def enter(request: Request, table_id: str, token: Annotated[str, Form()]) -> Response:
    """Trade a link's token for a cookie. Trying a lesser link never costs anyone their seat."""
    table = await host_of(request).table(table_id)
    offered = table.seat(token)
    try:
        held = _RANK.index(table.seat(token_of(request, table_id)).role)
    except Refusal:
        held = -1
    reply = Response(status_code=204)
    return reply if held > _RANK.index(offered.role) else remember(request, reply, table_id, token)


@router.get("/stream")
async def page_stream(
    request: Request, visit: Seated, after: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    return stream(request, visit, after, Screen(visit.table, visit.seat).update)


@router.get("/earlier")
async def earlier(visit: Seated, before: int) -> Response:
    last = min(before - 1, visit.table.log.head)
    return HTMLResponse(log_page(visit.table, last - LOG_SHOWN, last))
