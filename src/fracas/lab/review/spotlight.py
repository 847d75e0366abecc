"""Who made the moves, and who did the talking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fracas.engine.model.ids import Id
from fracas.lab.review.moments import Step


class Share(NamedTuple):
    name: str
    moves: int
    words: int  # of narration
    share: float  # of the moves


def spotlight(steps: Sequence[Step], players: Mapping[Id, str] = {}) -> list[Share]:
    """Count each character's moves and words. All `players` are listed, even with none."""
    names = {**{step.who: step.speaker for step in steps}, **players}
    moves, words = Counter(step.who for step in steps), Counter[Id]()
    for step in steps:
        words[step.who] += len(step.narration.split())
    total = len(steps) or 1
    every = (Share(name, moves[who], words[who], moves[who] / total) for who, name in names.items())
    return sorted(every, key=lambda each: (-each.moves, -each.words))
