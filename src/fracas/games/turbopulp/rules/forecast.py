"""What a roll may cost, said before the player commits."""

from collections.abc import Iterator
from fractions import Fraction

from fracas.engine.model.state import Id
from fracas.engine.model.verbs import Note
from fracas.engine.text import counted
from fracas.games.turbopulp.rules.conditions import kills_or_scars
from fracas.games.turbopulp.rules.doom import would_kill
from fracas.games.turbopulp.rules.model.hero_events import spell_score
from fracas.games.turbopulp.rules.model.state import OUTCOMES, Character, State, Weapon
from fracas.games.turbopulp.rules.model.wording import percent
from fracas.games.turbopulp.rules.roll import (
    WORST_TO_BEST,
    accept,
    blow_to_hero,
    obstacle_faced,
    one_step_better,
    open_roll,
    outcome_of,
    roll,
    score_of,
    score_parts,
    test,
    use,
)
from fracas.games.turbopulp.rules.stress import Blow, overflow


def chances(score: int, die: int) -> dict[str, Fraction]:
    meets = Fraction(min(max(score, 0), die), die)
    return {"strong": meets**2, "weak": 2 * meets * (1 - meets), "miss": (1 - meets) ** 2}


def chance_to_hit(score: int, die: int) -> str:
    """Of a Strong Hit or a Weak one, before any Trait."""
    return percent(1 - chances(score, die)["miss"])


def _odds(state: State, parts: tuple[tuple[str, int], ...]) -> Iterator[Note]:
    yield Note(f"Score {score_of(parts)}: {spell_score(parts)}.")
    each = chances(score_of(parts), state.options.die)
    yield Note(" · ".join(f"{OUTCOMES[name]} {float(p):.0%}" for name, p in each.items()))


def _costs(
    state: State, hero: Character, outcome: str, blow: Blow, possible: bool = True
) -> Iterator[Note]:
    options, most = state.options, 1
    if outcome == "weak" and options.stress:
        faces = (1, options.damage_die) if options.damage == "d6" else (None, None)
        low, high = (blow.stress(hero, options, die) for die in faces)
        held = getattr(hero, blow.track(hero, options))
        most, _ = overflow(held + high, hero.limit, options)
        amount = f"{low} to {high}" if low < high else str(high or "no")
        spills = f"{'may overflow' if low < high else 'overflows'} into" if most else ""
        cost = f"{amount} Stress" + (
            f", which {spills} {counted(most, 'Condition')}" if most else ""
        )
    else:
        cost = "a Condition" + ", and puts you out" * (outcome == "miss" and state.conflict)
    if possible:
        deadly = would_kill(state, hero, most)
        kills = f" That {kills_or_scars(state, hero)}." if deadly else ""
        yield Note(f"A {OUTCOMES[outcome]} costs {cost}.{kills}", deadly)


@roll.previewed
def _before_a_roll(
    state: State,
    who: Id,
    skill: str,
    modifier: int = 0,
    obstacle: str | None = None,
    weapon: Weapon | None = None,
    risk: Weapon | None = None,
) -> Iterator[Note]:
    hero = state.characters[who]
    parts = score_parts(state.options, hero, skill, modifier)
    yield from _odds(state, parts)
    blow, score = blow_to_hero(state, obstacle_faced(state, obstacle), risk), score_of(parts)
    possible = {name: chance > 0 for name, chance in chances(score, state.options.die).items()}
    # A Trait can make a Weak Hit of a certain Miss.
    if score < 1 and hero.unused_traits:
        options = state.options
        possible["weak"] = options.trait_bonus == "step" or score + options.trait_die >= 1
    costs = [
        note
        for name in ("weak", "miss")
        for note in _costs(state, hero, name, blow, possible[name])
    ]
    if any(note.warning for note in costs):
        yield Note(f"This roll could kill {hero.name}.", True)
    yield from (Note(note.text) for note in costs)


@test.previewed
def _before_a_test(state: State, who: Id, skill: str, modifier: int = 0) -> Iterator[Note]:
    parts = score_parts(state.options, state.characters[who], skill, modifier, harmful=False)
    yield from _odds(state, parts)
    yield Note("No Harm is at stake.")


def _if_it_stands(state: State, outcome: str) -> Iterator[Note]:
    rolled = open_roll(state)
    if rolled.harmful and outcome != "strong":
        blow = blow_to_hero(state, rolled.against, rolled.risk)
        yield from _costs(state, state.characters[rolled.who], outcome, blow)


@use.previewed
def _before_a_trait(state: State, who: Id, trait: str) -> Iterator[Note]:
    rolled = open_roll(state)
    if state.options.trait_bonus == "step":
        better = one_step_better(rolled.outcome)
        yield Note(f"Makes it a {OUTCOMES[better]}. {trait} is spent for this scene.")
        yield from _if_it_stands(state, better)
        return
    die = state.options.trait_die
    results = [outcome_of(rolled.score + face, rolled.dice) for face in range(1, die + 1)]
    best_first = (name for name in reversed(WORST_TO_BEST) if name in results)
    each = (f"{OUTCOMES[name]} {results.count(name)} in {die}" for name in best_first)
    yield Note(f"Adds a d{die} to the score: {', '.join(each)}.")
    # An overflow can make the Weak Hit cost more than the Miss.
    for outcome in dict.fromkeys(results):
        yield from _if_it_stands(state, outcome)


accept.previewed(lambda state, who: _if_it_stands(state, open_roll(state).outcome))
