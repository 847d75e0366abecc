"""A merged cell counts for every character that it spans."""

import pytest

from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import parse_scenario
from tests.scenario.workbooks import ods, xlsx

EITHER = pytest.mark.parametrize("write", [xlsx, ods])
HEADINGS = ["Name", "Cool", "NPC", "Hidden"]
TOWN = [
    HEADINGS,
    ["Ruth", "2", "", ""],
    ["Dog", "3", "yes", "yes"],
    ["Crow", "1", "", ""],
    ["Owl", "", "", ""],
    ["Doc", "4", "", ""],
]
READ = ["Ruth", "Dog, a hidden foe", "Crow, a hidden foe", "Owl, a hidden foe", "Doc"]


def cast(workbook):
    told = {(False, False): "", (True, False): ", a foe", (True, True): ", a hidden foe"}
    found = parse_scenario(workbook).opening().state.cast
    return [each.name + told[each.npc, each.hidden] for each in found]


@EITHER
def test_down_rows_below_a_merged_title(write):
    rows = [["Our town", "", "", ""], [""], [""], *TOWN]
    assert cast(write(Cast=rows, merges=["A1:D1", "C6:C8", "D6:D8"])) == READ


@EITHER
def test_across_columns_where_the_headings_run_down_the_side(write):
    turned = [list(row) for row in zip(*TOWN, strict=True)]
    assert cast(write(Cast=turned, merges=["C3:E3", "C4:E4"])) == READ


@EITHER
def test_it_outlasts_a_row_that_is_left_out_and_makes_nobody_of_an_empty_one(write):
    rows = [HEADINGS, ["# Dog", "3", "yes", ""], ["", "", "", ""], ["Crow", "1", "no", ""]]
    assert cast(write(Cast=rows, merges=["C2:C4"])) == ["Crow, a foe"]


@EITHER
def test_a_tall_row_is_one_character_and_a_groups_title_fills_no_cells(write):
    rows = [HEADINGS, ["Ruth", "2", "", ""], ["", "", "", ""], ["Foes", "", "", ""]]
    scenario = parse_scenario(write(Cast=rows, merges=["A2:A3", "B2:B3", "A4:D4"]))
    assert scenario.characters == ({"name": "Ruth", "cool": "2"}, {"name": "Foes"})
    assert "title of a group" in scenario.warnings[0].message


@EITHER
@pytest.mark.parametrize(
    ("merge", "told"),
    [
        ("C3:D5", "Line 3: “yes” is merged over “NPC” and “Hidden”"),
        ("A3:A4", "Line 3: The name “Dog” is merged"),
    ],
)
def test_one_that_could_mean_two_things_is_refused(write, merge, told):
    with pytest.raises(ScenarioError, match=told):
        parse_scenario(write(Cast=TOWN, merges=[merge]))


def test_csv_that_has_lost_its_merges_gets_a_warning():
    text = "\n".join(map(",".join, TOWN[:4]))
    (warning,) = parse_scenario(text.encode()).warnings
    assert str(warning).startswith("Line 4: “Crow” follows a hidden character")
    assert parse_scenario(text.replace("Crow,1,", "Crow,1,no").encode()).warnings == ()


def test_a_merge_costs_no_more_than_the_cells_that_are_filled_in():
    assert cast(xlsx(Cast=TOWN, merges=["C3:C1048576"]))[-1] == "Doc, a foe"
    with pytest.raises(ScenarioError, match="50,000 merged cells"):
        parse_scenario(xlsx(Cast=TOWN, merges=["A1:XFD1048576"] * 3_000))
