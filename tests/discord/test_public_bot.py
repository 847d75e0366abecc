"""Anyone may invite a public bot to a server of their own, so it asks for the key."""

from types import SimpleNamespace

from tests.discord.guilds import SERVER, in_discord
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting


@in_a_loop
async def test_the_key_is_asked_for_only_while_the_bot_is_public(tmp_path, monkeypatch):
    async def private_application():
        return SimpleNamespace(bot_public=False)

    server = SERVER._replace(key="k", key_for_all=False)
    async with visiting(tmp_path) as web, in_discord(web.host, server) as guild:
        assert "needs the host’s key" in await guild.gm.run("start", scenario="turbopulp")
        assert web.host.store.headings() == []
        assert "You are the GM" in await guild.gm.run("start", scenario="turbopulp", key="k")
        await guild.gm.run("untie")
        monkeypatch.setattr(guild.env.bot, "application_info", private_application)
        assert "You are the GM" in await guild.ann.run("start", scenario="turbopulp")
