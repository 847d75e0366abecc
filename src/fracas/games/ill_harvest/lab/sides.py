"""More than two sides (IH-20): each plays for its own share, and nobody changes sides.

The solver needs one side's gain to be the other's loss. With three that fails, so moves are
weighed by playing the conflict out.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import Random

from fracas.engine.model.events import Event
from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.rules.model.conflict_events import Brought, Challenged, ConflictEnded
from fracas.games.ill_harvest.rules.model.state import State
from fracas.games.ill_harvest.rules.turns import exhaust_for
from fracas.lab.bots import Bot
from fracas.lab.kit import MOST_TURNS, Kit
from fracas.lab.reports.finding import LabError

# Effort is counted in moves, not seconds, so that one position always gets one answer.
_WIDTH = 32  # moves weighed at one choice, halved after each round
_ROUND = 2_500  # moves played in each
_A_BREATH = 0.02  # the share that it is worth giving up to keep one
_ESTIMATE = 10_000  # moves played to estimate a share
_BARE = Kit(GAME, most_moves=MOST_TURNS)  # a playout that is longer counts as a draw


def is_many_sided(state: State) -> bool:
    return len(state.running.sides_in) > 2


def two_sided(state: State) -> State:
    """The same conflict for the solver, without the sides that have fallen or been left."""
    conflict = state.running
    if len(conflict.sides) == 2:
        return state
    if is_many_sided(state):
        raise LabError(
            f"{len(conflict.sides_in)} sides are in this conflict, and there is an exact answer "
            "only for two: with more, best play depends on who gangs up on whom. "
            "Simulate the fight instead."
        )
    # While empty hands are settled, only one side may have anybody.
    fallen = [n for n, side in enumerate(conflict.sides) if side and n not in conflict.sides_in]
    sides = tuple(conflict.sides[n] for n in sorted([*conflict.sides_in, *fallen][:2]))
    kept, last = set(sum(sides, ())), conflict.last_turn
    gone_by = () if last is None else conflict.order[: conflict.order.index(last) + 1]
    return state.in_conflict(
        sides=sides,
        order=tuple(who for who in conflict.order if who in kept),
        last_turn=next((who for who in reversed(gone_by) if who in kept), None),
    )


def result(state: State, events: Iterable[Event]) -> dict[int, float]:
    """Each side's share of the conflict that these events end. Those left share a draw."""
    lately = state.conflict.sides_in if state.conflict else []
    for event in events:
        if isinstance(event, ConflictEnded):
            conflict = state.running
            if event.winners:
                return {conflict.side_of(event.winners[0]): 1}
            return _shared(conflict.sides_in or lately)  # or those who fell together
        if state.conflict and (not lately or isinstance(event, Brought | Challenged)):
            lately = state.conflict.sides_in
        state = event.apply(state)
    return {}


def _shared(sides: Sequence[int]) -> dict[int, float]:
    return {side: 1 / len(sides) for side in sides}


def _play_out(state: State, move: Move | None, bot: Bot, seed: int) -> tuple[dict[int, float], int]:
    """The shares after this move and then the bot's, and how many moves that took."""
    fight, moves = _BARE.played_out(state, bot, Random(seed), move)
    if fight.state.conflict:
        return _shared(fight.state.running.sides_in), moves + 1
    if winners := fight.state.winners:  # nobody changes sides, so this needs no replay
        return {state.running.side_of(winners[0]): 1}, moves + 1
    return result(state, fight.events), moves + 1


def _totals(
    state: State, moves: Sequence[Move | None], bot: Bot, seeds: Iterator[int], effort: int
) -> tuple[list[list[float]], int]:
    """Play each move out on the same dice. Return each side's total shares, and the tries."""
    totals, playouts = [[0.0] * len(state.running.sides) for _ in moves], 0
    while effort > 0:
        seed, playouts = next(seeds), playouts + 1
        for move, won in zip(moves, totals, strict=True):
            shares, length = _play_out(state, move, bot, seed)
            effort -= length
            for side, share in shares.items():
                won[side] += share
    return totals, playouts


def likely_shares(state: State, move: Move | None, bot: Bot) -> tuple[list[float], int]:
    """Each side's share if the bot plays everyone after this, and over how many playouts."""
    [totals], playouts = _totals(state, [move], bot, count(), _ESTIMATE)
    return [total / playouts for total in totals], playouts


def likely_best(state: State, moves: Sequence[Move], bot: Bot) -> Move:
    """The move that fares best if the bot plays everyone after it. Ties go to the earlier."""
    stride, seeds = -(-len(moves) // _WIDTH), count()
    side = state.running.side_of(moves[0].who)
    left = dict.fromkeys(range(0, len(moves), stride), 0.0)
    while len(left) > 1:
        totals, playouts = _totals(state, [moves[n] for n in left], bot, seeds, _ROUND)
        for n, won in zip(left, totals, strict=True):
            left[n] += won[side] - playouts * _A_BREATH * (moves[n].verb is exhaust_for)
        left = {n: left[n] for n in sorted(left, key=lambda n: (-left[n], n))[: len(left) // 2]}
    return moves[next(iter(left))]
