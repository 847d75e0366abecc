import pytest

from tests.games.ill_harvest.positions import brawl, deal, duel, town
from tests.support import start


def test_ih_6_all_bring_once_in_any_order_and_turns_go_as_named():
    game = town().play("GM: conflict cool Bob, Ann vs Ghoul -- Who blinks?")
    assert game.waiting == {"Bob": "bring", "Ann": "bring", "Ghoul": "bring"}
    game.play("Ghoul: bring Grit, Luck rolled 2 6 4", "Ann: bring Grit")
    assert game.of("Ghoul", "active") == [6, 4, 2]
    game.refuse("Ann: bring Luck", "out-of-turn", "IH-6")
    game.refuse("Ann: pass", "out-of-turn", "IH-6")
    game.refuse("Cy: bring Luck", "out-of-turn")
    assert game.play("Bob: bring Grit").waiting == {"Bob": "turn"}
    assert game.play("Bob: pass").waiting == {"Ann": "turn"}
    assert game.play("Ann: pass").waiting == {"Ghoul": "turn"}


def test_ih_6_the_gm_names_two_separate_sides_and_one_conflict_at_a_time():
    town().refuse("Ann: conflict cool Ann vs Bob", "gm-only")
    town().refuse("GM: conflict cool Ann, Bob vs Ann", "named-twice")
    town().refuse("GM: conflict cool Ann", "malformed")
    duel().refuse("GM: conflict cool Bob vs Cy", "out-of-turn")


def test_ih_6_a_wholly_barred_side_loses_before_anyone_brings():
    game = town(ann={"breath": "0/3"}).play("GM: conflict breath Ann vs Ghoul")
    assert (game.json["winners"], game.waiting) == (["Ghoul"], {"Ghoul": "spoils"})


@pytest.mark.parametrize(
    ("rules", "traits"), [({}, "Grit, Wits, Luck"), ({"opening_traits": 1}, "Grit, Wits")]
)
def test_ih_6_opening_traits_is_a_limit(rules, traits):
    game = town(**rules).play("GM: conflict cool Ann vs Ghoul")
    game.refuse(f"Ann: bring {traits}", "too-many-traits", "IH-6")


@pytest.mark.parametrize("most", [3, "none"])
def test_ih_6_opening_traits_may_be_raised(most):
    game = town(opening_traits=most).play("GM: conflict cool Ann vs Ghoul")
    assert len(game.play("Ann: bring Grit, Wits, Luck").of("Ann", "active")) == 6


def test_ih_6_the_gm_may_reorder_until_the_first_turn_is_used():
    game = brawl().play("Ann: exhaust for Luck")
    game.refuse("GM: order Hound, Ann", "bad-order", "IH-6")
    game.refuse("GM: order Hound, Ann, Ghoul, Bob, Cy", "bad-order", "IH-6")
    assert game.play("GM: order Hound, Ann, Ghoul, Bob").waiting == {"Hound": "turn"}
    assert game.play("Hound: pass").waiting == {"Ann": "turn"}
    game.refuse("GM: order Ann, Bob, Ghoul, Hound", "fixed-order", "IH-6")


def test_ih_6_an_order_may_name_the_barred_who_still_take_no_turn():
    game = start("ill-harvest", ["{name: Ruth}", "{name: Sam, cool: 0/3}", "{name: Owl}"])
    game.play("GM: conflict cool Ruth, Sam vs Owl", "GM: advantage Ruth 1", "GM: advantage Owl 1")
    game.play("Ruth: bring nothing", "Owl: bring nothing")
    for order in ("Sam, Owl, Ruth", "Owl, Sam, Ruth"):
        assert game.play(f"GM: order {order}").waiting == {"Owl": "turn"}
        assert game.last.story[0].text == "The order of turns is Owl, Ruth."
    game.refuse("GM: order Owl, Sam", "bad-order", "IH-6")
    assert game.play("Owl: pass").waiting == {"Ruth": "turn"}


