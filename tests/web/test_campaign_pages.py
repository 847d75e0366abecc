"""The notebook, prepared scenes, whispers and the GM's secrets, as the pages offer them."""

import json

import pytest

from fracas.table.seats import TERMINAL
from fracas.table.view import View
from fracas.web.live.updates import PageUpdates
from tests.casts import DOC, PULP, RUTH, TALL_MAN, TOWN
from tests.store.hosts import in_a_loop
from tests.web.visitors import Page, visiting

LURKING = TOWN | {
    "characters": [RUTH, DOC, TALL_MAN | {"hidden": True}],
    "notebook": [{"title": "The letter", "text": "Signed by a *heron*.", "private": True}],
}


async def do(visitor, action, **fields):
    return await visitor.http.post(f"/t/{visitor.table}/do", json={"action": action, **fields})


async def page_called(visitor, title):
    rows = (await visitor.open("notebook")).html.select("[data-page]")
    (key,) = (row["data-page"] for row in rows if row.b.text == title)
    return await visitor.open(f"notebook/{key}")


async def search(visitor, words):
    return Page(
        visitor, await visitor.http.post(f"/t/{visitor.table}/search", data={"words": words})
    )


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "![a](https://example.org/a.png) ![b][c]\n\n[c]: //example.org/b.png",
        "[a](javascript:alert(1)) <JavaScript:alert(1)> [b](data:image/png;base64,AA) [c](/t/x)",
        '[a](https://example.org "x\\" onclick=\\"alert(1)")',
        "[[<img src=x>]] [[a|<script>alert(1)</script>]] ![[https://example.org/a.png]]",
    ],
)
@in_a_loop
async def test_markdown_runs_and_fetches_nothing(tmp_path, text):
    async with visiting(tmp_path, TOWN | {"notebook": [{"title": "Trap", "text": text}]}) as gm:
        drawn = (await page_called(gm, "Trap")).html.select(".markdown *")
    for tag in drawn:
        assert tag.name in ("p", "a")
        assert set(tag.attrs) <= {"href", "title", "target", "rel"}
        assert tag.name == "p" or tag["href"].startswith("https://")


@in_a_loop
async def test_a_search_finds_any_spelling_and_shows_the_match(tmp_path):
    spellings = {
        "michal": "Michał",
        "strasse": "Straße",
        "aesir": "Æsir",
        "灯台": "灯台",
        "ガス": "ｶﾞｽ",
    }
    text = "".join("雨が降っていた。" * 40 + written for written in spellings.values())
    async with visiting(tmp_path, TOWN | {"notebook": [{"title": "Log", "text": text}]}) as gm:
        for typed, written in spellings.items():
            (excerpt,) = (await search(gm, typed)).texts(".excerpt")
            assert written in excerpt
            assert len(excerpt) < 130


@in_a_loop
async def test_a_private_page_is_written_shared_and_discarded_whatever_its_title(tmp_path):
    title = '<b>"Us" -- privately: rolled 3'
    async with visiting(tmp_path, LURKING) as gm:
        ruth, doc = await gm.other(gm.tokens["Ruth"]), await gm.other(gm.tokens["Doc"])
        await do(ruth, "write", title=title, text="**Mud** rolled 5", private=True)
        page = await page_called(ruth, title)
        assert (page.texts("h2"), page.texts(".markdown strong")) == ([title], ["Mud"])
        key = page.html.article["data-key"]
        assert "Mud" not in (await doc.open(f"notebook/{key}")).reply.text
        assert not (await doc.open("notebook")).texts("li")
        await do(ruth, "share", key=key)
        assert not (await page_called(doc, title)).texts("button")
        assert "for its author or the GM" in (await do(doc, "discard", key=key)).text
        await do(gm, "discard", key=key)
        assert (await ruth.get()).json()["notebook"] == []


@in_a_loop
async def test_no_page_is_replaced_unawares(tmp_path):
    async with visiting(tmp_path, LURKING) as gm:
        was = (await page_called(gm, "The letter")).html.article
        edit = {"key": was["data-key"], "version": was["data-version"], "title": "The letter"}
        assert "yours already" in (await do(gm, "write", title="the LETTER", text="New")).text
        assert (await do(gm, "write", text="One", **edit)).is_success
        assert "changed while" in (await do(gm, "write", text="Two", **edit)).text
        await do(gm, "write", text="Two", overrule=True, **edit)
        assert [page["text"] for page in (await gm.get()).json()["notebook"]] == ["Two"]


