"""The invitation, people's names, and the forms for drafts."""

import asyncio
import json

import pytest
from playwright.sync_api import expect

from fracas.hosting.solo import play_scripted
from fracas.scenario.bundled import bundled
from fracas.table.view import View
from fracas.web.live import presence
from tests.casts import TOWN
from tests.sizes import slow
from tests.store.hosts import hosting, in_a_loop, new_table
from tests.table.pictures import photo
from tests.web.visitors import visiting

EMPTY = {"game": "ill-harvest", "title": "Dust"}
PORTRAIT = {"portrait": ("me.png", photo())}


async def invited(gm):
    return await gm.other((await gm.open("seats")).link("Invitation link"))


async def joined(gm, files=None, **typed):
    guest = await invited(gm)
    await (await guest.open("join")).press("Join the table", files, **typed)
    return guest


async def people(visitor):
    return [(each["name"], *each["characters"]) for each in (await visitor.screen())["people"]]


@in_a_loop
async def test_people_have_names_that_no_log_holds(tmp_path):
    async with visiting(tmp_path, EMPTY) as gm:
        ann = await joined(gm, person="Annick", name="Ruth")
        await joined(gm, name="Doc")
        assert await people(ann) == [("GM",), ("Annick", "Ruth"), ("Doc", "Doc")]
        for taken in ("annick", "gm"):
            form = await (await invited(gm)).open("join")
            refused = await form.press("Join the table", person=taken, name="June")
            assert "already" in refused.alert and refused.form("Join the table")[1]["name"] == [
                "June"
            ]

        await (await gm.open("seats")).press("Save your name", person="Zoë")
        await (await ann.open("seats")).press("Save your name", person="Nicky")
        await ann.play("Ruth: edit {name: Ruthie}")
        assert "Nicky" not in (await gm.get("/export")).text
        await (await gm.open("seats")).press("Reissue for Ruthie")
        assert await people(gm) == [("Zoë",), ("Nicky", "Ruthie"), ("Doc", "Doc")]
        stored = gm.host.store.load(gm.table).seats
        assert {seat.name for seat in stored} == {"Zoë", "Nicky", ""}


def test_a_page_hears_who_connects_and_leaves_and_a_preview_is_nobody(shared_server):
    table = shared_server.table(TOWN)

    def changes(socket):
        update = json.loads(next(text for text in socket if text))
        return {each["name"]: each["connected"] for each in update["items"]["people"].values()}

    with table.socket("Doc") as doc:
        next(iter(doc))
        with table.socket("GM", "?as=spectator"), table.socket("GM", "?as=player:June"):
            with table.socket("Ruth"):
                assert changes(doc) == {"Ruth": True}
            assert changes(doc) == {"Ruth": False}


@in_a_loop
async def test_a_page_with_no_socket_is_connected_and_hears_of_others(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])

        async def status(visitor, dots):
            page = await visitor.open(f"update?after=0&if_new=true&connected={dots}")
            return page.reply.status_code

        assert [await status(gm, "0000"), await status(gm, "1000")] == [200, 204]
        assert [await status(ruth, "1100"), await status(gm, "1000")] == [204, 200]


@pytest.mark.parametrize("database", ["sqlite", *slow("postgresql")], indirect=True)
@in_a_loop
async def test_processes_tell_one_another_who_is_connected(database, monkeypatch):
    monkeypatch.setattr(presence, "SHARE_SECONDS", 0.01)
    async with hosting(database) as one, hosting(database) as other, asyncio.timeout(60):
        table = await one.table(await new_table(one))
        here, there = presence.Presence(one), presence.Presence(other)
        sharing = [asyncio.create_task(each.keep_sharing()) for each in (here, there)]

        async def until_shown(connected):
            while (await other.table(table.id)).people[0].connected != connected:
                await asyncio.sleep(0.01)

        with here.following(View(table, next(s for s in table.seats if s.role == "gm"))):
            await until_shown(True)
        await until_shown(False)
        assert other.store.presence.elsewhere("nobody") == {}
        for task in sharing:
            task.cancel()


@in_a_loop
async def test_the_invitation_has_the_gms_pitch_and_examples_and_who_has_joined(tmp_path):
    async with visiting(tmp_path, EMPTY) as gm:
        options = await gm.open("options")
        refused = await options.press("Save", pitch="Bread.", example_traits="A\na", hints="on")
        assert "twice" in refused.alert and len(await gm.log()) == 1
        await options.press("Save", pitch="<b>Bread.</b>", example_traits="Proud, Poor\nKind")
        await joined(gm, person="Ann", name="Ruth")
        page = await (await invited(gm)).open("join")
        assert page.texts(".pitch .prose") == ["<b>Bread.</b>"]
        assert page.texts("[data-example]") == ["Proud, Poor", "Kind"]
        assert page.texts("#roll li") == ["GM runs the game", "Ann plays Ruth"]


