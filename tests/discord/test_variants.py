"""A variant from a file, in Discord."""

from fracas import plugins
from tests.discord.guilds import in_discord
from tests.store.hosts import in_a_loop
from tests.support import ROOT
from tests.web.visitors import visiting


@in_a_loop
async def test_a_bases_evening_starts_as_the_variant(tmp_path):
    plugins.choose_game(str(ROOT / "examples" / "lend_a_die.py"))
    async with visiting(tmp_path) as web, in_discord(web.host) as guild:
        assert "campfire as lend-a-die" in await guild.gm.complete("start", "scenario", "Lend")
        assert "You are the GM" in await guild.gm.run("start", scenario="campfire as lend-a-die")
        assert [each.game for each in web.host.store.headings()] == ["lend-a-die"]
