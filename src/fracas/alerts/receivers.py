"""Changes to where a seat's alerts go, and the GM's nudge. No entry holds an address."""

import secrets
from collections.abc import Collection, Iterable

from fracas.alerts.delivery import NotSent
from fracas.engine import limits
from fracas.engine.log.quotas import check_log_quota
from fracas.engine.model.refusal import Refusal
from fracas.engine.text import listed
from fracas.store.rows import Receiver, Seat
from fracas.table.table import Change, Table
from fracas.table.view import View

NAMES = {"webhook": "Alerts by webhook", "push": "Notifications", "story": "Posts of the story"}
_WHERE = "See Menu, Alerts."


def new_id() -> str:
    return secrets.token_hex(6)


def turn_on(table: Table, seat: Seat, receiver: Receiver) -> Change | None:
    """Add a receiver. A seat has one webhook of each kind, and a few phones."""
    seat = _entitled(table, seat, receiver.kind)
    alike = [each for each in seat.receivers if each.kind == receiver.kind]
    if any(each[1:] == receiver[1:] for each in alike):
        return None
    check_log_quota(table.log.size, table.log.by_players, View(table, seat).viewer, None)
    others = [each for each in alike if each.address not in ("", receiver.address)]
    phones = others[1 - limits.PHONES :] if receiver.kind == "push" else []
    kept = [each for each in seat.receivers if each not in alike or each in phones]
    return _switched(table, seat, [*kept, receiver], receiver.kind, "on")


def turn_off(
    table: Table, seat: Seat, kind: str, ids: Collection[str] | None = None
) -> Change | None:
    """Remove a seat's receivers of one kind: those with these ids, or else all."""
    seat = _entitled(table, seat, kind)
    gone = [r for r in seat.receivers if r.kind == kind and (ids is None or r.id in ids)]
    kept = [each for each in seat.receivers if each not in gone]
    if any(each.address for each in gone):
        return _switched(table, seat, kept, kind, "off")
    return _private_change(table, seat, kept, "") if gone else None


def report(
    table: Table, seat: Seat, receiver_id: str, fault: NotSent | None, may_retry: bool
) -> Change | None:
    """Save how a receiver's last post went. The seat and the GM are told of one that is lost."""
    seat = table.current(seat)
    if not (old := next((r for r in seat.active_receivers if r.id == receiver_id), None)):
        return None
    subject, told = _subject(table, seat, old.kind), ""
    if not fault:
        new = old._replace(fault="")
    elif fault.is_gone:
        new, told = old.stopped(str(fault)), f"{subject} are off. {fault} {_WHERE}"
    elif fault.is_temporary and may_retry:
        new = old._replace(fault=f"{fault} Fracas is trying again.")
    else:
        why = f"{fault} Send a test later." if fault.is_temporary else str(fault)
        new, told = old._replace(fault=why), f"{subject} are not arriving. {why} {_WHERE}"
    if new == old:
        return None
    return _private_change(table, seat, [new if r == old else r for r in seat.receivers], told)


def nudge(table: Table, seat_id: str) -> Change:
    seat = next((each for each in table.seats if each.id == seat_id), None)
    if not (seat and seat.role == "player" and (view := View(table, seat)).awaited):
        raise Refusal("not-asked", "The table is not waiting for that player.")
    entry = table.note("seats", f"The GM nudges {listed(map(view.state.name, view.awaited))}.")
    return Change(entry.but(audience=seat.characters), nudged=[seat.id])


def _entitled(table: Table, seat: Seat, kind: str) -> Seat:
    """Return the seat as it is now. Refuse if it may not have this kind of receiver."""
    if seat.role != "gm" and (kind == "story" or seat.role != "player"):
        whose = "the GM" if kind == "story" else "the GM and the players"
        raise Refusal("not-your-seat", f"{NAMES[kind]} are for {whose} to set.")
    return table.current(seat)


def _subject(table: Table, seat: Seat, kind: str) -> str:
    if kind == "story":
        return f"{NAMES[kind]} to a channel"
    return f"{NAMES[kind]} for {'the GM' if seat.role == 'gm' else View(table, seat).label}"


def _switched(table: Table, seat: Seat, kept: Iterable[Receiver], kind: str, to: str) -> Change:
    change = _private_change(table, seat, kept, f"{_subject(table, seat, kind)} are {to}.")
    if kind == "story":  # everyone should know where their words go
        return change._replace(entry=change.entry.but(audience=None))
    return change._replace(entry=change.entry.but(role=seat.role))


def _private_change(table: Table, seat: Seat, kept: Iterable[Receiver], told: str) -> Change:
    """Give a seat these receivers, in an entry that only it and the GM see."""
    seats = [s._replace(receivers=tuple(kept)) if s.id == seat.id else s for s in table.seats]
    entry = table.note("seats", told).but(audience=seat.characters)
    return Change(entry if told else entry.but(story=()), seats=seats)
