"""The chances of a roll, under the rulebook or a variant."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from fracas.authoring import Id, Refusal, every_way
from fracas.games.turbopulp.rules.model import moments
from fracas.games.turbopulp.rules.model.state import OUTCOMES, Character, State
from fracas.games.turbopulp.rules.model.wording import figure, percent
from fracas.games.turbopulp.rules.roll import DICE, Attempt, Parts, score_of, score_parts

# The falls of the dice that are tried. Other tables wait for this, so they are few.
_MOST_FOR_A_PREVIEW = 500  # if there are more, this many are sampled
_MOST_FOR_A_CARD = 60  # for each skill, at every move; if there are more, it gives no chance


class Odds(NamedTuple):
    """The chances of a roll, before any Trait."""

    parts: Parts | None  # of the score; None if a variant's dice decide it
    chances: Mapping[str, Fraction]
    exact: bool = True

    def of(self, outcome: str) -> str:
        return self._in_words(self.chances[outcome])

    @property
    def to_hit(self) -> str:
        return self._in_words(1 - self.chances["miss"])

    def _in_words(self, chance: Fraction) -> str:
        return percent(chance) if self.exact else f"about {percent(chance)}"


def odds(state: State, attempt: Attempt, for_a_card: bool = False) -> Odds:
    """Work out a roll's chances. It raises a `Refusal` if a variant forbids the roll."""
    if not state.hooks:
        hero = state.characters[attempt.who]
        parts = score_parts(state.options, hero, attempt.skill, attempt.modifier, attempt.harmful)
        return Odds(parts, _by_the_rulebook(score_of(parts), DICE, state.options.die))
    trial = state.trial()
    parts, count = attempt.made(trial)
    reads_the_dice = (
        moments.DICE_ROLLED.name in state.hooks or moments.ROLL_READ.name in state.hooks
    )
    if not (trial.rolled or reads_the_dice):
        return Odds(parts, _by_the_rulebook(score_of(parts), count, state.options.die))

    def outcome(dice: Any) -> str:
        # The score is worked out again only if dice bear on it.
        play = (state if trial.rolled else trial.state).trial(dice)
        its_parts, its_count = attempt.made(play) if trial.rolled else (parts, count)
        score = score_of(its_parts)
        return attempt.read(play, score, attempt.thrown(play, score, its_count))

    most = _MOST_FOR_A_CARD if for_a_card else _MOST_FOR_A_PREVIEW
    ways = every_way(outcome, attempt.skill, most=most, sample=not for_a_card)
    chances = dict.fromkeys(OUTCOMES, Fraction())
    for chance, name in ways.found:
        chances[name] += chance
    return Odds(None if trial.rolled else parts, chances, ways.exact)


@lru_cache(maxsize=256)
def _by_the_rulebook(score: int, count: int, sides: int) -> Mapping[str, Fraction]:
    meets = Fraction(min(max(score, 0), sides), sides)
    strong, miss = meets**count, (1 - meets) ** count
    return {"strong": strong, "weak": 1 - strong - miss, "miss": miss}


class SkillNotes(Mapping[str, str]):
    """The skills that a hero may roll, each with its score and its chance to hit.

    A note is worked out only when it is read, which bots never do. It is for the first of the
    `targets` that a variant lets them roll that skill against.
    """

    def __init__(
        self, state: State, hero: Character, harmful: bool, targets: Sequence[Id | None]
    ) -> None:
        self._state, self._hero, self._harmful = state, hero, harmful
        self._targets = dict.fromkeys(hero.skill_names, targets[0])
        if moments.ROLL_MADE.name in state.hooks:
            tries = product(hero.skill_names, dict.fromkeys(targets))
            self._targets = {}
            for skill, target in tries:
                if skill not in self._targets and self._is_allowed(skill, target):
                    self._targets[skill] = target

    def _is_allowed(self, skill: str, target: Id | None) -> bool:
        try:
            Attempt(self._hero.id, skill, self._harmful, target).made(self._state.trial())
        except Refusal:
            return False
        return True

    def __iter__(self) -> Iterator[str]:
        return iter(self._targets)

    def __len__(self) -> int:
        return len(self._targets)

    def __getitem__(self, skill: str) -> str:
        state, target = self._state, self._targets[skill]
        if not state.hooks:
            parts = score_parts(state.options, self._hero, skill, harmful=self._harmful)
            return _plain_note(score_of(parts), state.options.die)
        found = odds(state, Attempt(self._hero.id, skill, self._harmful, target), for_a_card=True)
        score = figure(score_of(found.parts)) if found.parts else ""
        return " · ".join(filter(None, [score, found.to_hit if found.exact else ""]))


@lru_cache(maxsize=256)
def _plain_note(score: int, sides: int) -> str:
    return f"{figure(score)} · {percent(1 - _by_the_rulebook(score, DICE, sides)['miss'])}"
