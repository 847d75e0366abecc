"""The lab's figures agree with one another, and lead with what a designer should act on."""

from dataclasses import replace
from random import Random

import pytest

from fracas.lab import at_table
from fracas.lab.menu import menu_of
from fracas.lab.simulation.compare import Change, compare, compare_moves
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.starts import prepare
from fracas.lab.simulation.sweep import read_grid, sweep
from fracas.lab.simulation.trials import Plan, Trials
from fracas.lab.wording import share, value_said
from fracas.plugins import games
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from fracas.scenario.what_if import with_rules
from tests.lab.test_simulate import ALONE, CAMPFIRE, duel, scenario

CAUTIOUS = Plan("cautious")
BEAST = {"name": "Beast", "npc": True, "traits": {"Claws": 12}}


def harvest(*cast, script=(), **rules):
    keys = {"game": "ill-harvest", "characters": list(cast), "script": list(script)}
    return scenario(keys | {"rules": rules})


def test_a_death_between_fights_is_counted_and_its_cause_is_given():
    start = harvest({"name": "Ruth", "blood": "1/3", "traits": {"Grit": 5}}, BEAST)
    found = simulate(start, replace(CAUTIOUS, campaign=4), 30, ALONE)
    ruth = {key: each["value"] for key, each in found.json["characters"]["Ruth"].items()}
    assert 0 < ruth["between_conflicts"] == pytest.approx(1 - ruth["survives"])
    assert ruth["in_conflict"] == 0
    fought = ruth["lasts"] + ruth["between_conflicts"]
    for figure in (found.json["means"]["deaths"], found.json["rates"]["died"]):
        assert figure["value"] * fought == pytest.approx(ruth["between_conflicts"])
    assert "dies in a Question between conflicts" in found.sentences[0]


def test_a_death_in_a_fight_is_put_down_to_the_fight():
    hero = {"name": "Mara", "conditions": ["hurt", "maimed", "exile", "sacrifice", "intervention"]}
    start = scenario({"game": "turbopulp", "characters": [hero], "script": ["GM: threat Dog"] * 3})
    found = simulate(start, replace(CAUTIOUS, campaign=2), 20, ALONE)
    mara = found.json["characters"]["Mara"]
    assert 0 < mara["in_conflict"]["value"] == pytest.approx(1 - mara["survives"]["value"])
    assert "dies in a conflict" in found.sentences[0]


def test_pain_that_is_carried_is_paid_for_in_a_campaign():
    carried = with_rules(CAMPFIRE, {"pain": "carry"})
    means = simulate(carried, replace(CAUTIOUS, campaign=3), 10, ALONE).json["means"]
    assert means["cool_lost"]["value"] > 0


@pytest.mark.parametrize(
    ("sheet", "asked"),
    [
        ({"blood": "0/3", "traits": {"T": 3}}, []),
        ({"blood": "1/3", "cool": "2/3", "traits": {"T": 2, "U": 2, "V": 1}}, []),
        ({"breath": "0/3", "blood": "2/3", "traits": {"T": 3}}, ["breath"]),
        ({"blood": "0/3", "traits": {"T": 30}}, ["blood"]),
    ],
)
def test_bots_ask_only_a_question_that_is_worth_asking(sheet, asked):
    start = prepare(harvest({"name": "Ruth", **sheet}, BEAST), replace(CAUTIOUS, campaign=1))
    fight = Trials(start, CAUTIOUS).begin(Random(0))[0]
    fight.state, fight.events = start.state, []
    fight.kit.interlude(fight, False)
    forced = (each for each in fight.events if type(each).__name__ == "QuestionForced")
    assert [each.stat for each in forced] == asked


def test_one_who_never_wakes_is_not_passed_off_as_a_survivor():
    start = harvest({"name": "Ruth", "blood": "1/3", "traits": {"T": 2}}, BEAST)
    found = simulate(start, replace(CAUTIOUS, campaign=2), 5, ALONE)
    assert "is left unconscious every time" in found.sentences[0]


def test_a_sweep_leads_with_what_changes_and_draws_nothing_flat():
    found = sweep(CAMPFIRE, CAUTIOUS, read_grid(["pain=settle,carry"]), 40, ALONE)
    assert set(found.json["changed"][:2]) == {"cool_lost", "pain_left"}
    assert found.rows[0][1] != found.rows[1][1]
    assert "with Pain settled to" in found.sentences[0]
    assert len(found.charts) == len(found.json["changed"])
    for chart in found.charts:
        ((one, other),) = chart.lines.values()
        assert one.value != other.value


