"""Ids for the options of a prompt, and reading what was picked by them.

An id is a label and a count, so it says nothing that the label does not: a character's own number
would let a player count the hidden. It is matched whole, and only among what is on offer.
"""

from collections.abc import Sequence
from typing import Any

from fracas.engine.model.dice import high_to_low
from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Amount, Choice, OneOf, SomeDice, SomeOf
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.notation.slots import Several, Slot
from fracas.engine.notation.tokenizer import Token
from fracas.engine.sheets.kinds import Number

NONE = ""  # the id of leaving a slot out, or of taking none


def item_of(slot: Slot) -> Slot:
    return slot.item if isinstance(slot, Several) else slot


def options_by_id(state: State[Any], choice: Choice, slot: Slot) -> dict[str, Any]:
    """Return the options by id. A count in the id tells a new Deckhand from a fallen one."""
    if isinstance(choice, SomeDice):
        return _dice_by_id(choice)
    if not isinstance(choice, OneOf | SomeOf):
        return {}
    slot = item_of(slot) if isinstance(choice, SomeOf) else slot
    gone, options = slot.gone(state), dict[str, Any]()
    for value in choice.options:
        if value is None:
            options[NONE] = None
        else:
            label = slot.label(value, state)
            options[f"{label}/{gone.count(label) + 1}"] = value
    return options


def _dice_by_id(choice: SomeDice) -> dict[str, int]:
    """Give dice ids such as "the second 4", so that a pick survives a change to the others."""
    hand = choice.hand
    return {f"{face}/{hand[:place].count(face) + 1}": face for place, face in enumerate(hand)}


def label_of(option_id: str) -> str:
    return option_id.rpartition("/")[0] or "None"


def read_picks(choice: Choice, values: Sequence[Any]) -> Any:
    """Return a slot's argument, from the options that were picked for it."""
    if isinstance(choice, SomeDice | SomeOf):
        least = choice.least if isinstance(choice, SomeOf) else 1
        if not least <= len(values) <= choice.most:
            raise Refusal("malformed", f"{choice.label}: pick from {least} to {choice.most}.")
        return high_to_low(values) if isinstance(choice, SomeDice) else tuple(values)
    if len(values) != 1:
        raise Refusal("malformed", f"{choice.label}: pick one.")
    return values[0]


def read_typed(state: State[Any], who: Id, choice: Choice, slot: Slot, text: str) -> Any:
    """Return a slot's argument, from text typed in its own field on a card."""
    if isinstance(choice, Amount):
        return Number(choice.least, choice.most).read(text)
    if not text:
        raise Refusal("malformed", f"{choice.label}: type it in.")
    return slot.read([Token(text, text, "")], state, who)
