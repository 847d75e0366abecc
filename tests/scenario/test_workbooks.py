"""A workbook is read as its CSV is."""

import csv
import io
from datetime import date
from pathlib import Path

import pytest

from fracas.engine import limits
from fracas.scenario.casts.workbooks import _sheets
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import parse_scenario
from tests.scenario.test_casts import PULP, TOWN, opened
from tests.scenario.workbooks import ods, xlsx, zipped

RUTH = [["Name", "Cool"], ["Ruth", 2]]


def typed(cell):
    return float(cell) if cell.isdigit() else {"TRUE": True, "FALSE": False}.get(cell, cell)


@pytest.mark.parametrize("write", [xlsx, ods])
@pytest.mark.parametrize("cast", [TOWN, PULP], ids="IT")
def test_it_is_the_same_cast(write, cast):
    rows = [list(map(typed, row)) for row in csv.reader(io.StringIO(cast))]
    assert opened(write(Cast=rows)) == opened(cast)


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_date_is_refused_by_its_row(write):
    with pytest.raises(ScenarioError, match=r"Line 4: .*date.*2 of 3"):
        opened(write(Cast=[[""], *RUTH, ["Doc", date(2026, 2, 3)]]))


WRITTEN = """\
game: ill-harvest
characters:
  - name: Zoë O’Neil
    blood: 2/3
    traits: {Stubborn: 3}
    notes: "Carries the mail.\\nSee the map."
  - {name: Doc, cool: 2, blood: 4, traits: {Steady: 2}}
  - {name: Michał, npc: true, cool: 4, traits: {Patient: 4}, secret: Buys names}
  - {name: 太郎, npc: true, cool: 1}
"""
LIBREOFFICE = Path(__file__).parent / "libreoffice"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["town.xlsx", "town.xls", "town.ods"])
def test_one_that_libreoffice_wrote(name):
    scenario = parse_scenario((LIBREOFFICE / name).read_bytes())
    play = scenario.opening()
    assert (play.game.name, play.state, play.secrets) == opened(WRITTEN)
    extra, hidden, sums, error = map(str, scenario.warnings)
    assert extra.startswith("Line 3: The column “Remarks” is left out")
    assert "Hidden rows and columns are read too: “Notes” and “Doc”." in hidden
    assert sums.startswith("Line 9: “Total”")
    assert error.startswith("Line 8: A formula in this row gives an error")


def test_csv_that_libreoffice_wrote_lacks_only_the_merged_cell():
    unmerged = WRITTEN.replace("太郎, npc: true", "太郎")
    assert opened((LIBREOFFICE / "town.csv").read_bytes()) == opened(unmerged)


def test_a_number_for_a_name_gains_no_decimal_point():
    assert opened(xlsx(Cast=[*RUTH, [47.0, 3]]))[1].cast[1].name == "47"


def test_a_sheet_that_is_left_out_is_named():
    scenario = parse_scenario(xlsx(Intro=[["Welcome"]], Cast=RUTH, Foes=RUTH, Empty=[]))
    assert len(scenario.characters) == 1
    assert [each.message.split()[2] for each in scenario.warnings] == ["“Intro”", "“Foes”"]


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: xlsx('<row><c r="XFD1048576"><v>1</v></c></row>', Cast=RUTH), "far from the rest"),
        (lambda: xlsx(Cast=[*RUTH, ["x" * 9_000_000]]), "too large"),
        (lambda: ods(Cast=[["Ruth"] * 500] * 2000), "too large|more than 50,000 cells"),
        (lambda: xlsx(Cast=RUTH)[:-40], "damaged"),
        (lambda: zipped({"letter.txt": "Dear Ruth"}), "no scenario file"),
        (lambda: ods(Cast=RUTH[1:]), "needs headings"),
    ],
)
def test_one_that_cannot_be_used(make, told):
    with pytest.raises(ScenarioError, match=told):
        parse_scenario(make())


@pytest.mark.slow
@pytest.mark.parametrize("write", [xlsx, ods])
def test_the_most_text_that_the_limits_allow_fits_in_memory(write):
    length = limits.WORKBOOK_LETTERS // limits.VALUES - 12
    rows = [[f"{n}.{place}" + "🎲" * length for place in range(100)] for n in range(500)]
    assert [row for _, row in _sheets(write(Cast=rows))["Cast"]["rows"]] == rows


@pytest.mark.slow
def test_the_most_rows_that_the_limits_allow_fit_in_memory():
    filled = [[f"{n:130}"] for n in range(limits.VALUES - 1)]
    empty = [[""]] * (limits.WORKBOOK_CELLS - limits.VALUES)
    rows = _sheets(ods(Cast=[*filled, *empty, ["Last"]]))["Cast"]["rows"]
    assert (len(rows), rows[-1]) == (limits.VALUES, [limits.WORKBOOK_CELLS, ["Last"]])


def test_cells_keep_their_places_when_the_first_rows_and_columns_are_empty():
    book = xlsx('<row r="3"><c r="C3"><v>1</v></c><c r="E3"><v>2</v></c></row>', Cast=[])
    assert _sheets(book)["Cast"]["rows"] == [[3, ["", "", "1", "", "2"]]]
    assert _sheets(xlsx(Empty=[]))["Empty"]["rows"] == []