@in_a_loop
async def test_a_search_finds_only_what_the_seat_sees(tmp_path):
    async with visiting(tmp_path, LURKING) as gm:
        ruth, doc = await gm.other(gm.tokens["Ruth"]), await gm.other(gm.tokens["Doc"])
        await do(gm, "whisper", who="GM", hearers=["Ruth"], text="A grey héron -- rolled 3")
        await gm.play("Doc: say -- No heron here", "GM: say -- A heron, undone", "GM: undo")
        found = [await search(each, "HERON") for each in (gm, ruth, doc)]
        assert [(len(f.texts("[data-page]")), len(f.texts(".told"))) for f in found] == [
            (1, 2),
            (0, 2),
            (0, 1),
        ]
        assert (await search(ruth, "heron grey")).texts("blockquote") == [
            "A grey héron -- rolled 3"
        ]


@in_a_loop
async def test_a_move_sends_nothing_of_the_notebook_unless_it_changed(tmp_path):
    async with visiting(tmp_path, LURKING) as gm:
        table, screen = await gm.host.table(gm.table), PageUpdates()

        async def parts_after(line):
            await gm.play(line)
            return json.loads(screen.update(table.log.head - 1, View(table, TERMINAL))[0])["parts"]

        assert "heron" not in str(await parts_after("GM: say -- One"))
        assert "notebook" not in await parts_after("GM: say -- Two")
        for line in ("Ruth: note Clue -- Mud", "GM: set Ruth name Naomi", "GM: undo 2"):
            assert "notebook" in await parts_after(line)


@in_a_loop
async def test_a_scene_is_prepared_from_picks_and_edited_without_loss(tmp_path):
    picks = {"0.kind": "Cool", "0.side": "Tall Man", "0.others": ["Doc", "Ruth"]}
    async with visiting(tmp_path, LURKING) as gm:
        form = await gm.open("scene")
        told = await form.press("Save the scene", title="Gate", text="A hat.", **{"0.kind": "Cool"})
        assert "still needs “Going first”" in told.alert
        assert told.texts("#text") == ["A hat."]
        more = {"cast": "Tall Man", "before": "GM: scene", "after": "GM: say -- Well?"}
        await told.press("Save the scene", **picks, **more, **{"0_said": "Her name?"})
        (scene,) = (await gm.get()).json()["scenes"]
        assert scene["script"] == [
            "GM: scene",
            "GM: conflict cool Tall Man vs Doc, Ruth -- Her name?",
            "GM: say -- Well?",
        ]
        key = str((await gm.screen())["scenes"][0]["id"])
        await do(gm, "run", key=key)
        assert (await gm.screen())["scenes"][0]["played"]
        form = await gm.open(f"scene?key={key}")  # in the middle of its fight
        ticked = [box["value"] for box in form.html.select("[checked]")]
        assert ticked == ["", "Tall Man", "Cool", "Tall Man", "Doc", "Ruth"]
        await form.press("Save the scene", text="No hat.", **picks)
        assert (await gm.get()).json()["scenes"] == [scene | {"text": "No hat.", "played": True}]
        assert "changed while" in (await form.press("Save the scene", text="Stale")).alert
        await form.press("Scrap")
        assert (await gm.get()).json()["scenes"] == []


@in_a_loop
async def test_a_fight_may_be_several_moves(tmp_path):
    async with visiting(tmp_path, PULP) as gm:
        form = await gm.open("scene")
        await form.press("Save the scene", title="Roof", **{"0.name": "Baron", "2.name": "Fire"})
        (scene,) = (await gm.get()).json()["scenes"]
        assert scene["script"] == ["GM: threat Baron", "GM: threat Fire"]


@in_a_loop
async def test_a_fight_may_have_four_sides_and_nobody_on_two(tmp_path):
    sides = {"0.kind": "Blood", "0.side": "Ruth", "0.others": "Doc", "0.third": "June"}
    async with visiting(tmp_path, TOWN) as gm:
        form = await gm.open("scene")
        told = await form.press("Save the scene", title="Brawl", **sides, **{"0.more": "Doc"})
        assert "two sides" in told.alert
        await form.press("Save the scene", title="Brawl", **sides, **{"0.more": "Tall Man"})
        (scene,) = (await gm.get()).json()["scenes"]
        assert scene["script"] == ["GM: conflict blood Ruth vs Doc vs June vs Tall Man"]


