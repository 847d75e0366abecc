"""The parts of a table's page that are one seat's own: its cards, and what else it may do."""

from typing import Any

from msgspec.structs import replace

from fracas.engine.model.ids import GM
from fracas.engine.notation.lines import spell
from fracas.hosting.solo import stage
from fracas.table.undos import open_undo, undo_id
from fracas.table.view import View
from fracas.view.cards import Card
from fracas.web.live.coach import coach

_GO_ON = "Go on with the button at the top of the table."


def dock(view: View) -> dict[str, Any]:
    state, audience, said = view.state, view.audience, coach(view)
    is_between = stage(view) != "playing"
    prompts = view.prompts
    cued = [each.who for each in prompts if each.who in audience.cued]
    pressing = [who for who in cued if not (view.is_gm and view.is_attended(who))]
    # The GM can act for anyone, but starts from their own card.
    prompts.sort(key=lambda each: (each.who not in pressing, each.who != GM))
    cards = map(audience.card, prompts)
    return {
        # A page is drawn for its seat, so it reloads when this changes.
        "seat": f"{view.seat.id} {len(view.seat.characters)}",
        "cards": tuple(map(_set_aside, cards) if is_between else cards),
        "pressing": list(map(state.name, pressing)),
        "turn": bool(view.awaited),
        "waiting": "" if view.is_held else audience.waiting,
        "idle": _GO_ON if is_between else _idle(view),
        "undo": _undo(view),
        "coach": said,
        "may_pause": view.may_pause,
        "real_dice": view.types_dice,
        "label": view.label,
        "characters": list(map(state.name, view.characters)),
        "speakers": _speakers(view),
    }


def _set_aside(card: Card) -> Card:
    """While the coach waits, nothing else should look like the next thing to do."""
    if card.awaited:
        return card
    return replace(card, text=_GO_ON, offers=tuple(replace(o, rare=True) for o in card.offers))


def _idle(view: View) -> str:
    if view.seat.role not in ("gm", "player"):
        return "You are watching."
    if not view.is_gm and all(view.state.characters[who].dead for who in view.characters):
        return "You have nobody left to play. The Menu has Take a character."
    return "Nothing to choose just now. Your moves will appear here."


def _undo(view: View) -> dict[str, str] | None:
    if not (undo := open_undo(view)):
        return None
    line = f"{spell(view.state.name(undo.who))}: undo"
    return {"line": line, "id": undo_id(undo.entry), "what": undo.entry.in_full}


def _speakers(view: View) -> list[str]:
    living = [each for each in view.state.cast if not each.dead]
    if view.is_gm:
        return ["GM", *(each.name for each in living if not view.is_seated(each.id))]
    own = [each.name for each in living if each.id in view.characters]
    return own or [view.state.name(who) for who in view.characters]
