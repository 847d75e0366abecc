"""Keeping each channel up to date: the story, whispers by direct message, and whose move it is.

The log is its queue, and a tie says how far it has got. So a slow Discord delays no move and a
restart loses nothing. A post's nonce lets Discord drop one that is sent again after a crash.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, repeat
from typing import TypeVar

import aiohttp
import discord

from fracas.discord import markup
from fracas.discord.call import call_of, public_view
from fracas.discord.controls import tag
from fracas.engine.log.entry import Entry
from fracas.engine.model.refusal import Refusal
from fracas.store.rows import StoreError, Tie
from fracas.table.host import Host
from fracas.table.table import Table
from fracas.table.view import View

RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60)  # the last of them again and again
_AT_ONCE = 20  # entries
_UNKNOWN_CHANNEL = 10003

T = TypeVar("T")

logger = logging.getLogger("fracas")


class Herald:
    def __init__(self, client: discord.Client, host: Host) -> None:
        self._client, self._host = client, host
        self.ties: dict[str, Tie] = {}  # by table
        self._subscriptions: dict[str, ExitStack] = {}
        self._errands: dict[str, asyncio.Task[None]] = {}
        self._behind: set[str] = set()

    async def start(self) -> None:
        for tie in await asyncio.to_thread(self._host.store.ties.all):
            self.ties[tie.table_id] = tie
            self._wake(tie.table_id)

    def close(self) -> None:
        for task in self._errands.values():
            task.cancel()
        for subscription in self._subscriptions.values():
            subscription.close()

    async def finished(self) -> None:
        while self._errands:
            await asyncio.gather(*self._errands.values())

    def tie_of(self, channel: int | None) -> Tie | None:
        return next((tie for tie in self.ties.values() if tie.channel == str(channel)), None)

    async def tie(self, tie: Tie) -> None:
        await asyncio.to_thread(self._host.store.ties.add, tie)
        old, self.ties[tie.table_id] = self.ties.get(tie.table_id), tie
        self._wake(tie.table_id)
        if old:
            await self._withdraw_call(old)

    async def untie(self, table_id: str) -> None:
        await asyncio.to_thread(self._host.store.ties.remove, table_id)
        self._subscriptions.pop(table_id, ExitStack()).close()
        if tie := self.ties.pop(table_id, None):
            await self._withdraw_call(tie)

    def _wake(self, table_id: str) -> None:
        self._behind.add(table_id)
        if table_id not in self._errands:
            self._errands[table_id] = asyncio.create_task(self._errand(table_id))

    async def _errand(self, table_id: str) -> None:
        try:
            while table_id in self._behind and table_id in self.ties:
                self._behind.discard(table_id)
                await _persisting(partial(self._catch_up, table_id))
        except (discord.HTTPException, Refusal) as fault:
            is_gone = fault.code in (_UNKNOWN_CHANNEL, "not-found")
            then = "It is untied." if is_gone else "Its next move will try again."
            logger.warning("Table %s cannot be posted to Discord: %s %s", table_id, fault, then)
            if is_gone:
                await _persisting(partial(self.untie, table_id))
        except Exception:
            logger.exception("Posting table %s to Discord failed.", table_id)
        finally:
            del self._errands[table_id]

    async def _catch_up(self, table_id: str) -> None:
        table = await self._host.table_at_hand(table_id)
        if not (tie := self.ties.get(table_id)):
            return
        # Afresh each time, since the host opens a table again if its database is restored.
        self._subscriptions.setdefault(table_id, ExitStack()).close()
        subscribed = self._host.subscribed(lambda _: self._wake(table_id), table_id)
        self._subscriptions[table_id].enter_context(subscribed)
        if tie.told == table.log.head:
            now = await self._post_call(table, tie)
        else:
            now = await self._post_story(table, tie)
            self._behind.add(table_id)
        if now != tie and self.ties.get(table_id) is tie:
            self.ties[table_id] = now
            await asyncio.to_thread(self._host.store.ties.advance, now)

    async def _post_story(self, table: Table, tie: Tie) -> Tie:
        last = min(table.log.head, tie.told + _AT_ONCE)

        def new_to(view: View) -> list[Entry]:
            return view.log.between(view.log.number_of(tie.told), view.log.number_of(last))

        public = public_view(table)
        story = [line for entry in new_to(public) for line in markup.told(entry)]
        whispers = {}
        for view in (View(table, seat) for seat in table.seats if seat.account):
            heard = (e for e in new_to(view) if _is_news_to(view, e))
            if lines := [line for entry in heard for line in markup.told_in_private(entry)]:
                whispers[view] = [f"-# Only for you, from <#{tie.channel}>", *lines]
        await self._post(self._channel(tie), story, tag(table.id, public.log.number_of(tie.told)))
        for view, lines in whispers.items():
            account = view.seat.account
            # People may refuse direct messages. Their card shows the whisper too.
            with suppress(discord.HTTPException):
                opening = partial(self._client.create_dm, discord.Object(account))
                place = tag(table.id, account, view.log.number_of(tie.told))
                await self._post(await _persisting(opening), lines, place)
        return tie._replace(told=last)

    async def _post(self, to: discord.abc.Messageable, lines: list[str], place: str) -> None:
        for number, text in enumerate(markup.messages(lines)):
            nonce = tag(place, number, text)
            try:
                await _persisting(partial(to.send, text, nonce=nonce, suppress_embeds=True))
            except (discord.Forbidden, discord.NotFound):
                raise
            except discord.HTTPException as fault:  # one that it will never take must not block all
                logger.warning("Discord refused a post: %s", fault)

    async def _post_call(self, table: Table, tie: Tie) -> Tie:
        call = call_of(table)
        if call.reminds_in:
            timer = asyncio.get_running_loop().call_later(call.reminds_in + 1, self._wake, table.id)
            self._subscriptions[table.id].callback(timer.cancel)
        if call.seal == tie.seal:
            return tie
        new = {account for asked, account in call.asked.items() if asked not in tie.asked}
        # Silent, it still marks the channel for those who have been rung already.
        marked = list(map(discord.Object, new or {*call.asked.values()}))
        message = await self._channel(tie).send(
            call.text,
            view=call.buttons,
            allowed_mentions=discord.AllowedMentions(users=marked),
            silent=not new,
            suppress_embeds=True,
            nonce=tag(table.id, tie.call, call.seal),
        )
        await self._withdraw_call(tie)
        return tie._replace(call=str(message.id), seal=call.seal, asked=tuple(call.asked))

    async def _withdraw_call(self, tie: Tie) -> None:
        if tie.call:
            with suppress(discord.HTTPException):
                await _persisting(self._channel(tie).get_partial_message(int(tie.call)).delete)

    def _channel(self, tie: Tie) -> discord.PartialMessageable:
        """Not from the cache, which forgets a thread once it is archived."""
        return self._client.get_partial_messageable(int(tie.channel))


def _is_news_to(view: View, entry: Entry) -> bool:
    """Its sender has had a reply, and the GM need not hear of each player's settings."""
    return entry.seat != view.label and not (view.is_gm and entry.kind == "seats")


async def _persisting(attempt: Callable[[], Awaitable[T]]) -> T:
    """discord.py waits out a 429 itself, but gives up after a few."""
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
