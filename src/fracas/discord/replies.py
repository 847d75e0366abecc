"""Answering someone in private. Nothing but the herald speaks to a whole channel."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import discord
from discord import Interaction, ui

from fracas.discord import markup
from fracas.engine.model.refusal import Refusal
from fracas.plugins import blame
from fracas.scenario.files import ScenarioError
from fracas.store.rows import StoreError

_MESSAGES = 5  # in one reply

logger = logging.getLogger("fracas")


def is_on_a_card(asked: Interaction) -> bool:
    return bool(asked.message and asked.message.flags.ephemeral)


async def acknowledge(asked: Interaction) -> None:
    """Discord allows three seconds, and a busy database may take longer."""
    if not asked.response.is_done():
        await asked.response.defer(ephemeral=True, thinking=not is_on_a_card(asked))


async def say(asked: Interaction, lines: Iterable[str], buttons: ui.View | None = None) -> None:
    """The lines are in Discord's markup."""
    await acknowledge(asked)
    *texts, last = markup.messages(filter(None, lines)) or ["Done."]
    if len(texts) >= _MESSAGES:
        texts, last = texts[:_MESSAGES], "-# The rest is too long for Discord. Try /fracas web."
    for text in texts:
        await asked.followup.send(text, ephemeral=True, suppress_embeds=True)
    view = buttons or discord.utils.MISSING
    await asked.followup.send(last, view=view, ephemeral=True, suppress_embeds=True)


async def show(asked: Interaction, card: ui.LayoutView) -> None:
    """In place of the card that was tapped, if one was."""
    await acknowledge(asked)
    await asked.edit_original_response(view=card)


async def finish(asked: Interaction, lines: list[str]) -> None:
    """Put a card away. The channel tells of its move, so only what is private is said."""
    if lines:
        await say(asked, lines)
    if is_on_a_card(asked) or not lines:
        with suppress(discord.NotFound):  # a double tap
            await asked.delete_original_response()


async def apologise(asked: Interaction, fault: BaseException, typed: str = "") -> None:
    """Say why, and hand back what was typed, since Discord does not keep it."""
    match fault:
        case Refusal() | ScenarioError():
            why = str(fault)
        case StoreError():
            why = fault.public
        case discord.HTTPException():
            logger.warning("Discord refused a reply: %s", fault)
            why = "Discord would not take the reply. Look at the channel before you try again."
        case _:
            logger.error("A request from Discord failed.", exc_info=fault)
            usual = "Something went wrong in Fracas. Its host can see what in the server’s log."
            why = blame(fault, to_player=True) or usual
    kept = ["-# You wrote:", *markup.quotation(typed)] * bool(typed)
    with suppress(discord.HTTPException):
        await say(asked, [f"⛔ {markup.plain(why, 1_900)}", *kept])
