"""Standoff: high dice are bullets, low dice are stares, and one die too many loses them all."""

from collections.abc import Iterator
from dataclasses import dataclass

from fracas.authoring import (
    GM,
    SOMEONE,
    Beat,
    Character,
    Event,
    Held,
    Id,
    Note,
    Number,
    Offer,
    OneOf,
    Options,
    Play,
    Refusal,
    SomeDice,
    State,
    change,
    game,
    option,
    sheet_key,
    verb,
)

SIDES = 6
Dice = tuple[int, ...]


@dataclass(frozen=True)
class Rules(Options):
    opening_dice: int = option(2, Number(0, 5), "Dice that everyone starts with.")
    rounds: int = option(8, Number(1, 30), "Rounds until noon, when the most grit left wins.")


@dataclass(frozen=True)
class Gunslinger(Character):
    grit: int = sheet_key(3, Number(1, 9), "Wounds that it takes to put them down.")
    wounds: int = 0
    hand: Dice = ()

    @property
    def left(self) -> int:
        return self.grit - self.wounds


@dataclass(frozen=True)
class Street(State[Gunslinger]):
    options: Rules
    order: tuple[Id, ...] = ()  # empty between standoffs
    turns: int = 0  # taken so far
    winners: tuple[Id, ...] | None = None

    @property
    def standing(self) -> list[int]:
        return [who for who in self.order if self.characters[who].left > 0]

    @property
    def turn(self) -> int:
        return self.order[self.turns % len(self.order)]

    @property
    def rounds_left(self) -> int:
        return self.options.rounds - self.turns // len(self.order)


@dataclass(frozen=True)
class Began(Event):
    order: tuple[Id, ...]

    def apply(self, state: Street) -> Street:
        return state.but(order=self.order, turns=0, winners=None)

    def tell(self, state: Street) -> Beat:
        return Beat("A standoff begins.", heading=True)


@dataclass(frozen=True)
class Rolled(Event):
    who: int
    to: str
    faces: Dice

    def tell(self, state: Street) -> Beat:
        return Beat(f"{state.name(self.who)} rolls to {self.to}:", self.faces)


@dataclass(frozen=True)
class TurnPassed(Event):
    def apply(self, state: Street) -> Street:
        return state.but(turns=state.turns + 1)


@dataclass(frozen=True)
class Ended(Event):
    winners: tuple[Id, ...]

    def apply(self, state: Street) -> Street:
        return state.but(order=(), winners=self.winners)

    def tell(self, state: Street) -> str:
        return f"{state.name(self.winners[0])} wins." if self.winners else "Nobody wins."


def roll(play: Play[Street], who: int, count: int, to: str) -> Dice:
    faces = play.roll(count, SIDES, f"{play.state.name(who)} to {to}")
    if faces:
        play.emit(Rolled(who, to, faces))
    return tuple(sorted(faces, reverse=True))


def spend(play: Play[Street], who: int, target: int, dice: Dice, does: str) -> None:
    state, hand = play.state, list(play.state.characters[who].hand)
    if target == who or target not in state.standing:
        raise Refusal("no-target", "Choose someone else who is still standing.")
    for face in dice:
        if face not in hand:
            raise Refusal("not-held", f"{state.name(who)} has no {face} to spend.")
        hand.remove(face)
    told = f"{state.name(who)} {does} {state.name(target)} with {', '.join(map(str, dice))}."
    change(play, who, told, hand=tuple(hand))


@verb("standoff", "Start a standoff. Everyone rolls a hand, and takes turns.", by="gm")
def standoff(play: Play[Street], gm: int) -> None:
    order = tuple(each.id for each in play.state.cast if not each.hidden)
    if len(order) < 2:
        raise Refusal("too-few", "A standoff takes two or more.")
    play.emit(Began(order))
    for who in order:
        change(play, who, wounds=0, hand=roll(play, who, play.state.options.opening_dice, "draw"))


@verb("aim", "Roll a die and keep it. If you hold that face already, lose them all.", when="turn")
def aim(play: Play[Street], who: int) -> None:
    me = play.state.characters[who]
    (face,) = roll(play, who, 1, "aim")
    if face in me.hand:
        change(play, who, f"{me.name} flinches, and drops every die.", hand=())
    else:
        change(play, who, hand=tuple(sorted((*me.hand, face), reverse=True)))
    play.emit(TurnPassed())


