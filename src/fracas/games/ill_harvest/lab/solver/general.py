"""The search under house rules: any die and any rule for Answers, in plain Python.

Each position has a least and a most that it can be worth, and a sweep narrows them. One sweep
settles a fight that must end. Where even Answers Take the Advantage, play can come back to a
position, and sweeps are repeated until the bounds meet.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import ceil, comb, log
from typing import NamedTuple

from fracas.games.ill_harvest.lab.solver.packing import (
    ANSWER,
    CERTAIN,
    EMPTY_HANDS,
    JUDGE,
    MOST_ROLLED,
    OUT,
    TURN,
    Position,
    Rules,
    pack_hand,
    unpack_hand,
)
from fracas.games.ill_harvest.lab.solver.rolls import falls

MOST_POSITIONS = 600_000  # about 300 MB
MOST_FALLS = 20_000  # of one roll
MOST_PARTS = 5_000  # ways to put forward dice from one hand
_DEEPEST = 150  # moves in one line of a sweep; the next sweep goes on from what this one learned
# Bounds that only approach each other are read to one part in this. Half of it is prime, so that
# no such reading looks like a fraction of dice.
_PARTS = 2 * 1_000_000_007

_Bounds = tuple[int, int]  # for the side named first


class TooWide(Exception):
    """One of the limits above was met."""


class _Node(NamedTuple):
    """What changes in a `Position`."""

    hands: tuple[int, ...]
    reserves: tuple[int, ...]
    phase: int
    turn: int
    passes: int = 0
    actor: int = 0
    size: int = 0
    total: int = 0
    rolling: int = 0


def chance(
    position: Position,
    spend: Callable[[], None],
    side: int,
    alpha: int,
    beta: int,
) -> int:
    """As `search.chance`. `spend` is called for each position searched, and may raise."""
    search = _search(position.rules, position.sides)
    if len(search.known) > MOST_POSITIONS // 2:
        search.known.clear()
    node = _Node._make(position[2:])
    if side:
        return CERTAIN - search.share(node, spend, CERTAIN - beta, CERTAIN - alpha)
    return search.share(node, spend, alpha, beta)


def forget() -> None:
    _search.cache_clear()


class _Search:
    def __init__(self, rules: Rules, sides: tuple[int, ...]) -> None:
        self.rules, self.sides = rules, sides
        self.whole: int = 2 * rules.die ** ceil(log(1e30, rules.die))  # chances divide it exactly
        self.known: dict[_Node, _Bounds] = {}
        self._circular = rules.even and rules.advantage >= 2
        self._close = self.whole // (_PARTS * 1000) if self._circular else 0
        self._swept: set[_Node] = set()
        self._spend: Callable[[], None] = lambda: None

    def share(self, node: _Node, spend: Callable[[], None], alpha: int, beta: int) -> int:
        whole, self._spend = self.whole, spend
        if self._circular:  # a reading must not depend on the question
            alpha, beta = 0, CERTAIN
        alpha, beta = alpha * whole // CERTAIN, -(-beta * whole // CERTAIN)
        while True:
            self._swept.clear()
            low, high = self._bounds(node, alpha, beta, 0)
            if low == high or low >= beta or high <= alpha:
                return _rescaled(high if high <= alpha else low, whole, CERTAIN)
            if high - low <= 10 * self._close:
                return _rescaled(_rescaled(low, whole, _PARTS), _PARTS, CERTAIN)
            spend()

    def _bounds(self, node: _Node, alpha: int, beta: int, moves: int) -> _Bounds:
        """True bounds. They need not meet if they show the value to be outside the window."""
        low, high = self.known.get(node) or (0, self.whole)
        if high - low <= self._close or low >= beta or high <= alpha or moves > _DEEPEST:
            return low, high
        if self._circular and node.phase != ANSWER:
            if node in self._swept:
                return low, high
            self._swept.add(node)
        self._spend()
        if len(self.known) > MOST_POSITIONS:
            raise TooWide
        search = self._rolled if node.rolling else self._played
        least, most = search(node, alpha, beta, moves + 1)
        found = max(low, least), min(high, most)
        if node.phase != ANSWER or any(node.reserves):  # a plain Answer is seldom met twice
            self.known[node] = found
        return found

    def _rolled(self, node: _Node, alpha: int, beta: int, moves: int) -> _Bounds:
        ways, out_of = _falls(node.rolling, self.rules.die)
        whole, hands, actor, rest = self.whole, node.hands, node.actor, (*node[1:-1], 0)
        least, most = 0, whole * out_of
        for dice, weight in ways:
            after = _Node._make((_with(hands, actor, hands[actor] + dice), *rest))
            low, high = self._bounds(after, 0, whole, moves)
            least, most = least + weight * low, most - weight * (whole - high)
            if least >= beta * out_of or most <= alpha * out_of:
                break
        return least // out_of, most // out_of

    def _played(self, node: _Node, alpha: int, beta: int, moves: int) -> _Bounds:
        settled = self._settled(node)
        if isinstance(settled, int):
            return settled, settled
        if settled.phase == TURN and settled != node:  # many lines lead to one turn
            return self._bounds(settled, alpha, beta, moves - 1)
        node, whole = settled, self.whole
        second = self.sides[node.actor]
        if node.phase == TURN and self._wins_outright(node):
            return (0, 0) if second else (whole, whole)
        low = high = whole if second else 0
        for after in self._moves(node):
            if after is None:
                least = most = whole // 2
            elif second:
                least, most = self._bounds(after, alpha, min(beta, high), moves)
            else:
                least, most = self._bounds(after, max(alpha, low), beta, moves)
            if second:
                low, high = min(low, least), min(high, most)
                if high <= alpha:
                    return 0, high
            else:
                low, high = max(low, least), max(high, most)
                if low >= beta:
                    return low, whole
        return low, high

    def _settled(self, node: _Node) -> _Node | int:
        """IH-13: the result if a side has nobody left, or else the next choice."""
        if node.phase == ANSWER:
            return node
        hands, reserves, phase, turn, passes = node[:5]
        while phase >= JUDGE:
            if phase == EMPTY_HANDS and 0 in hands:
                hands = tuple([h if h or r else OUT for h, r in zip(hands, reserves, strict=True)])
                if 0 in hands:
                    return _Node(hands, reserves, phase, turn, 0, hands.index(0))
            standing = {side for side, hand in zip(self.sides, hands, strict=True) if hand != OUT}
            if len(standing) < 2:
                return self.whole * (0 in standing) if standing else self.whole // 2
            phase = EMPTY_HANDS if phase == JUDGE and 0 in hands else TURN
        while hands[turn] == OUT:
            turn = (turn + 1) % len(hands)
        return _Node(hands, reserves, TURN, turn, passes, turn)

    def _opponents(self, node: _Node) -> list[int]:
        mine, hands = self.sides[node.actor], node.hands
        return [n for n, side in enumerate(self.sides) if side != mine and hands[n] != OUT]

    def _wins_outright(self, node: _Node) -> bool:
        last, *others = self._opponents(node)
        if others or node.reserves[last]:
            return False
        bid = sum(unpack_hand(node.hands[node.actor])[: self.rules.most])
        return bid + self.rules.beat > sum(unpack_hand(node.hands[last]))

    def _moves(self, node: _Node) -> Iterator[_Node | None]:
        """Where each move leads. None is the draw of IH-14."""
        hands, reserves, phase, turn, passes, actor, size, total, _ = node
        hand, reserve = hands[actor], reserves[actor]
        following = (turn + 1) % len(hands)

        def gone(then: int) -> _Node:
            return _Node(_with(hands, actor, OUT), _with(reserves, actor, 0), then, turn)

        if phase == TURN:
            for target in self._opponents(node):  # IH-9
                for dice, count, pips in _challenges(hand, self.rules.most):
                    left = _with(hands, actor, hand - dice)
                    yield _Node(left, reserves, ANSWER, following, 0, target, count, pips)
            still_in = len(hands) - hands.count(OUT)
            passed = _Node(hands, reserves, TURN, following, passes + 1, following)
            yield None if passes + 1 == still_in else passed
            # All that yielding has over passing is that it restarts the count of passes.
            if passes and still_in > 2:
                yield gone(JUDGE)
        elif phase == ANSWER:
            # One who can Exhaust may want an empty hand, and so to overpay.
            answers = _answers(hand, total + self.rules.beat, bool(reserve))
            for dice, count, _ in answers:  # IH-10
                left = _with(hands, actor, hand - dice)
                if count < size + self.rules.even and self.rules.advantage:
                    yield _Node(left, reserves, JUDGE, turn, 0, actor, 0, 0, self.rules.advantage)
                else:
                    yield _Node(left, reserves, JUDGE, turn)
            if not answers:  # IH-11
                yield gone(JUDGE)
        else:
            yield gone(EMPTY_HANDS)
        for dice, unused in _exhausts(reserve):  # IH-12
            left = _with(reserves, actor, unused)
            yield _Node(hands, left, phase, turn, 0, actor, size, total, dice)


_search = lru_cache(maxsize=1)(_Search)


def _rescaled(share: int, whole: int, new_whole: int) -> int:
    return (2 * share * new_whole + whole) // (2 * whole)


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


@lru_cache(maxsize=64)
def _falls(count: int, die: int) -> tuple[list[tuple[int, int]], int]:
    """Packed rolls with their weights, and the sum of those."""
    if comb(count + die - 1, count) > MOST_FALLS:
        raise TooWide
    ways = falls(count, die)
    return [(pack_hand(faces), weight) for faces, weight in ways], sum(way[1] for way in ways)


def _parts(hand: int, goes_on: Callable[[int, int], bool]) -> list[tuple[int, int, int]]:
    """Dice, their number and their sum. Lower dice are added to a part while it `goes_on`."""
    parts = {(0, 0, 0)}
    for face in unpack_hand(hand):
        die = pack_hand([face])
        parts |= {(dice + die, n + 1, pips + face) for dice, n, pips in parts if goes_on(n, pips)}
        if len(parts) > MOST_PARTS:
            raise TooWide
    return sorted(parts, key=lambda part: (part[1], part[2], part[0]))[1:]


@lru_cache(maxsize=20_000)
def _challenges(hand: int, most: int) -> list[tuple[int, int, int]]:
    return _parts(hand, lambda count, pips: count < most)


@lru_cache(maxsize=100_000)
def _answers(hand: int, needed: int, lavish: bool) -> list[tuple[int, int, int]]:
    """Those in which no die could be swapped for a lower one nor, unless `lavish`, kept back."""

    def wasteful(dice: int, spare: int) -> bool:
        kept = unpack_hand(hand - dice)
        return any(0 < face - other <= spare for face in unpack_hand(dice) for other in kept)

    parts = _parts(hand, lambda count, pips: lavish or pips < needed)
    return [part for part in parts if part[2] >= needed and not wasteful(part[0], part[2] - needed)]


@lru_cache(maxsize=1024)
def _exhausts(reserve: int) -> list[tuple[int, int]]:
    """Each size of Trait in a reserve, the largest first, and the reserve without it."""
    sizes = [size for size in range(MOST_ROLLED, 0, -1) if reserve >> 6 * (size - 1) & 63]
    left = [reserve - (1 << 48) - (1 << 6 * (size - 1)) for size in sizes]
    return [(size, each if each >> 48 else 0) for size, each in zip(sizes, left, strict=True)]
