"""The Invite page, where the GM manages links, seats and drafts, and people give names."""

from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine.campaign import drafts
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character
from fracas.engine.model.verbs import Move
from fracas.engine.text import listed
from fracas.slices import in_slices
from fracas.store.rows import Seat
from fracas.table import seating
from fracas.table.people import Person
from fracas.table.seats import derived_id, link_token, token_hash
from fracas.table.submit import submit
from fracas.table.table import Change, Table
from fracas.table.view import View
from fracas.web.addresses import link_to, origin_for_links
from fracas.web.middleware.auth import AnyView, GmView, host_of, token_of
from fracas.web.pages import forms
from fracas.web.pages.rendering import table_page
from fracas.web.pages.seating.address_change import players_left_behind, web_players

router = APIRouter(prefix="/t/{table_id}")

_Action = Literal["reissue", "revoke", "dismiss", "renew", "links", "admit", "reopen"]


def _held_by(table: Table | View, who: Id) -> str:
    """Return the ids of the seats that play a character.

    A form sends them back, so that a stale form can be refused.
    """
    return " ".join(sorted(seat.id for seat in seating.holders(table, who))) or "nobody"


class _Row(NamedTuple):
    """A row of the GM's list."""

    character: Character
    held_by: str
    is_seated: bool
    others: list[str]  # whom the same player plays
    person: Person | None
    has_link: bool  # that the GM made, and so can be shown again


def _seat_list(request: Request, view: View, own: str, shown: Id | None) -> dict[str, Any]:
    """Return the values for `seat_list.html`. `shown` is the character whose link is asked for."""
    tokens, places, issued = seating.known_tokens(view, own), [], {}
    for each in view.state.cast:
        held = seating.holders(view, each.id)
        if held or not each.npc:
            others = (c.name for seat in held for c in seating.in_story(view, seat) if c != each)
            has_link = bool(held) and held[0] in tokens
            held_by = _held_by(view, each.id)
            person = next((p for p in view.people if each.name in p.characters), None)
            places.append(_Row(each, held_by, bool(held), sorted(set(others)), person, has_link))
            if has_link and each.id == shown:
                issued[each.id] = link_to(request, view.id, tokens[held[0]])
    stranded = {
        seat: [each.name for each in view.state.characters if each.id in seat.characters]
        for seat in seating.stranded(view)
    }
    return {"places": places, "stranded": stranded, "issued": issued}


async def _players_links(request: Request, view: View, own: str) -> dict[str, Any]:
    """Return the values for `players_links.html`. A link that cannot be shown yet is empty."""
    tokens, left_behind = seating.known_tokens(view, own), await players_left_behind(request, view)
    origin, _ = origin_for_links(request)
    rows = []
    for seat in web_players(view):
        played = listed(each.name for each in seating.in_story(view, seat)) or "no character"
        name = f"{seat.name} ({played})" if seat.name else played
        url = f"{origin}/t/{view.id}#{tokens[seat]}" if seat in tokens else ""
        rows.append({"name": name, "url": url, "qr": "", "is_left_behind": seat in left_behind})
    asked = "links" in request.query_params
    return {"players_links": rows, "left_behind": left_behind, "asked_for_links": asked}


async def _seats_page(request: Request, view: View, shown: Id | None, error: str = "") -> Response:
    own = await token_of(request, view.id)
    tokens = (seating.links(view, own) if view.is_gm else {}) | {"own": own}
    for_gm = {}
    if view.is_gm:
        for_gm = _seat_list(request, view, own, shown) | await _players_links(request, view, own)
    # QR codes are slow to draw.
    drawn = ((role, link_to(request, view.id, token, role)) for role, token in tokens.items())
    links = dict(await in_slices(view.id, drawn))
    return table_page("seating/seats.html", view, error, links=links, **for_gm)


@router.get("/seats")
async def seats(request: Request, view: AnyView, link: Id | None = None) -> Response:
    return await _seats_page(request, view, link)


@router.get("/seats/roll")
async def roll(
    request: Request, view: GmView, after: int, connected: str | None = None, link: Id | None = None
) -> Response:
    """Draw the list of seats for a page that polls, or reply 204 if nothing has changed."""
    if request.app.state.streams.presence.is_up_to_date(view, after, connected):
        return Response(status_code=204)
    own = await token_of(request, view.id)
    return table_page("seating/seat_list.html", view, **_seat_list(request, view, own, link))


@router.post("/seats")
async def change_seats(
    request: Request,
    view: GmView,
    action: Annotated[_Action, Form()],
    who: Annotated[int, Form()] = 0,
    held_by: Annotated[str, Form()] = "",
) -> Response:
    own = await token_of(request, view.id)
    # The new link follows from the form, so a double tap makes one, and it can be shown again.
    seat_id = derived_id(forms.submission_token(request.url.path, await request.form()), "seat")
    seat = Seat(seat_id, "player", (), token_hash(link_token(own, seat_id)))

    def propose(table: Table) -> Change | None:
        if action == "renew":
            return seating.renew_links(table, own)
        if action == "links":
            return seating.add_spare_links(table, own)
        if action == "dismiss":
            return seating.dismiss(table, held_by)
        if any(each.id == seat_id for each in table.seats):
            return None
        if held_by not in ("", _held_by(table, who)) and table.is_seated(who):
            raise Refusal(
                "seats-changed",
                "Somebody has just taken that character, so nothing was changed. "
                "Here is who plays now.",
            )
        if action == "revoke":
            return seating.revoke(table, who)
        return seating.reissue(table, who, seat)

    def judge(now: View) -> Move:
        if who not in [each.id for each in now.state.cast]:
            raise Refusal("not-found", "There is no such character in the story.")
        return Move(GM, drafts.admit if action == "admit" else drafts.reopen, {"character": who})

    try:
        if action in ("admit", "reopen"):
            await submit(host_of(request), view.id, view.seat, judge, seat_id)
        else:
            await host_of(request).change(view.id, propose)
    except Refusal as refusal:
        return await _seats_page(request, view, None, str(refusal))
    shown = {"reissue": f"?link={who}#issued", "links": "?links#links"}.get(action, "")
    return RedirectResponse(f"/t/{view.id}/seats{shown}", 303)


@router.post("/name")
async def rename(request: Request, view: AnyView, person: Annotated[str, Form()] = "") -> Response:
    if view.viewing_as or view.seat.role not in ("gm", "player"):
        raise Refusal("not-your-seat", "Only the GM and the players have names here.")
    try:
        await host_of(request).change(
            view.id, lambda table: seating.rename(table, view.seat, person.strip())
        )
    except Refusal as refusal:
        return await _seats_page(request, view, None, str(refusal))
    return RedirectResponse(f"/t/{view.id}{'/seats' if view.is_gm else ''}", 303)
