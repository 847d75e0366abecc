"""Best play from where a log stops: its value, the move that gets it, and what follows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, takewhile
from random import Random
from time import monotonic
from typing import NamedTuple

from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.game import told_to_gm
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.verbs import Move
from fracas.engine.text import counted, listed
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.fights import since_opening, with_all_brought
from fracas.games.ill_harvest.lab.judgement.dilemma import Dilemma, legal_moves
from fracas.games.ill_harvest.lab.judgement.lookahead import Lookahead
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.lab.model.packing import pack, rules_of
from fracas.games.ill_harvest.lab.model.rolls import AverageDice
from fracas.games.ill_harvest.lab.sides import two_sided
from fracas.games.ill_harvest.lab.solver.compiler import caveats
from fracas.games.ill_harvest.lab.solver.running import (
    WON,
    Budget,
    OutOfBudget,
    as_fraction,
    chance,
)
from fracas.games.ill_harvest.lab.wording import (
    assumptions,
    margin,
    percent,
    premise,
    side_named,
    too_large,
)
from fracas.games.ill_harvest.rules.model.conflict_events import ConflictEnded
from fracas.games.ill_harvest.rules.model.state import State
from fracas.games.ill_harvest.rules.opening import grant
from fracas.lab.reports.finding import Bar, Finding, LabError
from fracas.lab.settings import LabSettings

_EXACT_SHARE = 0.8  # of the time; the rest is kept for an estimate
_GLANCES = 3000  # for all the estimates together
_LINE_MOVES = 60
_MOST_SHOWN = 10  # moves in the table and the plot; the JSON has them all
_MOST_HELD = 30  # every move is rated, and a larger hand has too many


class _Rated(NamedTuple):
    move: Move
    share: Fraction | float  # for the mover's side. Only an exact one is a fraction

    @property
    def exact(self) -> bool:
        return isinstance(self.share, Fraction)


def solve(log: Log[State], settings: LabSettings) -> Finding:
    deadline = monotonic() + settings.seconds
    exactly = Budget(seconds=settings.seconds * _EXACT_SHARE)
    state, exhaust = _solvable(log.state, settings), EXHAUST.of(settings)
    who = _next_mover(state)
    side = 0 if who == GM else state.running.side_of(who)
    rated = _rate(state, exhaust, exactly, deadline)
    best = rated[0]
    line = list(_line(state, best.move, exhaust, exactly))

    first = abs(side - best.share)
    fraction = as_fraction(first, rules_of(state)) if isinstance(first, Fraction) else None
    value = float(first)
    shown = percent(value, best.exact, fraction)
    said = f"{premise(settings)}, the chance for {side_named(state, 0)} is {shown}."
    dealt = _dice_not_given(log, state, settings)
    lead = "For one random deal of the dice: " if dealt else ""
    sentences = [f"{lead}{_verdict(state, rated)} {said}", *dealt]
    if not best.exact:
        sentences.append(f"{too_large(state)}, so this is an estimate. {margin(state)}")
    sentences.append(f"The expected line: {' '.join(line)}")
    sentences += [assumptions(state, settings), *caveats(all(each.exact for each in rated))]
    rows = [(e.move.line(state), percent(float(e.share), e.exact)) for e in rated[:_MOST_SHOWN]]
    if len(rated) > _MOST_SHOWN:
        rows.append((f"and {len(rated) - _MOST_SHOWN} more, none better", ""))
    return Finding(
        "Best play" if best.exact else "Best play, estimated",
        sentences,
        {
            "value": value,
            "best": best.move.line(state),
            "exact": best.exact,
            "fractions": {} if fraction is None else {"value": str(fraction)},
            "alternatives": [
                {"move": e.move.line(state), "value": float(abs(side - e.share)), "exact": e.exact}
                for e in rated
            ],
            "line": line,
        },
        ("Move", f"Chance for {side_named(state, side)}"),
        rows,
        [Bar(e.move.line(state), float(e.share)) for e in rated[:_MOST_SHOWN]],
        bar_axes=("Move", "Chance for the side that makes it"),
    )


def _solvable(state: State, settings: LabSettings) -> State:
    """With all the dice on the table: those yet to bring roll their largest Traits."""
    if not state.conflict:
        raise LabError(
            "No conflict is running, so there is nothing to solve. Stop the script inside one."
        )
    state = two_sided(with_all_brought(state, RandomDice(Random(settings.seed))))
    for who, hand in state.running.hands.items():
        if len(hand) > _MOST_HELD:
            raise LabError(
                f"{state.name(who)} holds {len(hand)} dice, and the solver takes at most "
                f"{_MOST_HELD} in a hand. Simulate a fight of this size instead."
            )
    return state


def _dice_not_given(log: Log[State], state: State, settings: LabSettings) -> list[str]:
    """Own up to dice that were rolled only for this answer. A real table's are facts."""
    late, entries = log.state.running.bringing, map(log.__getitem__, since_opening(log))
    rolled = not settings.of_a_table and any(e.dice and not (e.typed or e.seat) for e in entries)
    if not (late or rolled):
        return []
    hands = "; ".join(
        f"{state.name(who)}: {' '.join(map(str, hand)) or 'nothing'}"
        for who, hand in state.running.hands.items()
    )
    traits = (
        f" The largest Traits were brought for {listed(map(state.name, late))}." if late else ""
    )
    return [
        f"The file does not give every die, so these were rolled ({hands}).{traits} "
        "Give the dice with “rolled”, or ask for the odds, which cover every deal."
    ]


