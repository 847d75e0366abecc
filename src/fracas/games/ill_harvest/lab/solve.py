"""Best play from where a log stops: its value, the move that gets it, and what follows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from fracas.engine.log.log import Log
from fracas.engine.model.state import GM, Id
from fracas.engine.model.verbs import Move
from fracas.engine.text import counted, listed
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.lab.sides import two_sided
from fracas.games.ill_harvest.lab.solver.choices import DEEPEST, Chooser
from fracas.games.ill_harvest.lab.solver.compiler import caveats
from fracas.games.ill_harvest.lab.solver.packing import (
    CERTAIN,
    TooLarge,
    as_fraction,
    check_fits,
    pack,
)
from fracas.games.ill_harvest.lab.solver.rolls import AverageDice
from fracas.games.ill_harvest.lab.solver.search import Budget, OutOfBudget, chance
from fracas.games.ill_harvest.lab.wording import assumptions, percent, side_named
from fracas.games.ill_harvest.rules.model.conflict_events import ConflictEnded
from fracas.games.ill_harvest.rules.model.state import State
from fracas.games.ill_harvest.rules.opening import grant
from fracas.lab.reports.finding import Bar, Finding, LabError
from fracas.lab.settings import LabSettings

_EXACT_SHARE = 0.8  # of the time; the rest is kept for an estimate
_GLANCE = 200_000  # nodes for the first look ahead, which is made however late it is
_LATE = "Time ran out"
_LINE_MOVES = 60
_LINE_SECONDS = 1  # that the line may take beyond the time for exact answers
_LINE_NODES = 10_000  # for each move of an estimated line
_SETTLED = CERTAIN // 2000  # estimates that move by less than this need look no deeper


class _Rated(NamedTuple):
    move: Move
    share: int  # for the mover's side
    exact: bool


def best_move(state: State, who: Id, settings: LabSettings, nodes: int) -> Move:
    """The best move for one who owes a turn, an Answer, or the choice of an empty hand.

    An exact search always gives the same move. Whether `nodes` is enough for one depends on what
    the table holds, so call `search.forget` before a fight that must be repeatable.
    """
    chooser = Chooser(state, who, EXHAUST.of(settings))
    moves = chooser.moves()
    if len(moves) == 1:
        return moves[0]
    try:
        check_fits(state)
        if pack(state, EXHAUST.of(settings)).endless:
            return chooser.likely_best(moves, Budget(nodes))
    except TooLarge:
        return moves[0]
    try:
        return chooser.best(moves, Budget(nodes * 3 // 4), None)[0]
    except OutOfBudget:
        return chooser.likely_best(moves, Budget(nodes // 4))


def solve(log: Log[State], settings: LabSettings) -> Finding:
    state = _solvable(log.state)
    whole, endless = Budget(seconds=settings.seconds), pack(state, EXHAUST.of(settings)).endless
    exactly = Budget(seconds=0 if endless else settings.seconds * _EXACT_SHARE)
    who = _mover(state)
    side = 0 if who == GM else state.running.side_of(who)
    rated, depth = _rate(state, settings, exactly, whole)
    best = rated[0]
    line = list(_line(state, best.move, settings, exactly if best.exact else Budget(seconds=0)))

    def for_first(each: _Rated) -> int:
        return CERTAIN - each.share if side else each.share

    fraction = as_fraction(for_first(best), state.options.die) if best.exact else None
    value = for_first(best) / CERTAIN
    shown = percent(value, best.exact, fraction)
    sentences = [f"With best play, the chance for {side_named(state, 0)} is {shown}."]
    if not best.exact:
        why = "With so many dice for the Advantage play may never end" if endless else _LATE
        how = f"looking {counted(depth, 'exchange')} ahead" if depth else "weighing the dice"
        sentences.append(f"{why}, so this is an estimate, made by {how}.")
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


def _solvable(state: State) -> State:
    if not state.conflict:
        raise LabError(
            "No conflict is running, so there is nothing to solve. "
            "Stop the script inside one, once all have brought their Traits."
        )
    state = two_sided(state)
    if bringing := state.running.bringing:
        raise LabError(
            f"The dice are not all on the table: {listed(map(state.name, bringing))} must still "
            "bring Traits. Ask for the odds instead, or add those moves."
        )
    check_fits(state)
    return state


def _mover(state: State) -> Id:
    """Empty hands may be settled in any order. The lab takes them in the order of turns."""
    awaited = GAME.awaited(state)
    return next((who for who in state.running.order if who in awaited), GM)


def _advantage(state: State) -> Move:
    arguments = {"combatant": state.running.advantage, "count": state.options.advantage_dice}
    return Move(GM, grant, arguments)


def _rate(
    state: State, settings: LabSettings, exactly: Budget, whole: Budget
) -> tuple[list[_Rated], int]:
    """Every move with its chance, the best first; and how far ahead any estimates looked."""
    shares: dict[int, int] = {}
    proved = None
    after: Callable[[Move, Budget, int | None], int]
    if (who := _mover(state)) == GM:
        moves, position = [_advantage(state)], pack(state, EXHAUST.of(settings))

        def after(move: Move, budget: Budget, depth: int | None) -> int:
            return chance(position, budget, depth)
    else:
        chooser = Chooser(state, who, EXHAUST.of(settings))
        moves, after = chooser.moves(), chooser.after
    with suppress(OutOfBudget):
        if who != GM:
            best, share = chooser.best(moves, exactly, None)
            proved = moves.index(best)
            shares[proved] = share
            if not share:
                shares = dict.fromkeys(range(len(moves)), 0)
        for index, move in enumerate(moves):
            if index not in shares:
                shares[index] = after(move, exactly, None)
    rest = [move for index, move in enumerate(moves) if index not in shares]
    guesses, depth = _estimate(rest, after, whole) if rest else ([], 0)
    guessed, most = iter(guesses), CERTAIN if proved is None else shares[proved]
    rated = [
        _Rated(move, shares[index], True)
        if index in shares
        else _Rated(move, min(most, next(guessed)), False)
        for index, move in enumerate(moves)
    ]
    # The sort is stable, so equal moves stay in the order that breaks ties.
    return sorted(rated, key=lambda each: (-each.share, not each.exact)), depth


def _estimate(
    moves: Sequence[Move], after: Callable[[Move, Budget, int | None], int], budget: Budget
) -> tuple[list[int], int]:
    """Look further and further ahead, until the chances settle or the time is up."""
    found: list[list[int]] = []
    with suppress(OutOfBudget):
        for depth in range(DEEPEST + 1):
            found.append([after(m, budget if depth > 1 else Budget(_GLANCE), depth) for m in moves])
            lately = zip(*found[-3:], strict=True)
            if depth > 3 and all(max(each) - min(each) < _SETTLED for each in lately):
                break
    if not found:
        raise TooLarge("There are too many ways to play these dice. Simulate the fight instead.")
    return found[-1], len(found) - 1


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


def _line(state: State, move: Move, settings: LabSettings, exactly: Budget) -> Iterator[str]:
    """Play on by the real rules, both sides at their best and every roll an average one."""
    clock = Budget(seconds=max(0, exactly.seconds) + _LINE_SECONDS)
    for _ in range(_LINE_MOVES):
        play = GAME.decide(state, move, AverageDice())
        during = len(list(takewhile(lambda e: not isinstance(e, ConflictEnded), play.events)))
        for beat in GAME.story(state, play.events[: during + 1]):
            faces = " ".join(map(str, beat.dice))
            say = "say " if play.rolled else ""
            yield f"{beat.text} {say}{faces}." if faces else beat.text
        if not (state := play.state).conflict:
            return
        if clock.seconds <= 0:
            break
        if (who := _mover(state)) == GM:
            move = _advantage(state)
            continue
        chooser = Chooser(state, who, EXHAUST.of(settings))
        moves = chooser.moves()
        try:
            move = chooser.best(moves, exactly, None)[0]
        except OutOfBudget:
            move = chooser.likely_best(moves, Budget(_LINE_NODES))
    yield "And play goes on."
