"""A log as one viewer may see it."""

import logging
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple

from fracas.engine.campaign import line_edit_verbs
from fracas.engine.campaign.scene_prep import listed_scenes
from fracas.engine.campaign.talk import called
from fracas.engine.campaign.throws import Throw
from fracas.engine.log import undo_redo
from fracas.engine.log.entry import Entry
from fracas.engine.log.history import History
from fracas.engine.log.line_edits import author_of, is_own, line_edit_of
from fracas.engine.log.lines import Line, Quotation, quotation
from fracas.engine.log.player_story import told_to_players
from fracas.engine.log.previously import Reminder, reminder
from fracas.engine.log.undo_redo import RETOLD
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import Tell, told_to_gm
from fracas.engine.model.ids import GM, THE_GM, Id, Viewer
from fracas.engine.model.previews import Preview, preview
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move, Note
from fracas.engine.notation.tokenizer import spell
from fracas.engine.papers.asides import without_asides
from fracas.engine.papers.pages import Page, with_picture
from fracas.engine.papers.papers import Papers
from fracas.engine.shared_verbs import redo, undo
from fracas.view.player_export import player_export_records

logger = logging.getLogger("fracas")


class Span(NamedTuple):
    """One conflict: its number at the table, from 1, and its first and last entries."""

    number: int
    first: int
    last: int
    ended: bool


