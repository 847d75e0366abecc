"""The top of a table's page: the prompt cards that one seat may use."""

from typing import NamedTuple

from markupsafe import Markup

from fracas.engine.model.prompts import Prompt
from fracas.engine.model.state import GM, Id
from fracas.lab.kits import kit_of
from fracas.store.rows import Seat
from fracas.table.table import Table
from fracas.web.live.cards import card
from fracas.web.pages.rendering import macro, remembered


class Card(NamedTuple):
    who: Id
    name: str
    awaited: bool
    first: bool  # open, and above the rest
    data: str


class Desk(NamedTuple):
    """All that the template reads. Most moves leave an idle seat's desk as it was."""

    table_id: str
    role: str
    cards: tuple[Card, ...]
    turn: bool
    paused: bool
    real_dice: bool
    hints: bool
    lonely: bool  # a GM with hardly a cast, or a player with nobody left to play
    undo: tuple[str, str] | None  # who may undo, and the prompt id for it


def desk(table: Table, seat: Seat) -> Markup:
    state, is_gm = table.state, seat.role == "gm"
    everyone = () if table.paused else table.once("prompts", lambda: table.game.prompts(state))
    cards = [
        Card(
            p.who,
            state.name(p.who),
            bool(p.awaited),
            not is_gm or _is_gms(table, p),
            _card(table, p),
        )
        for p in everyone
        if table.moves_for(seat, p.who)
    ]
    movers = [GM] if is_gm else table.characters(seat)
    undoer = next((who for who in movers if table.can_undo(seat, who)), None)
    shown = Desk(
        table.id,
        seat.role,
        tuple(sorted(cards, key=lambda each: not each.first)),
        table.is_turn_of(seat),
        table.paused,
        is_gm or state.options.real_dice,
        state.options.hints,
        len(state.cast) < 2 if is_gm else all(state.characters[who].dead for who in movers),
        None if undoer is None else (state.name(undoer), table.undo_id),
    )
    draw = macro("table/desk.html", "desk")
    return draw(shown) if cards else remembered(draw, shown)


def _is_gms(table: Table, prompt: Prompt) -> bool:
    """The GM can act for anyone, but is not pressed to act for those who can themselves."""
    if prompt.awaited:
        return not table.is_attended(prompt.who)
    return prompt.who == GM and not table.game.awaited(table.state)


def _card(table: Table, prompt: Prompt) -> str:
    kit = kit_of(table.game.name)
    return table.once(f"card {prompt.who}", lambda: card(kit, table.state, prompt))
