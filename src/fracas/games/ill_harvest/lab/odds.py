"""The odds of a conflict before its dice are rolled, with best play from the first turn."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import comb, prod, sqrt
from random import Random
from typing import NamedTuple

from fracas.engine.log.entry import load_events
from fracas.engine.log.log import Log
from fracas.engine.model.dice import Dice, Faces, RandomDice, high_to_low
from fracas.engine.model.ids import Id
from fracas.engine.text import counted, listed
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.fights import with_all_brought
from fracas.games.ill_harvest.lab.judgement.lookahead import judged_chance
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.lab.sides import two_sided
from fracas.games.ill_harvest.lab.solver.compiler import caveats
from fracas.games.ill_harvest.lab.solver.packing import (
    CERTAIN,
    Position,
    as_fraction,
    check_fits,
    pack,
    pack_hand,
)
from fracas.games.ill_harvest.lab.solver.rolls import AverageDice, falls
from fracas.games.ill_harvest.lab.solver.search import Budget, OutOfBudget, chance
from fracas.games.ill_harvest.lab.wording import assumptions, percent, premise, side_named
from fracas.games.ill_harvest.rules.model.conflict_events import HandSet
from fracas.games.ill_harvest.rules.model.state import State
from fracas.lab.reports.finding import Bar, Finding, LabError
from fracas.lab.settings import LabSettings

_MOST_DEALS = 1_000_000  # seven dice against seven fall in 627,264 ways
_MOST_GENERAL_DEALS = 150_000  # under house rules: four d8s against four fall in 108,900
_EXACT_SHARE = 0.7  # of the time; the rest is kept for sampling
_MARGIN = 0.005  # sampling stops once the interval is this close on either side
_FEWEST_SAMPLES = 30  # taken however late it is
_GLANCES = 15  # for a deal that cannot be searched to its end
_NODES_A_SECOND = 100_000  # that one deal may take, for each second allowed to them all
_Z = 1.96


class _Sample(NamedTuple):
    mean: float
    interval: tuple[float, float]
    deals: int
    guessed: int  # deals that were not searched to the end


class Opening(NamedTuple):
    """A conflict just before its first turn."""

    state: State
    fixed: dict[Id, Faces]  # the dice that the GM set
    counts: list[int]  # the dice that each rolled, in the order of turns
    assumed: Sequence[Id]  # who had yet to bring

    def dealt(self, dice: Dice) -> State:
        """With those dice rolled anew."""
        conflict, die = self.state.running, self.state.options.die
        hands = {
            who: high_to_low((*self.fixed.get(who, ()), *dice.roll(count, die, "a deal")))
            for who, count in zip(conflict.order, self.counts, strict=True)
            if count
        }
        return self.state.in_conflict(hands={**conflict.hands, **hands})


def opening_of(log: Log[State]) -> Opening:
    state, fixed = _before_the_first_turn(log)
    assumed = state.conflict.bringing if state.conflict else ()
    state = two_sided(with_all_brought(state, AverageDice()))
    conflict = state.running
    fixed = {who: dice for who, dice in fixed.items() if dice and who in conflict.hands}
    counts = [len(conflict.hands.get(who, ())) - len(fixed.get(who, ())) for who in conflict.order]
    return Opening(state, fixed, counts, assumed)


def odds(log: Log[State], settings: LabSettings) -> Finding:
    state, fixed, counts, assumed = opening = opening_of(log)
    check_fits(state)
    conflict, position = state.running, pack(state, EXHAUST.of(settings))
    # From here on a hand holds only what was not rolled, and each deal adds the rest.
    unrolled = zip(conflict.order, counts, position.hands, strict=True)
    hands = tuple(pack_hand(fixed.get(who, ())) if n else held for who, n, held in unrolled)
    position = position._replace(hands=hands)
    whole = Budget(seconds=settings.seconds)
    rules, exact = position.rules, None
    deals = prod(comb(n + rules.die - 1, n) for n in counts)
    if deals <= (_MOST_GENERAL_DEALS if rules.is_general else _MOST_DEALS) and not rules.endless:
        with suppress(OutOfBudget):
            exact = _over_every_deal(
                position, counts, Budget(seconds=settings.seconds * _EXACT_SHARE)
            )

    first, given = side_named(state, 0), premise(state, EXHAUST.of(settings))
    if exact:
        value, interval = float(exact[0]), None
        fraction = exact[0] if exact[1] else None
        sentences = [
            f"{given}, the chance for {first} is {percent(value, True, fraction)}.",
            f"That is exact, over all {deals:,} ways that the hands could fall.",
        ]
        figures = {"fractions": {} if fraction is None else {"value": str(fraction)}}
        json = {"value": value, "exact": True, **figures}
    else:
        sample = _sampled(opening, settings, whole)
        value, interval = sample.mean, sample.interval
        sentences = [
            f"{given}, the chance for {first} is about {value:.1%}.",
            f"That is an estimate from {sample.deals:,} random deals: "
            f"its 95% interval is {interval[0]:.1%} to {interval[1]:.1%}.",
        ]
        if sample.guessed:
            why = "play may never end" if rules.endless else "they are too large to solve"
            sentences.append(
                f"{sample.guessed:,} of them were judged by looking a few exchanges ahead, since "
                f"{why}. The interval does not allow for errors in that."
            )
        json = {"value": value, "exact": False, "fractions": {}, "interval": list(interval)}

    held = [(who, count) for who, count in zip(conflict.order, counts, strict=True) if count]
    if held:
        rolls = listed(f"{state.name(who)} rolls {counted(n, 'die', 'dice')}" for who, n in held)
        sentences.append(f"In the order of turns, {rolls}.")
    if fixed:
        sentences.append(f"The dice that the GM set for {listed(map(state.name, fixed))} stand.")
    if assumed:
        names, has = listed(map(state.name, assumed)), "has" if len(assumed) == 1 else "have"
        sentences.append(f"{names} {has} yet to bring, so their largest Traits are assumed.")
    flipped = interval and (1 - interval[1], 1 - interval[0])
    return Finding(
        "The odds" if exact else "The odds, estimated",
        [*sentences, assumptions(state, settings), *caveats()],
        json,
        bars=[Bar(first, value, interval), Bar(side_named(state, 1), 1 - value, flipped)],
        bar_axes=("Side", "Chance, a draw counting half"),
    )


def _before_the_first_turn(log: Log[State]) -> tuple[State, dict[Id, Faces]]:
    """The last conflict, just before its first turn, and the hands that the GM set by then."""
    number = log.state.conflicts
    if not number:
        raise LabError("There has been no conflict, so there are no odds. Open one in the script.")
    opened = bisect_left(log.live, number, key=lambda seq: log.state_after(seq).conflicts)
    state, fixed = log.state_after(log.live[opened]), {}
    for seq in log.live[opened + 1 :]:
        turn = [who for who, kind in GAME.awaited(state).items() if kind == "turn"]
        if not state.conflict or log[seq].who in turn:
            break
        following = log.state_after(seq)
        if not following.conflict and turn:
            break
        state = following
        for event in load_events(GAME, log[seq].events):
            if isinstance(event, HandSet):
                fixed[event.who] = event.dice
    return state, fixed


def _over_every_deal(
    position: Position, counts: Sequence[int], budget: Budget
) -> tuple[Fraction, bool]:
    """The mean chance, and whether it is surely free of rounding."""
    die = position.rules.die
    choices = [
        [(held + pack_hand(hand), n) for hand, n in falls(count, die)]
        for count, held in zip(counts, position.hands, strict=True)
    ]
    shares: Counter[int] = Counter()
    for deal in product(*choices):
        hands, weights = zip(*deal, strict=True)
        shares[chance(position._replace(hands=hands), budget)] += prod(weights)
    sure = {share: as_fraction(share, die) for share in shares}
    total = sum((sure[share] or Fraction(share, CERTAIN)) * n for share, n in shares.items())
    return Fraction(total, die ** sum(counts)), None not in sure.values()


def _sampled(opening: Opening, settings: LabSettings, budget: Budget) -> _Sample:
    dice, exhaust = RandomDice(Random(settings.seed)), EXHAUST.of(settings)
    endless = pack(opening.state, exhaust).rules.endless
    nodes = 0 if endless else int(min(settings.seconds, 600) * _NODES_A_SECOND)
    deals, guessed, total, squares = 0, 0, 0.0, 0.0
    while True:
        dealt = opening.dealt(dice)
        # Where most deals defeat the search, the time is better spent on more of them.
        worth_trying = budget.seconds > 0 and guessed < 3 + deals // 2
        try:
            share = chance(pack(dealt, exhaust), Budget(nodes if worth_trying else 0)) / CERTAIN
        except OutOfBudget:
            share, guessed = judged_chance(dealt, _GLANCES, exhaust), guessed + 1
        deals += 1
        total, squares = total + share, squares + share**2
        low, high = interval_of(deals, total, squares)
        if high - low <= 2 * _MARGIN or (deals >= _FEWEST_SAMPLES and budget.seconds <= 0):
            return _Sample(total / deals, (low, high), deals, guessed)


def interval_of(deals: int, total: float, squares: float) -> tuple[float, float]:
    """After Agresti and Coull: add two wins and two losses, to distrust a run of luck."""
    mean = (total + 2) / (deals + 4)
    margin = _Z * sqrt(((squares + 2) / (deals + 4) - mean**2) / (deals + 4))
    seen = total / deals
    return max(0.0, min(seen, mean - margin)), min(1.0, max(seen, mean + margin))
