import pytest

from tests.games.turbopulp.positions import (
    CORE,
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


def test_tp_16_the_fifth_dooms_and_the_next_kills_unmarked():
    game = harmed(ann={"conditions": FOUR})
    assert not game.of("Ann", "doomed")
    assert game.play("Ann: mark maimed").of("Ann", "doomed", "status") == (True, "ok")
    game.play(f"Ann: roll Daring {WEAK}")
    assert game.of("Ann", "conditions", "status") == ([*FOUR, "maimed"], "dead")
    assert seen(game, "out", "obstacles", "waiting") == (["Ann"], ["Door"], {})
    assert game.play("GM: end won", "GM: threat Door").json["out"] == []


def test_tp_16_the_dead_keep_the_stress_left_and_may_only_talk_and_undo():
    game = fight(ann={"conditions": FOUR}, stress=True).play("GM: stress Ann 9", "Ann: mark maimed")
    assert game.of("Ann", "status", "stress") == ("dead", 1)
    for line in ("Ann: roll Daring", "Ann: rest", "Ann: concede", "GM: harm Ann", "GM: leave Ann"):
        game.refuse(line, "dead", "TP-16")
    game.play("Ann: say -- Avenge me.", "Ann: undo", "Ann: undo")
    assert game.waiting == {"Ann": "mark"}


def test_tp_16_stress_alone_does_not_kill_the_doomed():
    game = fight(ann={"conditions": FIVE}, stress=True).play(f"Ann: roll Daring {WEAK}")
    assert game.of("Ann", "status", "stress") == ("ok", 1)


@pytest.mark.parametrize(
    ("option", "ann", "bob"), [("doomed", 1, 0), ("everyone", 1, 1), ("both", 2, 1)]
)
def test_tp_17_who_clears_how_many_in_any_order_even_elsewhere(option, ann, bob):
    game = crew(ann={"conditions": FIVE}, bob={"conditions": FOUR}, scene_recovery=option)
    game.play("GM: scene with Bob", *["Bob: clear hurt"] * bob)
    for condition in FIVE[:ann]:
        assert (game.waiting, game.of("Ann", "doomed", "exile_threat")) == (
            {"Ann": "clear"},
            (True, 0),
        )
        game.play(f"Ann: clear {condition}")
    assert game.of("Ann", "conditions", "doomed", "exile_threat") == (FIVE[ann:], False, 1)
    assert (game.waiting, game.of("Bob", "conditions")) == ({}, FOUR[bob:])


def test_tp_17_even_a_single_condition_is_asked_for_and_cleared_exile_grants_nothing():
    game = crew(ann={"conditions": ["exile"]}, scene_recovery="everyone").play("GM: scene")
    assert game.waiting == {"Ann": "clear"}
    game.refuse("Ann: clear hurt", "not-marked", "TP-17")
    game.refuse("GM: threat Door", "out-of-turn", "TP-17")
    assert game.play("Ann: clear exile").of("Ann", "exile_threat") == 0


@pytest.mark.parametrize("marked", [[], ["hurt"]])
def test_tp_17_doom_lifts_when_there_is_nothing_left_to_clear(marked):
    game = harmed(ann={"conditions": marked}, doomed_fallback=True, scene_recovery="both")
    game.play("GM: fit none", "GM: scene", *(f"Ann: clear {each}" for each in marked))
    assert (game.waiting, game.of("Ann", "doomed")) == ({}, False)


def test_tp_17_a_scene_ends_a_conflict_unjudged_and_refreshes_traits_and_fit():
    game = fight(ann={"traits": ["Bold"], "stress": 2}, stress=True)
    game.play("GM: end lost", "GM: threat Door", "Bob: concede", "GM: fit maimed for Ann")
    game.play("GM: fit exile", "GM: fit maimed for Ann", f"Ann: test Flair {MISS}", "Ann: use Bold")
    game.play("GM: scene")
    assert seen(game, "obstacles", "out", "last_conflict", "threat") == ([], [], "lost", 17)
    game.play(f"Ann: test Flair {MISS}", "Ann: use Bold", "GM: harm Ann", "Ann: mark hurt")
    assert game.of("Ann", "conditions", "stress") == (["hurt"], 2)


def test_tp_18_a_chapter_refreshes_the_living_and_keeps_what_lasts():
    worn = {"conditions": FIVE, "stress": 2, "nonlethal-stress": 1, "luck": "1/3"}
    lasting = {"scars": ["Flair"], "hostile": ["Police"], "sacrifices": ["Her dog"]}
    game = fight(ann=worn | lasting | {"traits": ["Bold"]}, bob=worn, stress=True)
    game.play("GM: harm Bob", f"Ann: test Flair {MISS}", "Ann: use Bold", "GM: chapter")
    keys = "conditions", "doomed", "stress", "nonlethal_stress", "luck", "exile_threat"
    assert game.of("Ann", *keys) == ([], False, 0, 0, 3, 0)
    assert game.of("Bob", *keys) == (FIVE, True, 2, 1, 1, 0)
    assert game.of("Ann", "scars", "hostile") == (["Flair"], ["Police"])
    assert sheet(game).sacrifices == ("Her dog",)
    assert seen(game, "threat", "obstacles", "last_conflict", "waiting") == (10, [], None, {})
    assert game.play(f"Ann: test Flair {MISS}").waiting == {"Ann": "trait"}


def test_tp_18_luck_is_spent_by_hand():
    game = crew(ann={"luck": 3}).play("Ann: luck 2", "GM: scene")
    assert game.of("Ann", "luck") == 1
    game.refuse("Ann: luck 2", "no-luck", "TP-18")


def test_tp_19_a_scar_refreshes_puts_out_and_drops_the_rest_of_the_blow():
    ann = {"conditions": FIVE, "luck": "0/2", "traits": ["Bold"]}
    game = fight(ann=ann, scars=True, stress=True)
    game.play(f"Ann: test Flair {MISS}", "Ann: use Bold", "GM: stress Ann 13")
    assert game.waiting == {"Ann": "scar"}
    game.play("Ann: scar daring")
    keys = "scars", "conditions", "doomed", "stress", "luck", "status"
    assert game.of("Ann", *keys) == (["Daring"], [], False, 0, 2, "ok")
    assert seen(game, "out", "waiting", "threat") == (["Ann"], {}, 18)
    game.play("GM: end won", f"Ann: test Daring {MISS}", "Ann: use Bold", "GM: chapter")
    assert result(game.play(f"Ann: test Daring {STRONG}"))[0] == 4


def test_tp_19_only_an_unscarred_core_skill_or_death():
    game = harmed(ann={"conditions": FIVE, "scars": ["Flair"], "skills": {"Chess": 3}}, scars=True)
    game.refuse("Ann: scar Flair", "already-scarred", "TP-19")
    game.refuse("Ann: scar Chess", "unknown-name")
    assert game.play("Ann: die").of("Ann", "status", "conditions") == ("dead", FIVE)
    game.refuse("Bob: die", "not-asked")


def test_tp_19_with_six_scars_they_die():
    game = harmed(ann={"conditions": FIVE, "scars": CORE}, scars=True)
    assert (game.waiting, game.of("Ann", "status")) == ({}, "dead")


def test_tp_19_a_scar_on_audacity_lowers_the_limit():
    game = crew(ann={"scars": ["Audacity"]}, stress=True).play("GM: stress Ann 3")
    assert (game.waiting, game.of("Ann", "stress")) == ({"Ann": "mark"}, 0)
