"""A cast from a spreadsheet is the cast that a scenario file would give."""

import csv
import io

import pytest

from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import parse_scenario
from tests.servers import ApiTable, fracas
from tests.support import ROOT

TOWN_FILE = ROOT / "tests" / "scenario" / "town.csv"
TOWN, PULP = (TOWN_FILE.with_stem(name).read_text("utf-8") for name in ("town", "pulp"))
TOWN_YAML = """\
game: ill-harvest
characters:
  - name: Zoë O’Neil
    blood: 2/3
    traits: {Stubborn: 3, Back Roads: 2}
    notes: "Carries the mail.\\nStill does, on a \\"mule\\"."
  - {name: Doc, cool: 2, traits: {No: 2}}
  - {name: The Tall Man, npc: true, cool: 4, traits: {Patient: 4}, secret: Buys names}
"""
PULP_YAML = """\
game: turbopulp
characters:
  - name: Mara
    skills: {Ferocity: Great, Audacity: Fair}
    traits: ["Quick, and Knows It", Pilot]
    armour: 1
    luck: 2
  - {name: Ivo, skills: {Audacity: Good}, traits: [Tinkerer]}
  - {name: Baron, npc: true, skills: {Ferocity: Good}, armour: 2, withstands: 3}
"""


def opened(text):
    play = parse_scenario(text if isinstance(text, bytes) else text.encode()).opening()
    return play.game.name, play.state, play.secrets


