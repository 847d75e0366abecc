"""What the pages put in front of a group, as a prepared evening goes on."""

import pytest

from fracas.scenario.bundled import bundled
from tests.secrecy.listening import serving
from tests.secrecy.test_reviews import links, real_lab
from tests.store.hosts import in_a_loop
from tests.table.pictures import photo
from tests.web.test_campaign_pages import LURKING, do, page_called
from tests.web.visitors import visiting

GATE = "GM: conflict cool Tall Man vs Ruth -- Her name?"


@in_a_loop
async def test_a_page_is_renamed_but_never_over_another(tmp_path):
    async with visiting(tmp_path, LURKING) as gm:
        await gm.play("GM: note Map -- North.", "Ruth: note Tracks -- Mud.")
        was = (await page_called(gm, "Map")).html.article
        edit = {"key": was["data-key"], "version": was["data-version"], "text": "South."}
        assert "yours already" in (await do(gm, "write", title="the letter", **edit)).text
        assert "by Ruth" in (await do(gm, "write", title="Tracks", **edit)).text
        assert "one at a time" in (await do(gm, "write", title="X", private=True, **edit)).text
        assert "for its author" in (await gm.move("Doc: rename Map as Mine")).text
        await do(gm, "write", title="Map as drawn", **edit)
        await gm.play("GM: rename The letter as The heron")
        doc = await gm.other(gm.tokens["Doc"])
        pages = [(page["title"], page["text"]) for page in (await doc.get()).json()["notebook"]]
        assert pages == [("Map as drawn", "South."), ("Tracks", "Mud.")]
        (told,) = (await doc.screen())["entries"][-1]["story"]
        assert told["text"] == "The GM renamed the page “Map” as “Map as drawn”."
        assert (await page_called(gm, "The heron")).texts(".markdown em") == ["heron"]


@in_a_loop
async def test_a_renamed_scene_keeps_its_place_and_stays_played(tmp_path):
    scenes = [{"title": "One", "text": "A."}, {"title": "Two", "text": "B."}]
    async with visiting(tmp_path, LURKING | {"scenes": scenes, "script": "GM: run One"}) as gm:
        key = (await gm.screen())["scenes"][0]["id"]
        form = await gm.open(f"scene?key={key}")
        told = await form.press("Save the scene", title="two")
        assert "is a scene already" in told.alert
        await form.press("Save the scene", title="First")
        listed = [(each["title"], "played" in each) for each in (await gm.screen())["scenes"]]
        assert listed == [("First", True), ("Two", False)]
        assert "no prepared scene" in (await gm.move("GM: prepare X {was: One} -- C.")).text


@in_a_loop
async def test_the_recap_offers_the_first_evening_and_a_copy_without_secrets(tmp_path):
    async with visiting(tmp_path, LURKING) as gm:
        await gm.play("GM: say -- Dusk.", "GM: whisper Ruth -- Psst.", "GM: episode -- Next")
        await gm.play("GM: say -- Dawn.")

        async def follow(page, words):
            return await gm.open("recap" + page.html.find("a", string=words)["href"])

        first = await follow(await gm.open("recap"), "This episode alone")
        assert first.texts(".book > .prose") == ["Dusk.", "The GM, whispering to Ruth: “Psst.”"]
        assert (await follow(first, "what everyone saw")).texts(".book > .prose") == ["Dusk."]


@in_a_loop
async def test_a_saved_picture_is_pointed_out_and_is_no_part_of_the_recap(tmp_path):
    async with visiting(tmp_path, LURKING) as gm:
        sending = {"data": {"of": "Doc"}, "files": {"file": ("doc.png", photo())}}
        reply = await gm.http.post(f"/t/{gm.table}/pictures", **sending)
        place = reply.headers["location"].partition("#")[2]
        assert (await gm.open("pictures")).texts(f"#{place} figcaption > span") == ["Doc"]
        assert "picture" not in (await gm.open("recap")).texts(".book")[0]


@in_a_loop
async def test_a_review_follows_the_players_though_the_foe_went_first(tmp_path, monkeypatch):
    async with serving(tmp_path, monkeypatch, LURKING) as gm:
        real_lab(monkeypatch)
        await gm.play(GATE, "GM: end for Ruth")
        page = await gm.open((await links(gm))[0])
        assert page.texts("h2")[0].startswith("A win for Ruth")
        assert page.texts(".chance b")[-1] == "100%"


@in_a_loop
async def test_a_tables_columns_are_aligned_without_inline_styles(tmp_path):
    async with visiting(
        tmp_path, LURKING | {"notebook": [{"title": "Way", "text": "| Miles |\n| --: |\n| 3 |"}]}
    ) as gm:
        drawn = (await page_called(gm, "Way")).reply.text
    assert '<td class="right">3' in drawn
    assert "style" not in drawn


@pytest.mark.parametrize("name", ["harlan-crossing", "sky-reliquary"])
def test_the_gms_page_breaks_no_sentence(name):
    page = bundled()[name].scenario.papers["notebook"][0]
    assert not [line for line in page["text"].splitlines() if line.strip()[:1].islower()]
