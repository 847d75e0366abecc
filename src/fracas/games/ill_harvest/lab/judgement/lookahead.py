"""Looking some exchanges ahead, and judging what is found there."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from math import comb, inf
from random import Random
from time import monotonic
from typing import NamedTuple

from fracas.games.ill_harvest.lab.judgement.evaluation import evaluate
from fracas.games.ill_harvest.lab.judgement.plays import Play, plays, refilled
from fracas.games.ill_harvest.lab.model.hands import MOST_DICE, count
from fracas.games.ill_harvest.lab.model.packing import pack_hand
from fracas.games.ill_harvest.lab.model.position import (
    FIRST_WON,
    ROLL,
    Position,
    Rules,
    roll,
    side_of,
)
from fracas.games.ill_harvest.lab.model.rolls import falls

WIDTH = 8  # plays weighed at each choice
GLANCES = 400  # for one hint, or one chance
_FALLS = 21  # ways for dice to fall that are each looked at. Past that, so many are drawn
_OPTIMISM = 0.5  # how much a fallible opponent counts, beside a perfect one


class Weighed(NamedTuple):
    play: Play
    chance: float  # for the mover's side, under best play
    hope: float  # that it wins outright against a fallible opponent

    @property
    def merit(self) -> float:
        return (1 - _OPTIMISM) * self.chance + _OPTIMISM * self.hope


def at_a_glance(options: Sequence[Play], side: int, rules: Rules) -> list[Weighed]:
    """Each play, judged when its exchange is over.

    A perfect opponent replies as suits them best, and a fallible one in the obvious way.
    """
    judged = evaluate([each for play in options for each in play.outcomes], rules)
    shares = [1 - each[0] if side else each[0] for each in judged]
    found, end = [], 0
    for play in options:
        start, end = end, end + len(play.outcomes)
        found.append(Weighed(play, min(shares[start:end]), judged[start][1 + side]))
    return found


class _Spent(Exception):
    """No glances are left."""


class Lookahead:
    """A search a few exchanges deep. Its budget is in positions judged, so it is repeatable."""

    def __init__(self, rules: Rules, glances: int = GLANCES, deadline: float = inf) -> None:
        self._rules = rules
        self._glances = glances
        self._deadline = deadline

    def weigh(self, options: Sequence[Play], side: int) -> list[Weighed]:
        """The most promising plays, each looked into as deeply as the effort allows."""
        found = at_a_glance(options, side, self._rules)
        with suppress(_Spent):
            for depth, kept in enumerate((12, 6, 3, 2), 1):
                hopeful = sorted(found, key=lambda each: -each.merit)[:kept]
                found = [
                    each._replace(chance=self._worst(each.play, side, depth, 0, 1))
                    for each in hopeful
                ]
        return found

    def chance(self, at: Position) -> float:
        """The first side's share."""
        outcome = refilled(at.copy())
        found = self._value(outcome, 0, 0, 0, 1)
        with suppress(_Spent):
            for depth in range(1, 6):
                found = self._value(outcome, 0, depth, 0, 1)
        return found

    def _worst(self, play: Play, side: int, depth: int, alpha: float, beta: float) -> float:
        worst = 1.0
        for outcome in play.outcomes:
            worst = min(worst, self._value(outcome, side, depth, alpha, min(beta, worst)))
            if worst <= alpha:
                break
        return worst

    def _value(self, outcome: Position, side: int, depth: int, alpha: float, beta: float) -> float:
        """A side's share. One that is not between `alpha` and `beta` is only a bound."""
        if not depth or outcome.phase >= FIRST_WON:
            share = evaluate([outcome], self._rules)[0][0]
            return 1 - share if side else share
        self._glances -= 1
        if self._glances < 0 or monotonic() > self._deadline:
            raise _Spent
        if outcome.phase == ROLL:
            return self._over_the_rolls(outcome, side, depth - 1)
        mine = side_of(outcome, outcome.actor)
        if mine != side:
            alpha, beta = 1 - beta, 1 - alpha
        options = at_a_glance(plays(outcome, self._rules, WIDTH), mine, self._rules)
        options.sort(key=lambda each: -each.chance)
        best = options[0].chance
        if depth > 1 and best < 1:
            best = 0
            for each in options[: 2 + depth]:
                best = max(best, self._worst(each.play, mine, depth - 1, max(alpha, best), beta))
                if best >= beta:
                    break
        return best if mine == side else 1 - best

    def _over_the_rolls(self, at: Position, side: int, depth: int) -> float:
        seats = [seat for seat, dice in enumerate(at.rolling) if dice]
        if any(count(at.hands[seat]) + at.rolling[seat] > MOST_DICE for seat in seats):
            return self._value(at, side, 0, 0, 1)
        deals, weights = [], []
        for hands, weight in _deals(tuple(at.rolling[seat] for seat in seats), self._rules.die):
            deals.append(dealt(at, hands))
            weights.append(weight)
        if depth:
            shares = [self._value(each, side, depth, 0, 1) for each in deals]
        elif at.owed:  # only its Answer can be judged
            shares = [self._value(each, side, 1, 0, 1) for each in deals]
        else:
            shares = [abs(side - each[0]) for each in evaluate(deals, self._rules)]
        return sum(s * weight for s, weight in zip(shares, weights, strict=True)) / sum(weights)


def dealt(at: Position, hands: Iterable[int]) -> Position:
    """Return the position once these dice have fallen, for each in turn who is about to roll."""
    then = at.copy()
    for dice in hands:
        then.actor = next(seat for seat, rolling in enumerate(then.rolling) if rolling)
        roll(then, dice)
    return then


@lru_cache(1000)
def _deals(counts: tuple[int, ...], die: int) -> list[tuple[tuple[int, ...], int]]:
    """Every way for a few dice to fall, or a sample in which each die shows its faces evenly."""
    if len(counts) == 1 and comb(counts[0] + die - 1, die - 1) <= _FALLS:
        return [((pack_hand(hand),), weight) for hand, weight in falls(counts[0], die)]
    random, rounds = Random(0), -(-_FALLS * len(counts[:3]) // die)
    faces = list(range(1, die + 1)) * rounds
    hands = [
        zip(*[random.sample(faces, len(faces)) for _ in range(dice)], strict=True)
        for dice in counts
    ]
    return [(tuple(map(pack_hand, deal)), 1) for deal in zip(*hands, strict=True)]
