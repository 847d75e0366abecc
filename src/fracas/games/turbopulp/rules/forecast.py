"""What a roll may cost, said before the player commits."""

from collections.abc import Iterator
from fractions import Fraction

from fracas.engine.model.state import Id
from fracas.engine.model.verbs import Note
from fracas.engine.text import counted
from fracas.games.turbopulp.rules.conditions import fate
from fracas.games.turbopulp.rules.doom import would_kill
from fracas.games.turbopulp.rules.model.hero_events import sum_of
from fracas.games.turbopulp.rules.model.state import OUTCOMES, Character, State, Weapon
from fracas.games.turbopulp.rules.roll import (
    STEPS,
    accept,
    blow_to_hero,
    open_roll,
    outcome_of,
    roll,
    score_of,
    score_parts,
    target,
    test,
    use,
)
from fracas.games.turbopulp.rules.stress import Blow, overflow


def chances(score: int, die: int) -> dict[str, Fraction]:
    one = Fraction(min(max(score, 0), die), die)
    return {"strong": one * one, "weak": 2 * one * (1 - one), "miss": (1 - one) ** 2}


def _odds(state: State, parts: tuple[tuple[str, int], ...]) -> Iterator[Note]:
    yield Note(f"Score {score_of(parts)}: {sum_of(parts)}.")
    each = chances(score_of(parts), state.options.die)
    yield Note(" · ".join(f"{OUTCOMES[name]} {float(p):.0%}" for name, p in each.items()))


def _costs(
    state: State, hero: Character, outcome: str, blow: Blow, possible: bool = True
) -> Iterator[Note]:
    options, most = state.options, 1
    if outcome == "weak" and options.stress:
        faces = (1, 6) if options.damage == "d6" else (None, None)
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
        kills = f" That {fate(state, hero)}." if deadly else ""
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
    blow, score = blow_to_hero(state, target(state, obstacle), risk), score_of(parts)
    possible = {name: chance > 0 for name, chance in chances(score, state.options.die).items()}
    # A Trait can make a Weak Hit of a certain Miss.
    if score < 1 and hero.unused_traits:
        possible["weak"] = state.options.trait_bonus == "step" or score + 6 >= 1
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
    made = open_roll(state)
    if made.harmful and outcome != "strong":
        blow = blow_to_hero(state, made.against, made.risk)
        yield from _costs(state, state.characters[made.who], outcome, blow)


@use.previewed
def _before_a_trait(state: State, who: Id, trait: str) -> Iterator[Note]:
    made = open_roll(state)
    if state.options.trait_bonus == "step":
        better = STEPS[STEPS.index(made.outcome) + 1]
        yield Note(f"Makes it a {OUTCOMES[better]}. {trait} is spent for this scene.")
        yield from _if_it_stands(state, better)
        return
    results = [outcome_of(made.score + die, made.dice) for die in range(1, 7)]
    each = (
        f"{OUTCOMES[name]} {results.count(name)} in 6" for name in STEPS[::-1] if name in results
    )
    yield Note(f"Adds a d6 to the score: {', '.join(each)}.")
    # An overflow can make the Weak Hit cost more than the Miss.
    for outcome in dict.fromkeys(results):
        yield from _if_it_stands(state, outcome)


accept.previewed(lambda state, who: _if_it_stands(state, open_roll(state).outcome))
