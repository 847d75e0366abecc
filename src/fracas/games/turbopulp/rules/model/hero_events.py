"""What can happen to one hero or foe."""

from dataclasses import dataclass

from fracas.authoring import Beat, Event, Faces, Id
from fracas.authoring.text import counted, possessive
from fracas.games.turbopulp.rules.model.state import OUTCOMES, Roll, State
from fracas.games.turbopulp.rules.model.wording import signed


def spell_score(parts: tuple[tuple[str, int], ...]) -> str:
    """Write a score as `Great 6, Maimed −1`, or as `Great` if it has no modifiers."""
    (rank, base), *modifiers = parts
    if not modifiers:
        return rank
    shown = [f"{rank} {base}", *(f"{why} {amount:+}" for why, amount in modifiers)]
    return ", ".join(shown).replace(" -", " −")


@dataclass(frozen=True)
class Rolled(Event):
    roll: Roll
    parts: tuple[tuple[str, int], ...]  # of the score

    def apply(self, state: State) -> State:
        if self.roll.harmful and state.characters[self.roll.who].follow_up:
            state = state.changed(self.roll.who, follow_up=False)
        roller = self.roll.who if self.roll.against else state.last_roller
        return state.but(last_roll=self.roll, open_roll=self.roll, last_roller=roller)

    def tell(self, state: State) -> Beat:
        roll = self.roll
        what = f"{state.name(roll.who)} {'rolled' if roll.harmful else 'tested'} {roll.skill}"
        against = f" against {target}" if (target := state.target(roll)) else ""
        score = f"score {roll.score} ({spell_score(self.parts)})"
        text = f"{what}{against}, {score}. A {OUTCOMES[roll.outcome]}:"
        return Beat(text, roll.dice, state.options.die)


@dataclass(frozen=True)
class Quarrelled(Rolled):
    """A roll against another hero. In a conflict it is the roller's go, like any other."""

    def apply(self, state: State) -> State:
        state = super().apply(state)
        return state.but(last_roller=self.roll.who) if state.conflict else state


@dataclass(frozen=True)
class TraitUsed(Event):
    trait: str
    roll: Roll  # as it now stands
    die: Faces

    def apply(self, state: State) -> State:
        used = (*state.characters[self.roll.who].used_traits, self.trait)
        state = state.changed(self.roll.who, used_traits=used)
        return state.but(last_roll=self.roll, open_roll=self.roll)

    def tell(self, state: State) -> Beat:
        uses = f"{state.name(self.roll.who)} used {self.trait}: a {OUTCOMES[self.roll.outcome]}"
        text = f"{uses}, at score {self.roll.score} with" if self.die else f"{uses}."
        return Beat(text, self.die, state.options.trait_die)


@dataclass(frozen=True)
class RollStood(Event):
    accepted: bool = False

    def apply(self, state: State) -> State:
        return state.but(open_roll=None)

    def tell(self, state: State) -> str | None:
        if not (self.accepted and (roll := state.open_roll)):
            return None
        return f"{state.name(roll.who)} accepted the {OUTCOMES[roll.outcome]}."


@dataclass(frozen=True)
class FollowUpWon(Event):
    who: Id

    def apply(self, state: State) -> State:
        return state.changed(self.who, follow_up=True)

    def tell(self, state: State) -> str:
        return (
            f"{state.name(self.who)} won {signed(state.options.follow_up_bonus)} to follow it up."
        )


@dataclass(frozen=True)
class Harmed(Event):
    """A hero has Conditions to mark. A foe just takes them."""

    who: Id
    conditions: int

    def apply(self, state: State) -> State:
        victim = state.characters[self.who]
        if victim.npc:
            return state.changed(self.who, taken=victim.taken + self.conditions)
        return state.changed(self.who, to_mark=victim.to_mark + self.conditions)

    def tell(self, state: State) -> str:
        victim, many = state.characters[self.who], counted(self.conditions, "Condition")
        if victim.veiled:
            return f"{victim.name} took {many}."
        if victim.npc:
            total = f"{victim.taken + self.conditions} of {victim.withstands}"
            return f"{victim.name} took {many}: {total}."
        return f"{victim.name} suffered {'Harm' if self.conditions == 1 else many}."


@dataclass(frozen=True)
class StressTaken(Event):
    who: Id
    track: str
    amount: int
    die: Faces = ()

    def apply(self, state: State) -> State:
        total = getattr(state.characters[self.who], self.track) + self.amount
        return state.changed(self.who, **{self.track: total})

    def tell(self, state: State) -> Beat:
        victim = state.characters[self.who]
        total = getattr(victim, self.track) + self.amount
        kind = "Stress" if self.track == "stress" else "non-lethal Stress"
        taken = f"{victim.name} took {self.amount} {kind}"
        taken += "" if victim.veiled else f": {total} of {victim.limit}"
        if not self.amount:
            taken = f"{victim.name} shrugged it off, and took no Stress"
        text = f"{taken}. The blow rolled" if self.die else f"{taken}."
        return Beat(text, self.die, state.options.damage_die)


@dataclass(frozen=True)
class Overflowed(Event):
    who: Id
    track: str
    to: int

    def apply(self, state: State) -> State:
        return state.changed(self.who, **{self.track: self.to})

    def tell(self, state: State) -> str:
        if state.characters[self.who].veiled:
            return f"{possessive(state.name(self.who))} Stress overflowed."
        return f"It overflowed, so {possessive(state.name(self.who))} Stress fell to {self.to}."


