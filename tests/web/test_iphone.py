"""What an iPhone needs: dice with no space key, and files through the share sheet."""

import json

import pytest
from playwright.sync_api import expect

from tests.servers import eventually

pytestmark = pytest.mark.slow

TOWN = {
    "game": "ill-harvest",
    "title": "Zoë’s town",
    "rules": {"real-dice": True, "die": 12},
    "characters": [{"name": name, "traits": {"Grit": 3}} for name in ("Ruth", "Sam")],
    "script": "GM: conflict cool Ruth vs Sam",
}
# Safari refuses to share once the tap that asked for it is stale, as after a slow download.
SHARE_SHEET = """
navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (window.isStale) throw ((window.isStale = false), new DOMException("", "NotAllowedError"));
  window.shared = { name: file.name, text: await file.text() };
};"""


def tap(within, *keys):
    for key in keys:
        within.locator(".face-keys").get_by_role("button", name=key, exact=True).tap()


def test_real_dice_are_entered_by_taps_alone(screens, shared_server):
    table = shared_server.table(TOWN)
    ruth = screens(shared_server, has_touch=True).sit(table, "Ruth")
    card = ruth.prepare("Ruth", "Bring and roll", "Grit")
    ruth.more(card, "Use real dice")
    tap(card, "7", "3", "Erase the last face", "12", "12")
    ruth.check()
    assert ruth.commit(card)["characters"]["Ruth"]["active"] == [12, 12, 7]

    composer = ruth.tab("Story").page.locator("#composer")
    for label in ("Dice", "Real dice"):
        ruth.wait()
        composer.get_by_label(label, exact=True).check()
    for dice, keys, faces in (
        ("d12!+d4 -- Luck", ("12", "7", "4"), [12, 7, 4]),
        ("2d%+dF", ("4", "7", "Next", "9", "Next", "−"), [47, 9, -1]),
    ):
        ruth.wait()
        composer.locator("textarea").fill(dice)
        tap(composer, *keys)
        ruth.click("Send")
        expect(composer.locator("textarea")).to_have_value(dice)  # ready for the next throw
        assert table.state()["last_throw"]["faces"] == faces


def test_the_home_screen_app_saves_files_through_the_share_sheet(screens, shared_server):
    gm, downloads = screens(shared_server), []
    gm.context.add_init_script(SHARE_SHEET)
    gm.page.on("download", lambda download: downloads.append(download))
    gm.sit(shared_server.table(TOWN), "GM").page.get_by_text("Menu", exact=True).click()
    gm.wait()

    def shared():
        eventually(lambda: gm.page.evaluate("window.shared"))
        return gm.page.evaluate("() => { const file = shared; shared = null; return file; }")

    gm.follow("Export the table")
    file = shared()
    assert file["name"] == "Zoë’s town.fracas.json" and json.loads(file["text"])
    gm.page.evaluate("window.isStale = true")
    gm.follow("Save the cast")
    gm.agree()
    assert "Grit" in shared()["text"]
    assert not downloads
