"""A variant's verb is played from a card, with its preview."""

import pytest
from playwright.sync_api import expect

from tests.plugins.test_variants import CAST, OPENING
from tests.servers import Server
from tests.support import ROOT


@pytest.mark.slow
def test_an_ally_lends_a_die_out_of_turn(screens, tmp_path):
    with Server(tmp_path / "t.db", "--game", ROOT / "examples" / "lend_a_die.py") as server:
        script = "\n".join([*OPENING, "Wolf: challenge Bo with 6 5"])
        table = server.table({"game": "lend-a-die", "characters": CAST, "script": script})
        ann = screens(server).sit(table, "Ann")
        card = ann.prepare("Ann", "Lend", "5")
        expect(card).to_contain_text("Ann lent Bo a die.")
        ann.commit(card)
        expect(ann.figure("Ann")).to_contain_text("Lent")
        assert table.state()["characters"]["Bo"]["active"] == [5, 4, 2]
