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
from fracas.web.addresses import origin_for_links
from fracas.web.middleware.seated import AsAnySeat, AsGm, Seated, host_of, remember
from fracas.web.pages import forms
from fracas.web.pages.rendering import table_page
from fracas.web.threads import aside

router = APIRouter(prefix="/t/{table_id}")


def _link(request: Request, table: Table, token: str) -> dict[str, str]:
    base, reachable = origin_for_links(request)
    url = f"{base}/t/{table.id}#{token}"
    # A code that sends a phone to its own localhost is worse than none.
    code = segno.make(url, micro=False).svg_data_uri(scale=5, light="#fff") if reachable else ""
    return {"url": url, "qr": code}


async def _seats_page(request: Request, visit: Seated, issued: dict[int, str]) -> Response:
    def draw(table: Table) -> Response:
        shared = seating.links(table, visit.token) if visit.is_gm else {}
        tokens: dict[Any, str] = {**shared, **issued, "own": visit.token}
        links = {key: _link(request, table, token) for key, token in tokens.items()}
        return table_page("seats.html", visit._replace(table=table), links=links)

    return await aside(visit.table, draw)  # QR codes are slow to draw


@router.get("/seats")
async def seats(request: Request, visit: AsAnySeat) -> Response:
    return await _seats_page(request, visit, {})


@router.post("/seats")
async def change_seats(
    request: Request,
    visit: AsGm,
    action: Annotated[Literal["reissue", "revoke", "renew"], Form()],
    who: Annotated[int, Form()] = 0,
) -> Response:
    seat, token = issue("player")

    def propose(table: Table) -> Change:
        if action == "renew":
            return seating.renew_links(table, visit.token)
        return (
            seating.reissue(table, who, seat) if action == "reissue" else seating.revoke(table, who)
        )

    await host_of(request).change(visit.table.id, propose)
    if action == "reissue":  # only its hash is kept, so this is the one time that it is shown
        return await _seats_page(request, visit, {who: token})
    return RedirectResponse(f"/t/{visit.table.id}/seats", 303)


def _new_sheet(visit: Seated) -> list[forms.Field]:
    if visit.seat.role not in ("guest", "player"):
        raise Refusal("not-your-seat", "Taking a character needs the players’ invitation.")
    keys = visit.table.game.keys.values()
    asked = [key for key in keys if key.basic and key.suits(npc=False) and key.name != "secret"]
    return forms.new_sheet_fields(visit.table.game, asked)


def _join_page(visit: Seated, fields: list[forms.Field], error: str = "") -> Response:
    free = seating.unclaimed(visit.table)
    return table_page("join.html", visit, error, fields=fields, free=free)


@router.get("/join")
async def join_form(visit: AsAnySeat) -> Response:
    return _join_page(visit, _new_sheet(visit))


@router.post("/join")
async def join(request: Request, visit: AsAnySeat) -> Response:
    form = await request.form()
    taking = forms.text(form, "who")
    fields = _new_sheet(visit) if taking else forms.filled(_new_sheet(visit), form)
    # A guest's new token comes from the form's nonce, so a double tap gives one seat twice.
    nonce = forms.text(form, "nonce") or forms.nonce()
    token = link_token(visit.token, nonce) if visit.seat.role == "guest" else visit.token

    def propose(table: Table) -> Change | None:
        seat = table.seat(visit.token)
        if seat.role == "guest":
            if any(each.token_hash == token_hash(token) for each in table.seats):
                return None
            seat = Seat(issue("player").seat.id, "player", (), token_hash(token))
        if taking:
            return seating.claim(table, seat, Number().read(taking) or 0)
        return seating.claim_new(table, seat, forms.changes(fields))

    try:
        await host_of(request).change(visit.table.id, propose)
    except Refusal as refusal:
        return _join_page(visit, fields, str(refusal))
    return remember(request, RedirectResponse(f"/t/{visit.table.id}", 303), visit.table.id, token)
