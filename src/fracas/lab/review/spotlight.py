"""Who made the moves, and who did the talking."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fracas.engine.model.ids import Id
from fracas.lab.review.moments import Moment


class Share(NamedTuple):
    name: str
    moves: int
    words: int  # of narration
    share: float  # of the moves


class Spotlight:
    def __init__(self, moments: Iterable[Moment] = ()) -> None:
        self._names: dict[Id, str] = {}
        self._moves: Counter[Id] = Counter()
        self._words: Counter[Id] = Counter()
        for moment in moments:
            self.count(moment)

    def count(self, moment: Moment) -> None:
        self._names[moment.who] = moment.speaker
        self._moves[moment.who] += 1
        self._words[moment.who] += len(moment.narration.split())

    def include(self, who: Id, name: str) -> None:
        """One who never moved is the one that a GM most needs to hear of."""
        self._names[who] = name

    @property
    def shares(self) -> list[Share]:
        total = self._moves.total() or 1
        every = (
            Share(name, self._moves[who], self._words[who], self._moves[who] / total)
            for who, name in self._names.items()
        )
        return sorted(every, key=lambda each: (-each.moves, -each.words))
