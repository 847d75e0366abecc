"""The page where the game is played."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.completion import complete
from fracas.table.table import Table
from fracas.web.live.screens import LOG_SHOWN, Screen, log_page, parts
from fracas.web.live.streams import stream
from fracas.web.middleware.seated import AsAnySeat, host_of, remember, token_of, visit
from fracas.web.pages.rendering import page, table_page
from fracas.web.threads import aside

router = APIRouter(prefix="/t/{table_id}")

_RANK = ("spectator", "guest", "player", "gm")


@router.get("")
async def play(request: Request, table_id: str) -> Response:
    try:
        seated = await visit(request, table_id)
    except Refusal as refusal:
        if refusal.code != "no-seat":
            raise
        # A link's token is in its fragment, which only the browser can see.
        return page("door.html", lapsed=bool(token_of(request, table_id)))
    seat = seated.seat
    if seat.role == "guest" and "watch" not in request.query_params:
        return RedirectResponse(f"/t/{table_id}/join", 303)

    def draw(table: Table) -> Response:
        log = log_page(table, table.log.head - LOG_SHOWN, table.log.head)
        still = seated._replace(table=table)
        return table_page("table/page.html", still, parts=parts(table, seat), log=log)

    reply = await aside(seated.table, draw)
    return remember(request, reply, table_id, seated.token)  # again, so that it never lapses in use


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
    request: Request, visit: AsAnySeat, after: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    return stream(request, visit, after, Screen(visit.seat).update)


@router.get("/update")
async def update(
    visit: AsAnySeat, after: Annotated[int, Query(ge=0)], if_new: bool = False
) -> Response:
    """What a stream would send first, for a page that polls."""
    if if_new and after == visit.table.log.head:
        return Response(status_code=204)
    screen, seen = Screen(visit.seat), min(after, visit.table.log.head)
    changes = await aside(visit.table, lambda table: screen.changes(table, seen))
    return Response(changes, media_type="application/json")


@router.get("/earlier")
async def earlier(visit: AsAnySeat, before: int) -> Response:
    last = min(before - 1, visit.table.log.head)
    return HTMLResponse(await aside(visit.table, lambda t: log_page(t, last - LOG_SHOWN, last)))


@router.post("/complete")
async def completions(
    visit: AsAnySeat, typed: Annotated[str, Form(max_length=300)] = ""
) -> list[str]:
    """Posted, since a line may hold a secret and addresses get logged."""

    def suggest(table: Table) -> list[str]:
        movers = table.state.movers if visit.is_gm else table.characters(visit.seat)
        return complete(table.game, table.state, movers, typed)

    return await aside(visit.table, suggest)
