"""What a channel is sent, and whom it rings."""

import time

import pytest

from fracas.discord import poster
from fracas.table.seats import TERMINAL
from fracas.table.submit import submit
from fracas.web.pages import alerts
from tests.discord.guilds import FIGHTS, playing, scenario
from tests.store.hosts import in_a_loop

FIGHT = FIGHTS["ill-harvest"]
SILENT = 1 << 12


def rung(guild):
    return set() if guild.call.flags & SILENT else set(guild.call.ping_user_ids)


async def elsewhere(guild, *lines):
    for line in lines:
        await submit(guild.host, guild.table.id, TERMINAL, line)


@in_a_loop
async def test_whoever_is_awaited_is_rung_once_and_then_reminded(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario(rules={"remind-after": 2})) as guild:
        gm, ann = guild.gm, guild.ann
        await gm.run("play", line=FIGHT)
        assert rung(guild) == {gm.id, ann.id}
        await gm.run("play", line="Wolf: bring Teeth")
        assert rung(guild) == set() and f"<@{ann.id}>" in guild.call.content

        call = guild.call
        async with guild.bot_down():
            pass
        await gm.run("play", line="GM: add Ghost {npc: true, hidden: true}")
        await gm.run("whisper", to="Sam", words="Psst")
        assert guild.call is call  # which would tell everyone that something had happened

        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + 7_300)
        await guild.env.advance_time(7_300)
        await guild.settle()
        assert rung(guild) == {gm.id, ann.id} and "still waiting" in guild.call.content
        await ann.run("pause")
        assert guild.call.content == "**The game is paused.**"
        assert "The GM resumes" in await ann.run("resume")


@in_a_loop
async def test_names_and_narration_neither_ping_nor_format(tmp_path, monkeypatch):
    table = scenario(title="# @here")
    table["characters"][2]["name"] = "@everyone **W**"
    async with playing(tmp_path, monkeypatch, table) as guild:
        await guild.gm.run("play", line='GM: conflict blood "@everyone **W**" vs Ruth')
        words = f"<@{guild.bob.id}> ||a|| `b` [c](https://d.example)\n# e\n-# f\n>>> g\n1. h ~~i~~"
        await guild.ann.run("say", words=words)
        assert guild.posts[-2].content == (
            "**Ruth**\n"
            rf"> \<\@{guild.bob.id}\> \|\|a\|\| \`b\` \[c\](https:\//d.example)"
            "\n> \\# e\n> \\-\\# f\n> \\>\\>\\> g\n> 1\\. h \\~\\~i\\~\\~"
        )
        assert r"\@everyone \*\*W\*\*" in guild.call.content
        assert r"\@everyone \*\*W\*\*" in await guild.bob.run("sheet")
        assert r"\<\@1\>" in await guild.ann.run("play", line="<@1>: say -- Hm")
        for post in guild.posts:
            assert not post.allowed_mentions.everyone and not post.allowed_mentions.allows_role(1)
            assert not post.allowed_mentions.allows_user(guild.bob.id)


@in_a_loop
async def test_a_long_story_arrives_whole_and_in_order_through_429s(tmp_path, monkeypatch):
    monkeypatch.setattr(poster, "RETRY_SECONDS", [0])
    words = [f"w{number}" for number in range(1_500)]
    speeches = [
        " ".join(words[:750]),
        "*" * 4_000,
        *(" ".join(words[n : n + 25]) for n in range(750, 1_500, 25)),
    ]
    async with playing(tmp_path, monkeypatch, scenario()) as guild:
        async with guild.bot_down():
            await elsewhere(guild, *(f"GM: say -- {speech}" for speech in speeches))
            guild.env.inject_error("POST", "/channels/*/messages", status=429, times=3)
        await guild.settle()
        assert [word for word in guild.story.split() if word.startswith("w")] == words
        assert guild.story.count(r"\*") == 4_000 and len(guild.posts) < 20
        sent = [each.json for each in guild.env.http_requests if each.method == "POST"]
        tries = [each for each in sent if "w0 " in (each or {}).get("content", "")]
        assert len(tries) == 4 and len({each["nonce"] for each in tries}) == 1


