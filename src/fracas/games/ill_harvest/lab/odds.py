"""The odds of a conflict before its dice are rolled, with best play from the first turn."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import comb, prod, sqrt
from random import Random
from time import monotonic
from typing import NamedTuple

from fracas.engine.log.log import Log
from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import Id
from fracas.engine.text import counted, listed
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.fights import since_opening, with_all_brought
from fracas.games.ill_harvest.lab.judgement.lookahead import Lookahead, dealt
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.lab.model.hands import MOST_DICE
from fracas.games.ill_harvest.lab.model.packing import pack, pack_hand, rules_of
from fracas.games.ill_harvest.lab.model.position import Position, Rules, settle
from fracas.games.ill_harvest.lab.model.rolls import AverageDice
from fracas.games.ill_harvest.lab.sides import two_sided
from fracas.games.ill_harvest.lab.solver.compiler import caveats
from fracas.games.ill_harvest.lab.solver.running import Budget, OutOfBudget, as_fraction, chance
from fracas.games.ill_harvest.lab.wording import assumptions, percent, premise, side_named
from fracas.games.ill_harvest.rules.model.conflict_events import HandSet
from fracas.games.ill_harvest.rules.model.state import State
from fracas.lab.reports.finding import Bar, Finding, LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.odds import odds_by_bots
from fracas.lab.simulation.trials import Plan, Start, start_of

_MOST_DEALS = 1_000_000  # seven dice against seven fall in 627,264 ways
_EXACT_SHARE = 0.7  # of the time; the rest is kept for sampling
# Sampling stops once the interval is this close on either side: for solved deals, and judged ones.
_MARGIN, _JUDGED_MARGIN = 0.005, 0.02
_FEWEST_SAMPLES = 30  # taken however late it is
_NODES, _GLANCES = 5_000, 5  # to solve one deal, and failing that to judge it
_Z = 1.96
_ANEW = "It starts at the conflict’s first turn, with every hand rolled anew."


class _Sample(NamedTuple):
    mean: float
    interval: tuple[float, float]
    deals: int
    judged: int  # deals that were not searched to the end


def odds(log: Log[State], settings: LabSettings) -> Finding:
    deadline = monotonic() + settings.seconds
    exactly = Budget(seconds=settings.seconds * _EXACT_SHARE)
    opening = _before_the_first_turn(log)
    state, fixed = log.state_after(opening[-1]), _hands_set(log, opening)
    assumed = state.conflict.bringing if state.conflict else ()
    state = two_sided(with_all_brought(state, AverageDice()))
    fixed = {who: dice for who, dice in fixed.items() if dice and who in state.running.hands}
    at, rules = _unrolled(state, fixed, EXHAUST.of(settings)), rules_of(state)
    deals, exact = prod(comb(n + rules.die - 1, n) for n in at.rolling), None
    if deals <= _MOST_DEALS:
        with suppress(OutOfBudget):
            exact = chance(at, rules, exactly)

    first, given = side_named(state, 0), premise(settings)
    json: dict[str, object] = {"exact": exact is not None, "fractions": {}}
    if exact is not None:
        value, interval, fraction = float(exact), None, as_fraction(exact, rules)
        sentences = [
            f"{given}, the chance for {first} is {percent(value, True, fraction)}.",
            f"That is exact, over all {deals:,} ways that the hands could fall.",
        ]
        if fraction is not None:
            json["fractions"] = {"value": str(fraction)}
    else:
        value, interval, deals, judged = _sampled(at, rules, Random(settings.seed), deadline)
        sentences = [
            f"{given}, the chance for {first} is about {value:.1%}, "
            f"and for {side_named(state, 1)} {1 - value:.1%}.",
            f"That is an estimate from {deals:,} random deals: "
            f"its 95% interval is {interval[0]:.1%} to {interval[1]:.1%}.",
        ]
        if judged:
            sentences.append(
                f"{judged:,} of them were not solved, but judged by looking a few exchanges "
                "ahead. The interval does not allow for errors in that."
            )
        json["interval"] = list(interval)

    if any(log[seq].typed for seq in opening):
        sentences.append(f"{_ANEW} To keep the dice that were typed, use solve or simulate.")
    sentences += [*_dice_said(state, at, fixed, assumed), assumptions(state, settings)]
    flipped = interval and (1 - interval[1], 1 - interval[0])
    return Finding(
        "The odds, estimated" if exact is None else "The odds",
        [*sentences, *caveats(exact is not None)],
        {"value": value, **json},
        bars=[Bar(first, value, interval), Bar(side_named(state, 1), 1 - value, flipped)],
        bar_axes=("Side", "Chance, a draw counting half"),
    )


def sampled_odds(log: Log[State], settings: LabSettings) -> Finding:
    """For a variant: bots play from the first turn, and each roll before that is made anew."""
    opening = _before_the_first_turn(log)
    if place := log.live.index(opening[0]):
        opening = [log.live[place - 1], *opening]
    lines = [log[seq].line for seq in opening[1:]]
    start = Start(log.game.name, log.state_after(opening[0]), lines, papers=log.papers)
    plan, stopped = Plan(settings=settings), start_of(log, reroll=False)
    if stopped.restage or not stopped.typed:
        return odds_by_bots(log, start, plan, ["value"], _ANEW)
    # Typed dice may settle the fight, so give the figure that compare would give too.
    plan = Plan(settings=settings.but(settings.seconds / 2, False))
    kept = odds_by_bots(log, stopped, plan, ["value"], "").json["value"]
    both = (
        f"{_ANEW} From where the script stops, with the dice that were typed, it is about "
        f"{kept:.1%}. That is where compare and simulate start."
    )
    finding = odds_by_bots(log, start, plan, ["value"], both)
    return replace(finding, json={**finding.json, "with_typed_dice": kept})


def _unrolled(state: State, fixed: Mapping[Id, Faces], exhaust: bool) -> Position:
    """Each holds only the dice that the GM set, and is about to roll the rest."""
    at, conflict = pack(state, exhaust), state.running
    for seat, who in enumerate(conflict.order):
        held, kept = len(conflict.hands.get(who, ())), fixed.get(who, ())
        if held > MOST_DICE:
            raise LabError(
                f"{state.name(who)} would hold {held} dice, and the odds take at most "
                f"{MOST_DICE} in a hand. Simulate a fight of this size instead."
            )
        at.hands[seat], at.rolling[seat] = pack_hand(kept), held - len(kept)
    settle(at)
    return at


def _dice_said(
    state: State, at: Position, fixed: Mapping[Id, Faces], assumed: Sequence[Id]
) -> Iterator[str]:
    rolling = zip(map(state.name, state.running.order), at.rolling, strict=True)
    if rolls := [f"{counted(n, 'die', 'dice')} for {name}" for name, n in rolling if n]:
        yield f"In the order of turns, that is with {listed(rolls)}."
    if fixed:
        yield f"The dice that the GM set for {listed(map(state.name, fixed))} stand."
    if assumed:
        yield f"The largest Traits are brought for {listed(map(state.name, assumed))}."


def _before_the_first_turn(log: Log[State]) -> list[int]:
    """The last conflict's entries, up to its first turn."""
    if not log.state.conflicts:
        raise LabError("There has been no conflict, so there are no odds. Open one in the script.")
    opened, *later = since_opening(log)
    entries, state = [opened], log.state_after(opened)
    for seq in later:
        turn = [who for who, kind in GAME.awaited(state).items() if kind == "turn"]
        # A variant's own move is a move of the fight, though it be made out of turn.
        if not state.conflict or log[seq].who in turn or (turn and _is_new_move(log, state, seq)):
            break
        state = log.state_after(seq)
        if not state.conflict and turn:
            break
        entries.append(seq)
    return entries


