"""Hero against hero."""

from random import Random

import pytest

from fracas.engine.model.ids import GM
from fracas.games.turbopulp.lab.kit import KIT
from fracas.games.turbopulp.rules.model.hero_events import Quarrelled
from fracas.games.turbopulp.rules.recap import recount
from fracas.lab.kit import Fight
from fracas.lab.settings import LabSettings
from tests.games.turbopulp.positions import FIVE, FOUR, MISS, STRONG, WEAK, crew, fight, seen, story
from tests.support import replayed

AT_BOB = "Ann: roll Daring against Bob"


def test_tp_27_a_strong_hit_harms_only_the_other_and_starts_no_conflict():
    game = crew(stress=True).play(f"{AT_BOB} {STRONG}")
    assert game.waiting == {"Bob": "mark"}
    assert story(game).startswith("Ann rolled Daring against Bob")
    game.play("Bob: mark hurt")
    assert seen(game, "waiting", "obstacles", "last_conflict", "threat") == ({}, [], None, 20)


def test_tp_27_a_weak_hit_harms_both_and_the_other_settles_first():
    game = crew().play(f"{AT_BOB} {WEAK}")
    assert game.waiting == {"Bob": "mark"}
    game.refuse("Ann: mark hurt", "out-of-turn")
    assert game.play("Bob: mark sacrifice -- His hat").waiting == {"GM": "approve"}
    assert game.play("GM: approve").waiting == {"Ann": "mark"}
    assert game.play("Ann: mark hurt").waiting == {}


def test_tp_27_with_stress_each_takes_the_others_weapon_less_armour():
    ann, bob = {"weapon": "two-handed", "armour": 1}, {"weapon": "one-handed", "armour": 1}
    game = crew(ann, bob, stress=True).play(f"{AT_BOB} {WEAK}")
    assert (game.of("Bob", "stress"), game.of("Ann", "stress"), game.waiting) == (2, 1, {})
    game.play("GM: undo", "GM: set Bob piercing 1", f"{AT_BOB} with unarmed risking 3 {WEAK}")
    assert (game.of("Bob", "stress"), game.of("Ann", "stress")) == (0, 3)


def test_tp_27_the_others_die_is_rolled_first_and_their_overflow_marked_first():
    game = crew(stress=True, damage="d6").play(f"{AT_BOB} {WEAK} 6 4")
    assert (game.of("Bob", "stress"), game.of("Ann", "stress")) == (2, 0)
    assert game.waiting == {"Bob": "mark"}
    assert game.play("Bob: mark hurt").waiting == {"Ann": "mark"}


def test_tp_27_fists_go_on_the_second_track():
    game = crew(bob={"weapon": 2}, stress=True, split_stress=True).play(f"{AT_BOB} {WEAK}")
    tracks = [game.of(name, "stress", "nonlethal_stress") for name in ("Ann", "Bob")]
    assert tracks == [(2, 0), (0, 1)]


@pytest.mark.parametrize(("table", "out"), [(crew, []), (fight, ["Ann"])])
def test_tp_27_a_miss_harms_the_roller_and_puts_them_out_of_any_conflict(table, out):
    assert seen(table().play(f"{AT_BOB} {MISS}"), "waiting", "out") == ({"Ann": "mark"}, out)


def test_tp_27_a_hit_puts_nobody_out_and_leaves_the_obstacles():
    game = fight(follow_up=True).play(f"{AT_BOB} {STRONG}", "Bob: mark hurt")
    assert seen(game, "out", "obstacles") == ([], ["Iron Brute", "Door"])
    assert game.game.cued(game.state) == [1]
    assert game.play(f"Ann: roll Daring {STRONG}").json["last_roll"]["score"] == 6


def test_tp_27_a_trait_is_weighed_before_anyone_is_hit():
    game = crew({"traits": ["Bold"]}).play(f"{AT_BOB} {WEAK}")
    assert game.waiting == {"Ann": "trait"}
    assert game.play("Ann: use Bold", "Bob: mark hurt").waiting == {}
    game.play("GM: undo 2", "GM: set Bob elsewhere true", "Ann: accept")
    assert game.play("Ann: mark hurt").waiting == {}


