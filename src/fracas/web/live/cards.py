"""A prompt as data, which `static/cards.js` draws.

Cards change with every move and a GM's is large, so templates would cost more than the move.
"""

from typing import Any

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
from fracas.engine.model.state import GM, State
from fracas.engine.notation.slots import Several, Slot
from fracas.lab.kit import Kit
from fracas.web.api.replies import dumps


def card(kit: Kit[Any], state: State[Any], prompt: Prompt) -> str:
    who = prompt.who
    offers = [
        {
            "label": offer.label,
            "line": offer.head(state, who),
            "asks": offer.asks,
            "apart": offer.apart,
            "danger": offer.verb in kit.staging,
            "choices": _choices(state, offer),
        }
        for offer in prompt.offers
    ]
    hint = who != GM and who in kit.game.due(state)
    return dumps({"id": prompt.id, "who": who, "text": prompt.text, "hint": hint, "offers": offers})


def _choices(state: State[Any], offer: Offer) -> list[dict[str, Any]]:
    """In the order that the line takes them."""
    return [
        {
            "slot": part.slot,
            "keyword": part.keyword,
            "optional": part.optional,
            "minor": part.slot in offer.minor,
            "widget": choice.widget,
            "label": choice.label,
            **_details(state, choice, offer.verb.slots[part.slot]),
        }
        for part in offer.verb.parts
        if (choice := offer.choices.get(part.slot))
    ]


def _details(state: State[Any], choice: Choice, slot: Slot) -> dict[str, Any]:
    match choice:
        case OneOf():
            return {"options": _options(state, choice, slot), "preset": choice.is_preset}
        case SomeOf() if isinstance(slot, Several):
            bounds = {"least": choice.least, "most": choice.most, "ordered": choice.ordered}
            return {"options": _options(state, choice, slot.item), "empty": slot.empty, **bounds}
        case SomeDice():
            return {"hand": choice.hand, "most": choice.most}
        case Amount():
            return {"least": choice.least, "most": choice.most, "usual": choice.usual}
        case AnyName():
            return {"example": choice.example, "suggestions": choice.suggestions}
    raise TypeError(f"no control asks for {choice}")


def _options(state: State[Any], choice: OneOf | SomeOf, slot: Slot) -> list[tuple[str, str, str]]:
    """For each: its words in the line, its label and its note."""
    return [
        ("", getattr(choice, "unset", ""), "")
        if value is None
        else (slot.spell(value, state), slot.label(value, state), choice.notes.get(value, ""))
        for value in choice.options
    ]
