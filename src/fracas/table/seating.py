"""Who sits where: joining, reissuing and revoking. Each change is told in the log."""

from collections.abc import Mapping, Sequence
from typing import Any

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Character, Id
from fracas.engine.model.verbs import Move
from fracas.engine.shared_verbs import add
from fracas.store.rows import Role, Seat
from fracas.table.seats import LINK_ROLES, link_seats, link_token, token_hash
from fracas.table.table import Change, Table
from fracas.table.view import View


def unclaimed(table: Table | View) -> list[Character]:
    return [c for c in table.state.cast if not (c.npc or c.dead or table.is_seated(c.id))]


def links(table: View, gm_token: str) -> dict[Role, str]:
    """The tokens of the invitation and of the spectators' link."""
    derived = ((seat, link_token(gm_token, seat.id)) for seat in table.seats)
    return {seat.role: token for seat, token in derived if token_hash(token) == seat.token_hash}


def claim(table: Table, seat: Seat, who: Id) -> Change | None:
    """Give a player's seat, new or not, a character whom nobody plays."""
    if who in seat.characters:
        return None
    if who not in [each.id for each in unclaimed(table)]:
        raise Refusal("taken", "Somebody already plays that character. Choose another.")
    entry = table.note("seats", f"A player takes {table.state.name(who)}.")
    return Change(entry, seats=_seated(table.seats, seat, who))


def claim_new(table: Table, seat: Seat, sheet: Mapping[str, Any]) -> Change:
    """Add the character that a player has made, and give it to their seat."""
    name = table.game.keys["name"].kind.read(sheet.get("name"))
    rest = {key: value for key, value in sheet.items() if key != "name"}
    change = table.play(Move(GM, add, {"name": name, "sheet": rest}), seat=name, role="player")
    seats = _seated(change.seats or table.seats, seat, len(table.state.characters))
    return change._replace(seats=seats)


def reissue(table: Table, who: Id, seat: Seat) -> Change:
    """Give a character to a new seat. Their old link stops working."""
    old = next((each.characters for each in table.seats if who in each.characters), (who,))
    entry = table.note("seats", f"The GM issues a new link for {_name(table, who)}.")
    return Change(entry, seats=[*_unseated(table, who), seat._replace(characters=old)])


def revoke(table: Table, who: Id) -> Change:
    entry = table.note("seats", f"The GM frees the seat of {_name(table, who)}.")
    return Change(entry, seats=_unseated(table, who))


def renew_links(table: Table, gm_token: str) -> Change:
    kept = [seat for seat in table.seats if seat.role not in LINK_ROLES]
    entry = table.note("seats", "The GM renews the invitation and the spectators’ link.")
    return Change(entry, seats=kept + link_seats(gm_token))


def replace_gm(table: Table, seat: Seat, token: str) -> Change:
    """For a GM who has lost their link. Invitations that are already out still work."""
    kept = [each for each in table.seats if each.role != "gm"]
    entry = table.note("seats", "The host issues a new link for the GM.")
    return Change(entry, seats=[*kept, seat, *link_seats(token)])


def _seated(seats: Sequence[Seat], seat: Seat, who: Id) -> list[Seat]:
    held = next((each for each in seats if each.id == seat.id), seat)
    others = [each for each in seats if each.id != seat.id]
    return [*others, held._replace(characters=(*held.characters, who))]


def _unseated(table: Table, who: Id) -> list[Seat]:
    return [seat for seat in table.seats if who not in seat.characters]


def _name(table: Table, who: Id) -> str:
    if who not in [each.id for each in table.state.cast]:
        raise Refusal("not-found", "There is no such character.")
    return table.state.name(who)
