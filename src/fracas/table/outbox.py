"""The alerts that a change causes or withdraws. They are saved with it, and sent afterwards."""

import time
from collections.abc import Sequence
from typing import Any

from fracas.engine.model.ids import Id
from fracas.engine.model.state import State
from fracas.store.rows import Alert, Reason, Seat, Write
from fracas.table.table import Change, Table

_NUDGE_SECONDS = 5  # in which the GM's own request sends a nudge, so that it can say how that went


def awaited_of(
    cued: Sequence[Id], state: State[Any], seats: Sequence[Seat], seat: Seat
) -> list[Id]:
    """Return those of the `cued` movers for whom this seat must move."""

    def falls_to_it(who: Id) -> bool:
        if who in seat.characters:
            return not state.characters[who].npc
        if seat.role != "gm":
            return False
        return not any(who in each.characters for each in seats) or state.characters[who].npc

    return [who for who in cued if falls_to_it(who) and not state.bot_of(who)]


def with_alerts(write: Write, table: Table, change: Change) -> Write:
    """Return the write with the change's alerts. Call it before the table takes the change."""
    seats = table.seats if change.seats is None else change.seats
    if not any(seat.receivers for seat in seats):
        return write
    entry, state, now = change.entry, change.state or table.state, time.time()
    is_paused = entry.kind == "pause" or (table.paused and entry.kind != "resume")
    before = {each.id: seat for seat in table.seats for each in seat.active_receivers}
    hours, withdrawn, alerts = state.options.remind_after, [], []

    def asked(state: State[Any], seats: Sequence[Seat], seat: Seat) -> dict[Id, str]:
        awaited = awaited_of(table.game.cued(state), state, seats, seat)
        return {who: table.game.prompt_id(state, who) for who in awaited}

    for seat, receiver in ((s, each) for s in seats for each in s.active_receivers):
        if receiver.kind == "story":
            if entry.audience is None and entry.kind != "seats":
                alerts.append(Alert(receiver.id, "story", entry.seq, now))
            continue
        old = before.get(receiver.id)
        was = asked(table.state, table.seats, old) if old and not table.paused else {}
        asks = {} if is_paused else asked(state, seats, seat)
        # One wait, and so one alert, lasts for as long as any of the same choices does.
        is_new = change.mover in was or (not was.items() & asks.items() and bool(was or asks))
        due: dict[Reason, float] = {"turn": now} if is_new else {}
        if is_new or hours != table.state.options.remind_after:
            due["reminder"] = now + hours * 3600 if hours else 0
        if seat.id in change.nudged:
            due["nudge"] = now + _NUDGE_SECONDS
        for reason, at in due.items():
            withdrawn.append((receiver.id, reason))
            if at and asks:
                alerts.append(Alert(receiver.id, reason, entry.seq, at))
    return write._replace(withdrawn=withdrawn, alerts=alerts)
