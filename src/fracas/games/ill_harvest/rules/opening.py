"""Opening a conflict, and what the GM may add to it (IH-6, IH-7)."""

from collections.abc import Iterable, Iterator

from fracas.authoring import GM, SOMEONE, Faces, Id, Move, Note, Refusal, limits, verb
from fracas.authoring.notation import COMPANY, Several
from fracas.authoring.scenes import spelled_out
from fracas.authoring.text import counted, listed, possessive
from fracas.games.ill_harvest.rules.model import moments
from fracas.games.ill_harvest.rules.model.conflict_events import (
    Brought,
    ConflictOpened,
    Granted,
    Joined,
    Ordered,
)
from fracas.games.ill_harvest.rules.model.slots import (
    FREE_DICE,
    KIND,
    MORE_SIDES,
    TRAIT,
    Lineup,
    lined_up,
    sides_in_lineup,
)
from fracas.games.ill_harvest.rules.model.state import Conflict, Play, Sides, State


@verb(
    "conflict {kind} {side} vs {others} [vs {third}] [vs {more}]",
    "Open a conflict between two sides, or any number. The narration is its stakes.",
    cites="IH-6",
    by="gm",
    kind=KIND,
    side=COMPANY,
    others=COMPANY,
    third=COMPANY,
    more=MORE_SIDES,
)
def open_conflict(
    play: Play,
    gm: Id,
    kind: str,
    side: tuple[Id, ...],
    others: tuple[Id, ...],
    third: tuple[Id, ...] = (),
    more: Lineup = (),
) -> None:
    sides = _sides_named(play.state, kind, side, others, third, more)
    named = sum(sides, ())
    for who in named:
        check_alive(play.state, who)
        if named.count(who) > 1:
            twice = "both sides" if len(sides) == 2 else "more than one side"
            raise Refusal("named-twice", f"{play.state.name(who)} cannot be on {twice}.", "IH-6")
    play.emit(ConflictOpened(kind, sides, play.narration))
    moments.CONFLICT_BEGINS(play, kind=kind, everyone=named)


def _sides_named(
    state: State,
    kind: str,
    side: tuple[Id, ...],
    others: tuple[Id, ...],
    third: tuple[Id, ...] = (),
    more: Lineup = (),
) -> Sides:
    sides = tuple(filter(None, (side, others, third, *sides_in_lineup(more))))
    if min(named := sum(sides, ())) >= 0:  # else it names the players
        return sides
    here = [c for c in state.cast if c.in_scene and not (c.npc or c.dead or c.id in named)]
    # IH-6: if all of them are barred, they are named all the same, and lose.
    players = [each.id for each in here if not each.barred_by(kind)] or [each.id for each in here]
    sides = tuple(spelled_out(each, players) for each in sides)
    if not all(sides):
        message = "No player’s character is in the scene to stand for “the players”."
        raise Refusal("no-players", message, "IH-6")
    return sides


def conflict_between(kind: str, sides: Sides) -> Move:
    """The GM's move that opens it."""
    named = zip(
        ("side", "others", "third", "more"), (*sides[:3], lined_up(sides[3:])), strict=False
    )
    return Move(GM, open_conflict, {"kind": kind} | {slot: ids for slot, ids in named if ids})


def _turns(state: State, order: tuple[Id, ...]) -> Iterator[Note]:
    yield Note(f"Turns will go {', '.join(map(state.name, order))}.")


open_conflict.previewed(
    lambda state, gm, kind, **named: _turns(state, sum(_sides_named(state, kind, **named), ()))
)


@verb(
    "bring {traits}",
    "Roll Traits into your Active Dice, or bring nothing.",
    cites="IH-6",
    when="bring",
    traits=Several(TRAIT, empty="nothing"),
)
def bring(play: Play, who: Id, traits: tuple[str, ...]) -> None:
    most = play.state.options.opening_traits
    if most and len(traits) > most:
        message = f"Bring at most {counted(most, 'Trait')}. You can Exhaust for another later."
        raise Refusal("too-many-traits", message, "IH-6")
    roll_in(play, who, traits)


@bring.previewed
def _dice_brought(state: State, who: Id, traits: tuple[str, ...]) -> Iterator[Note]:
    count = dice_counted(state, who, dice_for(state, who, traits), traits)
    yield Note(f"You will roll {counted(count, 'die', 'dice') if count else 'no dice'}.")


def dice_for(state: State, who: Id, traits: tuple[str, ...]) -> int:
    unused = state.unused_traits(who)
    for trait in traits:
        if trait not in unused:
            raise Refusal("trait-used", f"{trait} has already come into this conflict.", "IH-3")
    return sum([unused[trait] for trait in traits])


def roll_in(play: Play, who: Id, traits: tuple[str, ...]) -> None:
    dice = roll_active_dice(play, who, dice_for(play.state, who, traits), traits)
    if play.state.is_in(who):
        play.emit(Brought(who, traits, dice))


def roll_active_dice(
    play: Play, who: Id, count: int, traits: tuple[str, ...] | None = None
) -> Faces:
    """Roll for these Traits, or else free dice. The caller's event puts them in the hand."""
    count = dice_counted(play, who, count, traits)
    if not count:
        return ()
    why = " and ".join(traits) if traits else f"{possessive(play.state.name(who))} free dice"
    dice = play.roll(count, play.state.options.die, why)
    if not play.hooks or who < 0:
        return dice
    return as_dice(play.state, moments.DICE_ROLLED(play, who=who, why=_why(traits), dice=dice).dice)


