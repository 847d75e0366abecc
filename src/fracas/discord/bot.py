"""The bot, put together."""

import discord
from discord import Interaction, InteractionType, app_commands

from fracas.discord import replies
from fracas.discord.channels import Channels, Server
from fracas.discord.commands import Fracas
from fracas.discord.herald import Herald
from fracas.discord.taps import Taps
from fracas.lab.process import LabProcess
from fracas.table.host import Host

# It has no use for voice, and would warn at each start that it cannot speak.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class _Tree(app_commands.CommandTree[discord.Client]):
    async def interaction_check(self, asked: Interaction) -> bool:
        if asked.type is InteractionType.application_command:
            await replies.acknowledge(asked)
        return True

    async def on_error(self, asked: Interaction, error: app_commands.AppCommandError) -> None:
        typed = asked.namespace.line or asked.namespace.words or ""
        await replies.apologise(asked, error.__cause__ or error, typed)


class Bot(discord.Client):
    def __init__(self, host: Host, lab: LabProcess, server: Server) -> None:
        # No privileged intent: it cannot read what people write in the channel.
        intents, nobody = discord.Intents(guilds=True), discord.AllowedMentions.none()
        super().__init__(intents=intents, allowed_mentions=nobody, max_messages=None)
        self.herald = Herald(self, host)
        channels = Channels(host, self.herald, server)
        self._taps = Taps(channels, lab)
        self.tree = _Tree(self)
        self.tree.add_command(Fracas(channels, self._taps))

    async def setup_hook(self) -> None:
        await self.tree.sync()
        await self.herald.start()

    async def on_interaction(self, asked: Interaction) -> None:
        if asked.type in (InteractionType.component, InteractionType.modal_submit):
            await self._taps.answer(asked)

    async def close(self) -> None:
        self.herald.close()
        await super().close()
