"""Ways of playing that need no thought: a fixed answer to each choice."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Offer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.notation import names
from fracas.games.turbopulp.lab.menu import ORDER, ORDER_ON_MISS, SKILL
from fracas.games.turbopulp.rules import conditions, doom, recovery, roll
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import CORE_SKILLS, Character, Obstacle, State
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings

GENTLEST_FIRST = ("hurt", "sacrifice", "exile", "intervention", "maimed", "concession")
LOUDEST_FIRST = ("intervention", "hurt", "maimed", "exile", "sacrifice", "concession")
# What would weigh on the next scene goes first, and then what frees a harmless mark.
CLEARED_FIRST = ("maimed", "exile", "hurt", "sacrifice", "concession", "intervention")


class Habits(NamedTuple):
    skill: str | None = None  # a hero without it rolls their best
    order: tuple[str, ...] = GENTLEST_FIRST
    order_on_miss: tuple[str, ...] = GENTLEST_FIRST
    reckless: bool = False

    def move(self, state: State, who: Id, choice: str | None, offers: Iterable[Offer]) -> Move:
        if choice == "approve":
            return offered(offers, conditions.approve).move(who)
        if choice is None:
            offer = offered(offers, roll.roll)
            against = {"obstacle": state.called(self._target(state))} if state.obstacles else {}
            return offer.move(who, skill=self.skill_of(state.characters[who]), **against)
        hero = state.characters[who]
        if choice == "trait":
            if self.reckless or roll.open_roll(state).outcome == "miss":
                offer = offered(offers, roll.use)
                return offer.move(who, trait=next(offer.choices["trait"].values()))
            return offered(offers, roll.accept).move(who)
        if choice == "mark":
            last = state.last_roll
            missed = hero.out and last and last.who == who and last.outcome == "miss"
            order = self.order_on_miss if missed else self.order
            return _first(offered(offers, conditions.mark), who, "condition", order)
        if choice == "clear":
            offer = offered(offers, recovery.clear)
            return _first(offer, who, "condition", _clearing_order(state.options))
        if self.reckless:
            return offered(offers, doom.die).move(who)
        # Audacity is the Stress limit too, so it is spared along with the skill in use.
        dear = ("Audacity", self.skill_of(hero))
        cheapest = sorted(CORE_SKILLS, key=lambda skill: (skill in dear, hero.rank(skill)))
        return _first(offered(offers, doom.scar), who, "skill", cheapest)

    def skill_of(self, hero: Character) -> str:
        return _skill(self.skill, hero.skills, hero.scars)

    def _target(self, state: State) -> Obstacle:
        if not self.reckless:
            return state.obstacles[0]
        return max(state.obstacles, key=lambda obstacle: _menace(state, obstacle))


def habits_from(settings: LabSettings, state: State, reckless: bool = False) -> Habits:
    """Read the typed names. An order that leaves Conditions out goes on in the usual one."""
    sheets = tuple([each.skills for each in state.characters if not each.npc])
    return _read(
        SKILL.of(settings),
        tuple(ORDER.of(settings)),
        tuple(ORDER_ON_MISS.of(settings)),
        sheets,
        tuple(dict(state.options.extra_conditions)),
        reckless,
    )


def offered(offers: Iterable[Offer], verb: Verb) -> Offer:
    for offer in offers:
        if offer.verb is verb:
            return offer
    raise LabError(f"A bot has no move here: “{verb.word}” is not on offer.")


@lru_cache(maxsize=256)
def _read(
    skill: str | None,
    order: tuple[str, ...],
    order_on_miss: tuple[str, ...],
    sheets: tuple[tuple[tuple[str, int], ...], ...],
    extras: tuple[str, ...],
    reckless: bool,
) -> Habits:
    skills = dict.fromkeys([*CORE_SKILLS, *(name for sheet in sheets for name, _ in sheet)])
    usual = _order(order, _after_hurt(LOUDEST_FIRST if reckless else GENTLEST_FIRST, extras))
    named = None if skill is None else _find(skill, skills, "skill")
    return Habits(named, usual, _order(order_on_miss, usual), reckless)


def _after_hurt(order: tuple[str, ...], extras: Iterable[str]) -> tuple[str, ...]:
    place = order.index("hurt") + 1
    return (*order[:place], *extras, *order[place:])


def _clearing_order(options: Options) -> list[str]:
    """The worst modifier goes first, and one that helps goes last."""
    modifiers = dict(options.modifiers)
    order = _after_hurt(CLEARED_FIRST, dict(options.extra_conditions))
    return sorted(order, key=lambda condition: modifiers.get(condition, 0))


def _order(typed: Sequence[str], rest: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*(_find(each, rest, "Condition") for each in typed), *rest]))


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
    return offer.move(who, **{slot: min(offer.choices[slot].values(), key=order.index)})


def _menace(state: State, obstacle: Obstacle) -> tuple[int, int]:
    if obstacle.foe is None:
        return 0, 0
    blow = roll.blow_to_hero(state, obstacle, None).stress(Character(0, ""), state.options)
    return state.characters[obstacle.foe].withstands, blow
