"""`GM: set` on each key, and what the rules then imply."""

import pytest

from fracas.engine.sheets.keys import write_sheet
from tests.games.ill_harvest.positions import asked, brawl, duel, town


@pytest.mark.parametrize("stat", ["cool", "breath", "blood"])
@pytest.mark.parametrize(("value", "gauge"), [("1", (1, 3)), ("5", (5, 5)), ("1/2", (1, 2))])
def test_a_bare_number_raises_the_full_value_only_if_it_must(stat, value, gauge):
    ann = town().play(f"GM: set Ann {stat} {value}").state.cast[0]
    assert (ann.now(stat), ann.full(stat)) == gauge


def test_a_stat_set_to_full_stops_recovering():
    game = asked("cool", "0/3").play("The Question: yield", "GM: set Ann cool 3")
    assert game.play("GM: set Ann cool 1", "GM: scene").of("Ann", "cool") == 1


def test_zero_blood_fells_and_clears_pain():
    game = town(ann={"pain": 2}).play("GM: set Ann blood 0", "GM: set Ghoul blood 0")
    assert game.of("Ann", "status", "pain") == ("unconscious", 0)
    assert game.of("Ghoul", "status") == "dead"
    game.refuse("GM: set Ann pain 1", "invalid-value")


def test_blood_above_zero_revives():
    game = town(ghoul={"blood": "0/3"}).play("GM: set Ghoul cool 2")
    assert game.of("Ghoul", "status") == "dead"
    assert game.play("GM: set Ghoul blood 2").of("Ghoul", "status") == "ok"


@pytest.mark.parametrize("status", ["unconscious", "dead"])
def test_status_moves_blood_with_it(status):
    game = brawl(ann={"pain": 1}).play(f"GM: set Ann status {status}")
    assert game.of("Ann", "status", "blood", "pain") == (status, 0, 0)
    assert game.json["out"] == ["Ann"]
    assert game.play("GM: set Ann status ok").of("Ann", "status", "blood") == ("ok", 1)


def test_one_woken_to_full_blood_stops_recovering():
    game = asked("blood", "0/3").play("The Question: yield", "GM: set Ann blood 0/1")
    game.play("GM: set Ann status ok", "GM: set Ann status unconscious", "GM: scene")
    assert game.of("Ann", "blood") == 0


@pytest.mark.parametrize(("option", "status"), [("dies", "dead"), ("unconscious", "unconscious")])
def test_becoming_a_gm_character_at_zero_blood(option, status):
    game = town(ann={"blood": "0/3"}, npc_at_zero=option).play("GM: set Ann npc true")
    assert game.of("Ann", "status") == status


def test_a_character_given_to_a_player_does_not_die_at_zero():
    game = town().play("GM: set Ghoul npc false", "GM: set Ghoul blood 0")
    assert game.of("Ghoul", "status") == "unconscious"


def test_pain_joins_and_ends_a_reckoning():
    game = town(ann={"pain": 1}).play("GM: reckon", "GM: set Bob pain 2", "GM: set Ann pain 0")
    assert game.waiting == {"Bob": "shed"}
    assert game.play("GM: set Bob pain 0", "GM: set Bob pain 1").waiting == {}


@pytest.mark.parametrize("change", ["winded true", "breath 0", "out", "out true"])
def test_putting_out_the_last_of_a_side_ends_the_conflict(change):
    game = duel().play(f"GM: set Ann {change}")
    assert (game.json["winners"], game.waiting) == (["Ghoul"], {"Ghoul": "spoils"})


def test_one_trait_is_added_changed_or_cut():
    game = town().play(
        "GM: set Ann trait Old Dog 4", "GM: set Ann trait grit 1", "GM: set Ann trait Wits 0"
    )
    assert dict(game.state.cast[0].traits) == {"Grit": 1, "Luck": 1, "Old Dog": 4}


def test_all_traits_are_replaced_and_can_be_brought():
    game = town().play("GM: conflict cool Ann vs Bob", "GM: set Ann traits {Axe: 1}")
    game.refuse("Ann: bring Grit", "unknown-name")
    assert game.play("Ann: bring Axe rolled 6").of("Ann", "active") == [6]


