"""The page where a seat chooses its alerts, and the GM nudges."""

import asyncio
from hashlib import sha256
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from fracas.alerts import addresses, push, receivers
from fracas.engine.model.refusal import Refusal
from fracas.table.outbox import awaited_of
from fracas.table.view import View
from fracas.web.api.alerts import turn_on
from fracas.web.middleware.seated import AnyView, GmView, host_of
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")

_NEWS = {
    "on": "Saved. Send a test, to be sure.",
    "off": "Stopped.",
    "test": "The test is on its way.",
    "nudge": "Nudged. It shows at their table, and goes to their alerts if they have any.",
}


@router.get("/alerts")
async def show(request: Request, view: AnyView, done: str = "") -> Response:
    return await _page(request, view, news=_NEWS.get(done, ""))


@router.post("/alerts")
async def change(
    request: Request,
    view: AnyView,
    action: Annotated[Literal["on", "off", "test"], Form()],
    kind: Annotated[Literal["webhook", "push", "story"], Form()],
    address: Annotated[str, Form()] = "",
    keys: Annotated[str, Form()] = "",
) -> Response:
    """Of a seat's phones, `address` says which."""
    meant = [r for r in view.seat.receivers if r.kind == kind and address in ("", r.address)]
    try:
        if action == "on":
            await turn_on(request, view, kind, address, tuple(keys.split()))
        elif action == "off":
            await host_of(request).change(
                view.id,
                lambda table: receivers.turn_off(table, view.seat, kind, meant.__contains__),
            )
        elif meant:
            await request.app.state.courier.try_out(view, meant[0])
        else:
            raise Refusal("not-found", "Turn those alerts on first.")
    except Refusal as refusal:
        if refusal.code == "not-your-seat":
            raise
        return await _page(request, view, refusal.message, typed={kind: address})
    return RedirectResponse(f"/t/{view.id}/alerts?done={action}", 303)


@router.post("/nudge")
async def nudge(request: Request, view: GmView, seat: Annotated[str, Form()]) -> Response:
    try:
        await host_of(request).change(view.id, lambda table: receivers.nudge(table, seat))
    except Refusal as refusal:
        return await _page(request, view, refusal.message)
    return RedirectResponse(f"/t/{view.id}/alerts?done=nudge", 303)


async def _page(
    request: Request,
    view: View,
    error: str = "",
    news: str = "",
    typed: dict[str, str] | None = None,
) -> Response:
    vapid = await asyncio.to_thread(push.signer, host_of(request).store)
    own = view.seat.receivers
    players = [seat for seat in view.seats if view.is_gm and seat.role == "player"]
    awaited = {seat: awaited_of(view.game, view.state, view.seats, seat) for seat in players}
    return table_page(
        "by_post/alerts.html",
        view,
        error,
        news=news,
        typed=typed or {},
        # An address is a secret, so a page is given only enough to know it by.
        hooks={each.kind: addresses.origin_of(each.address) for each in own},
        phones=[sha256(each.address.encode()).hexdigest() for each in own if each.kind == "push"],
        key=push.public_key(vapid),
        seconds=request.app.state.settings.alert_after,
        awaited={seat: list(map(view.state.name, who)) for seat, who in awaited.items() if who},
    )
