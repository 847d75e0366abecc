"""The variants in `examples/`, against figures worked by hand."""

from runpy import run_path

import pytest

from fracas.view.looks import board_of, look_of
from tests.games.turbopulp.positions import (
    FOUR,
    MISS,
    STRONG,
    WEAK,
    crew,
    fight,
    harmed,
    sheet,
    story,
)
from tests.servers import fracas
from tests.support import ROOT, replayed

WORN = run_path(str(ROOT / "examples" / "worn_armour.py"))["GAME"]
BLEEDING = run_path(str(ROOT / "examples" / "bleeding.py"))["GAME"]
BLEEDS = {"conditions": ["bleeding"]}


def armoured(**more):
    brute = {"weapon": 2, "withstands": 9} | more.pop("brute", {})
    return fight(game=WORN, ann={"armour": 2}, brute=brute, **more)


def test_armour_stops_a_blow_before_it_wears():
    """Blows of 2 meet armour 2, 1, 0 and 0. They deal 0, 1, 2 and 2, and 5 overflows 3."""
    game, seen = armoured(), []
    for _ in range(4):
        game.play(f"Ann: roll Daring {WEAK}")
        seen.append((sheet(game).armour, sheet(game).stress))
    assert seen == [(1, 0), (0, 1), (0, 3), (0, 1)]
    assert game.waiting == {"Ann": "mark"}
    assert replayed(game.log).state == game.state


def test_armour_wears_when_the_blow_waits_on_a_trait():
    game = armoured().play("GM: set Ann traits Bold", f"Ann: roll Daring {WEAK}")
    assert sheet(game).armour == 2
    assert game.notes("Ann: accept")[-1] == (
        "You take no Stress. Then: “The blow wore Ann down to 1 armour.”"
    )
    assert "armour" not in " ".join(game.notes("Ann: use Bold"))
    assert sheet(game.play("Ann: accept")).armour == 1


def test_armour_that_stops_nothing_does_not_wear():
    game = armoured(brute={"piercing": 2}).play(f"Ann: roll Daring {WEAK}", "GM: stress Ann 1")
    assert (sheet(game).armour, sheet(game).stress) == (2, 3)
    assert sheet(armoured().play(f"Ann: roll Daring {MISS}")).armour == 2


def test_a_foes_armour_wears_too():
    """Bare hands deal 1, and armour 1 stops the first blow only."""
    game = armoured(brute={"armour": 1}, npc_stress=True).play(f"Bob: roll Daring {WEAK}")
    assert (sheet(game, "Iron Brute").armour, game.of("Iron Brute", "stress")) == (0, 0)
    assert game.play(f"Ann: roll Daring {WEAK}").of("Iron Brute", "stress") == 1


def test_the_wear_is_previewed():
    assert armoured(wear=2).notes("Ann: roll Daring") == [
        "Score 5 (Good): 75% to hit and give Iron Brute a Condition.",
        "Weak Hit 50%: you take no Stress. Then: “The blow wore Ann down to 0 armour.”",
        "Miss 25%: you mark a Condition and are out.",
    ]


def test_bleeding_costs_1_stress_for_each_harmful_roll():
    """Ann takes 1 on a Strong Hit, and 1 + 2 on a Weak one. That is 4, which overflows 3."""
    game = harmed(game=BLEEDING, brute={"weapon": 2, "withstands": 9}).play("Ann: mark bleeding")
    assert game.play(f"Ann: test Daring {WEAK}").of("Ann", "stress") == 0
    assert game.play(f"Ann: roll Daring {STRONG}").of("Ann", "stress") == 1
    assert "Ann bled. Ann took 1 Stress: 1 of 3." in story(game)
    assert game.play(f"Bob: roll Daring {STRONG}").of("Bob", "stress") == 0
    assert game.play(f"Ann: roll Daring {WEAK}").of("Ann", "stress") == 0
    assert game.waiting == {"Ann": "mark"}
    assert replayed(game.log).state == game.state


def test_bleeding_is_previewed():
    game = fight(game=BLEEDING, ann=BLEEDS | {"stress": 1}, brute={"weapon": 2})
    assert game.notes("Ann: roll Daring") == [
        "Score 5 (Good): 75% to hit and overcome Iron Brute. Whatever you roll: “Ann bled.”",
        "Strong Hit 25%: you take 1 Stress.",
        "Weak Hit 50%: you take 3 Stress (1 Condition).",
        "Miss 25%: you take 1 Stress, mark a Condition and are out.",
    ]


def test_bleeding_counts_towards_doom_and_can_kill():
    game = harmed(game=BLEEDING, ann={"conditions": FOUR, "stress": 3}).play("Ann: mark bleeding")
    assert game.of("Ann", "doomed")
    assert [note.grave for note in game.preview("Ann: roll Daring +9").notes] == [False, True]
    assert game.play(f"Ann: roll Daring {STRONG}").of("Ann", "status") == "dead"


def test_a_rest_stops_bleeding():
    game = crew(game=BLEEDING, ann=BLEEDS, bob={"conditions": ["hurt"]}).play("GM: rest")
    assert (game.of("Ann", "conditions"), game.of("Bob", "conditions")) == ([], ["hurt"])


def test_bleeding_is_on_the_card_the_sheet_and_the_board():
    game = harmed(game=BLEEDING)
    words = "Each Harmful roll costs 1 Stress, until you rest."
    assert game.offer("Ann", "Mark").choices["condition"].notes["bleeding"] == words
    assert game.notes("Ann: mark bleeding") == [words]
    game.play("Ann: mark bleeding")
    boxes = look_of(BLEEDING).sheet(BLEEDING, game.state, sheet(game)).lists[0].items
    assert (boxes[-1].name, boxes[-1].state) == ("Bleeding", "marked")
    ann = board_of(BLEEDING, game.state).sides[-1].figures[0]
    assert ann.facts[0].text == "Bleeding"
    assert "bleeding" not in crew().state.options.conditions


@pytest.mark.slow
@pytest.mark.parametrize("name", ["worn_armour", "bleeding"])
def test_each_passes_the_random_play_suite(name):
    assert "passed every check" in fracas("check", ROOT / "examples" / f"{name}.py", "--seed", 1)
