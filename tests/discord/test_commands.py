"""The slash commands, and who may use each."""

import re

from fracas.table import seating
from tests.discord.guilds import FIGHTS, SERVER, in_discord, labels, playing, scenario
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting

FIGHT = FIGHTS["ill-harvest"]


@in_a_loop
async def test_notation_completion_sheets_hints_and_undo(tmp_path, monkeypatch):
    table = scenario("turbopulp", script=[FIGHTS["turbopulp"]])
    table["characters"][2]["secret"] = "XYZZY"
    table["rules"] = {"foe-sheets": "open"}
    async with playing(tmp_path, monkeypatch, table) as guild:
        gm, ann, bob = guild.gm, guild.ann, guild.bob
        assert await ann.complete("play", "line", "roll dar") == ["Ruth: roll Daring"]
        assert await bob.complete("play", "line", "roll") == []
        said = await ann.run("play", line="roll Darnig -- I leap.")
        assert "Did you mean" in said and "> roll Darnig -- I leap." in said
        assert "You do not move for Sam" in await ann.run("play", line="Sam: roll Daring")

        assert "Daring" in await ann.run("sheet")
        assert "XYZZY" in await gm.run("sheet", name="wolf")
        assert await ann.run("sheet", name="wolf") == "### Wolf\nConditions 0/3"

        assert "has not allowed hints" in await ann.run("hint")
        await gm.run("play", line="GM: rule hints on")
        monkeypatch.setattr("fracas.lab.at_table.hint", lambda game, state, who: [state.name(who)])
        assert await ann.run("hint") == "Ruth"
        await ann.run("move")
        assert await ann.tap("Hint") == "Ruth"

        await ann.run("say", words="Oops")
        await ann.run("undo")
        assert guild.table.log[guild.table.log.head].kind == "undo"
        await ann.run("play", line="roll Daring")
        rolled = guild.table.log.head
        assert "⛔" in await ann.run("undo") and guild.table.log.stands(rolled)
        await gm.run("undo")
        assert not guild.table.log.stands(rolled) and "Daring" in guild.posts[-2].content


@in_a_loop
async def test_a_seat_goes_from_discord_to_the_web_until_the_gm_frees_it(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario()) as guild:
        await guild.web.enter(re.search(r"#([\w-]+)", await guild.ann.run("web"))[1])
        assert await guild.web.moves_for() == ["Ruth"]
        await guild.settle()
        assert "You are the GM" in await guild.gm.tap("Join as Sam", guild.call)
        await guild.host.change(guild.table.id, lambda table: seating.revoke(table, 0))
        assert "You have no seat" in await guild.ann.run("say", words="Hm")


@in_a_loop
async def test_a_table_from_the_web_is_tied_moved_and_untied(tmp_path):
    async with visiting(tmp_path, scenario(script=[FIGHT])) as web, in_discord(web.host) as guild:
        gm, ann, bob = guild.gm, guild.ann, guild.bob
        links = {who: f"http://x/t/{web.table}#{token}" for who, token in web.tokens.items()}
        assert "Paste all of your own link" in await gm.run("tie", link="http://x/")
        assert "does not open this table" in await gm.run("tie", link=links["GM"][:-1])
        assert "The GM must tie" in await ann.run("tie", link=links["Ruth"])
        assert "You are **GM**" in await gm.run("tie", link=links["GM"])
        assert "You are **Ruth**" in await ann.run("tie", link=links["Ruth"])
        assert "Who sees the morning?" in guild.story and f"<@{ann.id}>" in guild.call.content
        assert "This channel has a table" in await bob.run("start", scenario="campfire")
        assert "The GM unties" in await ann.run("untie")

        guild.channel = guild.guild.create_text_channel("elsewhere")
        await gm.run("tie", link=links["GM"])
        await web.play("GM: say -- Here")
        await guild.settle()
        assert guild.story.endswith("> Here") and f"<@{ann.id}>" in guild.call.content
        await gm.run("untie")
        await web.play("GM: say -- Gone")
        await guild.settle()
        assert "Gone" not in guild.story and web.host.store.bindings.all() == []