def _is_new_move(log: Log[State], state: State, seq: int) -> bool:
    new = log.game.changes.verbs
    return bool(new) and log.game.read(state, log[seq].line).verb in new


def _hands_set(log: Log[State], entries: Sequence[int]) -> dict[Id, Faces]:
    events = (event for seq in entries[1:] for event in log.events_of(log[seq]))
    return {event.who: event.dice for event in events if isinstance(event, HandSet)}


def _sampled(at: Position, rules: Rules, random: Random, deadline: float) -> _Sample:
    faces, deals, judged, total, squares = range(1, rules.die + 1), 0, 0, 0.0, 0.0
    while True:
        deal = dealt(at, (pack_hand(random.choices(faces, k=n)) for n in at.rolling if n))
        # Where most deals defeat the search, the time is better spent on more of them.
        nodes = _NODES if judged < 10 + 3 * deals // 4 else 0
        try:
            share = float(chance(deal, rules, Budget(nodes, deadline - monotonic())))
        except OutOfBudget:
            share, judged = Lookahead(rules, _GLANCES, deadline).chance(deal), judged + 1
        deals, total, squares = deals + 1, total + share, squares + share**2
        low, high = _interval(deals, total, squares)
        margin = _MARGIN + (_JUDGED_MARGIN - _MARGIN) * min(1, 2 * judged / deals)
        if high - low <= 2 * margin or (deals >= _FEWEST_SAMPLES and monotonic() >= deadline):
            return _Sample(total / deals, (low, high), deals, judged)


def _interval(deals: int, total: float, squares: float) -> tuple[float, float]:
    """After Agresti and Coull: add two wins and two losses, to distrust a run of luck."""
    mean = (total + 2) / (deals + 4)
    margin = _Z * sqrt(((squares + 2) / (deals + 4) - mean**2) / (deals + 4))
    seen = total / deals
    return max(0.0, min(seen, mean - margin)), min(1.0, max(seen, mean + margin))