def resaved(text, change=lambda rows: rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(change(list(csv.reader(io.StringIO(text)))))
    return file.getvalue()


def cells(change):
    return lambda text: resaved(text, lambda rows: [list(map(change, row)) for row in rows])


SAVED = {
    "clean": lambda t: t,
    "semicolons": lambda t: resaved(t, delimiter=";"),
    "sep line": lambda t: "sep=;\r\n" + resaved(t, delimiter=";"),
    "unicode text": lambda t: resaved(t, delimiter="\t").encode("utf-16"),
    "bom": lambda t: t.encode("utf-8-sig"),
    "windows-1252": lambda t: resaved(t).encode("cp1252"),
    "old mac": lambda t: t.replace("\n", "\r"),
    "all quoted": lambda t: resaved(t, quoting=csv.QUOTE_ALL),
    "title": lambda t: '"Our cast, autumn",,,\nCharacters:,,,\n,,,\n' + t,
    "empty rows": lambda t: resaved(t, lambda rows: [r for row in rows for r in ([""] * 7, row)]),
    "empty columns": lambda t: resaved(t, lambda rows: [["", r[0], "", *r[1:], ""] for r in rows]),
    "tick boxes filled down": lambda t: t + ",FALSE,,,\n" * 300,
    "copied from a chat": lambda t: f"```csv\n{t}```\n",
    "capitals": lambda t: t.split("\n")[0].upper() + t[t.index("\n") :],
    "headings again": lambda t: t + t.split("\n")[0],
    "3.0": cells(lambda cell: cell + ".0" if cell.isdigit() else cell),
    "3,0": cells(lambda cell: cell + ",0" if cell.isdigit() else cell),
    "dashes for blanks": cells(lambda cell: cell or "-"),
    "german": cells(lambda cell: {"TRUE": "WAHR", "FALSE": "FALSCH"}.get(cell, cell)),
    "kept as text": cells(lambda cell: '="2/3"' if cell == "2 of 3" else cell),
    "a column left out": lambda t: resaved(t, lambda rows: [[*r, "#Player"] for r in rows]),
    "a column each": lambda t: resaved(t, lambda rows: zip(*rows, strict=True)),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize(("cast", "clean"), [(TOWN, TOWN_YAML), (PULP, PULP_YAML)], ids="IT")
def test_however_it_is_saved(way, cast, clean):
    assert opened(SAVED[way](cast)) == opened(clean)


@pytest.mark.parametrize(
    "text",
    [
        'Name,Traits\nRuth,"Stubborn 3, Back Roads 2"',
        'Character,Trait\nRuth,"Stubborn: 3\nBack Roads: 2"',
        "Name,Traits\nRuth,Stubborn (3); Back Roads (2)",
        "Name,Trait 1,Trait 2,Trait 3\nRuth,Stubborn 3,Back Roads 2,",
        "Name,Trait 1,Dice 1,Trait 2,Dice 2,Trait 3,Dice 3\nRuth,Stubborn,3,Back Roads,2,,",
        "Name,Trait #1,Trait #2,Trait 1 dice,Trait 2 dice\nRuth,Stubborn,Back Roads,3,2",
        "Name,Dice 1,Trait 1,Dice 2,Trait 2\nRuth,3,Stubborn,2,Back Roads",
        "Name,Trait,Dice,Trait,Dice\nRuth,Stubborn,3,Back Roads,2",
        "Name,Trait: Stubborn,Trait: Back Roads\nRuth,3,2",
    ],
)
def test_however_its_traits_are_laid_out(text):
    sheet = "{name: Ruth, traits: {Stubborn: 3, Back Roads: 2}}"
    assert opened(text) == opened(f"game: ill-harvest\ncharacters: [{sheet}]")


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Name,Traits\nMara,Pilot", "turbopulp"),
        ("Name,Blood\nRuth,2", "ill-harvest"),
        ("Name,Game\nRuth,Ill Harvest\nDoc,", "ill-harvest"),
        ("Our Land of Ill Harvest cast\nName\nRuth", "ill-harvest"),
        ("Game: TurboPulp,\nName,Traits\nMara,Agent 47", "turbopulp"),
    ],
)
def test_which_game_it_is(text, game):
    assert opened(text)[0] == game


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("Cast\nName,Notes\nRuth,hi", 2, "column headed Game"),
        ("Cast\n\nName,Cool,Blod\nRuth,3,3", 3, "Did you mean “blood”?"),
        ("Name,Blod\nRuth,3", 1, "Did you mean “blood”?"),
        ("Name,Armour,Ferocty\nMara,1,Good", 1, "Did you mean “Ferocity”?"),
        ("Name,Cool,PC/NPC\nRuth,3,PC", 1, "Did you mean “npc”?"),
        (" \n", None, "is empty"),
        ("Name,Cool,Is hidden\nRuth,3,yes", 1, "Did you mean “hidden”?"),
        ("Name,Cool,Trait 1,Triat 2\nRuth,3,Sly 1,Bold 2", 1, "start its heading with #"),
        ("Name,Cool,cool\nRuth,3,2", 1, "twice"),
        ("Hero,Cool,Blood\nRuth,3,3", 1, "headed Name"),
        ("Name,Cool", 1, "no characters"),
        ("Name,Traits\nRuth,Stubborn 3, Back Roads 2", 2, "no heading"),
        ('Name,Cool,Notes\nRuth,3,"open\nDoc,2,', 2, "quote"),
        ("Name,Traits\nRuth,Stubborn 3\nDoc,Steady", 3, "needs a value"),
        ("Name,Trait 1,Dice 1\nRuth,,3", 2, "no name beside it"),
        ("Name,Cool\nRuth,3\n,2", 3, "needs a name"),
        ("Name,Cool\nRuth,about 3", 2, "Expected a number"),
        ("Name,Withstands\nMara,2", 2, "npc: true"),
        ("Name,Game\nRuth,Ill Harvest\nMara,TurboPulp", 3, "one game"),
        (TOWN.replace("Doc,FALSE,2", "Doc,FALSE,2.5"), 4, "Doc"),
    ],
)
def test_a_fault_has_its_line_and_cause(text, line, told):
    with pytest.raises(ScenarioError) as caught:
        opened(text)
    assert (caught.value.line, told in caught.value.message) == (line, True), caught.value


@pytest.mark.parametrize(
    "date", ["2-Mar", "3 Feb", "Feb-03", "02. Mrz", "02/03/2026", "2026-02-03", "3.2.26", "46056"]
)
def test_a_stat_that_became_a_date(date):
    with pytest.raises(ScenarioError, match=r"Line 2: .*blood.*date.*2 of 3"):
        opened(TOWN.replace("2 of 3", date))


@pytest.mark.parametrize(
    "heading", ["Remarks", "Player", "Player name", "Plan", "Age", "Blood type", "Weapon", "備考"]
)
def test_an_extra_column_is_left_out_and_named(heading):
    text = f"Name,Cool,{heading},Blood\nRuth,2,anything,1"
    assert opened(text) == opened("Name,Cool,Blood\nRuth,2,1")
    (warning,) = parse_scenario(text.encode()).warnings
    assert str(warning).startswith(f"Line 1: The column “{heading}” is left out")
    assert not parse_scenario(text.replace("anything", "").encode()).warnings


