"""Rolls, Traits and what a Harmful roll does (TP-1 to TP-4, TP-7, TP-27)."""

from typing import Any, NamedTuple

from fracas.authoring import Faces, Id, Refusal, verb
from fracas.games.turbopulp.rules.conditions import suffer_harm
from fracas.games.turbopulp.rules.model import moments
from fracas.games.turbopulp.rules.model.hero_events import (
    FollowUpWon,
    Quarrelled,
    Rolled,
    RollStood,
    TraitUsed,
)
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.slots import (
    MODIFIER,
    SKILL,
    TARGET,
    TRAIT,
    WEAPON,
    present_hero,
)
from fracas.games.turbopulp.rules.model.state import (
    OUTCOMES,
    RANKS,
    Character,
    Obstacle,
    Play,
    Roll,
    State,
    Weapon,
)
from fracas.games.turbopulp.rules.stress import Blow, strike
from fracas.games.turbopulp.rules.threat import clear_the_fallen, go_out, obstacle_called, overcome

WORST_TO_BEST = tuple(OUTCOMES)
DICE = 2  # TP-2

Parts = tuple[tuple[str, int], ...]  # of a score, each with its name


def score_parts(
    options: Options, hero: Character, skill: str, modifier: int = 0, harmful: bool = True
) -> Parts:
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


def score_of(parts: Parts) -> int:
    return sum([amount for _, amount in parts])


def outcome_of(score: int, dice: Faces) -> str:
    """TP-2: equal or beat both for a Strong Hit, one for a Weak Hit, neither for a Miss."""
    return WORST_TO_BEST[(score >= min(dice)) + (score >= max(dice))]


def one_step_better(outcome: str) -> str:
    return WORST_TO_BEST[WORST_TO_BEST.index(outcome) + 1]


class Attempt(NamedTuple):
    """A roll before its dice are thrown. `against` is a foe or another hero."""

    who: Id
    skill: str
    harmful: bool
    against: Id | None = None
    modifier: int = 0

    def made(self, play: Play) -> tuple[Parts, int]:
        """TP-2: the parts of the score, and the number of dice."""
        hero = play.state.characters[self.who]
        parts = score_parts(play.state.options, hero, self.skill, self.modifier, self.harmful)
        if not play.hooks:
            return parts, DICE
        earlier = len(play.figures)
        made = moments.ROLL_MADE(play, **self.facts, score=score_of(parts), count=DICE)
        for rule, changed in play.figures[earlier:]:
            if "score" in changed:
                parts = (*parts, (rule, changed["score"] - score_of(parts)))
        return parts, max(1, made.count)

    def thrown(self, play: Play, score: int, count: int) -> Faces:
        dice = play.roll(count, play.state.options.die, self.skill)
        if not play.hooks:
            return dice
        in_order = tuple(sorted(dice))
        fallen: Faces = moments.DICE_ROLLED(play, **self.facts, score=score, dice=in_order).dice
        if not fallen:
            raise ValueError("a hook at “dice_rolled” must leave at least one die")
        return dice if fallen == in_order else fallen

    def read(self, play: Play, score: int, dice: Faces) -> str:
        """TP-2: the outcome."""
        outcome = outcome_of(score, dice)
        if play.hooks:
            facts = self.facts | {"score": score, "dice": tuple(sorted(dice))}
            outcome = moments.ROLL_READ(play, **facts, outcome=outcome).outcome
            if outcome not in OUTCOMES:
                known = "“strong”, “weak” or “miss”"
                raise ValueError(f"a hook at “roll_read” must give {known}, not “{outcome}”")
        return outcome

    @property
    def facts(self) -> dict[str, Any]:
        who, skill, harmful, against, _ = self
        return {"who": who, "skill": skill, "harmful": harmful, "against": against}


def opponent(against: Obstacle | None, rival: Id | None) -> Id | None:
    """The foe or the other hero whom a roll is against, if it is against either."""
    return against.foe if against else rival


def _attempt_of(rolled: Roll) -> Attempt:
    return Attempt(rolled.who, rolled.skill, rolled.harmful, opponent(rolled.against, rolled.rival))


def _make(play: Play, attempt: Attempt) -> tuple[Parts, int, Faces, str]:
    parts, count = attempt.made(play)
    score = score_of(parts)
    dice = attempt.thrown(play, score, count)
    return parts, score, dice, attempt.read(play, score, dice)


