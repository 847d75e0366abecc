"""Best play from where a log stops: its value, the move that gets it, and what follows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from random import Random
from typing import NamedTuple

from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.game import told_to_gm
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.verbs import Move
from fracas.engine.text import counted
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.fights import with_all_brought
from fracas.games.ill_harvest.lab.judgement.dilemma import Dilemma
from fracas.games.ill_harvest.lab.judgement.lookahead import Lookahead, judged_chance
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.lab.sides import two_sided
from fracas.games.ill_harvest.lab.solver.choices import Chooser
from fracas.games.ill_harvest.lab.solver.compiler import caveats
from fracas.games.ill_harvest.lab.solver.packing import (
    CERTAIN,
    as_fraction,
    check_fits,
    pack,
)
from fracas.games.ill_harvest.lab.solver.rolls import AverageDice
from fracas.games.ill_harvest.lab.solver.search import Budget, OutOfBudget, chance
from fracas.games.ill_harvest.lab.wording import assumptions, margin, percent, premise, side_named
from fracas.games.ill_harvest.rules.model.conflict_events import ConflictEnded
from fracas.games.ill_harvest.rules.model.state import State
from fracas.games.ill_harvest.rules.opening import grant
from fracas.lab.reports.finding import Bar, Finding, LabError
from fracas.lab.settings import LabSettings

_EXACT_SHARE = 0.8  # of the time; the rest is kept for an estimate
_GLANCES = 3000  # for all the estimates together
_LATE = "Time ran out"
_LINE_MOVES = 60


class _Rated(NamedTuple):
    move: Move
    share: int  # for the mover's side
    exact: bool


def solve(log: Log[State], settings: LabSettings) -> Finding:
    state, exhaust = solvable(log.state, settings), EXHAUST.of(settings)
    endless = pack(state, exhaust).rules.endless
    exactly = Budget(seconds=0 if endless else settings.seconds * _EXACT_SHARE)
    who = next_mover(state)
    side = 0 if who == GM else state.running.side_of(who)
    rated = _rate(state, exhaust, exactly)
    best = rated[0]
    line = list(_line(state, best.move, exhaust, exactly if best.exact else Budget(seconds=0)))

    def for_first(each: _Rated) -> int:
        return CERTAIN - each.share if side else each.share

    fraction = as_fraction(for_first(best), state.options.die) if best.exact else None
    value = for_first(best) / CERTAIN
    shown = percent(value, best.exact, fraction)
    sentences = [f"{premise(state, exhaust)}, the chance for {side_named(state, 0)} is {shown}."]
    if not best.exact:
        why = "With so many dice for the Advantage play may never end" if endless else _LATE
        sentences.append(f"{why}, so this is an estimate. {margin(state)}")
    sentences.append(_verdict(state, rated))
    sentences += [f"The expected line: {' '.join(line)}", assumptions(state, settings), *caveats()]
    return Finding(
        "Best play" if best.exact else "Best play, estimated",
        sentences,
        {
            "value": value,
            "best": best.move.line(state),
            "exact": best.exact,
            "fractions": {} if fraction is None else {"value": str(fraction)},
            "alternatives": [
                {"move": e.move.line(state), "value": for_first(e) / CERTAIN, "exact": e.exact}
                for e in rated
            ],
            "line": line,
        },
        ("Move", f"Chance for {side_named(state, side)}"),
        [(e.move.line(state), percent(e.share / CERTAIN, e.exact)) for e in rated],
        [Bar(e.move.line(state), e.share / CERTAIN) for e in rated],
        bar_axes=("Move", "Chance for the side that makes it"),
    )


def solvable(state: State, settings: LabSettings) -> State:
    """With all the dice on the table: those yet to bring roll their largest Traits."""
    if not state.conflict:
        raise LabError(
            "No conflict is running, so there is nothing to solve. Stop the script inside one."
        )
    state = two_sided(with_all_brought(state, RandomDice(Random(settings.seed))))
    check_fits(state)
    return state


def next_mover(state: State) -> Id:
    """Empty hands may be settled in any order. The lab takes them in the order of turns."""
    awaited = GAME.awaited(state)
    return next((who for who in state.running.order if who in awaited), GM)


def _advantage(state: State) -> Move:
    arguments = {"combatant": state.running.advantage, "count": state.options.advantage_dice}
    return Move(GM, grant, arguments)


def _rate(state: State, exhaust: bool, exactly: Budget) -> list[_Rated]:
    """Every move with its chance, the best first."""
    if (who := next_mover(state)) == GM:
        try:
            return [_Rated(_advantage(state), chance(pack(state, exhaust), exactly), True)]
        except OutOfBudget:
            share = int(CERTAIN * judged_chance(state, _GLANCES, exhaust))
            return [_Rated(_advantage(state), share, False)]
    chooser, dilemma = Chooser(state, who, exhaust), Dilemma(state, who, exhaust)
    moves, shares, most = chooser.moves(), {}, CERTAIN
    with suppress(OutOfBudget):
        best, most = chooser.best(moves, exactly)
        shares = {moves.index(best): most} if most else dict.fromkeys(range(len(moves)), 0)
        for index, move in enumerate(moves):
            if index not in shares:
                shares[index] = chooser.after(move, exactly)

    def judged(move: Move) -> int:
        lookahead = Lookahead(dilemma.rules, 1 + _GLANCES // (len(moves) - len(shares)))
        return min(most, int(CERTAIN * abs(dilemma.side - lookahead.chance(dilemma.outcome(move)))))

    rated = [
        _Rated(move, shares[index], True) if index in shares else _Rated(move, judged(move), False)
        for index, move in enumerate(moves)
    ]
    # The sort is stable, so equal moves stay in the order that breaks ties.
    return sorted(rated, key=lambda each: (-each.share, not each.exact))


def _verdict(state: State, rated: Sequence[_Rated]) -> str:
    best, line = rated[0], rated[0].move.line(state)
    if len(rated) == 1:
        return f"The next move is “{line}”."
    if not best.exact:
        return f"The best move seems to be “{line}”."
    if not all(each.exact for each in rated):
        return f"The best move is “{line}”. {_LATE} for others, whose chances are estimates."
    equal = sum(each.share == best.share for each in rated[1:])
    if not equal:
        loss = 100 * (best.share - rated[1].share) / CERTAIN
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
        if (who := next_mover(state)) == GM:
            move = _advantage(state)
            continue
        chooser = Chooser(state, who, exhaust)
        try:
            move = chooser.best(chooser.moves(), exactly)[0]
        except OutOfBudget:
            move = Dilemma(state, who, exhaust).quick_move()
    yield "And play goes on."
