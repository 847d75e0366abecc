"""A log's entries, which are only ever added, and the state and papers that they lead to."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Generic, get_origin

from fracas.engine.campaign.notebook import PageFiled
from fracas.engine.campaign.pictures import with_portraits
from fracas.engine.campaign.scene_prep import SceneFiled
from fracas.engine.campaign.scene_start import SceneRun
from fracas.engine.campaign.throws import Throw, Thrown
from fracas.engine.log.audiences import Audiences
from fracas.engine.log.entry import Entry, load_events
from fracas.engine.log.lines import Line, lines_of, reworded, reworded_event
from fracas.engine.log.old_formats import OlderEntries, is_older
from fracas.engine.log.records import Records
from fracas.engine.log.snapshots import Snapshots
from fracas.engine.log.timeline import Timeline, numbered
from fracas.engine.model.events import Event, PaperEvent, Talk
from fracas.engine.model.game import Game
from fracas.engine.model.ids import ANYONE, GM, Id
from fracas.engine.model.state import S
from fracas.engine.papers.asides import asides
from fracas.engine.papers.papers import NO_PAPERS

_CHECKPOINT = 64  # moves between kept states, so that an undo replays only a few
_RECENT_BYTES = 1_000_000  # of an entry that is kept parsed. A whole adventure is not


class History(Snapshots, Generic[S]):
    def __init__(self, game: Game[S]) -> None:
        self.game = game
        self.state: S = game.state(game.options())
        self.papers = NO_PAPERS
        self.audiences = Audiences()
        self.has_secrets = False  # whether any entry is not the same for everyone

        self.records = Records()  # entries in their stored form, which is the smallest
        self.head = -1  # the last entry's `seq`
        self.size = 0  # of the records, in bytes
        self.by_players = Counter[Id]()  # how much of that a player sent, for each character

        self.live: list[int] = []  # the opening, and the moves of play that are not undone
        self.bounds: list[int] = []  # those of them that began a conflict and ended it, by turns
        self.undone: set[int] = set()
        self.taken: dict[int, Sequence[int]] = {}  # the moves of each undo and redo
        self.redoable: list[Sequence[int]] = []  # those of the undos that can be put back

        self.talk: dict[int, Id | None] = {}  # who made each move that is no move of the rules
        self.mended: dict[int, tuple[Line, ...]] = {}  # the lines of each entry that has been
        self.headings: list[int] = []  # the entries that begin a new part of the story
        self.throws: list[tuple[int, Throw]] = []  # each with its entry
        self.timeline = Timeline(game)

        self._checkpoints = [self.state]
        self._older = OlderEntries()
        self._ids_used = 0
        self._renamed = ""
        # The last two entries and the last heading, which every screen asks for after every move.
        self._recent: dict[int, Entry] = {}

    def __getitem__(self, seq: int) -> Entry:
        """Return an entry with any edits applied. Its record keeps it as first written."""
        entry = self._recent.get(seq) or Entry.read(self.records[seq])
        if seq in self.timeline.episodes:
            entry = numbered(entry, self.timeline.episodes[seq].number)
        return reworded(entry, self.mended[seq]) if seq in self.mended else entry

    def lines(self, seq: int) -> tuple[Line, ...]:
        """Return the lines of people's words in an entry, by part."""
        return self.mended.get(seq) or lines_of(self[seq])

    def events_of(self, entry: Entry) -> list[Event]:
        events = self._older.events.get(entry.seq) or load_events(self.game, entry.events)
        lines = self.mended.get(entry.seq)
        return [reworded_event(event, lines) for event in events] if lines else events

    def stands(self, seq: int) -> bool:
        return self._place(seq) is not None

    def state_after(self, seq: int) -> S:
        """Return the state just after a move in force. For any other entry, return the latest."""
        place = self._place(seq)
        return self.state if place is None else self._replay(place + 1)

    def state_with(self, first: int, moves: Sequence[int]) -> S:
        """Return the state if these were the only moves in force from entry `first` on."""
        state = self._replay(bisect_left(self.live, first))
        for seq in moves:
            state = self._applied(state, self[seq])
        return self._as_now(state)

    def live_from(self, seq: int) -> list[int]:
        return self.live[bisect_left(self.live, seq) :]

    def replayed_moves(self, since: int = 1) -> Iterator[tuple[Entry, list[S], list[Event]]]:
        """Yield each move in force, with the states before each event and after the last."""
        first = bisect_left(self.live, since, lo=1)
        states = [self._replay(first)]
        for seq in self.live[first:]:
            entry, states = self[seq], states[-1:]
            events = self.events_of(entry)
            for event in events:
                states.append(event.apply(states[-1]))
            yield entry, states, events

    def append(self, entry: Entry, state: S | None = None, record: str = "") -> None:
        """Add an entry. Its state and its record are computed, unless they are passed in."""
        seq, cast = entry.seq, self.state.characters
        if seq != len(self.records) or (entry.kind == "opening") != (seq == 0):
            raise ValueError(f"entry {len(self.records)} is missing")
        if entry.kind in ("undo", "redo"):
            self._take(entry)
        elif entry.kind in ("opening", "move", "paper"):
            self._play(entry, state)
        elif entry.is_line_edit:
            self._mend(entry)
        self.papers = self.papers.under(self.state.progress)
        self.papers = self.papers.following_cast(cast, self.state.characters)
        if entry.handover:
            self.audiences.hand_over(seq, *entry.handover)
            self.papers = self.papers.handed_over(*entry.handover)
        if entry.title:
            self._renamed, self.state = entry.title, self.state.but(title=entry.title)
        if entry.audience is not None or entry.seen:
            about = (
                entry.moves if entry.is_line_edit and not entry.part else self.taken.get(seq, ())
            )
            self.audiences.add(entry, about)
            self.has_secrets = True
        self._record(entry, record or entry.record())

    def _record(self, entry: Entry, record: str) -> None:
        self.records.append(record)
        self.head = entry.seq
        size = len(record.encode()) + 2  # an export puts each on a line
        self.size += size
        if entry.role == "player":
            for who in [entry.who] if entry.who is not None else (entry.audience or ())[:1]:
                self.by_players[who] += size
        if entry.is_heading:
            self.headings.append(entry.seq)
        kept = (entry.seq - 1, *self.headings[-1:])
        self._recent = {s: e for s, e in self._recent.items() if s in kept}
        if size <= _RECENT_BYTES:
            self._recent[entry.seq] = entry

    def _play(self, entry: Entry, state: S | None) -> None:
        """Apply a move, or a change to the papers, or an entry that has both."""
        kinds = [self.game.events.get(name) for name, _ in entry.events]
        kinds = [get_origin(kind) or kind for kind in kinds]  # one that holds a sheet is generic
        of_rules = [
            k for k in kinds if not (isinstance(k, type) and issubclass(k, Talk | PaperEvent))
        ]
        # Most moves are wholly of the rules, and come with their state.
        is_plain = state is not None and len(of_rules) == len(kinds) and SceneRun not in kinds
        events = [] if is_plain else load_events(self.game, entry.events)
        is_play = entry.kind != "paper"
        if is_older(entry):
            stored, state = events or load_events(self.game, entry.events), None
            events = self._older.update(self.game, self.state, self.papers, entry, stored)
            of_rules = [each for each in events if not isinstance(each, Talk | PaperEvent)]
            is_play = not all(isinstance(each, PaperEvent) for each in events)
        if state is None:
            state = self.state
            for event in events:
                state = event.apply(state)
        self._reset_reused_ids(entry.seq, len(state.characters))
        self._file(entry, events)
        if entry.kind == "opening":
            self.has_secrets |= self.game.view(state, ANYONE) is not state
        if not is_play:
            self.state = state
            return
        self._stand(entry.seq, state)
        if number := entry.episode:  # older logs did not count a first evening that had no name
            entry = numbered(entry, max(number, self.timeline.next_episode(self.undone)))
        self.timeline.add(entry)
        if of_rules:
            self.redoable = []
        elif not entry.past:
            self.talk[entry.seq] = entry.who

    def _reset_reused_ids(self, seq: int, cast: int) -> None:
        """Clear what belonged to an undone character whose id is being used again."""
        for who in range(len(self.state.characters), min(cast, self._ids_used)):
            self.audiences.hand_over(seq, who, ())
            self.papers = self.papers.forgetting(who)
        self._ids_used = max(self._ids_used, cast)

    def _file(self, entry: Entry, events: Sequence[Event]) -> None:
        for event in events:
            self.timeline.note(entry, event, self.papers, self.undone)
            if isinstance(event, PaperEvent):
                self.papers = event.file(self.papers)
                self.has_secrets |= _is_secret(event)
            elif isinstance(event, Thrown):
                self.throws.append((entry.seq, event.throw))

    def _mend(self, entry: Entry) -> None:
        (seq,), part, words = entry.moves, entry.part, entry.narration
        if not (0 < seq < entry.seq and part >= 0):
            raise ValueError(f"entry {entry.seq} mends a line that is not there")
        lines = list(self.lines(seq))
        old = lines[part]
        before = old.words if old.words not in ("", words) else old.before
        lines[part] = Line(old.written, words, before, overruled=entry.who == GM)
        self.mended[seq] = tuple(lines)
        self.has_secrets = True  # the old words are now the GM's alone
        if seq in self.bounds[::2][-1:]:  # the state holds the stakes of the last conflict
            self._replace_moves(seq, self.live_from(seq))

    def _take(self, entry: Entry) -> None:
        """Apply an undo or a redo."""
        moves: Sequence[int] = entry.moves
        if entry.kind == "redo":
            if not self.redoable or self.redoable.pop() != moves:
                raise ValueError(f"entry {entry.seq} puts back moves that were not taken")
            self.undone.difference_update(moves)
        elif moves:
            if not (all(map(self.stands, moves)) and 0 < moves[0] == min(moves)):
                raise ValueError(f"entry {entry.seq} takes back moves that are not there")
            self.redoable.append(moves)
            self.undone.update(moves)
        else:
            moves, self.papers = self._older.undo(entry, self.live, self.papers)
            self.redoable = []
            self.undone.update(moves)
        self.taken[entry.seq] = moves
        self._replace_moves(moves[0], sorted({*self.live_from(moves[0]), *moves} - self.undone))

    def _replace_moves(self, first: int, moves: Sequence[int]) -> None:
        """Make these the only moves in force from entry `first` on."""
        keep = bisect_left(self.live, first)
        self.state = self._replay(keep)
        del self.live[keep:], self._checkpoints[keep // _CHECKPOINT + 1 :]
        del self.bounds[bisect_left(self.bounds, first) :]
        for seq in moves:
            self._stand(seq, self._applied(self.state, self[seq]))
        self.state = self._as_now(self.state)

    def _stand(self, seq: int, state: S) -> None:
        self.state = state
        self.live.append(seq)
        if self.game.is_fighting(state) != len(self.bounds) % 2:
            self.bounds.append(seq)
        if len(self.live) % _CHECKPOINT == 0:
            self._checkpoints.append(state)

    def _place(self, seq: int) -> int | None:
        place = bisect_left(self.live, seq)
        return place if self.live[place : place + 1] == [seq] else None

    def _replay(self, count: int) -> S:
        """Return the state after the first `count` live entries."""
        if count == len(self.live):
            return self.state
        state = self._checkpoints[count // _CHECKPOINT]
        for seq in self.live[count - count % _CHECKPOINT : count]:
            state = self._applied(state, self[seq])
        return self._as_now(state)

    def _as_now(self, state: S) -> S:
        """Give a replayed state today's title and portraits, which no undo changes."""
        state = with_portraits(state, self.papers)
        return state.but(title=self._renamed) if self._renamed else state

    def _applied(self, state: S, entry: Entry) -> S:
        for event in self.events_of(entry):
            state = event.apply(state)
        return state


def _is_secret(event: PaperEvent) -> bool:
    if isinstance(event, PageFiled):
        return bool(event.page.seal or asides(event.page.text))
    return isinstance(event, SceneFiled)
