"""`compare`, a sweep's target, the measures of fun, and what a report says of itself."""

import base64
import html
import json
import re
import shlex
from random import Random
from types import SimpleNamespace

import pytest

from fracas.lab.outcomes import Lead
from fracas.lab.simulation import fun
from fracas.lab.simulation.pairs import PairedDice
from fracas.lab.simulation.sums import Sums
from tests.lab.test_what_if import figures, fracas
from tests.sizes import sized, slow

FEW = ("-n", 60, "--workers", 1)
LONE = {"game": "turbopulp", "characters": [{"name": "Mara"}], "script": ["GM: threat Guard"]}
WORN = LONE | {
    "characters": [{"name": "Mara", "skills": {"Daring": 7}, "conditions": ["exile", "sacrifice"]}],
    "script": ["GM: threat Guard"] * 4,
}


@pytest.fixture
def saved(tmp_path):
    def save(scenario):
        (tmp_path / "my fight.json").write_text(json.dumps(scenario))
        return tmp_path / "my fight.json"

    return save


def test_a_difference_holds_the_exact_one_and_pairing_narrows_it(saved):
    file, rule, many = saved(LONE), ("--rule", "die=8"), ("-n", 600, "--workers", 1)
    exact = figures("odds", file, *rule)["won"] - figures("odds", file)["won"]
    found = figures("compare", file, *rule, *many)
    won, alone = found["rates"]["won"], figures("simulate", file, *many)["rates"]["won"]
    assert 0 < won["low"] < exact < won["high"]
    assert won["difference"] == pytest.approx(won["variant"] - won["base"])
    assert won["high"] - won["low"] < 2**0.5 * (alone["high"] - alone["low"])
    assert found["summary"].startswith("With d8s, the heroes win more often")


@pytest.mark.parametrize(
    ("scenario", "rule", "figure", "sign"),
    [
        ("creature", "even-answer=advantage", "advantages", 1),
        ("creature", "shed-cool=2", "breath_lost", 1),
        (WORN, "extra-conditions=Startled -2", "won", -1),
        (WORN, "doomed-at=4", "doomed", 1),
        (WORN, "doomed-bonus=-3", "won", -1),
    ],
)
def test_a_house_rule_moves_the_figure_that_it_should(saved, scenario, rule, figure, sign):
    file = scenario if isinstance(scenario, str) else saved(scenario)
    # A sound hero would Concede before Doom, and so meet none of these rules.
    asked = ("--rule", rule, "--bot", "cautious", "--workers", 1)
    found = figures("compare", file, *asked, "-n", sized(40, 200))
    assert sign * (found["rates"] | found["means"])[figure]["difference"] > 0


def test_a_rule_that_changes_nothing_is_reported_as_such(saved):
    file = saved(LONE)
    assert "4 Conditions never came into play" in fracas(
        "compare", file, "--rule", "doomed-at=4", *FEW
    )
    assert "with d10s already" in figures("compare", file, "--rule", "die=10", *FEW)["summary"]
    grid = ("--vary", "doomed-at=4,5", "--vary", "die=8,10")
    assert figures("sweep", file, *grid, *FEW)["never_in_play"] == ["doomed-at"]
    assert "bring Doom” never came into play" in fracas("sweep", file, *grid, *FEW)
    # Stress is taken, but one blow is too little to overflow, whatever its size.
    calm = saved(LONE | {"rules": {"stress": True}})
    found = figures("compare", calm, "--rule", "damage-bonus=1", *FEW)
    assert (found["came_into_play"], found["no_effect"]) == (True, True)
    assert "has no effect" in found["summary"]


def test_paired_dice_are_not_shifted_by_another_roll():
    one, other = PairedDice("fight"), PairedDice("fight")
    other.roll(3, 6, "an extra roll")
    assert one.roll(9, 6, "a Trait") == other.roll(9, 6, "a Trait") != one.roll(9, 6, "a Trait")


