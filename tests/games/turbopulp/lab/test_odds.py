from fractions import Fraction

import pytest

from fracas.engine.model.game import Game
from fracas.games.turbopulp.lab import odds as odds_module
from fracas.games.turbopulp.lab.kit import KIT
from fracas.games.turbopulp.lab.odds import odds
from fracas.games.turbopulp.rules.model.hero_events import Rolled
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings
from tests.games.turbopulp.lab import icepool_model
from tests.games.turbopulp.lab.setups import (
    FIGURES,
    bot_move,
    brute_force,
    cautious,
    lineup,
    random_fight,
)
from tests.games.turbopulp.positions import FIVE, FOUR, MISS, STRONG, WEAK, crew, fight
from tests.sizes import sized
from tests.support import start


def exact(game, bot="cautious", **asked):
    found = odds(game.log, LabSettings(bot=bot, **asked)).json
    figures = {name: Fraction(found["fractions"][name]) for name in FIGURES}
    assert found["exact"] is True
    assert {name: found[name] for name in FIGURES} == {n: float(f) for n, f in figures.items()}
    return figures


def alone(obstacles=1, rules=None, **sheet):
    game = start("turbopulp", [{"name": "Ann", "skills": {"Daring": 4}, **sheet}], **rules or {})
    return game.play(*["GM: threat Door"] * obstacles)


def test_one_roll_by_hand():
    found = odds(alone().log, LabSettings(skill="dar"))
    assert found.json["fractions"] == dict(zip(FIGURES, ["3/4", "0", "0", "0", "3/4"], strict=True))
    assert "win 75.00%" in found.sentences[0]
    assert found.rows[0] == ("The heroes win", "75.00%")
    assert [bar.value for bar in found.bars] == [0.75, 0, 0, 0]


@pytest.mark.parametrize(
    "setup",
    [
        ([(5, 3, 0)], [1] * 7, False),
        ([(6, 2, 1), (4, 2, 2)], [1] * 8, False),
        ([(6, 1, 1), (3, 4, 0)], [3, 1, 6, 2, 5], True),
        ([(5, 3, 0), (7, 1, 0), (4, 2, 1)], [2, 2, 3, 3, 1], True),
        ([(6, 1, 1), (5, 3, 0)], [1] * 4, True, True),
    ],
)
def test_agrees_with_icepool(setup):
    assert exact(lineup(*setup), skill="Daring") == icepool_model.figures(*setup)


def test_only_a_fall_that_may_bring_a_blow_is_played_for_each_weapon(monkeypatch):
    game, decide, outcomes = lineup([(5, 6, 0)], [1, 2, 3], stress=True), Game.decide, []

    def watched(*arguments):
        play = decide(*arguments)
        outcomes.extend(e.roll.outcome for e in play.events if isinstance(e, Rolled))
        return play

    monkeypatch.setattr(Game, "decide", watched)
    exact(game, skill="Daring")
    assert [outcomes.count(each) for each in ("strong", "miss", "weak")] == [1, 1, 7]


@pytest.mark.parametrize("seed", range(sized(6, 24)))
def test_agrees_with_brute_force(seed):
    game = random_fight(seed)
    asked = [{}, {"skill": "Daring", "order": ["interv", "exile"], "order_on_miss": ["conc"]}]
    bot = cautious(LabSettings(**asked[seed % 2]))
    # Some start a move or two in, often with a choice waiting.
    for _ in range(seed % 3):
        step = game.log.propose(bot_move(bot, game.state), game.dice)
        if step.state.conflict:
            game.run.take(step)
    assert exact(game, **asked[seed % 2]) == brute_force(game.log, bot)


@pytest.mark.parametrize("style", ["sound", "reckless"])
@pytest.mark.parametrize("seed", range(sized(4, 40)))
def test_other_styles_agree_with_brute_force(style, seed):
    game = random_fight(seed)
    assert exact(game, style) == brute_force(game.log, KIT.bot(style, LabSettings()))


def test_the_first_sentence_says_when_styles_disagree():
    traits = {"traits": ["Lucky", "Plucky"]}
    game = crew(traits, traits).play(*["GM: threat Door"] * 5, "GM: fit concession")
    found = odds(game.log, LabSettings())
    assert found.json["won"] == float(exact(game, "sound")["won"])
    assert "style matters: they win from " in found.sentences[0]
    assert "with cautious play to" in found.sentences[0]
    assert "style" not in odds(alone().play("GM: fit hurt").log, LabSettings()).sentences[0]


@pytest.mark.parametrize("pool", [0, 1, 2])
def test_interventions_drain_the_pool(pool):
    game = fight().play(f"GM: set threat {pool}")
    asked = {"order": ["intervention"]}
    assert exact(game, **asked) == brute_force(game.log, cautious(LabSettings(**asked)))


