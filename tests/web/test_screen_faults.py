"""Faults that users of similar tools have met on screen."""

import pytest
from playwright.sync_api import expect

from tests.casts import CHALLENGED, DUEL, TALL_MAN, TOWN
from tests.servers import Server


@pytest.mark.slow
def test_an_apostrophe_works_in_a_second_browser_and_after_a_restart(screens, server):
    oneil = {"name": "O’Neil", "traits": {"Strappin' Farm Boy": 3, 'The "Big" Gun, Old': 1}}
    table = server.table(TOWN | {"characters": [oneil, TALL_MAN]})
    gm = screens(server).sit(table, "GM")
    gm.do("GM", "Open a conflict", "Cool", ("Going first", "O’Neil"), ("Against", "Tall Man"))
    server.stop()
    server.start()
    player = screens(server).sit(table, "O’Neil")
    state = player.do("O’Neil", "Bring and roll", "Strappin' Farm Boy", 'The "Big" Gun')
    assert len(state["characters"]["O’Neil"]["active"]) == 4


@pytest.mark.slow
def test_after_cookies_are_lost_the_gm_reissues_the_seat(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    old, new = screens(shared_server).sit(table, "Ruth"), screens(shared_server)
    new.page.goto(f"/t/{table.id}")
    expect(new.page.locator("main")).to_contain_text("ask the GM for a link")

    gm = screens(shared_server).sit(table, "GM")
    gm.follow("Invite")
    gm.click("Reissue for Ruth")
    new.page.goto(gm.page.get_by_role("textbox", name="Link for Ruth").input_value())
    assert new.do("Ruth", "Answer", dice=[4, 1])["waiting"] == {"Ruth": "turn"}
    expect(old.page.locator("main")).to_contain_text("withdrawn or reissued")


def test_an_impossible_face_is_refused_and_the_rest_is_kept(screens, shared_server):
    table = shared_server.table(CHALLENGED | {"real-dice": True})
    ruth = screens(shared_server).sit(table, "Ruth")
    card = ruth.prepare("Ruth", "Exhaust for a Trait", say="A short cut.", rolled="67")
    expect(card.locator(".cost")).to_contain_text("A d6 shows 1 to 6, not “7”")
    expect(card.locator(".faces")).to_have_value("67")
    expect(card.locator(".faces")).to_have_attribute("inputmode", "numeric")
    card.locator(".faces").fill("63")
    assert ruth.commit(card)["characters"]["Ruth"]["active"] == [6, 4, 3, 2, 1]
    expect(ruth.page.locator("#log li").last).to_contain_text("A short cut.")
    expect(ruth.page.locator("#log li").last).to_contain_text("real dice")


@pytest.mark.slow
def test_long_text_survives_and_too_long_a_draft_is_kept(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    ruth = screens(shared_server).sit(table, "Ruth")
    card = ruth.prepare("Ruth", "Answer", dice=[4, 1], say="x" * 4001)
    card.locator(".commit").click()
    expect(card.locator(".refusal")).to_contain_text("the limit is 4,000")
    expect(card.get_by_label("Narration")).to_have_value("x" * 4001)

    injury = "\n".join(["The wire goes in -- and “stays” in: " + "o" * 463] * 4)
    card.get_by_label("Narration").fill(injury)
    ruth.commit(card)
    assert table.log()[-1]["narration"] == injury
    assert ruth.page.locator("#log .words").last.text_content() == injury
    ruth.check()


def tab_to(page, locator):
    expect(locator).to_be_enabled()
    for _ in range(60):
        if locator.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard cannot reach {locator}")


def test_a_conflict_can_be_finished_by_keyboard_and_is_announced_once(screens, shared_server):
    table = shared_server.table(DUEL)
    page = screens(shared_server).sit(table, "Ruth").page
    commit = page.locator(".commit")
    table.play("Tall Man: challenge Ruth with 2")
    live = page.locator("[aria-live], [role=alert], [role=status], [role=log]")
    expect(live.filter(has_text="Challenged")).to_have_text(
        ["Tall Man Challenged Ruth with 2 Your turn."]
    )

    die = page.get_by_role("checkbox", name="Die showing 2")
    expect(page.locator("form.move:not([data-settling])")).to_be_visible()
    tab_to(page, die)
    page.keyboard.press("Space")
    expect(die).to_be_checked()
    tab_to(page, commit)
    page.keyboard.press("Enter")
    expect(page.locator("form.move:not([data-settling]) .commit")).to_have_text("Challenge")
    for name in ("More", "Yield", "Yield"):
        tab_to(page, page.get_by_role("button", name=name, exact=True))
        page.keyboard.press("Enter")
    tab_to(page, page.locator("dialog .primary"))
    page.keyboard.press("Enter")
    expect(page.locator("#announce")).to_contain_text("Tall Man won the conflict.")


@pytest.mark.slow
def test_an_invitation_can_be_copied_over_plain_http(screens, shared_server):
    gm = screens(shared_server).sit(shared_server.table(TOWN), "GM")
    gm.follow("Invite")
    assert gm.page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    gm.page.get_by_role("button", name="Copy").first.click()
    expect(gm.page.get_by_role("button", name="Copied")).to_be_visible()
    link = gm.page.get_by_role("textbox", name="Invitation link").input_value()
    gm.follow("Go to the table")
    gm.tab("Story").page.locator("#talk-text").press("ControlOrMeta+V")
    expect(gm.page.locator("#talk-text")).to_have_value(link)


def test_a_qr_code_never_points_at_localhost(shared_server, tmp_path):
    page = shared_server.table(TOWN).page("/seats").text
    assert 'class="qr"' not in page
    assert "<code>make run ARGS=--lan</code>" in page
    with Server(tmp_path / "db", env={"FRACAS_PUBLIC_URL": "https://games.example"}) as proxied:
        table = proxied.table(TOWN)
        page = table.page("/seats").text
    assert 'class="qr"' in page
    assert f"https://games.example/t/{table.id}#" in page
    assert "127.0.0.1" not in page


@pytest.mark.slow
def test_the_gm_who_tries_the_invitation_is_still_the_gm(screens, shared_server):
    gm = screens(shared_server).open("Harlan Crossing")
    gm.follow("Invite")
    link = gm.page.get_by_role("textbox", name="Invitation link").input_value()
    player = screens(shared_server)
    player.page.goto(link)
    expect(player.page.get_by_text("Ruth Amsel").first).to_be_visible()
    player.check()
    with gm.page.expect_response("**/enter"):
        gm.page.goto(link)
    expect(gm.page.locator(".crumb")).to_contain_text("GM")


@pytest.mark.slow
def test_anyone_can_pause_without_being_named(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    gm, doc = (screens(shared_server).sit(table, seat) for seat in ("GM", "Doc"))
    doc.click("Pause")
    expect(gm.page.locator("#paused")).to_be_visible()
    assert "Doc" not in str(table.log()[-1])
    assert table.move("Ruth: answer 4 1", "Ruth").json()["error"]["code"] == "paused"
    doc.send("Less of the wire, please.")
    expect(gm.page.locator("#log")).to_contain_text("Less of the wire")
    gm.click("Resume the game")
    expect(doc.page.locator("#paused")).to_be_hidden()


@pytest.mark.slow
def test_the_command_box_completes_and_sends(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    ruth = screens(shared_server).sit(table, "Ruth")
    ruth.tab("Story").page.get_by_label("Type a move").check()
    ruth.page.get_by_label("A move, in notation").fill("ans")
    ruth.click("Ruth: answer")
    ruth.click("Ruth: answer 4 1")
    ruth.click("Send")
    expect(ruth.sheet("Ruth")).to_contain_text("Pain 1")


@pytest.mark.slow
def test_the_gm_edits_rewinds_and_deletes_by_controls(screens, shared_server):
    table = shared_server.table(DUEL)
    gm, ruth = (screens(shared_server).sit(table, seat) for seat in ("GM", "Ruth"))
    gm.tab("Cast").follow("Edit Ruth")
    gm.page.get_by_role("textbox", name="Blood").fill("9/3")
    gm.page.get_by_label("Active").fill("6 6")
    gm.click("Save")
    expect(gm.page.get_by_role("alert")).to_contain_text("more than full")
    table.play("GM: set Ruth cool 1")  # while the form is open
    gm.page.get_by_role("textbox", name="Blood").fill("2/3")
    gm.click("Save")
    expect(ruth.page.locator("#log")).to_contain_text("Blood to: 2/3")
    sheet = table.state()["characters"]["Ruth"]
    assert (sheet["blood"], sheet["active"], sheet["cool"]) == (2, [6, 6], 1)

    gm.handle(3, "Rewind")
    gm.agree()
    expect(ruth.page.locator("#log")).to_contain_text("Undone: Ruth brought Stubborn")
    expect(ruth.page.locator("#log .undone")).to_have_count(3)

    gm.follow("Options")
    gm.page.get_by_label("Real dice").check()
    gm.click("Save")
    ruth.do("Ruth", "Bring and roll", "Stubborn", rolled="111")

    gm.page.get_by_text("Menu").click()
    gm.follow("Delete the table")
    gm.page.get_by_label("I want it gone").check()
    gm.click("Delete the table")
    expect(ruth.page.locator("main")).to_contain_text("no such table")


@pytest.mark.slow
def test_bringing_no_traits_takes_a_pick(screens, shared_server):
    gm = screens(shared_server).open("The campfire")
    card = gm.prepare("Sam", "Bring and roll")
    expect(card.locator(".cost")).to_have_text("Still to choose: Traits.")
    expect(card.locator(".commit")).to_be_disabled()
    gm.prepare("Sam", "Bring and roll", "Strappin'", "None")
    expect(card.locator(".warning")).to_contain_text("With no dice")
    gm.prepare("Sam", "Bring and roll", "Find Out")
    expect(card.get_by_label("None")).not_to_be_checked()
    expect(card.locator(".cost")).to_have_text("You will roll 2 dice.")
    gm.do("Sam", "Bring and roll", "None")
