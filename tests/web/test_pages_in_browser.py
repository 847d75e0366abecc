"""What the pages round the table need a browser for."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from fracas.engine import limits
from tests.casts import CHALLENGED, PULP, TOWN
from tests.sizes import slow


def inviting(screens, server):
    table = server.table(TOWN)
    gm = screens(server).sit(table, "GM")
    gm.page.goto(f"/t/{table.id}/seats")
    return table, gm


@pytest.mark.slow
def test_invite_shows_who_joins_and_keeps_a_link_that_is_being_copied(screens, shared_server):
    _, gm = inviting(screens, shared_server)
    gm.click("Reissue for Ruth")
    link = gm.page.get_by_role("textbox", name="Link for Ruth")
    issued = link.input_value()
    gm.page.reload()
    link.focus()
    player = screens(shared_server)
    player.page.goto(gm.page.get_by_role("textbox", name="Invitation link").input_value())
    player.page.get_by_label("Name", exact=True).fill("Newt")
    player.click("Join the table")
    expect(gm.page.locator("#roll")).to_contain_text("Newt has a player")
    expect(gm.page.get_by_role("status")).to_have_text("Newt has a player")
    expect(link).to_be_focused()
    expect(link).to_have_value(issued)
    gm.check()

    player.page.goto(issued)
    expect(gm.page.locator("#seat-0")).to_contain_text("Their player also plays Newt")


def test_revoking_asks_first(screens, shared_server):
    table, gm = inviting(screens, shared_server)
    gm.page.evaluate("() => { window.confirm = (question) => void (window.asked = question) }")
    gm.click("Revoke Ruth")
    assert gm.page.evaluate("asked") == (
        "Take Ruth from their player? Their link stops working. Ruth’s next player will not see "
        "their pages or whispers. For the same player on a new phone, use Reissue."
    )
    gm.page.reload()
    assert table.get(seat="Ruth").status_code == 200
    gm.click("Revoke Ruth")
    expect(gm.page.locator("#seat-0")).to_contain_text("is free")


def test_the_tail_of_a_double_tap_does_not_overrule_a_warning(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    gm = screens(shared_server).sit(table, "GM")
    gm.page.goto(f"/t/{table.id}/sheet/0")
    gm.page.get_by_label("Active").fill("6 4 2 1")
    table.play("Ruth: answer 4 1")
    gm.click("Save")
    expect(gm.page.get_by_role("alert")).to_contain_text("Active went from")
    gm.page.get_by_role("button", name="Save").hover()
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    gm.check()
    assert table.state()["characters"]["Ruth"]["active"] == [2]


@pytest.mark.slow
def test_going_back_to_the_front_page_can_start_another_table(screens, shared_server):
    gm = screens(shared_server).open("The campfire")
    gm.page.go_back()
    gm.click("Open The campfire")
    expect(gm.page.locator("#stage")).to_be_visible()
    gm.page.goto("/")
    expect(gm.page.locator(".mine > li")).to_have_count(2)


@pytest.mark.parametrize("scenario", [TOWN, PULP], ids=["ill-harvest", "turbopulp"])
@pytest.mark.parametrize("paper", [*slow("A4"), "Letter"])
def test_each_printed_sheet_is_on_one_page(screens, shared_server, scenario, paper):
    lengths = [0, 40, limits.TEXT - 20, 900, 0, 2500, 200, 1500]
    cast = [
        {"name": f"Top{n}x", "notes": "word " * (length // 5) + f"Foot{n}x"}
        for n, length in enumerate(lengths)
    ]
    table = shared_server.table(scenario | {"characters": cast})
    gm = screens(shared_server).sit(table, "GM")
    gm.page.goto(f"/t/{table.id}/sheets")
    pages = PdfReader(io.BytesIO(gm.page.pdf(format=paper))).pages
    texts = [re.sub(r"\s", "", page.extract_text().lower()) for page in pages]
    tops, feet = ([re.findall(rf"{end}(\d)x", text) for text in texts] for end in ("top", "foot"))
    assert tops == feet
    assert sum(map(len, tops)) == len(cast)
