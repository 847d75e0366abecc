"""Hints, the `best` bot and the GM's forecast, in the game that people play."""

import subprocess
import sys
from random import Random
from statistics import fmean

import pytest

from fracas.engine.model.ids import GM
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.judgement.dilemma import Dilemma, legal_moves
from fracas.games.ill_harvest.lab.judgement.lookahead import Lookahead, dealt
from fracas.games.ill_harvest.lab.kit import KIT
from fracas.games.ill_harvest.lab.model.packing import pack, pack_hand
from fracas.games.ill_harvest.lab.model.position import DRAWN, FIRST_WON, ROLL, SECOND_WON, Rules
from fracas.games.ill_harvest.lab.model.rolls import AverageDice
from fracas.games.ill_harvest.lab.odds import odds
from fracas.games.ill_harvest.lab.solve import solve
from fracas.games.ill_harvest.lab.wording import percent
from fracas.games.ill_harvest.rules.turns import exhaust_for
from fracas.lab import at_table
from fracas.lab.kit import Fight
from fracas.lab.settings import LabSettings
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from tests.games.ill_harvest.positions import brawl, duel, town
from tests.sizes import sized

SETTINGS = LabSettings()
BARE = {"traits": {}}
HOUSES = [
    {},
    {"die": 20, "answer_must": "beat", "max_challenge_dice": "none"},
    {"die": 3, "even_answer": "advantage", "advantage_dice": 3, "opening_traits": 1},
]


def hint(game):
    return at_table.advice("ill-harvest", game.state, GAME.due(game.state)[0])


def bot_line(game):
    prompt = GAME.prompt(game.state, GAME.due(game.state)[0])
    bot = KIT.bot("best", SETTINGS)
    return bot(game.state, prompt.who, prompt.awaited, prompt.offers, Random(0)).line(game.state)


def positions(state, bot, seed):
    fight = Fight(KIT, state, {GM: KIT.bot(bot, SETTINGS)}, Random(seed))
    fight.states = []
    fight.play_out()
    return fight.states


@pytest.mark.parametrize("rules", HOUSES)
def test_each_move_leads_in_the_model_where_it_does_in_the_rules(rules):
    start = town(ann={"breath": 2}, **rules).play("GM: conflict blood Ann, Bob vs Ghoul, Hound")
    checked = 0
    for state in (each for seed in range(4) for each in positions(start.state, "best", seed)):
        who, awaited = next(iter(GAME.awaited(state).items()), (GM, None))
        if awaited not in ("turn", "answer", "empty-hand"):
            continue
        dilemma, legal = Dilemma(state, who), legal_moves(state, who)
        likely = [dilemma.move(play) for play in dilemma.plays(8)]
        assert all(move in legal for move in likely)
        for move in likely + legal[-3:]:
            modelled, play = dilemma.after(move), GAME.decide(state, move, AverageDice())
            if move.verb is exhaust_for and modelled.phase == ROLL:
                count = sum(modelled.rolling)
                modelled = dealt(
                    modelled, [pack_hand(AverageDice().roll(count, state.options.die, ""))]
                )
            if play.state.conflict:
                real = pack(play.state)
                assert modelled == real or modelled.phase == real.phase >= FIRST_WON
            elif winners := play.state.winners:
                assert modelled.phase == (FIRST_WON if 0 in winners else SECOND_WON)
            else:
                assert modelled.phase == DRAWN
            checked += 1
    assert checked > 300


@pytest.mark.parametrize("rules", HOUSES[:2])
def test_hints_can_be_followed_from_the_first_trait_to_the_last_pain(rules):
    game = town(**rules).play("GM: conflict blood Ann vs Ghoul")
    while due := GAME.due(game.state):
        if due[0] == GM:
            game.play(bot_line(game))
            continue
        found = hint(game)
        assert found.why.endswith(".")
        assert (found.value is None) == (game.state.conflict is None)
        game.play(found.best)
    assert game.state.winners is not None


