"""Starting a lesson or a quest deletes nothing."""

from fracas.hosting.solo import play_scripted
from tests.scenario.solo.test_lessons import LESSON
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting

LOST_AT_ONCE = """
game: turbopulp
title: A short day
characters: [Mara]
script: "GM: threat Guard"
quest: {won: Home., lost: Jail.}
"""


async def start(me, path, **sending):
    reply = await me.http.post(path, **sending)
    me.table = reply.headers["location"].split("/")[2]
    return me.table


@in_a_loop
async def test_earlier_ones_stay_whole_and_are_found_on_the_front_page(tmp_path):
    async with visiting(tmp_path) as me:
        campaign = await start(me, "/open/campfire")
        written_in = await start(me, "/learn/turbopulp/1")
        await me.play("note Tips -- Roll the best skill.")
        imported = await start(me, "/import", files={"file": ("mine", LESSON)})
        ended = await start(me, "/import", files={"file": ("day", LOST_AT_ONCE)})
        await me.play("concede")
        await play_scripted(me.host, ended)
        again = await start(me, f"/t/{ended}/again")
        quest = await start(me, "/alone/tiger-express")
        last = await start(me, "/learn/turbopulp/2")

        front = (await me.open("/")).html
        listed, folded = (
            {link["href"].removeprefix("/t/") for link in front.select(f"{part} a")}
            for part in (".mine", "#played-alone")
        )
        assert listed == {campaign, again, quest}
        assert folded == {written_in, imported, ended, last}
        me.table = written_in
        assert (await me.get()).json()["notebook"][0]["text"] == "Roll the best skill."


@in_a_loop
async def test_a_player_at_a_gms_lesson_does_not_delete_it(tmp_path):
    async with visiting(tmp_path) as gm:
        made = (await gm.http.post("/api/tables", content=LESSON)).json()
        gm.table = made["id"]
        await gm.enter(made["seats"].pop("GM"))
        player = await gm.other(*made["seats"].values())
        for number in (1, 2):
            await start(player, f"/learn/turbopulp/{number}")
        assert (await gm.get()).status_code == 200
