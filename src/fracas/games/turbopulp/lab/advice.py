"""A hint: the best move, the heroes' chance after it, and why.

A sentence names obstacles but quotes no foe's sheet, which may be a stand-in for a veiled one.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.engine.text import listed
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab.best_play import worth_trying
from fracas.games.turbopulp.lab.habits import Habits, habits_from
from fracas.games.turbopulp.lab.prospects import Prospects
from fracas.games.turbopulp.lab.sound import is_mortal, is_past_helping
from fracas.games.turbopulp.rules import conditions, doom, recovery, roll
from fracas.games.turbopulp.rules.chances import odds
from fracas.games.turbopulp.rules.model.state import Character, State
from fracas.games.turbopulp.rules.model.wording import signed
from fracas.lab.bots import under_own_rules
from fracas.lab.kit import Advice
from fracas.lab.settings import LabSettings

# Effort is counted in work, not seconds, so that one position always gets one answer.
POSITIONS, PLAYOUTS = 2_500, 1_500
_KEPT = 50_000  # rolls, before what is cached starts afresh
_EXACT = "That is if the heroes take turns and play soundly, and the GM adds nothing."
_ESTIMATED = (
    f"That is from {PLAYOUTS:,} fights in which the heroes take turns and play soundly, and the "
    "GM adds nothing. It may be out by 3 points."
)
COSTS = {"died": 1, "scarred": 0.1, "conditions": 0.01}  # in wins
_SLIGHT = 0.005  # of a win: less is no reason to give a player, or to leave the sound move

_prospects = lru_cache(maxsize=4)(Prospects)


class Weighed(NamedTuple):
    move: Move
    won: float = 0
    worth: float = 0


def advise(state: State, who: Id, settings: LabSettings) -> Advice:
    """The sound move, unless the fight can be solved and another does clearly better."""
    prompt, state = GAME.prompt(state, who), under_own_rules(GAME, state)
    habits = habits_from(settings, state)
    prospects = _prospects_for(state, habits)
    moves = worth_trying(prospects.rules, habits, state, who, prompt.awaited, prompt.offers)
    if not state.conflict:
        return Advice(moves[0], None, False, _why(state, [Weighed(moves[0])]))
    found, exact = _figures(prospects, state, moves)
    weighed = [
        Weighed(move, each["won"], each["won"] - sum(each[key] * by for key, by in COSTS.items()))
        for move, each in zip(moves, found, strict=False)
    ]
    if max(each.worth for each in weighed) - weighed[0].worth >= _SLIGHT:
        weighed.sort(key=lambda each: -each.worth)
    move, won, _ = weighed[0]
    return Advice(move, won, exact, _why(state, weighed), _EXACT if exact else _ESTIMATED)


def chance(state: State, settings: LabSettings) -> float | None:
    if not state.conflict:
        return None
    prospects = _prospects_for(state, habits_from(settings, state))
    return _figures(prospects, state, [None])[0][0]["won"]


def _prospects_for(state: State, habits: Habits) -> Prospects:
    if _prospects(state.options, habits).size > _KEPT:
        _prospects.cache_clear()
    return _prospects(state.options, habits)


def _figures(
    prospects: Prospects, state: State, moves: Sequence[Move | None]
) -> tuple[list[dict[str, float]], bool]:
    """The exact figures after each move, or else an estimate after the first; and which."""
    openings = [prospects.after(state, move) for move in moves]
    if solved := prospects.solved(openings, lambda positions, _: positions > POSITIONS):
        return [{key: float(value) for key, value in each.items()} for each in solved], True
    fights = prospects.sampled(openings[0], PLAYOUTS, Random(0))
    won = (fights.total("won") + 0.5) / (fights.count + 1)  # an estimate is never sure
    return [dict.fromkeys(COSTS, 0.0) | {"won": won}], False


def _why(state: State, weighed: list[Weighed]) -> str:
    move = weighed[0].move
    if move.verb is conditions.approve:
        return "The lab takes every Sacrifice to be dear enough."
    hero = state.characters[move.who]
    if move.verb is roll.roll:
        return f"{_why_skill(state, hero, move)} {_why_target(weighed)}".strip()
    if move.verb is conditions.mark:
        return _why_mark(state, hero, weighed)
    if move.verb is doom.scar:
        return f"A Scar keeps you alive, and {move.arguments['skill']} is the skill you need least."
    if move.verb is recovery.clear:
        return _why_clear(state, move.arguments["condition"])
    return _why_trait(state, hero, move)


def _why_skill(state: State, hero: Character, move: Move) -> str:
    skill = move.arguments["skill"]
    against = roll.opponent(*roll.faced(state, hero.id, move.arguments.get("obstacle")))
    hits = odds(state, roll.Attempt(hero.id, skill, True, against)).to_hit
    if hero.scarred_rank(skill) < max(map(hero.scarred_rank, hero.skill_names)):
        return f"{skill} hits {hits} of the time."
    return f"You have no better skill than {skill}, which hits {hits} of the time."


def _why_target(weighed: list[Weighed]) -> str:
    best, *others = weighed
    name = best.move.arguments.get("obstacle")
    worse = [e.move.arguments["obstacle"] for e in others if best.won - e.won >= _SLIGHT]
    if worse:
        return f"Take on {name} now: you stand less chance if you go for {listed(worse, 'or')}."
    if any(best.worth - each.worth >= _SLIGHT for each in others):
        return f"Take on {name} now: you come to less harm that way."
    return "It matters little which obstacle you take on first." if others else ""


def _why_trait(state: State, hero: Character, move: Move) -> str:
    rolled, options = roll.open_roll(state), state.options
    missed, by_die = rolled.outcome == "miss", options.trait_bonus == "d6"
    if move.verb is roll.accept:
        kept = listed(hero.unused_traits)
        if is_past_helping(state):
            return f"Even a {options.trait_die} would not better this roll, so keep {kept}."
        if missed:
            return f"Staying in would not help your side here, so keep {kept}."
        return f"You hit anyway. Keep {kept} for a Miss, which would put you out."
    trait, turns = move.arguments["trait"], "may turn" if by_die else "turns"
    if missed:
        cost = "would put you out" if rolled.harmful and state.conflict else "gets you nothing"
        return f"A Miss {cost}, and {trait} {turns} it into a hit."
    spared = "Stress" if options.stress else "Harm"
    return (
        f"{trait} {turns} this into a Strong Hit, with no {spared}. "
        "That is worth more now than keeping it for a Miss."
    )


def _why_mark(state: State, hero: Character, weighed: list[Weighed]) -> str:
    condition = weighed[0].move.arguments["condition"]
    name, by = condition.capitalize(), dict(state.options.modifiers).get(condition, 0)
    if len(conditions.markable(state, hero)) == 1:
        return f"{name} is the only Condition that you can mark."
    if hero.out:
        return f"You are out already, and {name} costs your side the least."
    if condition == "concession":
        if len(hero.conditions) + 1 >= state.options.doomed_at and is_mortal(state.options, hero):
            return "This Condition Dooms you, and the next would kill. Concession gets you away."
        return "Concession takes you out, but safe from more Harm, and your side loses least by it."
    if condition == "intervention":
        if not state.threat:
            return "The pool is empty, so an Intervention brings in no obstacle."
        return "An Intervention is one more obstacle, but any other mark would cost you more."
    if by > 0:
        return f"{name} helps you: {signed(by)} on all rolls."
    if by:
        return f"{name} is {signed(by)} on your rolls, but any other mark would cost you as much."
    if state.conflict:
        return f"{name} takes nothing from your rolls, and keeps you in."
    return f"{name} takes nothing from your rolls."


def _why_clear(state: State, condition: str) -> str:
    if (by := dict(state.options.modifiers).get(condition, 0)) < 0:
        return f"That lifts the {signed(by)} from all your rolls."
    if condition == "concession":
        return "That frees Concession, so that you can get away when Doom comes again."
    if condition == "exile":
        return "The GM then gets no more Threat against you in each scene."
    return f"Nothing weighs on your rolls, and this frees {condition.capitalize()} to mark again."
