"""A prompt as data, which `static/card/` draws.

Cards change with every move and a GM's is large, so templates would cost more than the move.
"""

from typing import Any

from fracas.engine.model.ids import GM
from fracas.engine.model.prompts import (
    Amount,
    AnyName,
    Choice,
    Offer,
    OneOf,
    Prompt,
    SomeDice,
    SomeOf,
)
from fracas.engine.model.state import State
from fracas.engine.notation.picks import NONE, item_of, options_by_id
from fracas.engine.notation.slots import Slot
from fracas.lab.kit import Kit

Data = dict[str, Any]

# Taking none is a pick too, so that an untouched card cannot be sent by a stray tap.
_NONE = {"value": NONE, "label": "None"}


def card(kit: Kit[Any], state: State[Any], prompt: Prompt) -> Data:
    who = prompt.who
    offers = [
        {
            "label": offer.label,
            "asks": offer.asks,
            "apart": offer.apart,
            "rare": offer.rare,
            "danger": offer.verb in kit.staging,
            "choices": _choices(state, offer),
        }
        for offer in prompt.offers
    ]
    return {
        "id": prompt.id,
        "occasion": kit.game.occasion_id(state, who, prompt.awaited),
        "who": state.name(who),
        "name": state.name(who),
        "awaited": prompt.awaited,
        "text": prompt.text,
        "hint": who != GM and who in kit.game.due(state),
        "offers": offers,
    }


def _choices(state: State[Any], offer: Offer) -> list[Data]:
    """In the order that the line takes them."""
    return [
        {
            "slot": part.slot,
            "optional": part.optional,
            "minor": part.slot in offer.minor,
            "widget": choice.widget,
            "label": choice.label,
            **_details(state, offer, choice, offer.verb.slots[part.slot]),
        }
        for part in offer.verb.parts
        if (choice := offer.choices.get(part.slot))
    ]


def _details(state: State[Any], offer: Offer, choice: Choice, slot: Slot) -> Data:
    match choice:
        case OneOf():
            shown = {"preset": choice.is_preset, "on_table": choice.on_table}
            return {"options": _options(state, choice, slot), "least": 1, "most": 1, **shown}
        case SomeOf():
            options = _options(state, choice, item_of(slot))
            if not choice.least:
                options.append(_NONE)
            bounds = {"least": choice.least or 1, "most": choice.most or 1}
            return {"options": options, "ordered": choice.ordered, **bounds}
        case SomeDice():
            sides = getattr(state.options, "die", 6)
            dice = options_by_id(state, choice, slot).items()
            options = [{"value": key, "label": str(face)} for key, face in dice]
            return {"options": options, "least": 1, "most": choice.most, "sides": sides}
        case Amount():
            return {"least": choice.least, "most": choice.most, "usual": choice.usual}
        case AnyName():
            ideas = {"example": choice.example, "suggestions": choice.suggestions}
            return {"usual": choice.usual, "needed_for": _needed_for(state, offer, choice), **ideas}
    raise TypeError(f"no control asks for {choice}")


def _options(state: State[Any], choice: OneOf | SomeOf, slot: Slot) -> list[Data]:
    """An option's `value` is its id."""
    return [
        {"value": key, "label": getattr(choice, "unset", "")}
        if value is None
        else {"value": key, "label": slot.label(value, state), "note": choice.notes.get(value, "")}
        for key, value in options_by_id(state, choice, slot).items()
    ]


def _needed_for(state: State[Any], offer: Offer, name: AnyName) -> tuple[str, list[str]] | None:
    if name.needed_for is None:
        return None
    slot, values = name.needed_for
    options = options_by_id(state, offer.choices[slot], offer.verb.slots[slot])
    return slot, [key for key, value in options.items() if value in values]