@in_a_loop
async def test_a_channel_catches_up_once_the_bot_may_post_again(tmp_path, monkeypatch, caplog):
    async with playing(tmp_path, monkeypatch, scenario()) as guild:
        posting = f"/channels/{guild.channel.id}/messages"
        guild.env.inject_error("POST", posting, status=403, message="No access", times=None)
        await guild.ann.run("say", words="One")
        assert "View Channel" in await guild.ann.run("say", words="One")
        assert "One" not in guild.story and "No access" in caplog.text
        assert guild.gm.direct.count("View Channel") == 1 and not guild.ann.direct
        gm = await guild.web.other(guild.gm_token)
        assert "View Channel" in (await gm.log())[-2]["story"][0]
        assert "View Channel" in (await gm.open("alerts")).texts("#discord-card")[0]

        guild.env.backend.faults.clear()
        assert await guild.gm.run("say", words="Two") == ""
        assert not (await gm.open("alerts")).texts("#discord-card")
        assert guild.story.count("> One") == 2 and guild.story.endswith("**GM**\n> Two")

        guild.env.inject_error("POST", "/channels/*/messages", status=404, code=10003)
        await guild.gm.run("say", words="Three")
        assert guild.host.store.bindings.all() == []
        assert "channel is gone" in guild.gm.direct


@in_a_loop
async def test_the_gm_is_told_of_a_post_that_discord_will_never_take(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario()) as guild:
        guild.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
        await guild.ann.run("say", words="One")
        await guild.ann.run("say", words="Two")
        assert "One" not in guild.story and "Two" in guild.story
        assert "moderation blocked" in guild.gm.direct


@pytest.mark.slow
@in_a_loop
async def test_a_nudge_and_a_reissue_tell_of_a_seat_in_discord(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario(script=[FIGHT])) as guild:
        gm = await guild.web.other(guild.gm_token)
        page = await (await (await gm.open("alerts")).press("Nudge Ruth")).follow()
        await guild.settle()
        assert "direct message" in page.texts("[role=status]")[0] and "nudges" in guild.ann.direct
        monkeypatch.setattr(alerts, "_BOT_LOOKS", [0])
        async with guild.bot_down():
            assert "bot is not posting" in (await (await page.press("Nudge Ruth")).follow()).alert
        await gm.http.post(f"/t/{gm.table}/seats", data={"action": "reissue", "who": 0})
        await guild.settle()
        assert "give the new link to /fracas tie" in guild.story


@in_a_loop
async def test_a_deleted_table_leaves_its_channel_free(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario()) as guild:
        await guild.host.delete(guild.table.id)
        await guild.settle()
        assert not any(each.components for each in guild.posts)
        assert "has no table" in await guild.ann.run("move")
        assert "You are the GM" in await guild.ann.run("start", scenario="turbopulp")


@in_a_loop
async def test_a_whisper_comes_by_direct_message_or_else_on_the_card(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario(script=[FIGHT])) as guild:
        gm, ann, bob = guild.gm, guild.ann, guild.bob
        await bob.tap("Join as Sam", guild.call)
        assert "> Run." in await ann.run("whisper", to="sam", words="Run.")
        assert "> Run." in bob.direct and "> Run." in gm.direct and not ann.direct

        guild.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
        await gm.run("whisper", to="Ruth", words="Duck.")
        assert not ann.direct and "Duck" not in bob.direct + guild.story
        assert "> Duck." in await ann.tap("Move for Ruth", guild.call)
        assert "> Duck." in await ann.run("whispers")
        assert "Duck" not in await bob.run("whispers")


@in_a_loop
async def test_the_gm_is_rung_once_when_a_player_ends_the_fight(tmp_path, monkeypatch):
    script = [
        "GM: conflict blood Wolf vs Ruth",
        "Wolf: bring Teeth",
        "Ruth: bring Quick",
        "Wolf: yield",
    ]
    async with playing(tmp_path, monkeypatch, scenario(script=script)) as guild:
        await guild.ann.run("play", line="spare")
        assert rung(guild) == {guild.gm.id} and "what happens next" in guild.call.content
        await guild.ann.run("say", words="Phew")
        assert rung(guild) == set()
