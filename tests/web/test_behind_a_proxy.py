"""Pages stay live behind a proxy that passes no WebSocket."""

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
    expect(sam.page.locator("[data-mode=talk] .result")).to_contain_text("Ruth won")
    expect(sam.page.locator("#offline")).to_be_hidden()
    assert sum("/update?" in url for url in asked) > 2  # so the proxy did refuse the socket
    table.page("/seats", form={"action": "revoke", "who": 0})
    expect(ruth.page.locator("#sign-in-status")).to_contain_text("withdrawn")
