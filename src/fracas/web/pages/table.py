"""The page where the game is played."""

import html
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from msgspec.json import encode

from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.completion import complete
from fracas.lab.kits import kit_of
from fracas.slices import in_turn
from fracas.table import seating
from fracas.table.view import View
from fracas.web.addresses import link_to
from fracas.web.live.updates import LOG_SHOWN, PageUpdates, story
from fracas.web.middleware.auth import AnyView, host_of, token_of, view_of
from fracas.web.middleware.cookies import remember
from fracas.web.middleware.old_cookies import carry_over
from fracas.web.pages.rendering import page, table_page
from fracas.web.pages.seating.address_change import players_left_behind, web_players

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
        return page("seating/sign_in.html", lapsed=bool(await token_of(request, table_id)))
    if view.seat.role == "guest" and "watch" not in request.query_params:
        return RedirectResponse(f"/t/{table_id}/join", 303)
    return await carry_over(request, await _table(request, view, await token_of(request, table_id)))


def _invitation(request: Request, view: View, own_token: str) -> dict[str, str]:
    token = seating.links(view, own_token).get("guest") if view.is_gm else None
    return link_to(request, view.id, token) if token else {}


async def _table(request: Request, view: View, own_token: str) -> Response:
    staging = [verb.word for verb in kit_of(view.game.name).staging] if view.is_gm else []
    is_gathering = not (view.log.last_heading or view.is_guided)
    invitation = _invitation(request, view, own_token) if is_gathering else {}
    news = await _seats_news(request, view)
    return await _live_page(
        "table/page.html", view, staging=staging, invitation=invitation, seats_news=news
    )


async def _seats_news(request: Request, view: View) -> str:
    """Say why none of the GM's players can get in: `imported`, `moved`, or empty if they can."""
    if not view.is_gm:
        return ""
    if not (players := web_players(view)):
        return "imported" if "imported" in request.query_params else ""
    return "moved" if await players_left_behind(request, view) == players else ""


@router.get("/screen")
async def big_screen(request: Request, view: AnyView, invite: bool = True) -> Response:
    """Show the big screen: what a spectator sees, with the invitation if the GM opens it."""
    own, public = await token_of(request, view.id), view.as_spectator()
    code = _invitation(request, view, own).get("qr") if invite else ""
    return await _live_page("table/big_screen.html", public, qr=code)


async def _live_page(template: str, view: View, **values: object) -> Response:
    """Draw a page with its first update inside. Both can be large, so moves get in between."""

    def first_update() -> dict[str, object]:
        update, seq = PageUpdates().update(0, view.renewed())
        # It goes in single quotes, so JSON's many double quotes need no escape.
        escaped = html.escape(update, quote=False).replace("'", "&#39;")
        return {"update": Markup(escaped), "seq": seq}

    values |= await in_turn(view.id, first_update)
    return await in_turn(view.id, lambda: table_page(template, view.renewed(), **values))


@router.post("/enter")
async def enter(
    request: Request,
    table_id: str,
    token: Annotated[str, Form()],
    draw: Annotated[bool, Form()] = False,
) -> Response:
    """Trade a link's token for a cookie. Trying a link never costs a seat, or a character.

    With `draw`, a new player or GM is sent the table's page at once, which saves a round trip.
    """
    table = await host_of(request).table(table_id)
    offered = table.seat(token)
    try:
        held = table.seat(await token_of(request, table_id))
    except Refusal:
        held = offered
    # The spectators' link shows a spectator's screen even to the GM, who may be at a projector.
    headers = {"Fracas-As": "spectator"} if offered.role == "spectator" else None
    reply = Response(status_code=204, headers=headers)
    if seating.would_lose(table, held, offered):
        await host_of(request).change(table_id, lambda now: seating.share(now, held, offered))
    elif _RANK.index(held.role) <= _RANK.index(offered.role):
        if draw and offered.role in ("gm", "player"):
            reply = await _table(request, View(table, offered), token)
        await remember(request, reply, table_id, token)
    return reply


@router.get("/update")
async def update(
    request: Request,
    view: AnyView,
    after: Annotated[int, Query(ge=0)],
    if_new: bool = False,
    in_sight: bool = True,
    connected: str | None = None,
) -> Response:
    """Return a whole update, for a page that is polling because it has no WebSocket."""
    presence = request.app.state.streams.presence
    if in_sight:
        presence.polled(view)
    if presence.is_up_to_date(view, after, connected) and if_new:
        return Response(status_code=204)
    changes, _ = PageUpdates().update(min(after, view.log.head), view)
    return Response(changes, media_type="application/json")


@router.get("/earlier")
async def earlier(view: AnyView, before: int) -> Response:
    end = min(before, view.log.head + 1)
    entries = story(view, range(max(1, end - LOG_SHOWN), end))
    return Response(encode(entries), media_type="application/json")


@router.post("/complete")
async def completions(view: AnyView, typed: Annotated[str, Form(max_length=300)] = "") -> list[str]:
    """Complete a typed move. It is posted, since a line may hold a secret and URLs get logged."""
    return await in_turn(view.id, lambda: complete(view.game, view.state, view.movers, typed))
