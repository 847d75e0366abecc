"""The bundled evenings. `python -m tests.scenario.test_evenings` prints the manual's figures."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from fracas.engine.model.ids import GM
from fracas.engine.papers.links import Links
from fracas.engine.papers.wikilinks import LINK, Link
from fracas.lab.kit import Fight
from fracas.lab.kits import kit_of
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from tests.sizes import sized

EVENINGS = ("harlan-crossing", "sky-reliquary")
PARTIES = (2, 3, 4, 5)


@cache
def unplayed(name, players=3):
    return play_script(bundled()[name].scenario.with_party(players)).log


def played(name, table):
    return [
        each.title
        for each in unplayed(name).papers.under(table.state.progress).prepared
        if each.played
    ]


def fresh_table(name, random, players=3):
    """Sound bots in every seat, before the first scene."""
    log = unplayed(name, players)
    kit = kit_of(log.game.name)
    return Fight(kit, log.state, {GM: kit.bot("sound", LabSettings())}, random, papers=log.papers)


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
    scenes = unplayed(name).papers.prepared
    return [
        s.title for s in scenes if any(re.match("GM: (conflict|threat)", m.line) for m in s.script)
    ]


def fresh_rate(name, title, n, players):
    table = fresh_table(name, Random(1), players)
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


def whole_evenings(name, n, players):
    """Wins by fight, with harm carried. An evening ends early only if the whole party is dead."""
    table, wins = fresh_table(name, Random(1), players), Counter()
    fresh, order, fought = table.state, titles(name), fights(name)
    for _ in range(n):
        table.state = fresh
        for title in order:
            if all(each.npc or each.dead for each in table.state.cast):
                break
            if title in fought:
                wins[title] += play_scene(table, title)
            else:
                do(table, f"GM: run {title}")
                table.play_out()
                recover(table)
    return wins


@pytest.mark.parametrize("players", sized((2,), PARTIES))
@pytest.mark.parametrize(
    ("name", "title"), [(n, t) for n in EVENINGS for t in sized(fights(n)[:1], fights(n))]
)
def test_each_fight_is_a_contest_for_any_party(name, title, players):
    assert 0.5 <= fresh_rate(name, title, 60, players) <= 0.92


@pytest.mark.parametrize("players", PARTIES)
@pytest.mark.parametrize("name", EVENINGS)
def test_the_scenes_run_in_order(name, players):
    assert list(whole_evenings(name, sized(1, 5), players)) == fights(name)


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
        do(table, f"GM: run {title}")
        table.play_out()
        assert played(name, table) == [title]


@pytest.mark.parametrize("name", EVENINGS)
def test_an_evening_goes_on_without_the_dead(name):
    table = fresh_table(name, Random(1))
    do(table, f"GM: set {table.state.cast[-1].name} status dead")
    for title in titles(name):
        do(table, f"GM: run {title}")
        table.play_out()
    assert played(name, table) == titles(name)


@pytest.mark.parametrize("name", EVENINGS)
def test_an_evening_opens_before_its_first_scene_with_nobody_to_hand_round(name):
    log = play_script(bundled()[name].scenario).whole().log
    assert log.head == 0
    assert all(each.npc and each.hidden for each in log.state.cast)
    guide = log.papers.notebook[0]
    assert (guide.title, guide.private) == ("Running this evening", True)
    assert all(f"**{title}" in guide.text for title in titles(name))
    links = Links(log.state, log.papers)
    linked = [links.find(guide, Link.of(each)).target for each in LINK.finditer(guide.text)]
    assert None not in linked
    assert all(page in linked for page in log.papers.notebook[1:])


@pytest.mark.parametrize("name", EVENINGS)
def test_the_ready_made_characters_are_within_the_budget(name):
    state = unplayed(name, 5).state
    assert [list(state.options.overspent(each)) for each in state.cast if not each.npc] == [[]] * 5


@pytest.mark.parametrize("name", EVENINGS)
def test_the_lab_varies_the_opposition_of_a_prepared_scene(name):
    scenario = bundled()[name].scenario.with_party()
    won = kit_of(scenario.game.name).players_won
    easy, hard = (simulate(scenario, Plan(opposition=n), 20, Workers(1)).json for n in (2, 30))
    assert easy["rates"][won]["value"] > 0.8 > 0.3 > hard["rates"][won]["value"]


if __name__ == "__main__":
    TRIES = 100
    for name in EVENINGS:
        carried = {players: whole_evenings(name, TRIES, players) for players in PARTIES}
        for title in fights(name):
            rates = (
                (fresh_rate(name, title, TRIES, n), carried[n][title] / TRIES) for n in PARTIES
            )
            print(f"| {title} |", *(f"{fresh:.0%} ({worn:.0%}) |" for fresh, worn in rates))
