"""A seat's choice of where its alerts go, and the GM's nudge. No entry holds an address."""

import secrets
from collections.abc import Callable, Iterable

from fracas.engine import limits
from fracas.engine.log.room import check_log_room
from fracas.engine.model.refusal import Refusal
from fracas.engine.text import listed
from fracas.store.rows import Receiver, Seat
from fracas.table.table import Change, Table
from fracas.table.view import View

_WHAT = {"webhook": "Alerts by webhook", "push": "Notifications", "story": "Posts of the story"}


def new_id() -> str:
    return secrets.token_hex(6)


def turn_on(table: Table, seat: Seat, receiver: Receiver) -> Change | None:
    """A seat has one webhook of each kind, and a few phones."""
    seat = _entitled(table, seat, receiver.kind)
    alike = [each for each in seat.receivers if each.kind == receiver.kind]
    if any(each[1:] == receiver[1:] for each in alike):
        return None
    check_log_room(table.log.size, table.log.by_players, View(table, seat).viewer, None)
    others = [each for each in alike if each.address != receiver.address]
    phones = others[1 - limits.PHONES :] if receiver.kind == "push" else []
    kept = [each for each in seat.receivers if each not in alike or each in phones]
    return _changed(table, seat, [*kept, receiver], receiver.kind, "are on")


def turn_off(
    table: Table, seat: Seat, kind: str, which: Callable[[Receiver], bool] = bool, why: str = ""
) -> Change | None:
    seat = _entitled(table, seat, kind)
    kept = [each for each in seat.receivers if not (each.kind == kind and which(each))]
    return _changed(table, seat, kept, kind, f"are off{why}") if kept != [*seat.receivers] else None


def nudge(table: Table, seat_id: str) -> Change:
    seat = next((each for each in table.seats if each.id == seat_id), None)
    if not (seat and seat.role == "player" and (view := View(table, seat)).awaited):
        raise Refusal("not-asked", "The table is not waiting for that player.")
    entry = table.note("seats", f"The GM nudges {listed(map(view.state.name, view.awaited))}.")
    return Change(entry.but(audience=seat.characters), nudged=[seat.id])


def _entitled(table: Table, seat: Seat, kind: str) -> Seat:
    if seat.role != "gm" and (kind == "story" or seat.role != "player"):
        whose = "the GM" if kind == "story" else "the GM and the players"
        raise Refusal("not-your-seat", f"{_WHAT[kind]} are for {whose} to set.")
    return table.current(seat)


def _changed(table: Table, seat: Seat, kept: Iterable[Receiver], kind: str, how: str) -> Change:
    seats = [s._replace(receivers=tuple(kept)) if s.id == seat.id else s for s in table.seats]
    if kind == "story":  # everyone should know where their words go
        return Change(table.note("seats", f"{_WHAT[kind]} to a channel {how}."), seats=seats)
    whom = "the GM" if seat.role == "gm" else View(table, seat).label
    entry = table.note("seats", f"{_WHAT[kind]} for {whom} {how}.").but(role=seat.role)
    return Change(entry.but(audience=seat.characters), seats=seats)