def test_tp_27_it_dooms_and_kills_and_the_roller_is_hit_all_the_same():
    game = crew(bob={"conditions": FOUR})
    assert "so they are Doomed" in game.notes(AT_BOB)[0]
    assert game.play(f"{AT_BOB} {STRONG}", "Bob: mark maimed").of("Bob", "doomed")
    first = game.preview(AT_BOB).notes[0]
    assert (first.grave, first.text.endswith("harm Bob, so they die.")) == (True, True)
    game.play(f"{AT_BOB} {WEAK}")
    assert (game.of("Bob", "status"), game.waiting) == ("dead", {"Ann": "mark"})


def test_tp_27_of_two_doomed_heroes_the_other_dies_or_scars_first():
    doomed = {"conditions": FIVE}
    assert story(crew(doomed, doomed).play(f"{AT_BOB} {WEAK}")).endswith("Bob died. Ann died.")
    game = crew(doomed, doomed, scars=True).play(f"{AT_BOB} {WEAK}")
    assert game.waiting == {"Bob": "scar"}
    assert game.play("Bob: scar Flair").waiting == {"Ann": "scar"}


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Bob: concede", "out"),
        ("GM: leave Bob", "elsewhere"),
        ("GM: set Bob status dead", "dead"),
        ("GM: retire Bob", "unknown-name"),
    ],
)
def test_tp_27_only_a_hero_who_is_in_the_scene_and_not_out(line, code):
    game = fight().play(line)
    game.refuse(AT_BOB, code)
    assert not any(offer.betrayal for offer in game.prompt("Ann").offers)


def test_tp_27_not_oneself_and_not_a_foe_in_the_wings():
    crew().refuse("Ann: roll Daring against Ann", "not-an-opponent", "TP-27")
    crew().refuse("Ann: roll Daring against Iron Brute", "unknown-name")


def test_tp_27_an_obstacle_of_the_same_name_is_the_one_meant():
    game = fight().play("GM: threat Bob")
    move = next(game.offer("Ann", "Roll against a hero").moves(0))
    assert move.line(game.state).endswith("against hero Bob")
    assert game.play(f"{move.line(game.state)} {STRONG}").waiting == {"Bob": "mark"}
    game.play("GM: undo", f"{AT_BOB} {STRONG}")
    assert seen(game, "waiting", "obstacles") == ({}, ["Iron Brute", "Door"])


def test_tp_27_undo_and_replay():
    game = crew().play(f"{AT_BOB} {WEAK}", "Bob: mark hurt", "Bob: undo")
    assert game.waiting == {"Bob": "mark"}
    assert replayed(game.log).state == game.state


def test_tp_27_it_is_previewed_and_recounted():
    game = crew({"weapon": 3}, {"weapon": 2}, stress=True)
    assert game.offer("Ann", "Roll against a hero").rare
    assert game.notes(AT_BOB)[:2] == [
        "Score 5 (Good): 75% to hit; if Strong, give Bob a Condition.",
        "Weak Hit 50%: you give Bob 3 Stress, and take 2 Stress.",
    ]
    event, *_ = game.game.decide(game.state, game.read(f"{AT_BOB} {MISS}"), game.dice).events
    assert recount(game.state, event) == "Ann turned on Bob with Daring, and failed."


@pytest.mark.parametrize("name", ["random", "cautious", "reckless", "best"])
def test_tp_27_bots_see_a_quarrel_through_and_pick_none(name):
    state = fight(ann={"traits": ["Bold"]}).play(f"{AT_BOB} {WEAK}").state
    for seed in range(5):
        played = Fight(KIT, state, {GM: KIT.bot(name, LabSettings())}, Random(seed))
        played.play_out()
        assert played.state.last_conflict
        assert not any(isinstance(event, Quarrelled) for event in played.events)
