import pytest

from tests.games.ill_harvest.positions import brawl, duel, town


@pytest.mark.parametrize(
    ("kind", "too_hard", "hardest", "stats"),
    [
        ("cool", "exhaust", "upset", (2, 3)),
        ("cool", "injure", "upset", (2, 3)),
        ("breath", "injure", "exhaust", (3, 2)),
    ],
)
def test_ih_15_the_kind_of_conflict_limits_the_hit(kind, too_hard, hardest, stats):
    game = duel(kind=kind).play("GM: end for Ann")
    game.refuse(f"Ann: {too_hard} Ghoul", "hit-too-hard", "IH-15")
    assert game.play(f"Ann: {hardest} Ghoul").of("Ghoul", "cool", "breath") == stats


def test_ih_15_the_winner_may_spare():
    game = duel().play("GM: end for Ann", "Ann: spare")
    assert (game.of("Ghoul", "cool", "breath", "blood"), game.waiting) == ((3, 3, 3), {})


@pytest.mark.parametrize(
    "exchange",
    [
        ["Ann: pass", "Bob: challenge Ghoul with 1", "Ghoul: answer 1"],
        [
            "Ann: challenge Ghoul with 1",
            "Ghoul: answer 1",
            "Bob: pass",
            "Ghoul: challenge Bob with 2",
            "Bob: answer 2",
        ],
        ["Ann: pass", "Bob: challenge Ghoul with 1", "Ghoul: answer 1", "GM: set Bob out"],
    ],
)
def test_ih_15_the_choice_falls_to_the_winner_who_last_bid(exchange):
    game = brawl().play(*exchange, "GM: end for Ann")
    assert game.waiting == {"Bob": "spoils"}
    game.refuse("Ann: spare", "out-of-turn", "IH-15")


@pytest.mark.parametrize(("blood", "chooser"), [("3", "Ann"), ("0/3", "Bob")])
def test_ih_15_if_none_bid_it_falls_to_the_first_named_who_is_conscious(blood, chooser):
    game = town(ann={"blood": blood}).play("GM: conflict cool Ann, Bob vs Ghoul", "GM: end for Ann")
    assert game.waiting == {chooser: "spoils"}


def test_ih_15_it_is_one_hit_in_all_and_on_a_loser():
    game = brawl().play("GM: end for Ann")
    game.refuse("Ann: upset Bob", "not-a-loser", "IH-15")
    game.refuse("Ann: upset Cy", "not-a-loser", "IH-15")
    game.play("Ann: upset Ghoul").refuse("Ann: upset Hound", "not-asked")


def test_ih_15_the_unconscious_can_be_hit():
    game = town(ann={"blood": "0/3"}).play("GM: conflict blood Ann vs Ghoul", "Ghoul: upset Ann")
    assert game.of("Ann", "cool") == 2


def test_ih_15_it_is_skipped_where_no_hit_is_possible():
    game = town(ann={"cool": "0/3"}).play("GM: conflict cool Ann vs Ghoul")
    assert (game.json["winners"], game.waiting) == (["Ghoul"], {})


@pytest.mark.parametrize(("last", "blood"), [("injure Hound", 2), ("spare", 3)])
def test_ih_15_with_spoils_each_every_loser_may_be_hit_once(last, blood):
    game = brawl(spoils="each").play("GM: end for Ann", "Ann: upset Ghoul")
    game.refuse("Ann: injure Ghoul", "not-a-loser", "IH-15")
    game.play(f"Ann: {last}")
    assert (game.of("Hound", "blood"), game.waiting) == (blood, {})


@pytest.mark.parametrize(("stat", "left"), [("cool", 1), ("breath", 2), ("blood", 3)])
def test_ih_16_each_hit_sheds_its_pain(stat, left):
    assert town(ann={"pain": 4}).play(f"Ann: shed {stat}").of("Ann", stat, "pain") == (2, left)


