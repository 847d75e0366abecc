"""The plays in a position that are worth a look, and where the model says that each leads.

It leaves out those that are seldom good: all Traits but the largest, wasteful Answers, and the
Challenges that promise least.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from fracas.games.ill_harvest.lab.model.hands import ANY, count, next_part, pips, totals
from fracas.games.ill_harvest.lab.model.packing import KEPT, faces_of, pack_hand, traits_in
from fracas.games.ill_harvest.lab.model.position import (
    ANSWER,
    EXHAUST,
    GO_OUT,
    PASS,
    PUT_FORWARD,
    TURN,
    Position,
    Rules,
    exhaust,
    gain,
    make_move,
    opponents,
    takes_advantage,
)

_MOST_PARTS = 150  # of a hand, that are tried as Answers


class Play(NamedTuple):
    aim: int
    dice: int
    outcomes: list[Position]  # of a Challenge, one for each reply; the obvious reply's first


def plays(at: Position, rules: Rules, width: int) -> list[Play]:
    """On a turn, or for an Answer. `width` bounds the Challenges and the Answers."""
    if at.phase == ANSWER:
        return [play(at, rules, *move) for move in _replies_at(at, rules, width)]
    found = []
    for _, target, dice in _challenges(at, rules)[:width]:
        asked = after(at, rules, target, dice)
        replies = _replies_at(asked, rules, 2 + width // 12)
        found.append(Play(target, dice, [after(asked, rules, *move) for move in replies]))
    others = [(PASS, 0), *exhausts(at.reserves[at.actor])]
    return found + [play(at, rules, *move) for move in others]


def play(at: Position, rules: Rules, aim: int, dice: int) -> Play:
    return Play(aim, dice, [after(at, rules, aim, dice)])


def after(at: Position, rules: Rules, aim: int, dice: int) -> Position:
    then = at.copy()
    make_move(then, rules, aim, dice)
    return refilled(then)


def refilled(at: Position) -> Position:
    """Each empty hand Exhausts for its largest Trait, rather than yield."""
    if at.phase < TURN and not at.owed:
        for seat, reserve in enumerate(at.reserves):
            if reserve and not (at.hands[seat] or at.rolling[seat]):
                exhaust(at, seat, traits_in(reserve)[0])
    return at


def exhausts(reserve: int) -> list[tuple[int, int]]:
    return [(EXHAUST, trait) for trait in traits_in(reserve)[:1]]


def _challenges(at: Position, rules: Rules) -> list[tuple[int, int, int]]:
    """Each with its `gain` and its target, the most promising first."""
    rated, foes = [], opponents(at, at.actor)
    mine = bids(at.hands[at.actor], rules.most)
    for target in (*range(at.turn, at.seats), *range(at.turn)):
        if foes >> target & 1:
            gains = _gains_against(at.hands[target], rules)
            rated += [(gains(*shape), target, dice) for shape, dice in mine]
    return sorted(rated, key=itemgetter(0), reverse=True)


@lru_cache(KEPT)
def bids(hand: int, most: int) -> list[tuple[tuple[int, int], int]]:
    """Every Challenge of a few dice, and the highest of each greater size; with total and size."""
    held = count(hand)
    few = min(most, 4 if held <= 8 else 3 if held <= 16 else 2)
    large = [pack_hand(faces_of(hand)[:size]) for size in range(few + 1, min(most, held) + 1)]
    every = [*sorted(_parts(hand, few, ANY), key=count), *large]
    return [((pips(dice), count(dice)), dice) for dice in every]


@lru_cache(KEPT)
def _gains_against(hand: int, rules: Rules) -> Callable[[int, int], int]:
    """The `gain` of a Challenge to one hand, by its total and size."""
    return cache(partial(gain, rules, hand, totals(hand)))


def _replies_at(at: Position, rules: Rules, width: int) -> list[tuple[int, int]]:
    return _replies(at.hands[at.actor], at.reserves[at.actor], at.owed, at.against, rules, width)


@lru_cache(KEPT)
def _replies(
    hand: int, reserve: int, owed: int, against: int, rules: Rules, width: int
) -> list[tuple[int, int]]:
    """The first is the obvious one: the fewest dice that will do, or an Exhaust to stay in."""
    if pips(hand) < owed:
        # To go out may save a Breath.
        return exhausts(reserve) if reserve and width <= 3 else [*exhausts(reserve), (GO_OUT, 0)]

    def price(dice: int) -> tuple[float, int]:
        gains = takes_advantage(rules, count(dice), against)
        return pips(dice) - (rules.advantage * rules.die / 2 if gains else 0), count(dice)

    tried = islice(_parts(hand, ANY, owed), _MOST_PARTS)
    answers = sorted((dice for dice in tried if pips(dice) >= owed), key=price)
    chosen = dict.fromkeys([min(answers, key=count), *answers[:width]])
    return [(PUT_FORWARD, dice) for dice in chosen] + exhausts(reserve)


def _parts(hand: int, most: int, enough: int) -> Iterator[int]:
    part = 0
    while part := next_part(hand, part, most, enough):
        yield part
