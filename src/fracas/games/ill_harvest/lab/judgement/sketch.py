"""A two-sided conflict as plain tuples, and the plays in it that are worth a look.

This is a second copy of the rules of a conflict. It leaves out plays that are seldom good: all
Traits but the largest, wasteful Answers, and the Challenges that promise least.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, combinations, islice
from operator import itemgetter
from typing import NamedTuple

from fracas.engine.model.dice import Faces, high_to_low
from fracas.engine.model.ids import Id
from fracas.games.ill_harvest.lab.solver.packing import Rules, exhausts_left
from fracas.games.ill_harvest.rules.model.state import State, hand_without

CHALLENGE, ANSWER, PASS, EXHAUST, YIELD = range(5)
DRAW = 0.5
KEPT = 20_000  # entries in each cache
_MOST_ANSWERS = 60  # that are listed before the cheapest are picked


class Seat(NamedTuple):
    side: int
    hand: Faces
    reserve: tuple[int, ...]  # the Traits that there is Breath for, the largest first
    rolling: int = 0  # dice that are about to fall
    owed: int = 0  # the least that Answers a Challenge against them
    against: int = 0  # the dice in that Challenge


class Sketch(NamedTuple):
    seats: tuple[Seat, ...]  # those who are in, from whoever has the next turn
    passes: int = 0


# What follows a play: the conflict as it then stands, or the first side's share of its result.
Outcome = Sketch | float


class Play(NamedTuple):
    kind: int
    outcomes: list[Outcome]  # of a Challenge, one for each reply; the obvious reply's first
    dice: Faces = ()
    target: int = 0  # a seat


def sketch(state: State, exhaust: bool = True) -> tuple[Sketch, list[Id]]:
    """The running conflict, and who has each seat. Those yet to bring take their largest Traits."""
    conflict, options = state.running, state.options
    order, hands, bid = conflict.order, conflict.hands, conflict.challenge
    turn = conflict.next_place
    seated = [who for who in order[turn:] + order[:turn] if who in hands]
    seats = []
    for who in seated:
        rolling = options.advantage_dice if conflict.advantage == who else 0
        if reserve := sorted(state.unused_traits(who).values(), reverse=True):
            if who in conflict.bringing:
                brought = options.opening_traits or len(reserve)
                rolling, reserve = sum(reserve[:brought]), reserve[brought:]
            del reserve[exhausts_left(state, who) * exhaust :]
        owes = (options.to_answer(bid.dice), len(bid.dice)) if bid and bid.target == who else ()
        seats.append(Seat(conflict.side_of(who), hands[who], tuple(reserve), rolling, *owes))
    return Sketch(tuple(seats), len(set(conflict.passed))), seated


def standing(position: Sketch) -> Outcome:
    """The same, with any empty hands settled."""
    if any(seat.owed for seat in position.seats):
        return position
    outcome = settled(list(position.seats))
    return outcome._replace(passes=position.passes) if isinstance(outcome, Sketch) else outcome


def settled(seats: list[Seat]) -> Outcome:
    """IH-13, between exchanges. An empty hand Exhausts if it can."""
    if len({seat.side for seat in seats}) == 1:
        return 1.0 - seats[0].side
    return refilled(seats)


def refilled(seats: list[Seat]) -> Outcome:
    for seat in seats:
        if not (seat.hand or seat.rolling):
            break
    else:
        return Sketch(tuple(seats))
    left = [s if s.hand or s.rolling else exhausted(s) for s in seats if any(s[1:4])]
    return settled(left) if left else DRAW


@lru_cache(KEPT)
def exhausted(seat: Seat) -> Seat:
    """IH-12."""
    return Seat(seat.side, seat.hand, seat.reserve[1:], seat.reserve[0], seat.owed, seat.against)


def rolled(position: Sketch, place: int, faces: Faces) -> Sketch:
    seats = list(position.seats)
    side, hand, reserve, _, owed, against = seats[place]
    seats[place] = Seat(side, high_to_low(hand + faces), reserve, 0, owed, against)
    return Sketch(tuple(seats))


def mover(position: Sketch) -> int:
    """The seat of whoever must Answer, or else has the turn."""
    for place, seat in enumerate(position.seats):
        if seat.owed:
            return place
    return 0


def plays(position: Sketch, rules: Rules, width: int) -> list[Play]:
    """What the mover might do, once all dice have fallen. `width` bounds Challenges and Answers."""
    place, seats = mover(position), list(position.seats)
    me = seats[place]
    if me.owed:
        return [
            Play(EXHAUST if dice is None else ANSWER, [_replied(seats, place, then)], dice or ())
            for dice, then in _replies(me, me.owed, me.against, rules, width)
        ]
    found, others, replies = [], seats[1:], 2 + width // 12
    for target, dice in _challenges(seats, rules, width):
        after, size = [*others, without(me, dice)], len(dice)
        open_to = _replies(seats[target], sum(dice) + rules.beat, size, rules, replies)
        outcomes = [_replied(after, target - 1, then) for _, then in open_to]
        found.append(Play(CHALLENGE, outcomes, dice, target))
    passes = position.passes + 1  # IH-14
    found.append(Play(PASS, [DRAW if passes == len(seats) else Sketch((*others, me), passes)]))
    if me.reserve:
        found.append(Play(EXHAUST, [Sketch((exhausted(me), *others))]))
    return found


def empty_handed(position: Sketch, place: int) -> list[Play]:
    """IH-13: Exhaust, or yield."""
    seats = list(position.seats)
    others = seats[:place] + seats[place + 1 :]
    left = settled(others) if others else DRAW
    stays = [Play(EXHAUST, [refilled(seats)])] if seats[place].reserve else []
    return [*stays, Play(YIELD, [left])]


def _replied(seats: list[Seat], place: int, then: Seat | None) -> Outcome:
    seats = seats.copy()
    if then is None:
        del seats[place]
        return settled(seats)
    seats[place] = then
    return Sketch(tuple(seats)) if then.owed else refilled(seats)


def _challenges(seats: list[Seat], rules: Rules, width: int) -> list[tuple[int, Faces]]:
    """Those that cost their target most, beside what they cost to make."""
    me, rated = seats[0], []
    mine = bids(me.hand, rules.most)
    for target, seat in enumerate(seats):
        if seat.side != me.side:
            gains = _Gains.of(seat.hand, rules)
            rated += [(gains[shape], target, dice) for shape, dice in mine]
    rated.sort(key=itemgetter(0), reverse=True)
    return [(target, dice) for _, target, dice in rated[:width]]


@lru_cache(KEPT)
def bids(hand: Faces, most: int) -> list[tuple[tuple[int, int], Faces]]:
    """Every Challenge of a few dice, and the highest of each greater size; with total and size."""
    few = min(most, 4 if len(hand) <= 8 else 3 if len(hand) <= 16 else 2)
    small = dict.fromkeys(d for size in range(1, few + 1) for d in combinations(hand, size))
    large = [hand[:size] for size in range(few + 1, min(most, len(hand)) + 1)]
    return [((sum(dice), len(dice)), dice) for dice in (*small, *large)]


class _Gains(dict[tuple[int, int], float]):
    """Roughly the pips gained by a Challenge to one hand, by its total and size."""

    def __init__(self, hand: Faces, rules: Rules) -> None:
        self._hand, self._rules, self._tops = hand, rules, list(accumulate(hand))
        self._sums = 1  # a bit for each total that some of the dice make
        for face in hand:
            self._sums |= self._sums << face

    @staticmethod
    @lru_cache(KEPT)
    def of(hand: Faces, rules: Rules) -> "_Gains":
        return _Gains(hand, rules)

    def __missing__(self, shape: tuple[int, int]) -> float:
        (total, size), rules, tops = shape, self._rules, self._tops
        needed = total + rules.beat
        if enough := self._sums >> needed:
            fewest = 1 + sum([top < needed for top in tops])
            gain = (enough & -enough).bit_length() - 1 + 0.3 * (fewest - size)
            if fewest == 1:  # one die is the obvious Answer, however much it overpays
                gain += 0.4 * (min([face for face in self._hand if face >= needed]) - needed)
            if fewest < size + rules.even:
                gain -= rules.advantage * rules.die / 2
        else:
            gain = (tops[-1] if tops else 0) - total + 2 * rules.die
        self[shape] = gain
        return gain


@lru_cache(KEPT)
def without(seat: Seat, dice: Faces, rolling: int = 0) -> Seat:
    return Seat(seat.side, hand_without(seat.hand, dice), seat.reserve, rolling)


@lru_cache(KEPT)
def _replies(
    seat: Seat, owed: int, against: int, rules: Rules, width: int
) -> list[tuple[Faces | None, Seat | None]]:
    """The dice of each Answer, or None to Exhaust; and the seat after it, or None if out.

    The first is the obvious one: the fewest dice that will do, and an Exhaust only to stay in.
    """
    replies: list[tuple[Faces | None, Seat | None]] = []
    if sum(seat.hand) >= owed:
        few = against + rules.even  # IH-10: fewer than this Take the Advantage
        worth = rules.advantage * rules.die / 2

        def price(dice: Faces) -> tuple[float, int]:
            return sum(dice) - worth * (len(dice) < few), len(dice)

        answers = sorted(islice(_answers(seat.hand, owed), _MOST_ANSWERS), key=price)
        obvious = min(answers, key=len)
        for dice in dict.fromkeys([obvious, *answers[:width]]):
            replies.append((dice, without(seat, dice, rules.advantage * (len(dice) < few))))
    if seat.reserve:
        replies.append((None, exhausted(seat._replace(owed=owed, against=against))))
    if sum(seat.hand) < owed and (not replies or width > 3):  # IH-11, which may save a Breath
        replies.append((seat.hand, None))
    return replies


def _answers(hand: Faces, owed: int) -> Iterator[Faces]:
    """Dice that reach a total with none to spare, the last being the lowest that will do."""
    enough = sum([face >= owed for face in hand])
    if enough:
        yield (hand[enough - 1],)
    left = sum(hand[enough:])
    for place in range(enough, len(hand)):
        if left < owed:
            return
        if place == enough or hand[place] != hand[place - 1]:
            for rest in _answers(hand[place + 1 :], owed - hand[place]):
                yield (hand[place], *rest)
        left -= hand[place]
