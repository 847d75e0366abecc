"""Refusing a line that names someone who left the table just before it arrived."""

from typing import Any

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.engine.notation import names
from fracas.engine.notation.tokenizer import joined, read_line
from fracas.engine.text import quoted


def check_no_stale_name(state: State[Any], move: Move, line: str) -> None:
    """Refuse a line that says Deckhand, who has fallen, and was read as Deckhand 2."""
    for name, value in move.arguments.items():
        slot = move.verb.slots[name]
        if not (gone := slot.gone(state)):
            continue
        label = slot.label(value, state)
        mistaken = [each for each in gone if names.matches(each, [label])]
        if not mistaken or names.loose(label) in (typed := _typed_for(name, move, line)):
            continue
        for each in mistaken:
            if names.loose(each) in typed:
                message = f"No longer here: {each}. Did you mean {quoted(label)}?"
                raise Refusal("unknown-name", message)


def _typed_for(slot: str, move: Move, line: str) -> set[str]:
    """Return the words typed for this slot, by each way of parsing the line."""
    readings = move.verb.readings(read_line(line).words[1:])
    return {names.loose(joined(words[slot])) for words in readings if slot in words}