@in_a_loop
async def test_starting_a_table_needs_the_key_and_a_scenario_for_a_group(tmp_path):
    async with visiting(tmp_path) as web, in_discord(web.host, SERVER._replace(key="k")) as guild:
        gm = guild.gm
        offered = await gm.complete("start", "scenario", "")
        assert {"campfire", "turbopulp"} <= {*offered} and "creature" not in offered
        assert "needs the host’s key" in await gm.run("start", scenario="campfire", key="K")
        assert "Pick a scenario" in await gm.run("start", key="k")
        assert "campfire" in await gm.run("start", scenario="campfier", key="k")
        assert "Line 1" in await gm.run("start", file=("a.yaml", b"game: chess"), key="k")
        assert web.host.store.headings() == [] and guild.posts == []
        assert "You are the GM" in await gm.run("start", scenario="campfire", key="k")


@in_a_loop
async def test_a_scenario_is_found_by_its_title(tmp_path):
    async with visiting(tmp_path) as web, in_discord(web.host) as guild:
        for typed, title in [
            ("The campfire", "The campfire"),
            ("The Sky Reliquary (TurboPulp)", "The Sky Reliquary"),
            ("turbopulp", "TurboPulp"),
        ]:
            await guild.gm.run("start", scenario=typed)
            assert guild.story.endswith(f"“{title}” is now played in a Discord channel.")
            await guild.gm.run("untie")


@in_a_loop
async def test_an_empty_table_says_how_to_fill_it(tmp_path):
    async with visiting(tmp_path) as web, in_discord(web.host) as guild:
        said = await guild.gm.run("start", scenario="ill-harvest")
        assert "green buttons" not in said
        assert "No character is free" in await guild.ann.run("join")
        for line in re.findall("`(.+?)`", said):
            await guild.gm.run("play", line=line)
        assert "Wolf joined" in guild.story
        assert labels(guild.call) == ["Join as Ruth", "My moves", "Sheets"]


@in_a_loop
async def test_a_second_character_is_taken_only_on_purpose(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario()) as guild:
        assert "Play **Sam** as well?" in await guild.ann.tap("Join as Sam", guild.call)
        await guild.ann.tap("No")
        assert "Join as Sam" in labels(guild.call)
        await guild.ann.tap("Join as Sam", guild.call)
        assert "You play **Ruth, Sam**" in await guild.ann.tap("Yes: also play Sam")


@in_a_loop
async def test_a_whisper_goes_to_names_mentions_and_lists(tmp_path, monkeypatch):
    table = scenario()
    table["characters"][2]["name"] = "Sam, Jr."
    async with playing(tmp_path, monkeypatch, table) as guild:
        gm, ann, bob = guild.gm, guild.ann, guild.bob
        for to, heard in [
            ("ruth, Sam", "Ruth and Sam"),
            ("Ruth and Sam", "Ruth and Sam"),
            (f"<@{ann.id}> Sam, Ruth", "Ruth and Sam"),
            ("Sam, Jr.", "Sam, Jr."),
        ]:
            assert f"whispered to {heard}:" in await gm.run("whisper", to=to, words="Hm")
        assert "to the GM" in await ann.run("whisper", to=f"<@{gm.id}>", words="Hm")
        head = guild.table.log.head
        for to in (f"<@{bob.id}>", "Ruth, Zed", ","):
            said = await gm.run("whisper", to=to, words="Kept")
            assert "⛔" in said and "> Kept" in said
        assert guild.table.log.head == head


@in_a_loop
async def test_someone_with_no_move_is_told_why(tmp_path, monkeypatch):
    table = scenario(script=[FIGHT, "Ruth: bring Quick"])
    async with playing(tmp_path, monkeypatch, table) as guild:
        ann = guild.ann
        assert "Waiting for Wolf and Sam" in await ann.run("move")
        await ann.run("pause")
        assert "The game is paused" in await ann.run("move")


@in_a_loop
async def test_sheets_show_the_board_and_say_what_is_veiled(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario("turbopulp")) as guild:
        await guild.gm.run("play", line="rule stress on")
        await guild.gm.run("play", line="set Ruth stress 2")
        lines = (await guild.ann.tap("Sheets", guild.call)).split("\n")
        assert lines[:-1] == [
            "### Chapter 1, scene 1",
            "-# The heroes",
            "**Ruth** Conditions 0/6 · Stress 2/2",
            "**Sam** Conditions 0/6 · Stress 0/2",
            "Threat 20",
            "-# Off the board",
            "**Wolf** The GM has not shown this sheet.",
        ]
        assert "The GM has not shown" in await guild.ann.run("sheet", name="Wolf")
