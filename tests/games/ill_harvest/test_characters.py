import pytest

from tests.games.ill_harvest.positions import brawl, duel, town


def test_ih_1_stats_are_three_unless_the_sheet_says():
    game = town(ann={"cool": 5, "blood": "2/4"})
    assert game.of("Bob", "cool", "breath", "blood", "pain", "status") == (3, 3, 3, 0, "ok")
    assert game.of("Ann", "cool", "breath", "blood") == (5, 3, 2)


def test_ih_1_a_bare_number_on_a_sheet_is_the_full_value_too():
    town(ann={"cool": 2}).refuse("Ann: question cool", "stat-full")


@pytest.mark.parametrize("value", ["4/3", "-1", "lots", "1/2/3"])
def test_ih_1_a_stat_lies_between_zero_and_full(value):
    town().refuse(f"GM: add Dot {{cool: {value}}}", "invalid-value")


@pytest.mark.parametrize(
    ("hit", "stats"), [("upset", (2, 3, 3)), ("exhaust", (3, 2, 3)), ("injure", (3, 3, 2))]
)
def test_ih_2_a_hit_lowers_its_stat_by_one(hit, stats):
    game = duel().play("GM: end for Ann", f"Ann: {hit} Ghoul")
    assert game.of("Ghoul", "cool", "breath", "blood") == stats


def test_ih_2_a_stat_at_zero_cannot_be_hit():
    game = duel(ghoul={"cool": "0/3"}).play("GM: end for Ann")
    game.refuse("Ann: upset Ghoul", "stat-at-zero", "IH-2")
    town(ann={"cool": "0/3", "pain": 1}).refuse("Ann: shed cool", "stat-at-zero", "IH-2")


def test_ih_3_a_trait_rolls_its_dice():
    game = town().play("GM: conflict cool Ann vs Ghoul", "Ann: bring Wits")
    assert len(game.of("Ann", "active")) == 3


def test_ih_3_a_trait_comes_in_once_a_conflict():
    game = town().play("GM: conflict cool Ann vs Ghoul")
    game.refuse("Ann: bring Grit, Grit", "named-twice")
    game.play("Ann: bring Grit", "Ghoul: bring Grit", "Ann: exhaust for Luck")
    game.refuse("Ann: exhaust for Grit", "trait-used", "IH-3")
    game.refuse("Ann: exhaust for Luck", "trait-used", "IH-3")
    game.play("GM: end", "GM: conflict cool Ann vs Ghoul", "Ann: bring Grit, Luck rolled 1 2 3")
    assert game.of("Ann", "active") == [3, 2, 1]


@pytest.mark.parametrize("kind", ["cool", "breath", "blood"])
@pytest.mark.parametrize(
    ("sheet", "barred_from"),
    [
        ({"cool": "0/3"}, ["cool"]),
        ({"breath": "0/3"}, ["breath", "blood"]),
        ({"winded": True}, ["breath", "blood"]),
        ({"blood": "0/3"}, ["cool", "breath", "blood"]),
    ],
)
def test_ih_4_who_is_barred_from_what(sheet, barred_from, kind):
    game = town(ann=sheet).play(f"GM: conflict {kind} Ann, Bob vs Ghoul")
    assert game.json["out"] == (["Ann"] if kind in barred_from else [])
    assert ("Ann" in game.waiting) == (kind not in barred_from)


def test_ih_4_zero_blood_is_unconscious():
    game = duel(ann={"blood": "1/3"}).play("GM: end for Ghoul", "Ghoul: injure Ann")
    assert game.of("Ann", "blood", "status") == (0, "unconscious")


def test_ih_4_one_who_becomes_barred_is_out_at_once():
    game = brawl().play("GM: set Ann breath 0")
    assert (game.json["out"], game.of("Ann", "active")) == (["Ann"], [])
    assert game.waiting == {"Bob": "turn"}


@pytest.mark.parametrize(("option", "status"), [("dies", "dead"), ("unconscious", "unconscious")])
def test_ih_5_a_gm_character_at_zero_blood(option, status):
    game = duel(ghoul={"blood": 1}, npc_at_zero=option).play("GM: end for Ann", "Ann: injure Ghoul")
    assert game.of("Ghoul", "status") == status
    assert town(ghoul={"blood": "0/3"}, npc_at_zero=option).of("Ghoul", "status") == status


@pytest.mark.parametrize(
    "line",
    [
        "Ghoul: rest",
        "Ghoul: question blood",
        "GM: question Ghoul blood",
        "GM: conflict cool Ann vs Ghoul",
    ],
)
def test_ih_5_the_dead_make_no_moves_and_cannot_be_named(line):
    town(ghoul={"blood": "0/3"}).refuse(line, "dead")


def test_ih_5_the_dead_may_still_say_and_undo():
    game = town(ghoul={"blood": "0/3"}).play("Ghoul: say -- A last rattle.", "Ghoul: undo")
    assert game.log.live == [0]


def test_ih_5_the_dead_cannot_join_or_be_hit():
    duel().play("GM: set Hound blood 0").refuse("GM: join Hound with Ghoul", "dead", "IH-5")
    game = brawl().play("GM: set Hound blood 0", "GM: end for Ann")
    game.refuse("Ann: upset Hound", "dead", "IH-5")


def test_ih_5_the_dead_recover_nothing():
    game = town(ghoul={"cool": "0/3"}).play("Ghoul: question cool", "GM: end for Ghoul")
    game.play("GM: set Ghoul blood 0", "GM: scene")
    assert game.of("Ghoul", "cool", "blood") == (1, 0)
