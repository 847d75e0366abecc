"""The kinds of value that this game's sheets and verbs take."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from fracas.authoring import SOMEONE, Id, Number, Refusal, Word, limits
from fracas.authoring.notation import Named, Slot, Term, Typed, Words
from fracas.authoring.sheets import Invalid, Kind, Name
from fracas.authoring.text import described, find, fold, joined, matches, spell
from fracas.games.turbopulp.rules.model.extra_conditions import CONDITIONS
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import (
    CORE_SKILLS,
    RANKS,
    Character,
    State,
    Weapon,
)


class Rank(Word):
    """A rank's word or its number, kept as the number."""

    def read(self, value: object) -> Any:
        if re.match(r"\s*[-+]?\d", str(value)[:9]):
            return Number(1, len(RANKS)).read(value)
        return RANKS.index(super().read(value)) + 1

    def write(self, value: int) -> str:
        return RANKS[value - 1]


class WeaponKind(Kind):
    """A weapon's word, or a number that the GM picks."""

    widget = "word"
    words = (*Options.weapons, *map(str, range(10)))  # what a form lists

    def read(self, value: object) -> Weapon:
        for kind in (Word(tuple(Options.weapons)), Number()):
            try:
                weapon: Weapon = kind.read(value)  # type: ignore[assignment]
            except Invalid:
                continue
            return weapon
        words = ", ".join(Options.weapons)
        raise Invalid(f"Expected {words} or a number, but found {described(value)}.")


class _Modifier(Slot):
    """`+1`, or several that stack. The sign tells it from a number in a skill's name."""

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return bool(re.fullmatch(r"(?:[-+−–] ?[\d.]+[ ,]*)+", joined(words)))

    def read(self, words: Words, state: Any, who: Id) -> int:
        number = Number(-limits.NUMBER, limits.NUMBER)
        terms = re.findall(r"[-+][\d.]+", re.sub("[−–]", "-", joined(words)).replace(" ", ""))
        return number.read(sum(number.read(term) or 0 for term in terms)) or 0

    def spell(self, value: int, state: Any) -> str:
        return f"{value:+}" if value else ""


class _Skill(Named):
    def spaced(self, words: Words, state: Any, who: Id) -> Words:
        """`Daring+1` is `Daring +1`, unless a skill is called that."""
        skills = self.among(state, who)
        for place, word in enumerate(words[: limits.NAME]):
            before = words[:place]
            if matches(joined([*before, word]), skills):
                continue
            signs = re.finditer(r"(?<=.)[-+−–](?=\d|$)", word.text[: 2 * limits.NAME])
            for sign in reversed(list(signs) if word.keyword else []):
                name, modifier = word.text[: sign.start()], word.text[sign.start() :]
                head = word._replace(
                    text=name, source=word.source.removesuffix(modifier), keyword=fold(name)
                )
                if matches(joined([*before, head]), skills):
                    tail = word._replace(text=modifier, source=modifier, keyword=modifier)
                    return [*before, head, tail, *words[place + 1 :]]
            break
        return words


class _Threat(Typed):
    """A foe's name, which may be cut short as usual, or any other. Quotes mean just that name."""

    def read(self, words: Words, state: State, who: Id) -> str:
        typed = str(super().read(words, state, who))
        foes = state.foe_names
        if (len(words) == 1 and not words[0].keyword) or not matches(typed, foes):
            return typed
        return find(typed, foes, "foe")

    def mentions(self, words: Words, state: Any) -> Iterable[tuple[Any, Words]]:
        return [("foe", words)]

    def spell(self, value: str, state: State) -> str:
        spelt, found = spell(value), matches(value, state.foe_names)
        return spelt if found in ([], [value]) or spelt != value else f'"{value}"'


class _Obstacle(Named):
    def gone(self, state: State) -> Sequence[str]:
        return state.gone

    def mentions(self, words: Words, state: Any) -> Iterable[tuple[Any, Words]]:
        return [("foe", words)]


class _Target(Slot):
    """An obstacle, by name, or else a hero, by id. `hero Bob` gets past an obstacle Bob 2."""

    def choices(self, state: State, who: Id) -> Collection[str]:
        return [*OBSTACLE.choices(state, who), *(each.name for each in state.heroes)]

    def gone(self, state: State) -> Sequence[str]:
        return [*OBSTACLE.gone(state), *SOMEONE.gone(state)]

    def read(self, words: Words, state: State, who: Id) -> str | Id:
        typed, obstacles = joined(words), OBSTACLE.choices(state, who)
        heroes = {each.name: each.id for each in state.cast if not each.npc}
        if matches(typed, obstacles):
            return OBSTACLE.read(words, state, who)
        if len(words) > 1 and words[0].keyword == "hero" and not matches(typed, heroes):
            return heroes[find(joined(words[1:]), heroes, "hero")]
        return heroes[find(typed, [*obstacles, *heroes], "obstacle or hero")]

    def mentions(self, words: Words, state: State) -> Iterable[tuple[Any, Words]]:
        name = words[1:] if len(words) > 1 and words[0].keyword == "hero" else words
        is_hero = matches(joined(name), [each.name for each in state.heroes])
        return [("character", name)] if is_hero else [("foe", words)]

    def label(self, value: str | Id, state: State) -> str:
        return value if isinstance(value, str) else state.name(value)

    def spell(self, value: str | Id, state: State) -> str:
        name = self.label(value, state)
        shadowed = name != value and matches(name, list(map(state.called, state.obstacles)))
        return f"hero {spell(name)}" if shadowed else spell(name)


class _Condition(Term):
    def read(self, words: Words, state: State, who: Id) -> str:
        return find(words[0].text, state.options.conditions, self.what)


class _LastName(Typed):
    """A name at the end of a move, which may therefore contain any keyword."""

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return True


def _losses(state: State, who: Id) -> list[str]:
    return list(dict.fromkeys(loss for hero in state.cast for loss in hero.sacrifices))


def living_hero(state: State, who: Id, rule: str) -> Character:
    """Return their sheet, or refuse the move if they are a foe or dead."""
    character = state.characters[who]
    if character.npc:
        raise Refusal(
            "not-a-hero", f"That is for heroes, and not for a foe such as {character.name}.", rule
        )
    if character.dead:
        raise Refusal("dead", f"{character.name} died, and can take no part.", "TP-16")
    return character


def present_hero(state: State, who: Id, rule: str) -> Character:
    """TP-6: those who are out, or elsewhere, can neither roll nor be harmed."""
    character = living_hero(state, who, rule)
    if character.elsewhere:
        raise Refusal(
            "elsewhere", f"{character.name} must be brought into the scene first.", "TP-6"
        )
    if character.out:
        raise Refusal("out", f"{character.name} went out of this conflict.", "TP-6")
    return character


SKILL = _Skill("skill", lambda state, who: state.characters[who].skill_names)
CORE_SKILL = Named("Core Skill", lambda state, who: CORE_SKILLS)
TRAIT = Named("Trait", lambda state, who: state.characters[who].traits)
OBSTACLE = _Obstacle("obstacle", lambda state, who: list(map(state.called, state.obstacles)))
TARGET = _Target()
LOSS = Named("Sacrifice", _losses)
CONDITION = _Condition("Condition", CONDITIONS)
MODIFIER = _Modifier()
WEAPON = Typed(WeaponKind())
THREAT = _Threat(Name())
NAMED = _LastName(Name())
AMOUNT = Typed(Number())
ONE_OR_MORE = Typed(Number(1))