@in_a_loop
async def test_a_ready_made_character_joins_the_story_only_when_taken(tmp_path):
    async with visiting(tmp_path, EMPTY) as gm:
        await gm.play("GM: suggest {characters: [{name: June, cool: 4}, {name: Doc, blood: 2}]}")
        first, second = [await (await invited(gm)).open("join") for _ in range(2)]
        await first.press("Play June")
        assert "already plays" in (await second.press("Play June")).alert
        form = await second.press("Start from Doc this", person="Bo")
        await form.press("Join the table", name="Vet")
        cast = (await gm.get()).json()["characters"]
        found = {name: (each["cool"], each["blood"], each["draft"]) for name, each in cast.items()}
        assert found == {"June": (4, 3, True), "Vet": (3, 2, True)}
        assert await people(gm) == [("GM",), ("June", "June"), ("Bo", "Vet")]


@in_a_loop
async def test_a_player_edits_their_draft_and_then_only_its_notes_and_picture(tmp_path):
    async with visiting(tmp_path, EMPTY) as gm:
        ann = await joined(gm, name="Ruth")
        form = await ann.open("sheet?of=Ruth")
        await form.press("Save", cool="9", traits=["Axe"], rating_traits=["12"])
        assert "Largest Trait 12 (at most 3)" in (await gm.open("seats")).texts("#roll .bad")
        assert [each["draft"] for each in (await gm.screen())["cast"]] == [True]

        stale = await ann.open("sheet?of=Ruth")
        await (await gm.open("seats")).press("Accept Ruth")
        refused = await stale.press("Save", blood="5", notes="Tall.")
        assert "not a draft" in refused.alert and refused.form("Save")[1]["blood"] == ["5"]
        form = await ann.open("sheet?of=Ruth")
        assert "cool" not in form.form("Save")[1]
        await form.press("Save", PORTRAIT, notes="Tall.")
        (sheet,) = (await gm.screen())["sheets"]
        assert sheet["notes"] == "Tall." and sheet["picture"]
        await (await gm.open("seats")).press("Hand back Ruth")
        assert (await ann.sheet("Ruth"))["draft"]


@in_a_loop
async def test_a_form_that_renames_can_be_sent_twice_and_one_overtaken_loses_nothing(tmp_path):
    async with visiting(tmp_path, EMPTY) as gm:
        ann = await joined(gm, name="Ruth")
        form, stale = [await ann.open("sheet?of=Ruth") for _ in range(2)]
        for _ in range(2):
            assert (await form.press("Save", name="Ruthie")).reply.status_code == 303
        refused = await stale.press("Save", notes="Tall.")
        assert "Ruthie" in refused.alert
        await refused.press("Save")
        assert [(s["name"], s["notes"]) for s in (await gm.screen())["sheets"]] == [
            ("Ruthie", "Tall.")
        ]


@in_a_loop
async def test_the_front_page_serves_an_evenings_cover_and_no_other_picture(tmp_path):
    async with visiting(tmp_path) as me:
        evening = bundled()["harlan-crossing"].scenario
        shown = [image["src"] for image in (await me.open("/")).html.select(".evening img")]
        assert f"/covers/{evening.picture}" in shown
        served = [p for p in evening.pictures if (await me.http.get(f"/covers/{p}")).is_success]
        assert served == [evening.picture] != list(evening.pictures)


@in_a_loop
async def test_a_new_character_takes_a_portrait_and_outlives_a_bad_one(tmp_path):
    async with visiting(tmp_path, EMPTY) as gm:
        await (await gm.open("add")).press("Add to the story", PORTRAIT, name="Owl")
        assert (await gm.sheet("Owl"))["picture"]
        ann = await invited(gm)
        junk = {"portrait": ("me.png", b"x" * 300_000)}
        refused = await (await ann.open("join")).press("Join the table", junk, name="Ruth")
        assert "saved, but not the picture" in refused.alert
        await refused.press("Save", PORTRAIT)
        assert (await ann.sheet("Ruth"))["picture"]
        assert "Owl" not in json.dumps(await ann.screen())


@in_a_loop
async def test_the_front_page_has_each_game_once_and_goes_on_from_the_lessons_done(tmp_path):
    async with visiting(tmp_path) as me:
        for number in (2, 1):
            started = await me.http.post(f"/learn/turbopulp/{number}")
            me.table = started.headers["location"].split("/")[2]
        assert not (await me.open("/")).texts(".done")
        await me.play("roll Ferocity")
        await play_scripted(me.host, me.table)
        page = await me.open("/")
        assert page.texts("h2, h3").count("TurboPulp") == 1
        assert page.texts("li:has(.done) button") == ["Roll your best skill"]
        assert page.form("Go on to lesson 2 of TurboPulp")[0]["formaction"] == "/learn/turbopulp/2"


@pytest.mark.slow
def test_examples_and_steppers_fill_the_form_and_the_budget_follows(shared_server, screens):
    table, player = shared_server.table(TOWN), screens(shared_server)
    player.sit(table, "Ruth").page.goto(f"/t/{table.id}/join")
    page, budget = player.page, player.page.locator("#budget")
    page.get_by_label("Name", exact=True).fill("Newt")
    for example in page.locator("[data-example]").all()[:5]:
        example.click()
    expect(budget.locator(".bad")).to_have_text("Trait dice 10 of 8")
    player.check()
    page.locator("[data-example]").first.click()
    page.locator("[data-step='-1']").first.click()
    expect(budget).to_have_text("Budget Stats 8 of 9 Trait dice 8 of 8")
    player.click("Join the table")
    expect(page.locator("#table")).to_be_attached()
    assert table.state()["characters"]["Newt"]["cool"] == 2