def test_the_interval_for_paired_rates_covers_a_small_difference():
    random, covered = Random(1), 0
    for _ in range(400):
        sums = Sums()
        for step in random.choices((1, -1, 0), (0.03, 0.01, 0.96), k=100):
            sums.add({"step": step})
        _, low, high = sums.difference("step", of_rates=True)
        covered += low <= 0.02 <= high
    assert covered >= 0.93 * 400


def test_a_sweep_names_the_row_nearest_to_its_target(saved):
    sweep = ("sweep", saved(LONE), "--vary", "die=4,10,20", *FEW, "--target")
    rows = figures(*sweep, "won=0")["rows"]
    assert len({row["rates"]["won"]["value"] for row in rows}) == 3
    for row in rows:
        assert figures(*sweep, f"won={row['rates']['won']['value']:.0%}")["nearest"] == row
    assert "Every row is below the target" in fracas(*sweep, "rolls=50")


@pytest.mark.parametrize(
    ("target", "why"),
    [("won", "FIGURE=NUMBER"), ("wn=1", "no figure"), ("won=50", "0 to 1"), ("rolls=nan", "0 up")],
)
def test_a_bad_target_is_explained(target, why):
    assert why in fracas("sweep", "tiger-express", "--vary", "die=8", "--target", target, status=2)


@pytest.mark.parametrize(
    ("margins", "changes", "comeback", "decided"),
    [
        ([2, 0, 1, 3], 0, False, True),
        ([1, -1, -2, 0, 4], 2, True, False),
        ([-1, -1], 0, True, False),
    ],
)
def test_the_swings_of_a_fight_that_the_first_side_wins(
    monkeypatch, margins, changes, comeback, decided
):
    states = [SimpleNamespace(cast="AB", margin=margin) for margin in (None, *margins)]
    kit = SimpleNamespace(first_side=lambda state: "A", lead=Lead(lambda _, s: s.margin, ""))
    monkeypatch.setattr(fun, "_result", lambda *_: 1)
    found = fun.swings(kit, states, Random(0))
    wanted = {"lead_changes": changes, "comeback": comeback, "first_roll_decides": decided}
    assert found == {"watched": 1, **wanted}


@pytest.mark.parametrize("scenario", [*slow("creature"), "sky-reliquary"])
def test_the_side_ahead_mostly_wins_and_skill_matters(scenario):
    found = figures("simulate", scenario, "-n", 150, "--workers", 1)["fun"]
    assert 0 < found["comeback"]["value"] < 0.4
    assert found["lead_changes"]["low"] > 0
    assert found["skill_matters"]["low"] > 0


@pytest.mark.parametrize(
    "words",
    [
        "simulate --bot reckless --npc-bot random --seed 4 -n 20",
        "compare --rule die=8 --rule 'extra-conditions=Startled 0' -n 20",
        *slow("sweep --vary opposition=1,12 --target won=0.5 -n 20", "odds --rule die=8"),
    ],
)
def test_a_report_holds_its_scenario_its_command_and_labelled_plots(saved, tmp_path, words):
    (command, *flags), report = shlex.split(words), tmp_path / "report.html"
    found = figures(command, saved(LONE), *flags, "--html", report)
    page = report.read_text(encoding="utf-8")
    again, scenario = map(html.unescape, re.findall(r"<code>(.*?)</code></pre>", page, re.DOTALL))
    assert figures(*shlex.split(again)[1:]) == found
    assert json.loads(scenario) == LONE
    plots = [base64.b64decode(each).decode() for each in re.findall(r'base64,([^"]+)', page)]
    assert plots
    for plot in plots:
        assert 'transform="rotate(-90' in plot  # the upright axis's label
        assert re.search(r">(Chance|Share of fights|Mean for a fight)<", plot)


def test_the_bots_that_played_are_named():
    said = fracas("simulate", "creature", "--bot", "reckless", "--npc-bot", "random", "-n", 5)
    assert "reckless bots for the players and random bots for the GM" in said
