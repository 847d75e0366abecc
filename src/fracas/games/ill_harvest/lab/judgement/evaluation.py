"""A small neural network that judges a position at a glance. `benchmarks/fit.py` fits it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import erf, sqrt
from pathlib import Path
from struct import pack
from typing import TYPE_CHECKING, Any

from fracas.games.ill_harvest.lab.model.packing import KEPT, faces_of, traits_in
from fracas.games.ill_harvest.lab.model.position import (
    DRAWN,
    FIRST_WON,
    SECOND_WON,
    Position,
    Rules,
    side_of,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]

WEIGHTS = Path(__file__).with_name("weights.npz")
_SLOTS = 3  # for each side. The last holds the sum of all who have no other
_SEAT, _HEAD = 22, 12  # numbers that describe a seat, and the rest
_NOBODY = bytes(4 * _SEAT)
_RESULTS = {FIRST_WON: (1.0, 1.0, 0.0), DRAWN: (0.5, 0.0, 0.0), SECOND_WON: (0.0, 0.0, 1.0)}


@cache
def layers() -> list["Array"]:
    """Each layer's weights, and then its biases."""
    import numpy as np  # not at the top: the quick bots need none of it

    with np.load(WEIGHTS) as stored:
        return [stored[name] for name in stored.files]


def evaluate(positions: Sequence[Position], rules: Rules) -> list[Sequence[float]]:
    """Three chances for each position. One call for many is far the quickest.

    They are the first side's share under best play by both; that it wins outright, if the second
    side is fallible; and that the second side does, if the first is.
    """
    running = [each for each in positions if each.phase < FIRST_WON]
    judged = iter(activations(inputs(running, rules))[-1].tolist() if running else ())
    found: list[Sequence[float]] = []
    for each in positions:
        if each.phase >= FIRST_WON:
            found.append(_RESULTS[each.phase])
        elif side_of(each, each.turn):  # the network speaks for the side that has the next turn
            best, mine, theirs = next(judged)
            found.append((1 - best, theirs, mine))
        else:
            found.append(next(judged))
    return found


def activations(rows: "Array") -> list["Array"]:
    import numpy as np

    *hidden, weights, biases = layers()
    found = [rows]
    for layer in range(0, len(hidden), 2):
        found.append(np.maximum(found[-1] @ hidden[layer] + hidden[layer + 1], 0))
    odds = found[-1] @ weights + biases
    # Like the logistic curve, but slow to flatten, so that a lost cause still has a better move.
    return [*found, 0.5 + 0.5 * odds / np.sqrt(1 + odds * odds)]


def inputs(positions: Sequence[Position], rules: Rules) -> "Array":
    import numpy as np

    parts, die = [], rules.die
    for at in positions:
        allies, foes, head = _seating(at.standing, at.sides, at.turn, at.passes, rules)
        ours, theirs, lead, weight = [], [], 0.0, 0.0
        for seat in allies + foes:
            owes = (at.owed, at.against) if seat == at.target else (0, 0)
            row, worth = _describe(at.hands[seat], at.reserves[seat], at.rolling[seat], *owes, die)
            weight += worth
            if seat in allies:
                ours.append(row)
                lead += worth
            else:
                theirs.append(row)
                lead -= worth
        parts.append(head)
        parts.append(pack("f", lead / sqrt(1 + abs(weight))))
        for rows in (ours, theirs):
            if len(rows) > _SLOTS:
                rest = np.frombuffer(b"".join(rows[_SLOTS - 1 :]), np.float32)
                rows[_SLOTS - 1 :] = [rest.reshape(-1, _SEAT).sum(0).tobytes()]
            parts += rows
            parts.append(_NOBODY * (_SLOTS - len(rows)))
    return np.frombuffer(b"".join(parts), np.float32).reshape(len(positions), -1)


@lru_cache(KEPT)
def _seating(
    standing: int, sides: int, turn: int, passes: int, rules: Rules
) -> tuple[list[int], list[int], bytes]:
    """The side that has the next turn and the other, as they will take turns; and their inputs."""
    order = [*range(turn, standing.bit_length()), *range(turn)]
    seats = [seat for seat in order if standing >> seat & 1]
    allies = [seat for seat in seats if sides >> seat & 1 == sides >> turn & 1]
    moment = (
        seats[1] in allies,
        seats[2 % len(seats)] in allies,
        passes > 0,
        passes == len(seats) - 1,
    )
    die, most, advantage, beat, even = rules
    house = (most == 1, most > 2, min(advantage, 5) / 2 - 1, 6 / max(die, 3) - 1, beat, even)
    head = pack(f"{_HEAD - 1}f", *moment, *house, even * min(advantage, 5) / 2)
    return allies, [seat for seat in seats if seat not in allies], head


@lru_cache(KEPT)
def _describe(
    dice: int, traits: int, rolling: int, owed: int, against: int, die: int
) -> tuple[bytes, float]:
    """A seat's inputs, with pips in units of a die's faces; and its worth in all."""
    hand, reserve = faces_of(dice), traits_in(traits)
    mean, held = (die + 1) / 2, len(hand)
    pips = sum(hand) + rolling * mean - owed
    worth = (max(pips, 0) + sum(reserve) * mean) / die
    survives = 1.0
    if owed:
        spread = sqrt(max(rolling, 1) * (die * die - 1) / 6)
        survives = (1 + erf((pips + 0.5) / spread)) / 2
    bands = [0.0] * 6  # the dice that show each face, as if on a d6
    for face in hand:
        bands[(6 * face - 3) // die] += 0.5
    first, second = (*hand, 0, 0)[:2]
    sizes = (1, held == 1, held == 2, min(pips / die, 2), pips / die / 2, len(set(hand)) / 3)
    faces = (first / die, second / die, hand[-1] / die if hand else 0, *bands)
    to_come = (len(reserve) / 2, sum(reserve) / 3, bool(reserve), rolling / 3)
    return pack(f"{_SEAT}f", *sizes, *faces, *to_come, bool(owed), against / 2, 1 - survives), worth