def test_forced_exile_pays_for_an_intervention():
    game = fight().play("GM: set threat 0", "GM: fit none for Ann", "GM: fit intervention for Bob")
    assert exact(game) == brute_force(game.log, cautious(LabSettings()))


def test_blows_that_change_nothing_can_go_round_for_ever():
    mail = {"armour": 1}
    game = crew(mail, mail | {"skills": {"Daring": 7}}, mail, stress=True, npc_stress=True)
    game.play("GM: threat Iron Brute")
    # A Weak Hit only passes the turn. Left alone, a hero wins if a Strong Hit comes before a Miss.
    ann_alone, bob_alone = Fraction(25, 25 + 25), Fraction(64, 64 + 4)
    ann, bob = (25 + 25 * bob_alone) / 100, (64 + 4 * ann_alone) / 100
    ann_passes, bob_passes = Fraction(50, 100), Fraction(32, 100)
    assert exact(game)["won"] == (ann + ann_passes * bob) / (1 - ann_passes * bob_passes)


def test_a_fight_longer_than_pythons_stack():
    sure = {"name": "Ann", "skills": {"Daring": 7}, "doomed": True}
    game = start("turbopulp", [sure, {"name": "Wall", "npc": True, "withstands": 600}])
    assert exact(game.play("GM: threat Wall", "GM: threat Wall"))["won"] == 1


def test_the_condition_that_kills_is_not_marked():
    figures = exact(alone(conditions=FIVE))
    assert figures == dict(
        zip(FIGURES, [Fraction(49, 100), Fraction(51, 100), 0, 0, 0], strict=True)
    )
    scarred = exact(alone(rules={"scars": True}, conditions=FIVE))
    assert (scarred["died"], scarred["scarred"]) == (0, Fraction(51, 100))


def test_only_new_doom_counts():
    assert exact(alone(conditions=FOUR))["doomed"] == Fraction(3, 4)
    assert exact(alone(conditions=FIVE))["doomed"] == 0


def test_a_waiting_choice_is_played_out():
    game = alone(traits=["Lucky"]).play(f"Ann: roll Daring {MISS}")
    assert exact(game) == dict(zip(FIGURES, [1, 0, 0, 0, 1], strict=True))
    game = alone().play(f"Ann: roll Daring {WEAK}")
    assert exact(game, order=["concession"])["won"] == 0


def test_a_new_conflict_starts_with_the_first_hero():
    fresh = crew(ann={"conditions": FOUR}).play("GM: threat Door")
    second = crew(ann={"conditions": FOUR})
    second.play("GM: threat Gate", f"Ann: roll Daring {STRONG}", "GM: threat Door")
    midway = crew(ann={"conditions": FOUR})
    midway.play("GM: threat Gate", "GM: threat Door", f"Ann: roll Daring {STRONG}")
    assert exact(fresh) == exact(second) != exact(midway)
    assert exact(midway) == exact(midway.play(f"Bob: test Daring {STRONG}"))


@pytest.mark.parametrize("short_of", ["time", "memory"])
def test_an_estimate_stands_in(short_of, monkeypatch):
    game = lineup([(6, 1, 1), (3, 2, 0)], [3, 1, 6, 2, 5], stress=True)
    truth = exact(game, "sound")
    monkeypatch.setattr(odds_module, "FIGHTS", 4_000)
    if short_of == "memory":
        monkeypatch.setattr(odds_module, "MEMORY", 10_000)
    seconds = 0 if short_of == "time" else 30
    found = odds(game.log, LabSettings(seconds=seconds, seed=1))
    assert found.json["exact"] is False
    assert "fractions" not in found.json
    assert "estimate" in found.title
    for name in FIGURES:
        low, high = found.json["intervals"][name]
        assert low <= truth[name] <= high < low + 0.2
    assert found == odds(game.log, LabSettings(seconds=0, seed=1))
    assert found != odds(game.log, LabSettings(seconds=0, seed=2))


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (LabSettings(skill="Darring"), "no skill “Darring”. Did you mean “Daring”"),
        (LabSettings(bot="best"), "sound, cautious or reckless play, and not for “best”"),
        (LabSettings(skill="F"), "could be Ferocity or Flair"),
        (LabSettings(order=["hurt", "startled"]), "no Condition “startled”"),
        (LabSettings(order_on_miss=["exiel"]), "Did you mean “exile”"),
    ],
)
def test_bad_names(asked, message):
    with pytest.raises(LabError, match=message):
        odds(fight().log, asked)


def test_no_conflict():
    with pytest.raises(LabError, match="No conflict is running"):
        odds(crew().log, LabSettings())
