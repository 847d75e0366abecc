"""The move that a filled-in card stands for. Nothing on a card is read as notation."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from fracas.engine import limits
from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Amount, AnyName, Offer, follows_a_pick
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.notation import picks
from fracas.engine.notation.names import fold
from fracas.engine.notation.tokenizer import Token, face_words, read_narration
from fracas.engine.text import quoted
from fracas.table.view import View

_RECENT = 5  # entries, in which the story may say why something has gone

_Options = Mapping[str, Mapping[str, Any]]  # by slot, and then by id
_Words = Annotated[str, Field(max_length=limits.LINE)]
_Ids = Annotated[list[_Words], Field(max_length=limits.LINE)]


class FilledCard(BaseModel):
    model_config = ConfigDict(extra="forbid")
    who: _Words  # the mover's whole name
    occasion: _Words  # as it was on the card: see `Game.occasion_id`
    offer: _Words  # its label
    picks: dict[str, _Ids] = {}  # by slot
    typed: dict[str, _Words] = {}  # by slot
    faces: _Words = ""
    narration: _Words = ""


def move_of(view: View, card: FilledCard) -> Move:
    """Return a card's move, or refuse it if anything picked is no longer on offer."""
    if card.who not in map(view.state.name, view.movers):
        raise Refusal("not-your-seat", f"You do not move for {quoted(card.who)}.")
    prompt = next((each for each in view.prompts if view.state.name(each.who) == card.who), None)
    offers = prompt.offers if prompt else ()
    offer = next((each for each in offers if each.label == card.offer), None)
    if not (prompt and offer):
        why = view.game.waiting(view.state) or _latest(view)
        raise _stale(f"{quoted(card.offer)} is no longer open to you. {why}")
    slots = offer.verb.slots
    options = {s: picks.options_by_id(view.state, c, slots[s]) for s, c in offer.choices.items()}
    _check_offered(view, options, card.picks)
    if not view.audience.card(prompt).occasion.startswith(card.occasion):
        raise _stale(f"The table has moved on, so that move was not made. {_latest(view)}")
    arguments = _arguments(view, prompt.who, offer, options, card)
    narration, faces = read_narration(card.narration), _faces(card.faces)
    return Move(prompt.who, offer.verb, arguments, narration, faces)


def _check_offered(view: View, options: _Options, picked: Mapping[str, list[str]]) -> None:
    for slot, ids in picked.items():
        offered = options.get(slot, ())
        if lost := [each for each in ids if each != picks.NONE and each not in offered]:
            raise no_longer_offered(view, lost[0])


def no_longer_offered(view: View, option_id: str) -> Refusal:
    label = picks.label_of(option_id)
    return _stale(f"{quoted(label)} can no longer be picked. {_latest(view, label)}")


def _stale(message: str) -> Refusal:
    return Refusal("stale-prompt", message.strip())


def _latest(view: View, label: str = "") -> str:
    """Return the last sentence of the story that names `label`, or else its last sentence."""
    entries = view.log.between(max(0, view.log.head - _RECENT), view.log.head)
    told = [beat.text for entry in entries for beat in entry.story]
    # Deckhand 2 is not Deckhand.
    named = [text for text in told if re.search(rf"{re.escape(label)}(?!\w| \d)", text)]
    return (named or told or [""])[-1]


def _arguments(
    view: View, who: Id, offer: Offer, options: _Options, card: FilledCard
) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    optional = {part.slot for part in offer.verb.parts if part.optional}
    for slot, choice in offer.choices.items():
        if isinstance(choice, Amount | AnyName):
            text = card.typed.get(slot, "").strip()
            if isinstance(choice, AnyName) and choice.needed_for and not choice.suiting(arguments):
                continue
            if slot in optional and not (text or follows_a_pick(choice)):
                continue
            value = picks.read_typed(view.state, who, choice, offer.verb.slots[slot], text)
        else:
            offered, ids = options[slot], dict.fromkeys(card.picks.get(slot, ()))
            value = picks.read_picks(choice, [offered[each] for each in ids if each in offered])
        if value is not None:
            arguments[slot] = value
    return arguments


def _faces(typed: str) -> tuple[str, ...] | None:
    words = [Token(word, word, fold(word)) for word in typed.split()]
    return face_words(words) if words else None
