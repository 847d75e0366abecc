"""Expectiminimax on packed hands, compiled by Numba. `packing` describes what it reads.

Numba's cache notices changes to this file alone, so every helper and constant is here. Only
`search` is recursive, and it must call itself with exactly its declared types. Even a literal 0
has another type, and then the code works when compiled but crashes when loaded from the cache.
Where Numba is missing the same code runs as plain Python, whose integers never overflow.

The pruning rests on one fact: just after an Answer or a roll, a side is never worse off for
holding higher dice, or more of them. It can play as if it did not, and pass with the rest. The
exception is one who can Exhaust: an empty hand rolls at once, and allies see how it falls.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from fracas.games.ill_harvest.lab.solver.compiler import PLAIN, load_numba

Ints = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., Any])

OUT = -1
TURN, ANSWER, JUDGE, EMPTY_HANDS = range(4)
CERTAIN = 2 * 6**23
DRAW = CERTAIN // 2
STOPPED = -1  # in place of a value: the budget ran out

# The head of the stack. Above the sides, each node keeps its hands, reserves and moves.
NODES, ERA, SEED, SEATS, MOST, ADVANTAGE, SIDES = range(7)
MOST_MOVES = 4096

# A move is its dice (or a Trait's size), then its target from bit 48, then its kind from bit 54.
PLAY, PASS, YIELD, EXHAUST = range(4)
DICE = (1 << 48) - 1

# A row of the table.
CHECK, LOW, HIGH, NOTE = range(4)
SUMS = (1 << 56) - 1  # the totals that a set of bits keeps track of
GUARDS = 0x808080808080


def _compiled(signature: str) -> Callable[[F], F]:
    def compile_now(function: F) -> F:
        if PLAIN in globals() or not (numba := load_numba()):
            return function
        # Nothing here allocates, and counting references to arrays would slow every call.
        flags: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
        try:
            return cast(F, numba.njit(signature, cache=True, **flags)(function))
        except (RuntimeError, OSError):  # there is nowhere to write the cache
            return cast(F, numba.njit(signature, **flags)(function))

    return compile_now


@_compiled("i8(i8)")
def _count(hand: int) -> int:
    return (hand * 0x010101010101 >> 40) & 255


@_compiled("i8(i8)")
def _pips(hand: int) -> int:
    odd, even = hand & 0x00FF00FF00FF, hand >> 8 & 0x00FF00FF00FF
    return (odd * 0x000100030005 >> 32 & 0xFFFF) + (even * 0x000200040006 >> 32 & 0xFFFF)


@_compiled("i8(i8, i8)")
def _mix(key: int, word: int) -> int:
    key = (key ^ word) * 0x2545F4914F6CDD1D
    key = (key ^ (key >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    key ^= key >> 29 & 0x7FFFFFFFF
    return key & 0x7FFFFFFFFFFFFFFF | -(key >> 63 & 1) << 63  # as 64 bits would overflow


@_compiled("i8(i8, i8, i8, i8)")
def _next_dice(hand: int, dice: int, most: int, enough: int) -> int:
    """Count through the parts of a hand, adding no die to `most` dice or `enough` pips."""
    for shift in range(0, 48, 8):
        if (hand - dice) >> shift & 255 and _count(dice) < most and _pips(dice) < enough:
            return dice + (1 << shift)
        dice &= ~(255 << shift)
    return 0


@_compiled("i8(i8, i8, b1)")
def _least_saving(hand: int, dice: int, may_drop: bool) -> int:
    """The fewest pips saved by swapping one of these dice for a lower one, or keeping it back."""
    least, lower = 1000, 0 if may_drop else -1000
    for face in range(1, 7):
        if dice >> 8 * (face - 1) & 255:
            least = min(least, face - lower)
        if (hand - dice) >> 8 * (face - 1) & 255:
            lower = face
    return least


@_compiled("i8(i8[::1], i8, i8, i8)")
def _challenges(stack: Ints, at: int, end: int, mover: int) -> int:
    """List the Challenges worth trying from `end` on, each with a guess at its merit."""
    seats, hand, last = stack[SEATS], stack[at + mover], end + 2 * MOST_MOVES
    for step in range(1, seats):
        target = mover + step - (seats if mover + step >= seats else 0)
        theirs = stack[at + target]
        if theirs == OUT or stack[SIDES + target] == stack[SIDES + mover]:
            continue
        sums, held = 1, _pips(theirs)
        for face in range(1, 7):
            for _ in range(theirs >> 8 * (face - 1) & 255):
                sums = (sums | sums << face) & SUMS
        dice = _next_dice(hand, 0, stack[MOST], 10_000)
        while dice and end < last:
            size, total = _count(dice), _pips(dice)
            saving = _least_saving(hand, dice, size > 1 and not stack[at + seats + mover])
            # Cheaper dice are better if they leave the target the very same Answers.
            if (
                saving >= total
                or total > 55
                or stack[at + seats + target]
                or sums >> (total - saving) & ((1 << saving) - 1)
            ):
                merit = -4 * total  # these weights only order the search
                if held < total:
                    merit += 4 * held + 8 * _count(theirs) + 32
                else:
                    fewest, short, paid = 0, total, total
                    for face in range(6, 0, -1):
                        for _ in range(theirs >> 8 * (face - 1) & 255):
                            if short > 0:
                                fewest, short = fewest + 1, short - face
                    while paid < 55 and not sums >> paid & 1:
                        paid += 1
                    merit += 5 * paid + 8 * fewest - 20 * stack[ADVANTAGE] * (fewest < size)
                stack[end], stack[end + 1] = dice | target << 48, merit
                end += 2
            dice = _next_dice(hand, dice, stack[MOST], 10_000)
    return end


@_compiled("i8(i8[::1], i8, i8, i8, i8, i8)")
def _answers(stack: Ints, at: int, end: int, mover: int, size: int, total: int) -> int:
    """List the Answers that no cheaper one improves on."""
    hand, last = stack[at + mover], end + 2 * MOST_MOVES
    if _pips(hand) < total:
        stack[end], stack[end + 1] = hand, 0
        return end + 2
    may_drop = not stack[at + stack[SEATS] + mover]
    enough = total if may_drop else 10_000
    dice = _next_dice(hand, 0, 255, enough)
    while dice and end < last:
        if 0 <= _pips(dice) - total < _least_saving(hand, dice, may_drop):
            gain = 5 * stack[ADVANTAGE] if _count(dice) < size else 0
            stack[end], stack[end + 1] = dice, gain - _pips(dice) - 2 * _count(dice)
            end += 2
        dice = _next_dice(hand, dice, 255, enough)
    return end


@_compiled("b1(i8[::1], i8, i8)")
def _wins_outright(stack: Ints, at: int, mover: int) -> bool:
    """Whether the mover's best dice overwhelm the last opponent."""
    seats, theirs = stack[SEATS], OUT
    for seat in range(seats):
        if stack[at + seat] != OUT and stack[SIDES + seat] != stack[SIDES + mover]:
            if theirs != OUT or stack[at + seats + seat]:
                return False
            theirs = stack[at + seat]
    total, room = 0, stack[MOST]
    for face in range(6, 0, -1):
        taken = min(room, stack[at + mover] >> 8 * (face - 1) & 255)
        total, room = total + taken * face, room - taken
    return bool(total > _pips(theirs))


