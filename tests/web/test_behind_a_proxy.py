"""Pages stay live behind a proxy that holds their streams back."""

import random

import pytest
from playwright.sync_api import expect

from tests.proxy import buffering

DUEL = {
    "game": "ill-harvest",
    "rules": {"real-dice": True},
    "characters": [{"name": name, "traits": {"Grit": 2}} for name in ("Ruth", "Sam")],
}


@pytest.fixture
def proxy(shared_server, tmp_path):
    with buffering(shared_server, tmp_path) as running:
        yield running


@pytest.mark.slow
def test_two_phones_play_a_fight(screens, shared_server, proxy):
    table, asked = shared_server.table(DUEL), []
    ruth, sam = (screens(proxy).sit(table, name) for name in ("Ruth", "Sam"))
    sam.page.on("request", lambda request: asked.append(request.url))
    table.play("GM: conflict cool Ruth vs Sam")
    ruth.do("Ruth", "Bring and roll", "Grit", rolled="65")
    sam.do("Sam", "Bring and roll", "Grit", rolled="21")
    ruth.do("Ruth", "Challenge", dice=[6], say="She does not blink.")
    sam.do("Sam", "Answer with everything")
    assert ruth.do("Ruth", "Spare")["winners"] == ["Ruth"]

    expect(sam.page.locator("#log")).to_contain_text("She does not blink.")
    expect(sam.page.locator("#outcome")).to_contain_text("won by Ruth")
    expect(sam.page.locator("#offline")).to_be_hidden()
    assert sum("/update?" in url for url in asked) > 2  # so the proxy did hold the stream back


def test_a_busy_table_that_pushes_part_of_a_stream_through(screens, shared_server, proxy):
    """A full buffer is passed on, so the stream greets the page, and then runs behind."""
    table = shared_server.table(DUEL)
    ruth = screens(proxy)
    with ruth.page.expect_request("**/stream?*"):
        ruth.sit(table, "Ruth")
    ruth.page.wait_for_timeout(500)
    noise = random.Random(0)
    for _ in range(8):
        table.play(f"GM: say -- {noise.randbytes(1500).hex(' ', 4)}")
    table.play("GM: say -- Dusk.")
    expect(ruth.page.locator("#log")).to_contain_text("Dusk.")
