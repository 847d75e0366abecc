"""A prompt as data. `table/cards.py` turns a card that has been filled in back into a move."""

from typing import Any

from fracas.engine.model.game import Game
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
    fields = tuple([_field(state, offer, p) for p in offer.verb.parts if p.slot in offer.choices])
    return CardOffer(offer.label, offer.verb.word, fields, offer.asks, offer.apart, offer.rare)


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
            return Field(*named, least or 1, most or 1, options, ordered=ordered, **marks)
        case SomeDice(most=most):
            dice = options_by_id(state, choice, slot).items()
            options = tuple([Option(key, str(face)) for key, face in dice])
            return Field(*named, 1, most, options, sides=getattr(state.options, "die", 6), **marks)
        case Amount(least=least, most=most, usual=usual):
            return Field(*named, least, most, usual=usual, **marks)
        case AnyName():
            marks |= {"example": choice.example, "suggestions": tuple(choice.suggestions)}
            needed_for = _needed_for(state, offer, choice)
            return Field(*named, 1, 1, usual=choice.usual, needed_for=needed_for, **marks)
    raise TypeError(f"no control asks for {choice}")


def _options(state: State[Any], choice: OneOf | SomeOf, slot: Slot) -> tuple[Option, ...]:
    options = []
    for key, value in options_by_id(state, choice, slot).items():
        if value is None:
            options.append(Option(key, getattr(choice, "unset", "")))
        else:
            options.append(Option(key, label_of(key), choice.notes.get(value, "")))
    return tuple(options)


def _needed_for(
    state: State[Any], offer: Offer, name: AnyName
) -> tuple[str, tuple[str, ...]] | None:
    if name.needed_for is None:
        return None
    slot, values = name.needed_for
    options = options_by_id(state, offer.choices[slot], offer.verb.slots[slot])
    return slot, tuple(key for key, value in options.items() if value in values)
