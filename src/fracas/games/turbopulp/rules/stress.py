"""Stress: blows, overflow and rest (TP-20 to TP-26)."""

from typing import NamedTuple

from fracas.authoring import GM, SOMEONE, Faces, Id, Refusal, verb
from fracas.authoring.scenes import AllRested
from fracas.games.turbopulp.rules.conditions import doom_if_due, suffer_harm
from fracas.games.turbopulp.rules.model import moments
from fracas.games.turbopulp.rules.model.hero_events import Overflowed, Rested, StressTaken
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.slots import AMOUNT, ONE_OR_MORE, living_hero, present_hero
from fracas.games.turbopulp.rules.model.state import TRACKS, Character, Play, Weapon


class Blow(NamedTuple):
    weapon: Weapon
    piercing: int = 0
    attacker: Id | None = None

    def damage(self, victim: Character, options: Options, die: int | None = None) -> int:
        """TP-21: the weapon or the die, plus the bonus and any weakness."""
        number = options.weapons[self.weapon] if isinstance(self.weapon, str) else self.weapon
        return (die or number) + options.damage_bonus + victim.vulnerable

    def armour(self, victim: Character) -> int:
        """TP-21: the armour that this blow does not pierce."""
        return max(0, victim.armour - self.piercing)

    def stress(self, victim: Character, options: Options, die: int | None = None) -> int:
        """The Stress that it deals by the rulebook, for a bot to weigh."""
        return max(0, self.damage(victim, options, die) - self.armour(victim))

    def track(self, victim: Character, options: Options) -> str:
        """TP-25: heroes may keep Stress from the unarmed apart."""
        is_nonlethal = options.split_stress and self.weapon == "unarmed" and not victim.npc
        return "nonlethal_stress" if is_nonlethal else "stress"


def strike(play: Play, who: Id, blow: Blow) -> None:
    victim, options = play.state.characters[who], play.state.options
    why = f"the blow to {victim.name}"
    die = play.roll(1, options.damage_die, why) if options.damage == "d6" else ()
    damage, armour = blow.damage(victim, options, *die), blow.armour(victim)
    if play.hooks:
        figures = moments.DAMAGE_WORKED_OUT(
            play, who=who, attacker=blow.attacker, weapon=blow.weapon, damage=damage, armour=armour
        )
        damage, armour = figures.damage, figures.armour
    stopped = min(damage, armour)
    taken = take_stress(play, who, damage - stopped, blow.track(victim, options), die)
    if play.hooks:
        moments.BLOW_LANDS(play, who=who, attacker=blow.attacker, stress=taken, stopped=stopped)


def take_stress(play: Play, who: Id, amount: int, track: str = "stress", die: Faces = ()) -> int:
    """Add Stress, let it overflow, and return how much was taken."""
    doom_if_due(play, who)
    if amount and play.hooks:
        amount = moments.STRESS_TAKEN(play, who=who, amount=amount).amount
    play.emit(StressTaken(who, track, amount, die))
    settle_overflow(play, who)
    return amount


def overflow(stress: int, limit: int, options: Options) -> tuple[int, int]:
    """TP-22: the Conditions that this much Stress deals, and the Stress that is left."""
    # TP-23: with the cap, a blow overflows once at most, and the rest stops at the limit.
    if stress > limit and not options.second_condition:
        return 1, min(stress - limit - 1, limit)
    return divmod(stress, limit + 1)


def settle_overflow(play: Play, who: Id) -> None:
    for track in TRACKS:
        victim = play.state.characters[who]
        if (stress := getattr(victim, track)) and stress > victim.limit:
            conditions, left = overflow(stress, victim.limit, play.state.options)
            play.emit(Overflowed(who, track, left))
            suffer_harm(play, who, conditions)


@verb(
    "stress {character} {amount}",
    "Deal Stress to a hero. Armour does not count.",
    cites="TP-21",
    by="gm",
    character=SOMEONE,
    amount=AMOUNT,
)
def deal_stress(play: Play, gm: Id, character: Id, amount: int) -> None:
    if not play.state.options.stress:
        raise Refusal("stress-off", "This table does not use Stress. Deal Harm instead.", "TP-7")
    present_hero(play.state, character, "TP-7")
    take_stress(play, character, amount)


@verb(
    "rest [{hours}]",
    "Rest to clear Stress. A bare rest is an hour. The GM’s rest is for everyone.",
    cites="TP-26",
    by="anyone",
    hours=ONE_OR_MORE,
)
def rest(play: Play, who: Id, hours: int = 1) -> None:
    state = play.state
    resting = state.heroes if who == GM else [living_hero(state, who, "TP-26")]
    if state.conflict:
        raise Refusal("in-a-conflict", "Nobody rests while a conflict runs.", "TP-26")
    hourly = state.options.stress_recovery == "hourly"
    if who == GM:
        play.emit(AllRested(hours if hourly else 0))
    for each in resting:
        relief = hours if hourly else max(each.stress, each.nonlethal_stress)
        relief = moments.HERO_RESTS(play, who=each.id, hours=hours, relief=relief).relief
        hero = play.state.characters[each.id]
        lethal, nonlethal = (max(0, getattr(hero, track) - relief) for track in TRACKS)
        play.emit(Rested(hero.id, lethal, nonlethal, with_all=who == GM))
