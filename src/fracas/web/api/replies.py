"""What the API says about a table."""

from itertools import islice
from typing import Any

from pydantic_core import to_json

from fracas.engine.log.entry import Entry
from fracas.engine.model.prompts import Prompt
from fracas.engine.model.state import State
from fracas.store.rows import Seat
from fracas.table.table import Table

LISTED_MOVES = 200  # for each offer


def dumps(value: object) -> str:
    return to_json(value).decode()  # several times as fast as the json module


def _public_state(table: Table, state: State[Any], seq: int) -> dict[str, Any]:
    game = table.game
    ids = {state.name(who): game.prompt_id(state, who) for who in game.awaited(state)}
    return game.as_json(state) | {"seq": seq, "paused": table.paused, "prompt_ids": ids}


def shared_state(table: Table) -> str:
    """The state as every seat may see it, written once for them all."""
    return table.once("state", lambda: dumps(_public_state(table, table.state, table.log.head)))


def state_for(table: Table, seat: Seat, seq: int | None = None) -> str:
    """The state as one seat may see it: now, or just after an earlier move."""
    seq = seq if seq is not None and table.log.stands(seq) else table.log.head
    secrets = table.secrets if seat.role == "gm" else {}
    if seq == table.log.head and not secrets:
        return shared_state(table)
    state = table.log.state_after(seq)
    shown = _public_state(table, state, seq)
    for character in state.cast:
        if character.id in secrets:
            shown["characters"][character.name]["secret"] = secrets[character.id]
    return dumps(shown)


def entry_json(table: Table, entry: Entry) -> dict[str, Any]:
    return {
        "seq": entry.seq,
        "kind": entry.kind,
        "at": entry.at or None,
        "seat": entry.seat or None,
        "who": entry.speaker or None,
        "line": entry.line,
        "narration": entry.narration,
        "dice": entry.dice,
        "typed": entry.typed,
        "story": list(map(str, entry.story)),
        "undone": table.log.is_undone(entry),
    }


def entries_json(table: Table, after: int, most: int) -> list[dict[str, Any]]:
    last = min(table.log.head, after + most)
    return [entry_json(table, table.log[seq]) for seq in range(after + 1, last + 1)]


def prompt_json(state: State[Any], prompt: Prompt) -> dict[str, Any]:
    return {
        "id": prompt.id,
        "who": state.name(prompt.who),
        "awaited": prompt.awaited,
        "text": prompt.text,
        "offers": [
            {
                "label": offer.label,
                "usage": offer.verb.usage,
                "lines": [
                    m.whole_line(state) for m in islice(offer.moves(prompt.who), LISTED_MOVES)
                ],
            }
            for offer in prompt.offers
        ],
    }
