"""Between fights the story is the table, and one composer sends all that is typed."""

import pytest
from playwright.sync_api import expect

from tests.web.screens import DESKTOP

pytestmark = pytest.mark.slow

STAKES = "Does she give up the letter?"
TOWN = {
    "game": "ill-harvest",
    "characters": [
        {"name": "Ruth", "traits": {"Grit": 3}},
        {"name": "Doc"},
        {"name": "Mrs Voss", "npc": True, "traits": {"Kindly": 3}, "secret": "She baked it."},
        {"name": "Sheriff", "npc": True},
    ],
    "scenes": [{"title": "The co-op", "text": "There is new bread.", "cast": ["Mrs Voss"]}],
}


def size_of(locator):
    return locator.evaluate("each => parseFloat(getComputedStyle(each).fontSize)")


def test_an_evening_of_talk_and_the_fight_that_rises_over_it(screens, shared_server):
    table = shared_server.table(TOWN)
    gm = screens(shared_server, size=DESKTOP).sit(table, "GM")
    ruth = screens(shared_server).sit(table, "Ruth")
    log = ruth.page.locator("#log")
    expect(gm.page.locator("#opening")).to_contain_text("Invite your players")
    gm.click("First scene: The co-op")

    expect(ruth.page.locator(".kicker")).to_have_text("The co-op")
    expect(ruth.page.locator(".present b")).to_have_text(["Ruth", "Doc", "Mrs Voss"])
    expect(ruth.page.locator(".present .dot.on")).to_have_count(1)
    expect(ruth.page.locator("#move-panel")).to_be_hidden()
    expect(gm.page.locator("#opening")).to_be_hidden()
    expect(ruth.sheet("Sheriff")).to_be_attached()
    ruth.send("I have a letter.")
    expect(ruth.page.locator("#talk-text")).to_be_empty()
    ruth.send("2d6", "Dice")
    expect(log.locator(".die")).to_have_count(2)
    ruth.send("back in five", "Chat")
    expect(log.locator(".chat")).to_be_visible()
    ruth.page.get_by_label("Fold chat away").check()
    expect(log.locator(".chat")).to_be_hidden()
    assert size_of(log.get_by_text("I have a letter.")) > size_of(log.get_by_text("2d6"))
    ruth.check()
    gm.check()

    # A fight does not take the composer from one who is typing.
    ruth.page.get_by_label("Say", exact=True).check()
    ruth.page.locator("#talk-text").fill("I was about ")
    sides = ("Going first", "Ruth"), ("Against", "Mrs Voss")
    gm.do("GM", "Open a conflict", "Cool", *sides, say=STAKES)
    expect(ruth.page.locator(".stakes")).to_have_text(STAKES)
    ruth.page.keyboard.type("to say")
    expect(ruth.page.locator("#talk-text")).to_have_value("I was about to say")
    expect(
        gm.page.locator(".masthead, .pane").get_by_text(STAKES).filter(visible=True)
    ).to_have_count(1)

    table.play("GM: end")
    expect(ruth.page.locator(".figure, .stakes")).to_have_count(0)
    expect(ruth.page.locator("#talk-text")).to_be_visible()


def test_nothing_meant_for_a_few_is_said_aloud(screens, shared_server):
    table = shared_server.table(TOWN)
    ruth = screens(shared_server).sit(table, "Ruth")
    box = ruth.page.locator("#talk-text")
    box.press_sequentially("/whisper GM -- first")
    ruth.click("Send")
    ruth.sees(1)

    ruth.send("second", "Whisper")
    expect(ruth.page.locator("#composer .refusal")).to_have_text("Choose who hears it.")
    ruth.page.locator("#hearers").get_by_label("GM").check()
    ruth.page.reload()
    expect(box).to_have_value("second")
    ruth.click("Send")
    ruth.sees(2)

    ruth.page.get_by_label("Say", exact=True).check()
    box.fill("  /roll 2d6")
    ruth.click("Send")
    expect(ruth.page.locator("#log .die")).to_have_count(2)
    assert [entry["narration"] for entry in table.log("GM") if entry["narration"]] == [
        "first",
        "second",
    ]
    assert not [entry for entry in table.log("Doc") if entry["narration"]]


