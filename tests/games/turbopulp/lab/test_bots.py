from dataclasses import replace
from random import Random

import pytest

from fracas.engine.model.ids import GM
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab import best_play
from fracas.games.turbopulp.lab.habits import habits_from
from fracas.games.turbopulp.lab.kit import KIT
from fracas.lab.settings import LabSettings
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from tests.games.turbopulp.lab.setups import (
    best,
    bot_move,
    brute_force,
    cautious,
    lineup,
    random_fight,
    reckless,
    sound,
)
from tests.games.turbopulp.positions import FIVE, MISS, STRONG, WEAK, crew, fight, harmed
from tests.sizes import sized

BOTS = [sound, cautious, reckless, best]
THREE = ["hurt", "sacrifice", "exile"]


def line(bot, game, **asked):
    return bot_move(bot(LabSettings(**asked)), game.state).line(game.state)


def is_offered(move, state):
    return any(
        offer.verb is move.verb
        and all(value in offer.choices[slot].values() for slot, value in move.arguments.items())
        for offer in GAME.prompt(state, move.who).offers
    )


def play_out(game, bot):
    lines = []
    while GAME.due(game.state):
        move = bot_move(bot, game.state)
        assert is_offered(move, game.state)
        lines.append(move.whole_line(game.state))
        game.play(lines[-1])
        assert len(lines) < 200
    return lines


def test_who_is_due():
    game = crew()
    assert GAME.due(game.state) == []
    game.play(f"Ann: roll Daring {STRONG}", *["GM: threat Door"] * 4)
    assert GAME.due(game.state) == [0, 1]
    assert GAME.due(game.play(f"Ann: roll Daring {STRONG}").state) == [1, 0]
    assert GAME.due(game.play(f"Bob: roll Daring {MISS}").state) == [1]
    assert GAME.due(game.play("Bob: mark sacrifice").state) == [GM]
    assert GAME.due(game.play("GM: approve").state) == [0]


def test_a_roll_in_an_earlier_conflict_does_not_take_a_turn():
    game = crew().play("GM: threat Gate", f"Ann: roll Daring {STRONG}", "GM: threat Door")
    assert GAME.due(game.state) == [0, 1]


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("seed", range(sized(3, 10)))
def test_bots_finish_fights_with_offered_moves(bot, seed):
    game = random_fight(seed, heroes=3, obstacles=4)
    play_out(game, bot(LabSettings()))
    assert game.json["last_conflict"] in ("won", "lost")
    play_out(game.play("GM: rule scene-recovery both", "GM: scene"), bot(LabSettings()))
    assert not game.waiting


def test_skills():
    game = fight(ann={"skills": {"Flair": 5, "Daring": 5}, "scars": ["Daring"]})
    assert line(cautious, game) == "Ann: roll Flair against Iron Brute"
    assert line(cautious, game, skill="tink") == "Ann: roll Tinkering against Iron Brute"
    game = fight(bob={"skills": {"Piloting": 6}})
    assert line(cautious, game, skill="pilot") == "Ann: roll Daring against Iron Brute"


def test_the_order_of_conditions():
    orders = {"order": ["Maimed"], "order_on_miss": ["conc"]}
    assert line(cautious, harmed()) == "Ann: mark hurt"
    assert line(cautious, harmed(), **orders) == "Ann: mark maimed"
    assert line(cautious, harmed(ann={"conditions": ["maimed"]}), **orders) == "Ann: mark hurt"
    missed = fight().play(f"Ann: roll Daring {MISS}")
    assert line(cautious, missed, **orders) == "Ann: mark concession"
    assert line(cautious, missed, order=["maimed"]) == "Ann: mark maimed"


