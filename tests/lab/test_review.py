"""Reviews of tables that were played."""

import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from fracas.cli import app
from fracas.lab.kits import kit_of
from fracas.lab.reports.files import as_html
from fracas.lab.review import conflicts
from fracas.lab.review.report import review
from fracas.table.export.files import read_export
from tests.casts import DUEL, PULP, TOWN
from tests.sizes import slow
from tests.support import ROOT, start

FORMATS = ROOT / "tests" / "store" / "formats"
YIELDED = [*DUEL["script"], "Tall Man: yield", "Ruth: spare"]


@pytest.fixture
def by_hands(monkeypatch):
    """A chance that can be worked out by eye: the first side's share of the pips."""

    def share(state, settings):
        pips = {who: sum(hand) for who, hand in state.conflict.hands.items()}
        own = sum(pips.get(who, 0) for who in state.conflict.sides[0])
        return own / sum(pips.values()) if all(pips.values()) else 0.5

    kit = replace(kit_of("ill-harvest"), estimator=share)
    monkeypatch.setattr(conflicts, "kit_of", lambda name: kit)


def reviewed(*lines, cast=TOWN, seconds=60, only=None):
    return review(start(cast["game"], cast["characters"]).play(*lines).log, seconds, only)


def test_each_swing_is_put_down_to_dice_a_choice_or_the_gm(by_hands):
    found = reviewed(
        *DUEL["script"],
        "Ruth: say -- Not today, mister.",
        "GM: set Ruth active 6 6 1 -- The ground favours her.",
        "Tall Man: yield",
        "Ruth: spare",
    ).json
    (conflict,) = found["conflicts"]
    assert conflict["entries"] == [1, 2, 3, 4, 5, 6]
    assert conflict["chances"] == [0.5, 0.5, 0.65, 0.65, 0.5, 0]
    assert (conflict["side"], conflict["result"]) == ("Tall Man", "lost")
    assert conflict["turning_point"] == 6
    assert conflict["swings"] == pytest.approx({"luck": 0.15, "gm": -0.15, "choices": -0.5})
    assert [(each["entry"], each["why"]) for each in found["overruled"]] == [
        (5, "The ground favours her.")
    ]
    assert [(each["name"], each["moves"], each["words"]) for each in found["spotlight"]] == [
        ("Ruth", 3, 3),
        ("GM", 2, 4),
        ("Tall Man", 2, 0),
        ("Doc", 0, 0),
        ("June", 0, 0),
    ]


def test_the_turning_point_is_a_step_towards_the_result(by_hands):
    lines = ["GM: set Ruth active 1", "GM: set Ruth active 6 6 1", "GM: set Ruth active 6 1"]
    (conflict,) = reviewed(*DUEL["script"], *lines, "GM: end for Tall Man").json["conflicts"]
    assert conflict["chances"][2:] == pytest.approx([0.65, 13 / 14, 1 / 2, 0.65, 1])
    assert conflict["turning_point"] == 7


def test_undone_moves_do_not_count(by_hands):
    taken_back = ["GM: set Ruth pain 2", "Tall Man: yield", "GM: undo 2"]
    found = reviewed(*DUEL["script"], *taken_back, "GM: end for Tall Man").json
    (conflict,) = found["conflicts"]
    assert (conflict["entries"], conflict["chances"][-1]) == ([1, 2, 3, 7], 1)
    assert (found["overruled"], found["moves"], found["undone"]) == ([], 4, 2)


def test_only_changes_to_the_game_are_overrulings():
    looks = ["GM: set Ruth notes tall", "GM: set Ruth secret x", "GM: rule real-dice on"]
    found = reviewed(*looks, "GM: rule pain carry", "GM: set Ruth blood 1").json
    assert [each["entry"] for each in found["overruled"]] == [4, 5]


def test_a_conflict_that_is_left_behind_does_not_take_the_last_ones_result():
    lines = ["GM: threat Baron", "GM: end won", "GM: threat Baron", "GM: scene", "GM: threat Baron"]
    won, left, running = reviewed(*lines, cast=PULP).json["conflicts"]
    assert [each["result"] for each in (won, left, running)] == ["won", "left", "running"]
    assert won["chances"][-1] == 1 > left["chances"][-1] == left["chances"][0]


def test_time_runs_out_with_a_word_and_one_conflict_can_be_picked(by_hands):
    hurried = reviewed(*YIELDED * 3, seconds=0)
    assert (hurried.json["not_weighed"], hurried.json["moves"]) == ([1, 2, 3], 15)
    assert "3 conflicts not weighed" in " ".join(hurried.sentences)
    (second,) = reviewed(*YIELDED * 3, only=2).json["conflicts"]
    assert (second["number"], second["entries"]) == (2, [6, 7, 8, 9])


def test_the_report_has_a_graph_for_each_conflict_and_keeps_words_as_text(by_hands):
    finding = reviewed(*YIELDED * 2, "GM: set Ruth pain 0 -- x", "GM: set Doc blood 1 -- <q>Ow</q>")
    page = BeautifulSoup(as_html(finding), "html.parser")
    assert [len(line["points"].split()) for line in page.select("svg polyline")] == [4, 4]
    assert "<q>Ow</q>" in page.text and "They assume" in page.text


LONG = [FORMATS / "export-1-ill-harvest.json", FORMATS / "export-1-sides-ill-harvest.json"]
SHORT = sorted(set(FORMATS.glob("export-*.json")) - set(LONG))


@pytest.mark.parametrize("file", [*SHORT, *slow(*LONG)], ids=lambda f: f.stem)
def test_every_stored_export_is_reviewed(file):
    log = read_export(file.read_bytes()).log
    found = review(log, 600).json
    assert found["moves"] == len(log.live) - 1
    for each in found["conflicts"]:
        assert each["turning_point"] in each["entries"]
        assert all(map(log.stands, each["entries"]))
        assert len(each["chances"]) == len(each["entries"])
        assert 0 <= min(each["chances"]) <= max(each["chances"]) <= 1


def test_the_command(tmp_path):
    words = ["review", str(FORMATS / "export-1-ill-harvest.json"), "--conflict"]
    told = CliRunner().invoke(app, [*words, "1", "--html", str(tmp_path / "r.html")])
    assert "A win for The Question" in told.stdout
    assert "GM: set Ruth Amsel active 6 6" in told.stdout
    report = BeautifulSoup((tmp_path / "r.html").read_text(encoding="utf-8"), "html.parser")
    assert report.svg and report.select_one(".command").text.endswith(".json --conflict 1")
    refused = CliRunner().invoke(app, [*words, "9", "--json"])
    assert refused.exit_code == 2
    assert "this table has 5 conflicts" in json.loads(refused.stdout)["error"]["message"]
