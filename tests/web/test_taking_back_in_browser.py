"""A rewind, a redo, restoring a page and removing chat, on a phone and a laptop."""

import pytest
from playwright.sync_api import expect

from tests.web.screens import DESKTOP
from tests.web.test_campaign_pages import LURKING


def test_a_rewind_leaves_papers_and_chat_and_can_be_redone(screens, shared_server):
    table = shared_server.table(LURKING)
    gm = screens(shared_server).sit(table, "GM")
    ruth = screens(shared_server, size=DESKTOP).sit(table, "Ruth")
    table.play("Doc: say -- Hm.", "Ruth: note Diary privately -- Mine.", "GM: whisper Ruth -- Run.")
    ruth.send("Pizza?", "Chat")
    gm.sees(4)

    gm.handle(1, "Rewind")
    expect(gm.page.locator("dialog p")).to_contain_text(["Doc: “Hm.”", "whispered to Ruth: “Run.”"])
    gm.check()
    gm.agree()
    expect(ruth.page.locator("#log .undone")).to_have_count(2)
    phone = gm.page.viewport_size
    gm.page.set_viewport_size(DESKTOP)
    expect(gm.page.get_by_role("button", name="Redo 2 moves")).to_have_count(1)
    gm.page.set_viewport_size(phone)
    gm.tab("Table").page.locator("#prompter").get_by_role("button", name="Redo 2 moves").click()
    gm.agree()
    expect(ruth.page.locator("#log .undone")).to_have_count(0)
    expect(gm.page.locator(".put-back")).to_have_count(0)

    ruth.handle(4, "Mend")
    ruth.click("Strike")
    expect(gm.page.locator("#log")).not_to_contain_text("Pizza?")


@pytest.mark.slow
def test_a_page_is_restored_from_its_removal_and_from_an_earlier_version(screens, shared_server):
    table = shared_server.table(LURKING)
    ruth = screens(shared_server).sit(table, "Ruth")
    table.play("Ruth: note Diary privately -- First.", "Ruth: note Diary -- Second. %%A lie%%")
    ruth.tab("Notes").page.get_by_role("button", name="Diary").click()
    ruth.click("Edit")
    expect(ruth.page.locator("#writing [name=private]")).to_be_disabled()
    ruth.click("Cancel")
    ruth.click("Discard")
    ruth.agree()
    ruth.page.get_by_text("Discarded pages (1)").click()
    ruth.page.get_by_role("button", name="Diary").click()
    ruth.click("Restore")
    expect(ruth.page.locator("#contents .discarded")).to_have_count(0)
    ruth.page.get_by_role("button", name="Diary").click()
    expect(ruth.page.locator(".asides")).to_contain_text("%%A lie%%")
    ruth.page.get_by_text("Earlier versions (1)").click()
    ruth.check()
    ruth.click("Restore version 1")
    expect(ruth.page.locator("#browsing")).to_be_visible()
    assert table.state("Ruth")["notebook"] == [
        {"title": "Diary", "text": "First.", "private": True}
    ]
