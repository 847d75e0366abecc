"""A table in a thread, which may be private, archived or locked."""

from contextlib import asynccontextmanager

from tests.discord.guilds import in_discord
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting


@asynccontextmanager
async def in_a_thread(tmp_path, is_private=False):
    async with visiting(tmp_path) as web, in_discord(web.host) as guild:
        yield guild, await guild.move_to_thread(is_private)


async def change(guild, thread, **metadata):
    guild.env.backend.edit_channel(thread.id, {}, thread_metadata=metadata)
    await guild.env.settle()
    await guild.settle()


@in_a_loop
async def test_a_private_thread_asks_for_the_bot_to_be_invited(tmp_path):
    async with in_a_thread(tmp_path, is_private=True) as (guild, thread):
        backend = guild.env.backend
        assert "not in this thread. Mention" in await guild.gm.run("start", scenario="turbopulp")
        assert guild.host.store.headings() == []
        backend.add_thread_member(thread.id, backend.bot_user.id)
        assert "You are the GM" in await guild.gm.run("start", scenario="turbopulp")

        backend.remove_thread_member(thread.id, backend.bot_user.id)
        await guild.gm.run("say", words="One")
        assert "mention the bot" in guild.gm.direct
        backend.add_thread_member(thread.id, backend.bot_user.id)
        await guild.gm.run("sheet")
        assert "One" in guild.story


@in_a_loop
async def test_buttons_work_though_the_thread_is_archived(tmp_path):
    async with in_a_thread(tmp_path) as (guild, thread):
        await guild.gm.run("start", scenario="turbopulp")
        await change(guild, thread, archived=True)
        assert not thread.thread_metadata.archived

        await guild.gm.run("pause")
        await change(guild, thread, archived=True)
        assert thread.thread_metadata.archived  # a paused game is left to rest
        assert "/fracas sheet" in await guild.gm.tap("Sheets", guild.call)
        await change(guild, thread, archived=True)
        assert "goes on" in await guild.gm.run("resume")

        await change(guild, thread, locked=True)
        await guild.gm.run("say", words="One")
        assert "Ask a moderator" in guild.gm.direct
