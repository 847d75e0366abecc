"""A conflict as a few integers, and its moves. This is a second copy of the rules.

Each move changes a position in place. Numba compiles the functions for the search, where a
position is a record with the same fields.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import NamedTuple

from fracas.games.ill_harvest.lab.model.hands import (
    BITS,
    MOST_DICE,
    count,
    die,
    highest_pips,
    lowest,
    pips,
)

# What happens next. The last three are results.
ROLL, ANSWER, EMPTY_HAND, TURN, FIRST_WON, DRAWN, SECOND_WON = range(7)
# A move is an aim and some dice. A Challenge's aim is its target, and an Exhaust's dice a number.
PUT_FORWARD, PASS, GO_OUT, EXHAUST = range(-4, 0)


class Rules(NamedTuple):
    """The options that bear on who wins, once turns have begun. The defaults are the rulebook's."""

    die: int = 6
    most: int = 2  # dice in a Challenge
    advantage: int = 2
    beat: int = 0  # 1 if an Answer must top the Challenge
    even: int = 0  # 1 if an even Answer Takes the Advantage


@dataclass(slots=True)
class Position:
    """Combatants are numbered by their seat in the order of turns."""

    hands: list[int] = field(default_factory=list)
    # What each could Exhaust for: how often, and above that their Traits' sizes as a hand.
    reserves: list[int] = field(default_factory=list)
    rolling: list[int] = field(default_factory=list)  # dice that are about to fall
    seats: int = 0
    sides: int = 0  # a bit for each seat of the second side
    standing: int = 0  # and for each that is still in
    turn: int = 0  # who has the next one
    passes: int = 0
    target: int = 0  # of the open Challenge
    owed: int = 0  # the least that Answers it, or 0 if none is open
    against: int = 0  # the dice in it
    phase: int = TURN
    actor: int = 0  # who rolls or chooses next

    def copy(self) -> "Position":
        return Position(self.hands.copy(), self.reserves.copy(), self.rolling.copy(), *_rest(self))


_rest = attrgetter(*(each.name for each in fields(Position) if each.type is int))


def side_of(at: Position, seat: int) -> int:
    return at.sides >> seat & 1


def opponents(at: Position, seat: int) -> int:
    """Return a bit mask of the seats of this seat's opponents who are still in."""
    return at.standing & (~at.sides if at.sides >> seat & 1 else at.sides)


def still_in(at: Position) -> int:
    found, standing = 0, at.standing
    while standing:
        found, standing = found + 1, standing & (standing - 1)
    return found


def make_move(at: Position, rules: Rules, aim: int, dice: int) -> None:
    if aim >= 0:
        _challenge(at, rules, aim, dice)
    elif aim == PUT_FORWARD:
        _answer(at, rules, dice)
    elif aim == PASS:
        _pass(at)
    elif aim == GO_OUT:
        _go_out(at)
    else:
        exhaust(at, at.actor, dice)


def _challenge(at: Position, rules: Rules, target: int, dice: int) -> None:
    """IH-9: put dice forward against a target."""
    at.hands[at.actor] -= dice
    at.target, at.owed, at.against, at.passes = target, pips(dice) + rules.beat, count(dice), 0
    _end_turn(at)
    at.phase, at.actor = ANSWER, target


def _answer(at: Position, rules: Rules, dice: int) -> None:
    """IH-10: Answer the open Challenge with these dice."""
    at.hands[at.actor] -= dice
    if takes_advantage(rules, count(dice), at.against):
        at.rolling[at.actor] = rules.advantage
    at.target = at.owed = at.against = 0
    settle(at)


def takes_advantage(rules: Rules, dice: int, against: int) -> bool:
    return dice < against + rules.even


def _go_out(at: Position) -> None:
    """By yielding, or overwhelmed (IH-11). A side that this leaves empty loses at once (IH-13)."""
    at.hands[at.actor] = at.reserves[at.actor] = 0
    at.standing &= ~(1 << at.actor)
    at.target = at.owed = at.against = at.passes = 0
    if at.standing & at.sides and at.standing & ~at.sides:
        settle(at)
    else:
        _judge(at)


def _pass(at: Position) -> None:
    """IH-8: pass the turn. IH-14: if all have passed, it is a draw."""
    at.passes += 1
    _end_turn(at)
    at.phase, at.actor = DRAWN if at.passes >= still_in(at) else TURN, at.turn


def exhaust(at: Position, seat: int, trait: int) -> None:
    """IH-12, for a Trait of so many dice."""
    left = at.reserves[seat] - (die(trait) << BITS) - 1
    at.reserves[seat] = left if left & MOST_DICE else 0
    at.rolling[seat], at.passes = trait, 0
    at.phase, at.actor = ROLL, seat


def roll(at: Position, dice: int) -> None:
    at.hands[at.actor] += dice
    at.rolling[at.actor] = 0
    settle(at)


def settle(at: Position) -> None:
    """Find what happens next: a roll, an Answer, the choice of an empty hand (IH-13), or a turn."""
    phase, actor = ANSWER if at.owed else TURN, at.target
    for seat in range(at.seats):
        if at.rolling[seat]:
            if phase > ROLL:
                phase, actor = ROLL, seat
        elif not (at.hands[seat] or at.owed):
            if not at.reserves[seat]:
                at.standing &= ~(1 << seat)
            elif phase > EMPTY_HAND:
                phase, actor = EMPTY_HAND, seat
    if not (at.standing & at.sides and at.standing & ~at.sides):
        _judge(at)  # an empty hand that is left would Exhaust, and win
        return
    if not at.standing >> at.turn & 1:
        _end_turn(at)
    at.phase, at.actor = phase, at.turn if phase == TURN else actor


def _end_turn(at: Position) -> None:
    turn = at.turn + 1
    while not at.standing >> turn & 1:
        turn = turn + 1 if turn < at.seats else 0
    at.turn = turn


def _judge(at: Position) -> None:
    """IH-14, once a side has nobody left."""
    at.phase = SECOND_WON if at.standing & at.sides else FIRST_WON if at.standing else DRAWN


def gain(rules: Rules, theirs: int, sums: int, total: int, size: int) -> int:
    """Roughly what a Challenge gains, in tenths of a pip. `sums` are the target's `totals`.

    It only says which to look at first.
    """
    owed, held = total + rules.beat, pips(theirs)
    if held < owed:
        return 10 * (held - total + 2 * rules.die)
    fewest, overpaid = 1, 0
    while highest_pips(theirs, fewest) < owed:
        fewest += 1
    while owed + overpaid < 62 and not sums >> owed + overpaid & 1:
        overpaid += 1
    gained = 10 * overpaid + 3 * (fewest - size)
    if fewest == 1:  # one die is the obvious Answer, however much it overpays
        gained += 4 * (lowest(theirs >> BITS * (owed - 1)) - 1)
    if takes_advantage(rules, fewest, size):
        gained -= 5 * rules.advantage * rules.die
    return gained