@verb(
    "roll {skill} [{modifier}] [against {obstacle}] [with {weapon}] [risking {risk}]",
    "Make a Harmful roll, against the oldest obstacle unless you name another, or a hero.",
    cites="TP-7",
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
    present_hero(play.state, who, "TP-7")
    against, rival = faced(play.state, who, obstacle)
    attempt = Attempt(who, skill, True, opponent(against, rival), modifier)
    parts, score, dice, outcome = _make(play, attempt)
    rolled = Roll(who, skill, score, dice, outcome, True, against, weapon, risk, rival)
    if rival is None:
        play.emit(Rolled(rolled, parts))
    else:
        play.reveal([who, rival])
        play.emit(Quarrelled(rolled, parts))


@verb(
    "test {skill} [{modifier}]",
    "Roll with no Harm at stake.",
    cites="TP-4",
    skill=SKILL,
    modifier=MODIFIER,
)
def test(play: Play, who: Id, skill: str, modifier: int = 0) -> None:
    present_hero(play.state, who, "TP-4")
    parts, score, dice, outcome = _make(play, Attempt(who, skill, False, modifier=modifier))
    play.emit(Rolled(Roll(who, skill, score, dice, outcome), parts))


def faced(state: State, who: Id, target: str | Id | None) -> tuple[Obstacle | None, Id | None]:
    """Return the obstacle and the other hero that a roll is against. At least one is None."""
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


@verb(
    "use {trait}", "Spend a Trait to better the roll.", cites="TP-3", when=("trait",), trait=TRAIT
)
def use(play: Play, who: Id, trait: str) -> None:
    rolled = open_roll(play.state)
    if trait in play.state.characters[who].used_traits:
        raise Refusal("trait-used", f"{trait} is already used in this scene.", "TP-3")
    options = play.state.options
    die = play.roll(1, options.trait_die, trait) if options.trait_bonus == "d6" else ()
    score = rolled.score + sum(die)
    if die:
        outcome = _attempt_of(rolled).read(play, score, rolled.dice)
    else:
        outcome = one_step_better(rolled.outcome)
    play.emit(TraitUsed(trait, rolled.but(score=score, outcome=outcome), die))
    if play.hooks:
        moments.TRAIT_USED(play, who=who, trait=trait)
    _let_stand(play)


@verb("accept", "Let the roll stand, and keep your Traits.", cites="TP-3", when=("trait",))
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
    """TP-7: what a roll does to its target, and then to its hero."""
    rolled, options = open_roll(play.state), play.state.options
    play.emit(RollStood(accepted))
    outcome, target = rolled.outcome, _target_in_reach(play.state, rolled)
    # TP-20: with Stress, a Weak Hit is a blow in place of Harm. TP-24: to a foe, only by an option.
    takes_blow = outcome == "weak" and options.stress
    deals_blow = takes_blow and target is not None and (options.npc_stress or not target.npc)
    dealt = int(outcome != "miss" and not deals_blow)
    suffered = int(outcome != "strong" and not takes_blow)
    out = outcome == "miss"
    if play.hooks:
        facts = _attempt_of(rolled).facts | {"dice": tuple(sorted(rolled.dice)), "outcome": outcome}
        stands = moments.ROLL_STANDS(play, **facts, dealt=dealt, suffered=suffered, out=out)
        dealt, suffered, out = stands.dealt, stands.suffered, stands.out
    # TP-4: a test gives its result and nothing more.
    if not rolled.harmful:
        return
    # TP-24, TP-27: the other side of a blow is settled first.
    if target:
        if deals_blow:
            strike(play, target.id, blow_to_target(play.state, rolled))
        suffer_harm(play, target.id, dealt)
        clear_the_fallen(play, rolled.who)
    elif dealt and rolled.against and rolled.against in play.state.obstacles:
        overcome(play, rolled.against, rolled.who)
    # TP-23: a Strong Hit may give a follow-up.
    if outcome == "strong" and options.follow_up and play.state.conflict:
        play.emit(FollowUpWon(rolled.who))
    if takes_blow:
        strike(play, rolled.who, blow_to_roller(play.state, rolled))
    suffer_harm(play, rolled.who, suffered)
    if out:
        go_out(play, rolled.who)


def _target_in_reach(state: State, rolled: Roll) -> Character | None:
    """The foe or the other hero, unless the GM has taken them out since the roll was made."""
    if (who := opponent(rolled.against, rolled.rival)) is None:
        return None
    target = state.characters[who]
    in_reach = rolled.against in state.obstacles if rolled.against else target.present
    return target if in_reach else None


def blow_to_target(state: State, rolled: Roll) -> Blow:
    hero = state.characters[rolled.who]
    return Blow(hero.weapon if rolled.weapon is None else rolled.weapon, hero.piercing, hero.id)


def blow_to_roller(state: State, rolled: Roll) -> Blow:
    """TP-21: a plain obstacle and a bare danger are unarmed, unless the roll names the risk."""
    if (who := opponent(rolled.against, rolled.rival)) is None:
        return Blow("unarmed" if rolled.risk is None else rolled.risk)
    attacker = state.characters[who]
    return Blow(attacker.weapon if rolled.risk is None else rolled.risk, attacker.piercing, who)
