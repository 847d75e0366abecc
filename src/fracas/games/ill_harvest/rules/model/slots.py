"""The kinds of argument that this game's verbs take."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Any

from fracas.authoring import Held, Id, Number, Refusal, limits
from fracas.authoring.notation import COMPANY, Named, Several, Term, Words
from fracas.authoring.text import fold, joined
from fracas.games.ill_harvest.rules.model.state import STATS, Sides, State

_VERSUS = ("vs", "vs.", "versus", "v")

# Sides in one list, as a line has them: None stands for each `vs`.
Lineup = tuple[Id | None, ...]


def lined_up(sides: Sides) -> Lineup:
    return tuple(who for side in sides for who in (None, *side))[1:]


def sides_in_lineup(lineup: Lineup) -> Sides:
    runs = groupby(lineup, lambda who: who is None)
    return tuple(tuple(w for w in run if w is not None) for is_gap, run in runs if not is_gap)


def _between(marks: Collection[str], words: Words) -> list[Words]:
    runs = groupby(words, lambda word: word.keyword in marks)
    return [list(run) for is_mark, run in runs if not is_mark]


class _MoreSides(Several):
    """`A, B vs C`. One side alone is a plain list, which is how a card gives it."""

    def read(self, words: Words, state: State, who: Id) -> Lineup:
        try:  # the keyword itself comes first: the V of Henry V is more likely his
            return self._cut_at(_VERSUS[:1], words, state, who)
        except Refusal:
            return self._cut_at(_VERSUS, words, state, who)

    def _cut_at(self, marks: Collection[str], words: Words, state: State, who: Id) -> Lineup:
        named = _between(marks, words)
        sides = tuple(COMPANY.read(side, state, who) for side in named)
        if not (sides and all(sides)) or words[-1].keyword in marks:
            raise Refusal("malformed", "Name someone after each “vs”.", "IH-20")
        return lined_up(sides)

    def mentions(self, words: Words, state: State) -> Iterable[tuple[Any, Words]]:
        marks = _VERSUS[:1] if any(word.keyword == "vs" for word in words) else _VERSUS
        sides = _between(marks, words)
        return [each for side in sides for each in COMPANY.mentions(side, state)]

    def spell(self, value: Lineup, state: State) -> str:
        return " vs ".join(COMPANY.spell(side, state) for side in sides_in_lineup(value))


class _Kind(Term):
    def spaced(self, words: Words, state: Any, who: Id) -> Words:
        """A whole name wins: the `vs` of one called Spy vs Spy parts no sides."""
        words = list(words)
        for name in (fold(each.name) for each in state.cast):
            size = len(parts := name.split())
            if not set(_VERSUS).isdisjoint(parts[1:-1]):
                for start in range(len(words)):
                    if fold(joined(run := words[start : start + size])) == name:
                        words[start : start + size] = [each._replace(keyword="") for each in run]
        return words


def _traits(state: State, who: Id) -> list[str]:
    return [name for name, _ in state.characters[who].traits] if who >= 0 else []


STAT = Term("stat", STATS)
KIND = _Kind("stat", STATS)
MORE_SIDES = _MoreSides(COMPANY.item)
TRAIT = Named("Trait", _traits)
DICE = Held()
FREE_DICE = Number(0, limits.DICE)
QUESTION_DICE = Number(1, limits.DICE)
