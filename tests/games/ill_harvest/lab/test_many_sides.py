"""The lab, where a conflict has more than two sides."""

from random import Random

import pytest

from fracas.engine.model.ids import GM
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.kit import KIT
from fracas.games.ill_harvest.lab.odds import odds
from fracas.games.ill_harvest.lab.solve import solve
from fracas.games.ill_harvest.rules.model.conflict_events import ChangedSides
from fracas.lab.at_table import hint
from fracas.lab.kit import Fight
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings
from tests.games.ill_harvest.positions import deal, town
from tests.sizes import slow

SETTINGS = LabSettings(exhaust=False)


def three(ann="6 5 2", bob="4 3 1", ghoul="5 3 2"):
    return deal(town(), "Ann vs Bob vs Ghoul", Ann=ann, Bob=bob, Ghoul=ghoul)


def fought(game, *lines):
    fight = Fight(KIT, game.state, {}, Random(0))
    for line in lines:
        fight.do(GAME.read(fight.state, line))
    return fight


@pytest.mark.parametrize(
    ("lines", "result", "value"),
    [
        (["GM: end for Ann"], "won", 1),
        (["GM: end for Ghoul"], "lost", 0),
        (["Ann: pass", "Bob: pass", "Ghoul: pass"], "drawn", 1 / 3),
        (["Ann: pass", "Bob: yield", "GM: end"], "drawn", 1 / 2),
        (["Ann: yield", "GM: end"], "drawn", 0),
        (["Ann: side with Bob", "GM: end for Ann"], "lost", 0),
        (["Ann: pass", "Bob: side with Ann", "GM: end for Bob"], "won", 1),
        (
            [
                "GM: set Ghoul out true",
                "Ann: challenge Bob with 2",
                "Bob: answer 4",
                "Ann: yield",
                "Bob: yield",
            ],
            "drawn",
            1 / 2,
        ),
    ],
)
def test_a_draw_is_shared_among_the_sides_left_in_it(lines, result, value):
    game = three("2", "4")
    fight = fought(game, *lines)
    counts = KIT.measure(game.state, fight.state, fight.events)
    assert (counts[result], counts["value"]) == (1, value)


@pytest.mark.parametrize(
    "name", ["random", "sound", "cautious", "reckless", *slow("best", "search")]
)
def test_every_bot_plays_three_sides_to_the_end_and_keeps_to_its_own(name):
    fight = Fight(KIT, three("5 2", "4 3", "3").state, {GM: KIT.bot(name, SETTINGS)}, Random(1))
    fight.play_out()
    assert fight.state.winners is not None
    assert not any(isinstance(event, ChangedSides) for event in fight.events)


def test_a_fight_is_staged_again_with_every_side_as_it_opened():
    opened = ["GM: conflict cool Ann, Bob vs Cy vs Ghoul"]
    opened += [f"{name}: bring Grit" for name in ("Ann", "Bob", "Cy", "Ghoul")]
    like = fought(town(), *opened, "Ann: side alone", "GM: join Hound with Ann").events
    again = fought(town())
    KIT.stage(again, like, None)
    assert GAME.as_json(again.state)["sides"] == [["Ann", "Bob"], ["Cy"], ["Ghoul"], ["Hound"]]


@pytest.mark.parametrize("analysis", [solve, odds])
def test_there_is_no_exact_answer_for_three_sides(analysis):
    with pytest.raises(LabError, match=r"3 sides .* only for two.* Simulate"):
        analysis(three().log, SETTINGS)


@pytest.mark.parametrize(
    ("lines", "same"),
    [
        (["Ann: yield"], "Bob vs Ghoul"),
        (["Ann: pass", "Bob: yield"], "Ghoul vs Ann"),
        (["Ann: side with Ghoul"], "Ann, Ghoul vs Bob"),
    ],
)
def test_the_last_two_sides_are_solved_as_any_two(lines, same):
    hands = {"Ann": "6 5 2", "Bob": "4 3 1", "Ghoul": "5 3 2"}
    plain = deal(town(), same, **{name: hand for name, hand in hands.items() if name in same})
    if "," in same:
        plain.play("GM: order Ann, Bob, Ghoul")
    found, wanted = (solve(each.log, SETTINGS).json for each in (three().play(*lines), plain))
    assert (found["best"], found["exact"]) == (wanted["best"], True)
    assert found["value"] == pytest.approx(
        wanted["value"] if "yield" in lines[0] else 1 - wanted["value"]
    )


def test_a_hint_says_that_it_is_an_estimate():
    move, _, chance, _ = hint("ill-harvest", three("6 6 6", "1", "1").state, 0)
    assert move.startswith("Try “Ann: ")
    assert chance.startswith(("Your side’s chance is about", "Your side’s chance is over"))
