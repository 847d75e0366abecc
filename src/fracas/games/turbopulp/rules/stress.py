"""Stress: blows, overflow and rest (TP-20 to TP-26)."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.engine.campaign.staging import AllRested
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Note, verb
from fracas.engine.notation.slots import SOMEONE
from fracas.engine.text import counted, listed
from fracas.games.turbopulp.rules.model.hero_events import Harmed, Overflowed, Rested, StressTaken
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.slots import (
    AMOUNT,
    ONE_OR_MORE,
    Play,
    living_hero,
    present_hero,
)
from fracas.games.turbopulp.rules.model.state import TRACKS, Character, State, Weapon


class Blow(NamedTuple):
    weapon: Weapon
    piercing: int = 0

    def stress(self, victim: Character, options: Options, die: int | None = None) -> int:
        """TP-21: the weapon or the die, plus the bonus and any weakness, less armour."""
        number = options.weapons[self.weapon] if isinstance(self.weapon, str) else self.weapon
        armour = max(0, victim.armour - self.piercing)
        return max(0, (die or number) + options.damage_bonus + victim.vulnerable - armour)

    def track(self, victim: Character, options: Options) -> str:
        """TP-25: heroes may keep Stress from the unarmed apart."""
        return TRACKS[options.split_stress and self.weapon == "unarmed" and not victim.npc]


def strike(play: Play, who: Id, blow: Blow) -> None:
    victim, options = play.state.characters[who], play.state.options
    why = f"the blow to {victim.name}"
    die = play.roll(1, options.damage_die, why) if options.damage == "d6" else ()
    amount = blow.stress(victim, options, *die)
    play.emit(StressTaken(who, blow.track(victim, options), amount, die))
    settle_overflow(play, who)


def overflow(stress: int, limit: int, options: Options) -> tuple[int, int]:
    """TP-22: the Conditions that this much Stress deals, and the Stress that is left."""
    # TP-23: with the cap, a blow overflows once at most, and the rest stops at the limit.
    if stress > limit and not options.second_condition:
        return 1, min(stress - limit - 1, limit)
    return divmod(stress, limit + 1)


def settle_overflow(play: Play, who: Id) -> None:
    victim = play.state.characters[who]
    for track in TRACKS:
        if (stress := getattr(victim, track)) and stress > victim.limit:
            conditions, left = overflow(stress, victim.limit, play.state.options)
            play.emit(Overflowed(who, track, left))
            play.emit(Harmed(who, conditions))


@verb(
    "stress {character} {amount}",
    "TP-21",
    "Deal Stress to a hero. Armour does not count.",
    by="gm",
    character=SOMEONE,
    amount=AMOUNT,
)
def deal_stress(play: Play, gm: Id, character: Id, amount: int) -> None:
    if not play.state.options.stress:
        raise Refusal("stress-off", "This table does not use Stress. Deal Harm instead.", "TP-7")
    present_hero(play.state, character, "TP-7")
    play.emit(StressTaken(character, "stress", amount))
    settle_overflow(play, character)


@deal_stress.previewed
def _cost_of_stress(state: State, gm: Id, character: Id, amount: int) -> Iterator[Note]:
    victim = state.characters[character]
    conditions, left = overflow(victim.stress + amount, victim.limit, state.options)
    held = f"{left} of {victim.limit} Stress"
    spilt = f", after it overflows into {counted(conditions, 'Condition')}" if conditions else ""
    yield Note(f"{victim.name} will have {held}{spilt}.", bool(conditions))


@verb(
    "rest [{hours}]",
    "TP-26",
    "Rest to clear Stress. A bare rest is an hour. The GM’s rest is for everyone.",
    by="anyone",
    hours=ONE_OR_MORE,
)
def rest(play: Play, who: Id, hours: int = 1) -> None:
    state = play.state
    resting = state.heroes if who == GM else [living_hero(state, who, "TP-26")]
    if state.conflict:
        raise Refusal("in-a-conflict", "Nobody rests while a conflict runs.", "TP-26")
    if who == GM:
        play.emit(AllRested(hours if state.options.stress_recovery == "hourly" else 0))
    for hero in resting:
        lethal, nonlethal = _left_after_rest(hero, hours, state.options)
        play.emit(Rested(hero.id, lethal, nonlethal, with_all=who == GM))


def _left_after_rest(resting: Character, hours: int, options: Options) -> list[int]:
    hourly = options.stress_recovery == "hourly"
    return [max(0, getattr(resting, track) - hours) if hourly else 0 for track in TRACKS]


@rest.previewed
def _what_rest_leaves(state: State, who: Id, hours: int = 1) -> Iterator[Note]:
    left = {each.id: sum(_left_after_rest(each, hours, state.options)) for each in state.heroes}
    if who != GM:
        yield Note(f"You will have {left[who] or 'no'} Stress left.")
    elif some := [f"{stress} for {state.name(each)}" for each, stress in left.items() if stress]:
        yield Note(f"The Stress that is left: {listed(some)}.")
    else:
        yield Note("Nobody will have any Stress left.")
