"""The top of a table's page: the prompt cards that one seat may use."""

from typing import NamedTuple

from markupsafe import Markup

from fracas.engine.model.prompts import Prompt
from fracas.engine.model.state import GM, Id
from fracas.lab.kits import kit_of
from fracas.table.view import View
from fracas.web.live.cards import card
from fracas.web.pages.rendering import macro, remembered


class Card(NamedTuple):
    who: Id
    name: str
    awaited: bool
    first: bool  # open, and above the rest
    data: str


class Dock(NamedTuple):
    """All that the template reads. Most moves leave an idle seat's dock as it was."""

    table_id: str
    role: str
    cards: tuple[Card, ...]
    turn: bool
    paused: bool
    real_dice: bool
    hints: bool
    lonely: bool  # a GM with hardly a cast, or a player with nobody left to play
    undo: tuple[str, str] | None  # who may undo, and the prompt id for it


def dock(view: View) -> Markup:
    state, is_gm = view.state, view.is_gm
    cards = [
        Card(
            p.who,
            state.name(p.who),
            bool(p.awaited),
            not is_gm or _is_gms(view, p),
            _card(view, p),
        )
        for p in (() if view.paused else view.prompts)
    ]
    movers = [GM] if is_gm else view.characters
    undoer = next((who for who in movers if view.can_undo(who)), None)
    shown = Dock(
        view.id,
        view.seat.role,
        tuple(sorted(cards, key=lambda each: not each.first)),
        view.is_awaited,
        view.paused,
        view.types_dice,
        state.options.hints,
        len(state.cast) < 2 if is_gm else all(state.characters[who].dead for who in movers),
        None if undoer is None else (state.name(undoer), view.undo_id),
    )
    draw = macro("table/dock.html", "dock")
    return draw(shown) if cards else remembered(draw, shown)


def _is_gms(view: View, prompt: Prompt) -> bool:
    """The GM can act for anyone, but is not pressed to act for those who can themselves."""
    if prompt.awaited:
        return not view.is_attended(prompt.who)
    return prompt.who == GM and not view.game.awaited(view.state)


def _card(view: View, prompt: Prompt) -> str:
    kit = kit_of(view.game.name)
    return view.once(f"card {prompt.who}", lambda: card(kit, view.state, prompt))
