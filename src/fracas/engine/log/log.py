"""A game's log: entries that are only ever added, and the state that they lead to."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Generic, NamedTuple, Self

from fracas.engine import limits
from fracas.engine.log.entry import Entry, load_events, store_events
from fracas.engine.model.dice import Dice
from fracas.engine.model.events import Beat, Event, SecretKept
from fracas.engine.model.game import Game, Play, S
from fracas.engine.model.previews import Preview
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Id
from fracas.engine.model.verbs import Move, Note
from fracas.engine.model.viewer import Audience, Viewer
from fracas.engine.shared_verbs import undo
from fracas.engine.text import counted

_CHECKPOINT = 64  # moves between kept states, so that an undo replays only a few
_RETOLD = 100  # undone moves that an undo lists; the rest stay above it, struck out


class Step(NamedTuple, Generic[S]):
    """An entry that is decided but not yet in the log."""

    entry: Entry
    state: S
    secrets: Mapping[Id, str] = {}


class Log(Generic[S]):
    def __init__(self, game: Game[S]) -> None:
        self.game = game
        self.state: S = game.state(game.options())
        self.records: list[str] = []  # entries in their stored form, which is the smallest
        self.size = 0  # of the records, in bytes
        self.live: list[int] = []  # the opening, and the moves that are not undone
        self._private: tuple[tuple[int, Audience], ...] = ()
        self._unseen: dict[Viewer, list[int]] = {}
        self._checkpoints = [self.state]
        self._renamed = ""
        self._last = Entry(-2, "opening")  # every client asks for it, so it is kept as it came

    @property
    def head(self) -> int:
        return len(self.records) - 1

    def __getitem__(self, seq: int) -> Entry:
        return self._last if seq == self._last.seq else Entry.read(self.records[seq])

    def unseen_by(self, viewer: Viewer) -> Sequence[int]:
        """The entries whose audience leaves this viewer out."""
        if viewer not in self._unseen:
            self._unseen[viewer] = [seq for seq, who in self._private if not viewer.is_in(who)]
        return self._unseen[viewer]

    def still(self) -> Self:
        """A copy that later entries leave as it is, for another thread to read."""
        still = copy(self)
        still.records, still.live = self.records[:], self.live[:]
        still._checkpoints = self._checkpoints[:]
        return still

    def stands(self, seq: int) -> bool:
        return self._place(seq) is not None

    def is_undone(self, entry: Entry) -> bool:
        return entry.kind == "move" and not self.stands(entry.seq)

    def state_after(self, seq: int) -> S:
        """The state just after a move that still stands; for any other entry, the latest."""
        place = self._place(seq)
        return self.state if place is None else self._replay(place + 1)

    def retraced(self) -> Iterator[tuple[Entry, S, list[Event]]]:
        """The moves that are not undone, each with the state before it and its events."""
        state = self._replay(1)
        for seq in self.live[1:]:
            entry = self[seq]
            events = load_events(self.game, entry.events)
            yield entry, state, events
            for event in events:
                state = event.apply(state)

    def opening(self, play: Play[S]) -> Step[S]:
        entry = Entry(0, "opening", events=store_events(self.game, play.events))
        return Step(entry, play.state, play.secrets)

    def propose(self, move: Move, dice: Dice) -> Step[S]:
        """Decide a move, and leave the log as it is."""
        if self.size > limits.LOG_BYTES:
            raise Refusal(
                "table-full",
                f"This table’s log has reached the limit of {limits.LOG_BYTES // 1_000_000} MB. "
                "Save the cast, and play on with it at a new table.",
            )
        seq, state = len(self.records), self.state
        said = {"who": move.who, "speaker": state.name(move.who), "line": move.line(state)}
        if move.verb is undo:
            step = self._undo(move)
            return step._replace(entry=step.entry.but(**said, narration=move.narration))
        play = self.game.decide(state, move, dice, seq)
        entry = Entry(seq, "move").but(
            **said,
            narration=play.narration,
            dice=play.rolled,
            audience=play.audience,
            typed=bool(move.faces),
            events=store_events(self.game, play.events),
            story=tuple(self.game.story(state, play.events)),
        )
        return Step(entry, play.state, play.secrets)

    def append(self, entry: Entry, state: S | None = None, record: str = "") -> None:
        """Add an entry. Its state and its record are worked out, unless they are at hand."""
        if entry.seq != len(self.records) or (entry.kind == "opening") != (entry.seq == 0):
            raise ValueError(f"entry {len(self.records)} is missing")
        if entry.kind == "undo":
            if not 0 < entry.retracts < len(self.live):
                raise ValueError(f"entry {entry.seq} takes back moves that are not there")
            keep = len(self.live) - entry.retracts
            self.state = state or self._replay(keep)
            del self.live[keep:], self._checkpoints[keep // _CHECKPOINT + 1 :]
        elif entry.kind in ("opening", "move"):
            self.state = state or self._applied(self.state, entry)
            self.live.append(entry.seq)
            if len(self.live) % _CHECKPOINT == 0:
                self._checkpoints.append(self.state)
        if entry.title:
            self._renamed, self.state = entry.title, self.state.but(title=entry.title)
        if entry.audience is not None:
            self._private, self._unseen = (*self._private, (entry.seq, entry.audience)), {}
        self.records.append(record or entry.record())
        self.size += len(self.records[-1].encode()) + 2  # an export puts each on a line
        self._last = entry

    def can_undo(self, who: Id) -> bool:
        try:
            self._check_undo(who, 1)
        except Refusal:
            return False
        return True

    def _check_undo(self, who: Id, count: int) -> None:
        if count >= len(self.live):
            made = counted(len(self.live) - 1, "move")
            raise Refusal("nothing-to-undo", f"The log has {made} to take back, not {count}.")
        if who == GM:
            return
        last = self[self.live[-1]]
        if count > 1 or last.who != who:
            raise Refusal(
                "not-your-move",
                "You may take back only your own last move, if nothing followed it. "
                "The GM can rewind further.",
            )
        if last.dice:
            raise Refusal("dice-rolled", "That move rolled dice, so only the GM can take it back.")

    def undo_preview(self, move: Move) -> Preview:
        """What everyone would be told of an undo. It is refused as the undo would be."""
        return Preview([Note(str(beat)) for beat in self._undo_story(move)], None)

    def _undo(self, move: Move) -> Step[S]:
        story, count = self._undo_story(move), move.arguments.get("moves", 1)
        entry = Entry(len(self.records), "undo", story=tuple(story), retracts=count)
        return Step(entry, self._replay(len(self.live) - count))

    def _undo_story(self, move: Move) -> list[Beat]:
        count = move.arguments.get("moves", 1)
        self._check_undo(move.who, count)
        if move.faces:
            raise Refusal("too-many-dice", "An undo rolls no dice.")
        mover = "The GM" if move.who == GM else self.state.name(move.who)
        undone = [self[seq] for seq in self.live[-count:][-_RETOLD:]]
        public = [each for each in undone if each.audience is None]
        if count == 1 and public:
            story = _retold(f"{mover} takes back a move", public[0])
        else:
            story = [Beat(f"{mover} takes back {counted(count, 'move')}.")]
            story += [beat for each in public for beat in _retold("Undone", each)]
        events = (event for each in undone for event in load_events(self.game, each.events))
        if any(isinstance(event, SecretKept) for event in events):
            story.append(Beat("Private notes are not in the log, so they stay as they are."))
        return story

    def _place(self, seq: int) -> int | None:
        place = bisect_left(self.live, seq)
        return place if self.live[place : place + 1] == [seq] else None

    def _replay(self, count: int) -> S:
        """The state after the first `count` live entries."""
        if count == len(self.live):
            return self.state
        state = self._checkpoints[count // _CHECKPOINT]
        for seq in self.live[count - count % _CHECKPOINT : count]:
            state = self._applied(state, self[seq])
        return state.but(title=self._renamed) if self._renamed else state

    def _applied(self, state: S, entry: Entry) -> S:
        for event in load_events(self.game, entry.events):
            state = event.apply(state)
        return state


def _retold(how: str, entry: Entry) -> list[Beat]:
    """A move's gist, and all its dice, so that nobody rolls again unseen."""
    gist = entry.gist
    rolls = [beat for beat in entry.story if beat.dice and beat is not gist]
    return [Beat(f"{how}: {gist.text}", gist.dice, gist.sides), *rolls]
