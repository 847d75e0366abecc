"""An open page and its links, on two phones."""

import pytest
from playwright.sync_api import expect

from tests.web.test_notebook import with_pages

PHONE = {"width": 390, "height": 844}
MILL = "Flour.\n\n" * 40 + "# Loft\n> [!tip]- Owls\n> Three. Ask [[Doc]]."


@pytest.mark.slow
def test_two_write_at_once_and_follow_links(screens, shared_server):
    table = shared_server.table(with_pages(Clues="- Mud at [[The mill#Loft]]", The_mill=MILL))
    table.play("GM: open Clues")
    ruth, doc = (screens(shared_server, size=PHONE).sit(table, who) for who in ("Ruth", "Doc"))
    for each in (ruth, doc):
        each.tab("Notes").page.locator("#contents").get_by_role("button", name="Clues").click()
    ruth.click("Edit")
    ruth.page.get_by_label("Page", exact=True).fill("- Red mud at [[The mill#Loft]]")
    doc.page.get_by_label("A line to add").fill("A hat")
    doc.page.keyboard.press("Enter")
    expect(doc.page.get_by_label("A line to add")).to_have_value("")
    table.play("GM: rename The mill as The ruin")
    ruth.click("Save the page")
    for each in (ruth, doc):
        lines = each.page.locator("#page .markdown li")
        expect(lines).to_have_text(["Red mud at The ruin › Loft", "A hat"])
    doc.check()

    ruth.page.get_by_role("link", name="The ruin › Loft").click()
    expect(ruth.page.get_by_role("heading", name="Loft")).to_be_in_viewport()
    ruth.page.get_by_text("Owls").click()
    ruth.page.get_by_role("link", name="Doc", exact=True).click()
    expect(ruth.sheet("Doc").last).to_be_in_viewport()
