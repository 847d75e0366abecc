"""A prompt as data. `table/cards.py` turns a card that has been filled in back into a move."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from fracas.engine.model.game import Game
from fracas.engine.model.options import die_of
from fracas.engine.model.prompts import Amount, AnyName, Offer, OneOf, Prompt, SomeDice, SomeOf
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Part
from fracas.engine.notation.picks import NONE, item_of, label_of, options_by_id
from fracas.engine.notation.slots import Slot
from fracas.view.board import Data


class Option(Data, frozen=True):
    value: str  # its id
    label: str
    note: str = ""


class Field(Data, frozen=True):
    """One choice of an offer. Its `options` are picked; without any, it is typed."""

    slot: str
    widget: str
    label: str
    least: int  # picks, or for an amount its bounds
    most: int
    options: tuple[Option, ...] | None = None
    optional: bool = False
    minor: bool = False
    preset: bool = False
    on_table: bool = False
    ordered: bool = False
    sides: int = 0  # of dice
    usual: int | str = ""
    picked: tuple[str, ...] = ()  # the ids that it starts with
    picked_after: tuple[str, dict[str, tuple[str, ...]]] | None = None  # by another slot's id
    example: str = ""
    suggestions: tuple[str, ...] = ()
    needed_for: tuple[str, tuple[str, ...]] | None = None  # a slot, and its ids that need this


class CardOffer(Data, frozen=True):
    label: str
    verb: str  # its first word
    choices: tuple[Field, ...]  # in the order that the line takes them
    asks: str = ""
    apart: bool = False
    rare: bool = False


class Card(Data, frozen=True):
    id: str
    occasion: str
    who: str
    text: str
    offers: tuple[CardOffer, ...]
    awaited: str | None = None
    hint: bool = False  # the lab could advise on it


# Taking none is a pick too, so that an untouched card cannot be sent by a stray tap.
_NONE = Option(NONE, "None")


def card_of(game: Game[Any], state: State[Any], prompt: Prompt, hint: bool = False) -> Card:
    occasion = game.occasion_id(state, prompt.who, prompt.awaited)
    offers = tuple([card_offer(state, offer) for offer in prompt.offers])
    name = state.name(prompt.who)
    return Card(prompt.id, occasion, name, prompt.text, offers, prompt.awaited, hint)


def card_offer(state: State[Any], offer: Offer) -> CardOffer:
    parts = (part for part in offer.verb.parts if part.slot in offer.choices)
    fields = tuple([each for part in parts for each in _fields(state, offer, part)])
    return CardOffer(offer.label, offer.verb.word, fields, offer.asks, offer.apart, offer.rare)


def _fields(state: State[Any], offer: Offer, part: Part) -> Iterator[Field]:
    """Yield a slot's field. A name that depends on a pick has a field for each such pick."""
    field, choice = _field(state, offer, part), offer.choices[part.slot]
    if not (isinstance(choice, AnyName) and choice.needed_for):
        yield field
        return
    slot, picks = choice.needed_for
    for key, value in _options_of(state, offer, slot).items():
        if value in picks:
            label, example = choice.asked_as.get(value, (choice.label, choice.example))
            yield replace(
                field, label=label, example=example, needed_for=(slot, (key,)), optional=False
            )


def _field(state: State[Any], offer: Offer, part: Part) -> Field:
    choice, slot = offer.choices[part.slot], offer.verb.slots[part.slot]
    named = part.slot, choice.widget, choice.label
    marks: dict[str, Any] = {"optional": part.optional, "minor": part.slot in offer.minor}
    match choice:
        case OneOf(is_preset=preset, on_table=on_table):
            options = _options(state, choice, slot)
            return Field(*named, 1, 1, options, preset=preset, on_table=on_table, **marks)
        case SomeOf(least=least, most=most, ordered=ordered):
            options = _options(state, choice, item_of(slot)) + (() if least else (_NONE,))
            marks |= _picked(state, offer, part.slot, choice)
            return Field(*named, least or 1, most or 1, options, ordered=ordered, **marks)
        case SomeDice(most=most):
            dice = options_by_id(state, choice, slot).items()
            options = tuple([Option(key, str(face)) for key, face in dice])
            return Field(*named, 1, most, options, sides=die_of(state.options), **marks)
        case Amount(least=least, most=most, usual=usual):
            return Field(*named, least, most, usual=usual, **marks)
        case AnyName():
            marks |= {"example": choice.example, "suggestions": tuple(choice.suggestions)}
            return Field(*named, 1, 1, usual=choice.usual, **marks)
    raise TypeError(f"no control asks for {choice}")


def _options(state: State[Any], choice: OneOf | SomeOf, slot: Slot) -> tuple[Option, ...]:
    options = []
    for key, value in options_by_id(state, choice, slot).items():
        if value is None:
            options.append(Option(key, getattr(choice, "unset", "")))
        else:
            options.append(Option(key, label_of(key), choice.notes.get(value, "")))
    return tuple(options)


def _options_of(state: State[Any], offer: Offer, slot: str) -> dict[str, Any]:
    return options_by_id(state, offer.choices[slot], offer.verb.slots[slot])


def _picked(state: State[Any], offer: Offer, slot: str, choice: SomeOf) -> dict[str, Any]:
    """Return the arguments of a `Field` that say which of its options start out picked."""
    if not (choice.usual or choice.usual_after):
        return {}
    options = _options_of(state, offer, slot)

    def ids(values: Sequence[Any]) -> tuple[str, ...]:
        return tuple([key for key, value in options.items() if value in values]) or (NONE,)

    if not choice.usual_after:
        return {"picked": ids(choice.usual)}
    other, usual = choice.usual_after
    after = {k: ids(usual[v]) for k, v in _options_of(state, offer, other).items() if v in usual}
    return {"picked": ids(choice.usual), "picked_after": (other, after)}
