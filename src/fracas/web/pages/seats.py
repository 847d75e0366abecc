"""Inviting, joining, and the GM's say over seats."""

from typing import Annotated, Any, Literal

import segno
from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.kinds import Number
from fracas.store.rows import Seat
from fracas.table import seating
from fracas.table.seats import issue, link_token, token_hash
from fracas.table.table import Change, Table
from fracas.table.view import View
from fracas.web.addresses import origin_for_links
from fracas.web.middleware.seated import AnyView, GmView, host_of, remember, token_of
from fracas.web.pages import forms
from fracas.web.pages.rendering import table_page
from fracas.web.threads import in_thread

router = APIRouter(prefix="/t/{table_id}")


def _link(request: Request, view: View, token: str) -> dict[str, str]:
    base, reachable = origin_for_links(request)
    url = f"{base}/t/{view.id}#{token}"
    # A code that sends a phone to its own localhost is worse than none.
    code = segno.make(url, micro=False).svg_data_uri(scale=5, light="#fff") if reachable else ""
    return {"url": url, "qr": code}


async def _seats_page(request: Request, view: View, issued: dict[int, str]) -> Response:
    own = token_of(request, view.id)

    def draw(view: View) -> Response:
        shared = seating.links(view, own) if view.is_gm else {}
        tokens: dict[Any, str] = {**shared, **issued, "own": own}
        links = {key: _link(request, view, token) for key, token in tokens.items()}
        return table_page("seats.html", view, links=links)

    return await in_thread(view, draw)  # QR codes are slow to draw


@router.get("/seats")
async def seats(request: Request, view: AnyView) -> Response:
    return await _seats_page(request, view, {})


@router.post("/seats")
async def change_seats(
    request: Request,
    view: GmView,
    action: Annotated[Literal["reissue", "revoke", "renew"], Form()],
    who: Annotated[int, Form()] = 0,
) -> Response:
    seat, token = issue("player")

    def propose(table: Table) -> Change:
        if action == "renew":
            return seating.renew_links(table, token_of(request, table.id))
        return (
            seating.reissue(table, who, seat) if action == "reissue" else seating.revoke(table, who)
        )

    await host_of(request).change(view.id, propose)
    if action == "reissue":  # only its hash is kept, so this is the one time that it is shown
        return await _seats_page(request, view, {who: token})
    return RedirectResponse(f"/t/{view.id}/seats", 303)


def _new_sheet(view: View) -> list[forms.Field]:
    if view.seat.role not in ("guest", "player"):
        raise Refusal("not-your-seat", "Taking a character needs the players’ invitation.")
    keys = view.game.keys.values()
    asked = [key for key in keys if key.basic and key.suits(npc=False) and key.name != "secret"]
    return forms.new_sheet_fields(view.game, asked)


def _join_page(view: View, fields: list[forms.Field], error: str = "") -> Response:
    free = seating.unclaimed(view)
    return table_page("join.html", view, error, fields=fields, free=free)


@router.get("/join")
async def join_form(view: AnyView) -> Response:
    return _join_page(view, _new_sheet(view))


@router.post("/join")
async def join(request: Request, view: AnyView) -> Response:
    form = await request.form()
    taking = forms.text(form, "who")
    fields = _new_sheet(view) if taking else forms.filled(_new_sheet(view), form)
    # A guest's new token comes from the form's nonce, so a double tap gives one seat twice.
    nonce = forms.text(form, "nonce") or forms.nonce()
    held = token_of(request, view.id)
    token = link_token(held, nonce) if view.seat.role == "guest" else held

    def propose(table: Table) -> Change | None:
        seat = table.seat(held)
        if seat.role == "guest":
            if any(each.token_hash == token_hash(token) for each in table.seats):
                return None
            seat = Seat(issue("player").seat.id, "player", (), token_hash(token))
        if taking:
            return seating.claim(table, seat, Number().read(taking) or 0)
        return seating.claim_new(table, seat, forms.changes(fields))

    try:
        await host_of(request).change(view.id, propose)
    except Refusal as refusal:
        return _join_page(view, fields, str(refusal))
    return remember(request, RedirectResponse(f"/t/{view.id}", 303), view.id, token)
