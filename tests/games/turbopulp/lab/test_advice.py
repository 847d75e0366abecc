"""Hints and chances; and, under random house rules, every exact figure against brute force."""

from functools import cache

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab import advice
from fracas.games.turbopulp.lab.habits import habits_from
from fracas.games.turbopulp.lab.kit import KIT
from fracas.lab import at_table
from fracas.lab.settings import LabSettings
from tests.games.turbopulp.lab.setups import (
    best,
    brute_force,
    cautious,
    every_play,
    lineup,
    random_fight,
)
from tests.games.turbopulp.lab.test_odds import exact
from tests.games.turbopulp.positions import FIVE, MISS, WEAK, crew, fight, harmed
from tests.sizes import sized

ASKED = LabSettings()
SEEDED = settings(
    phases=[Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
LUCKY = {"traits": ["Lucky"]}


@st.composite
def house_fights(draw, heroes, dice):
    extras = draw(st.dictionaries(st.sampled_from(["Startled", "Shaken"]), st.integers(-2, 1)))
    rules = {
        "die": draw(st.sampled_from(dice)),
        "doomed-at": 6 + len(extras) - draw(st.integers(0, 5 + len(extras))),
        "doomed-bonus": draw(st.integers(-2, 3)),
        "maimed-modifier": draw(st.integers(-3, 1)),
        "extra-conditions": extras,
    }
    return random_fight(draw(st.integers(0, 9999)), heroes, **rules)


def advised(game):
    found = KIT.advise(game.state, GAME.due(game.state)[0], ASKED)
    return found.move.line(game.state), found.why


@settings(SEEDED, max_examples=sized(5, 20))
@given(house_fights(2, [8, 12, 4, 7, 20]))
def test_odds_under_house_rules(game):
    assert exact(game) == brute_force(game.log, cautious(ASKED))


def most_won(state):
    """The heroes' chance, over every target, mark and use of a Trait, with no shortcut."""

    @cache
    def value(state):
        if not (due := GAME.due(state)):
            return state.last_conflict == "won"
        who, choice = due[0], GAME.awaited(state).get(due[0])
        offers = list(GAME.prompting.offers(state, who, choice))
        moves = [habits_from(ASKED, state).move(state, who, choice, offers)]
        if choice is None:
            skill, names = moves[0].arguments["skill"], map(state.called, state.obstacles)
            moves = [offers[0].move(who, skill=skill, obstacle=name) for name in names]
        elif choice in ("trait", "mark"):
            moves = [move for offer in offers for move in offer.moves(who)]
        return max(
            sum(chance * value(plain(play.state)) for chance, play in every_play(state, move))
            for move in moves
        )

    def plain(state):
        last = state.last_roll
        return state.but(last_roll=last and last.but(dice=(), score=0))

    return value(state)


@settings(SEEDED, max_examples=sized(3, 12))
@given(house_fights(2, [6, 5, 4]))
def test_the_best_bot_gets_the_most_that_any_play_gets_and_the_chance_is_for_sound_play(game):
    most = most_won(game.state)
    assert brute_force(game.log, best(ASKED))["won"] == pytest.approx(most, abs=1e-5)
    assert KIT.chance(game.state, ASKED) == float(exact(game, "sound")["won"])
    found = KIT.advise(game.state, GAME.due(game.state)[0], ASKED)
    after = every_play(game.state, found.move)
    assert found.exact
    assert found.value == pytest.approx(sum(chance * won(play.state) for chance, play in after))


def won(state):
    return KIT.chance(state, ASKED) if state.conflict else state.last_conflict == "won"


@settings(SEEDED, max_examples=sized(2, 8))
@given(house_fights(2, [8, 12]))
def test_hints_lead_through_a_fight_and_the_next_scene(game):
    for line in ("GM: rule scene-recovery both", "GM: scene", None):
        while due := GAME.due(game.state):
            found = KIT.advise(game.state, due[0], ASKED)
            assert (found.value is None) == (not game.state.conflict)
            assert found.why.endswith(".")
            game.play(found.move.whole_line(game.state))
        assert KIT.chance(game.state, ASKED) is None
        game.play(*filter(None, [line]))


def test_beyond_the_search_the_chance_is_an_estimate_and_says_so(monkeypatch):
    game = lineup([(6, 2, 1), (5, 3, 1)], [1, 2, 2, 3, 1], stress=True)
    monkeypatch.setattr(advice, "POSITIONS", 10)
    found = KIT.advise(game.state, 0, ASKED)
    assert not found.exact
    assert found.value == pytest.approx(exact(game, "sound")["won"], abs=0.03)
    assert "1,500 fights" in found.basis


def test_why_to_roll():
    game = fight(ann={"conditions": FIVE}, bob={"armour": 6}, brute={"weapon": 6}, stress=True)
    assert advised(game)[1] == (
        "You have no better skill than Daring, which hits 91% of the time. "
        "Take on Door now: you come to less harm that way."
    )
    assert "hits 86% of" in advised(fight(die=8))[1]


def test_why_to_use_a_trait_or_keep_it():
    assert advised(fight(ann=LUCKY).play(f"Ann: roll Daring {WEAK}")) == (
        "Ann: accept",
        "You hit anyway. Keep Lucky for a Miss, which would put you out.",
    )
    missed = fight(ann=LUCKY).play(f"Ann: roll Daring {MISS}")
    assert advised(missed)[1] == "A Miss would put you out, and Lucky turns it into a hit."
    hopeless = crew(ann=LUCKY, die=20, trait_bonus="d6").play("Ann: test Daring rolled 12 20")
    assert advised(hopeless) == (
        "Ann: accept",
        "Even a 6 would not better this roll, so keep Lucky.",
    )


def test_why_to_mark():
    assert advised(harmed()) == (
        "Ann: mark hurt",
        "Hurt takes nothing from your rolls, and keeps you in.",
    )
    angry = fight(extra_conditions={"Shaken": -1, "Angry": 2}).play("GM: harm Ann")
    assert advised(angry) == ("Ann: mark angry", "Angry helps you: +2 on all rolls.")


def test_the_forecast_counts_the_obstacles_that_are_in_already():
    def won(game):
        [said] = at_table.danger("turbopulp", game.state, "GM: threat Gate")
        return int(said.split("about ")[1].split("%")[0]) / 100

    game = crew().play(*["GM: threat Door"] * 4)
    forecast = won(game)
    assert forecast == pytest.approx(exact(game.play("GM: threat Gate"), "sound")["won"], abs=0.08)
    assert forecast < won(crew()) - 0.2
