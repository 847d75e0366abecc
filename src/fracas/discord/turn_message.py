"""The message at the foot of a channel: whose move it is, and the buttons to begin with."""

import time
from typing import NamedTuple

from discord import ButtonStyle, ui

from fracas.discord import cards
from fracas.discord.buttons import ROW, Button, CustomId, tag, unwatched
from fracas.discord.markup import plain
from fracas.engine.campaign.talk import called
from fracas.table.outbox import awaited_of
from fracas.table.seats import TERMINAL
from fracas.table.table import Table
from fracas.table.view import View

_MENTIONS = 50  # as many as fit a message, beside its sentence


class TurnMessage(NamedTuple):
    text: str
    buttons: ui.View
    asked: dict[str, str]  # accounts, by a tag of what each is asked
    seal: str  # it changes when the message does, or the story above it
    reminds_in: float  # seconds; 0 if it never will


def public_view(table: Table) -> View:
    return View(table, TERMINAL, "spectator")


def turn_message(table: Table) -> TurnMessage:
    """Build the message from a spectator's view, so that a secret move does not even renew it."""
    public = public_view(table)
    game, state = public.game, public.state
    hours = state.options.remind_after
    reminds_in = public.log[public.log.head].at + hours * 3600 - time.time() if hours else 0
    asked, turns = {}, {}
    for seat in table.seats if not table.paused else ():
        for who in (
            awaited_of(public.audience.cued, state, table.seats, seat) if seat.account else ()
        ):
            name = state.name(who)
            tap = CustomId("turn", table.id, tag(name), game.prompt_id(state, who))
            asked[tag(seat.account, tap.id)] = seat.account
            if reminds_in < 0:
                asked[tag(seat.account, "again")] = seat.account
            turns[who] = tap.button(f"Move for {name}", ButtonStyle.primary)
    if not (table.paused or game.cued(state)):  # or a fight that a player ends would stall unseen
        gms = (seat.account for seat in table.seats if seat.role == "gm" and seat.account)
        asked = {tag(account, "lull"): account for account in gms}
    join_buttons = cards.join_buttons(table)
    if len(join_buttons) > ROW:
        join_buttons = [CustomId("cast", table.id).button("Take a character", ButtonStyle.success)]
    tools = [
        CustomId("mine", table.id).button("My moves"),
        CustomId("sheets", table.id).button("Sheets"),
    ]
    awaited = [turns[who] for who in game.cued(state) if who in turns]
    groups = [awaited[:ROW], awaited[ROW : 2 * ROW], join_buttons, tools]
    mentions = [f"<@{account}>" for account in dict.fromkeys(asked.values())][:_MENTIONS]
    reminder = ["The table is still waiting."] if reminds_in < 0 and turns else []
    text = " ".join([*reminder, f"**{plain(waiting(public), 700)}**", *mentions])
    ids = [button.custom_id for group in groups for button in group]
    return TurnMessage(
        text, _in_rows(groups), asked, tag(public.log.head, text, ids), max(0, reminds_in)
    )


def waiting(view: View) -> str:
    if view.paused:
        return "The game is paused."
    game, state = view.game, view.state
    up = [f"{called(state, who)} to move." for who in game.cued(state)]
    return game.waiting(state) or next(iter(up), "The GM says what happens next.")


def _in_rows(groups: list[list[Button]]) -> ui.View:
    view = ui.View(timeout=None)
    for row, group in enumerate(filter(None, groups)):
        for button in group:
            button.row = row
            view.add_item(button)
    return unwatched(view)