def _next_mover(state: State) -> Id:
    """Empty hands may be settled in any order. The lab takes them in the order of turns."""
    awaited = GAME.awaited(state)
    return next((who for who in state.running.order if who in awaited), GM)


def _advantage(state: State) -> Move:
    arguments = {"combatant": state.running.advantage, "count": state.options.advantage_dice}
    return Move(GM, grant, arguments)


def _rate(state: State, exhaust: bool, exactly: Budget, deadline: float) -> list[_Rated]:
    """Every move with its chance, the best first."""
    rules = rules_of(state)
    if (who := _next_mover(state)) == GM:
        move, at = _advantage(state), pack(state, exhaust)
        with suppress(OutOfBudget):
            return [_Rated(move, chance(at, rules, exactly))]
        return [_Rated(move, Lookahead(rules, _GLANCES, deadline).chance(at))]
    dilemma, moves = Dilemma(state, who, exhaust), legal_moves(state, who, exhaust)
    shares: dict[int, Fraction | float] = {}
    most = WON
    with suppress(OutOfBudget):
        best, most = dilemma.best(moves, exactly)
        shares = dict.fromkeys([moves.index(best)] if most else range(len(moves)), most)
        for index, move in enumerate(moves):
            if index not in shares:
                shares[index] = dilemma.solved(move, exactly)
    left = [index for index in range(len(moves)) if index not in shares]
    for done, index in enumerate(left):
        until = monotonic() + (deadline - monotonic()) / (len(left) - done)
        judged = Lookahead(rules, 1 + _GLANCES // len(left), until).chance(
            dilemma.after(moves[index])
        )
        shares[index] = min(float(most), abs(dilemma.side - judged))
    rated = [_Rated(move, shares[index]) for index, move in enumerate(moves)]
    # The sort is stable, so equal moves stay in the order that breaks ties.
    return sorted(rated, key=lambda each: (-float(each.share), not each.exact))


def _verdict(state: State, rated: Sequence[_Rated]) -> str:
    best, line = rated[0], rated[0].move.line(state)
    if len(rated) == 1:
        return f"The next move is “{line}”."
    if not best.exact:
        return f"The best move seems to be “{line}”."
    if not all(each.exact for each in rated):
        return f"The best move is “{line}”. Time ran out for others, whose chances are estimates."
    if not best.share:
        return f"No move saves this fight against best play. One of them is “{line}”."
    equal = sum(each.share == best.share for each in rated[1:])
    if not equal:
        loss = 100 * float(best.share - rated[1].share)
        return f"The best move is “{line}”. The next best gives up {loss:.3g} points in 100."
    others = "Every other move" if equal == len(rated) - 1 else counted(equal, "other move")
    return f"The best move is “{line}”. {others} would give the same chance."


def _line(state: State, move: Move, exhaust: bool, exactly: Budget) -> Iterator[str]:
    """Play on by the real rules, both sides at their best and every roll an average one."""
    for _ in range(_LINE_MOVES):
        play = GAME.decide(state, move, AverageDice())
        during = len(list(takewhile(lambda e: not isinstance(e, ConflictEnded), play.events)))
        for beat in told_to_gm(islice(play.steps, during + 1)):
            faces = " ".join(map(str, beat.dice))
            say = "say " if play.rolled else ""
            yield f"{beat.text} {say}{faces}." if faces else beat.text
        if not (state := play.state).conflict:
            return
        if (who := _next_mover(state)) == GM:
            move = _advantage(state)
            continue
        dilemma = Dilemma(state, who, exhaust)
        try:
            move = dilemma.best(legal_moves(state, who, exhaust), exactly)[0]
        except OutOfBudget:
            move = dilemma.quick_move()
    yield "And play goes on."