@dataclass(frozen=True)
class Rested(Event):
    who: Id
    stress: int
    nonlethal_stress: int
    with_all: bool = False

    def apply(self, state: State) -> State:
        return state.changed(self.who, stress=self.stress, nonlethal_stress=self.nonlethal_stress)

    def tell(self, state: State) -> str | None:
        if self.with_all:
            return None
        left = self.stress + self.nonlethal_stress
        return f"{state.name(self.who)} rested, which left {left or 'no'} Stress."


@dataclass(frozen=True)
class Marked(Event):
    who: Id
    condition: str
    owed: bool = True  # it is one of those that they had to mark

    def apply(self, state: State) -> State:
        hero = state.characters[self.who]
        to_mark = max(0, hero.to_mark - 1) if self.owed else hero.to_mark
        return state.changed(
            self.who, conditions=(*hero.conditions, self.condition), to_mark=to_mark
        )

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} marked {self.condition.capitalize()}."


@dataclass(frozen=True)
class SacrificeOffered(Event):
    who: Id
    loss: str

    def apply(self, state: State) -> State:
        return state.changed(self.who, offered=self.loss)

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} offered a Sacrifice{': ' if self.loss else '.'}{self.loss}"


@dataclass(frozen=True)
class SacrificeJudged(Event):
    who: Id
    loss: str | None  # None for a veto

    def apply(self, state: State) -> State:
        hero, lost = state.characters[self.who], (self.loss,) if self.loss else ()
        record, fresh = hero.sacrifices + lost, hero.fresh_losses + lost
        return state.changed(self.who, offered=None, sacrifices=record, fresh_losses=fresh)

    def tell(self, state: State) -> str:
        if self.loss is None:
            return f"That Sacrifice will not do. {state.name(self.who)} must choose again."
        return f"The GM approved the loss: {self.loss}"


@dataclass(frozen=True)
class Repaired(Event):
    who: Id
    loss: str

    def apply(self, state: State) -> State:
        return state.changed(self.who, repaired=(*state.characters[self.who].repaired, self.loss))

    def tell(self, state: State) -> str:
        return f"{possessive(state.name(self.who))} loss was repaired: {self.loss}"


@dataclass(frozen=True)
class Intervened(Event):
    who: Id
    party: str
    hostile: tuple[str, ...]  # every such party, now

    def apply(self, state: State) -> State:
        return state.changed(self.who, intervention="", hostile=self.hostile)

    def tell(self, state: State) -> str:
        return f"Hostile to {state.name(self.who)} for good: {self.party}."


@dataclass(frozen=True)
class WentOut(Event):
    who: Id

    def apply(self, state: State) -> State:
        return state.changed(self.who, out=True)

    def tell(self, state: State) -> str | None:
        hero = state.characters[self.who]
        return None if hero.dead else f"{hero.name} went out of the conflict."


@dataclass(frozen=True)
class Doomed(Event):
    who: Id
    instead: bool = False  # of a Condition, since none fits

    def apply(self, state: State) -> State:
        to_mark = state.characters[self.who].to_mark - self.instead
        return state.changed(self.who, doomed=True, to_mark=to_mark)

    def tell(self, state: State) -> str:
        why = "No Condition fitted. " if self.instead else ""
        name, bonus = state.name(self.who), signed(state.options.doomed_bonus)
        return f"{why}{name} became Doomed: {bonus} on all rolls, and the next one kills."


@dataclass(frozen=True)
class Died(Event):
    who: Id

    def apply(self, state: State) -> State:
        return state.changed(self.who, dead=True, to_mark=0, to_clear=0, offered=None)

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} died."


@dataclass(frozen=True)
class Scarred(Event):
    who: Id
    skill: str

    def apply(self, state: State) -> State:
        hero = state.characters[self.who].refreshed()
        return state.with_sheet(hero.but(scars=(*hero.scars, self.skill), to_mark=0))

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} cheated death, with a Scar on {self.skill}."


@dataclass(frozen=True)
class ClearingOwed(Event):
    who: Id
    conditions: int

    def apply(self, state: State) -> State:
        return state.changed(self.who, to_clear=self.conditions)


@dataclass(frozen=True)
class Cleared(Event):
    who: Id
    condition: str
    owed: bool = True  # it is one of those that a new scene lets them clear

    def apply(self, state: State) -> State:
        hero = state.characters[self.who]
        to_clear = hero.to_clear - 1 if self.owed else hero.to_clear
        left = tuple(each for each in hero.conditions if each != self.condition)
        return state.changed(self.who, conditions=left, to_clear=to_clear)

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} cleared {self.condition.capitalize()}."


@dataclass(frozen=True)
class Recovered(Event):
    """A hero has cleared all that this scene allows."""

    who: Id
    exile_threat: int

    def apply(self, state: State) -> State:
        return state.changed(self.who, doomed=False, to_clear=0, exile_threat=self.exile_threat)

    def tell(self, state: State) -> str:
        hero = state.characters[self.who]
        told = [f"The Doom lifted from {hero.name}."] if hero.doomed else []
        if self.exile_threat:
            told.append(f"Exile gave the GM 1 Threat against {hero.name}.")
        return " ".join(told)


@dataclass(frozen=True)
class LuckSpent(Event):
    who: Id
    amount: int

    def apply(self, state: State) -> State:
        now, full = state.characters[self.who].luck
        return state.changed(self.who, luck=(now - self.amount, full))

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} spent {self.amount} Luck."
