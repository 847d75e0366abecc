"""The scene form and the adventure's page, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.scenario.adventures.packing import on_disk
from tests.table.pictures import photo

pytestmark = pytest.mark.slow


def test_a_vault_is_added_and_a_scene_is_made_of_it(screens, shared_server, tmp_path):
    table = shared_server.table({"game": "turbopulp", "characters": [{"name": "Owl", "npc": True}]})
    gm = screens(shared_server).sit(table, "GM")
    page, files = gm.page, {"Map.md": "North.", "roof.jpg": photo(), ".obsidian/app.json": "{}"}
    page.goto(f"/t/{table.id}/adventure")
    page.get_by_label("Choose a folder").set_input_files(on_disk(tmp_path / "Vault", files))
    gm.click("Add Vault")
    expect(page.get_by_role("status")).to_contain_text("Added 2 pages")

    page.goto(f"/t/{table.id}/scene")
    page.get_by_label("Title").fill("The roof")
    page.get_by_label("Add a picture").set_input_files(tmp_path / "Vault" / "roof.jpg")
    page.get_by_label("Map", exact=True).check()
    gm.click("+ Owl")
    rows = page.locator(".listed:not([hidden]) [type=text]")
    rows.last.focus()
    for number in range(5):
        page.keyboard.type(f"Tile {number}\n")
    page.reload()  # all but the file is kept
    expect(rows).to_have_count(7)
    page.get_by_label("Add a picture").set_input_files(tmp_path / "Vault" / "roof.jpg")
    gm.check()
    gm.click("Save the scene")
    expect(page.locator("#scenes")).to_contain_text("The roof")
    state = table.state()
    (scene,) = state["scenes"]
    tiles = [f"GM: threat Tile {number}" for number in range(5)]
    assert scene["script"] == ["GM: share Map", "GM: threat Owl", *tiles]
    assert scene["picture"] == state["notebook"][1]["picture"]
