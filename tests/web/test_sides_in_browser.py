"""Three sides, a change of sides and a quarrel, by taps alone."""

import pytest
from playwright.sync_api import expect

from tests.web.screens import DESKTOP


@pytest.mark.slow
def test_the_gm_opens_three_sides_and_a_player_goes_over(shared_server, screens):
    cast = [{"name": name, "traits": {"Grit": 3}} for name in ("Ann", "Bob", "Cy")]
    cast.append({"name": "Ghoul", "npc": True, "traits": {"Grit": 4}})
    table = shared_server.table({"game": "ill-harvest", "characters": cast})
    gm, ann = (
        screens(shared_server, size=DESKTOP).sit(table, "GM"),
        screens(shared_server).sit(table, "Ann"),
    )
    picks = [("Going first", "Ann"), ("Going first", "Cy"), ("Against", "Bob")]
    card = gm.prepare("GM", "Open three sides", "Blood", *picks, ("A third side", "Ghoul"))
    gm.commit(card)
    for each in cast:
        table.play(f"{each['name']}: bring Grit")
    expect(ann.page.locator(".side")).to_have_count(3)
    card = ann.prepare("Ann", "Change sides", "Ghoul")
    expect(card.locator(".cost")).to_contain_text("You will be against Cy and Bob.")
    ann.commit(card)
    assert table.state()["sides"] == [["Cy"], ["Bob"], ["Ghoul", "Ann"]]
    expect(ann.page.locator(".side.near .who")).to_have_text(["Ann", "Ghoul"])
    expect(ann.card("Ann").locator(".commit")).to_have_text("Challenge")
    expect(ann.card("Ann").locator(".notice")).to_be_empty()


def test_a_hero_rolls_against_another(shared_server, screens):
    table = shared_server.table(
        {"game": "turbopulp", "characters": [{"name": "Ann"}, {"name": "Bob"}]}
    )
    ann = screens(shared_server).sit(table, "Ann")
    card = ann.prepare("Ann", "Roll against a hero", "Daring")
    expect(card.locator(".cost")).to_contain_text("give Bob a Condition")
    ann.commit(card)
    expect(ann.page.locator("#log")).to_contain_text("Ann rolled Daring against Bob")
