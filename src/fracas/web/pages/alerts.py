"""The page where a seat chooses its alerts, and the GM nudges and sets the reminder."""

import asyncio
from hashlib import sha256
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlsplit

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from fracas.alerts import allowed_addresses, push, receivers
from fracas.alerts.delivery import NotSent
from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.text import listed
from fracas.store.rows import Binding, Receiver
from fracas.table.outbox import awaited_of
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.addresses import origin_for_links
from fracas.web.api.alerts import turn_on
from fracas.web.middleware.auth import AnyView, GmView, host_of
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")

_NEWS = {
    "on": "Saved. Send a test, to be sure.",
    "off": "Stopped.",
    "test": "Sent. It should be there in a moment.",
    "nudged": "Nudged, at their table and by their alerts.",
    "discord": "Nudged, at their table and by a direct message in Discord, if they allow those.",
    "noted": "Nudged, but only at their table, since they have no alerts.",
    "saved": "Saved.",
}
_FAULTS = {
    "unsent": "Nudged, but only at their table: their alert was not delivered.",
    "no-bot": "Nudged, but so far only at their table: the Discord bot is not posting. "
    "If no cause is shown here, ask the host whether it is running.",
}
_BOT_LOOKS = (0.2, 0.5, 0.5, 1, 1, 2)  # seconds before each look at how far the bot has got
_REMINDERS = (0, 1, 4, 12, 24, 48, 168)  # hours


class _Player(NamedTuple):
    seat: str
    names: str
    receivers: tuple[Receiver, ...]
    is_on_discord: bool
    is_awaited: bool


@router.get("/alerts")
async def show(request: Request, view: AnyView, done: str = "", at: str = "") -> Response:
    return await _page(request, view, at, _FAULTS.get(done, ""), _NEWS.get(done, ""))


@router.post("/alerts")
async def change(
    request: Request,
    view: AnyView,
    action: Annotated[Literal["on", "off", "dismiss", "test"], Form()],
    kind: Annotated[Literal["webhook", "push", "story"], Form()],
    address: Annotated[str, Form()] = "",
    keys: Annotated[str, Form()] = "",
    thread: Annotated[str, Form(max_length=limits.ADDRESS)] = "",
) -> Response:
    """Set up, test or stop a receiver. For a seat with several phones, `address` says which."""
    alike = [each for each in view.seat.receivers if each.kind == kind]
    if action == "dismiss":
        meant = [each for each in alike if not each.address]
    else:
        phone = address if kind == "push" else ""
        meant = [each for each in alike if each.address and phone in ("", each.address)]
    try:
        if action == "on":
            await turn_on(request, view, kind, address, tuple(keys.split()), thread)
        elif action != "test":
            ids = [each.id for each in meant]
            await host_of(request).change(
                view.id, lambda table: receivers.turn_off(table, view.seat, kind, ids)
            )
        elif meant:
            await request.app.state.dispatcher.send_test(view, meant[0])
        else:
            raise Refusal("not-found", "Turn those alerts on first.")
    except NotSent as fault:
        return await _page(request, view.renewed(), kind, f"The test was not delivered. {fault}")
    except Refusal as refusal:
        if refusal.code == "not-your-seat":
            raise
        return await _page(request, view, kind, refusal.message, address=address, thread=thread)
    return _done(view, kind, action)


@router.post("/nudge")
async def nudge(request: Request, view: GmView, seat: Annotated[str, Form()]) -> Response:
    try:
        table = await host_of(request).change(view.id, lambda now: receivers.nudge(now, seat))
    except Refusal as refusal:
        return await _page(request, view, "players", refusal.message)
    (nudged,) = (each for each in table.seats if each.id == seat)
    if nudged.active_receivers and await request.app.state.dispatcher.send_nudge(view.id, nudged):
        outcome = "nudged"
    elif nudged.account and await _binding(request, view):
        outcome = "discord" if await _bot_reaches(request, view, table.log.head) else "no-bot"
    else:
        outcome = "unsent" if nudged.active_receivers else "noted"
    return _done(view, "players", outcome)


@router.post("/reminder")
async def reminder(request: Request, view: GmView, hours: Annotated[int, Form()]) -> Response:
    try:
        if hours != view.state.options.remind_after:
            await submit(host_of(request), view.id, view.seat, f"GM: rule remind-after {hours}")
    except Refusal as refusal:
        return await _page(request, view, "reminder", refusal.message)
    return _done(view, "reminder", "saved")


def _done(view: View, at: str, what: str) -> Response:
    return RedirectResponse(f"/t/{view.id}/alerts?done={what}&at={at}#{at}-card", 303)


async def _binding(request: Request, view: View) -> Binding | None:
    found = await host_of(request).ask(lambda store: store.bindings.all(view.id))
    return found[0] if found else None


async def _bot_reaches(request: Request, view: View, seq: int) -> bool:
    """Whether the Discord bot, which may be in another process, soon gets to this entry."""
    for seconds in _BOT_LOOKS:
        await asyncio.sleep(seconds)
        if (binding := await _binding(request, view)) and binding.told >= seq:
            return True
    return False


async def _page(
    request: Request, view: View, at: str, fault: str = "", news: str = "", **typed: str
) -> Response:
    """Draw the page, with the news or the fault on the card `at`, whose button was pressed."""
    vapid = await asyncio.to_thread(push.signer, host_of(request).store)
    own, state = view.seat.active_receivers, view.state
    binding = await _binding(request, view) if view.is_gm else None
    players = [
        _Player(
            seat.id,
            listed(map(state.name, seat.characters)),
            seat.receivers,
            bool(binding and seat.account),
            not view.paused and bool(awaited_of(view.audience.cued, state, view.seats, seat)),
        )
        for seat in view.seats
        if view.is_gm and seat.role == "player" and seat.characters
    ]
    reply = table_page(
        "alerts/alerts.html",
        view,
        at=at,
        fault=fault,
        news=news,
        typed=typed,
        # An address is a secret, so a page is given only enough to know it by.
        hooks={
            each.kind: urlsplit(allowed_addresses.origin_of(each.address)).netloc for each in own
        },
        phones=[sha256(each.address.encode()).hexdigest() for each in own if each.kind == "push"],
        key=push.public_key(vapid),
        seconds=request.app.state.settings.alert_after,
        is_reachable=origin_for_links(request)[1],
        players=players,
        receivers=view.seat.receivers,
        kinds=receivers.NAMES,
        binding=binding,
        reminders=sorted({*_REMINDERS, state.options.remind_after}),
    )
    reply.status_code = 422 if fault else 200
    return reply
