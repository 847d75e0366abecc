"""Who sits where: joining, reissuing and revoking. Each change is told in the log.

A character has one seat, unless their link was opened in the browser of another player's.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from fracas.engine import limits
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character
from fracas.engine.model.verbs import Move
from fracas.engine.notation.names import fold
from fracas.engine.shared_verbs import add
from fracas.engine.sheets.kinds import Invalid, Name, inside
from fracas.engine.text import listed
from fracas.store.rows import Role, Seat
from fracas.table.seats import LINK_ROLES, link_seats, link_token, token_hash
from fracas.table.table import Change, Table
from fracas.table.view import View


def unclaimed(table: Table | View) -> list[Character]:
    return [c for c in table.state.cast if not (c.npc or c.dead or table.is_seated(c.id))]


def holders(table: Table | View, who: Id) -> list[Seat]:
    """Return the seats that play a character, the one with the fewest characters first."""
    held = (seat for seat in table.seats if who in seat.characters)
    return sorted(held, key=lambda seat: (len(seat.characters), seat.id))


def in_story(table: Table | View, seat: Seat) -> list[Character]:
    return [each for each in table.state.cast if each.id in seat.characters]


def stranded(table: Table | View) -> list[Seat]:
    """Return the seats of players whose characters have all been retired or undone."""
    return [seat for seat in table.seats if seat.role == "player" and not in_story(table, seat)]


def links(table: View, gm_token: str) -> dict[Role, str]:
    """Return the tokens of the invitation and of the spectators' link."""
    tokens = known_tokens(table, gm_token).items()
    return {seat.role: token for seat, token in tokens if seat.role in LINK_ROLES}


def known_tokens(table: View, gm_token: str) -> dict[Seat, str]:
    """Return the tokens that can be derived from the GM's, and so be shown again."""
    derived = ((seat, link_token(gm_token, seat.id)) for seat in table.seats)
    return {s: token for s, token in derived if token_hash(token) in (s.token_hash, s.spare_hash)}


def add_spare_links(table: Table, gm_token: str) -> Change | None:
    """Give a second link to each player whose first the GM cannot be shown. Both then work."""
    seats = []
    for seat in table.seats:
        hashed = token_hash(link_token(gm_token, seat.id))
        needs_one = seat.role == "player" and hashed != seat.token_hash
        seats.append(seat._replace(spare_hash=hashed) if needs_one else seat)
    if seats == list(table.seats):
        return None
    return Change(table.note("seats", "").but(story=()), seats=seats)


def named(table: Table, seat: Seat, typed: str) -> Seat:
    """Return the seat with its person's name. Refuse a name that someone else here has."""
    with inside("person", "Your name"):
        name = Name().read(typed) if typed else ""
        taken = [each.name for each in table.seats if each.id != seat.id]
        if seat.role != "gm":
            taken += ["GM", "The GM"]
        if name and name != seat.name and fold(name) in map(fold, taken):
            raise Invalid(f"Somebody here goes by “{name}” already. Add an initial, say.")
    return seat._replace(name=name)


def rename(table: Table, seat: Seat, typed: str) -> Change | None:
    """Change a person's name. It is not logged, so that it is erased with the seat."""
    seat = table.current(seat)
    if (renamed := named(table, seat, typed)) == seat:
        return None
    entry = table.note("seats", "").but(story=())
    return Change(entry, seats=_seated(table.seats, renamed))


def claim(table: Table, seat: Seat, who: Id) -> Change | None:
    """Give a player's seat, new or not, a character whom nobody plays."""
    if who in seat.characters:
        return None
    if who not in [each.id for each in unclaimed(table)]:
        raise Refusal("taken", "Somebody already plays that character. Choose another.")
    entry = table.note("seats", f"A player takes {table.state.name(who)}.")
    return Change(entry, seats=_seated(table.seats, seat, who))


def why_no_new_character(table: Table | View, seat: Seat) -> str:
    """Return why this seat may not make a character, or "" if it may."""
    if len(in_story(table, seat)) >= limits.SEAT_CHARACTERS:
        why = f"A player who has {limits.SEAT_CHARACTERS} characters makes no more."
    elif sum(not each.npc for each in table.state.cast) >= limits.PLAYER_CHARACTERS:
        why = f"Players make no more characters once there are {limits.PLAYER_CHARACTERS}."
    elif len(table.state.characters) >= limits.CHARACTERS - limits.GM_PLACES:
        why = "The cast is nearly full."
    else:
        return ""
    return f"{why} Ask the GM to add one for you."


def claim_new(table: Table, seat: Seat, sheet: Mapping[str, Any]) -> Change:
    """Add the character that a player has made, as a draft, and give it to their seat."""
    if why := why_no_new_character(table, seat):
        raise Refusal("too-many-characters", why)
    name = table.game.keys["name"].kind.read(sheet.get("name"))
    rest = {key: value for key, value in sheet.items() if key != "name"} | {"draft": True}
    change = table.play(Move(GM, add, {"name": name, "sheet": rest}), seat=name, role="player")
    seats = _seated(change.seats or table.seats, seat, len(table.state.characters))
    return change._replace(seats=seats)


