"""Rolls, Traits and what a Harmful roll does (TP-1 to TP-4, TP-7, TP-27)."""

from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import verb
from fracas.games.turbopulp.rules.model.hero_events import (
    FollowUpWon,
    Harmed,
    Quarrelled,
    Rolled,
    RollStood,
    TraitUsed,
)
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.scene_events import ObstacleRemoved
from fracas.games.turbopulp.rules.model.slots import (
    MODIFIER,
    SKILL,
    TARGET,
    TRAIT,
    WEAPON,
    Play,
    present_hero,
)
from fracas.games.turbopulp.rules.model.state import (
    OUTCOMES,
    RANKS,
    Character,
    Obstacle,
    Roll,
    State,
    Weapon,
)
from fracas.games.turbopulp.rules.stress import Blow, strike
from fracas.games.turbopulp.rules.threat import clear_the_fallen, go_out, obstacle_called

WORST_TO_BEST = tuple(OUTCOMES)  # by the number of dice that the score meets


def score_parts(
    options: Options, hero: Character, skill: str, modifier: int = 0, harmful: bool = True
) -> tuple[tuple[str, int], ...]:
    """TP-2: the rank + 1, and modifiers, which all stack."""
    rank = hero.rank(skill)
    parts = (
        (RANKS[rank - 1], rank + 1),
        *[(name.capitalize(), by) for name, by in options.modifiers if name in hero.conditions],
        ("Scar", hero.scarred_rank(skill) - rank),
        ("Doomed", options.doomed_bonus if hero.doomed else 0),
        ("follow-up", options.follow_up_bonus if hero.follow_up and harmful else 0),
        ("modifier", modifier),
    )
    return tuple([part for part in parts if part[1]])


def score_of(parts: tuple[tuple[str, int], ...]) -> int:
    return sum([amount for _, amount in parts])


def outcome_of(score: int, dice: Faces) -> str:
    """TP-2: equal or beat both for a Strong Hit, one for a Weak Hit, neither for a Miss."""
    return WORST_TO_BEST[(score >= dice[0]) + (score >= dice[1])]


def one_step_better(outcome: str) -> str:
    return WORST_TO_BEST[WORST_TO_BEST.index(outcome) + 1]


@verb(
    "roll {skill} [{modifier}] [against {obstacle}] [with {weapon}] [risking {risk}]",
    "TP-7",
    "Make a Harmful roll, against the oldest obstacle unless you name another, or a hero.",
    skill=SKILL,
    modifier=MODIFIER,
    obstacle=TARGET,
    weapon=WEAPON,
    risk=WEAPON,
)
def roll(
    play: Play,
    who: Id,
    skill: str,
    modifier: int = 0,
    obstacle: str | Id | None = None,
    weapon: Weapon | None = None,
    risk: Weapon | None = None,
) -> None:
    hero = present_hero(play.state, who, "TP-7")
    parts = score_parts(play.state.options, hero, skill, modifier)
    against, rival = faced(play.state, who, obstacle)
    score, dice = score_of(parts), play.roll(2, play.state.options.die, skill)
    outcome = outcome_of(score, dice)
    rolled = Roll(who, skill, score, dice, outcome, True, against, weapon, risk, rival)
    if rival is None:
        play.emit(Rolled(rolled, parts))
    else:
        play.reveal([who, rival])
        play.emit(Quarrelled(rolled, parts))


@verb(
    "test {skill} [{modifier}]",
    "TP-4",
    "Roll with no Harm at stake.",
    skill=SKILL,
    modifier=MODIFIER,
)
def test(play: Play, who: Id, skill: str, modifier: int = 0) -> None:
    hero = present_hero(play.state, who, "TP-4")
    parts = score_parts(play.state.options, hero, skill, modifier, harmful=False)
    score, dice = score_of(parts), play.roll(2, play.state.options.die, skill)
    play.emit(Rolled(Roll(who, skill, score, dice, outcome_of(score, dice)), parts))


def faced(state: State, who: Id, target: str | Id | None) -> tuple[Obstacle | None, Id | None]:
    """The obstacle that a roll is against, or else the hero."""
    if target is None:
        return next(iter(state.obstacles), None), None
    if isinstance(target, str):
        return obstacle_called(state, target), None
    if target == who:
        raise Refusal("not-an-opponent", "A quarrel takes two. Name another hero.", "TP-27")
    return None, present_hero(state, target, "TP-27").id


