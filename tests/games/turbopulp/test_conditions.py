import pytest

from tests.games.turbopulp.positions import (
    FIVE,
    FOUR,
    MISS,
    STRONG,
    WEAK,
    crew,
    fight,
    harmed,
    result,
    seen,
    sheet,
)


def test_tp_8_harm_marks_one_unmarked_condition():
    game = harmed(ann={"conditions": ["maimed"]})
    game.refuse("Ann: mark maimed", "already-marked", "TP-8")
    game.refuse("Bob: mark hurt", "out-of-turn")
    assert game.play("Ann: mark hurt").of("Ann", "conditions") == ["maimed", "hurt"]
    game.refuse("Ann: mark exile", "not-asked")


def test_tp_8_what_fits_may_be_said_during_a_choice_and_lasts_the_scene():
    game = harmed().play("GM: fit maimed, exile", "Ann: mark maimed", "GM: end won", "GM: harm Bob")
    game.refuse("Bob: mark hurt", "does-not-fit", "TP-8")
    assert game.play("GM: fit all", "Bob: mark hurt").of("Bob", "conditions") == ["hurt"]


def test_tp_8_what_fits_one_hero_is_theirs_until_it_is_said_for_everyone():
    game = harmed().play("GM: fit maimed", "GM: fit all for Ann", "Ann: mark hurt", "GM: harm Bob")
    game.refuse("Bob: mark hurt", "does-not-fit")
    game.play("GM: fit exile for Bob", "GM: fit hurt").refuse("Bob: mark exile", "does-not-fit")


def test_tp_8_all_of_a_blow_is_marked_even_after_going_out():
    game = fight(stress=True).play("GM: stress Ann 8", "Ann: mark concession")
    assert seen(game, "out", "waiting") == (["Ann"], {"Ann": "mark"})
    assert game.play("Ann: mark hurt").waiting == {}


def test_tp_9_hurt_has_no_modifier():
    game = harmed().play("Ann: mark hurt -- A cracked rib.", f"Ann: roll Daring {STRONG}")
    assert result(game)[0] == 5


def test_tp_10_maimed_costs_one_on_all_rolls_for_the_chapter():
    game = harmed().play("Ann: mark maimed", "GM: scene")
    assert result(game.play(f"Ann: test Flair {STRONG}"))[0] == 2
    assert result(game.play("GM: chapter", f"Ann: test Flair {STRONG}"))[0] == 3


@pytest.mark.parametrize(("player", "gm"), [("-- Her sword", ""), ("", "-- Her sword")])
def test_tp_11_either_names_it_and_it_is_marked_on_approval(player, gm):
    game = harmed().play(f"Ann: mark sacrifice {player}")
    assert (game.waiting, game.of("Ann", "conditions")) == ({"GM": "approve"}, [])
    game.refuse("Ann: approve", "gm-only")
    game.refuse("Ann: concede", "out-of-turn")
    assert game.play(f"GM: approve {gm}").of("Ann", "conditions") == ["sacrifice"]
    assert sheet(game).sacrifices == ("Her sword",)


def test_tp_11_a_veto_reopens_the_choice():
    game = harmed().play("Ann: mark sacrifice -- A button", "GM: veto")
    assert (game.waiting, sheet(game).sacrifices) == ({"Ann": "mark"}, ())
    assert game.play("Ann: mark sacrifice -- Her dog").waiting == {"GM": "approve"}


def test_tp_11_a_loss_is_repaired_once_in_a_later_chapter():
    game = harmed().play("Ann: mark sacrifice -- Her sword", "GM: approve", "GM: scene")
    game.refuse("GM: repair sword for Ann", "too-soon", "TP-11")
    game.play("GM: chapter").refuse("GM: repair sword for Bob", "nothing-to-repair")
    game.play("GM: repair sword for Ann").refuse("GM: repair sword for Ann", "nothing-to-repair")
    assert sheet(game).sacrifices == sheet(game).repaired == ("Her sword",)


@pytest.mark.parametrize("line", ["Ann: concede", "Ann: mark concession"])
@pytest.mark.parametrize("position", [fight, harmed])
def test_tp_12_concession_takes_the_hero_out_asked_or_not(position, line):
    game = position().play(line)
    assert seen(game, "out", "waiting") == (["Ann"], {})
    assert game.of("Ann", "conditions") == ["concession"]


def test_tp_12_the_doomed_cannot_concede_and_nobody_twice():
    fight(ann={"conditions": [*FOUR, "maimed"]}).refuse("Ann: concede", "doomed", "TP-12")
    fight(ann={"conditions": ["concession"]}).refuse("Ann: concede", "already-marked")
    assert fight(ann={"conditions": FOUR}).play("Ann: concede").of("Ann", "doomed")


def test_tp_12_only_an_asked_concession_must_fit():
    game = harmed().play("GM: fit hurt")
    game.refuse("Ann: concede", "does-not-fit")
    game.refuse("Bob: concede", "out-of-turn")
    assert game.play("Ann: mark hurt", "Ann: concede").json["out"] == ["Ann"]


def test_tp_13_exile_grants_one_threat_each_new_scene_lost_if_unspent():
    game = harmed().play("Ann: mark exile")
    assert (game.of("Ann", "exile_threat"), *seen(game, "threat", "out")) == (0, 18, [])
    game.play("GM: scene", "GM: scene with Bob")
    assert (game.of("Ann", "exile_threat"), game.json["threat"]) == (1, 18)


