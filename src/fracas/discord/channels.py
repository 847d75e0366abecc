"""Which table a channel has, and which seat a Discord user has at it."""

import asyncio
import hmac
import re
import secrets
from typing import BinaryIO, NamedTuple

from discord import Forbidden, Interaction, Permissions, Thread

from fracas.discord.buttons import tag
from fracas.discord.poster import Poster
from fracas.discord.turn_message import public_view
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.hosting.new_table import create_table
from fracas.scenario.reading import Scenario
from fracas.store.rows import Binding, Role, Seat
from fracas.table import seating
from fracas.table.host import Host
from fracas.table.seats import link_seats, link_token, token_hash
from fracas.table.table import Change, Table
from fracas.table.view import View

PERMISSIONS = Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
OWN_LINK = "It is under “Your name and link” in the web’s Menu, or “Invite” for the GM."
_LINK = re.compile(r"/t/([0-9a-f]{12})\S*#([\w-]+)")
_RETOLD = 5  # entries, with which a channel picks up a table that is under way


class Server(NamedTuple):
    """What the bot must know of the server that runs it."""

    origin: str  # for links
    secret: str  # from which the links of seats taken in Discord follow. It is never stored
    key: str | None = None  # for making tables
    key_for_all: bool = True  # if not, it is asked only while anyone may invite the bot