def test_ih_6_an_order_leaves_out_the_barred():
    game = town(ann={"cool": "0/3"}).play("GM: conflict cool Ann, Bob vs Ghoul")
    game.play("GM: order Ghoul, Bob", "Bob: bring Grit", "Ghoul: bring Grit")
    assert game.waiting == {"Ghoul": "turn"}


def test_ih_6_one_who_is_put_out_has_not_used_the_first_turn():
    game = brawl().play("GM: set Ann breath 0", "GM: order Hound, Bob, Ghoul")
    assert game.waiting == {"Hound": "turn"}
    brawl().play("Ann: yield").refuse("GM: order Hound, Bob, Ghoul", "fixed-order", "IH-6")


def test_ih_7_a_grant_adds_dice_and_leaves_the_turn_alone():
    game = duel().play("GM: advantage Ghoul 2 rolled 2 6")
    assert (game.of("Ghoul", "active"), game.waiting) == ([6, 4, 3, 2, 1], {"Ann": "turn"})


def test_ih_7_no_grant_between_a_challenge_and_the_end_of_its_advantage():
    game = duel("2 1 6").play("Ann: challenge Ghoul with 2 1")
    game.refuse("GM: advantage Ghoul 1", "out-of-turn", "IH-7")
    game.play("Ghoul: answer 3").refuse("GM: advantage Ann 1", "out-of-turn", "IH-7")


def test_ih_7_a_grant_is_for_a_combatant_who_is_in():
    town().refuse("GM: advantage Ann 1", "no-conflict")
    game = brawl().play("Ann: yield")
    game.refuse("GM: advantage Ann 1", "out")
    game.refuse("GM: advantage Cy 1", "not-in-conflict")


def test_ih_7_a_grant_can_fill_an_empty_hand():
    game = duel("4").play("Ann: challenge Ghoul with 4", "Ghoul: answer 4")
    assert game.play("GM: advantage Ann 1").waiting == {"Ghoul": "turn"}


def test_ih_7_a_latecomer_brings_first_and_goes_last():
    game = duel().play("Ann: pass", "GM: join Cy with Ann")
    assert game.waiting == {"Cy": "bring"}
    game.refuse("Ghoul: pass", "out-of-turn")
    game.refuse("Cy: bring Grit, Wits, Luck", "too-many-traits")
    assert game.play("Cy: bring Grit").waiting == {"Ghoul": "turn"}
    assert game.play("Ghoul: pass").waiting == {"Cy": "turn"}
    assert game.play("GM: end for Cy").json["winners"] == ["Ann", "Cy"]


def test_ih_7_a_latecomer_joins_only_while_a_turn_is_awaited():
    town().play("GM: conflict cool Ann vs Ghoul").refuse("GM: join Cy with Ann", "out-of-turn")
    duel().play("Ann: challenge Ghoul with 2").refuse("GM: join Cy with Ann", "out-of-turn")


def test_ih_7_a_latecomer_is_not_barred_and_has_not_been_in():
    game = brawl().play("GM: set Cy breath 0", "Ann: yield")
    game.refuse("GM: join Cy with Bob", "barred")
    game.refuse("GM: join Ann with Bob", "already-named", "IH-7")


def test_ih_8_a_pass_keeps_the_dice():
    game = duel()
    game.refuse("Ghoul: pass", "out-of-turn", "IH-8")
    game.play("Ann: pass")
    assert (game.of("Ann", "active"), game.waiting) == ([6, 5, 2], {"Ghoul": "turn"})


def test_ih_8_one_who_yields_loses_their_dice_and_is_skipped():
    game = brawl().play("Ann: pass", "Bob: yield", "Ghoul: pass")
    assert (game.json["out"], game.of("Bob", "active")) == (["Bob"], [])
    game.play("Hound: challenge Ann with 1", "Ann: answer 1", "Ann: pass")
    assert game.waiting == {"Ghoul": "turn"}


def test_ih_8_answering_uses_no_turn_and_cannot_be_yielded():
    game = brawl().play("Ann: challenge Ghoul with 1")
    game.refuse("Ghoul: yield", "out-of-turn")
    assert game.play("Ghoul: answer 1", "Bob: pass").waiting == {"Ghoul": "turn"}


