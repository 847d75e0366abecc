"""A designer's file at the web table."""

import pytest
from playwright.sync_api import expect

from tests.plugins.test_files import CAST, RULE
from tests.servers import Server


@pytest.mark.slow
def test_a_page_names_the_line_of_a_fault_in_a_preview_and_in_an_offer(screens, tmp_path):
    text = RULE.replace("< 3 else None", "< 3 else 1 / 0").replace("{state.sheet(who)", "{who")
    (file := tmp_path / "wards.py").write_text(text)
    with Server(tmp_path / "fracas.db", "--game", file) as server:
        table = server.table(CAST | {"game": "wards"})
        ruth = screens(server).sit(table, "Ruth")
        expect(ruth.page.get_by_role("link", name="Variant: Wards")).to_be_in_viewport()
        card = ruth.prepare("Ruth", "Pray")
        expect(card).to_contain_text("(wards.py, line 32). AttributeError")
        table.move("GM: set Ruth wards 3")
        expect(ruth.page.locator("#offline")).to_contain_text("(wards.py, line 27). ZeroDivision")