def dice_counted(at: Play | State, who: Id, count: int, traits: tuple[str, ...] | None) -> int:
    if at.hooks and who >= 0:
        facts = {"who": who, "why": _why(traits), "traits": traits or ()}
        return min(
            int(moments.DICE_COUNTED(at, **facts, count=count).count), max(count, limits.HAND)
        )
    return count


def _why(traits: tuple[str, ...] | None) -> str:
    return "free" if traits is None else "traits"


def as_dice(state: State, faces: Iterable[int]) -> Faces:
    """A face that a variant has moved past either end of the die stops there."""
    return tuple(min(max(face, 1), state.options.die) for face in faces)


@verb(
    "order {everyone}",
    "Change the order of turns, until the first is used.",
    cites="IH-6",
    by="gm",
    when="anytime",
    everyone=Several(SOMEONE),
)
def order(play: Play, gm: Id, everyone: tuple[Id, ...]) -> None:
    conflict = require_conflict(play.state, "IH-6")
    if conflict.question:
        raise Refusal("fixed-order", "The Question always has the first turn.", "IH-18")
    if conflict.turns_used:
        raise Refusal("fixed-order", "The first turn is used, so the order stands.", "IH-6")
    if not set(conflict.hands) <= set(everyone) <= set(conflict.order):
        names = listed(map(play.state.name, conflict.hands))
        message = f"Name all who are in, and nobody from outside the conflict: {names}."
        raise Refusal("bad-order", message, "IH-6")
    play.emit(Ordered(everyone))


order.previewed(lambda state, gm, everyone: _turns(state, everyone))


@verb(
    "advantage {combatant} {count}",
    "Give free dice, for Taking the Advantage or for an edge in the story.",
    cites="IH-7",
    by="gm",
    when="anytime",
    combatant=SOMEONE,
    count=FREE_DICE,
)
def grant(play: Play, gm: Id, combatant: Id, count: int) -> None:
    conflict = require_conflict(play.state, "IH-7")
    # IH-10: the Advantage goes to the one who took it, before any other grant.
    if conflict.advantage != combatant:
        check_between_exchanges(play, "IH-7")
    check_still_in(play.state, combatant, "IH-7")
    if count > room_for(conflict, combatant):
        raise Refusal("too-many-dice", f"Free dice cannot take a hand past {limits.HAND}.")
    dice = roll_active_dice(play, combatant, count)
    if play.state.is_in(combatant):
        play.emit(Granted(combatant, dice))


@grant.previewed
def _dice_granted(state: State, gm: Id, combatant: Id, count: int) -> Iterator[Note]:
    count = dice_counted(state, combatant, count, None)
    yield Note(f"{state.name(combatant)} will roll {counted(count, 'free die', 'free dice')}.")


def room_for(conflict: Conflict, who: Id) -> int:
    return max(0, min(limits.DICE, limits.HAND - len(conflict.hands[who])))


@verb(
    "join {latecomer} with {ally}",
    "Add a latecomer to a side.",
    cites="IH-7",
    by="gm",
    when="anytime",
    latecomer=SOMEONE,
    ally=SOMEONE,
)
def join(play: Play, gm: Id, latecomer: Id, ally: Id) -> None:
    state, conflict = play.state, require_conflict(play.state, "IH-7")
    name = state.name(latecomer)
    if conflict.question:
        raise Refusal("nobody-joins", "Nobody joins a Question.", "IH-18")
    if "turn" not in play.game.awaited(state).values():
        message = f"A latecomer joins while a turn is awaited. {play.game.waiting(state)}"
        raise Refusal("out-of-turn", message, "IH-7")
    check_alive(state, latecomer)
    if latecomer in conflict.order:
        raise Refusal("already-named", f"{name} cannot join the same conflict twice.", "IH-7")
    if why := state.characters[latecomer].barred_by(conflict.kind):
        raise Refusal("barred", f"{name} cannot join this conflict: barred by {why}.", "IH-4")
    play.emit(Joined(latecomer, side_of(state, ally, "IH-7")))


@join.previewed
def _how_they_join(state: State, gm: Id, latecomer: Id, ally: Id) -> Iterator[Note]:
    yield Note(f"{state.name(latecomer)} will bring Traits now, and go last in the order.")


def require_conflict(state: State, rule: str | None) -> Conflict:
    if not state.conflict:
        raise Refusal("no-conflict", "No conflict is running.", rule)
    return state.conflict


def side_of(state: State, who: Id, rule: str | None) -> int:
    if who not in state.running.order:
        raise Refusal("not-in-conflict", f"This conflict does not involve {state.name(who)}.", rule)
    return state.running.side_of(who)


def check_still_in(state: State, who: Id, rule: str | None) -> None:
    if who not in state.running.hands:
        side_of(state, who, rule)
        raise Refusal("out", f"{state.name(who)} went out of this conflict.", rule)


def check_between_exchanges(play: Play, rule: str) -> None:
    conflict = require_conflict(play.state, rule)
    if conflict.mid_exchange:
        message = f"Not in the middle of an exchange. {play.game.waiting(play.state)}"
        raise Refusal("out-of-turn", message, rule)


def check_alive(state: State, who: Id) -> None:
    if who >= 0 and state.characters[who].dead:
        raise Refusal("dead", f"{state.name(who)} died, and can take no part.", "IH-5")