class SeenLog(Generic[S]):
    """The entries whose audience holds the viewer, numbered afresh so that no gap shows."""

    def __init__(self, log: History[S], viewer: Viewer) -> None:
        self.game = log.game
        self._log = log
        self._viewer = viewer

    def snapshot(self) -> "SeenLog[S]":
        """Return a copy that later entries do not change."""
        return SeenLog(self._log.snapshot(), self._viewer)

    @property
    def head(self) -> int:
        return self._log.audiences.number_of(self._viewer, self._log.head)

    @property
    def cache_key(self) -> Viewer:
        """A key that is the same for viewers who see the same things, so that they can share."""
        viewer, told, owners = self._viewer, self._log.audiences.told, self._log.papers.owners
        if viewer.gm:
            return THE_GM
        own = tuple(who for who in viewer.characters if who in told or who in owners)
        return Viewer(False, own, viewer.seat if viewer.seat in owners else "")

    @property
    def papers(self) -> Papers:
        return self._log.papers.seen_by(self._viewer)

    def __getitem__(self, number: int) -> Entry:
        entry = self._log[seq := self._seq_of(number)]
        if entry.is_line_edit:
            entry = entry.but(narration="", part=0, moves=self._changed_by(entry))
        elif any(each in self._log.mended for each in self._log.taken.get(seq, ())):
            return self._undo_as_seen(entry).but(seq=number)
        if self._viewer.gm or not self._log.has_secrets:
            return entry
        entry = self._undo_as_seen(entry) if seq in self._log.taken else self._told(entry)
        return entry if entry.seq == number else entry.but(seq=number)

    def _changed_by(self, edit: Entry) -> tuple[int, ...]:
        """Return the entry that an edit changes, and any undo or redo that quotes it."""
        seq = edit.moves[0]
        retelling = (each for each, moves in self._log.taken.items() if seq in moves)
        return tuple(self.number_of(each) for each in (seq, *retelling) if self._sees(each))

    def _told(self, entry: Entry) -> Entry:
        if not (seen := entry.seen):
            return entry.but(events=())
        story = self._own(seen.story, entry.seq)
        dice = entry.dice if story and _dice_in(story) == _dice_in(entry.story) else ()
        mover = {"who": GM, "speaker": "GM"} if seen.nameless else {}
        line = seen.line if story or entry.narration else ""
        return entry.but(line=line, story=story, dice=dice, events=(), seen=None, **mover)

    def _own(self, story: Iterable[Beat], seq: int) -> tuple[Beat, ...]:
        viewer = self._log.audiences.as_of(self._viewer, seq)
        return tuple(beat for beat in story if viewer.is_in(beat.audience))

    def _undo_as_seen(self, entry: Entry) -> Entry:
        """Reword an undo or a redo, to count and list only the moves that this viewer saw."""
        moves = [self.number_of(seq) for seq in self._log.taken[entry.seq] if self._sees(seq)]
        count = f" {len(moves)}" if len(moves) > 1 and entry.kind == "undo" else ""
        mover = "The GM" if entry.who == GM else entry.speaker
        last, stored = map(self.__getitem__, moves[-RETOLD:]), entry.summary.text
        story = undo_redo.story(entry.kind, mover, len(moves), last, stored)
        line = f"{spell(entry.speaker)}: {entry.kind}{count}"
        return entry.but(line=line, story=story, moves=tuple(moves), retracts=0, skips=0)

    def _sees(self, seq: int) -> bool:
        return self._log.audiences.is_for(self._viewer, seq)

    def lines(self, number: int) -> Sequence[Line]:
        """Return the lines of an entry that this viewer may mend, by part. Some may be empty."""
        if not 0 < number <= self.head:
            return ()
        lines = self._log.lines(seq := self._seq_of(number))
        if self._viewer.gm:
            return lines
        return lines[:1] if is_own(self._log, seq, GM, self._viewer) else ()

    def is_struck(self, entry: Entry) -> bool:
        """Whether its narration is struck, or for the GM any of its lines."""
        if not (lines := self._log.mended.get(self._seq_of(entry.seq))):
            return False
        return any(
            each.written and not each.words for each in lines[: None if self._viewer.gm else 1]
        )

    def author(self, entry: Entry) -> str:
        """Return the name of the character whose player may mend an entry, or `GM`."""
        return self._log.state.name(author_of(self._log, entry))

    def quoted_in(self, entry: Entry, beat: Beat) -> Quotation | None:
        """Return the words of a beat, if it is a line that a prepared scene narrated."""
        if not (found := quotation(beat)):
            return None
        lines = self._log.lines(self._seq_of(entry.seq))
        return found if any(found.words == line.words for line in lines) else None

    @property
    def next_episode(self) -> int:
        """The number that `GM: episode` would give."""
        return self._log.timeline.next_episode(self._log.undone)

    @property
    def first_episode(self) -> Entry | None:
        """The move that last named Episode 1."""
        episodes = self._log.timeline.episodes.items()
        seqs = [seq for seq, each in episodes if each.number == 1 and seq not in self._log.undone]
        return self[self.number_of(seqs[-1])] if seqs else None

    @property
    def play_began(self) -> int:
        """The number of the first move of play. What came before it was setting up."""
        first = self._log.timeline.first_play(self._log.undone)
        return self.number_of(first) if first else self.head + 1

    def reminder(self, now: int, ahead: bool = False) -> Reminder | None:
        """Return the Previously that is due. Convert the entries in it with `number_of`."""
        return reminder(self._log, now, ahead)

    def handout(self, number: int, page: int) -> Page | None:
        """Return a page as it was when that entry showed it."""
        shown = self._log.timeline.handouts.get((self._seq_of(number), page))
        return shown and shown.but(text=without_asides(shown.text), earlier=())

    def kept(self, picture: str) -> str:
        """Return a picture's id, or "" if its file has been erased."""
        return picture if picture in self._log.papers.album else ""

    @property
    def backdrops(self) -> list[tuple[int, str]]:
        """The pictures that were put on the table itself, each with its entry."""
        backdrops = self._log.timeline.backdrops.items()
        return [(self.number_of(seq), each) for seq, each in backdrops if self.kept(each)]

    @property
    def pictures(self) -> set[str]:
        """The pictures that everyone has been shown, which stay in the recap."""
        log = self._log
        return {each for seq, each in log.timeline.pictures if seq not in log.undone}

    def to_undo(self, who: Id) -> Entry | None:
        """Return the move that an undo by this mover would reach, whoever made it."""
        seq = undo_redo.last_move(self._log, who, self._viewer)
        return self[self.number_of(seq)] if seq else None

    def can_undo(self, who: Id) -> bool:
        last = undo_redo.last_move(self._log, who, self._viewer)
        if not last or who not in (GM, self._log[last].who):
            return False  # as for most seats after most moves, so no refusal is worded
        try:
            undo_redo.undoable(self._log, who, 1, self._viewer)
        except Refusal:
            return False
        return True

    @property
    def to_redo(self) -> Sequence[int]:
        """The entries that a redo would put back. Only the GM is told of any."""
        return self._log.redoable[-1] if self._viewer.gm and self._log.redoable else ()

    def moves_from(self, number: int) -> list[int]:
        """Return the numbers of the moves in force, from an entry on."""
        moves = self._log.live_from(max(1, self._seq_of(number)))
        return [self.number_of(seq) for seq in moves if self._sees(seq)]

    def preview(self, move: Move) -> Preview:
        """Return what a move would cost, by what this viewer sees, or refuse it."""
        if move.verb in line_edit_verbs.VERBS:
            line_edit_of(self._log, move, self._viewer)
            return Preview([], None)
        if move.verb not in (undo, redo):
            return preview(self.game, self.seen(self._log.state), move, self.papers, self._viewer)
        moves = undo_redo.moves_of(self._log, move, self._viewer)
        last = (self[self.number_of(seq)] for seq in moves[-RETOLD:])
        story = undo_redo.story(move.verb.word, called(self._log.state, move.who), len(moves), last)
        return Preview([Note(str(beat)) for beat in story], None)

    def between(self, after: int, last: int) -> list[Entry]:
        return [self[number] for number in range(after + 1, min(last, self.head) + 1)]

    def number_of(self, seq: int) -> int:
        """Return the viewer's number for an entry, or for the last they saw before it."""
        return self._log.audiences.number_of(self._viewer, seq)

    def number_in(self, other: "SeenLog[S]", number: int) -> int:
        """Return another viewer's number for one of this viewer's entries."""
        return other.number_of(self._seq_of(number))

    def stands(self, number: int) -> bool:
        return self._log.stands(self._seq_of(number))

    def is_undone(self, entry: Entry) -> bool:
        return self._seq_of(entry.seq) in self._log.undone

    def standing(self, newest_first: bool = False) -> Iterator[Entry]:
        """Yield the moves that are not undone, reading each only when it is asked for."""
        live = self._log.live
        for place in range(1, len(live))[:: -1 if newest_first else 1]:
            if self._seq_of(number := self.number_of(live[place])) == live[place]:
                yield self[number]

    def conflict_at(self, number: int) -> Span | None:
        """Return the conflict that was running at an entry, or that it began or ended."""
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

    def replayed_moves(self, since: int = 1) -> Iterator[tuple[Entry, S, S]]:
        """Yield each move that is not undone, with the guessed states before and after it."""
        for entry, states, _ in self._log.replayed_moves(self._seq_of(since)):
            if self._sees(entry.seq):
                seen = entry if self._viewer.gm else self._told(entry)
                before, after = self.seen(states[0]).guessed(), self.seen(states[-1]).guessed()
                yield seen.but(seq=self.number_of(entry.seq)), before, after

    def retold(self, tell: Tell[S], since: int = 1) -> Iterator[Entry]:
        """Yield each move that is not undone, with its story worded again by `tell`."""
        for entry, states, events in self._log.replayed_moves(self._seq_of(since)):
            if not self._sees(entry.seq):
                continue
            seen = entry if self._viewer.gm else self._told(entry)
            if self._may_retell(entry, events):
                steps = zip(states, events, strict=False)
                try:
                    seen = seen.but(story=self._retell(entry.seq, steps, tell))
                except Exception:  # an imported or a plug-in's event may fail in any way
                    logger.debug("Entry %d keeps its stored story.", entry.seq, exc_info=True)
            yield seen.but(seq=self.number_of(entry.seq))

    def _may_retell(self, entry: Entry, events: Sequence[Event]) -> bool:
        """Whether a move can be worded again. For players, a plug-in's events are unsafe."""
        if entry.seen and not self._viewer.gm:
            return not any(isinstance(each, self.game.secrecy.unguarded) for each in events)
        return not entry.past

    def _retell(
        self, seq: int, steps: Iterable[tuple[S, Event]], tell: Tell[S]
    ) -> tuple[Beat, ...]:
        if self._viewer.gm:
            return tuple(told_to_gm(steps, tell))
        return self._own(told_to_players(self.game, steps, tell), seq)

    @property
    def last_move(self) -> Entry | None:
        return next(self.standing(newest_first=True), None)

    @property
    def last_heading(self) -> Entry | None:
        """The move that began this part of the story."""
        log = self._log
        seqs = (s for s in reversed(log.headings) if log.stands(s) and self._sees(s))
        return next((e for seq in seqs if (e := self[self.number_of(seq)]).is_heading), None)

    def seen(self, state: S) -> S:
        """Return one of this log's states as the viewer sees it."""
        state = self.game.view(state, self._viewer)
        has_gaps = not self._viewer.gm and self._unseen
        return self.game.secrecy.renumber(state, self.number_of) if has_gaps else state

    def state_after(self, number: int) -> S:
        return self.seen(self._log.state_after(self._seq_of(number)))

    def last_throw(self, number: int | None = None) -> Throw | None:
        """Return the last throw in force that this viewer saw, now or by that entry."""
        log, until = self._log, self._log.head if number is None else self._seq_of(number)
        for seq, throw in reversed(log.throws):
            is_in_force = seq <= until and seq not in log.undone
            if is_in_force and log.audiences.as_of(self._viewer, seq).is_in(throw.audience):
                return throw
        return None

    def play_json(self, state: S, number: int | None = None) -> dict[str, Any]:
        """Return one of this viewer's states as JSON, without the papers, which may be long."""
        throw = self.last_throw(number)
        thrown = {"last_throw": throw and {"faces": list(throw.faces), "total": throw.total}}
        return self.game.as_json(state) | with_picture(self.papers.backdrop) | thrown

    def papers_json(self) -> dict[str, Any]:
        shown: dict[str, Any] = {"notebook": self.papers.notebook_json}
        if self._viewer.gm:
            scenes = listed_scenes(self.game, self._log.state, self.papers)
            shown["scenes"] = [scene.as_json for scene in scenes]
        return shown

    @property
    def records(self) -> Iterable[str]:
        """The entries in their stored form."""
        state = self.seen(self._log.state)
        is_open = state is self._log.state and state.options.foe_sheets == "open"
        has_secrets = self._log.has_secrets or self.game.secrecy.private
        if self._viewer.gm or (is_open and not has_secrets):
            return self._log.records
        entries, throw = (self[number] for number in range(self.head + 1)), self.last_throw()
        return player_export_records(
            self.game, state.guessed(), self.papers, throw, entries, self.stands
        )

    @property
    def _unseen(self) -> Sequence[int]:
        return self._log.audiences.unseen_by(self._viewer)

    def _seq_of(self, number: int) -> int:
        return self._log.audiences.seq_of(self._viewer, number)


def gm_json(log: History[Any]) -> dict[str, Any]:
    """Return the state and the papers as JSON, as the GM sees them."""
    seen = SeenLog(log, THE_GM)
    return seen.play_json(log.state) | seen.papers_json()


def _dice_in(story: Iterable[Beat]) -> int:
    return sum(len(beat.dice) for beat in story)
