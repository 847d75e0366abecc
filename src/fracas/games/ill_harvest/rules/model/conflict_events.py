"""What can happen inside a conflict."""

from dataclasses import dataclass

from fracas.authoring import Beat, Event, Faces, Id
from fracas.authoring.text import counted, listed, possessive
from fracas.games.ill_harvest.rules.model.state import (
    THE_QUESTION,
    Challenge,
    Conflict,
    Question,
    Sides,
    Spent,
    State,
    hand_without,
    high_to_low,
)


def _all_but(ids: tuple[Id, ...], who: Id) -> tuple[Id, ...]:
    return tuple([other for other in ids if other != who]) if who in ids else ids


def _with_dice(state: State, text: str, dice: Faces) -> Beat:
    return Beat(text, dice, state.options.die)


@dataclass(frozen=True)
class ConflictOpened(Event):
    kind: str
    sides: Sides
    stakes: str

    def apply(self, state: State) -> State:
        number, order = state.conflicts + 1, sum(self.sides, ())
        hands = dict.fromkeys(order, ())
        conflict = Conflict(number, self.kind, self.stakes, self.sides, order, hands, order)
        return state.but(conflict=conflict, conflicts=number)

    def tell(self, state: State) -> str:
        sides = (listed(map(state.name, side)) for side in self.sides)
        return f"A {self.kind.capitalize()} conflict: {' against '.join(sides)}."


@dataclass(frozen=True)
class QuestionForced(Event):
    who: Id
    stat: str
    stakes: str
    dice: Faces

    def apply(self, state: State) -> State:
        asker = state.characters[self.who]
        state = ConflictOpened(self.stat, ((THE_QUESTION,), (self.who,)), self.stakes).apply(state)
        return state.changed(self.who, questioned=(*asker.questioned, self.stat)).in_conflict(
            question=Question(self.who, asker.pain),
            hands={THE_QUESTION: high_to_low(self.dice), self.who: ()},
            bringing=(self.who,),
        )

    def tell(self, state: State) -> Beat:
        stat = f"{possessive(state.name(self.who))} {self.stat.capitalize()}"
        return _with_dice(
            state, f"The Question was forced on {stat}. It rolled", high_to_low(self.dice)
        )


@dataclass(frozen=True)
class Ordered(Event):
    order: tuple[Id, ...]

    def apply(self, state: State) -> State:
        out = tuple(who for who in state.running.order if who not in self.order)
        return state.in_conflict(order=self.order + out, turn=None, last_turn=None)

    def tell(self, state: State) -> str:
        still_in = (state.name(who) for who in self.order if who in state.running.hands)
        return f"The order of turns is {', '.join(still_in)}."


@dataclass(frozen=True)
class Joined(Event):
    who: Id
    side: int

    def apply(self, state: State) -> State:
        conflict = state.running
        sides = list(conflict.sides)
        sides[self.side] += (self.who,)
        return state.in_conflict(
            sides=tuple(sides),
            order=(*conflict.order, self.who),
            hands={**conflict.hands, self.who: ()},
            bringing=(*conflict.bringing, self.who),
        )

    def tell(self, state: State) -> str:
        allies = listed(map(state.name, state.running.sides[self.side]))
        return f"{state.name(self.who)} joined the conflict beside {allies}."


@dataclass(frozen=True)
class ChangedSides(Event):
    who: Id
    ally: Id | None  # None to stand alone

    def apply(self, state: State) -> State:
        conflict, who = state.running, self.who
        sides = [_all_but(side, who) for side in conflict.sides]
        if self.ally is None:
            sides.append((who,))
        else:
            sides[conflict.side_of(self.ally)] += (who,)
        changed = {**conflict.changed_sides, who: conflict.turns_used}
        return state.in_conflict(sides=tuple(sides), changed_sides=changed, passed=())

    def tell(self, state: State) -> str:
        conflict, name = state.running, state.name(self.who)
        left = _all_but(conflict.sides[conflict.side_of(self.who)], self.who)
        breaks = f"broke with {listed(map(state.name, left))}, and " if left else ""
        does = "stood alone" if self.ally is None else f"sided with {state.name(self.ally)}"
        return f"{name} {breaks}{does}."


@dataclass(frozen=True)
class Brought(Event):
    who: Id
    traits: tuple[str, ...]
    dice: Faces

    def apply(self, state: State) -> State:
        conflict, who = state.running, self.who
        return state.in_conflict(
            hands={**conflict.hands, who: high_to_low(conflict.hands[who] + self.dice)},
            brought={**conflict.brought, who: conflict.brought.get(who, ()) + self.traits},
            bringing=_all_but(conflict.bringing, who),
            passed=() if self.dice else conflict.passed,
        )

    def tell(self, state: State) -> Beat:
        traits = listed(self.traits) + ":" if self.traits else "nothing."
        return _with_dice(state, f"{state.name(self.who)} brought {traits}", high_to_low(self.dice))


@dataclass(frozen=True)
class TraitsRenamed(Event):
    who: Id
    brought: tuple[str, ...]  # under their new names

    def apply(self, state: State) -> State:
        return state.in_conflict(brought={**state.running.brought, self.who: self.brought})


