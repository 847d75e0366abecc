"""One entry of a log, and its stored form. This format is permanent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_origin

from pydantic import TypeAdapter, ValidationError

from fracas.engine import limits
from fracas.engine.model.dice import Faces
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import Game
from fracas.engine.model.ids import Audience, Id
from fracas.engine.model.value import Value
from fracas.engine.notation.tokenizer import spell
from fracas.engine.text import quoted

StoredEvent = tuple[str, dict[str, Any]]
EntryKind = Literal["opening", "move", "paper", "chat", "undo", "redo", "pause", "resume", "seats"]


class UnknownEvent(ValueError):
    """The log was written by a newer Fracas."""


@dataclass(frozen=True)
class Seen:
    """The players' version of a move, if they are told less than the GM is."""

    line: str = ""
    story: tuple[Beat, ...] = ()  # each for its own audience
    nameless: bool = False  # its mover is hidden


@dataclass(frozen=True)
class Entry(Value):
    seq: int
    kind: EntryKind
    at: int = 0  # Unix time
    seat: str = ""  # who sent it, as the table knows them
    role: str = ""  # of that seat; not in the oldest entries
    request: str = ""  # the sender's id for it, so that a repeat is not played again
    digest: str = ""  # of what was sent under that id, to tell a repeat from another move
    who: Id | None = None
    speaker: str = ""  # the mover's name at the time
    line: str = ""
    narration: str = ""
    dice: Faces = ()
    typed: bool = False  # the dice were real
    events: tuple[StoredEvent, ...] = ()
    story: tuple[Beat, ...] = ()  # kept, so that a page of the log needs no replay
    moves: tuple[int, ...] = ()  # the entries that it takes back, puts back, or mends
    part: int = 0  # the line that it mends, to its own narration. With none, the line is struck
    retracts: int = 0  # in an older undo: how many of the last moves in force it takes back
    skips: int = 0  # and how many later ones it leaves in force
    handover: tuple[Id, tuple[Id, ...]] | None = None  # who was freed, and whom their seat kept
    audience: Audience = None
    seen: Seen | None = None
    past: bool = False  # from a player's export: it has no events, and cannot be undone
    title: str = ""  # the table's new one. A renaming is no move, so no undo takes it back
    solo: dict[str, Any] | None = None  # in the opening: the lesson or quest that is played
    cue: tuple[str, int, int] | None = None  # the point in it that this move reaches

    @property
    def by_bot(self) -> bool:
        return self.role == "bot" if self.role else self.seat == "Bot" != self.speaker

    @property
    def by_gm(self) -> bool:
        return self.seat == "GM"  # no character may have that name

    @property
    def verb(self) -> str:
        """The first word of its move, or an empty string if its line is not told."""
        start = len(spell(self.speaker)) if ":" in self.speaker else self.line.find(":")
        return self.line[start + 2 :].partition(" ")[0]

    @property
    def is_line_edit(self) -> bool:
        return self.kind == "chat" and bool(self.moves)

    @property
    def episode(self) -> int:
        """The number of the episode that it begins, or zero."""
        return self.story[0].episode if self.story else 0

    def is_gm_move(self, verb: str) -> bool:
        """Whether it is the GM's move with this verb, such as `set`."""
        return self.line.split(" ", 2)[:2] == ["GM:", verb]

    @property
    def line_with_dice(self) -> str:
        return " ".join([self.line, "rolled", *map(str, self.dice)]) if self.dice else self.line

    @property
    def is_heading(self) -> bool:
        return any(beat.heading for beat in self.story)

    @property
    def lead(self) -> int:
        """The index of the beat that the narration follows: the heading, or else the first."""
        return next((place for place, beat in enumerate(self.story) if beat.heading), 0)

    @property
    def summary(self) -> Beat:
        """The move in one sentence."""
        if self.story:
            return self.story[self.lead]
        return Beat(f"{self.speaker}: {quoted(self.narration)}" if self.narration else self.line)

    @property
    def told(self) -> list[str]:
        """Its story and its narration, as plain lines."""
        lines = list(map(str, self.story))
        if self.narration:
            said = f"“{self.narration}”" if lines else f"{self.speaker}: “{self.narration}”"
            lines.insert(self.lead + 1, said)
        return lines

    @property
    def in_full(self) -> str:
        """All that the move told, on one line."""
        *first, last = self.told or [self.line]
        # A sentence that ends in dice has no full stop of its own.
        return " ".join([*(f"{each}." if each[-1:].isdigit() else each for each in first), last])

    def record(self, ids: Mapping[Id, Id] | None = None) -> str:
        return _adapter(Entry).dump_json(self, exclude_defaults=True, context=ids).decode()

    @staticmethod
    def read(record: str) -> "Entry":
        try:
            entry: Entry = _adapter(Entry).validate_json(record)
        except ValidationError as fault:
            if fault.error_count() > limits.LIST:  # junk, whose faults would fill the memory
                raise
            first = fault.errors()[0]
            if first["type"] == "literal_error" and isinstance(first["input"], str):
                raise UnknownEvent(first["input"]) from None  # a kind of entry that is new
            raise
        return entry


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@cache
def stored_names(game: Game[Any]) -> dict[type, str]:
    return {get_origin(kind) or kind: name for name, kind in reversed([*game.events.items()])}


def store_events(
    game: Game[Any], events: Iterable[Event], ids: Mapping[Id, Id] | None = None
) -> tuple[StoredEvent, ...]:
    stored = []
    for event in events:
        if (name := stored_names(game).get(type(event))) is None:
            raise LookupError(f"{type(event).__name__} needs a stored name in the game’s `events`.")
        fields = _adapter(game.events[name]).dump_python(event, mode="json", context=ids)
        stored.append((name, fields))
    return tuple(stored)


def load_events(game: Game[Any], stored: Iterable[StoredEvent]) -> list[Event]:
    events = []
    for name, fields in stored:
        if name not in game.events:
            raise UnknownEvent(name)
        events.append(_adapter(game.events[name]).validate_python(fields))
    return events
