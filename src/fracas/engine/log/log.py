"""A game's log: entries that are only ever added, and the state that they lead to."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Generic, NamedTuple, Self

from fracas.engine import limits
from fracas.engine.campaign.talk import called
from fracas.engine.log.entry import Entry, load_events, store_events
from fracas.engine.log.telling import addressed, merged
from fracas.engine.log.undoing import RETOLD, undo_story
from fracas.engine.model.dice import Dice
from fracas.engine.model.events import Beat, Event, SecretKept
from fracas.engine.model.game import Game, Play, S
from fracas.engine.model.ids import ANYONE, THE_GM, Audience, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Id
from fracas.engine.model.verbs import Move
from fracas.engine.shared_verbs import undo
from fracas.engine.text import counted

_CHECKPOINT = 64  # moves between kept states, so that an undo replays only a few


class Step(NamedTuple, Generic[S]):
    """An entry that is decided but not yet in the log."""

    entry: Entry
    state: S
    secrets: Mapping[Id, str] = {}


class Undone(NamedTuple):
    """The moves that an undo took back, and the later ones that it left in force."""

    moves: Sequence[int]
    skipped: Sequence[int]


class Log(Generic[S]):
    def __init__(self, game: Game[S]) -> None:
        self.game = game
        self.state: S = game.state(game.options())
        self.records: list[str] = []  # entries in their stored form, which is the smallest
        self.size = 0  # of the records, in bytes
        self.live: list[int] = []  # the opening, and the moves that are not undone
        self.bounds: list[int] = []  # those of them that began a conflict and ended it, by turns
        self.undone: dict[int, Undone] = {}  # by each undo's entry
        self.headings: list[int] = []  # the entries that begin a new part of the story
        self.hearers: set[Id] = set()  # who have been told something that not everyone was
        self.has_secrets = False  # whether any entry is not the same for everyone
        self._private: dict[int, Audience] = {}
        self._unseen: dict[Viewer, list[int]] = {}
        self._arrivals: dict[Id, int] = {}  # the entry that last gave out each id
        self._checkpoints = [self.state]
        self._renamed = ""
        # The last two entries and the last heading, which every screen asks for after every move.
        self._at_hand: dict[int, Entry] = {}

    @property
    def head(self) -> int:
        return len(self.records) - 1

    def __getitem__(self, seq: int) -> Entry:
        return self._at_hand.get(seq) or Entry.read(self.records[seq])

    def unseen_by(self, viewer: Viewer) -> Sequence[int]:
        """The entries whose audience leaves this viewer out."""
        if viewer not in self._unseen:
            self._unseen[viewer] = [seq for seq in self._private if not self.is_for(viewer, seq)]
        return self._unseen[viewer]

    def is_for(self, viewer: Viewer, seq: int) -> bool:
        return seq not in self._private or self.as_of(viewer, seq).is_in(self._private[seq])

    def as_of(self, viewer: Viewer, seq: int) -> Viewer:
        """An undone character's id is used again, and must not bring their whispers with it."""
        there = (who for who in viewer.characters if self._arrivals.get(who, 0) <= seq)
        return Viewer(viewer.gm, tuple(there))

    def still(self) -> Self:
        """A copy that later entries leave as it is, for another thread to read."""
        still = copy(self)
        still.records, still.live, still.bounds = self.records[:], self.live[:], self.bounds[:]
        still._checkpoints, still._private = self._checkpoints[:], dict(self._private)
        still._arrivals, still.headings = dict(self._arrivals), self.headings[:]
        still._unseen = {viewer: unseen[:] for viewer, unseen in self._unseen.items()}
        return still

    def stands(self, seq: int) -> bool:
        return self._place(seq) is not None

    def is_undone(self, entry: Entry) -> bool:
        return entry.kind == "move" and not self.stands(entry.seq)

    def state_after(self, seq: int) -> S:
        """The state just after a move that still stands; for any other entry, the latest."""
        place = self._place(seq)
        return self.state if place is None else self._replay(place + 1)

    def retraced(self, since: int = 1) -> Iterator[tuple[Entry, S, list[Event]]]:
        """The moves that are not undone, each with the state before it and its events."""
        first = bisect_left(self.live, since, lo=1)
        state = self._replay(first)
        for seq in self.live[first:]:
            entry = self[seq]
            events = load_events(self.game, entry.events)
            yield entry, state, events
            for event in events:
                state = event.apply(state)

    def opening(self, play: Play[S]) -> Step[S]:
        entry = Entry(0, "opening", events=store_events(self.game, play.events))
        return Step(entry, play.state, play.secrets)

    def propose(self, move: Move, dice: Dice, viewer: Viewer = THE_GM) -> Step[S]:
        """Decide a move that `viewer` sends, and leave the log as it is."""
        if self.size > limits.LOG_BYTES:
            raise Refusal(
                "table-full",
                f"This table’s log has reached the limit of {limits.LOG_BYTES // 1_000_000} MB. "
                "Save the cast, and play on with it at a new table.",
            )
        seq, state = len(self.records), self.state
        said = {"who": move.who, "speaker": state.name(move.who), "line": move.line(state)}
        if move.verb is undo:
            step = self._undo(move, viewer)
            if state.is_hidden(move.who):
                said = {"who": GM, "speaker": "GM", "line": move._replace(who=GM).line(state)}
            return step._replace(entry=step.entry.but(**said, narration=move.narration))
        play = self.game.decide(state, move, dice, seq)
        entry = Entry(seq, "move").but(
            **said,
            narration=play.narration,
            dice=play.rolled,
            typed=bool(move.faces),
            events=store_events(self.game, play.events),
            story=tuple(self.game.story(state, play.events)),
        )
        return Step(addressed(entry, move, state, play), play.state, play.secrets)

    def append(self, entry: Entry, state: S | None = None, record: str = "") -> None:
        """Add an entry. Its state and its record are worked out, unless they are at hand."""
        if entry.seq != len(self.records) or (entry.kind == "opening") != (entry.seq == 0):
            raise ValueError(f"entry {len(self.records)} is missing")
        if entry.kind == "undo":
            self._take_back(entry)
        elif entry.kind in ("opening", "move"):
            known = len(self.state.characters)
            self._stand(entry.seq, state or self._applied(self.state, entry))
            if new := range(known, len(self.state.characters)):
                self._arrivals |= dict.fromkeys(new, entry.seq)
                self._unseen = {
                    v: s for v, s in self._unseen.items() if {*v.characters}.isdisjoint(new)
                }
        if entry.kind == "opening":
            self.has_secrets = self.game.view(self.state, ANYONE) is not self.state
        if entry.title:
            self._renamed, self.state = entry.title, self.state.but(title=entry.title)
        if entry.audience is not None:
            self._private[entry.seq] = entry.audience
            for viewer, unseen in self._unseen.items():
                unseen += [entry.seq] * (not viewer.is_in(entry.audience))
        if entry.audience is not None or entry.seen:
            told = [beat.audience for beat in entry.seen.story] if entry.seen else []
            self.hearers.update(who for each in (entry.audience, *told) for who in each or ())
            self.has_secrets = True
        self.records.append(record or entry.record())
        self.size += len(self.records[-1].encode()) + 2  # an export puts each on a line
        if entry.is_heading:
            self.headings.append(entry.seq)
        kept = (entry.seq - 1, *self.headings[-1:])
        self._at_hand = {s: e for s, e in self._at_hand.items() if s in kept} | {entry.seq: entry}

    def _stand(self, seq: int, state: S) -> None:
        self.state = state
        self.live.append(seq)
        if self.game.is_fighting(state) != len(self.bounds) % 2:
            self.bounds.append(seq)
        if len(self.live) % _CHECKPOINT == 0:
            self._checkpoints.append(state)

    def _take_back(self, entry: Entry) -> None:
        end = len(self.live) - entry.skips
        keep = end - entry.retracts
        if not 0 < keep < end <= len(self.live):
            raise ValueError(f"entry {entry.seq} takes back moves that are not there")
        undone = self.undone[entry.seq] = Undone(self.live[keep:end], self.live[end:])
        self.state = self._replay(keep)
        del self.live[keep:], self._checkpoints[keep // _CHECKPOINT + 1 :]
        del self.bounds[bisect_left(self.bounds, undone.moves[0]) :]
        for seq in undone.skipped:
            self._stand(seq, self._applied(self.state, self[seq]))

    def can_undo(self, who: Id, viewer: Viewer = THE_GM) -> bool:
        try:
            self.undoable(who, 1, viewer)
        except Refusal:
            return False
        return True

    def undoable(self, who: Id, count: int, viewer: Viewer) -> Undone:
        """What an undo would take back. To a player, a move that they cannot see is not there."""
        end = len(self.live)
        while not self.is_for(viewer, self.live[end - 1]):
            end -= 1
        last = self[self.live[end - 1]]
        if who != GM and end > 1 and (count > 1 or last.who != who):
            raise Refusal(
                "not-your-move",
                "You may take back only your own last move, if nothing followed it. "
                "The GM can rewind further.",
            )
        if count >= end:
            made = counted(end - 1, "move")
            raise Refusal("nothing-to-undo", f"The log has {made} to take back, not {count}.")
        if (last if count == 1 else self[self.live[end - count]]).past:
            message = "That is from before a player’s export, and cannot be taken back."
            raise Refusal("nothing-to-undo", message)
        if who != GM and last.dice:
            raise Refusal("dice-rolled", "That move rolled dice, so only the GM can take it back.")
        return Undone(self.live[end - count : end], self.live[end:])

    def _undo(self, move: Move, viewer: Viewer) -> Step[S]:
        count = move.arguments.get("moves", 1)
        moves, skipped = self.undoable(move.who, count, viewer)
        if move.faces:
            raise Refusal("too-many-dice", "An undo rolls no dice.")
        state = self._replay(len(self.live) - len(skipped) - count)
        is_tangled = bool(skipped) and self._would_redo(state, moves[-1], skipped)
        for seq in skipped:
            state = self._applied(state, self[seq])
        if is_tangled or (skipped and any(self.game.faults(state))):
            raise Refusal("not-your-move", "Only the GM can take that back now.")
        last = [self[seq] for seq in moves[-RETOLD:]]
        story = undo_story(called(self.state, move.who), count, last)
        events = (event for each in last for event in load_events(self.game, each.events))
        if any(isinstance(event, SecretKept) for event in events):
            story += (Beat("Private notes are not in the log, so they stay as they are."),)
        entry = Entry(len(self.records), "undo", story=story, retracts=count, skips=len(skipped))
        return Step(entry.but(audience=merged(map(self._private.get, moves))), state)

    def _would_redo(self, before: S, move: int, skipped: Sequence[int]) -> bool:
        """An edit stores a whole sheet, so it would bring back what the move did to that sheet."""
        pairs = zip(before.characters, self.state_after(move).characters, strict=False)
        touched = {was.id for was, now in pairs if was != now}
        events = (e for seq in skipped for e in load_events(self.game, self[seq].events))
        return any(sheet.id in touched for e in events if (sheet := getattr(e, "sheet", None)))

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
