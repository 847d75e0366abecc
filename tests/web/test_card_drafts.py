"""What is picked and typed outlives a closed tab, but not its scene."""

import pytest
from playwright.sync_api import expect

from tests.casts import CHALLENGED, DUEL, PULP, TOWN
from tests.web.screens import DESKTOP

DECK = PULP | {
    "real-dice": True,
    "script": [
        "GM: set threat 9",
        "GM: threat Deckhand",
        "GM: threat Deckhand",
        "GM: threat Baron",
    ],
}
BOXES = ("textarea[name=told]", "#talk-text", "#page-title", "#page-text")


def reopen(screen, path):
    """Close the tab, and come back in a new one."""
    screen.page.close()
    screen.page = screen.context.new_page()
    screen.page.on("pageerror", lambda error: screen.faults.append(str(error)))
    screen.page.on("dialog", lambda dialog: dialog.accept())
    screen.page.goto(path)
    return screen.page


def written(page):
    expect(page.locator("form.move")).to_be_attached()
    return [page.locator(box).input_value() for box in BOXES]


def stored(page):
    return page.evaluate("JSON.stringify(localStorage)")


def test_a_target_stays_for_the_conflict_and_no_other_takes_its_place(screens, shared_server):
    table = shared_server.table(DECK)
    mara = screens(shared_server).sit(table, "Mara")
    mara.do("Mara", "Roll", "Baron", "Ferocity", rolled="1 1")
    card = mara.card("Mara")
    expect(card.get_by_label("Baron")).to_be_checked()

    mara.prepare("Mara", "Roll", "Ferocity", say="Have at you!")
    table.play("GM: end won", "GM: threat Deckhand", "GM: threat Deckhand", "GM: threat Baron")
    expect(card.get_by_label("Narration")).to_have_value("")
    expect(card.get_by_label("Deckhand", exact=True)).to_be_checked()
    expect(card.get_by_label("Ferocity")).not_to_be_checked()

    mara.prepare("Mara", "Roll", "Ferocity")
    held = []
    mara.page.route("**/moves", lambda route: held.append(route))
    with mara.page.expect_request("**/moves"):
        card.locator(".commit").click()
    fell = table.play("Ivo: roll Audacity against Deckhand rolled 1 1", "GM: threat Deckhand")
    mara.sees(fell["seq"])
    held[0].continue_()
    expect(card.locator(".refusal")).to_contain_text("“Deckhand” can no longer be picked")
    expect(card.locator(".cost")).to_have_text("Tap a target.")
    assert card.inner_text().count("can no longer") == 1
    assert table.state()["seq"] == fell["seq"]