@pytest.mark.parametrize("name", ["Michał", "Łucja", "太郎"])
def test_letters_that_a_western_csv_lost_are_pointed_out(name):
    text = f"Name,Cool\nRuth,2\n{name},3"
    (warning,) = parse_scenario(text.encode("cp1252", "replace")).warnings
    assert str(warning).startswith("Line 3: Letters may have been lost")
    assert not parse_scenario(text.encode()).warnings


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (",Name,Cool\n7,Ruth,2", "The column that holds “7” is left out"),
        ("Name,Cool,,\nRuth,2,,ask Ann", "The column that holds “ask Ann” is left out"),
        ("Name,Cool\nRuth,2\nTotal,2", "“Total” holds sums, and is left out"),
    ],
)
def test_what_is_beside_the_cast_is_left_out_and_named(text, told):
    assert opened(text) == opened("Name,Cool\nRuth,2")
    assert told in parse_scenario(text.encode()).warnings[0].message


@pytest.mark.parametrize(
    ("two_rows", "one_row", "row"),
    [
        ("Name,Stats,\n,Cool,Blood", "Name,Cool,Blood", "Ruth,2,1"),
        (",Stats,\nName,Cool,Blood", "Name,Cool,Blood", "Ruth,2,1"),
        ("Character,Stats,\nName,Cool,Blood", "Name,Cool,Blood", "Ruth,2,1"),
        ("Name,Cool,Blood\n,(1 to 5),(1 to 5)", "Name,Cool,Blood", "Ruth,2,1"),
        ("Name,Traits,\n,1,2", "Name,Trait 1,Trait 2", "Ruth,Sly 1,Bold 2"),
        (",Trait 1,,Trait 2,\nName,Name,Dice,Name,Dice", "Name" + ",Trait,Dice" * 2, "A,S,1,B,2"),
        ("Name,Skills,\n,Ferocity,Piloting", "Name,Ferocity,Skill: Piloting", "Mara,Good,Fair"),
        (",,GM only\nName,Cool,Notes", "Name,Cool,Secret", "Ruth,2,A spy"),
        ("Name,Cool,Notes,\n,,Public,GM", "Name,Cool,Notes,Secret", "Ruth,2,Kind,A spy"),
        ("GM only,,\nName,Cool,Notes", "Name,Cool,Notes", "Ruth,2,Kind"),
    ],
)
def test_headings_of_two_rows(two_rows, one_row, row):
    assert opened(f"{two_rows}\n{row}") == opened(f"{one_row}\n{row}")


@pytest.mark.parametrize(
    "text",
    [
        "| Name | Cool |\n|:---|---:|\n| Ruth | 2 |",
        "Name*,Cool (1-5)\nRuth,2",
        "Name,Ruth\nCool,2\nAge,30\nJob,Mail\nHome,Mill",
    ],
)
def test_a_cast_that_is_dressed_up(text):
    assert opened(text) == opened("Name,Cool\nRuth,2")


def test_several_extra_columns_share_a_warning():
    (warning,) = parse_scenario(b"Name,Age,Cool,Job\nRuth,30,2,Mail").warnings
    assert warning.message.startswith("The columns “Age” and “Job” are left out")


def test_a_first_character_is_not_taken_for_headings():
    assert opened("Name,Cool,Notes,Secret\nDog,2,Hidden,Blood")[1].cast[0].name == "Dog"


def test_a_stat_in_two_columns():
    text = "Name,Max Blood,Blood (now),Cool,Cool max\nRuth,4,2,,5"
    assert opened(text) == opened("Name,Blood,Cool\nRuth,2 of 4,5")


def test_words_in_a_scenario_are_not_taken_for_headings():
    notes = "    notes: |\n      Name, cool, blood\n      name\n"
    assert opened(f"game: turbopulp\ncharacters:\n  - name: A\n{notes}")[0] == "turbopulp"


def test_the_commands_the_api_and_the_front_page_take_it(shared_server):
    assert "Zoë O’Neil, Doc, The Tall Man" in fracas("run", TOWN_FILE)
    assert "Imported" in fracas("import", TOWN_FILE)
    data, http = SAVED["unicode text"](TOWN), shared_server.http
    made = http.post("/api/tables", content=data).json()
    state = ApiTable(shared_server, made["id"], made["seats"]).state()
    assert state["characters"]["Zoë O’Neil"]["blood"] == 2
    assert http.post("/import", files={"file": ("cast.csv", data)}).text.count("Zoë O’Neil") == 1
    http.cookies.clear()
