"""However a scenario or an export is saved or typed, it means the same, or says what is wrong."""

import io
import json
from itertools import cycle, permutations
from random import Random

import pytest
from PIL import Image

from fracas.engine import limits
from fracas.engine.campaign.pictures import id_of
from fracas.engine.documents.reader import read_document
from fracas.scenario.files import ScenarioError
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from fracas.table.export.files import is_export, read_export, write_export
from tests.support import start

CLEAN = """\
game: turbopulp
title: Café Noir
rules:
  stress: true
characters:
  - name: Zoë
    armour: 1
    traits: ["No", "On", "007"]
  - name: Baron
    npc: true
    stress-limit: 2
script: |
  # a comment

  GM: threat Baron -- “Halt!”
  Zoë: roll Ferocity
seed: 3
"""
JSON = json.dumps(read_document(CLEAN).value, indent="\t", ensure_ascii=False)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def played(data):
    return play_script(parse_scenario(data)).whole()


RUN = played(CLEAN.encode())
EXPORT = write_export(RUN.log, {1: "a spy"}).decode()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_however_it_is_saved(encoding, ending):
    yaml, json_, export = (t.replace("\n", ending).encode(encoding) for t in (CLEAN, JSON, EXPORT))
    for run in (played(yaml), played(json_), read_export(export)):
        assert run.log.records == RUN.log.records
    assert [move.line for move in parse_scenario(yaml).script] == [15, 16]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("game: turbopulp", "Game: Turbo Pulp"),
        ("characters:", "CHARACTERS:"),
        ("script:", "Script:"),
        ("name:", "Name:"),
        ("stress-limit", "Stress Limit"),
        ("true", "yes"),
        ("armour: 1", "armor: 1.0"),
        ('["No", "On", "007"]', "[No, On, 007]"),
        ('["No", "On", "007"]', "No, On, 007"),
    ],
)
def test_however_it_is_typed(clean, typed):
    assert clean in CLEAN
    assert played(CLEAN.replace(clean, typed).encode()).log.records == RUN.log.records


@pytest.mark.parametrize("game", ["Ill Harvest", "Land of Ill Harvest", "ILL_HARVEST"])
def test_a_game_by_its_title(game):
    assert parse_scenario(f"game: {game}".encode()).game.name == "ill-harvest"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('game: turbopulp\nscript:\n- "GM: scene"\n\n- "# no"\n- "GM: chapter"', [3, 6]),
        ("game: turbopulp\nscript:\n- |\n  GM: scene\n  GM: chapter", [4, 5]),
        ('\n{"game": "turbopulp",\n"Script": [\n"a, \\"]",\n\n\t"b", "c"]}', [4, 6, 6]),
        ('{"game": "turbopulp",\n"script": "a\\nb"}', [2, 2]),
        ('{"game": "turbopulp", "script": ["a", "", "b"]}', [1, 3]),
    ],
)
def test_each_move_knows_its_line(text, lines):
    assert [move.line for move in parse_scenario(text.encode()).script] == lines


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        (CLEAN.replace("armour", "armuor"), 7, "Did you mean “armour”?"),
        (CLEAN.replace("armour: 1", "armour: 1\n    Armor: 2"), 8, "twice"),
        (CLEAN.replace("script: |", "script: >"), 12, "script: |"),
        (CLEAN.replace("title: ", "title:\xa0"), 2, "no-break space"),
        (JSON.replace("armour", "armuor"), 10, "Did you mean “armour”?"),
        (JSON.replace("armour", "name"), 10, "twice"),
        (JSON.replace('"Zoë",', '"Zoë"'), 10, "not JSON"),
        (JSON[:-2], JSON.count("\n"), "cut off"),
    ],
    ids=range(8),
)
def test_a_fault_has_its_line_and_cause(text, line, told):
    with pytest.raises(ScenarioError) as caught:
        parse_scenario(text.encode())
    assert (caught.value.line, told in caught.value.message) == (line, True), caught.value


def test_json_never_pays_for_the_yaml_parser(monkeypatch):
    monkeypatch.delattr("fracas.engine.documents.reader._read_yaml")
    text = json.dumps({"game": "turbopulp", "script": ["GM: scene"] * 20_000}, indent=1)
    assert parse_scenario(text.encode()).script[-1].line == 20_003
    with pytest.raises(ScenarioError, match="not JSON"):
        parse_scenario(text[:-5].encode())


@pytest.mark.parametrize("style", [{"indent": 2}, {"sort_keys": True}])
def test_an_export_that_another_program_saved_again(style):
    run = read_export(json.dumps(json.loads(EXPORT), **style).encode())
    assert (run.log.state, run.secrets) == (RUN.log.state, {1: "a spy"})


def with_a_picture():
    file = io.BytesIO()
    Image.frombytes("L", (150, 150), Random(1).randbytes(150**2)).save(file, "WEBP", lossless=True)
    pictures = {id_of(file.getvalue()): file.getvalue()}
    return json.loads(write_export(RUN.log, {1: "a spy"}, pictures)), pictures


def test_an_export_with_its_keys_in_any_order():
    export, pictures = with_a_picture()
    orders = list(permutations(export.items()))
    assert all(is_export(json.dumps(dict(order)).encode()) for order in orders[::7])
    for order, encoding in zip(orders[::41], cycle([*ENCODINGS, "utf-32"])):
        text = json.dumps(dict(order), indent="\t", ensure_ascii=False)
        run = read_export(text.encode(encoding))
        assert (run.log.records, run.pictures) == (RUN.log.records, pictures)


def test_an_export_is_read_from_a_file_which_stays_open(tmp_path):
    (path := tmp_path / "table.json").write_text(EXPORT, "utf-8")
    with path.open("rb") as file:
        assert read_export(file).log.records == RUN.log.records
        assert file.seek(0) == 0


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (EXPORT[:-3], "cut off"),
        (EXPORT[:300], "cut off"),
        (EXPORT.replace("Zoë", "GM"), "damaged at entry 0"),
        (EXPORT + EXPORT, "more after its end"),
        (EXPORT.replace('"seq":1', '"seq":5'), "Line 3: .* entry 1 is missing"),
        (EXPORT.replace('"version": 1', '"version": 2, "new": 0'), "newer Fracas"),
    ],
    ids=range(6),
)
def test_a_faulty_export(text, told):
    with pytest.raises(ScenarioError, match=told):
        read_export(text.encode())


def test_a_scenario_that_mentions_the_format_is_no_export():
    assert not is_export(b'{"game": "turbopulp", "title": "fracas-table"}')


def test_text_is_measured_as_it_is_kept():
    """Or a table could hold notes that its own export would be refused for."""
    table = start("turbopulp", ["name: A"])
    table.refuse("GM: set A notes x" + "\x01" * (limits.TEXT // 2), "invalid-value")


def test_the_longest_whole_name_wins_in_a_setting():
    table = start("ill-harvest", ["name: Bad", "name: Bad Blood"])
    table.play("GM: set Bad Blood cool 1", "GM: set Bad blood 2")
    assert (table.of("Bad Blood", "cool"), table.of("Bad", "blood")) == (1, 2)