def test_a_new_name_keeps_its_place_in_the_conflict():
    game = duel().play("GM: set Ann name Annie Oak")
    assert (game.waiting, game.of("Annie Oak", "active")) == ({"Annie Oak": "turn"}, [6, 5, 2])
    game.refuse("GM: set Bob name The Question", "invalid-value")


def test_active_dice_are_replaced_and_none_is_an_empty_hand():
    game = duel().play("GM: set Ann active 1 6 3")
    assert game.of("Ann", "active") == [6, 3, 1]
    game.refuse("GM: set Ann active 7", "invalid-value")
    assert game.play("GM: set Ghoul active none").waiting == {"Ghoul": "empty-hand"}


def test_the_question_has_dice_and_no_sheet():
    game = asked("cool").play("GM: set The Question active 6 6")
    assert game.json["question"] == [6, 6]
    game.refuse("GM: set The Question cool 1", "invalid-value")
    assert game.play("GM: set The Question out").json["winners"] == ["Ann"]


@pytest.mark.parametrize("change", ["out", "active 6"])
def test_out_and_active_are_for_combatants(change):
    town().refuse(f"GM: set Ann {change}", "invalid-value")
    duel().refuse(f"GM: set Cy {change}", "invalid-value")


def test_one_put_back_in_has_an_empty_hand_and_must_not_be_barred():
    game = brawl().play("GM: set Bob breath 0")
    game.refuse("GM: set Bob out false", "invalid-value")
    game.play("GM: set Bob breath 3", "GM: set Bob out false")
    assert (game.json["out"], game.waiting) == ([], {"Bob": "empty-hand"})


@pytest.mark.parametrize(("who", "hand"), [("Ghoul", [6, 4, 2, 1]), ("Ann", [])])
def test_a_challenge_is_dropped_when_a_party_is_put_out(who, hand):
    game = brawl().play("Ann: challenge Ghoul with 6", f"GM: set {who} out")
    assert (game.of("Ann", "active"), game.waiting) == (hand, {"Bob": "turn"})


def test_the_advantage_is_dropped_when_its_taker_is_put_out():
    game = brawl().play("Ann: challenge Ghoul with 2 1", "Ghoul: answer 4", "GM: set Ghoul out")
    assert game.waiting == {"Bob": "turn"}


def test_the_winners_choice_moves_on_or_lapses():
    game = brawl(kind="cool").play("GM: end for Ann", "GM: set Ann blood 0")
    assert game.waiting == {"Bob": "spoils"}
    assert game.play("GM: set Ghoul cool 0", "GM: set Hound cool 0").waiting == {}


@pytest.mark.parametrize(
    ("traits", "unused"),
    [
        ("{True Grit: 2, Wits: 3, Luck: 1}", ["Wits", "Luck"]),
        ("{Wits: 3, Luck: 1, Nerve: 2}", ["Wits", "Luck"]),
        ("{Nerve: 2, Brains: 3, Luck: 1}", ["Brains", "Luck"]),
        ("{Fresh: 1, GRIT: 2, Wits: 3}", ["Fresh", "Wits"]),
        ("{Grit: 2, Brains: 3, Fresh: 1}", ["Brains", "Fresh"]),
    ],
)
def test_ih_3_a_renamed_trait_does_not_come_in_again(traits, unused):
    game = duel().play("Ann: exhaust for Grit", f"GM: set Ann traits {traits}")
    assert game.offer("Ann", "Exhaust for a Trait").choices["trait"].options == unused


@pytest.mark.parametrize(("given", "full"), [(0, 3), ("0/0", 0), ("0/5", 5), (2, 2)])
def test_ih_1_a_bare_0_on_a_sheet_is_an_empty_stat_and_a_sheet_is_saved_as_it_is(given, full):
    game = town(ann={"blood": given})
    saved = write_sheet(game.game.keys, game.state, 0, "")
    assert game.state.characters[0].full_blood == full
    assert town(ann=saved).state.characters[0] == game.state.characters[0]
