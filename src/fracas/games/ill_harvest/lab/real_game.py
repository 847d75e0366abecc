"""`solve` and `odds` as people read them: the game that is played first, then their own figures.

Unless they are told otherwise, those figures are for a game in which nobody Exhausts.
"""

from dataclasses import replace
from random import Random

from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.ids import GM
from fracas.engine.text import listed
from fracas.games.ill_harvest.lab import odds as exact_odds
from fracas.games.ill_harvest.lab.advice import advise
from fracas.games.ill_harvest.lab.judgement.lookahead import judged_chance
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.lab.solve import next_mover, solvable
from fracas.games.ill_harvest.lab.solve import solve as exact_solve
from fracas.games.ill_harvest.lab.wording import margin, percent, side_named, who_can_exhaust
from fracas.games.ill_harvest.rules.model.state import State
from fracas.lab.reports.finding import Bar, Finding
from fracas.lab.settings import LabSettings

_MOST_MOVES = 10
_DEALS = 1000
_GLANCES = 1  # at each: errors that do not lean one way cancel over so many


def solve(log: Log[State], settings: LabSettings) -> Finding:
    state = solvable(log.state, settings)
    finding, said = exact_solve(log, settings), _dice_not_given(log, state, settings)
    if _is_simplified(state, settings):
        if (who := next_mover(state)) == GM:
            value, exact, move = judged_chance(state), False, ""
        else:
            best, share, exact, why, _ = advise(state, who, settings)
            value = abs(state.running.side_of(who) - (share or 0))
            move = f" The move to make is “{best.line(state)}”. {why}"
        error = "" if exact else f" {margin(state)}"
        said += [f"{_real_chance(state, percent(value, exact))}{error}{move}", _THE_REST]
        finding = _abridged(finding)
    return replace(finding, sentences=[*said, *finding.sentences])


def odds(log: Log[State], settings: LabSettings) -> Finding:
    finding, opening = exact_odds.odds(log, settings), exact_odds.opening_of(log)
    state, bots = opening.state, "A simulation will differ as far as its bots fall short of that."
    if not _is_simplified(state, settings):
        return finding
    dice = RandomDice(Random(settings.seed))
    shares = [judged_chance(opening.dealt(dice), _GLANCES) for _ in range(_DEALS)]
    value = sum(shares) / _DEALS
    low, high = exact_odds.interval_of(_DEALS, sum(shares), sum(each**2 for each in shares))
    said = [
        f"{_real_chance(state, percent(value, False))} {bots}",
        f"It is the mean of an estimate for each of {_DEALS:,} random deals. {margin(state)}",
        _THE_REST,
    ]
    bars = [
        Bar(side_named(state, 0), value, (low, high)),
        Bar(side_named(state, 1), 1 - value, (1 - high, 1 - low)),
        *(bar._replace(label=f"{bar.label}, if nobody Exhausts") for bar in finding.bars),
    ]
    return replace(finding, title="The odds", sentences=[*said, *finding.sentences], bars=bars)


_THE_REST = (
    "What follows, and the JSON, is for a simpler game. To search the real one, add --exhaust, "
    "which the lab page has under “More”."
)


def _abridged(finding: Finding) -> Finding:
    """The simpler game's moves say whose they are, and do not bury the real game's answer."""
    move, chance = finding.columns
    rows, more = finding.rows[:_MOST_MOVES], len(finding.rows) - _MOST_MOVES
    return replace(
        finding,
        columns=(move, f"{chance} if nobody Exhausts"),
        rows=[*rows, *[(f"and {more} more, none better", "")] * (more > 0)],
        bars=finding.bars[:_MOST_MOVES],
        bar_axes=(move, "Chance for its side if nobody Exhausts"),
    )


def _is_simplified(state: State, settings: LabSettings) -> bool:
    return bool(who_can_exhaust(state)) and not EXHAUST.of(settings)


def _real_chance(state: State, shown: str) -> str:
    return (
        f"In the real game, where {listed(who_can_exhaust(state))} can Exhaust for more dice, "
        f"the chance for {side_named(state, 0)} is {shown} with best play by both sides."
    )


def _dice_not_given(log: Log[State], state: State, settings: LabSettings) -> list[str]:
    """Own up to dice that were rolled only for this answer. A real table's are facts."""
    late, rolled = log.state.running.bringing, False
    for seq in () if settings.of_a_table else reversed(log.live[1:]):
        rolled = bool(log[seq].dice) and not (log[seq].typed or log[seq].seat)
        if rolled or log.state_after(seq - 1).conflicts != state.conflicts:
            break
    if not (late or rolled):
        return []
    hands = "; ".join(
        f"{state.name(who)} holds {' '.join(map(str, hand)) or 'nothing'}"
        for who, hand in state.running.hands.items()
    )
    traits = f" The largest Traits were brought for {listed(map(state.name, late))}." * bool(late)
    return [
        f"This is for one random deal, since the file does not give every die: {hands}.{traits} "
        "Give the dice with “rolled”, or ask for the odds, which cover every deal."
    ]
