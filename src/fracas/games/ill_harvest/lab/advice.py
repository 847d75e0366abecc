"""Hints, and the chance in a running conflict. Neither waits for the solver to compile."""

from contextlib import suppress
from random import Random

from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab import bots
from fracas.games.ill_harvest.lab.judgement.dilemma import Dilemma, legal_moves
from fracas.games.ill_harvest.lab.judgement.lookahead import Lookahead, at_a_glance
from fracas.games.ill_harvest.lab.judgement.reasons import why
from fracas.games.ill_harvest.lab.model.packing import pack, rules_of
from fracas.games.ill_harvest.lab.sides import is_many_sided, likely_shares, two_sided
from fracas.games.ill_harvest.lab.solver.running import Budget, OutOfBudget, chance, forget
from fracas.games.ill_harvest.lab.wording import margin
from fracas.games.ill_harvest.rules.model.state import State
from fracas.games.ill_harvest.rules.turns import answer_all, yield_
from fracas.lab.bots import under_own_rules
from fracas.lab.kit import Advice
from fracas.lab.settings import LabSettings

# Effort is counted in work, not seconds, so that one position always gets one answer.
_NODES = 400_000  # of the exact search, as `Budget` counts them
_WIDTH = 40  # plays that a hint weighs
_FEW_DICE = 30  # with more in play, the exact search is not worth starting

_ASSUMED = "That is with best play by both sides, and a draw counts half."
_LOST = "Perfect play would beat you, so this gives them the most room to go wrong."


def advise(state: State, who: Id, settings: LabSettings) -> Advice:
    prompt = GAME.prompt(state, who)
    if state.conflict and prompt.awaited != "bring" and not is_many_sided(state):
        dilemma = Dilemma(two_sided(state), who)
        return _solved(dilemma) or _judged(dilemma)
    move = bots.best(settings)(state, who, prompt.awaited, prompt.offers, Random(0))
    if not state.conflict:
        return Advice(move, None, False, why(state, move))
    if is_many_sided(state):
        shares, playouts = likely_shares(
            under_own_rules(GAME, state), move, bots.cautious(settings)
        )
        basis = f"That is from {playouts} tries in which everyone plays on cautiously."
        return Advice(move, shares[state.running.side_of(who)], False, why(state, move), basis)
    paired = two_sided(state)
    value = abs(paired.running.side_of(who) - judged_chance(paired))
    return Advice(move, value, False, why(state, move), f"{_ASSUMED} {margin(state)}")


def estimate(state: State, settings: LabSettings) -> float | None:
    """The share of the side named first."""
    if not state.conflict:
        return None
    if 0 not in state.running.sides_in and len(state.running.sides) > 2:
        return 0.0
    if is_many_sided(state):
        return likely_shares(state, None, bots.cautious(settings))[0][0]
    paired = two_sided(state)
    solved = solved_chance(paired)
    return judged_chance(paired) if solved is None else solved


def judged_chance(state: State) -> float:
    """The share of the first of two sides, by looking ahead."""
    return Lookahead(rules_of(state)).chance(pack(state))


def solved_chance(state: State) -> float | None:
    """The same exactly, if a short search finds it."""
    with suppress(OutOfBudget):
        return float(chance(pack(state), rules_of(state), _short_search(state)))
    return None


def _short_search(state: State) -> Budget:
    conflict = state.running
    if conflict.bringing or sum(map(len, conflict.hands.values())) > _FEW_DICE:
        raise OutOfBudget
    forget()
    return Budget(_NODES, compiled=False)


def _solved(dilemma: Dilemma) -> Advice | None:
    """Of the moves that none betters, the cheapest; or the most hopeful, if all lose."""
    state = dilemma.state
    with suppress(OutOfBudget):
        budget = _short_search(state)
        weighed = at_a_glance(dilemma.plays(_WIDTH), dilemma.side, dilemma.rules)
        weighed.sort(key=lambda each: (dilemma.cost(each.play), -each.merit))
        likely = [dilemma.move(each.play) for each in weighed]
        moves = [*likely, *(move for move in legal_moves(state, dilemma.who) if move not in likely)]
        move, share = dilemma.best(moves, budget)
        if share:
            return Advice(move, float(share), True, why(state, move), _ASSUMED)
        hopeful = max((each._replace(chance=0) for each in weighed), key=dilemma.appeal)
        move = dilemma.move(hopeful.play)
        return Advice(move, 0.0, True, _in_vain(state, move, len(moves)), _ASSUMED)
    return None


def _in_vain(state: State, move: Move, choices: int) -> str:
    fights_on = choices > 1 and move.verb not in (answer_all, yield_)
    return f"{why(state, move)} {_LOST}" if fights_on else why(state, move)


def _judged(dilemma: Dilemma) -> Advice:
    state = dilemma.state
    weighed = Lookahead(dilemma.rules).weigh(dilemma.plays(_WIDTH), dilemma.side)
    move = dilemma.move(max(weighed, key=dilemma.appeal).play)
    value = max(each.chance for each in weighed)
    return Advice(move, value, False, why(state, move), f"{_ASSUMED} {margin(state)}")