def would_lose(table: Table, held: Seat, offered: Seat) -> bool:
    """Whether a player who changed to this other player's link would lose a character."""
    lost = [each for each in in_story(table, held) if each.id not in offered.characters]
    return held.role == offered.role == "player" and bool(lost)


def share(table: Table, held: Seat, offered: Seat) -> Change | None:
    """Add another link's characters to a seat. That link works as before, and gains nothing."""
    held, offered = table.current(held), table.current(offered)
    gained = [each for each in in_story(table, offered) if each.id not in held.characters]
    if not gained:
        return None
    had, names = (listed(each.name for each in cast) for cast in (in_story(table, held), gained))
    entry = table.note("seats", f"The player of {had} also plays {names}.")
    return Change(entry, seats=_seated(table.seats, held, *(each.id for each in gained)))


def reissue(table: Table, who: Id, seat: Seat) -> Change:
    """Give a character to a new seat, with any others of their old link, which stops working."""
    told = f"The GM issues a new link for {_name(table, who)}."
    kept, seat = _unseated(table, who), seat._replace(characters=(who,))
    if old := next(iter(holders(table, who)), None):
        kept = [each for each in kept if each.id != old.id]
        seat, lost = _taking_over(old, seat)
        told += lost
    return Change(table.note("seats", told), seats=[*kept, seat])


def _taking_over(old: Seat, new: Seat) -> tuple[Seat, str]:
    """Return a seat that replaces an old one, and sentences on what it did not keep.

    The old link may be in a stranger's hands, so its alerts and its Discord account are dropped.
    """
    by_kind = {each.kind: each for each in old.receivers}
    stopped = "They stopped when a new link was issued. Set them up again."
    receivers = tuple(r if r.kind == "story" else r.stopped(stopped) for r in by_kind.values())
    lost = ""
    if any(each.kind != "story" for each in old.active_receivers):
        lost += " The old link’s alerts have stopped: set them up again under Menu, Alerts."
    if old.account:
        lost += " To go on in Discord, give the new link to /fracas tie."
    return new._replace(characters=old.characters, name=old.name, receivers=receivers), lost


def revoke(table: Table, who: Id) -> Change | None:
    """Free one character. Their player keeps any other, and with none loses the seat.

    The character's next player gets none of the pages or whispers that they have had so far.
    """
    if not table.is_seated(who):
        return None
    entry = table.note("seats", f"The GM frees the seat of {_name(table, who)}.")
    heirs = (each.id for seat in holders(table, who) for each in in_story(table, seat))
    handover = who, tuple(each for each in heirs if each != who)
    return Change(entry.but(handover=handover), seats=_unseated(table, who))


def dismiss(table: Table, seat_id: str) -> Change | None:
    """Revoke the seat of a player who has no character."""
    kept = [seat for seat in table.seats if seat.id != seat_id]
    if len(kept) == len(table.seats):
        return None
    if seat_id not in [seat.id for seat in stranded(table)]:
        raise Refusal("seats-changed", "That player has a character now, so they keep their seat.")
    entry = table.note("seats", "The GM frees the seat of a player who has no character.")
    return Change(entry, seats=kept)


def renew_links(table: Table, gm_token: str) -> Change:
    kept = [seat for seat in table.seats if seat.role not in LINK_ROLES]
    entry = table.note("seats", "The GM renews the invitation and the spectators’ link.")
    return Change(entry, seats=kept + link_seats(gm_token))


def replace_gm(table: Table, seat: Seat, token: str) -> Change:
    """Give the GM a new link. Invitations that are already out still work."""
    told = "The host issues a new link for the GM."
    if old := next((each for each in table.seats if each.role == "gm"), None):
        seat, lost = _taking_over(old, seat)
        told += lost
    kept = [each for each in table.seats if each.role != "gm"]
    return Change(table.note("seats", told), seats=[*kept, seat, *link_seats(token)])


def _seated(seats: Sequence[Seat], seat: Seat, *who: Id) -> list[Seat]:
    held = next((each for each in seats if each.id == seat.id), seat)
    others = [each for each in seats if each.id != seat.id]
    return [*others, held._replace(characters=(*held.characters, *who), name=seat.name)]


def _unseated(table: Table, who: Id) -> list[Seat]:
    seats = []
    for seat in table.seats:
        rest = seat._replace(characters=tuple(each for each in seat.characters if each != who))
        if rest == seat or in_story(table, rest):
            seats.append(rest)
    return seats


def _name(table: Table, who: Id) -> str:
    if not 0 <= who < len(table.state.characters):
        raise Refusal("not-found", "There is no such character.")
    return table.state.name(who)
