"""Previously and the mending of lines, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.casts import RUTH

pytestmark = pytest.mark.slow

TOWN = {"game": "ill-harvest", "title": "Town", "characters": [RUTH]}


def test_a_late_player_gets_previously_once_as_the_gm_rewrote_it(shared_server, screens):
    table = shared_server.table(TOWN)
    gm = screens(shared_server).sit(table, "GM")
    table.play("GM: begin The co-op -- New bread.", "GM: episode")
    expect(gm.page.locator("#previously .recalled")).to_have_text("The co-op New bread.")
    gm.check()
    gm.click("Rewrite")
    gm.page.get_by_label("What happened").fill("The bread was sweet.")
    gm.click("Save")
    expect(gm.page.locator("#previously .recalled")).to_have_text("The bread was sweet.")

    table.play(*["GM: say -- On we go."] * 15)
    ruth = screens(shared_server).sit(table, "Ruth")
    expect(ruth.page.locator("#previously .recalled")).to_have_text("The bread was sweet.")
    ruth.click("Play on")
    with ruth.page.expect_response("**/previously?*") as reply:
        ruth.page.reload()
    assert reply.value.status == 204
    ruth.page.get_by_text("Menu").click()
    ruth.click("Previously…")
    expect(ruth.page.locator("#previously")).to_be_visible()


def test_a_line_is_mended_in_the_story_and_struck_and_put_back_in_the_recap(shared_server, screens):
    table = shared_server.table(TOWN)
    table.play("Ruth: say -- Helo.", seat="Ruth")
    ruth = screens(shared_server).sit(table, "Ruth")
    line = ruth.page.locator('#log [data-seq="1"]')
    line.click()
    line.locator("button.mend").click()
    ruth.page.get_by_label("Its words").fill("Hello.")
    ruth.check()
    ruth.click("Save")
    expect(line).to_contain_text("Hello.")

    ruth.page.goto(f"/t/{table.id}/recap")
    for name in ("Mend lines", "Mend", "Strike"):
        ruth.click(name)
    ruth.page.locator(".struck button").click()
    ruth.page.locator("#mending").get_by_role("button", name="Put back").click()
    expect(ruth.page.locator(".speech")).to_contain_text("“Hello.”")
    ruth.check()
