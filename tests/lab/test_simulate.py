import csv
import io
import tracemalloc
from dataclasses import replace

import pytest

from fracas.engine.documents.reader import Document
from fracas.engine.sheets.keys import BOTS
from fracas.lab.kits import analyse
from fracas.lab.reports import files as reports
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.sums import Sums
from fracas.lab.simulation.sweep import read_grid, sweep
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from fracas.scenario.reading import load_scenario, read_scenario
from tests.casts import PULP, TOWN
from tests.sizes import sized
from tests.support import CASES

ALONE = Workers(1)
CAMPFIRE = bundled()["campfire"].scenario


def scenario(keys):
    return read_scenario(Document(keys))


def duel(**more):
    cast = [{"name": "A", "traits": {"T": 3}}, {"name": "B", "npc": True, "traits": {"T": 3}}]
    script = ["GM: conflict cool A vs B", "A: bring T", "B: bring T"]
    return scenario({"game": "ill-harvest", "characters": cast, "script": script} | more)


def within(estimate, exact):
    return estimate["low"] <= exact <= estimate["high"]


@pytest.mark.slow
def test_best_play_agrees_with_the_exact_odds_of_a_duel():
    exact = analyse("odds", play_script(duel()).log, LabSettings()).json["value"]
    assert within(simulate(duel(), Plan("best"), 3000, ALONE).json["means"]["value"], exact)


def test_simulated_heroes_agree_with_the_exact_odds():
    heroes = [hero | {"conditions": ["hurt", "exile", "maimed"]} for hero in PULP["characters"][:2]]
    script = ["GM: threat Baron", "GM: threat Dog"]
    fight = scenario(PULP | {"characters": [*heroes, PULP["characters"][2]], "script": script})
    asked = LabSettings(skill="Ferocity")
    exact = analyse("odds", play_script(fight).log, asked).json
    played = simulate(fight, Plan(settings=asked), sized(600, 4000), ALONE).json
    for key in ("won", "doomed", "scarred", "died", "conditions"):
        assert within((played["rates"] | played["means"])[key], exact[key]), key


def test_typed_and_seeded_dice_stand_and_the_rest_are_rolled_anew():
    typed = ["GM: conflict cool A vs B", "A: bring T rolled 6 6 6", "B: bring T rolled 1 1 1"]
    for fixed in (duel(script=typed), duel(seed=1, rules={"max-challenge-dice": 1})):
        assert simulate(fixed, Plan(), 50, ALONE).json["means"]["value"]["value"] in (0, 0.5, 1)
    assert 0.3 < simulate(duel(), Plan(), 200, ALONE).json["means"]["value"]["value"] < 0.8


@pytest.mark.slow
def test_a_seed_gives_one_result_whatever_the_workers():
    one, two, other = (
        simulate(CAMPFIRE, Plan(settings=LabSettings(seed=seed)), 250, Workers(workers)).json
        for seed, workers in ((7, 1), (7, 2), (8, 1))
    )
    assert one == two
    assert one["means"] != other["means"]


@pytest.mark.slow
def test_a_cluster_gives_the_same_sweep():
    from distributed import LocalCluster

    grid = read_grid(["opposition=8,12"])
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        far = sweep(CAMPFIRE, Plan(), grid, 150, Workers(scheduler=cluster.scheduler_address))
    assert far.json == sweep(CAMPFIRE, Plan(), grid, 150, ALONE).json


def test_a_cluster_with_no_workers_says_so(monkeypatch, caplog):
    from distributed import LocalCluster

    monkeypatch.setattr("fracas.lab.simulation.workers._EMPTY_SECONDS", 1)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        pytest.raises(LabError, match="has no workers"),
    ):
        simulate(CAMPFIRE, Plan(), 1, Workers(scheduler=cluster.scheduler_address))
    assert "has no workers. Waiting" in caplog.text


@pytest.mark.slow
def test_more_fights_take_no_more_memory():
    def peak(n):
        tracemalloc.start()
        simulate(duel(), Plan("reckless"), n, ALONE)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(2000)  # fills the caches
    assert (peak(2200) - peak(200)) / 2000 < 32  # bytes a fight: less than any record of one


@pytest.mark.parametrize("bot", [bot for bot in BOTS if bot not in ("best", "search")])
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_bots_play_on_from_every_worked_case(path, bot):
    case = load_scenario(path)
    if refused := play_script(case).refused:
        case = replace(case, script=case.script[: refused.move - 1])
    try:
        found = simulate(case, Plan(bot, campaign=2), 3, ALONE).json
    except LabError as fault:
        assert "to fight" in str(fault) or "alive" in str(fault)
    else:
        assert found["n"] == 3


@pytest.mark.parametrize("name", ["harlan-crossing", "sky-reliquary"])
def test_a_campaign_shows_how_long_characters_last(name):
    plan = Plan("reckless", campaign=6, opposition=14, chapter=6)
    start = bundled()[name].scenario.with_party()
    found = simulate(replace(start, rules={}, script=()), plan, sized(12, 40), ALONE).json
    alive = [each["alive"]["value"] for each in found["conflicts"]]
    assert alive == sorted(alive, reverse=True)
    assert alive[-1] < 1
    lasts = [each["lasts"]["value"] for each in found["characters"].values()]
    assert sum(lasts) / len(lasts) == pytest.approx(sum(alive))