def test_one_who_would_be_overwhelmed_exhausts():
    game = duel("6 1", "2 1", ann=BARE).play("Ann: challenge Ghoul with 6")
    found = hint(game)
    assert found.best == bot_line(game) == "Ghoul: exhaust for Wits"
    assert found.why == "You are 3 short, and 3 more dice will keep you in."
    assert found.exact
    assert found.value == pytest.approx(
        1 - solve(game.log, LabSettings(exhaust=True)).json["value"]
    )


def test_a_finishing_blow_is_explained():
    found = hint(duel("6 1", "3 2", ghoul=BARE))
    assert found[:3] == ("Ann: challenge Ghoul with 6", 1, True)
    assert found.why == "Ghoul cannot reach your 6, and will be out."


def test_of_moves_that_all_win_the_hint_is_for_the_cheapest():
    game = duel("3 1", "6 6 6 2 1", ann=BARE).play("Ann: challenge Ghoul with 3")
    assert hint(game)[:3] == ("Ghoul: answer 6", 1, True)  # no Pain, and no Breath


def test_when_all_is_lost_the_hint_is_for_the_move_that_an_obvious_reply_loses_to():
    game = duel("4 3 2", "6 2 1 1", ann=BARE, ghoul=BARE)
    found = hint(game)
    assert (found.value, found.exact) == (0, True)
    assert "room to go wrong" in found.why
    game.play(found.best)
    bots = {GM: KIT.bot("cautious", SETTINGS), 0: KIT.bot("best", SETTINGS)}
    fight = Fight(KIT, game.state, bots, Random(0))
    fight.play_out()
    assert fight.state.winners == (0,)


@pytest.mark.parametrize(
    ("sheet", "rules", "left"),
    [
        ({"pain": 4}, {}, (1, 3, 3)),
        ({"pain": 3, "cool": "1/3"}, {}, (1, 1, 3)),
        ({"pain": 7, "cool": "1/3", "breath": "2/3"}, {}, (0, 1, 1)),
        ({"pain": 4}, {"shed_blood": 4}, (3, 3, 2)),
        ({"pain": 30}, {}, (0, 0, 0)),
    ],
)
def test_pain_is_shed_in_the_cheapest_way(sheet, rules, left):
    game = town(ann=sheet, pain="carry", **rules).play("GM: reckon")
    while GAME.due(game.state):
        game.play(hint(game).best)
    ann = game.state.characters[0]
    assert (ann.cool, ann.breath, ann.blood) == left


def test_an_estimate_gives_its_error_and_says_where_that_was_not_measured():
    assert hint(brawl()).caveats[0].endswith("points on average.")
    assert "not measured" in hint(brawl(die=8)).caveats[0]


def test_estimates_are_near_the_solved_chances():
    random, errors = Random(5), []
    for _ in range(sized(6, 25)):
        mine, theirs = (" ".join(random.choices("123456", k=4)) for _ in range(2))
        game = duel(mine, theirs, ann={"traits": {"Grit": 1}}, ghoul={"traits": {"Grit": 1}})
        judged = Lookahead(Rules(), 60).chance(pack(game.state))
        errors.append(abs(judged - KIT.chance(game.state, SETTINGS)))
    assert 0 < fmean(errors) < 0.05


def test_best_beats_the_creature_more_often_than_cautious_does():
    creature = bundled()["creature"].scenario
    starts = [play_script(creature.seeded(seed)).log.state for seed in range(120)]

    def wins(bot):
        bots = {GM: KIT.bot(bot, SETTINGS), 0: KIT.bot("cautious", SETTINGS)}
        fights = [Fight(KIT, state, bots, Random(seed)) for seed, state in enumerate(starts)]
        return sum(each.play_out() and 1 in each.state.winners for each in fights)

    assert min(wins("best"), wins("sound")) > wins("cautious") + 6