def test_ih_16_it_needs_some_pain_and_any_surplus_is_lost():
    game = town(ann={"pain": 1}).play("Ann: shed cool")
    assert game.of("Ann", "pain") == 0
    game.refuse("Ann: shed cool", "no-pain", "IH-16")


def test_ih_16_in_a_conflict_it_is_done_on_ones_own_turn_without_using_it():
    game = duel(ann={"pain": 4}, ghoul={"pain": 1}).play("Ann: shed cool", "GM: set Cy pain 1")
    assert game.waiting == {"Ann": "turn"}
    game.refuse("Ghoul: shed cool", "out-of-turn")
    game.refuse("Cy: shed cool", "out-of-turn")
    game.play("Ann: challenge Ghoul with 2").refuse("Ghoul: shed cool", "out-of-turn")


@pytest.mark.parametrize(
    ("kind", "stat"),
    [("cool", "cool"), ("breath", "breath"), ("blood", "breath"), ("cool", "blood")],
)
def test_ih_16_it_is_refused_where_it_would_bar(kind, stat):
    game = duel(kind=kind, ann={"pain": 1, stat: 1})
    game.refuse(f"Ann: shed {stat}", "would-be-barred", "IH-16")


def test_ih_16_it_waits_for_the_winners_choice():
    game = duel(ann={"pain": 1}, pain="carry").play("GM: end for Ann")
    game.refuse("Ann: shed cool", "out-of-turn")
    assert game.play("Ann: spare", "Ann: shed cool").of("Ann", "pain") == 0


@pytest.mark.parametrize(("first", "second"), [("cool", "breath"), ("breath", "cool")])
def test_ih_16_the_last_blood_goes_only_when_cool_and_breath_have(first, second):
    game = town(ann={"cool": 1, "breath": 1, "blood": 1, "pain": 9})
    game.play(f"Ann: shed {first}").refuse("Ann: shed blood", "last-blood", "IH-16")
    game.play(f"Ann: shed {second}", "Ann: shed blood")
    assert game.of("Ann", "status", "pain") == ("unconscious", 0)


def test_ih_16_an_exhaust_buys_a_trait_or_sheds_pain_never_both():
    game = duel(ann={"pain": 2}).play("Ann: exhaust for Luck rolled 1")
    assert game.of("Ann", "pain") == 2
    assert game.play("Ann: shed breath").of("Ann", "pain", "active") == (0, [6, 5, 2, 1])


def test_ih_17_everyone_sheds_everything_after_the_winners_choice():
    game = duel(ann={"pain": 4}).play("GM: set Cy pain 1", "GM: end for Ann")
    assert game.waiting == {"Ann": "spoils"}
    assert game.play("Ann: spare").waiting == {"Ann": "shed", "Cy": "shed"}
    game.refuse("GM: scene", "out-of-turn", "IH-17")
    game.refuse("GM: conflict cool Bob vs Hound", "out-of-turn", "IH-17")
    assert game.play("Cy: shed blood", "Ann: shed cool").waiting == {"Ann": "shed"}
    assert game.play("Ann: shed cool").waiting == {}


def test_ih_17_a_draw_has_its_reckoning():
    assert duel(ann={"pain": 1}).play("GM: end").waiting == {"Ann": "shed"}


def test_ih_17_carried_pain_stays_until_the_gm_calls_a_reckoning():
    game = duel(ann={"pain": 2}, pain="carry")
    game.refuse("GM: reckon", "out-of-turn")
    game.play("GM: end", "GM: scene")
    assert (game.of("Ann", "pain"), game.waiting) == (2, {})
    assert game.play("GM: reckon").waiting == {"Ann": "shed"}


def test_ih_17_a_reckoning_without_pain_awaits_nobody():
    assert town().play("GM: reckon").waiting == {}


def test_ih_17_nobody_at_zero_blood_has_pain():
    game = duel(ann={"blood": 1, "pain": 2}).play("GM: end for Ghoul", "Ghoul: injure Ann")
    assert (game.of("Ann", "pain"), game.waiting) == (0, {})
    assert town(ann={"blood": "0/3", "pain": 2}).of("Ann", "pain") == 0