def open_roll(state: State) -> Roll:
    if not state.open_roll:
        raise LookupError("no roll is open")
    return state.open_roll


@verb("use {trait}", "TP-3", "Spend a Trait to better the roll.", when=("trait",), trait=TRAIT)
def use(play: Play, who: Id, trait: str) -> None:
    rolled = open_roll(play.state)
    if trait in play.state.characters[who].used_traits:
        raise Refusal("trait-used", f"{trait} is already used in this scene.", "TP-3")
    options = play.state.options
    die = play.roll(1, options.trait_die, trait) if options.trait_bonus == "d6" else ()
    score = rolled.score + sum(die)
    outcome = outcome_of(score, rolled.dice) if die else one_step_better(rolled.outcome)
    play.emit(TraitUsed(trait, rolled.but(score=score, outcome=outcome), die))
    _let_stand(play)


@verb("accept", "TP-3", "Let the roll stand, and keep your Traits.", when=("trait",))
def accept(play: Play, who: Id) -> None:
    _let_stand(play, accepted=True)


def settle_roll(play: Play, rolled: Roll) -> None:
    """TP-3: after a Weak Hit or a Miss, a hero with an unused Trait is asked."""
    hero = play.state.characters[rolled.who]
    # TP-6: one whom the GM has taken out meanwhile can neither roll nor be harmed.
    if not hero.present:
        play.emit(RollStood())
    elif rolled.outcome == "strong" or not hero.unused_traits:
        _let_stand(play)


def _let_stand(play: Play, accepted: bool = False) -> None:
    rolled, options = open_roll(play.state), play.state.options
    play.emit(RollStood(accepted))
    # TP-4: a test gives its result and nothing more.
    if not rolled.harmful:
        return
    # TP-24: the foe's side of a blow is settled first.
    if rolled.outcome != "miss" and rolled.against and rolled.against in play.state.obstacles:
        _hit_obstacle(play, rolled, rolled.against)
    # TP-27: so is another hero's, unless the GM has taken them out meanwhile.
    if rolled.outcome != "miss" and (rival := rival_in_reach(play.state, rolled)):
        if rolled.outcome == "weak" and options.stress:
            strike(play, rival.id, blow_to_foe(play.state, rolled))
        else:
            play.emit(Harmed(rival.id, 1))
    # TP-7: a Strong Hit costs nothing. TP-23: it may give a follow-up.
    if rolled.outcome == "strong":
        if options.follow_up and play.state.conflict:
            play.emit(FollowUpWon(rolled.who))
    # TP-20: a Weak Hit costs Stress, where that is on.
    elif rolled.outcome == "weak" and options.stress:
        strike(play, rolled.who, blow_to_roller(play.state, rolled))
    else:
        play.emit(Harmed(rolled.who, 1))
        if rolled.outcome == "miss":
            go_out(play, rolled.who)


def _hit_obstacle(play: Play, rolled: Roll, obstacle: Obstacle) -> None:
    options = play.state.options
    if obstacle.foe is None:
        play.emit(ObstacleRemoved(obstacle, overcome=True))
    elif rolled.outcome == "weak" and options.stress and options.npc_stress:
        strike(play, obstacle.foe, blow_to_foe(play.state, rolled))
    else:
        play.emit(Harmed(obstacle.foe, 1))
    clear_the_fallen(play)


def rival_in_reach(state: State, rolled: Roll) -> Character | None:
    return next((each for each in state.heroes if each.id == rolled.rival and each.present), None)


def blow_to_roller(state: State, rolled: Roll) -> Blow:
    """TP-27: in a quarrel the other hero is the attacker."""
    attacker = rolled.against if rolled.rival is None else Obstacle("", rolled.rival)
    return blow_to_hero(state, attacker, rolled.risk)


def blow_to_foe(state: State, rolled: Roll) -> Blow:
    hero = state.characters[rolled.who]
    return Blow(hero.weapon if rolled.weapon is None else rolled.weapon, hero.piercing)


def blow_to_hero(state: State, against: Obstacle | None, risk: Weapon | None) -> Blow:
    """TP-21: a plain obstacle and a bare danger are unarmed, unless the roll names the risk."""
    foe = state.characters[against.foe] if against and against.foe is not None else None
    weapon = foe.weapon if foe else "unarmed"
    return Blow(weapon if risk is None else risk, foe.piercing if foe else 0)
