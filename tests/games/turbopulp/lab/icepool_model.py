"""A fight as an icepool Markov chain, written from the rulebook and sharing no code with Fracas.

All Conditions fit and are marked in the usual order, and the pool never runs dry. So a hero is
their score, limit, Stress, Traits left and count of Conditions; an obstacle is its blow.
"""

from fractions import Fraction
from functools import cache

import icepool

INTERVENTION, MAIMED, DOOM = 4, 5, 5  # the fourth and fifth marks
MISS, WEAK, STRONG = range(3)


@cache
def falls(score, traits, rolled):
    """The result, and the damage die where a Weak Hit may call for one."""

    def with_damage(outcome):
        grazed = outcome == WEAK or (outcome == MISS and traits)
        return icepool.tupleize(outcome, icepool.d6) if rolled and grazed else (outcome, 0)

    return (2 @ (icepool.d10 <= score)).map(with_damage)


def chain(heroes, obstacles, stress=False, rolled=False):
    """Heroes are (score, limit, Traits); an obstacle is the Stress it deals, unless rolled."""

    def after(state, outcome, die):
        (hero, *rest), obstacles, died, doomed, marked = state
        score, limit, traits, held, conditions = hero
        if outcome == MISS and traits:
            outcome, traits = WEAK, traits - 1
        harm = int(outcome != STRONG)
        if outcome == WEAK and stress:
            harm, held = divmod(held + (die or obstacles[0]), limit + 1)
        if outcome != MISS:
            obstacles = obstacles[1:]
        dies = conditions + harm > DOOM
        now = min(conditions + harm, DOOM)
        if conditions < INTERVENTION <= now:
            obstacles += (1,)
        if outcome != MISS and not dies:
            rest.append((score, limit, traits, held, now))
        figures = died or dies, doomed or now == DOOM, marked + now - conditions
        # Ended fights forget their heroes, so that they merge.
        if not rest:
            return (), (), *figures
        return (tuple(rest), obstacles, *figures) if obstacles else ((), (0,), *figures)

    def step(state):
        if not state[0]:
            return state
        score, _, traits, _, conditions = state[0][0]
        score += 2 * (conditions == DOOM) - (conditions >= MAIMED)
        die = falls(score, bool(traits), rolled)
        return icepool.Die([after(state, *each) for each in die], times=die.quantities())

    start = tuple((*hero, 0, 0) for hero in heroes), tuple(obstacles), False, False, 0
    # Each roll removes an obstacle or a hero, and each hero brings in one obstacle at most.
    rolls = len(obstacles) + 2 * len(heroes)
    return icepool.map(step, icepool.Die([start]), star=False, repeat=rolls)


def figures(heroes, obstacles, stress=False, rolled=False):
    ends = chain(heroes, obstacles, stress, rolled)

    def mean(of):
        return Fraction(sum(of(end) * ways for end, ways in ends.items()), ends.denominator())

    assert not mean(lambda end: len(end[0])), "some fights have not ended"
    return {
        "won": mean(lambda end: bool(end[1])),
        "died": mean(lambda end: end[2]),
        "doomed": mean(lambda end: end[3]),
        "scarred": Fraction(0),
        "conditions": mean(lambda end: end[4]),
    }