def test_a_draft_ends_with_its_challenge_and_its_words_can_be_had_back(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    ruth = screens(shared_server).sit(table, "Ruth")
    ruth.prepare("Ruth", "Answer", dice=[4], say="I duck.")
    ruth.page.goto("about:blank")
    table.play("GM: undo", "Tall Man: challenge Ruth with 2")
    ruth.page.goto(f"/t/{table.id}")
    card = ruth.card("Ruth")
    expect(card.get_by_label("Narration")).to_have_value("")
    expect(card.locator(".pick-die :checked")).to_have_count(0)
    ruth.more(card, "Bring back unsent words")
    expect(card.get_by_label("Narration")).to_have_value("I duck.")


@pytest.mark.slow
def test_a_draft_ends_with_its_scene(screens, shared_server):
    table = shared_server.table(TOWN)
    gm = screens(shared_server).sit(table, "GM")
    card = gm.prepare("GM", "Open a conflict", "Blood", say="Who keeps the farm?")
    gm.sees(table.play("Ruth: say -- Well?")["seq"])
    expect(card.get_by_label("Narration")).to_have_value("Who keeps the farm?")
    table.play("GM: scene")
    expect(card.locator(":checked, textarea")).to_have_count(0)


@pytest.mark.slow
def test_every_box_outlives_its_tab_for_its_own_seat_until_sent(screens, shared_server):
    table = shared_server.table(DUEL | {"script": DUEL["script"][:2]})
    ruth, here = screens(shared_server, size=DESKTOP).sit(table, "Ruth"), f"/t/{table.id}"
    ruth.prepare("Ruth", "Bring and roll", "Stubborn")
    ruth.page.get_by_label("Whisper", exact=True).check()
    ruth.page.locator("#hearers").get_by_label("Doc").check()
    ruth.tab("Notes").click("New page")
    words = [f"Plugh {place}" for place in range(len(BOXES))]
    for box, text in zip(BOXES, words, strict=True):
        ruth.page.locator(box).fill(text)
    assert written(reopen(ruth, here)) == words

    own = ruth.context.cookies()
    ruth.context.clear_cookies()
    gm = reopen(ruth, f"{here}#{table.tokens['GM']}")
    ruth.card("Ruth")
    assert written(gm) == [""] * len(BOXES)

    ruth.context.clear_cookies()
    ruth.context.add_cookies(own)
    page, second = reopen(ruth, here), ruth.context.new_page()
    second.goto(here)
    assert written(page) == written(second) == words
    ruth.click("Send")
    expect(second.locator("#talk-text")).to_have_value("")
    assert "Plugh 1" in str(table.log("Doc"))
    ruth.tab("Notes").click("Save the page")
    expect(second.locator("#page-text")).to_have_value("")
    ruth.commit(ruth.card("Ruth"))
    assert [entry["narration"] for entry in table.log()[-4:]].count("Plugh 0") == 1
    assert table.state()["notebook"][0]["text"] == "Plugh 3"
    assert "Plugh" not in stored(page)


@pytest.mark.slow
def test_words_whose_tab_closed_before_the_reply_are_said_once(screens, shared_server):
    table = shared_server.table(TOWN)
    ruth = screens(shared_server).sit(table, "Ruth").tab("Story")
    ruth.page.route("**/moves", lambda route: route.abort())
    ruth.page.locator("#talk-text").fill("Evening.")
    with ruth.page.expect_request("**/moves") as sent:
        ruth.click("Send")
    assert table.post("/moves", sent.value.post_data_json, "Ruth").is_success
    page = reopen(ruth, f"/t/{table.id}")
    expect(page.locator("#log")).to_contain_text("Evening.")
    expect(page.locator("#label")).to_have_text("Ruth")
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('Evening')")
    assert [entry["narration"] for entry in table.log()].count("Evening.") == 1


@pytest.mark.slow
def test_a_scene_in_preparation_is_kept_until_it_is_saved(screens, shared_server):
    table = shared_server.table(TOWN | {"scenes": [{"title": "Dusk", "text": "It falls."}]})
    gm, form = screens(shared_server).sit(table, "GM"), f"/t/{table.id}/scene"
    gm.page.goto(form)
    gm.page.get_by_label("Title").fill("Dusk")
    gm.page.get_by_label("Text to read out").fill("The barn door swings.")
    gm.page.get_by_role("button", name="Save the scene").click()
    expect(gm.page.get_by_role("alert")).to_contain_text("is a scene already")
    gm.page.get_by_label("Title").fill("The barn")
    gm.page.get_by_label("Blood").check()

    page = reopen(gm, form)
    expect(page.get_by_text("Your unsaved changes are back.")).to_be_visible()
    expect(page.get_by_label("Text to read out")).to_have_value("The barn door swings.")
    expect(page.get_by_label("Blood")).to_be_checked()
    gm.click("Clear")
    gm.context.set_offline(True)
    gm.click("Save the scene")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    gm.context.set_offline(False)
    gm.click("Save the scene")
    expect(page.locator("#scenes")).to_contain_text("The barn")
    assert "barn" not in stored(page)

    page.goto(form)
    page.get_by_label("Title").fill("A false start")
    page.reload()
    gm.click("Throw them away")
    expect(page.get_by_label("Title")).to_have_value("")
