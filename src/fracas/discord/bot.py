"""The bot, put together."""

from contextlib import suppress

import discord
from discord import Interaction, InteractionType, app_commands

from fracas.discord import replies
from fracas.discord.channels import Channels, Server
from fracas.discord.commands import Fracas
from fracas.discord.interactions import Interactions
from fracas.discord.poster import Poster, unarchive
from fracas.lab.process import LabProcess
from fracas.table.host import Host

# It has no use for voice, and would warn at each start that it cannot speak.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _open_thread(interaction: Interaction) -> None:
    """Unarchive the thread that a phone has sent this from, or Discord would refuse any reply."""
    with suppress(discord.HTTPException):
        await unarchive(interaction.channel)


class _Tree(app_commands.CommandTree[discord.Client]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        if interaction.type is InteractionType.application_command:
            await _open_thread(interaction)
            await replies.acknowledge(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        typed = interaction.namespace.line or interaction.namespace.words or ""
        await replies.report_error(interaction, error.__cause__ or error, typed)


class Bot(discord.Client):
    def __init__(self, host: Host, lab: LabProcess, server: Server) -> None:
        # No privileged intent: it cannot read what people write in the channel.
        intents, nobody = discord.Intents(guilds=True), discord.AllowedMentions.none()
        super().__init__(intents=intents, allowed_mentions=nobody, max_messages=None)
        self.poster = Poster(self, host)
        channels = Channels(host, self.poster, server)
        self._interactions = Interactions(channels, lab)
        self.tree = _Tree(self)
        self.tree.add_command(Fracas(channels, self._interactions))

    async def setup_hook(self) -> None:
        await self.tree.sync()
        await self.poster.start()

    async def on_ready(self) -> None:
        for binding in list(self.poster.bindings.values()):
            if not self.get_channel(int(binding.channel)):  # archived threads are not cached
                await self.poster.keep_open(int(binding.channel))

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if update.data["thread_metadata"]["archived"]:
            await self.poster.keep_open(update.thread_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.poster.retry(thread.id)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not InteractionType.autocomplete:
            self.poster.retry(interaction.channel_id)
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await _open_thread(interaction)
            await self._interactions.answer(interaction)

    async def close(self) -> None:
        self.poster.close()
        await super().close()
