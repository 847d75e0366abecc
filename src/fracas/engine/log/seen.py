"""A log as one viewer may see it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic

from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import S
from fracas.engine.model.viewer import Viewer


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
    def is_whole(self) -> bool:
        return not self._log.unseen_by(self._viewer)

    def __getitem__(self, number: int) -> Entry:
        entry = self._log[self._seq_of(number)]
        return entry if entry.seq == number else entry.but(seq=number)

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

    def retold(self, tell: Callable[[S, Sequence[Event]], Iterable[Beat]]) -> Iterator[Entry]:
        """The moves that are not undone, each with its story told afresh from its events."""
        for entry, before, events in self._log.retraced():
            if self._viewer.is_in(entry.audience):
                try:
                    story = tuple(tell(before, events))
                except Exception:  # an imported event may apply, and still make no sense
                    story = entry.story
                yield entry.but(seq=self.number_of(entry.seq), story=story)

    @property
    def last_move(self) -> Entry | None:
        return next(self.standing(newest_first=True), None)

    def state_after(self, number: int) -> S:
        return self.game.view(self._log.state_after(self._seq_of(number)), self._viewer)

    @property
    def records(self) -> list[str]:
        """The entries in their stored form."""
        if self.is_whole:
            return self._log.records
        return [entry.record() for entry in self.between(-1, self.head)]

    def _seq_of(self, number: int) -> int:
        unseen = self._log.unseen_by(self._viewer)
        return number + bisect_right(range(len(unseen)), number, key=lambda n: unseen[n] - n)