def test_a_huge_hand_still_gets_a_legal_move():
    game = duel("6 5 4 3 2 1 " * 6, "1 2 " * 15, max_challenge_dice="none")
    game.play("GM: advantage Ghoul 50")
    game.play("Ann: challenge Ghoul with 6 6 6 6")
    assert len(Dilemma(game.state, 3).plays(8)) < 12
    game.play(bot_line(game))
    game.play(bot_line(game))


def test_a_hint_needs_no_compiler():
    code = """
import sys
from fracas.lab.at_table import advice
from tests.games.ill_harvest.positions import duel
bare = {"traits": {}}
print(advice("ill-harvest", duel(ann=bare, ghoul=bare).state, 0).exact, "numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False\n"


@pytest.mark.parametrize(
    ("sides", "begins", "pain"),
    [
        ("Ghoul vs Cy", "The players win ", True),
        (
            "Cy vs Ann",
            "The win goes to Cy in all of the 20 fights tried, and to Ann in none.",
            True,
        ),
        (
            "Hound vs Ghoul",
            "The win goes to Hound in all of the 20 fights tried, and to Ghoul in",
            False,
        ),
    ],
)
def test_a_forecast_speaks_of_the_players_only_when_they_are_one_side(
    sides, begins, pain, monkeypatch
):
    monkeypatch.setattr(at_table, "_DANGER_FIGHTS", 20)
    state = town(ann=BARE, ghoul=BARE).state
    (said,) = at_table.danger("ill-harvest", state, f"GM: conflict cool {sides}")
    assert said.startswith(begins)
    assert ("Pain" in said) == pain


def test_words_plot_and_json_give_the_one_answer_that_allows_for_exhausting():
    game = duel("6 5", "4 3", ann=BARE, ghoul={"traits": {"Grit": 2}})
    for analysis in (solve, odds):
        real, plain = (analysis(game.log, LabSettings(**own)) for own in ({}, {"exhaust": False}))
        value = real.json["value"]
        assert value < plain.json["value"] - 0.2
        assert f"With best play, the chance for Ann is {percent(value, True)}" in real.sentences[0]
        assert real.bars[0].value == value
        assert "If nobody ever Exhausts" in plain.sentences[0]


@pytest.mark.parametrize("bot", ["cautious", "reckless", "best", "random", "search"])
def test_no_bot_exhausts_when_told_not_to(bot):
    asked = duel("6 1", "2 1", ann=BARE).play("Ann: challenge Ghoul with 6").state
    empty = duel("4", "4").play("Ann: challenge Ghoul with 4", "Ghoul: answer 4").state

    def verbs(state, exhaust):
        prompt, play = (
            GAME.prompt(state, GAME.due(state)[0]),
            KIT.bot(bot, LabSettings(exhaust=exhaust)),
        )
        seeds = range(5 if bot == "random" else 1)
        return {
            play(state, prompt.who, prompt.awaited, prompt.offers, Random(n)).verb for n in seeds
        }

    assert exhaust_for in verbs(asked, True)
    assert exhaust_for not in verbs(asked, False) | verbs(empty, False)


@pytest.mark.parametrize(("kind", "breath"), [("cool", 1), ("blood", 2), ("blood", 3)])
def test_the_traits_that_a_hint_brings_have_the_best_exact_odds(kind, breath):
    def opened():
        ann = {"traits": {"Luck": 1, "Grit": 2}, "breath": breath}
        game = town(ann, {"traits": {"Grit": 3}}, opening_traits=1)
        return game.play(f"GM: conflict {kind} Ann vs Ghoul")

    def exact(line):
        return odds(opened().play(line).log, LabSettings(exhaust=True)).json["value"]

    lines = [f"Ann: bring {traits}" for traits in ("nothing", "Luck", "Grit")]
    # With Breath to spare, holding the larger back gains 0.00006, which is not worth one.
    assert exact(hint(opened()).best) > max(map(exact, lines)) - 0.001