def test_habits_from_a_chat_and_what_a_new_scene_resets(screens, shared_server):
    pages = [{"title": "Clues", "text": "None.", "open": True}]
    table = shared_server.table(TOWN | {"notebook": pages})
    gm, ruth = (screens(shared_server).sit(table, seat) for seat in ("GM", "Ruth"))
    ruth.send("/me waves")
    expect(ruth.page.locator("#log i.words")).to_have_text("waves")
    expect(ruth.page.get_by_label("Say", exact=True)).to_be_checked()
    for dice, typed, way in ((2, "2d6", "Say"), (3, "!r d20", "Chat")):
        ruth.send(typed, way)
        expect(ruth.page.locator("#log .die")).to_have_count(dice)
        expect(ruth.page.locator("#talk-text")).to_be_empty()

    gm.page.get_by_label("Who speaks").select_option("Sheriff")
    table.play("GM: note Deed privately -- Forged.", "GM: share Deed", "GM: run The co-op")
    expect(gm.page.get_by_label("Who speaks")).to_have_value("GM")
    expect(ruth.page.locator("#handout")).to_have_text("Read “Deed”")


def test_one_who_has_scrolled_back_is_told_of_new_lines(screens, shared_server):
    table = shared_server.table(TOWN | {"script": "GM: say -- The wind drops.\n" * 30})
    page = screens(shared_server).sit(table, "Ruth").page
    expect(page.locator("#log li").last).to_be_in_viewport()
    page.locator("#scroll").hover()
    page.mouse.wheel(0, -5000)
    expect(page.locator("#log li").last).not_to_be_in_viewport()
    expect(page.locator("#latest")).to_be_hidden()
    table.play("GM: say -- Ruth, what do you do?")
    expect(page.locator("#latest")).to_be_in_viewport()
    page.locator("#latest").click()
    expect(page.locator("#log").get_by_text("what do you do?")).to_be_in_viewport()
    expect(page.locator("#latest")).to_be_hidden()


def test_the_gms_whisper_names_its_hearers_and_ends_with_the_episode(screens, shared_server):
    table = shared_server.table(TOWN)
    gm = screens(shared_server).sit(table, "GM")
    gm.page.get_by_label("Whisper", exact=True).check()
    gm.page.locator("#hearers").get_by_label("Ruth").check()
    table.play("GM: run The co-op")
    gm.sees(1)
    expect(gm.page.locator("#talk-text")).to_have_attribute("placeholder", "To Ruth only")
    table.play("GM: episode")
    expect(gm.page.get_by_label("Say", exact=True)).to_be_checked()


def test_an_undo_that_leaves_no_move_goes_back_to_the_talk(screens, shared_server):
    ruth = screens(shared_server).sit(shared_server.table(TOWN), "Ruth")
    ruth.send("Oops.")
    ruth.click("Undo…")
    ruth.click("Undo")
    ruth.agree()
    expect(ruth.page.locator("#talk-text")).to_be_visible()
    expect(ruth.page.locator("#move-panel")).to_be_hidden()


def test_a_lone_move_between_fights_opens_on_its_form(screens, shared_server):
    table = shared_server.table(TOWN | {"script": "GM: set Ruth cool 2"})
    ruth = screens(shared_server).sit(table, "Ruth")
    expect(ruth.page.locator("#move-panel")).to_be_hidden()
    ruth.click("Force the Question")
    expect(ruth.page.get_by_role("group", name="Stat")).to_be_visible()
    expect(ruth.page.get_by_role("button", name="Force the Question")).to_have_count(1)
