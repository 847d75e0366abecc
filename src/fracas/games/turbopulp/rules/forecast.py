"""What a roll may cost, said before the player commits."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Note
from fracas.engine.text import counted, listed
from fracas.games.turbopulp.rules.conditions import can_mark, must_leave
from fracas.games.turbopulp.rules.doom import would_doom, would_kill
from fracas.games.turbopulp.rules.model.hero_events import spell_score
from fracas.games.turbopulp.rules.model.state import OUTCOMES, Character, Roll, State, Weapon
from fracas.games.turbopulp.rules.model.wording import figure, percent, signed
from fracas.games.turbopulp.rules.roll import (
    WORST_TO_BEST,
    accept,
    blow_to_foe,
    blow_to_roller,
    faced,
    one_step_better,
    open_roll,
    outcome_of,
    rival_in_reach,
    roll,
    score_of,
    score_parts,
    test,
    use,
)
from fracas.games.turbopulp.rules.stress import Blow, overflow
from fracas.games.turbopulp.rules.veil import is_veiled

_NO_HARM = "No Harm is at stake."


def chances(score: int, die: int) -> dict[str, Fraction]:
    meets = Fraction(min(max(score, 0), die), die)
    return {"strong": meets**2, "weak": 2 * meets * (1 - meets), "miss": (1 - meets) ** 2}


def chance_to_hit(score: int, die: int) -> str:
    """Of a Strong Hit or a Weak one, before any Trait."""
    return percent(1 - chances(score, die)["miss"])


def _score(state: State, parts: tuple[tuple[str, int], ...]) -> str:
    score = score_of(parts)
    hits = chance_to_hit(score, state.options.die)
    return f"Score {figure(score)} ({spell_score(parts)}): {hits} to hit"


def _overflows(state: State, victim: Character, blow: Blow) -> tuple[str, int, int]:
    """A blow in words, and the fewest and the most Conditions that it deals."""
    options = state.options
    faces = (1, options.damage_die) if options.damage == "d6" else (None, None)
    low, high = (blow.stress(victim, options, die) for die in faces)
    held = getattr(victim, blow.track(victim, options))
    least, most = (overflow(held + each, victim.limit, options)[0] for each in (low, high))
    amount = f"{low} to {high}" if low < high else high or "no"
    spilt = f" ({'up to ' * (least < most)}{counted(most, 'Condition')})" if most else ""
    return f"{amount} Stress{spilt}", least, most


def _to_obstacle(state: State, rolled: Roll, outcome: str) -> str:
    """What a hit does to what it is against, as in `you …`."""
    if outcome == "miss" or not (against := rolled.against) or against not in state.obstacles:
        return ""
    name = state.called(against)
    overcome = f"overcome {name}{' (the last obstacle)' * (len(state.obstacles) == 1)}"
    if against.foe is None:
        return overcome
    foe, options = state.characters[against.foe], state.options
    stands = foe.withstands - foe.taken
    deals_stress = outcome == "weak" and options.stress and options.npc_stress
    if foe.veiled:
        return f"deal {name} a blow" if deals_stress else f"give {name} a Condition"
    if not deals_stress:
        return f"give {name} a Condition" if stands > 1 else overcome
    stress, least, most = _overflows(state, foe, blow_to_foe(state, rolled))
    if least >= stands:
        return overcome
    return f"may {overcome}" if most >= stands else f"give {name} {stress}"


def _to_target(state: State, rolled: Roll, outcome: str) -> Note:
    """The same, for an obstacle or another hero."""
    if outcome == "miss" or not (rival := rival_in_reach(state, rolled)):
        return Note(_to_obstacle(state, rolled, outcome))
    least = most = 1
    does = f"give {rival.name} a Condition" if can_mark(state, rival) else f"harm {rival.name}"
    if outcome == "weak" and state.options.stress:
        stress, least, most = _overflows(state, rival, blow_to_foe(state, rolled))
        does = f"give {rival.name} {stress}"
    if would_kill(state, rival, most):
        return Note.gravely(f"{does}, so they {_dies(state, rival, least)}")
    if would_doom(state, rival, most):
        return Note(f"{does}, so they {_is_doomed(state, rival, least)}", True)
    return Note(does)


def _dies(state: State, hero: Character, least: int) -> str:
    may = "" if would_kill(state, hero, least) else "may "
    return may + ("Scar or die" if state.options.scars and hero.unscarred else "die")


def _is_doomed(state: State, hero: Character, least: int) -> str:
    return "are Doomed" if would_doom(state, hero, least) else "may be Doomed"


def _to_hero(state: State, rolled: Roll, outcome: str, certain: bool) -> Note:
    """What a Weak Hit or a Miss costs, as in `you …`. Going out is grave only when `certain`."""
    hero, options = state.characters[rolled.who], state.options
    least = most = 1
    cost = ["mark a Condition"] * can_mark(state, hero)
    if outcome == "weak" and options.stress and is_veiled(state, rolled.against):
        # A veiled weapon may do nothing, or overflow: twice, unless that is capped (TP-23).
        least, most = 0, 1 + options.second_condition
        cost = ["take a blow of unknown Stress"]
    elif outcome == "weak" and options.stress:
        blow = blow_to_roller(state, rolled)
        stress, least, most = _overflows(state, hero, blow)
        cost = [f"take {stress}"]
    if would_kill(state, hero, most):
        return Note.gravely(listed([*cost, _dies(state, hero, least)]))
    if dooms := would_doom(state, hero, most):
        cost.append(_is_doomed(state, hero, least))
    if out := state.conflict and (outcome == "miss" or bool(least and must_leave(state, hero))):
        alone = sum(each.present for each in state.heroes) == 1
        cost.append("are out, losing the conflict" if alone else "are out")
    return Note(listed(cost), dooms or (out and certain), out and certain)


def _outlook(state: State, rolled: Roll, lead: str, odds: Mapping[str, str]) -> Iterator[Note]:
    """A line for a hit, after `lead`, and one for each cost. `odds` has the possible results."""
    blows = [_to_target(state, rolled, name) for name in ("strong", "weak") if name in odds]
    hits = [blow.text for blow in blows]
    if not any(hits):
        does = weakly = ""
    elif len(set(hits)) == 1 and not hits[0].startswith("may"):
        does, weakly = f" and {hits[0]}", ""
    else:
        does, weakly = f"; if Strong, {hits[0]}" * ("strong" in odds), f"{hits[-1]}, and "
    text = f"{lead}{does}.{_follow_up(state) * ('strong' in odds)}"
    yield Note(text, any(blow.warning for blow in blows), any(blow.grave for blow in blows))
    for name, also in (("weak", weakly), ("miss", "")):
        if name in odds:
            cost = _to_hero(state, rolled, name, certain=len(odds) == 1)
            yield cost._replace(text=f"{OUTCOMES[name]} {odds[name]}: you {also}{cost.text}.")


def _follow_up(state: State) -> str:
    bonus = signed(state.options.follow_up_bonus)
    return f" A Strong Hit gives {bonus} next." * (state.options.follow_up and state.conflict)


@roll.previewed
def _before_a_roll(
    state: State,
    who: Id,
    skill: str,
    modifier: int = 0,
    obstacle: str | Id | None = None,
    weapon: Weapon | None = None,
    risk: Weapon | None = None,
) -> Iterator[Note]:
    hero, options = state.characters[who], state.options
    parts = score_parts(options, hero, skill, modifier)
    score = score_of(parts)
    odds = {name: percent(chance) for name, chance in chances(score, options.die).items() if chance}
    # A Trait can make a Weak Hit of a certain Miss.
    within_reach = options.trait_bonus == "step" or score + options.trait_die >= 1
    if score < 1 and hero.unused_traits and within_reach:
        odds["weak"] = "by a Trait"
    against, rival = faced(state, who, obstacle)
    rolled = Roll(who, skill, score, (), "", True, against, weapon, risk, rival)
    return _outlook(state, rolled, _score(state, parts), odds)


@test.previewed
def _before_a_test(state: State, who: Id, skill: str, modifier: int = 0) -> Iterator[Note]:
    parts = score_parts(state.options, state.characters[who], skill, modifier, harmful=False)
    each = chances(score_of(parts), state.options.die)
    yield Note(f"{_score(state, parts)}.")
    yield Note(" · ".join(f"{OUTCOMES[name]} {percent(chance)}" for name, chance in each.items()))
    yield Note(_NO_HARM)


def _if_it_stands(state: State, outcome: str) -> Iterator[Note]:
    rolled = open_roll(state)
    if not rolled.harmful:
        yield Note(_NO_HARM)
        return
    if (does := _to_target(state, rolled, outcome)).text:
        yield does._replace(text=f"You {does.text}.")
    if outcome == "strong":
        yield Note(f"You suffer no Harm.{_follow_up(state)}")
    else:
        cost = _to_hero(state, rolled, outcome, certain=True)
        yield cost._replace(text=f"You {cost.text}.")


@use.previewed
def _before_a_trait(state: State, who: Id, trait: str) -> Iterator[Note]:
    rolled, die = open_roll(state), state.options.trait_die
    spent = f"Spends {trait} for this scene"
    if state.options.trait_bonus == "step":
        better = one_step_better(rolled.outcome)
        yield Note(f"{spent}, and makes it a {OUTCOMES[better]}.")
        yield from _if_it_stands(state, better)
        return
    results = [outcome_of(rolled.score + face, rolled.dice) for face in range(1, die + 1)]
    odds = {name: f"{results.count(name)} in {die}" for name in WORST_TO_BEST if name in results}
    lead, hits = f"{spent} to add a d{die}", die - results.count("miss")
    if rolled.harmful:
        yield from _outlook(state, rolled, f"{lead}: {hits} in {die} to hit", odds)
    else:
        yield Note(f"{lead}.")
        yield Note(" · ".join(f"{OUTCOMES[name]} {odds[name]}" for name in reversed(odds)))


accept.previewed(lambda state, who: _if_it_stands(state, open_roll(state).outcome))