@dataclass(frozen=True)
class Granted(Event):
    who: Id
    dice: Faces

    def apply(self, state: State) -> State:
        conflict, who = state.running, self.who
        return state.in_conflict(
            hands={**conflict.hands, who: high_to_low(conflict.hands[who] + self.dice)},
            advantage=None,
            passed=() if self.dice else conflict.passed,
        )

    def tell(self, state: State) -> Beat:
        dice = counted(len(self.dice), "free die:", "free dice:") if self.dice else "no free dice."
        return _with_dice(
            state, f"The GM gave {state.name(self.who)} {dice}", high_to_low(self.dice)
        )


@dataclass(frozen=True)
class HandSet(Event):
    who: Id
    dice: Faces
    quietly: bool = False  # a variant's rule did it, and says so itself

    def apply(self, state: State) -> State:
        hands = {**state.running.hands, self.who: high_to_low(self.dice)}
        return state.in_conflict(hands=hands, passed=())

    def tell(self, state: State) -> Beat | None:
        if self.quietly:
            return None
        name = state.name(self.who)
        did = f"left {name}" if self.who in state.running.hands else f"put {name} back in"
        dice = "with the Active Dice" if self.dice else "with no Active Dice."
        return _with_dice(state, f"The GM {did} {dice}", high_to_low(self.dice))


@dataclass(frozen=True)
class TurnBegan(Event):
    who: Id

    def apply(self, state: State) -> State:
        return state.in_conflict(turn=self.who)


@dataclass(frozen=True)
class Challenged(Event):
    who: Id
    target: Id
    dice: Faces
    move: int

    def apply(self, state: State) -> State:
        conflict, who = state.running, self.who
        return state.in_conflict(
            hands={**conflict.hands, who: hand_without(conflict.hands[who], self.dice)},
            spent=(*conflict.spent, Spent(who, self.dice, self.move)),
            challenge=Challenge(who, self.target, self.dice),
            turn=None,
            last_turn=who,
            turns_used=conflict.turns_used + 1,
            passed=(),
        )

    def tell(self, state: State) -> Beat:
        return _with_dice(
            state, f"{state.name(self.who)} Challenged {state.name(self.target)} with", self.dice
        )


@dataclass(frozen=True)
class Answered(Event):
    who: Id
    dice: Faces
    move: int
    advantage: bool

    def apply(self, state: State) -> State:
        conflict, who = state.running, self.who
        return state.in_conflict(
            hands={**conflict.hands, who: hand_without(conflict.hands[who], self.dice)},
            spent=(*conflict.spent, Spent(who, self.dice, self.move)),
            challenge=None,
            advantage=who if self.advantage else None,
        )

    def tell(self, state: State) -> Beat:
        how = "Took the Advantage with" if self.advantage else "Answered with"
        return _with_dice(
            state, f"{state.name(self.who)} {how}{'' if self.dice else ' nothing.'}", self.dice
        )


@dataclass(frozen=True)
class ChallengeDropped(Event):
    """One of the two went out before the Answer. The dice go back to the challenger."""

    def apply(self, state: State) -> State:
        conflict = state.running
        hands = dict(conflict.hands)
        if (challenge := conflict.challenge) and challenge.by in hands:
            hands[challenge.by] = high_to_low(hands[challenge.by] + challenge.dice)
        return state.in_conflict(hands=hands, challenge=None)

    def tell(self, state: State) -> str:
        return "The Challenge came to nothing."


@dataclass(frozen=True)
class Passed(Event):
    who: Id

    def apply(self, state: State) -> State:
        conflict = state.running
        return state.in_conflict(
            passed=(*conflict.passed, self.who),
            turn=None,
            last_turn=self.who,
            turns_used=conflict.turns_used + 1,
        )

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} passed."


@dataclass(frozen=True)
class HandsEmptied(Event):
    who: tuple[Id, ...]  # all who must now Exhaust or yield

    def apply(self, state: State) -> State:
        return state.in_conflict(empty_handed=self.who)

    def tell(self, state: State) -> str | None:
        new = [state.name(who) for who in self.who if who not in state.running.empty_handed]
        return f"No dice left for {listed(new)}: Exhaust for a Trait, or yield." if new else None


@dataclass(frozen=True)
class WentOut(Event):
    who: Id
    why: str
    yielded: bool = False  # only that uses a turn which they held

    def apply(self, state: State) -> State:
        conflict, who = state.running, self.who
        state = state.in_conflict(
            hands={other: hand for other, hand in conflict.hands.items() if other != who},
            bringing=_all_but(conflict.bringing, who),
            advantage=None if conflict.advantage == who else conflict.advantage,
            passed=(),
        )
        if conflict.turn != who:
            return state
        turns_used = conflict.turns_used + self.yielded
        return state.in_conflict(turn=None, last_turn=who, turns_used=turns_used)

    def tell(self, state: State) -> str | None:
        if self.yielded:
            return f"{state.name(self.who)} yielded."
        if self.who >= 0 and state.characters[self.who].dead:
            return None  # their death has been told
        is_veiled = self.who >= 0 and state.characters[self.who].veiled
        why = "barred" if is_veiled and self.why.startswith("barred") else self.why
        return f"{state.name(self.who)} went out: {why}."


@dataclass(frozen=True)
class ConflictEnded(Event):
    winners: tuple[Id, ...]

    def apply(self, state: State) -> State:
        return state.but(conflict=None, winners=self.winners)

    def tell(self, state: State) -> str:
        if not self.winners:
            return "The conflict ended in a draw."
        return f"{listed(map(state.name, self.winners))} won the conflict."
