"""All on a table's page that is one seat's own: its cards, and what else it may do."""

from fracas.engine.model.ids import GM
from fracas.engine.model.prompts import Prompt
from fracas.engine.notation.lines import spell
from fracas.lab.kits import kit_of
from fracas.table.view import View
from fracas.web.live.cards import Data, card

_GO_ON = "Go on with the button at the top of the table."


def dock(view: View) -> Data:
    state = view.state
    cards = [_card(view, prompt) for prompt in view.prompts]
    # The GM can act for anyone, but starts from their own card.
    cards.sort(key=lambda each: (not each["pressing"], each["who"] != state.name(GM)))
    return {
        "cards": cards,
        "occasion": view.once("occasion", lambda: view.game.occasion_id(state, GM, None)),
        "turn": bool(view.awaited),
        "waiting": "" if view.is_held else view.once("waiting", lambda: view.game.waiting(state)),
        "idle": _idle(view),
        "moment": last.seq if cards and (last := view.log.last_move) else 0,
        "undo": _undo(view),
        "paused": view.paused,
        "may_pause": view.may_pause,
        "real_dice": view.types_dice,
        "hints": state.options.hints,
        "label": view.label,
        "characters": list(map(state.name, view.characters)),
        "speakers": _speakers(view),
    }


def _card(view: View, prompt: Prompt) -> Data:
    who, kit = prompt.who, kit_of(view.game.name)
    shared = view.once(("card", who), lambda: card(kit, view.state, prompt))
    if _waits_for_coach(view) and not prompt.awaited:
        # Nothing here should look like the next thing to do.
        rare = [offer | {"rare": True} for offer in shared["offers"]]
        shared = shared | {"offers": rare, "text": _GO_ON}
    is_cued = who in view.once("cued", lambda: view.game.cued(view.state))
    return shared | {"pressing": is_cued and not (view.is_gm and view.is_attended(who))}


def _waits_for_coach(view: View) -> bool:
    return bool(view.is_alone and view.coaching and view.coaching.stage != "playing")


def _idle(view: View) -> str:
    if view.seat.role not in ("gm", "player"):
        return "You are watching."
    if _waits_for_coach(view):
        return _GO_ON
    if all(view.state.characters[who].dead for who in view.characters):
        return "You have nobody left to play. The Menu has Take a character."
    return "Nothing to choose just now. Your moves will appear here."


def _undo(view: View) -> Data | None:
    movers = [GM] if view.is_gm else view.characters
    undoer = next((who for who in movers if view.can_undo(who)), None)
    if undoer is None or not (last := view.to_undo):
        return None
    what = last.in_full
    return {"line": f"{spell(view.state.name(undoer))}: undo", "id": view.undo_id, "what": what}


def _speakers(view: View) -> list[str]:
    living = [each for each in view.state.cast if not each.dead]
    if view.is_gm:
        return ["GM", *(each.name for each in living if not view.is_seated(each.id))]
    own = [each.name for each in living if each.id in view.characters]
    return own or [view.state.name(who) for who in view.characters]
