"""The page where the game is played."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.completion import complete
from fracas.table import seating
from fracas.table.view import View
from fracas.web.addresses import link_to
from fracas.web.live.dock import dock
from fracas.web.live.screens import LOG_SHOWN, Screen, log_page, parts, seat_mark
from fracas.web.live.streams import stream
from fracas.web.middleware.seated import AnyView, host_of, remember, token_of, view_of
from fracas.web.pages.rendering import page, table_page
from fracas.web.threads import in_thread

router = APIRouter(prefix="/t/{table_id}")

_RANK = ("spectator", "guest", "player", "gm")


@router.get("")
async def play(request: Request, table_id: str) -> Response:
    try:
        view = await view_of(request, table_id)
    except Refusal as refusal:
        if refusal.code != "no-seat":
            raise
        # A link's token is in its fragment, which only the browser can see.
        return page("door.html", lapsed=bool(token_of(request, table_id)))
    if view.seat.role == "guest" and "watch" not in request.query_params:
        return RedirectResponse(f"/t/{table_id}/join", 303)

    def draw(view: View) -> Response:
        log = log_page(view, view.log.head - LOG_SHOWN, view.log.head)
        live = {"parts": parts(view), "dock": dock(view), "mark": seat_mark(view)}
        return table_page("table/page.html", view, log=log, **live)

    # Again, so that the seat never lapses in use.
    return remember(request, await in_thread(view, draw), table_id, token_of(request, table_id))


@router.get("/screen")
async def big_screen(request: Request, view: AnyView, invite: bool = True) -> Response:
    """For a television. It shows what a spectator sees, and the invitation if the GM opens it."""
    own = token_of(request, view.id)

    def draw(view: View) -> Response:
        token = seating.links(view, own).get("guest") if view.is_gm and invite else None
        code = link_to(request, view.id, token)["qr"] if token else ""
        public = view.as_spectator()
        live = {"parts": parts(public), "mark": seat_mark(public)}
        return table_page("table/screen.html", public, qr=code, **live)

    return await in_thread(view, draw)


@router.post("/enter")
async def enter(request: Request, table_id: str, token: Annotated[str, Form()]) -> Response:
    """Trade a link's token for a cookie. Trying a link never costs a seat, or a character."""
    table = await host_of(request).table(table_id)
    offered = table.seat(token)
    try:
        held = table.seat(token_of(request, table_id))
    except Refusal:
        held = offered
    # The spectators' link shows a spectator's screen even to the GM, who may be at a projector.
    guise = {"Fracas-As": "spectator"} if offered.role == "spectator" else None
    reply = Response(status_code=204, headers=guise)
    if seating.would_lose(table, held, offered):
        await host_of(request).change(table_id, lambda now: seating.share(now, held, offered))
    elif _RANK.index(held.role) <= _RANK.index(offered.role):
        remember(request, reply, table_id, token)
    return reply


@router.get("/stream")
async def page_stream(
    request: Request, view: AnyView, after: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    return stream(request, view, after, Screen().update, is_page=True)


@router.get("/update")
async def update(
    request: Request,
    view: AnyView,
    after: Annotated[int, Query(ge=0)],
    if_new: bool = False,
    in_sight: bool = True,
) -> Response:
    """What a stream would send first, for a page that polls."""
    if in_sight:
        request.app.state.streams.onlookers.polled(view.seat)
    if if_new and after == view.log.head:
        return Response(status_code=204)
    screen, seen = Screen(), min(after, view.log.head)
    changes = await in_thread(view, lambda still: screen.changes(seen, still))
    return Response(changes, media_type="application/json")


@router.get("/earlier")
async def earlier(view: AnyView, before: int) -> Response:
    last = min(before - 1, view.log.head)
    return HTMLResponse(await in_thread(view, lambda v: log_page(v, last - LOG_SHOWN, last)))


@router.post("/complete")
async def completions(view: AnyView, typed: Annotated[str, Form(max_length=300)] = "") -> list[str]:
    """Posted, since a line may hold a secret and addresses get logged."""

    return await in_thread(view, lambda v: complete(v.game, v.state, v.movers, typed))
