import pytest

from fracas.engine.model.ids import GM, THE_GM
from fracas.view.seen_log import SeenLog
from tests.games.turbopulp.positions import FIVE, MISS, STRONG, WEAK, crew, fight, harmed, seen
from tests.support import markdown_recap, start


def test_tp_5_the_pool_is_the_living_heroes_ratings():
    game = crew(ann={"threat-rating": 13})
    assert seen(game, "threat", "last_roll", "last_conflict") == (23, None, None)
    assert (game.state.chapter, game.state.scene) == (1, 1)
    assert game.play("GM: add Cy", "GM: set Bob status dead").json["threat"] == 23
    assert game.play("GM: set Cy threat-rating 12", "GM: chapter").json["threat"] == 25
    game.refuse("GM: set Ann threat-rating -1", "invalid-value")


@pytest.mark.parametrize("rating", [0, 4, 9])
def test_tp_5_a_rating_may_be_anything_from_0(rating):
    game = crew(ann={"threat-rating": rating})
    assert game.json["threat"] == 10 + rating
    game.play(f"GM: set Bob threat-rating {rating}", "GM: chapter")
    assert game.json["threat"] == 2 * rating


def test_tp_5_an_obstacle_costs_one():
    game = crew().play("GM: set threat 1", "GM: threat A pit")
    assert seen(game, "threat", "obstacles") == (0, ["A pit"])
    game.refuse("GM: threat Door", "no-threat", "TP-5")


def test_tp_5_a_name_in_the_scene_is_numbered():
    game = crew().play("GM: threat Guard", "GM: threat Guard", "GM: threat Guard")
    assert game.json["obstacles"] == ["Guard", "Guard 2", "Guard 3"]


def test_tp_5_a_foe_is_named_by_a_part_unless_it_is_quoted():
    game = crew().play("GM: threat brute", 'GM: threat "Brute"', "GM: add Iron Duke {npc: true}")
    assert game.json["obstacles"] == ["Iron Brute", "Brute"]
    game.refuse("GM: threat Iron", "ambiguous-name")


def test_tp_5_a_copy_comes_unharmed_keeps_its_own_figures_and_leaves_with_the_scene():
    game = fight(brute={"withstands": 3}, stress=True, npc_stress=True)
    game.play(f"Ann: roll Daring {STRONG}", "GM: threat Brute")
    game.play(f"Ann: roll Daring against Iron Brute 2 {WEAK}")
    assert game.of("Iron Brute", "stress", "taken") == (0, 1)
    assert game.of("Iron Brute 2", "stress", "taken") == (1, 0)
    assert list(game.play("GM: scene").json["characters"]) == ["Ann", "Bob", "Iron Brute"]


def test_tp_6_it_is_won_when_no_obstacle_is_left_and_the_heroes_return():
    game = fight().play(f"Bob: roll Daring {MISS}", "Bob: mark hurt")
    game.play(f"Ann: roll Daring {STRONG}")
    assert seen(game, "out", "last_conflict") == (["Bob"], None)
    assert seen(game.play(f"Ann: roll Daring {STRONG}"), "out", "last_conflict") == ([], "won")


def test_tp_6_it_is_lost_when_no_hero_is_in_once_no_choice_waits():
    game = fight().play("Bob: concede", f"Ann: roll Daring {MISS}")
    assert seen(game, "out", "last_conflict") == (["Ann", "Bob"], None)
    game.play("Ann: mark hurt")
    assert seen(game, "out", "obstacles", "last_conflict") == ([], [], "lost")


def test_tp_6_losing_is_judged_before_winning():
    game = crew().play("GM: leave Bob", "GM: threat Door", f"Ann: roll Daring {WEAK}")
    assert game.play("Ann: mark concession").json["last_conflict"] == "lost"


@pytest.mark.parametrize(
    ("away", "code"), [("Ann: concede", "out"), ("GM: leave Ann", "elsewhere")]
)
@pytest.mark.parametrize(
    "line", ["Ann: roll Daring", "Ann: test Daring", "GM: harm Ann", "GM: stress Ann 1"]
)
def test_tp_6_those_out_or_elsewhere_neither_roll_nor_are_harmed(away, code, line):
    fight(stress=True).play(away).refuse(line, code, "TP-6")