def test_cautious_and_reckless_part_ways():
    def both(game):
        return line(cautious, game), line(reckless, game)

    game = crew(ann={"traits": ["Lucky"]}).play("GM: threat Door", "GM: threat Iron Brute")
    assert both(game) == ("Ann: roll Daring against Door", "Ann: roll Daring against Iron Brute")
    assert both(game.play(f"Ann: roll Daring {WEAK}")) == ("Ann: accept", "Ann: use Lucky")
    assert both(harmed()) == ("Ann: mark hurt", "Ann: mark intervention naming Sky pirates")
    assert both(harmed(ann={"conditions": FIVE}, scars=True)) == ("Ann: scar Ferocity", "Ann: die")


def test_sound_spends_a_trait_to_stay_in_or_once_the_fight_is_safe():
    def after_a_weak_hit(obstacles, *lines):
        game = crew(ann={"traits": ["Lucky"]}).play(*["GM: threat Door"] * obstacles, *lines)
        return line(sound, game.play(f"Ann: roll Daring {WEAK}"))

    assert after_a_weak_hit(3) == "Ann: accept"
    assert after_a_weak_hit(3, "GM: fit concession") == after_a_weak_hit(1) == "Ann: use Lucky"


def test_sound_concedes_rather_than_stay_in_doomed_and_keeps_that_way_out():
    worn = {"conditions": [*THREE, "intervention"]}
    assert line(sound, harmed(ann=worn)) == "Ann: mark concession"
    assert line(sound, harmed(ann=worn, scars=True)) == "Ann: mark maimed"
    game = harmed(ann=worn).play("Ann: mark concession", "GM: scene")
    assert line(sound, game) == "Ann: clear concession"


@pytest.mark.parametrize("seed", range(sized(2, 6)))
def test_best_wins_at_least_as_often_as_cautious(seed):
    log = random_fight(seed).log
    assert (
        brute_force(log, best(LabSettings()))["won"]
        >= brute_force(log, cautious(LabSettings()))["won"]
    )


def test_best_wins_more_by_calling_in_nobody():
    game = fight(ann={"conditions": THREE}, bob={"conditions": THREE})
    assert (
        brute_force(game.log, best(LabSettings()))["won"]
        > brute_force(game.log, cautious(LabSettings()))["won"]
    )


def test_best_spends_a_trait_only_when_it_will_not_be_needed():
    last = crew(ann={"traits": ["Lucky"]}).play("GM: threat Door", f"Ann: roll Daring {WEAK}")
    assert line(best, last) == "Ann: use Lucky"
    assert line(best, fight(ann={"traits": ["Lucky"]}).play(f"Ann: roll Daring {WEAK}")) == (
        "Ann: accept"
    )


def test_best_leaves_a_heavy_blow_to_the_hero_in_armour():
    game = fight(ann={"conditions": FIVE}, bob={"armour": 6}, brute={"weapon": 6}, stress=True)
    assert line(best, game) == "Ann: roll Daring against Door"


def test_best_plays_a_fight_beyond_its_budget_the_same_whatever_is_cached(monkeypatch):
    monkeypatch.setattr(best_play, "BUDGET", 500)
    best_play._search.cache_clear()

    def played(seed):
        game = lineup([(6, 2, 1), (5, 3, 2), (7, 1, 1), (4, 4, 1)], [1, 2, 3] * 3, stress=True)
        game.dice = type(game.dice)(Random(seed))
        return play_out(game, best(LabSettings()))

    cold = played(1)
    best_play._search.cache_clear()
    assert played(2) != cold
    assert played(1) == cold
    best_play._search.cache_clear()


@pytest.mark.parametrize("fight_number", sized([0], [0, 1, 2]))
def test_sound_is_within_three_points_of_the_best_play_on_the_tiger_express(fight_number):
    scenario = bundled()["tiger-express"].scenario
    opened = replace(scenario, script=scenario.solo.fights[fight_number].script)
    state = play_script(opened.seeded(0)).whole().log.state
    search = best_play._search_for(state.options, habits_from(LabSettings(), state))
    most = search._expected(search.rules.opening(state, None), ())
    assert 0.7 < most - 0.03 < KIT.chance(state, LabSettings()) < 0.95
