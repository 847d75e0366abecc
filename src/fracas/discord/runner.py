"""Running the bot beside the web server, in a thread with its own host.

So there is one bot however many workers there are, and it hears of their moves as they do of
each other's.
"""

import asyncio
import re
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from functools import cache

import discord

from fracas.discord.bot import Bot
from fracas.discord.channels import PERMISSIONS, Server
from fracas.engine import limits
from fracas.hosting.bots import Bots
from fracas.lab.process import LabProcess
from fracas.scenario.solo.starting import guide_of
from fracas.store.opening import store_at
from fracas.table.host import Host

LOGIN_SECONDS = 15  # that the web server waits for it
RETRY_SECONDS = 30


class TokenRefused(Exception):
    """Discord does not know the bot's token."""


@contextmanager
def running(db: str | None, server: Server, say: Callable[[str], object]) -> Iterator[None]:
    """Run the bot until the block ends, and keep trying if Discord cannot be reached.

    `server.secret` is the bot's token.
    """
    if not re.fullmatch(r"[\w.-]+", server.secret, re.ASCII):  # or it could not go in a header
        raise TokenRefused
    tried: Future[None] = Future()
    loop = asyncio.new_event_loop()
    serving = loop.create_task(_serve(db, server, say, tried))

    def run() -> None:
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(serving)

    thread = threading.Thread(target=run, name="fracas-discord", daemon=True)
    thread.start()
    try:
        try:
            tried.result(LOGIN_SECONDS)
        except TimeoutError:
            say("Discord has not answered yet. The bot will start once it does.")
        yield
    finally:
        loop.call_soon_threadsafe(serving.cancel)
        thread.join(LOGIN_SECONDS)
        if not thread.is_alive():
            loop.close()


async def _serve(
    db: str | None, server: Server, say: Callable[[str], object], tried: Future[None]
) -> None:
    @cache  # each is said once, however often the bot tries
    def report(news: str) -> None:
        say(news)
        if not tried.done():
            tried.set_result(None)

    async with Host(store_at(db), guide_of).running() as host:
        lab = LabProcess(limits.LAB_SECONDS)
        bots = Bots(host, lab)  # the web's own play only at tables that someone has open there
        with closing(lab), closing(bots), host.subscribed(bots):
            while True:
                try:
                    await _stoppable(_connect(Bot(host, lab, server), server.secret, report))
                except (discord.LoginFailure, discord.ConnectionClosed) as fault:
                    if tried.done():
                        report(f"Discord turned the bot away, so it has stopped: {fault}")
                    else:
                        tried.set_exception(TokenRefused())
                    return
                except Exception as fault:
                    # If its first try at the gateway fails, discord.py trips over its own retry.
                    cause = fault.__context__ if isinstance(fault, AttributeError) else None
                    report(f"The Discord bot cannot start, and will keep trying: {cause or fault}")
                await asyncio.sleep(RETRY_SECONDS)


async def _stoppable(work: Coroutine[None, None, None]) -> None:
    """Await the work, and repeat any cancellation until it stops.

    discord.py can lose one that comes as a connection fails.
    """
    task = asyncio.create_task(work)
    try:
        await asyncio.shield(task)
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=1)


async def _connect(bot: Bot, token: str, report: Callable[[str], None]) -> None:
    async with bot:
        await bot.login(token)
        link = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        report(f"Invite the bot to a Discord server with {link}")
        await bot.connect()  # which reconnects by itself