def test_tp_6_going_out_means_nothing_with_no_conflict_even_if_the_blow_starts_one():
    game = crew().play(f"Ann: roll Daring {MISS}", "Ann: mark intervention -- Police")
    assert seen(game, "out", "obstacles") == ([], ["Police"])


def test_tp_6_leaving_and_entering_refresh_nothing():
    game = fight().play("Ann: concede", "GM: leave Ann")
    assert game.json["out"] == []
    assert game.play("GM: enter Ann").json["out"] == ["Ann"]
    assert game.play("GM: leave Bob").json["last_conflict"] == "lost"


@pytest.mark.parametrize(
    ("lines", "end"),
    [
        (["GM: end won"], "won"),
        (["GM: end lost"], "lost"),
        (["GM: remove Door", "GM: remove Brute"], "won"),
    ],
)
def test_tp_6_the_gm_ends_it_and_nothing_is_refreshed(lines, end):
    game = fight(ann={"traits": ["Bold"], "conditions": FIVE})
    game.play(f"Ann: test Daring {MISS}", "Ann: use Bold", *lines, f"Ann: test Daring {MISS}")
    assert seen(game, "last_conflict", "obstacles", "waiting", "threat") == (end, [], {}, 18)
    assert game.of("Ann", "doomed")
    game.refuse("GM: end won", "no-conflict", "TP-6")


@pytest.mark.parametrize(
    ("dice", "obstacles", "waiting", "out"),
    [
        (STRONG, ["Door"], {}, []),
        (WEAK, ["Door"], {"Ann": "mark"}, []),
        (MISS, ["Iron Brute", "Door"], {"Ann": "mark"}, ["Ann"]),
    ],
)
def test_tp_7_the_three_results_against_the_oldest(dice, obstacles, waiting, out):
    game = fight().play(f"Ann: roll Daring {dice}")
    assert seen(game, "obstacles", "waiting", "out") == (obstacles, waiting, out)


def test_tp_7_a_roll_may_name_its_obstacle():
    game = fight().play(f"Ann: roll Daring against door {STRONG}")
    assert game.json["obstacles"] == ["Iron Brute"]
    game.refuse("Ann: roll Daring against Door", "unknown-name")


def test_tp_7_a_bare_danger_harms_and_is_no_conflict():
    game = crew().play(f"Ann: roll Daring {WEAK}", "Ann: mark hurt")
    assert (game.of("Ann", "conditions"), game.json["last_conflict"]) == (["hurt"], None)


def test_tp_7_a_foe_may_withstand_more():
    game = fight(brute={"withstands": 2}).play(f"Ann: roll Daring {STRONG}")
    assert game.json["obstacles"] == ["Iron Brute", "Door"]
    assert game.play(f"Bob: roll Daring {WEAK}").json["obstacles"] == ["Door"]


def test_tp_7_the_gm_deals_harm_only_to_a_hero_and_when_no_choice_waits():
    game = harmed(stress=True)
    assert seen(game, "waiting", "out") == ({"Ann": "mark"}, [])
    game.refuse("GM: harm Bob", "out-of-turn")
    game.refuse("GM: stress Bob 1", "out-of-turn")
    fight().refuse("GM: harm Brute", "not-a-hero")
    fight().refuse("GM: stress Ann 1", "stress-off")


def test_tp_5_at_a_table_made_empty_new_heroes_fill_the_pool_until_threat_is_spent():
    game = start("turbopulp", []).play("GM: add Ann", "GM: add Ogre {npc: true}")
    assert game.play("GM: add Bo {threat-rating: 12}").json["threat"] == 22
    assert game.play("GM: threat Ogre", "GM: add Cy").json["threat"] == 21


def test_tp_5_an_offered_obstacle_is_never_taken_for_the_foe_whose_name_it_starts():
    game = crew().play("GM: add Guard Captain {npc: true}")
    line = game.offer("GM", "Spend Threat").move(GM, name="Guard").line(game.state)
    assert game.play(line).json["obstacles"] == ["Guard"]


@pytest.mark.parametrize("line", ["GM: scene -- Dusk.", "GM: chapter -- Dusk."])
def test_the_narration_of_a_scene_comes_after_its_heading(line):
    blocks = markdown_recap("Title", SeenLog(fight().play(line).log, THE_GM)).split("\n\n")
    said = next(place for place, block in enumerate(blocks) if "Dusk" in block)
    assert blocks[said - 1].startswith("### Chapter")