def test_ih_9_a_challenge_is_against_one_opponent_who_is_in():
    game = brawl().play("GM: set Hound out")
    game.refuse("Ann: challenge Bob with 6", "not-an-opponent", "IH-9")
    game.refuse("Ann: challenge Ann with 6", "not-an-opponent", "IH-9")
    game.refuse("Ann: challenge Hound with 6", "out", "IH-9")
    game.refuse("Ann: challenge Cy with 6", "not-in-conflict", "IH-9")
    assert game.play("Ann: challenge Ghoul with 6").waiting == {"Ghoul": "answer"}


@pytest.mark.parametrize("dice", ["3", "6 6"])
def test_ih_9_a_challenge_is_of_dice_that_are_held(dice):
    duel().refuse(f"Ann: challenge Ghoul with {dice}", "dice-not-held", "IH-9")


@pytest.mark.parametrize(("rules", "dice"), [({}, "6 5 2"), ({"max_challenge_dice": 1}, "6 5")])
def test_ih_9_max_challenge_dice_is_a_limit(rules, dice):
    duel(**rules).refuse(f"Ann: challenge Ghoul with {dice}", "challenge-too-big", "IH-9")


@pytest.mark.parametrize("most", [3, "none"])
def test_ih_9_max_challenge_dice_may_be_raised(most):
    game = duel(max_challenge_dice=most).play("Ann: challenge Ghoul with 6 5 2")
    assert game.waiting == {"Ghoul": "answer"}


@pytest.mark.parametrize(
    ("challenge", "answer", "left", "pains", "waiting"),
    [
        ("3", "3", [6, 2, 1, 1], (0, 0), {"Ghoul": "turn"}),
        ("3", "6", [3, 2, 1, 1], (0, 0), {"Ghoul": "turn"}),
        ("3", "2 1", [6, 3, 1], (0, 1), {"Ghoul": "turn"}),
        ("3", "2 1 1", [6, 3], (0, 2), {"Ghoul": "turn"}),
        ("3 2", "6", [3, 2, 1, 1], (1, 0), {"GM": "advantage"}),
        ("3 2 1", "6", [3, 2, 1, 1], (2, 0), {"GM": "advantage"}),
    ],
)
def test_ih_10_the_numbers_of_dice_are_compared(challenge, answer, left, pains, waiting):
    game = duel("5 3 2 1", "6 3 2 1 1", max_challenge_dice=3)
    game.play(f"Ann: challenge Ghoul with {challenge}", f"Ghoul: answer {answer}")
    assert (game.of("Ann", "pain"), game.of("Ghoul", "pain")) == pains
    assert (game.of("Ghoul", "active"), game.waiting) == (left, waiting)
    assert len(game.of("Ann", "active")) == 4 - len(challenge.split())


def test_ih_10_an_answer_must_reach_the_challenge_with_dice_that_are_held():
    game = duel().play("Ann: challenge Ghoul with 5")
    assert "1 short" in game.refuse("Ghoul: answer 3 1", "answer-too-low", "IH-10")
    game.refuse("Ghoul: answer 5", "dice-not-held", "IH-10")
    game.refuse("Ann: answer 6", "out-of-turn", "IH-10")


@pytest.mark.parametrize(("grant", "hand"), [("0", [3, 1]), ("2 rolled 2 6", [6, 3, 2, 1])])
def test_ih_10_play_waits_for_the_advantage_which_may_be_zero(grant, hand):
    game = duel("6 2 1").play("Ann: challenge Ghoul with 2 1", "Ghoul: answer 4")
    game.refuse("Ghoul: pass", "out-of-turn", "IH-10")
    game.play(f"GM: advantage Ghoul {grant}")
    assert (game.of("Ghoul", "active"), game.waiting) == (hand, {"Ghoul": "turn"})


