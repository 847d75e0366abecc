"""Keeping each channel up to date: the story, whispers by direct message, and whose move it is.

The log is its queue, and a binding says how far it has got. So a slow Discord delays no move and a
restart loses nothing. A post's nonce lets Discord drop one that is sent again after a crash.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, repeat
from typing import TypeVar

import aiohttp
import discord

from fracas.alerts.delivery import DISCORD_FAULTS
from fracas.discord import markup, replies
from fracas.discord.buttons import tag
from fracas.discord.turn_message import public_view, turn_message
from fracas.engine.log.entry import Entry
from fracas.engine.model.refusal import Refusal
from fracas.store.rows import Binding, StoreError
from fracas.table.host import Host
from fracas.table.table import Change, Table
from fracas.table.view import View

RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60)  # the last of them again and again
_AT_ONCE = 20  # entries
_UNKNOWN_CHANNEL = 10003
_CLOSED_THREAD = (50083, 160005)
_ANSWER_SECONDS = 10  # that a reply waits, to say whether the channel took a post
_KEEP_OPEN_SECONDS = 30 * 24 * 3600  # after a table's last entry, for its thread
_NO_ACCESS = (
    "Give the bot View Channel and Send Messages there (or Send Messages in Threads). "
    "In a private thread, mention the bot once, which invites it."
)

T = TypeVar("T")

logger = logging.getLogger("fracas")


class Poster:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self._client, self._host = client, host
        self.bindings: dict[str, Binding] = {}  # by table
        self._subscriptions: dict[str, ExitStack] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._behind: set[str] = set()

    async def start(self) -> None:
        for binding in await asyncio.to_thread(self._host.store.bindings.all):
            self.bindings[binding.table_id] = binding
            self._wake(binding.table_id)

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        for subscription in self._subscriptions.values():
            subscription.close()

    def binding_of(self, channel: int | None) -> Binding | None:
        return next((each for each in self.bindings.values() if each.channel == str(channel)), None)

    async def bind(self, binding: Binding) -> None:
        await asyncio.to_thread(self._host.store.bindings.add, binding)
        old, self.bindings[binding.table_id] = self.bindings.get(binding.table_id), binding
        self._wake(binding.table_id)
        if old:
            await self._delete_turn_message(old)

    async def unbind(self, table_id: str) -> None:
        await asyncio.to_thread(self._host.store.bindings.remove, table_id)
        self._subscriptions.pop(table_id, ExitStack()).close()
        if binding := self.bindings.pop(table_id, None):
            await self._delete_turn_message(binding)

    def retry(self, channel: int | None) -> None:
        """Try again to post to a channel that has a fault, since it may have been mended."""
        if (binding := self.binding_of(channel)) and binding.fault:
            self._wake(binding.table_id)

    async def fault_of(self, table_id: str) -> str:
        """Say why a table's channel is not being posted to, once any try under way has ended."""
        binding = self.bindings.get(table_id)
        if binding and binding.fault and (task := self._tasks.get(table_id)):
            await asyncio.wait([task], timeout=_ANSWER_SECONDS)
            binding = self.bindings.get(table_id)
        return binding.fault if binding else ""

    async def keep_open(self, channel: int | None) -> None:
        """Unarchive the thread of a table that is in play, since its buttons would not work."""
        if not (binding := self.binding_of(channel)):
            return
        with suppress(discord.HTTPException, Refusal, StoreError):  # the next post will say why
            table = await self._host.cached_table(binding.table_id)
            last_played = max(table.created, table.log[table.log.head].at)
            if not table.paused and time.time() < last_played + _KEEP_OPEN_SECONDS:
                await unarchive(await self._client.fetch_channel(int(binding.channel)))

    def _wake(self, table_id: str) -> None:
        self._behind.add(table_id)
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._run(table_id))

    async def _run(self, table_id: str) -> None:
        try:
            while table_id in self._behind and table_id in self.bindings:
                self._behind.discard(table_id)
                try:
                    await _retrying(partial(self._catch_up, table_id))
                except Exception as fault:
                    await self._report(table_id, fault)
        finally:
            del self._tasks[table_id]

    async def _report(self, table_id: str, fault: Exception) -> None:
        """Tell the host and the GM why a table cannot be posted. The GM is told only once."""
        if isinstance(fault, discord.HTTPException | Refusal):
            logger.warning("Table %s cannot be posted to Discord: %s", table_id, fault)
        else:
            logger.error("Posting table %s to Discord failed.", table_id, exc_info=fault)
        if getattr(fault, "code", None) in (_UNKNOWN_CHANNEL, "not-found"):
            await _retrying(partial(self.unbind, table_id))
            gone = "The table’s Discord channel is gone. Give your link to /fracas tie in another."
            await self._tell_gm(table_id, gone)
            return
        why = f"The bot cannot post in the table’s channel. {_advice(fault)}"
        if (binding := self.bindings.get(table_id)) and binding.fault != why:
            await _retrying(partial(self._save, binding._replace(fault=why)))
            await self._tell_gm(table_id, why)

    async def _tell_gm(self, table_id: str, news: str) -> None:
        """Tell the GM in the log and, if they allow it, by direct message."""
        with suppress(Refusal, StoreError, discord.HTTPException, OSError, aiohttp.ClientError):
            table = await self._host.change(
                table_id, lambda now: Change(now.note("seats", news).but(audience=()))
            )
            for seat in table.seats:
                if seat.role == "gm" and seat.account:
                    direct = await self._client.create_dm(discord.Object(seat.account))
                    await direct.send(f"**{markup.plain(table.title)}**\n{markup.plain(news)}")

    async def _save(self, binding: Binding) -> None:
        self.bindings[binding.table_id] = binding
        await asyncio.to_thread(self._host.store.bindings.advance, binding)

    async def _catch_up(self, table_id: str) -> None:
        table = await self._host.cached_table(table_id)
        if not (binding := self.bindings.get(table_id)):
            return
        # Afresh each time, since the host opens a table again if its database is restored.
        self._subscriptions.setdefault(table_id, ExitStack()).close()
        subscribed = self._host.subscribed(lambda _: self._wake(table_id), table_id)
        self._subscriptions[table_id].enter_context(subscribed)
        if binding.told == table.log.head:
            now = (await self._post_turn_message(table, binding))._replace(fault="")
        else:
            now = await self._post_story(table, binding)
            self._behind.add(table_id)
        if now != binding and self.bindings.get(table_id) is binding:
            await self._save(now)

    async def _post_story(self, table: Table, binding: Binding) -> Binding:
        last = min(table.log.head, binding.told + _AT_ONCE)

        def new_to(view: View) -> list[Entry]:
            return view.log.between(view.log.number_of(binding.told), view.log.number_of(last))

        public = public_view(table)
        story = [line for entry in new_to(public) for line in markup.told(entry)]
        whispers = {}
        for view in (View(table, seat) for seat in table.seats if seat.account):
            heard = (e for e in new_to(view) if _is_news_to(view, e))
            if lines := [line for entry in heard for line in markup.told_in_private(entry)]:
                whispers[view] = [f"-# Only for you, from <#{binding.channel}>", *lines]
        place = tag(table.id, public.log.number_of(binding.told))
        if refused := await self._post(self._channel(binding), story, place):
            await self._tell_gm(
                table.id, f"Discord left out a post of the story. {_advice(refused)}"
            )
        for view, lines in whispers.items():
            account = view.seat.account
            # People may refuse direct messages. Their card shows the whisper too.
            with suppress(discord.HTTPException):
                opening = partial(self._client.create_dm, discord.Object(account))
                place = tag(table.id, account, view.log.number_of(binding.told))
                await self._post(await _retrying(opening), lines, place)
        return binding._replace(told=last)

    async def _post(
        self, to: discord.abc.Messageable, lines: list[str], place: str
    ) -> discord.HTTPException | None:
        """Post lines in order. Skips a message that Discord will never take, and returns why."""
        refused = None
        for number, text in enumerate(markup.messages(lines)):
            nonce = tag(place, number, text)
            try:
                await _retrying(partial(to.send, text, nonce=nonce, suppress_embeds=True))
            except discord.HTTPException as fault:
                if fault.status != 400 or fault.code in _CLOSED_THREAD:
                    raise
                logger.warning("Discord refused a post: %s", fault)
                refused = fault
        return refused

    async def _post_turn_message(self, table: Table, binding: Binding) -> Binding:
        turn = turn_message(table)
        if turn.reminds_in:
            timer = asyncio.get_running_loop().call_later(turn.reminds_in + 1, self._wake, table.id)
            self._subscriptions[table.id].callback(timer.cancel)
        if turn.seal == binding.seal:
            return binding
        new = {account for asked, account in turn.asked.items() if asked not in binding.asked}
        # Silent, it still marks the channel for those who have been rung already.
        marked = list(map(discord.Object, new or {*turn.asked.values()}))
        message = await self._channel(binding).send(
            turn.text,
            view=turn.buttons,
            allowed_mentions=discord.AllowedMentions(users=marked),
            silent=not new,
            suppress_embeds=True,
            nonce=tag(table.id, binding.call, turn.seal),
        )
        await self._delete_turn_message(binding)
        return binding._replace(call=str(message.id), seal=turn.seal, asked=tuple(turn.asked))

    async def _delete_turn_message(self, binding: Binding) -> None:
        if binding.call:
            with suppress(discord.HTTPException):
                await _retrying(
                    self._channel(binding).get_partial_message(int(binding.call)).delete
                )

    def _channel(self, binding: Binding) -> discord.PartialMessageable:
        """Return the channel by its id alone, since the cache forgets an archived thread."""
        return self._client.get_partial_messageable(int(binding.channel))


