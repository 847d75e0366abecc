"""Turning a seat's view of a table into the API's JSON."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from msgspec.json import encode

from fracas.engine.model.previews import Preview
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.table.view import View
from fracas.web.middleware.errors import status_of

LISTED_MOVES = 200  # for each offer


def _state(view: View, state: State[Any], seq: int) -> dict[str, Any]:
    game = view.game
    ids = {state.name(who): game.prompt_id(state, who) for who in game.awaited(state)}
    shown = view.log.play_json(state, seq)
    return shown | {"seq": seq, "paused": view.paused, "prompt_ids": ids}


def with_papers(view: View, state: bytes) -> bytes:
    """Add the notebook and the GM's scenes to a state's JSON. The notebook's JSON is cached."""
    memo, shown = view.papers.memo, view.log.papers_json()
    if "json" not in memo:
        memo["json"] = encode(shown["notebook"])
    scenes = b',"scenes":' + encode(shown["scenes"]) if view.is_gm else b""
    return b'%b,"notebook":%b%b}' % (state[:-1], memo["json"], scenes)


def bare_state(view: View) -> bytes:
    """Return the state's JSON, without its papers or any character's `secret`."""
    return view.once("state", lambda view: encode(_state(view, view.state, view.log.head)))


def state_json(view: View, seq: int | None = None) -> bytes:
    """Return the JSON of the state now, or of the state just after entry `seq`."""
    seq = seq if seq is not None and view.log.stands(seq) else view.log.head
    if seq == view.log.head and not view.secrets:
        return with_papers(view, bare_state(view))
    state = view.state if seq == view.log.head else view.log.state_after(seq)
    shown = _state(view, state, seq)
    for character in state.cast:
        if character.id in view.secrets:
            shown["characters"][character.name]["secret"] = view.secrets[character.id]
    return with_papers(view, encode(shown))


def entries_json(view: View, after: int, most: int) -> list[dict[str, Any]]:
    return [
        {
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
            "undone": view.log.is_undone(entry),
        }
        for entry in view.log.between(after, after + most)
    ]


def prompts_json(view: View) -> Iterator[dict[str, Any] | None]:
    """Yield a seat's prompts.

    A None follows each legal line, so that `in_slices` can pause there.
    """
    state = view.state
    for prompt in view.prompts:
        offers = []
        for offer in prompt.offers:
            lines = []
            for move in islice(offer.moves(prompt.who), LISTED_MOVES):
                lines.append(move.whole_line(state))
                yield None
            offers.append({"label": offer.label, "usage": offer.verb.usage, "lines": lines})
        asked = {"id": prompt.id, "who": state.name(prompt.who), "awaited": prompt.awaited}
        yield asked | {"text": prompt.text, "offers": offers}


def preview_json(preview: Callable[[], Preview]) -> dict[str, Any]:
    """Run a preview, and put any refusal in the result. A refusal of the seat itself is raised."""
    try:
        notes, needs = preview()
    except Refusal as refusal:
        if status_of(refusal) == 403:
            raise
        return {"refusal": refusal.as_json()}
    return {"notes": [note._asdict() for note in notes], "needs": needs}


def with_keys(state: bytes, **more: object) -> bytes:
    """Add keys to a state that is already JSON."""
    return b"%b,%b" % (state[:-1], encode(more)[1:])