@pytest.mark.parametrize(("rules", "usual"), [({}, 2), ({"advantage_dice": 0}, 0)])
def test_ih_10_advantage_dice_is_only_a_suggestion(rules, usual):
    game = duel("6 2 1", **rules).play("Ann: challenge Ghoul with 2 1", "Ghoul: answer 4")
    first = next(game.game.prompts(game.state)[0].moves())
    assert first.line(game.state) == f"GM: advantage Ghoul {usual}"
    assert len(game.play("GM: advantage Ghoul 5").of("Ghoul", "active")) == 7


@pytest.mark.parametrize(
    ("challenge", "held", "pain"),
    [("6", "1 1 1", 3), ("6", "5", 1), ("6 5", "4 3 1", 2), ("6 5", "4", 1), ("6 5 2", "4", 1)],
)
def test_ih_11_the_overwhelmed_take_pain_and_are_out(challenge, held, pain):
    game = duel(theirs=held, max_challenge_dice=3)
    game.play(f"Ann: challenge Ghoul with {challenge}", "Ghoul: answer all")
    assert (game.of("Ann", "pain"), game.of("Ghoul", "pain")) == (0, pain)
    assert (game.json["winners"], game.waiting) == (["Ann"], {"Ann": "spoils"})


def test_ih_11_the_overwhelmed_answer_with_everything():
    game = duel().play("Ann: challenge Ghoul with 6 5")
    game.refuse("Ghoul: answer 4 3", "overwhelmed", "IH-11")
    assert game.play("Ghoul: answer 1 3 4").json["winners"] == ["Ann"]


def test_ih_11_reaching_the_challenge_with_everything_is_an_ordinary_answer():
    game = duel().play("Ann: challenge Ghoul with 6 2", "Ghoul: answer all")
    assert (game.of("Ghoul", "pain"), game.waiting) == (1, {"Ghoul": "empty-hand"})


def test_ih_12_exhausting_keeps_the_turn_and_may_be_repeated():
    game = duel().play("Ann: exhaust for Luck rolled 4", "Ann: exhaust for Grit rolled 1 3")
    assert game.of("Ann", "breath", "active") == (1, [6, 5, 4, 3, 2, 1])
    assert game.waiting == {"Ann": "turn"}


def test_ih_12_exhausting_is_for_ones_own_turn_or_answer():
    game = duel()
    game.refuse("Ghoul: exhaust for Luck", "out-of-turn")
    game.play("Ann: challenge Ghoul with 6 5").refuse("Ann: exhaust for Luck", "out-of-turn")
    game.play("Ghoul: exhaust for Grit rolled 6 5", "Ghoul: answer 6 5")
    assert game.of("Ghoul", "breath", "pain", "active") == (2, 0, [4, 3, 1])


@pytest.mark.parametrize("kind", ["breath", "blood"])
def test_ih_12_the_last_breath_is_refused_where_it_would_bar(kind):
    duel(kind=kind, ann={"breath": 1}).refuse("Ann: exhaust for Luck", "would-be-barred", "IH-12")


def test_ih_12_the_last_breath_may_go_in_a_cool_conflict():
    game = duel(kind="cool", ann={"breath": 1}).play("Ann: exhaust for Luck")
    assert (game.of("Ann", "breath"), game.waiting) == (0, {"Ann": "turn"})
    game.refuse("Ann: exhaust for Grit", "stat-at-zero")


def both_empty(**setup):
    return duel("4", "4", **setup).play("Ann: challenge Ghoul with 4", "Ghoul: answer 4")


def test_ih_13_an_empty_hand_is_asked_when_the_opening_ends():
    game = town().play("GM: conflict cool Ann vs Ghoul", "Ann: bring nothing")
    assert game.waiting == {"Ghoul": "bring"}
    assert game.play("Ghoul: bring Grit").waiting == {"Ann": "empty-hand"}
    game.refuse("Ann: pass", "out-of-turn", "IH-13")
    game.play("Ann: exhaust for Luck").refuse("Ghoul: pass", "out-of-turn")
    assert game.waiting == {"Ann": "turn"}


def test_ih_13_a_beaten_side_is_seen_before_an_empty_hand():
    game = duel("6", "1", ann={"breath": 1}).play("Ann: challenge Ghoul with 6", "Ghoul: answer 1")
    assert game.json["winners"] == ["Ann"]