class Channels:
    def __init__(self, host: Host, poster: Poster, server: Server) -> None:
        self.host, self._poster, self._server = host, poster, server
        self._binding_lock = asyncio.Lock()

    async def table(self, interaction: Interaction) -> Table:
        if not (binding := self._poster.binding_of(interaction.channel_id)):
            raise Refusal("not-found", "This channel has no table. /fracas start makes one.")
        return await self.host.cached_table(binding.table_id)

    async def view(self, interaction: Interaction) -> View:
        """Return the user's view.

        With no seat they are a spectator, since they can read the channel.
        """
        table = await self.table(interaction)
        return View(table, seat) if (seat := _seat_of(table, interaction)) else public_view(table)

    async def seated(self, interaction: Interaction) -> View:
        if (view := await self.view(interaction)).viewing_as:
            raise Refusal("no-seat", "You have no seat here. Take a character with /fracas join.")
        return view

    async def warnings(self, view: View) -> list[str]:
        """Return a warning if the bot cannot post in the channel.

        A private reply can still show it.
        """
        fault = await self._poster.fault_of(view.id)
        return [f"⚠️ {fault}"] if fault else []

    def link(self, view: View) -> str | None:
        """Return the seat's link, or None for a seat from the web, whose token is not known."""
        token = link_token(self._server.secret, view.seat.id)
        is_ours = token_hash(token) == view.seat.token_hash
        return f"{self._server.origin}/t/{view.id}#{token}" if is_ours else None

    async def check_key(self, interaction: Interaction, key: str) -> None:
        """Refuse a user who needs the host's key and lacks it. The bot's owner needs none."""
        app, needed = interaction.client.application, self._server.key
        owners = [] if not app else app.team.members if app.team else [app.owner]
        if not needed or interaction.user.id in [each.id for each in owners]:
            return
        if hmac.compare_digest(token_hash(key), token_hash(needed)):
            return
        # Asked each time, since the owner can make it public while it runs.
        if self._server.key_for_all or (await interaction.client.application_info()).bot_public:
            raise Refusal("no-key", "Making a table here needs the host’s key. Give it as “key”.")

    async def start(self, interaction: Interaction, source: Scenario | bytes | BinaryIO) -> None:
        if isinstance(source, Scenario) and source.solo:
            raise _for_one()
        async with self._binding_lock:
            await self._check_channel(interaction)
            table = (await create_table(self.host, source)).table
            if table.guide:
                await self.host.delete(table.id)
                raise _for_one()
            gm = self._new_seat(interaction, "gm")
            seats = [gm, *link_seats(link_token(self._server.secret, gm.id))]
            await self.host.change(table.id, lambda now: _announcement(now)._replace(seats=seats))
            told = 0 if isinstance(source, Scenario) else max(0, table.log.head - _RETOLD)
            await self._poster.bind(Binding(table.id, str(interaction.channel_id), told))

    async def bind(self, interaction: Interaction, link: str) -> View:
        """Sit in a link's seat. The GM's link also brings its table to this channel."""
        if not (parts := _LINK.search(link)):
            raise Refusal("no-seat", f"Paste all of your own link. {OWN_LINK}")
        table, account = await self.host.table(parts[1]), str(interaction.user.id)
        seat = table.seat(parts[2])
        if table.guide:
            raise _for_one()
        if seat.role not in ("gm", "player"):
            raise Refusal("no-seat", f"That is an invitation. Paste your own link. {OWN_LINK}")
        async with self._binding_lock:
            here = self._poster.binding_of(interaction.channel_id)
            is_new = not here or here.table_id != table.id
            if is_new and seat.role != "gm":
                raise Refusal("not-your-seat", "The GM must tie that table to this channel first.")
            if is_new:
                await self._check_channel(interaction)
            await self.host.change(table.id, lambda now: _sit(now, seat, account, is_new))
            if is_new:
                told = max(0, table.log.head - _RETOLD)
                await self._poster.bind(Binding(table.id, str(interaction.channel_id), told))
        return await self.seated(interaction)

    async def unbind(self, interaction: Interaction) -> None:
        view = await self.view(interaction)
        if not (view.is_gm or interaction.permissions.manage_channels):
            raise Refusal("not-your-seat", "The GM unties a table, or whoever manages the channel.")
        await self._poster.unbind(view.id)
        note = "The table leaves Discord."
        await self.host.change(view.id, lambda table: Change(table.note("seats", note)))

    async def take(self, interaction: Interaction, name_tag: str) -> View:
        def propose(table: Table) -> Change | None:
            seat = _seat_of(table, interaction) or self._new_seat(interaction, "player")
            if seat.role == "gm":
                raise Refusal("not-your-seat", "You are the GM, and can already move for anyone.")
            named = (c.id for c in table.state.cast if not c.npc and tag(c.name) == name_tag)
            return seating.claim(table, seat, next(named, GM))

        await self.host.change((await self.table(interaction)).id, propose)
        return await self.seated(interaction)

    def _new_seat(self, interaction: Interaction, role: Role) -> Seat:
        seat_id = secrets.token_hex(6)
        hashed = token_hash(link_token(self._server.secret, seat_id))
        return Seat(seat_id, role, (), hashed, account=str(interaction.user.id))

    async def _check_channel(self, interaction: Interaction) -> None:
        """Refuse a channel that has a table, or that the bot cannot post in."""
        if self._poster.binding_of(interaction.channel_id):
            raise Refusal("taken", "This channel has a table. Use another, or /fracas untie.")
        may, is_thread = interaction.app_permissions, isinstance(interaction.channel, Thread)
        may_send = may.send_messages_in_threads if is_thread else may.send_messages
        if not (may.view_channel and may_send):
            raise Refusal("not-sent", "Fracas needs View Channel and Send Messages here.")
        if isinstance(interaction.channel, Thread):
            try:  # its permissions do not show whether it has been invited to a private one
                await interaction.channel.join()
            except Forbidden:
                bot = f"@{interaction.guild.me.display_name}" if interaction.guild else "the bot"
                raise Refusal(
                    "not-sent", f"The bot is not in this thread. Mention {bot} here, and try again."
                ) from None


def _seat_of(table: Table, interaction: Interaction) -> Seat | None:
    return next((seat for seat in table.seats if seat.account == str(interaction.user.id)), None)


def _announcement(table: Table) -> Change:
    """Tell the table of its channel, since everyone should know where their words go."""
    return Change(table.note("seats", f"“{table.title}” is now played in a Discord channel."))


def _sit(table: Table, seat: Seat, account: str, is_new: bool) -> Change:
    """Give a seat to an account, in place of any other seat or account that either had."""
    seat = table.current(seat)
    seats = [
        each._replace(account=account if each == seat else "")
        if each == seat or each.account == account
        else each
        for each in table.seats
    ]
    whom = "The GM" if seat.role == "gm" else f"The player of {View(table, seat).label}"
    change = (
        _announcement(table)
        if is_new
        else Change(table.note("seats", f"{whom} joined on Discord."))
    )
    return change._replace(seats=seats)


def _for_one() -> Refusal:
    return Refusal("not-your-seat", "That is a lesson or a quest for one. Play it on the web.")
