"""The styles of play that need no search: sound, cautious and reckless."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Offer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.notation import names
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab import sound
from fracas.games.turbopulp.lab.menu import ORDER, ORDER_ON_MISS, SKILL
from fracas.games.turbopulp.lab.sound import Foe, Situation
from fracas.games.turbopulp.rules import conditions, doom, recovery, roll
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import CORE_SKILLS, Character, State
from fracas.lab.bots import NoMove
from fracas.lab.menu import variants_of
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings

GENTLEST_FIRST = ("hurt", "sacrifice", "exile", "intervention", "maimed", "concession")
LOUDEST_FIRST = ("intervention", "hurt", "maimed", "exile", "sacrifice", "concession")
# What would weigh on the next scene goes first, and then what frees a harmless mark.
CLEARED_FIRST = ("maimed", "exile", "hurt", "sacrifice", "concession", "intervention")


class Habits(NamedTuple):
    style: str = "sound"
    skill: str | None = None  # a hero without it rolls their best
    # What is marked first. Sound play has here only what was asked for, and judges the rest.
    order: tuple[str, ...] = ()
    order_on_miss: tuple[str, ...] = ()

    def move(
        self,
        state: State,
        who: Id,
        choice: str | None,
        offers: Iterable[Offer],
        situation: Situation | None = None,
    ) -> Move:
        """`situation` is for a state that holds only a part of the fight."""
        if choice == "approve":
            return offered(offers, conditions.approve).move(who)
        hero = state.characters[who]
        if choice is None:
            offer, against = offered(offers, roll.roll), {}
            if state.obstacles:
                place = self.target(state.options, hero, sound.foes_of(state))
                against["obstacle"] = state.called(state.obstacles[place])
            skill, allowed = self.skill_of(hero), list(offer.choices["skill"].values())
            if skill not in allowed:  # a variant has barred it
                skill = max(allowed, key=hero.scarred_rank)
            return offer.move(who, skill=skill, **against)
        if choice == "trait":
            if self._spends_a_trait(state, hero, situation):
                offer = offered(offers, roll.use)
                return offer.move(who, trait=next(offer.choices["trait"].values()))
            return offered(offers, roll.accept).move(who)
        if choice == "mark":
            order = self._marking_order(state, hero, situation)
            return _first(offered(offers, conditions.mark), who, "condition", order)
        if choice == "clear":
            order = _clearing_order(state.options)
            if self.style == "sound" and hero.doomed and sound.is_mortal(state.options, hero):
                order = ["concession", *order]  # the way out of the next Doom
            return _first(offered(offers, recovery.clear), who, "condition", order)
        if self.style == "reckless":
            return offered(offers, doom.die).move(who)
        # Audacity is the Stress limit too, so it is spared along with the skill in use.
        dear = ("Audacity", self.skill_of(hero))
        cheapest = sorted(CORE_SKILLS, key=lambda skill: (skill in dear, hero.rank(skill)))
        return _first(offered(offers, doom.scar), who, "skill", cheapest)

    def skill_of(self, hero: Character) -> str:
        return _skill(self.skill, hero.skills, hero.scars)

    def target(self, options: Options, hero: Character, foes: Sequence[Foe]) -> int:
        """The place in the scene of the obstacle to roll against."""
        if self.style == "sound":
            return sound.target(options, hero, foes)
        if self.style == "cautious":
            return 0
        menaces = [_menace(options, foe) for foe in foes]
        return menaces.index(max(menaces))

    def _spends_a_trait(self, state: State, hero: Character, situation: Situation | None) -> bool:
        if self.style == "sound":
            return sound.spends_a_trait(state, hero, situation or Situation.of(state))
        return self.style == "reckless" or roll.open_roll(state).outcome == "miss"

    def _marking_order(
        self, state: State, hero: Character, situation: Situation | None
    ) -> list[str]:
        last = state.last_roll
        missed = hero.out and last and last.who == hero.id and last.outcome == "miss"
        order = list(self.order_on_miss if missed else self.order)
        if self.style == "sound":
            order += sound.marking_order(state, hero, situation or Situation.of(state))
        return order


def habits_from(settings: LabSettings, state: State, style: str = "sound") -> Habits:
    """Read the typed names. An order that leaves Conditions out goes on in the usual one."""
    sheets = tuple([each.skills for each in state.characters if not each.npc])
    return _read(
        style,
        SKILL.of(settings),
        tuple(ORDER.of(settings)),
        tuple(ORDER_ON_MISS.of(settings)),
        sheets,
        tuple(dict(state.options.extra_conditions)),
        tuple(state.options.new_conditions),
    )


def offered(offers: Iterable[Offer], verb: Verb) -> Offer:
    for offer in offers:
        if offer.verb is verb:
            return offer
    raise NoMove(f"“{verb.word}”")


@lru_cache(maxsize=256)
def _read(
    style: str,
    skill: str | None,
    order: tuple[str, ...],
    order_on_miss: tuple[str, ...],
    sheets: tuple[tuple[tuple[str, int], ...], ...],
    extras: tuple[str, ...],
    new: tuple[str, ...],
) -> Habits:
    """A variant's `new` Conditions come last, since no habit knows what they do."""
    skills = dict.fromkeys([*CORE_SKILLS, *(name for sheet in sheets for name, _ in sheet)])
    known = [each for each in extras if each not in new]
    every = (*_after_hurt(LOUDEST_FIRST if style == "reckless" else GENTLEST_FIRST, known), *new)

    def before(typed: Sequence[str], rest: tuple[str, ...]) -> tuple[str, ...]:
        # In a comparison, the base game is given the variant's order.
        known = dict.fromkeys([*every, *_of_any_variant()])
        return tuple(dict.fromkeys([*(_find(each, known, "Condition") for each in typed), *rest]))

    usual = before(order, () if style == "sound" else every)
    named = None if skill is None else _find(skill, skills, "skill")
    return Habits(style, named, usual, before(order_on_miss, usual))


def _of_any_variant() -> list[str]:
    options: list[Any] = [each.options for each in variants_of(GAME)]
    return [condition for each in options for condition in each.new_conditions]


def _after_hurt(order: tuple[str, ...], extras: Iterable[str]) -> tuple[str, ...]:
    place = order.index("hurt") + 1
    return (*order[:place], *extras, *order[place:])


def _clearing_order(options: Options) -> list[str]:
    """A variant's own go first, then the worst modifier, and last one that helps."""
    modifiers = dict(options.modifiers)
    order = _after_hurt(CLEARED_FIRST, dict(options.extra_conditions))
    return [*options.new_conditions, *sorted(order, key=lambda each: modifiers.get(each, 0))]


def _find(typed: str, known: Collection[str], what: str) -> str:
    try:
        return names.find(typed, known, what)
    except Refusal as refusal:
        raise LabError(refusal.message) from None


@lru_cache(maxsize=1024)
def _skill(wanted: str | None, skills: tuple[tuple[str, int], ...], scars: tuple[str, ...]) -> str:
    hero = Character(0, "", skills=skills, scars=scars)
    if wanted and wanted in hero.skill_names:
        return wanted
    return max(hero.skill_names, key=hero.scarred_rank)


def _first(offer: Offer, who: Id, slot: str, order: Sequence[Any]) -> Move:
    """The first value in this order that is on offer, or else the first that a variant offers."""
    values = list(offer.choices[slot].values())
    return offer.move(who, **{slot: next((each for each in order if each in values), values[0])})


def _menace(options: Options, foe: Foe) -> tuple[int, int]:
    return (foe.withstands, sound.blow_of(foe).stress(Character(0, ""), options)) if foe else (0, 0)
