"""The parts of a table's page that are one seat's own: its cards, and what else it may do."""

from typing import Any

from msgspec.structs import replace

from fracas.engine.campaign.scene_cast import ELSEWHERE
from fracas.engine.model.ids import GM
from fracas.engine.model.state import Character
from fracas.engine.notation.tokenizer import spell
from fracas.hosting.solo import stage
from fracas.table.undos import open_undo, undo_id
from fracas.table.view import View
from fracas.view.cards import Card
from fracas.web.live.coach import coach

_GO_ON = "Go on with the button at the top of the table."
_DEAD = "You are dead. To play on, open the Menu and take another character."


def seat_parts(view: View) -> dict[str, Any]:
    name, audience, prompts = view.state.name, view.audience, view.prompts
    pressing = [each.who for each in prompts if each.who in audience.cued]
    if view.is_gm:
        pressing = [who for who in pressing if not view.is_attended(who)]
    # The GM can act for anyone, but starts from their own card.
    prompts.sort(key=lambda each: (each.who not in pressing, each.who != GM))
    own: dict[str, Any] = {
        "role": view.seat.role,
        "characters": list(map(name, view.characters)),
        "cards": tuple(map(audience.card, prompts)),
        "pressing": list(map(name, pressing)),
        "turn": bool(view.awaited),
        "undo": _undo(view),
        "may_pause": view.may_pause,
        "idle": "" if prompts else _plights(view),
    }
    if view.is_guided:
        is_between = stage(view) != "playing"
        own["coach"] = coach(view)
        if is_between:
            own["idle"] = _GO_ON
            own["cards"] = tuple(_with_offers_folded(audience.card(each)) for each in prompts)
    return own


def _plights(view: View) -> str:
    """Say what keeps a seat's characters out of play, for a seat that has no card."""
    own = [view.state.characters[who] for who in view.characters]
    told = [(each.name, _plight(view, each)) for each in own]
    if all(each.dead for each in own):
        return _DEAD if own else ""
    return " ".join(f"{name}: {text}" if len(own) > 1 else text for name, text in told if text)


def _plight(view: View, character: Character) -> str:
    if character.dead:
        return ""
    own = view.game.prompting.plight(view.state, character.id)
    return own or (ELSEWHERE if character.elsewhere else "")


def _with_offers_folded(card: Card) -> Card:
    """Fold a card's offers away, so that the coach's button is the obvious next step."""
    if card.awaited:
        return card
    return replace(card, text=_GO_ON, offers=tuple(replace(o, rare=True) for o in card.offers))


def _undo(view: View) -> dict[str, str] | None:
    if not (undo := open_undo(view)):
        return None
    line = f"{spell(view.state.name(undo.who))}: undo"
    return {"line": line, "id": undo_id(undo.entry), "what": undo.entry.in_full}
