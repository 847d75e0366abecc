"""The search against every move of the model, in fights too large for brute force over `decide`."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from fracas.games.ill_harvest.lab.model import position as model
from fracas.games.ill_harvest.lab.model.hands import BITS, MOST_DICE, covers, die
from fracas.games.ill_harvest.lab.model.packing import faces_of, pack_hand
from fracas.games.ill_harvest.lab.model.position import Position, Rules
from fracas.games.ill_harvest.lab.model.rolls import falls
from fracas.games.ill_harvest.lab.solver.running import Budget, chance
from tests.sizes import sized

RESULTS = {model.FIRST_WON: 1, model.DRAWN: Fraction(1, 2), model.SECOND_WON: 0}


def seated(*seats):
    """Each is a side, a hand, the sizes of the Traits in reserve, and perhaps the Exhausts."""
    at = Position(seats=len(seats), standing=(1 << len(seats)) - 1, rolling=[0] * len(seats))
    for seat, (side, faces, traits, *exhausts) in enumerate(seats):
        at.sides |= side << seat
        at.hands.append(pack_hand(faces))
        at.reserves.append(pack_hand(traits) << BITS | min([len(traits), *exhausts]))
    model.settle(at)
    return at


def every_move(at, rules):
    faces, reserve = faces_of(at.hands[at.actor]), at.reserves[at.actor]
    parts = {part for n in range(len(faces)) for part in combinations(faces, n + 1)}
    moves = []
    if at.phase == model.TURN:
        foes = [seat for seat in range(at.seats) if model.opponents(at, at.actor) >> seat & 1]
        moves = [(foe, pack_hand(p)) for foe in foes for p in parts if len(p) <= rules.most]
        moves += [(model.PASS, 0), (model.GO_OUT, 0)]
    elif at.phase == model.ANSWER:
        moves = [(model.PUT_FORWARD, pack_hand(part)) for part in parts if sum(part) >= at.owed]
    traits = set(faces_of(reserve >> BITS)) if reserve & MOST_DICE else ()
    return (moves or [(model.GO_OUT, 0)]) + [(model.EXHAUST, trait) for trait in traits]


def unpruned(at, rules, known):
    def after(change, *arguments):
        change(then := at.copy(), *arguments)
        return unpruned(then, rules, known)

    if at.phase in RESULTS:
        return RESULTS[at.phase]
    key = (
        *at.hands,
        *at.reserves,
        *at.rolling,
        at.standing,
        at.turn,
        at.passes,
        at.target,
        at.owed,
        at.against,
        at.actor,
    )
    if key not in known and at.phase == model.ROLL:
        count = at.rolling[at.actor]
        ways = (n * after(model.roll, pack_hand(faces)) for faces, n in falls(count, rules.die))
        known[key] = Fraction(sum(ways), rules.die**count)
    elif key not in known:
        choose = min if model.side_of(at, at.actor) else max
        known[key] = choose(after(model.make_move, rules, *move) for move in every_move(at, rules))
    return known[key]


@pytest.mark.parametrize("seed", range(sized(4, 60)))
def test_allies_with_traits_in_reserve(seed):
    random = Random(seed)
    even = random.random() < 0.3
    most, advantage = random.choice([1, 2, 2, 3]), random.randint(0, 1 if even else 2)
    rules = Rules(random.choice([2, 3, 3]), most, advantage, random.randint(0, 1), int(even))
    sides = random.choice([(0, 0, 1), (0, 1, 0), (0, 1, 1), (0, 1, 0, 1)])
    hands = [random.choices(range(1, rules.die + 1), k=2 // sides.count(side)) for side in sides]
    reserves = random.sample([(1,), (2, 1), (), ()], len(sides))
    at = seated(
        *((*each, random.randint(1, 2)) for each in zip(sides, hands, reserves, strict=True))
    )
    assert chance(at, rules, Budget()) == unpruned(at, rules, {})


def test_a_trait_in_reserve_is_not_taken_for_one_more_combatant():
    # As integers, one Exhaust for one die looks like a hand that holds a 2.
    foe = (1, [3, 2], ())
    for at in (seated((0, [3], ()), (0, [2], ()), foe), seated((0, [3], (1,)), foe)):
        assert chance(at, Rules(), Budget()) == unpruned(at, Rules(), {})


@pytest.mark.parametrize(
    ("hand", "other", "is_covered"),
    [([6, 1], [5, 1], True), ([6, 1], [2, 2], False), ([3, 3], [4, 1], False), ([2], [2], True)],
)
def test_one_hand_covers_another_die_for_die(hand, other, is_covered):
    assert covers(pack_hand(hand), pack_hand(other), die(6)) == is_covered
