"""A log as one viewer may see it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple

from fracas.engine.campaign.talk import called
from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.log.past import past_records
from fracas.engine.log.telling import told_to_players
from fracas.engine.log.undoing import RETOLD, undo_story
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import S, Tell
from fracas.engine.model.ids import GM, THE_GM, Id, Viewer
from fracas.engine.model.previews import Preview
from fracas.engine.model.verbs import Move, Note
from fracas.engine.notation.lines import spell


class Span(NamedTuple):
    """Which conflict of the table this is, counting from 1, and the entries that it covers."""

    number: int
    first: int
    last: int
    ended: bool


class SeenLog(Generic[S]):
    """The entries whose audience holds the viewer, numbered afresh so that no gap shows."""

    def __init__(self, log: Log[S], viewer: Viewer) -> None:
        self.game = log.game
        self._log = log
        self._viewer = viewer

    @property
    def head(self) -> int:
        return self.number_of(self._log.head)

    @property
    def sight(self) -> Viewer:
        """Equal for all who see the same of this table."""
        keepers = self._log.state.notebook.keepers
        told = (w for w in self._viewer.characters if w in self._log.hearers or w in keepers)
        return THE_GM if self._viewer.gm else Viewer(characters=tuple(told))

    def __getitem__(self, number: int) -> Entry:
        entry = self._log[self._seq_of(number)]
        if self._viewer.gm or not self._log.has_secrets:
            return entry
        entry = self._undo(entry) if entry.kind == "undo" else self._told(entry)
        return entry if entry.seq == number else entry.but(seq=number)

    def _told(self, entry: Entry) -> Entry:
        if not (seen := entry.seen):
            return entry
        story = self._own(seen.story, entry.seq)
        dice = entry.dice if story and _dice_in(story) == _dice_in(entry.story) else ()
        mover = {"who": GM, "speaker": "GM"} if seen.nameless else {}
        line = seen.line if story or entry.narration else ""
        return entry.but(line=line, story=story, dice=dice, events=(), seen=None, **mover)

    def _own(self, story: Iterable[Beat], seq: int) -> tuple[Beat, ...]:
        viewer = self._log.as_of(self._viewer, seq)
        return tuple(beat for beat in story if viewer.is_in(beat.audience))

    def _undo(self, entry: Entry) -> Entry:
        """It counts and retells only the moves that this viewer saw."""
        moves, skipped = map(self._among, self._log.undone[entry.seq])
        line = f"{spell(entry.speaker)}: undo" + (f" {len(moves)}" if len(moves) > 1 else "")
        story = self._undo_story("The GM" if entry.who == GM else entry.speaker, moves)
        return entry.but(line=line, story=story, retracts=len(moves), skips=len(skipped))

    def _among(self, seqs: Iterable[int]) -> list[int]:
        return [seq for seq in seqs if self._log.is_for(self._viewer, seq)]

    def _undo_story(self, mover: str, moves: Sequence[int]) -> tuple[Beat, ...]:
        return undo_story(mover, len(moves), [self[self.number_of(s)] for s in moves[-RETOLD:]])

    def can_undo(self, who: Id) -> bool:
        return self._log.can_undo(who, self._viewer)

    def undo_preview(self, move: Move) -> Preview:
        """What this viewer would be told of an undo. It is refused as the undo would be."""
        moves, _ = self._log.undoable(move.who, move.arguments.get("moves", 1), self._viewer)
        story = self._undo_story(called(self._log.state, move.who), moves)
        return Preview([Note(str(beat)) for beat in story], None)

    def between(self, after: int, last: int) -> list[Entry]:
        return [self[number] for number in range(after + 1, min(last, self.head) + 1)]

    def number_of(self, seq: int) -> int:
        """The viewer's number for an entry of the whole log, or for the last seen before it."""
        return seq - bisect_right(self._log.unseen_by(self._viewer), seq)

    def stands(self, number: int) -> bool:
        return self._log.stands(self._seq_of(number))

    def is_undone(self, entry: Entry) -> bool:
        return entry.kind == "move" and not self.stands(entry.seq)

    def standing(self, newest_first: bool = False) -> Iterator[Entry]:
        """The moves that are not undone, read as they are asked for."""
        live = self._log.live
        for place in range(1, len(live))[:: -1 if newest_first else 1]:
            if self._seq_of(number := self.number_of(live[place])) == live[place]:
                yield self[number]

    def conflict_at(self, number: int) -> Span | None:
        """The conflict that was running at an entry, or that it began or ended."""
        bounds, seq = self._log.bounds, self._seq_of(number)
        place = bisect_left(bounds, seq) // 2
        first, last = [*bounds[2 * place : 2 * place + 2], None, None][:2]
        if first is None or not first <= seq <= self._log.head:
            return None
        end = self.head if last is None else self.number_of(last)
        return Span(place + 1, self.number_of(first), end, last is not None)

    def ends_conflict(self, number: int) -> bool:
        span = self.conflict_at(number)
        return bool(span and span.ended and span.last == number)

    def retraced(self, since: int = 1) -> Iterator[tuple[Entry, S, S]]:
        """The moves that are not undone, each with the states before and after it."""
        for entry, before, events in self._log.retraced(self._seq_of(since)):
            if self._log.is_for(self._viewer, entry.seq):
                after = before
                for event in events:
                    after = event.apply(after)
                seen = entry if self._viewer.gm else self._told(entry)
                yield seen.but(seq=self.number_of(entry.seq)), self.seen(before), self.seen(after)

    def retold(self, tell: Tell[S], since: int = 1) -> Iterator[Entry]:
        """The moves that are not undone, each with its story told afresh from its events."""
        for entry, before, events in self._log.retraced(self._seq_of(since)):
            if self._log.is_for(self._viewer, entry.seq):
                seen = entry if self._viewer.gm else self._told(entry)
                # An imported event may apply, and still make no sense.
                with suppress(Exception):
                    if not entry.past:
                        seen = seen.but(story=self._retell(entry.seq, before, events, tell))
                yield seen.but(seq=self.number_of(entry.seq))

    def _retell(
        self, seq: int, state: S, events: Sequence[Event], tell: Tell[S]
    ) -> tuple[Beat, ...]:
        if self._viewer.gm:
            return tuple(self.game.story(state, events, tell))
        return self._own(told_to_players(self.game, state, events, tell), seq)

    @property
    def last_move(self) -> Entry | None:
        return next(self.standing(newest_first=True), None)

    @property
    def last_heading(self) -> Entry | None:
        """The move that began this part of the story."""
        log = self._log
        seqs = (s for s in reversed(log.headings) if log.stands(s) and log.is_for(self._viewer, s))
        return next((e for seq in seqs if (e := self[self.number_of(seq)]).is_heading), None)

    def seen(self, state: S) -> S:
        """A state of this log, as the viewer sees it."""
        state = self.game.view(state, self._viewer)
        has_gaps = not self._viewer.gm and self._log.unseen_by(self._viewer)
        return self.game.renumber(state, self.number_of) if has_gaps else state

    def state_after(self, number: int) -> S:
        return self.seen(self._log.state_after(self._seq_of(number)))

    @property
    def records(self) -> list[str]:
        """The entries in their stored form."""
        state = self.seen(self._log.state)
        is_open = state is self._log.state and state.options.foe_sheets == "open"
        if self._viewer.gm or (is_open and not self._log.has_secrets):
            return self._log.records
        return past_records(self.game, state, self.between(-1, self.head), self.stands)

    def _seq_of(self, number: int) -> int:
        if not (unseen := self._log.unseen_by(self._viewer)):
            return number
        return number + bisect_right(range(len(unseen)), number, key=lambda n: unseen[n] - n)


def _dice_in(story: Iterable[Beat]) -> int:
    return sum(len(beat.dice) for beat in story)