@_compiled("i8(i8[:, ::1], i8[::1], i8[:, ::1]" + ", i8" * 11 + ")")
def search(
    table: Ints,
    stack: Ints,
    rolls: Ints,
    at: int,
    phase: int,
    turn: int,
    passes: int,
    actor: int,
    size: int,
    total: int,
    rolling: int,
    side: int,
    alpha: int,
    beta: int,
) -> int:
    """The chance of `side`, for the hands at `stack[at]`.

    A result of `alpha` or less is only an upper bound, and of `beta` or more a lower one.
    """
    seats = stack[SEATS]
    reserves, moves = at + seats, at + 2 * seats
    stack[NODES] -= 1
    if stack[NODES] < 0 or moves + 3 * MOST_MOVES > len(stack):
        return STOPPED

    # IH-13: see whether a side has nobody left, settle the empty hands, and see again.
    while phase >= JUDGE and not rolling:
        standing, asked = 0, -1
        for seat in range(seats):
            if phase == EMPTY_HANDS and stack[at + seat] == 0:
                if not stack[reserves + seat]:
                    stack[at + seat] = OUT
                elif asked < 0:
                    asked = seat
            if stack[at + seat] != OUT:
                standing |= 1 << stack[SIDES + seat]
        if asked >= 0:
            actor = asked
            break
        if standing != 3:
            return CERTAIN * (standing >> side & 1) if standing else DRAW
        phase = EMPTY_HANDS if phase == JUDGE else TURN
    while stack[at + turn] == OUT:
        turn = turn + 1 if turn + 1 < seats else 0
    if phase == TURN:
        actor = turn

    # From here on, values are for the actor's side.
    mine = stack[SIDES + actor]
    if mine != side:
        alpha, beta = CERTAIN - beta, CERTAIN - alpha
    if phase == TURN and not rolling and _wins_outright(stack, at, actor):
        return CERTAIN if mine == side else 0

    # A plain Answer is seldom met twice, and is cheaper to search than to look up.
    kept = phase != ANSWER or rolling > 0 or stack[reserves + actor] > 0
    low, high, first, check, row, era, nodes = 0, CERTAIN, -1, 0, 0, stack[ERA], stack[NODES]
    if kept:
        moment = phase | passes << 2 | rolling << 8 | size << 22 | total << 30
        check = _mix(stack[SEED], moment)
        # Seats are read from the next turn on, so fights that differ only in names share a row.
        for step in range(seats):
            seat = turn + step - (seats if turn + step >= seats else 0)
            if stack[at + seat] != OUT:
                role = (stack[SIDES + seat] == mine) + 2 * (seat == actor)
                row += check
                check = _mix(check, stack[at + seat] | role << 48)
                if stack[reserves + seat]:  # empty hands are asked by seat, so that counts too
                    check = _mix(check, ~(stack[reserves + seat] | seat << 56))
        row = (row + check >> 8) & (len(table) - 2)
        for slot in range(row, row + 2):
            if table[slot, CHECK] == check and table[slot, NOTE] >> 40 == era:
                low, high = table[slot, LOW], table[slot, HIGH]
                first = table[slot, NOTE] & 0x3FFF
                break
        if low >= beta or high <= alpha or low >= high:
            best = high if high <= alpha else low
            return best if mine == side else CERTAIN - best
        alpha, beta = max(alpha, low), min(beta, high)

    hand, chosen = stack[at + actor], 0
    if rolling:
        # Each way to fall has bounds, in shares of one in 6**rolling. Stop once their sum decides.
        begin, ways, share = rolls[rolling, 0], rolls[rolling, 1], rolls[rolling, 2]
        lows, highs, child = moves, moves + ways, moves + 2 * ways
        for way in range(ways):
            stack[lows + way], stack[highs + way] = 0, CERTAIN // share
        least, most = 0, CERTAIN
        zero = 0 * rolling  # not a literal: see the top of this file
        for way in range(ways):
            floor, ceiling = stack[lows + way], stack[highs + way]
            if floor == ceiling:
                continue
            weight, rank = rolls[begin + way, 1], rolls[begin + way, 2]
            under = max(floor, ceiling + (alpha - most) // weight) * share + share - 1
            over = min(ceiling, floor - (least - beta) // weight) * share
            for cell in range(2 * seats):
                stack[child + cell] = stack[at + cell]
            stack[child + actor] = hand + rolls[begin + way, 0]
            value = search(
                table, stack, rolls, child, phase, turn, zero, actor, size, total, zero,
                mine, under, over,
            )  # fmt: skip
            if value == STOPPED:
                return STOPPED
            # What one roll gets, a higher roll gets at least, and a lower roll at most.
            shares = value // share
            for other in range(ways):
                others, weight = rolls[begin + other, 2], rolls[begin + other, 1]
                if value > under and ((others | GUARDS) - rank) & GUARDS == GUARDS:
                    rise = max(0, min(shares, stack[highs + other]) - stack[lows + other])
                    stack[lows + other] += rise
                    least += rise * weight
                if value < over and ((rank | GUARDS) - others) & GUARDS == GUARDS:
                    fall = max(0, stack[highs + other] - max(shares, stack[lows + other]))
                    stack[highs + other] -= fall
                    most -= fall * weight
            if least >= beta or most <= alpha:
                break
        best = most if most <= alpha else least
    else:
        child, still_in = moves, 0
        if phase == TURN:
            child = _challenges(stack, at, child, actor)
        elif phase == ANSWER:
            child = _answers(stack, at, child, actor, size, total)
        if child >= moves + 2 * MOST_MOVES:
            return STOPPED
        if phase == TURN:
            for seat in range(seats):
                still_in += stack[at + seat] != OUT
            stack[child], stack[child + 1] = PASS << 54, -2000  # late: it leaves the most to search
            child += 2
        # On a turn, all that yielding has over passing is that it restarts the count of passes.
        if phase == EMPTY_HANDS or (passes and still_in > 2):
            stack[child], stack[child + 1] = YIELD << 54, -10_000
            child += 2
        reserve = stack[reserves + actor]
        for trait in range(8 if reserve else 0, 0, -1):
            if reserve >> 6 * (trait - 1) & 63:
                stack[child], stack[child + 1] = EXHAUST << 54 | trait, trait - 3000
                child += 2
        if 0 <= first < child - moves:
            stack[moves + first + 1] = 100_000

        best, after = -1, turn + 1 if turn + 1 < seats else 0
        for _ in range(moves, child, 2):
            pick = moves
            for other in range(moves + 2, child, 2):
                if stack[other + 1] > stack[pick + 1]:
                    pick = other
            stack[pick + 1] = -100_000
            kind, dice = stack[pick] >> 54, stack[pick] & DICE
            for cell in range(2 * seats):
                stack[child + cell] = stack[at + cell]
            then, whose, passed, who, count, pips, roll = JUDGE, turn, 0, actor, 0, 0, 0
            if kind == EXHAUST:  # IH-12
                left = reserve - (1 << 48) - (1 << 6 * (dice - 1))
                stack[child + seats + actor] = left if left >> 48 else 0
                then, count, pips, roll = phase, size, total, dice
            elif kind == YIELD:
                stack[child + actor], stack[child + seats + actor] = OUT, 0
                then = JUDGE if phase == TURN else EMPTY_HANDS
            elif kind == PASS:
                then, whose, passed = TURN, after, passes + 1
            elif phase == TURN:  # IH-9
                stack[child + actor] = hand - dice
                then, whose, who = ANSWER, after, stack[pick] >> 48
                count, pips = _count(dice), _pips(dice)
            elif _pips(dice) < total:  # IH-11
                stack[child + actor], stack[child + seats + actor] = OUT, 0
            else:  # IH-10
                stack[child + actor] = hand - dice
                roll = stack[ADVANTAGE] if _count(dice) < size else 0
            if kind == PASS and passed == still_in:  # IH-14
                value = DRAW
            else:
                value = search(
                    table, stack, rolls, child, then, whose, passed, who, count, pips, roll,
                    mine, max(alpha, best), beta,
                )  # fmt: skip
            if value == STOPPED:
                return STOPPED
            if value > best:
                best, chosen = value, pick - moves
                if best >= beta:
                    break

    if kept:
        # Of two rows, the first keeps what took longest to find and the second what is newest.
        work, note = min(nodes - stack[NODES], 0x3FFFFFF), table[row, NOTE]
        if note >> 40 == era and table[row, CHECK] == check:
            work = max(work, note >> 14 & 0x3FFFFFF)
        elif note >> 40 == era and note >> 14 & 0x3FFFFFF > work:
            row += 1
        else:
            for cell in range(4):
                table[row + 1, cell] = table[row, cell]
        table[row, CHECK], table[row, NOTE] = check, era << 40 | work << 14 | chosen
        table[row, LOW] = best if best > alpha else low
        table[row, HIGH] = best if best < beta else high
    return best if mine == side else CERTAIN - best