async def unarchive(channel: object) -> None:
    """Open an archived thread, unless a moderator has locked it."""
    if isinstance(channel, discord.Thread) and channel.archived and not channel.locked:
        await channel.edit(archived=False)


def _advice(fault: Exception) -> str:
    if not isinstance(fault, discord.HTTPException):
        return str(fault) if isinstance(fault, Refusal) else replies.BUG
    if fault.code in DISCORD_FAULTS:
        return DISCORD_FAULTS[fault.code]
    return _NO_ACCESS if fault.status == 403 else f"Discord answered {fault.status}. Tell the host."


def _is_news_to(view: View, entry: Entry) -> bool:
    """Whether to send a seat this entry by direct message.

    Nobody is sent their own, and the GM is not sent changes of seats.
    """
    return entry.seat != view.label and not (view.is_gm and entry.kind == "seats")


async def _retrying(attempt: Callable[[], Awaitable[T]]) -> T:
    """Try until an outage passes. discord.py waits out a 429 itself, but gives up after a few."""
    waits = chain(RETRY_SECONDS, repeat(RETRY_SECONDS[-1]))
    while True:
        try:
            return await attempt()
        except discord.HTTPException as fault:
            if fault.status != 429 and fault.status < 500:
                raise
        except (OSError, aiohttp.ClientError, StoreError):
            pass
        await asyncio.sleep(next(waits))