def test_what_changes_nothing_has_no_plot():
    idle = sweep(duel(), CAUTIOUS, read_grid(["question-dice=2,9"]), 10, ALONE)
    assert (idle.charts, "never came into play" in idle.sentences[0]) == ([], True)
    assert not compare(duel(), Change({"question-dice": 9}), CAUTIOUS, 10, ALONE).charts


def test_a_sweep_reports_no_rule_that_its_rows_overrode():
    start = with_rules(duel(), {"die": 8, "pain": "carry"})
    notes = sweep(start, CAUTIOUS, read_grid(["DIE=6,10"]), 2, ALONE).json["notes"]
    assert notes == ["This is played with Pain carried."]


def test_the_forecast_is_of_a_gm_who_strikes_a_hero_at_their_last_blood(monkeypatch):
    monkeypatch.setattr(at_table, "_DANGER_FIGHTS", 10)
    frail, hale = ({"name": n, "blood": b, "traits": {"T": 1}} for n, b in (("A", "1/3"), ("B", 3)))
    state = play_script(harvest(hale, frail, BEAST)).log.state
    (said,) = at_table.danger("ill-harvest", state, "GM: conflict blood Beast vs B, A")
    assert "The players win none of" in said
    assert "One falls to zero Blood in all." in said
    dying = state.changed(1, blood=0)
    assert "dies in all." in at_table.danger("ill-harvest", dying, "GM: question A blood")[0]


def test_a_rare_thing_is_not_rounded_to_never():
    assert [share(rate) for rate in (0, 0.004, 0.3, 0.996, 1)] == [
        *("none", "under 1%", "about 30%", "over 99%", "all")
    ]


def test_the_headline_names_who_wins_when_the_monster_is_not_marked_as_the_gms():
    marked = bundled()["creature"].scenario
    cast = [{k: v for k, v in each.items() if k != "npc"} for each in marked.characters]
    right, found = (
        simulate(each, CAUTIOUS, 40, ALONE) for each in (marked, replace(marked, characters=cast))
    )
    won = right.json["rates"]["players_won"]
    assert found.json["rates"]["players_won"] == won
    assert f"Sam, Pastor Inkfist and Daniel in {share(won['value'])}" in found.sentences[0]
    assert "The players win" not in repr(found)
    assert "“npc: true”" in found.json["notes"][-1]


def test_a_foe_who_is_taken_for_a_hero_is_named_among_the_winners():
    start = {"game": "turbopulp", "characters": ["Mara", "Baron"], "script": ["GM: threat Baron"]}
    found = simulate(scenario(start), CAUTIOUS, 20, ALONE)
    assert found.sentences[0].startswith("The win goes to Mara and Baron")
    assert "“npc: true”" in found.json["notes"][-1]


def test_a_foe_who_lacks_the_flag_keeps_their_style_when_the_players_change_theirs():
    def won(npc):
        cast = [{"name": name, "traits": {"T": 2}} for name in ("Ada", "Bo")]
        cast.append({"name": "Wolf", "npc": npc, "traits": {"Teeth": 4}})
        script = ["GM: conflict blood Wolf vs Ada, Bo"]
        start = scenario({"game": "ill-harvest", "characters": cast, "script": script})
        found = simulate(start, Plan("reckless", npc_bot="cautious"), 200, ALONE)
        return found.json["rates"]["players_won"]["value"]

    assert won(npc=False) == won(npc=True)


def test_another_move_counts_as_part_of_the_fight():
    typed = ["GM: conflict cool A vs B", "A: bring T rolled 6 6 1", "B: bring T rolled 5 5 1"]
    lines = ("A: yield", "A: challenge B with 6 6")
    found = compare_moves(duel(script=typed), {}, lines, CAUTIOUS, 10)
    won, lost = (found.json["rates"][key] for key in ("players_won", "lost"))
    assert (won["base"], won["variant"], lost["base"]) == (0, 1, 1)
    assert found.sentences[0].startswith("With “A: challenge B with 6 6”, the players win more")


@pytest.mark.parametrize("name", ["ill-harvest", "turbopulp"])
def test_each_rule_has_words_of_the_games_own(name):
    game = games()[name]
    rules = [each for each in game.options.declared().values() if not each.of_table]
    assert set(menu_of(name).words) == {"opposition", *(each.name for each in rules)}
    for rule in rules:
        values = (
            ("true", "false") if rule.kind.widget == "flag" else getattr(rule.kind, "words", ())
        )
        said = [value_said(game, rule.name, v) for v in values or [rule.kind.write(rule.default)]]
        assert all(said)
        assert len(set(said)) == len(said)
