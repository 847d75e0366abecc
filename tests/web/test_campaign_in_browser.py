"""An evening's paperwork, on two phones."""

import pytest
from playwright.sync_api import expect

from tests.web.test_campaign_pages import LURKING

PHONE = {"width": 390, "height": 844}


@pytest.mark.slow
def test_a_page_a_whisper_and_a_scene(screens, shared_server):
    table = shared_server.table(LURKING)
    gm = screens(shared_server, size=PHONE).sit(table, "GM")
    ruth = screens(shared_server, size=PHONE).sit(table, "Ruth")

    ruth.tab("Notes").click("New page")
    ruth.page.get_by_label("Title").fill("Tracks")
    ruth.page.get_by_label("Page", exact=True).press_sequentially("Three ")
    gm.tab("Notes").page.get_by_role("button", name="The letter").click()
    gm.click("Show everyone")
    gm.agree()
    ruth.sees(1)
    ruth.page.keyboard.type("toes")
    expect(ruth.page.get_by_label("Page", exact=True)).to_have_value("Three toes")
    ruth.click("Save the page")
    expect(ruth.page.locator("#contents b")).to_have_text(["Tracks", "The letter"])
    ruth.page.get_by_role("button", name="The letter").click()
    expect(ruth.page.locator(".markdown em")).to_have_text("heron")
    ruth.check()

    ruth.tab("Story").page.get_by_label("Whisper", exact=True).check()
    ruth.page.locator("#hearers").get_by_label("Doc").check()
    ruth.send("Run.", "Whisper")
    expect(gm.page.locator("#log .private")).to_contain_text("Ruth whispered to Doc Run.")
    expect(gm.page.locator("#log .private time")).to_contain_text(":")

    gm.tab("GM").follow("Prepare a scene")
    gm.page.get_by_label("Title").fill("At the gate")
    gm.page.get_by_label("Text to read out").fill("He takes off his hat.")
    for group, pick in (("Kind", "Cool"), ("Going first", "Tall Man"), ("Against", "Ruth")):
        gm.page.get_by_role("group", name=group).get_by_label(pick).check()
    expect(gm.page.locator(".weighed")).to_contain_text("The players win ")
    gm.page.evaluate("scrollTo(0, document.body.scrollHeight)")  # no field is then under Save
    gm.check()
    gm.click("Save the scene")
    gm.tab("Table").click("First scene: At the gate")
    expect(gm.page.get_by_role("dialog", name="To read out")).to_contain_text("off his hat.")
    gm.click("Close")
    expect(gm.page.locator("#prompter")).to_be_hidden()
    expect(ruth.figure("Tall Man")).to_be_attached()
    expect(ruth.page.locator("#status")).to_contain_text("He takes off his hat.")


def test_a_handout_is_private_until_shown_and_then_one_tap_away(screens, shared_server):
    table = shared_server.table(LURKING | {"script": "GM: conflict cool Ruth vs Doc"})
    gm = screens(shared_server, size=PHONE).sit(table, "GM")
    ruth = screens(shared_server, size=PHONE).sit(table, "Ruth")
    expect(gm.page.locator('#speaker [value="Tall Man"]')).to_have_text("Tall Man (reveals them)")

    gm.tab("Notes").click("New page")
    gm.page.get_by_label("Title", exact=True).fill("Mop")
    gm.page.get_by_label("Page", exact=True).fill("North.")
    gm.click("Save the page")
    gm.page.get_by_role("button", name="Mop private").click()
    gm.click("Edit")
    gm.page.get_by_label("Title", exact=True).fill("Map")
    gm.click("Save the page")
    expect(gm.page.locator("#contents b")).to_have_text(["The letter", "Map"])
    gm.page.get_by_role("button", name="Map private").click()
    gm.click("Show everyone")
    gm.agree()

    expect(ruth.page.locator("#new-pages")).to_have_text("1")
    gm.sees(4)
    expect(gm.page.locator("#unread, #new-pages")).to_have_text(["", ""])  # their own doing
    ruth.click("Read “Map”")
    expect(ruth.page.locator(".markdown")).to_have_text("North.")
    expect(ruth.page.locator(".commit")).to_be_hidden()  # it is her turn, but she is reading
    ruth.page.locator(".ask").click()
    expect(ruth.page.locator(".commit")).to_be_visible()
    expect(ruth.page.locator("#handout")).to_be_hidden()


def test_a_prepared_fight_starts_as_the_scenes_foes_against_the_players(screens, shared_server):
    gm = screens(shared_server, size=PHONE).sit(shared_server.table(LURKING), "GM")
    gm.tab("GM").follow("Prepare a scene")

    def box(group, label):
        return gm.page.get_by_role("group", name=group).get_by_label(label)

    box("Your characters", "Tall Man").check()
    box("Kind", "Blood life and limb").check()
    expect(box("Going first", "Tall Man")).to_be_checked()
    expect(box("Against", "the players")).to_be_checked()
    expect(gm.page.locator(".weighed")).to_contain_text("The players win ")
    box("Against", "the players").uncheck()
    box("Kind", "Cool").check()
    expect(box("Against", "the players")).not_to_be_checked()