@in_a_loop
async def test_the_gm_sees_what_is_unseen_and_the_table_as_a_player_does(tmp_path):
    async with visiting(tmp_path, LURKING) as gm:
        ruth, doc = await gm.other(gm.tokens["Ruth"]), await gm.other(gm.tokens["Doc"])
        await do(ruth, "throw", who="Ruth", text="2d6 + 1", private=True)
        here = f"/t/{gm.table}"
        own, as_ruth = await gm.screen(), await gm.open(f"{here}?as=player:Ruth")
        assert own["entries"][-1]["audience"] == "only Ruth and you"
        assert {"name": "Tall Man", "npc": True, "unseen": "hidden"} in own["cast"]
        assert "what Ruth sees" in as_ruth.texts("#viewing-as")[0]
        assert await gm.screen("player:Ruth") == await ruth.screen()
        assert "2d6+1 privately" in as_ruth.reply.text
        assert "Tall Man" not in as_ruth.reply.text
        assert "2d6+1 privately" not in (await doc.open(f"{here}?as=player:Ruth")).reply.text
        sent = {"action": "throw", "who": "Ruth", "text": "d6"}
        assert (await gm.http.post(f"{here}/do?as=player:Ruth", json=sent)).status_code == 403
        await do(gm, "reveal", who="Tall Man")
        assert "Tall Man" in (await ruth.open(here)).reply.text


@in_a_loop
async def test_a_rewind_names_all_that_it_takes_and_a_redo_all_that_it_puts_back(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        await ruth.play("Ruth: say -- Hm.", "Ruth: note Diary privately -- Mine.")
        await gm.play("GM: prepare Barn -- Dark.", "GM: chat -- brb", "GM: whisper Ruth -- Run.")
        asked = (await gm.open("rewind?to=1")).reply.json()
        assert asked["what"] == ["Ruth: “Hm.”", "The GM whispered to Ruth: “Run.”"]
        assert not (await gm.open("redo")).reply.is_success
        await gm.play(asked["line"])
        assert (await gm.open("redo")).reply.json()["what"] == asked["what"]
        assert (await ruth.open("redo")).reply.status_code == 403


@in_a_loop
async def test_a_scene_is_restored_from_its_page(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        await gm.play("GM: prepare Barn -- Dark.", "GM: prepare Barn -- Darker.", "GM: scrap Barn")
        ((key, _),) = (await gm.screen())["scrapped"]
        link = f"/t/{gm.table}/scene?key={key}"
        ruth = await gm.other(gm.tokens["Ruth"])
        assert (await ruth.http.post(link.replace("?", "/restore?"))).status_code == 403
        for button, text in (("Restore it", "Darker."), ("Restore version 1", "Dark.")):
            await (await gm.open(link)).press(button)
            assert (await gm.get()).json()["scenes"][-1]["text"] == text


@in_a_loop
async def test_a_scenes_page_lists_its_last_versions_and_each_keeps_its_moves(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("fracas.web.pages.campaign.scenes._VERSIONS", 2)
    async with visiting(tmp_path, TOWN) as gm:
        script = 'GM: prepare Barn {{script: ["GM: say -- Take {}."]}} -- Dark.'
        await gm.play(*map(script.format, range(1, 5)))
        page = await gm.open(f"/t/{gm.table}/scene?key=0")
        assert "Take 2." in page.reply.text and "Take 1." not in page.reply.text
        await page.press("Restore version 2")
        assert (await gm.get()).json()["scenes"][0]["script"] == ["GM: say -- Take 2."]
        await gm.play("GM: restore scene Barn version 1")
        assert (await gm.get()).json()["scenes"][0]["script"] == ["GM: say -- Take 1."]


@in_a_loop
async def test_a_page_whose_title_says_privately_is_not_published_unasked(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        written = {"action": "write", "title": "Twist (privately)", "text": "Pell."}
        reply = await gm.http.post(f"/t/{gm.table}/do", json=written)
        assert "Tick Private" in reply.json()["error"]["message"]
        assert "Pell" not in (await gm.get()).text