def test_ih_13_the_advantage_comes_before_an_empty_hand():
    game = duel("6 2 1", "4").play("Ann: challenge Ghoul with 2 1", "Ghoul: answer 4")
    assert game.waiting == {"GM": "advantage"}
    assert game.play("GM: advantage Ghoul 0").waiting == {"Ghoul": "empty-hand"}


@pytest.mark.parametrize(("last", "winners"), [("yield", []), ("exhaust for Luck", ["Ann"])])
def test_ih_13_the_end_is_judged_only_when_all_are_settled(last, winners):
    game = both_empty()
    assert game.waiting == {"Ann": "empty-hand", "Ghoul": "empty-hand"}
    game.play("Ghoul: yield")
    assert (game.waiting, game.json["winners"]) == ({"Ann": "empty-hand"}, None)
    assert game.play(f"Ann: {last}").json["winners"] == winners


@pytest.mark.parametrize("sheet", [{"breath": 1}, {"traits": {}}])
def test_ih_13_one_who_cannot_exhaust_is_out_unasked(sheet):
    game = both_empty(ann=sheet)
    assert (game.json["out"], game.waiting) == (["Ann"], {"Ghoul": "empty-hand"})
    assert both_empty(ann=sheet, ghoul=sheet).json["winners"] == []


def test_ih_14_a_side_with_nobody_left_loses_and_the_dice_are_put_away():
    game = brawl().play("Ann: yield", "Bob: pass", "Ghoul: yield")
    assert game.json["winners"] is None
    game.play("Hound: yield")
    assert (game.json["winners"], game.json["out"]) == (["Ann", "Bob"], [])
    assert game.of("Bob", "active") == []


def test_ih_14_two_barred_sides_draw():
    game = town(ann={"cool": 0}, ghoul={"cool": 0}).play("GM: conflict cool Ann vs Ghoul")
    assert (game.json["winners"], game.waiting) == ([], {})


def test_ih_14_a_round_of_passes_is_a_draw():
    game = duel().play("Ann: pass", "Ghoul: pass")
    assert (game.json["winners"], game.waiting) == ([], {})


@pytest.mark.parametrize(
    "between",
    [
        ["GM: advantage Ann 1", "Bob: pass", "Ghoul: pass"],
        ["Bob: exhaust for Luck", "Bob: pass", "Ghoul: pass"],
        ["Bob: yield", "Ghoul: pass"],
    ],
)
def test_ih_14_new_dice_or_someone_going_out_restarts_the_passes(between):
    game = deal(town(), "Ann, Bob vs Ghoul", Ann="1", Bob="1", Ghoul="1")
    assert game.play("Ann: pass", *between).waiting == {"Ann": "turn"}
    assert game.play("Ann: pass").json["winners"] == []


def test_ih_14_a_challenge_restarts_the_passes():
    game = duel().play("Ann: pass", "Ghoul: challenge Ann with 1", "Ann: answer 2", "Ann: pass")
    assert game.waiting == {"Ghoul": "turn"}


def test_ih_14_a_grant_of_no_dice_does_not_restart_the_passes():
    assert duel().play("Ann: pass", "GM: advantage Ann 0", "Ghoul: pass").json["winners"] == []


@pytest.mark.parametrize(("line", "winners"), [("end", []), ("end for Hound", ["Ghoul", "Hound"])])
def test_ih_14_the_gm_may_end_it(line, winners):
    assert brawl().play(f"GM: {line}").json["winners"] == winners


def test_ih_14_the_gm_may_end_it_only_when_a_grant_is_allowed():
    town().refuse("GM: end", "no-conflict", "IH-14")
    game = duel("6 2 1")
    game.refuse("GM: end for Cy", "not-in-conflict", "IH-14")
    game.play("Ann: challenge Ghoul with 2 1").refuse("GM: end", "out-of-turn", "IH-14")
    game.play("Ghoul: answer 4").refuse("GM: end", "out-of-turn", "IH-14")