def test_a_campaign_ends_when_only_bystanders_are_left():
    cast = [{"name": "Ruth", "blood": "1/3", "traits": {"T": 5}}]
    cast += [{"name": "Sam"}, {"name": "Creature", "npc": True, "traits": {"T": 12}}]
    script = ["GM: conflict blood Creature vs Ruth"]
    start = scenario({"game": "ill-harvest", "characters": cast, "script": script})
    found = simulate(start, Plan("reckless", campaign=8), 10, ALONE).json
    assert found["characters"]["Ruth"]["lasts"]["value"] < 7
    assert found["characters"]["Sam"]["lasts"]["value"] == 8


def test_bots_call_an_endless_fight_a_draw():
    endless = duel(rules={"advantage-dice": 30, "max-challenge-dice": 2})
    endless = replace(endless, characters=[c | {"traits": {"T": 40}} for c in endless.characters])
    assert simulate(endless, Plan("reckless"), 2, ALONE).json["means"]["turns"]["value"] <= 200


def test_an_interval_is_wilsons():
    sums = Sums()
    for hit in [1] * 8 + [0] * 2:
        sums.add({"hit": hit})
    assert sums.rate("hit") == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    ("start", "vary", "measure"),
    [
        (duel(), "opposition=9,1", "won"),
        (duel(), "A.T=1,6", "won"),
        (duel(), "npcs.t=6,1", "won"),
        (duel(), "npc-bot=cautious,random", "won"),
        (scenario(PULP), "opposition=6,1", "won"),
        (scenario(PULP), "heroes.Daring=Terrible,7", "won"),
        (scenario(PULP), "Baron.withstands=9,1", "won"),
        (
            scenario(PULP | {"rules": {"stress": True, "damage-bonus": 5}}),
            "second_condition=no,yes",
            "double_blow",
        ),
    ],
)
def test_a_sweep_varies_what_it_is_asked_to(start, vary, measure):
    low, high = sweep(start, Plan(), read_grid([vary]), 200, ALONE).json["rows"]
    assert low["rates"][measure]["high"] < high["rates"][measure]["low"]


@pytest.mark.parametrize(
    ("vary", "why"),
    [
        ("pian=carry", "Did you mean “pain”"),
        ("pain=lots", "Expected settle or carry"),
        ("Nobody.blood=1", "no character"),
        ("opposition", "KEY=A,B,C"),
        (sized("opposition=51", "opposition=1..999"), "1 to 50 dice"),
    ],
)
def test_a_sweep_says_what_is_wrong_with_its_grid(vary, why):
    with pytest.raises(LabError, match=why):
        sweep(duel(), Plan(), read_grid([vary]), 1, ALONE)


@pytest.mark.parametrize(
    ("line", "vary"),
    [
        ("GM: set A trait T 2", "A.T=1,8"),
        ("GM: set A {blood: 2}", "players.blood=1,3"),
        ("GM: rule pain carry", "pain=settle,carry"),
    ],
)
def test_a_sweep_refuses_to_vary_what_the_script_sets(line, vary):
    start = duel(script=[line, "GM: conflict cool A vs B"])
    with pytest.raises(LabError, match="The script sets"):
        sweep(start, Plan(), read_grid([vary]), 1, ALONE)
    assert len(sweep(start, Plan(), read_grid(["B.T=1,2"]), 1, ALONE).json["rows"]) == 2


def test_reports_keep_names_as_text():
    name = "=1+$<b>$"
    cast = [{"name": name, "traits": {"T": 2}}, TOWN["characters"][3]]
    start = scenario(TOWN | {"title": name, "characters": cast})
    grid = [{f"{name}.T": dice, "pain": "carry"} for dice in "12"]
    found = sweep(start, Plan(), grid, 20, ALONE)
    head, *rows = csv.reader(io.StringIO(reports.as_csv(found).decode("utf-8-sig")))
    assert (head[:4], len(rows)) == ([f"'{name}.T", "pain", "n", "players_won_value"], 2)
    assert [row[1] for row in rows] == ["carry", "carry"]
    page = reports.as_html(found).decode()
    assert "<b>" not in page
    assert page.count('src="data:image/svg+xml') == len(found.charts) == page.count("src=")


def test_a_restaged_fight_keeps_its_latecomers_and_what_was_brought():
    script = [
        "GM: conflict cool Tall Man vs Ruth",
        "Tall Man: bring Patient",
        "Ruth: bring Back Roads",
        "GM: join Doc with Ruth",
        "Doc: bring Steady",
    ]
    start = scenario(TOWN | {"script": script})
    as_written, restaged = (
        simulate(start, Plan(opposition=dice), 600, ALONE).json["means"] for dice in (None, 3)
    )
    for key in ("value", "turns", "breath_lost"):
        assert restaged[key]["low"] < as_written[key]["high"], key
        assert as_written[key]["low"] < restaged[key]["high"], key


def test_a_campaigns_rates_are_for_each_conflict_fought():
    sums = Sums()
    for deaths, fought in ((1, 1), (0, 9)):
        sums.add({"died": deaths, "fought": fought, "died times fought": deaths * fought})
    assert sums.ratio("died", "fought").value == 0.1


def test_a_rate_that_is_the_same_in_a_few_campaigns_is_not_certain():
    sums = Sums()
    for _ in range(3):
        sums.add({"exiled": 1, "fought": 2, "exiled times fought": 2})
    rate = sums.ratio("exiled", "fought", most=1)
    assert rate == pytest.approx((0.5, 0.125, 0.875), abs=0.001)
