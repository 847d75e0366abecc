"""Sheets for a pencil, and a new game's page of rules."""

import pytest

from fracas import plugins
from tests.store.hosts import in_a_loop
from tests.support import ROOT
from tests.web.visitors import visiting

STANDOFF = ROOT / "examples/standoff/standoff/__init__.py"


def boxes(page, label):
    """How many boxes a track has, and how many of them are ticked."""
    (track,) = (x for x in page.html.select(".whole .track") if x.b.text.startswith(label))
    return len(track.select(".box")), len(track.select(".ticked"))


@in_a_loop
async def test_ill_harvest_has_a_box_for_each_hit_two_piles_and_the_tables_rules(tmp_path):
    ruth = {"name": "Ruth", "blood": "1/4", "traits": {"Stubborn": 2}, "secret": "XYZZY"}
    scenario = {"game": "ill-harvest", "rules": {"shed-cool": 5}, "characters": [ruth]}
    async with visiting(tmp_path, scenario) as gm:
        page, blank = await gm.open("sheets"), await gm.open("sheets?blank=true")
    assert (boxes(page, "Blood"), boxes(blank, "Blood")) == ((4, 3), (6, 0))
    assert page.texts("td")[1:3] == ["Stubborn", "2"]
    assert "XYZZY" not in page.reply.text
    assert "Ruth" not in blank.texts("main")[0]
    for each in (page, blank):
        assert each.texts(".pile b") == ["Active Dice", "Pain"]
        assert "5 for Cool" in each.texts(".reference")[0]


@in_a_loop
async def test_turbopulp_has_scores_conditions_and_stress(tmp_path):
    mara = {"name": "Mara", "skills": {"Audacity": 4}, "stress": 1, "conditions": ["exile"]}
    scenario = {"game": "turbopulp", "rules": {"stress": True}, "characters": [mara]}
    async with visiting(tmp_path, scenario) as gm:
        page, blank = await gm.open("sheets"), await gm.open("sheets?blank=true")
    assert page.texts("td")[:3] == ["Audacity", "Good", "5"]
    assert blank.texts("td")[:3] == ["Audacity", "", ""]
    assert page.texts("tr:has(.ticked)") == ["Exile"]
    assert (boxes(page, "Stress"), boxes(blank, "Stress")) == ((4, 1), (7, 0))


@pytest.mark.parametrize("path", ["sheets", "rules"])
@in_a_loop
async def test_a_new_game_has_its_own_words_and_a_sheet_from_its_fields(path, tmp_path):
    plugins.choose_game(str(STANDOFF))
    async with visiting(tmp_path, {"game": "standoff", "characters": ["Josie"]}) as gm:
        page = await gm.open(path)
    assert page.texts(".own-rules h2") == ["A standoff"]
    if path == "sheets":
        assert page.texts(".chosen, .line b, .pile b") == ["3 (now)", "Wounds", "Hand"]
