"""One table in memory. It works out changes; the host saves each before the table takes it."""

import time
from collections.abc import Hashable, Mapping, Sequence
from random import SystemRandom
from typing import Any, NamedTuple, Protocol

from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log, Step
from fracas.engine.model.dice import Dice, RandomDice
from fracas.engine.model.events import Beat
from fracas.engine.model.ids import THE_GM, Id, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.store.rows import Seat
from fracas.table.people import Person, people_at
from fracas.table.rate_limit import RateLimiter
from fracas.table.seats import LINK_ROLES, token_hash

DICE = RandomDice(SystemRandom())


class Change(NamedTuple):
    entry: Entry
    state: State[Any] | None = None
    seats: Sequence[Seat] | None = None  # all of them, if any change
    secrets: Mapping[Id, str] | None = None  # likewise
    pictures: Mapping[str, bytes] = {}  # new ones, by id
    erased: Sequence[str] = ()  # and those whose room is freed
    mover: Id | None = None  # if it is a move of the game, and no mere talk
    nudged: Sequence[str] = ()  # seats' ids


class Guide(Protocol):
    """Stands in for the GM in a lesson or a quest. It keeps no state outside the log."""

    def propose(self, log: Log[Any], move: Move, dice: Dice) -> Step[Any]:
        """Decide a move in place of the log. It may refuse it, or annotate its entry."""

    def takes_moves(self, log: Log[Any]) -> bool:
        """Whether moves are on offer just now."""

    def to_undo(self, log: Log[Any]) -> Entry | None:
        """Return the move that a player's undo would go back to."""


class Table:
    def __init__(self, table_id: str, log: Log[Any], created: int = 0) -> None:
        self.id = table_id
        self.created = created  # Unix time
        self.log = log
        self.game = log.game
        self.seats: Sequence[Seat] = ()
        self.secrets: Mapping[Id, str] = {}
        self.guide: Guide | None = None
        self.paused = False
        self.deleted = False
        self.memo: dict[Hashable, Any] = {}  # what views have worked out since the last change
        self.pace = RateLimiter()
        self.connected: frozenset[str] = frozenset()  # the ids of seats that have a page open
        self._people: tuple[Person, ...] | None = None
        self._requests: dict[str, int] = {}

    @property
    def state(self) -> State[Any]:
        state: State[Any] = self.log.state
        return state

    @property
    def title(self) -> str:
        return self.state.title or self.game.title

    @property
    def people(self) -> tuple[Person, ...]:
        """The GM and the players. It is cached, since no move of the rules changes it."""
        if self._people is None:
            seats = (seat for seat in self.seats if not (self.guide and seat.role == "gm"))
            self._people = people_at(seats, self.state, self.connected)
        return self._people

    def set_connected(self, seat_ids: frozenset[str]) -> None:
        self.connected, self._people = seat_ids, None

    def take(self, change: Change, record: str = "") -> None:
        """Apply a change that has been saved."""
        entry = change.entry
        self.log.append(entry, change.state, record)
        self.memo = {}
        if change.mover is None:
            self._people = None
        self.seats = self.seats if change.seats is None else change.seats
        self.secrets = self.secrets if change.secrets is None else change.secrets
        self.index(entry)

    def index(self, entry: Entry) -> None:
        """Record the request id of an entry that is in the log, and any pause."""
        if entry.request:
            self._requests[entry.request] = entry.seq
        if entry.kind in ("pause", "resume"):
            self.paused = entry.kind == "pause"

    def replay(self, record: str) -> None:
        self.take(Change(Entry.read(record)), record)

    def seat(self, token: str) -> Seat:
        return self._seat_with(token_hash(token))

    def current(self, seat: Seat) -> Seat:
        """Return a seat as it is now, or refuse it if it has been revoked."""
        return self._seat_with(seat.token_hash) if seat.token_hash else seat

    def _seat_with(self, hashed: str) -> Seat:
        for seat in self.seats:
            if hashed in (seat.token_hash, seat.spare_hash):
                return seat
        raise Refusal("no-seat", "That link does not open this table. Ask the GM for a new one.")

    def is_seated(self, who: Id) -> bool:
        return any(who in seat.characters for seat in self.seats)

    def entry_for(self, request: str) -> Entry | None:
        """Return the entry that a request made, if that request was seen before."""
        return self.log[self._requests[request]] if request in self._requests else None

    def play(self, move: Move, viewer: Viewer = THE_GM, /, **sender: str) -> Change:
        """Return the change that a move makes. `sender` has the entry's fields on its sender."""
        if self.guide and move.verb.logged_as != "chat":  # a line's number is its viewer's own
            entry, state, told, erased = self.guide.propose(self.log, move, DICE)
        else:
            entry, state, told, erased = self.log.propose(move, DICE, viewer)
        entry = entry.but(at=int(time.time()), **sender)
        secrets = {who: text for who, text in {**self.secrets, **told}.items() if text}
        # An undone character's id is used again, and must not bring their player with it.
        new = range(len(self.state.characters), len(state.characters))
        seats = None
        if (
            new
            and entry.kind != "redo"
            and any(who in new for seat in self.seats for who in seat.characters)
        ):
            seats = [
                seat._replace(characters=tuple(who for who in seat.characters if who not in new))
                for seat in self.seats
            ]
        mover = None if move.verb.of_table else move.who
        return Change(entry, state, seats, secrets if told else None, erased=erased, mover=mover)

    def note(self, kind: Any, text: str) -> Entry:
        """Return an entry that is no move, and names no sender."""
        return Entry(self.log.head + 1, kind, int(time.time()), story=(Beat(text),))

    def rename(self, title: str) -> Change | None:
        if title == self.title:
            return None
        return Change(self.note("seats", f"The GM renames the table “{title}”.").but(title=title))

    def may_pause(self, seat: Seat) -> bool:
        return seat.role not in LINK_ROLES or self.state.options.spectators_pause

    def is_guided(self, seat: Seat) -> bool:
        return self.guide is not None and seat.role == "player"

    def pause(self, seat: Seat, paused: bool) -> Change | None:
        if not paused and seat.role != "gm" and not self.is_guided(seat):
            raise Refusal("not-your-seat", "The GM resumes the game, once everyone is ready.")
        if not self.may_pause(seat):
            raise Refusal("not-your-seat", "At this table, only the GM and the players may pause.")
        if paused == self.paused:
            return None
        if paused:
            return Change(self.note("pause", "Someone has paused the game."))
        return Change(self.note("resume", "The game goes on."))
