"""Offers for the verbs that a variant adds, found by trying them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from fracas.engine.model.dice import DiceNeeded, TypedDice
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.options import Options
from fracas.engine.model.prompts import Amount, Choice, Offer, OneOf, SomeDice
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Verb
from fracas.engine.notation.slots import Held, Slot, Someone, Term, Typed
from fracas.engine.sheets.kinds import Flag, Number
from fracas.engine.text import listed
from fracas.game_faults import located

_BUTTONS = 20  # a number with more values is typed
_TRIALS = 500  # past so many moves, they are offered untried


def offers_of(
    game: Game[Any], verb: Verb, state: State[Any], who: Id, awaited: str | None
) -> Iterator[Offer]:
    if not _is_time(game, verb, state, who, awaited):
        return
    if (choices := _choices(verb, state, who)) is None:
        return
    label = verb.pattern.split("{")[0].split("[")[0].strip().capitalize()
    picked = [slot for slot, each in choices.items() if isinstance(each, OneOf)]
    values = [list(choices[slot].values()) for slot in picked]
    if prod(map(len, values)) > _TRIALS:
        yield Offer(verb, label, choices)
        return
    rest = {slot: next(each.values()) for slot, each in choices.items() if slot not in picked}
    tried = ((each, rest | dict(zip(picked, each, strict=True))) for each in product(*values))
    blocks = _blocks([each for each, given in tried if _is_legal(game, verb, state, who, given)])
    for block in blocks:
        narrowed = {
            slot: OneOf(choices[slot].label, some, unset="None")
            for slot, some in zip(picked, block, strict=True)
        }
        # Offers of one verb are told apart by the picks in which they differ.
        apart = (
            verb.slots[slot].label(value, state)
            for place, slot in enumerate(picked[:-1])
            if any(other[place] != block[place] for other in blocks)
            for value in block[place]
            if value is not None
        )
        named = ", ".join(apart)
        yield Offer(verb, f"{label}: {named}" if named else label, choices | narrowed)


def _is_time(game: Game[Any], verb: Verb, state: State[Any], who: Id, awaited: str | None) -> bool:
    # A voice, such as the GM gives to a force in the story, has no sheet for the verb to read.
    if not (verb.by != "gm" if who >= 0 else who == GM and verb.by != "character"):
        return False
    if verb.when == "quiet":
        return not game.awaited(state)
    return verb.when == "anytime" or awaited in verb.when


def _choices(verb: Verb, state: State[Any], who: Id) -> dict[str, Choice] | None:
    """What each slot may hold, or None if the verb cannot be used."""
    given = verb.choose(state, who) if verb.choose else {}
    if not isinstance(given, Mapping):
        if not given:
            return None
        given = {}
    if unknown := given.keys() - verb.slots.keys():
        slots = listed(verb.slots) if verb.slots else "none"
        raise LookupError(f"“{verb.pattern}” has no slot “{min(unknown)}”. It has {slots}")
    choices = {}
    for part in (each for each in verb.parts if each.slot):
        name, slot = part.slot, verb.slots[part.slot]
        choice = given[name] if name in given else _every_value(slot, state)
        if choice is None:
            raise TypeError(f"the offer of “{verb.pattern}” must say what “{name}” may be")
        label = name.replace("_", " ").capitalize()
        if isinstance(choice, Amount) and not choice.label:
            choice.label = label
        elif isinstance(slot, Held) and not isinstance(choice, Choice):
            choice = SomeDice(label, tuple(choice), len(choice))
        elif not isinstance(choice, Choice):
            choice = OneOf(label, [*dict.fromkeys([*choice, None] if part.optional else choice)])
        if any(True for _ in choice.values()):
            choices[name] = choice
        elif not part.optional:
            return None
    return choices


def _every_value(slot: Slot, state: State[Any]) -> Sequence[Any] | Choice | None:
    match slot:
        case Someone():
            return [each.id for each in state.cast if each.in_scene and not each.dead]
        case Term(terms=terms):
            return terms
        case Typed(Flag()):
            return (True, False)
        case Typed(Number(least, most)):
            is_few = most - least < _BUTTONS
            return range(least, most + 1) if is_few else Amount("", least, most, least)
    return None


def _is_legal(
    game: Game[Any], verb: Verb, state: State[Any], who: Id, given: Mapping[str, Any]
) -> bool:
    """A verb finishes checking before it rolls."""
    arguments = {slot: value for slot, value in given.items() if value is not None}
    try:
        game.replaced.get(verb, verb.decide)(
            game.play(game, state, TypedDice(())), who, **arguments
        )
    except Refusal as refusal:
        return isinstance(refusal, DiceNeeded)
    return True


def _blocks(moves: Sequence[tuple[Any, ...]]) -> list[tuple[list[Any], ...]]:
    """Cover these moves with lists, one for each slot, from which any picks go together."""
    if not moves or not moves[0]:
        return [()] if moves else []
    after: dict[Any, tuple[Any, ...]] = {}
    for first, *rest in moves:
        after[first] = (*after.get(first, ()), tuple(rest))
    alike: dict[tuple[Any, ...], list[Any]] = {}
    for first, rests in after.items():
        alike.setdefault(rests, []).append(first)
    return [(firsts, *block) for rests, firsts in alike.items() for block in _blocks(rests)]


def check_offerable(verb: Verb) -> None:
    for name, slot in verb.slots.items():
        if not verb.choose and _every_value(slot, State(Options())) is None:
            slip = TypeError(f"“{verb.pattern}” needs `@….offered`, to say what “{name}” may be")
            raise located(slip, verb.decide)


def check_offered(verb: Verb, state: State[Any], who: Id, arguments: Mapping[str, Any]) -> None:
    """Refuse a typed move that no card would offer."""
    if who < GM:
        raise Refusal("not-offered", f"{state.name(who)} cannot {verb.word}.")
    if not verb.choose:
        return
    if (choices := _choices(verb, state, who)) is None:
        raise Refusal("not-offered", f"{state.name(who)} cannot {verb.word} now. {verb.help}")
    for slot, value in arguments.items():
        if slot not in choices or not _allows(choices[slot], value):
            typed = verb.slots[slot].spell(value, state)
            raise Refusal("not-offered", f"That will not do for the {slot}: {typed}. {verb.help}")


def _allows(choice: Choice, value: Any) -> bool:
    if isinstance(choice, SomeDice):
        is_held = Counter(value) <= Counter(choice.hand)
        return is_held and len(value) <= choice.most and sum(value) >= choice.reach
    return not isinstance(choice, OneOf | Amount) or value in choice.values()
