"""The bundled evenings. `python -m tests.scenario.test_evenings` prints the manual's figures."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.lab.kit import Fight
from fracas.lab.kits import kit_of
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from fracas.view.seen import gm_json
from tests.sizes import sized

EVENINGS = ("harlan-crossing", "sky-reliquary")


@cache
def unplayed(name):
    return play_script(replace(bundled()[name].scenario, script=())).log


def played(name, table):
    return [
        each.title
        for each in unplayed(name).papers.under(table.state.progress).prepared
        if each.played
    ]


def fresh_table(name, random):
    """Cautious bots in every seat, before the first scene."""
    log = unplayed(name)
    kit = kit_of(log.game.name)
    return Fight(
        kit, log.state, {GM: kit.bot("cautious", LabSettings())}, random, papers=log.papers
    )


def do(table, line):
    table.do(table.kit.game.read(table.state, line))


def play_scene(table, title):
    """Whether the players win its fight."""
    before, table.events = table.state, []
    do(table, f"GM: run {title}")
    table.play_out()
    return table.kit.measure(before, table.state, table.events)[table.kit.players_won]


def titles(name):
    return [scene.title for scene in unplayed(name).papers.prepared]


def fights(name):
    scenes = gm_json(unplayed(name))["scenes"]
    return [scene["title"] for scene in scenes if set(scene["script"]) - {"GM: scene"}]


def fresh_rate(name, title, n):
    table = fresh_table(name, Random(1))
    fresh, wins = table.state, 0
    for _ in range(n):
        table.state = fresh
        wins += play_scene(table, title)
    return wins / n


def recover(table):
    """What the GM's page advises between scenes."""
    if table.kit.game.name == "ill-harvest":
        table.kit.interlude(table, False)
    else:
        for hero in table.state.heroes:
            do(table, f"{hero.name}: rest")


def whole_evenings(name, n):
    """Wins by scene, with harm carried. A refused scene ends the evening, and is counted."""
    table, counts, order = fresh_table(name, Random(1)), Counter(), titles(name)
    fresh = table.state
    for _ in range(n):
        table.state = fresh
        try:
            for title in order:
                recover(table)
                counts[title] += play_scene(table, title)
        except Refusal as refusal:
            counts[f"refused: {refusal.code}"] += 1
    return counts


@pytest.mark.parametrize(
    ("name", "title"), [(n, t) for n in EVENINGS for t in sized(list(fights(n))[:1], fights(n))]
)
def test_each_fight_is_a_contest(name, title):
    assert 0.5 <= fresh_rate(name, title, 100) <= 0.85


@pytest.mark.parametrize("name", EVENINGS)
def test_the_scenes_run_in_order_unless_they_name_the_dead(name):
    counts = whole_evenings(name, 10)
    assert set(titles(name)) <= set(counts) <= {*titles(name), "refused: dead"}


@pytest.mark.parametrize(
    ("name", "mishap"),
    [
        ("harlan-crossing", "GM: set {} cool 0"),
        ("harlan-crossing", "GM: set {} status unconscious"),
        ("sky-reliquary", "GM: set {} conditions hurt, maimed, exile, concession"),
    ],
)
def test_every_scene_runs_when_all_the_players_are_in_a_bad_way(name, mishap):
    table = fresh_table(name, Random(1))
    for player in [each.name for each in table.state.cast if not each.npc]:
        do(table, mishap.format(player))
    battered = table.state
    for title in titles(name):
        table.state = battered
        play_scene(table, title)
        assert played(name, table) == [title]


def test_the_sky_reliquary_goes_on_without_the_dead():
    table = fresh_table("sky-reliquary", Random(1))
    do(table, "GM: set Mara status dead")
    for title in titles("sky-reliquary"):
        play_scene(table, title)
    assert played("sky-reliquary", table) == titles("sky-reliquary")


@pytest.mark.parametrize("name", EVENINGS)
def test_an_evening_opens_on_its_first_fight_with_the_rest_kept_back(name):
    scenario = bundled()[name].scenario
    log = play_script(scenario).whole().log
    state = log.state
    waiting = {each.id for each in state.cast if each.npc} - set(scenario.game.on_stage(state))
    assert waiting
    assert waiting == {each.id for each in state.cast if each.hidden}
    guide, *handouts = log.papers.notebook
    assert (guide.title, guide.private) == ("Running this evening", True)
    assert all(f"**{title}.**" in guide.text for title in titles(name))
    assert all(f"*{page.title}*" in guide.text for page in handouts)


@pytest.mark.parametrize("name", EVENINGS)
def test_the_lab_varies_the_opposition_of_a_prepared_scene(name):
    scenario = bundled()[name].scenario
    won = kit_of(scenario.game.name).players_won
    easy, hard = (simulate(scenario, Plan(opposition=n), 20, Workers(1)).json for n in (2, 9))
    assert easy["rates"][won]["value"] > 0.8 > 0.3 > hard["rates"][won]["value"]


if __name__ == "__main__":
    for name in EVENINGS:
        carried = whole_evenings(name, 1000)
        for title in fights(name):
            print(f"{title}: {fresh_rate(name, title, 1000):.0%}, {carried[title] / 1000:.0%}")
        print({why: count for why, count in carried.items() if why.startswith("refused")})
