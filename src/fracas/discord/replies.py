"""Answering someone in private. Nothing but the poster speaks to a whole channel."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import discord
from discord import Interaction, ui

from fracas.discord import markup
from fracas.engine.model.refusal import Refusal
from fracas.game_faults import blame
from fracas.scenario.files import ScenarioError
from fracas.store.rows import StoreError

BUG = "Something went wrong in Fracas. Its host can see what in the server’s log."
_MESSAGES = 5  # in one reply

logger = logging.getLogger("fracas")


def is_on_a_card(interaction: Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def acknowledge(interaction: Interaction) -> None:
    """Say that a reply is coming. Discord allows three seconds, and a move may take longer."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=not is_on_a_card(interaction))


async def say(
    interaction: Interaction, lines: Iterable[str], buttons: ui.View | None = None
) -> None:
    """Reply in private, with lines that are already in Discord's markup."""
    await acknowledge(interaction)
    *texts, last = markup.messages(filter(None, lines)) or ["Done."]
    if len(texts) >= _MESSAGES:
        texts, last = texts[:_MESSAGES], "-# The rest is too long for Discord. Try /fracas web."
    for text in texts:
        await interaction.followup.send(text, ephemeral=True, suppress_embeds=True)
    view = buttons or discord.utils.MISSING
    await interaction.followup.send(last, view=view, ephemeral=True, suppress_embeds=True)


async def show(interaction: Interaction, card: ui.LayoutView) -> None:
    """Show a card, in place of the one that was tapped if there is one."""
    await acknowledge(interaction)
    await interaction.edit_original_response(view=card)


async def finish(interaction: Interaction, lines: list[str]) -> None:
    """Put a card away. The channel tells of its move, so only what is private is said."""
    if lines:
        await say(interaction, lines)
    if is_on_a_card(interaction) or not lines:
        with suppress(discord.NotFound):  # a double tap
            await interaction.delete_original_response()


async def report_error(interaction: Interaction, fault: BaseException, typed: str = "") -> None:
    """Tell the user what went wrong, and repeat what they typed, since Discord does not keep it."""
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
            why = blame(fault, to_player=True) or BUG
    kept = ["-# You wrote:", *markup.quotation(typed)] if typed else []
    with suppress(discord.HTTPException):
        await say(interaction, [f"⛔ {markup.plain(why, 1_900)}", *kept])
