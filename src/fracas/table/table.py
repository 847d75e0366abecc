"""One table in memory. It works out changes; the host saves each before the table takes it."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2s
from random import SystemRandom
from typing import Any, NamedTuple, TypeVar

from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.events import Beat
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Id, State
from fracas.engine.model.verbs import Move
from fracas.engine.shared_verbs import say, undo
from fracas.store.rows import Seat
from fracas.table.pace import Pace
from fracas.table.seats import token_hash

DICE = RandomDice(SystemRandom())

T = TypeVar("T")


class Change(NamedTuple):
    entry: Entry
    state: State[Any] | None = None
    seats: Sequence[Seat] | None = None  # all of them, if any change
    secrets: Mapping[Id, str] | None = None  # likewise


class Table:
    def __init__(self, table_id: str, log: Log[Any]) -> None:
        self.id = table_id
        self.log = log
        self.game = log.game
        self.seats: Sequence[Seat] = ()
        self.secrets: Mapping[Id, str] = {}
        self.paused = False
        self.deleted = False
        self._memo: dict[str, Any] = {}
        self.pace = Pace()
        self._requests: dict[str, int] = {}

    @property
    def state(self) -> State[Any]:
        state: State[Any] = self.log.state
        return state

    @property
    def title(self) -> str:
        return self.state.title or self.game.title

    def once(self, key: str, work_out: Callable[[], T]) -> T:
        """Work something out once for every seat, until the table next changes."""
        if key not in self._memo:
            self._memo[key] = work_out()
        found: T = self._memo[key]
        return found

    def take(self, change: Change, record: str = "") -> None:
        """Take a change that is on disk."""
        entry = change.entry
        self.log.append(entry, change.state, record)
        self._memo = {}
        self.seats = self.seats if change.seats is None else change.seats
        self.secrets = self.secrets if change.secrets is None else change.secrets
        if entry.request:
            self._requests[entry.request] = entry.seq
        if entry.kind in ("pause", "resume"):
            self.paused = entry.kind == "pause"

    def replay(self, records: Iterable[str]) -> None:
        for record in records:
            self.take(Change(Entry.read(record)), record)

    def seat(self, token: str) -> Seat:
        wanted = token_hash(token)
        for seat in self.seats:
            if seat.token_hash == wanted:
                return seat
        raise Refusal("no-seat", "That link does not open this table. Ask the GM for a new one.")

    def characters(self, seat: Seat) -> list[Id]:
        """A seat's characters who are in the story just now, and whom the GM has not taken over."""
        return [c.id for c in self.state.cast if c.id in seat.characters and not c.npc]

    def moves_for(self, seat: Seat, who: Id) -> bool:
        return seat.role == "gm" or (who in seat.characters and who in self.characters(seat))

    def label(self, seat: Seat) -> str:
        if seat.role != "player":
            return "GM" if seat.role == "gm" else "Spectator"
        return ", ".join(map(self.state.name, self.characters(seat))) or "Player"

    def is_seated(self, who: Id) -> bool:
        return any(who in seat.characters for seat in self.seats)

    def is_attended(self, who: Id) -> bool:
        """Whether a player or a bot moves for them, so that the GM need not."""
        has_player = self.is_seated(who) and not self.state.characters[who].npc
        return has_player or self.state.bot_of(who) is not None

    def is_turn_of(self, seat: Seat) -> bool:
        """Whether the game waits on this seat. The GM stands in for all who have no player."""
        cued = () if self.paused else self.game.cued(self.state)
        if seat.role == "gm":
            return not all(map(self.is_attended, cued))
        return any(self.moves_for(seat, who) for who in cued)

    def already_played(self, seat: Seat, request_id: str, line: str) -> int | None:
        """The entry that this request made, if it has been here before."""
        seq = self._requests.get(_digest(seat, request_id))
        if seq and self.log[seq].digest not in ("", _digest(seat, request_id, line)):
            raise Refusal(
                "request-reused",
                f"That request id was used for move {seq}, so this different move was not made. "
                "Give each move its own.",
            )
        return seq

    def read(self, seat: Seat, line: str) -> Move:
        """Read a line, and check that this seat may send it."""
        if seat.role not in ("gm", "player"):
            raise Refusal("not-your-seat", "You are watching this table, and make no moves.")
        own = [GM] if seat.role == "gm" else self.characters(seat)
        types_dice = seat.role == "gm" or self.state.options.real_dice
        speaker = own[0] if len(own) == 1 else None
        move = self.game.read(self.state, line, speaker, may_type_dice=types_dice)
        if not self.moves_for(seat, move.who):
            whom = "the GM" if move.who == GM else self.state.name(move.who)
            raise Refusal("not-your-seat", f"You do not move for {whom}.")
        if move.faces is not None and not types_dice:
            raise Refusal("no-real-dice", "The table rolls here, unless the GM allows real dice.")
        return move

    def move(self, seat: Seat, line: str, request_id: str = "", prompt_id: str = "") -> Change:
        move = self.read(seat, line)
        # A pause stops the game, but not talk, nor the GM's mending of what caused it.
        if self.paused and move.verb is not say and (seat.role != "gm" or not move.verb.of_table):
            raise Refusal("paused", "The game is paused. The GM can resume it.")
        if move.verb is undo and self._was_made_for(seat):
            raise Refusal("not-your-move", "The GM or a bot made the last move. Ask the GM.")
        if prompt_id and prompt_id != self.prompt_id(move):
            raise Refusal("stale-prompt", self._why_stale())
        change = self.play(move, self.label(seat))
        if not request_id:
            return change
        sent = {"request": _digest(seat, request_id), "digest": _digest(seat, request_id, line)}
        return change._replace(entry=change.entry.but(**sent))

    def play(self, move: Move, sender: str) -> Change:
        """The change that a move makes, whoever may have sent it."""
        entry, state, told = self.log.propose(move, DICE)
        entry = entry.but(at=int(time.time()), seat=sender)
        secrets = {who: text for who, text in {**self.secrets, **told}.items() if text}
        # An undone character's id is used again, and must not bring their player with it.
        new = range(len(self.state.characters), len(state.characters))
        seats = None
        if new and any(who in new for seat in self.seats for who in seat.characters):
            seats = [
                seat._replace(characters=tuple(who for who in seat.characters if who not in new))
                for seat in self.seats
            ]
        return Change(entry, state, seats, secrets if told else None)

    def bot_move(self, seen: State[Any], line: str) -> Change | None:
        """A bot's move, unless the table has moved on from the state that it chose for."""
        if self.paused or self.state is not seen:
            return None
        return self.play(self.game.read(seen, line), "Bot")

    def can_undo(self, seat: Seat, who: Id) -> bool:
        return self.log.can_undo(who) and not self._was_made_for(seat)

    def _was_made_for(self, seat: Seat) -> bool:
        """Whether the last move is this player's character's, sent by the GM or a bot."""
        last = self.log[self.log.live[-1]]
        return last.who in seat.characters and last.seat in ("GM", "Bot")

    def prompt_id(self, move: Move) -> str:
        return self.undo_id if move.verb is undo else self.game.prompt_id(self.state, move.who)

    @property
    def undo_id(self) -> str:
        """Sent as the prompt's id, it keeps an undo from hitting a move that came in since."""
        return f"undo-{self.log.live[-1]}"

    def note(self, kind: Any, text: str) -> Entry:
        """An entry that is no move, and names no sender."""
        return Entry(self.log.head + 1, kind, int(time.time()), story=(Beat(text),))

    def pause(self, seat: Seat, paused: bool) -> Change | None:
        if not paused and seat.role != "gm":
            raise Refusal("not-your-seat", "The GM resumes the game, once everyone is ready.")
        if paused == self.paused:
            return None
        if paused:
            return Change(self.note("pause", "Someone has paused the game."))
        return Change(self.note("resume", "The game goes on."))

    def _why_stale(self) -> str:
        recent = range(self.log.head, max(0, self.log.head - 5), -1)
        undone = any(self.log[seq].kind == "undo" for seq in recent)
        why = "What you were answering was undone" if undone else "The table has moved on"
        return f"{why}, so that move was not made. {self.game.waiting(self.state)}".strip()


def _digest(seat: Seat, *sent: str) -> str:
    """Two seats may choose the same id, and the log should show neither it nor a secret."""
    text = " ".join([seat.id, *sent])
    return blake2s(text.encode(errors="replace"), digest_size=9).hexdigest()
