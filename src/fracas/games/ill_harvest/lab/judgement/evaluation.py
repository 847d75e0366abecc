"""A small neural network that judges a sketch at a glance. `benchmarks/fit.py` fits it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import erf, sqrt
from pathlib import Path
from struct import pack
from typing import TYPE_CHECKING, Any

from fracas.games.ill_harvest.lab.judgement.sketch import KEPT, Outcome, Seat, Sketch
from fracas.games.ill_harvest.lab.solver.packing import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]

WEIGHTS = Path(__file__).with_name("weights.npz")
_SLOTS = 3  # for each side. The last holds the sum of all who have no other
_SEAT, _HEAD = 22, 12  # numbers that describe a seat, and the rest
_NOBODY = bytes(4 * _SEAT)


@cache
def layers() -> list["Array"]:
    """Each layer's weights, and then its biases."""
    import numpy as np  # not at the top: the quick bots need none of it

    with np.load(WEIGHTS) as stored:
        return [stored[name] for name in stored.files]


def evaluate(outcomes: Sequence[Outcome], rules: Rules) -> list[Sequence[float]]:
    """Three chances for each outcome. One call for many is far the quickest.

    They are the first side's share under best play by both; that it wins outright, if the second
    side is fallible; and that the second side does, if the first is.
    """
    running = [each for each in outcomes if isinstance(each, Sketch)]
    judged = iter(activations(inputs(running, rules))[-1].tolist() if running else ())
    found: list[Sequence[float]] = []
    for each in outcomes:
        if not isinstance(each, Sketch):
            found.append((each, each == 1, each == 0))
        elif each.seats[0].side:  # the network speaks for the side that has the next turn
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


def inputs(positions: Sequence[Sketch], rules: Rules) -> "Array":
    import numpy as np

    parts, die = [], rules.die
    for seats, passes in positions:
        side = seats[0].side
        ours, theirs, lead, weight = [], [], 0.0, 0.0
        for seat in seats:
            row, worth = _describe(seat, die)
            weight += worth
            if seat.side == side:
                ours.append(row)
                lead += worth
            else:
                theirs.append(row)
                lead -= worth
        count = len(seats)
        second, third = seats[1].side == side, seats[2 % count].side == side
        parts.append(_head(rules, second, third, passes > 0, passes == count - 1))
        parts.append(pack("f", lead / sqrt(1 + abs(weight))))
        for rows in (ours, theirs):
            if len(rows) > _SLOTS:
                rest = np.frombuffer(b"".join(rows[_SLOTS - 1 :]), np.float32)
                rows[_SLOTS - 1 :] = [rest.reshape(-1, _SEAT).sum(0).tobytes()]
            parts += rows
            parts.append(_NOBODY * (_SLOTS - len(rows)))
    return np.frombuffer(b"".join(parts), np.float32).reshape(len(positions), -1)


@lru_cache(1000)
def _head(rules: Rules, *moment: bool) -> bytes:
    die, most, advantage, beat, even = rules
    house = (most == 1, most > 2, min(advantage, 5) / 2 - 1, 6 / max(die, 3) - 1, beat, even)
    return pack(f"{_HEAD - 1}f", *moment, *house, even * min(advantage, 5) / 2)


@lru_cache(KEPT)
def _describe(seat: Seat, die: int) -> tuple[bytes, float]:
    """A seat's inputs, with pips in units of a die's faces; and its worth in all."""
    _, hand, reserve, rolling, owed, against = seat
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