@verb(
    "fire at {target} with {dice}",
    "Spend dice. The target rolls one to duck, and each of yours that is as high is a wound.",
    when="turn",
    target=SOMEONE,
    dice=Held(SIDES),
)
def fire(play: Play[Street], who: int, target: int, dice: Dice) -> None:
    spend(play, who, target, dice, "fires at")
    (duck,) = roll(play, target, 1, "duck")
    foe, hits = play.state.characters[target], sum(face >= duck for face in dice)
    told = "goes down" if hits >= foe.left else f"is hit by {hits or 'none'}"
    change(play, target, f"{foe.name} {told}.", wounds=min(foe.grit, foe.wounds + hits))
    play.emit(TurnPassed())


@verb(
    "stare at {target} with {die}",
    "Spend one die. The target drops every die that is higher.",
    when="turn",
    target=SOMEONE,
    die=Number(1, SIDES),
)
def stare(play: Play[Street], who: int, target: int, die: int) -> None:
    spend(play, who, target, (die,), "stares at")
    foe = play.state.characters[target]
    kept = tuple(face for face in foe.hand if face <= die)
    change(play, target, f"{foe.name} drops {len(foe.hand) - len(kept) or 'none'}.", hand=kept)
    play.emit(TurnPassed())


@aim.previewed
def before_aiming(state: Street, who: int) -> Iterator[Note]:
    risk = len(set(state.characters[who].hand))
    yield Note(f"You flinch {risk} times in {SIDES}.", warning=2 * risk >= SIDES)


@fire.previewed
def before_firing(state: Street, who: int, target: int, dice: Dice) -> Iterator[Note]:
    yield Note(f"It wounds {max(dice)} times in {SIDES}.")
    if not state.characters[target].veiled and len(dice) >= (
        needed := state.characters[target].left
    ):
        yield Note(f"{state.name(target)} goes down {sorted(dice)[-needed]} times in {SIDES}.")


@stare.previewed
def before_staring(state: Street, who: int, target: int, die: int) -> Iterator[Note]:
    dropped = sum(face > die for face in state.characters[target].hand)
    yield Note(f"{state.name(target)} drops {dropped or 'none'}.", warning=not dropped)


def offers(state: Street, who: int, choice: str | None) -> Iterator[Offer]:
    if who == GM and not state.order and sum(not each.hidden for each in state.cast) > 1:
        yield Offer(standoff, "Start a standoff")
    if choice == "turn":
        yield Offer(aim, "Aim")
        if hand := state.characters[who].hand:
            foes = OneOf("At", [each for each in state.standing if each != who])
            yield Offer(fire, "Fire", {"target": foes, "dice": SomeDice("With", hand, len(hand))})
            yield Offer(stare, "Stare", {"target": foes, "die": OneOf("With", sorted(set(hand)))})


def settle(play: Play[Street]) -> None:
    """Skip the fallen. At noon, or with one standing, the most grit left wins; a tie is a draw."""
    while play.state.standing and play.state.turn not in play.state.standing:
        play.emit(TurnPassed())
    state = play.state
    if state.order and (len(state.standing) < 2 or state.rounds_left <= 0):
        left = {who: state.characters[who].left for who in state.standing}
        best = tuple(who for who in left if left[who] == max(left.values()))
        play.emit(Ended(best if len(best) == 1 else ()))


def veil(foe: Gunslinger) -> dict[str, object]:
    """Players see a foe's dice, and whether they are down. The rest is a guess."""
    return {"hand": foe.hand, "wounds": 0 if foe.left > 0 else Gunslinger.grit}


GAME = game(
    "standoff",
    "Standoff",
    "High dice are bullets, and low dice are stares. Be the last standing, or least hurt at noon.",
    rules="""## A standoff
    Everyone rolls a hand, and takes turns to **aim**, **fire** or **stare**. You go down when your
    wounds reach your **grit**. The last standing wins, or at noon the most grit left.""",
    state=Street,
    character=Gunslinger,
    options=Rules,
    verbs=[standoff, aim, fire, stare],
    events={"began/1": Began, "rolled/1": Rolled, "turn-passed/1": TurnPassed, "ended/1": Ended},
    waits={"turn": "to aim, fire or stare"},
    awaited=lambda state: {state.turn: "turn"} if state.order else {},
    offers=offers,
    winners=lambda state: state.winners,
    settle=settle,
    shown=lambda state: {"rounds_left": state.rounds_left} if state.order else {},
    on_stage=lambda state: state.order,
    veil=veil,
)
