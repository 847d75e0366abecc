"""Which entries of a log each viewer is told of."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple, Self

from fracas.engine.log.entry import Entry
from fracas.engine.log.snapshots import Snapshots
from fracas.engine.model.ids import Audience, Id, Viewer


class _Handover(NamedTuple):
    seq: int
    who: Id
    heirs: tuple[Id, ...]


class Audiences(Snapshots):
    def __init__(self) -> None:
        self.told: set[Id] = set()  # who have been told something that not everyone was
        self._private: dict[int, Audience] = {}
        self._about: dict[int, Sequence[int]] = {}  # the moves of each private undo, redo or mend
        self._unseen: dict[Viewer, list[int]] = {}
        self._handovers: list[_Handover] = []

    def snapshot(self) -> Self:
        copied = super().snapshot()
        copied._unseen = {viewer: unseen[:] for viewer, unseen in self._unseen.items()}
        return copied

    def of(self, seq: int) -> Audience:
        return self._private.get(seq)

    def add(self, entry: Entry, about: Sequence[int]) -> None:
        """Record an entry's audience. `about` lists the moves that it undoes, redoes or mends."""
        beats = [beat.audience for beat in entry.seen.story] if entry.seen else []
        self.told.update(who for each in (entry.audience, *beats) for who in each or ())
        if entry.audience is None:
            return
        self._private[entry.seq] = entry.audience
        if about:
            self._about[entry.seq] = about
        for viewer, unseen in self._unseen.items():
            if not self.is_for(viewer, entry.seq):
                unseen.append(entry.seq)

    def hand_over(self, seq: int, who: Id, heirs: tuple[Id, ...]) -> None:
        """Keep what `who` was told so far with the `heirs`, away from their next player."""
        self._handovers.append(_Handover(seq, who, heirs))
        self.told.update((who, *heirs))
        self._unseen = {}

    def as_of(self, viewer: Viewer, seq: int) -> Viewer:
        """Return the viewer with the characters that they played at that entry."""
        for handover in reversed(self._handovers):
            if handover.seq <= seq:
                break
            held = tuple(who for who in viewer.characters if who != handover.who)
            is_heir = any(who in handover.heirs for who in held)
            viewer = viewer._replace(characters=(*held, handover.who) if is_heir else held)
        return viewer

    def is_for(self, viewer: Viewer, seq: int) -> bool:
        if viewer.gm or seq not in self._private:
            return True
        if seq in self._about:
            return any(self.is_for(viewer, move) for move in self._about[seq])
        return self.as_of(viewer, seq).is_in(self._private[seq])

    def number_of(self, viewer: Viewer, seq: int) -> int:
        """Return the viewer's number for an entry, or for the last they saw before it."""
        return seq - bisect_right(self.unseen_by(viewer), seq)

    def seq_of(self, viewer: Viewer, number: int) -> int:
        """Return the `seq` of the entry that the viewer knows by this number."""
        if not (unseen := self.unseen_by(viewer)):
            return number
        return number + bisect_right(range(len(unseen)), number, key=lambda n: unseen[n] - n)

    def unseen_by(self, viewer: Viewer) -> Sequence[int]:
        if viewer.gm:
            return ()
        if viewer not in self._unseen:
            self._unseen[viewer] = [seq for seq in self._private if not self.is_for(viewer, seq)]
        return self._unseen[viewer]