def test_tp_13_its_threat_buys_an_ordinary_obstacle():
    game = crew(ann={"conditions": ["exile"]})
    game.refuse("GM: threat Posse for Ann", "no-threat", "TP-13")
    game.play("GM: scene", "GM: set threat 0", "GM: threat Posse for Ann")
    game.refuse("GM: threat Posse for Ann", "no-threat", "TP-13")
    assert seen(game.play(f"Bob: roll Daring {STRONG}"), "threat", "last_conflict") == (0, "won")


@pytest.mark.parametrize("fate", ["Ann: die", "Ann: scar Flair"])
def test_tp_13_its_threat_lasts_the_scene_whatever_befalls_the_hero(fate):
    game = crew(ann={"conditions": FOUR}, scars=True)
    game.play("GM: scene", "Ann: concede", "GM: harm Ann", fate, "GM: threat Posse for Ann")
    assert seen(game, "threat", "obstacles") == (20, ["Posse"])
    assert game.play("GM: scene").of("Ann", "exile_threat") == 0


@pytest.mark.parametrize("fallback", [False, True])
@pytest.mark.parametrize("fit", ["exile", "hurt, exile"])
def test_tp_13_as_the_only_choice_it_feeds_the_pool_and_puts_the_hero_out(fit, fallback):
    game = harmed(ann={"conditions": ["hurt"]}, doomed_fallback=fallback)
    assert seen(game.play(f"GM: fit {fit}", "Ann: mark exile"), "threat", "out") == (19, ["Ann"])


def test_tp_14_a_named_party_enters_for_one_threat_and_is_hostile_once():
    game = harmed()
    game.refuse("Ann: mark intervention", "party-needed", "TP-14")
    game.play("Ann: mark intervention -- Door")
    assert seen(game, "threat", "obstacles") == (17, ["Iron Brute", "Door", "Door 2"])
    game.play("GM: chapter", "GM: harm Ann", "Ann: mark intervention -- door")
    assert (game.of("Ann", "hostile"), game.of("Bob", "hostile")) == (["Door"], [])


def test_tp_14_a_party_named_as_a_foe_is_numbered_and_plain():
    game = crew(brute={"withstands": 3}).play(
        "GM: harm Ann", "Ann: mark intervention -- Iron Brute"
    )
    assert (game.json["obstacles"], game.of("Ann", "hostile")) == (["Iron Brute 2"], ["Iron Brute"])
    assert game.play(f"Bob: roll Daring {STRONG}").json["last_conflict"] == "won"


@pytest.mark.parametrize("narration", ["", "-- Police"])
def test_tp_14_a_waiting_party_must_come_and_is_used_up(narration):
    game = harmed(ann={"intervention": "Pirates"}).play(f"Ann: mark intervention {narration}")
    assert (game.json["obstacles"][-1], game.of("Ann", "hostile")) == ("Pirates", ["Pirates"])
    game.play("GM: chapter", "GM: harm Ann").refuse("Ann: mark intervention", "party-needed")


def test_tp_14_with_an_empty_pool_no_obstacle_comes():
    game = crew().play("GM: set threat 0", "GM: harm Ann", "Ann: mark intervention -- Police")
    assert seen(game, "threat", "obstacles") == (0, [])
    assert game.of("Ann", "conditions", "hostile") == (["intervention"], ["Police"])


def test_tp_14_it_keeps_a_conflict_going_after_the_last_obstacle():
    game = crew().play("GM: threat Door", "Bob: concede", f"Ann: roll Daring {WEAK}")
    game.play("Ann: mark intervention -- Police")
    assert seen(game, "obstacles", "out", "last_conflict") == (["Police"], ["Bob"], None)


def test_tp_15_when_nothing_fits_exile_is_forced_and_then_any_will_do():
    game = harmed().play("GM: fit none")
    game.refuse("Ann: mark hurt", "does-not-fit")
    assert seen(game.play("Ann: mark exile"), "threat", "out") == (19, ["Ann"])
    game.play("GM: end won", "GM: harm Ann", "Ann: mark maimed")
    assert game.of("Ann", "conditions", "doomed") == (["exile", "maimed"], False)


def test_tp_15_the_fallback_dooms_unasked_and_the_next_harm_kills():
    game = harmed(doomed_fallback=True).play("GM: fit none")
    assert (game.of("Ann", "conditions", "doomed"), game.waiting) == (([], True), {})
    assert result(game.play("GM: fit all", f"Ann: roll Daring {MISS}"))[0] == 7
    assert game.of("Ann", "status") == "dead"


@pytest.mark.parametrize(("scars", "waiting"), [(False, {}), (True, {"Ann": "scar"})])
def test_tp_15_one_blow_can_run_through_the_fallback(scars, waiting):
    game = fight(doomed_fallback=True, stress=True, scars=scars)
    game.play("GM: fit hurt", "GM: stress Ann 12", "Ann: mark hurt")
    assert (game.waiting, game.of("Ann", "status")) == (waiting, "ok" if scars else "dead")


def test_tp_15_the_doomed_are_not_saved_by_nothing_fitting():
    game = fight(ann={"conditions": FIVE}, doomed_fallback=True)
    assert game.play("GM: fit none", "GM: harm Ann").of("Ann", "status") == "dead"
