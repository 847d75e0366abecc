"""The rules of thumb of sound play: win the fight, and live to see the next.

They read only the hero, the obstacles and a `Situation`, so that the odds can follow them exactly.
"""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from fracas.games.turbopulp.rules import conditions, doom, roll
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import Character, State
from fracas.games.turbopulp.rules.stress import Blow, overflow

Foe = Character | None  # None for a plain obstacle

# What a mark costs, where 1 is a modifier of -1.
_COSTS = {"hurt": 0, "sacrifice": 0.1, "exile": 0.2, "intervention": 0.9, "concession": 9}
_HARMLESS = 0.5
_LATE_INTERVENTION = 1.5  # it would leave the others a new obstacle, or reopen a won fight
_SPARE_CONCESSION = 1.2  # it would lose nothing now, but be missed when Doom comes
_UNKNOWN = 10  # a variant's own Condition, which is marked only if playouts favour it


class Situation(NamedTuple):
    """What a hero minds of the rest of the fight."""

    is_safe: bool  # the heroes have a Trait, and so a sure hit, for each hit that is needed
    is_alone: bool  # no other hero is in
    is_cleared: bool = False  # no obstacle is left

    @classmethod
    def of(cls, state: State) -> "Situation":
        traits = [len(each.unused_traits) for each in state.characters if each.present]
        return cls(hits_needed(foes_of(state)) <= sum(traits), len(traits) < 2, not state.obstacles)


UNHEEDED = Situation(False, False)  # for a choice that does not depend on it


def foes_of(state: State) -> list[Foe]:
    return [None if each.foe is None else state.characters[each.foe] for each in state.obstacles]


def hits_needed(foes: Iterable[Foe]) -> int:
    return sum([foe.withstands - foe.taken if foe else 1 for foe in foes])


def blow_of(foe: Foe) -> Blow:
    return Blow(foe.weapon, foe.piercing) if foe else Blow("unarmed")


def target(options: Options, hero: Character, foes: Sequence[Foe]) -> int:
    """Of those whose blow would deal the fewest Conditions, the one that hits hardest."""
    if not options.stress or len(foes) == 1:
        return 0
    blows = [_borne(options, hero, blow_of(foe)) for foe in foes]
    return blows.index(min(blows, key=lambda blow: (blow[0], -blow[1])))


def _borne(options: Options, hero: Character, blow: Blow) -> tuple[int, int]:
    """A blow's Conditions and Stress, with rolled damage a little above its mean."""
    die = options.damage_die // 2 + 1 if options.damage == "d6" else None
    stress, held = blow.stress(hero, options, die), getattr(hero, blow.track(hero, options))
    return overflow(held + stress, hero.limit, options)[0], stress


def spends_a_trait(state: State, hero: Character, situation: Situation) -> bool:
    """On a Miss; and on a Weak Hit whose Conditions would bite, or once the fight is safe."""
    options, rolled = state.options, roll.open_roll(state)
    if is_past_helping(state):
        return False
    if rolled.outcome == "miss" or not rolled.harmful:
        return rolled.outcome == "miss"
    dealt = _borne(options, hero, roll.blow_to_roller(state, rolled))[0] if options.stress else 1
    if not dealt:
        return False
    if situation.is_safe or hero.doomed or doom.would_doom(state, hero, dealt):
        return True
    marks = conditions.markable(state, hero)
    # TP-13: Exile as the only choice puts the hero out, as Concession does.
    room = 0 if marks == ["exile"] else len(marks) - ("concession" in marks)
    if dealt > room:
        return True
    # The last Trait is kept for a Miss, and so is room for the Condition that this will deal.
    costs = _costs(state)
    harmless = sum([costs[each] < _HARMLESS for each in marks])
    return len(hero.unused_traits) > 1 and (dealt == room or dealt > harmless)


def is_past_helping(state: State) -> bool:
    """Whether the open roll would stand even if a Trait's die showed its best."""
    rolled, options = roll.open_roll(state), state.options
    at_best = roll.outcome_of(rolled.score + options.trait_die, rolled.dice)
    return options.trait_bonus == "d6" and at_best == rolled.outcome


def _costs(state: State) -> dict[str, float]:
    costs = _COSTS | {name: -by or 0.05 for name, by in state.options.modifiers}
    costs |= dict.fromkeys(state.options.new_conditions, _UNKNOWN)
    return costs if state.threat else costs | {"intervention": 0.15}  # TP-14: no obstacle comes


def is_mortal(options: Options, hero: Character) -> bool:
    return not (options.scars and hero.unscarred)


def marking_order(state: State, hero: Character, situation: Situation) -> list[str]:
    """The cheapest first. One who could die keeps Concession as the way out of Doom."""
    options, costs = state.options, _costs(state)
    is_done = hero.out or situation.is_cleared  # they have no more to roll in this fight
    if is_done and state.threat:
        costs["intervention"] = _LATE_INTERVENTION
    if hero.out or (situation.is_cleared and not situation.is_alone):
        costs["concession"] = _SPARE_CONCESSION if is_mortal(options, hero) else -inf
    elif not is_done and is_mortal(options, hero) and len(hero.conditions) + 1 >= options.doomed_at:
        costs["concession"] = -inf
    return sorted(options.conditions, key=costs.__getitem__)
