import json

import pytest
from typer.testing import CliRunner

from fracas import Referee
from fracas.cli import app

CAST = [{"name": "A", "traits": {"T": 3}}, {"name": "B", "npc": True, "traits": {"T": 3}}]
SCRIPT = [
    "GM: conflict cool A vs B",
    "A: bring T rolled 6 5 4",
    "B: bring T rolled 5 5 3",
    "A: challenge B with 6 5",
]
DUEL = {"game": "ill-harvest", "title": "Duel", "characters": CAST, "script": SCRIPT}


def fracas(*words, status=0):
    done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stdout if "--json" in words else done.output


def figures(*words):
    found = json.loads(fracas(*words, "--json"))
    found.pop("command", None)
    return found


@pytest.fixture
def saved(tmp_path):
    def save(name, **keys):
        (tmp_path / name).write_text(json.dumps(DUEL | keys))
        return tmp_path / name

    return save


@pytest.fixture
def export(tmp_path):
    table = Referee(DUEL | {"script": ["GM: rule max-challenge-dice 3", *SCRIPT]})
    (tmp_path / "export.json").write_bytes(table.export())
    return tmp_path / "export.json"


def test_an_export_starts_from_its_end_or_from_an_entry(export, saved):
    assert figures("run", export)["waiting"] == {"B": "answer"}
    assert figures("run", export, "--at", 3)["waiting"] == {"B": "bring"}
    assert figures("run", saved("duel"), "--at", 3)["waiting"] == {"A": "turn"}
    assert "They run from 0 to 5" in fracas("run", export, "--at", 6, status=2)


def test_a_rule_is_as_if_the_file_said_so(export, saved):
    plain = saved("plain", script=SCRIPT[:3])
    ruled = saved("ruled", script=SCRIPT[:3], rules={"max-challenge-dice": 1})
    rule, few = ("--rule", "Max_Challenge_Dice=1"), ("-n", 20)
    wanted = figures("simulate", ruled, *few)["means"]
    assert figures("simulate", plain, *few)["means"] != wanted
    assert figures("simulate", plain, *rule, *few)["means"] == wanted
    assert figures("simulate", export, "--at", 4, *rule, *few)["means"] == wanted


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ("pian=carry", "Did you mean “pain”"),
        ("pain=lots", "settle or carry"),
        ("pain", "KEY=VALUE"),
    ],
)
def test_a_bad_rule_is_explained(saved, rule, why):
    assert why in fracas("odds", saved("duel"), "--rule", rule, status=2)


@pytest.mark.parametrize("command", ["simulate", "compare"])
def test_a_script_that_a_rule_forbids_is_fought_again(saved, command):
    found = figures(command, saved("duel"), "--rule", "max-challenge-dice=1", "-n", 10)
    assert "move 4 of the script is refused" in " ".join(found["notes"])


def test_typed_faces_do_not_hide_a_change_of_die(saved, export):
    for file in (saved("duel"), export):
        found = figures("compare", file, "--rule", "die=8", "-n", 40)
        assert not found["no_effect"]
        assert "dice are now d8s" in found["notes"][0]


@pytest.mark.parametrize("command", ["simulate", "compare", "odds"])
@pytest.mark.parametrize(
    ("rule", "why"),
    [("doomed-at=18", "Doom would never come"), ("extra-conditions=none", "conditions")],
)
def test_a_rule_that_clashes_with_another_or_a_sheet_is_explained(saved, command, rule, why):
    cast, rules = [{"name": "A", "conditions": ["winded"]}], {"extra-conditions": ["winded"]}
    file = saved("pulp", game="turbopulp", rules=rules, characters=cast, script=[])
    said = fracas(command, file, "--rule", rule, status=2)
    assert "Those rules cannot be played" in said
    assert why in said
