"""`GM: set`, and what the rules then imply."""

import json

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
from tests.support import start

SETTINGS = {
    "Ann": {
        "name": "Anna",
        "npc": True,
        "notes": "Tall",
        "bot": "reckless",
        "skills": {"Audacity": "Terrible"},
        "traits": ["Quick"],
        "weapon": "two-handed",
        "armour": 2,
        "piercing": 1,
        "vulnerable": 2,
        "stress": 1,
        "nonlethal-stress": 1,
        "conditions": ["maimed"],
        "doomed": True,
        "scars": CORE,
        "luck": "1/2",
        "threat-rating": 11,
        "intervention": "Police",
        "hostile": ["Police"],
        "sacrifices": ["Her dog"],
        "repaired": ["Her dog"],
        "status": "dead",
        "exile-threat": 2,
        "elsewhere": True,
        "out": True,
    },
    "Iron Brute": {"withstands": 4, "stress-limit": 5, "taken": 1},
}


def waiting_for(choice):
    """A conflict in which this choice waits on Ann, or on the GM for her. `clear` has none."""
    ann = {"traits": ["Bold"], "conditions": FIVE if choice in ("scar", "clear") else []}
    game = fight(ann=ann, brute={"withstands": 2}, stress=True, scars=True)
    return game.play(
        *{
            "nothing": [],
            "trait": [f"Ann: roll Daring {WEAK}"],
            "mark": ["GM: harm Ann"],
            "approve": ["GM: harm Ann", "Ann: mark sacrifice -- Her sword"],
            "scar": ["GM: harm Ann"],
            "clear": ["GM: scene"],
        }[choice]
    )


CHOICES = ["trait", "mark", "approve", "scar", "clear"]


def test_these_tests_set_every_key():
    assert {*SETTINGS["Ann"], *SETTINGS["Iron Brute"], "secret", "hidden", "draft"} == set(
        crew().game.keys
    )


@pytest.mark.parametrize("choice", ["nothing", *CHOICES])
@pytest.mark.parametrize(
    ("name", "key"), [(name, key) for name in SETTINGS for key in SETTINGS[name]]
)
def test_any_key_is_set_during_any_choice_and_play_can_go_on(name, key, choice):
    game, value = waiting_for(choice), SETTINGS[name][key]
    who, line = sheet(game, name).id, f"GM: set {name} {json.dumps({key: value})}"
    if (key, choice) == ("out", "clear"):
        game.refuse(line, "invalid-value")
        return
    declared = game.play(line).game.keys[key]
    assert declared.kind.write(declared.value(game.state, who)) == value
    asked = {game.state.name(each.who) for each in game.game.prompts(game.state) if each.awaited}
    assert asked == set(game.waiting)


@pytest.mark.parametrize("name", ["Ann", "Iron Brute"])
def test_every_key_of_a_characters_json_can_be_set(name):
    game = fight()
    before = game.json
    for key, value in before["characters"][name].items():
        game.play(f"GM: set {name} {json.dumps({key: value})}")
    assert game.json == before


@pytest.mark.parametrize("line", ["Ann taken 1", "Ann withstands 2", "Brute conditions hurt"])
def test_heroes_and_foes_have_their_own_keys(line):
    fight().refuse(f"GM: set {line}", "invalid-value")


def test_five_conditions_bring_doom_and_fewer_lift_it():
    game = crew(ann={"conditions": FOUR}).play("GM: set Ann condition maimed")
    assert game.of("Ann", "doomed")
    game.refuse("GM: set Ann condition concession", "invalid-value")
    game.refuse("GM: set Ann doomed false", "invalid-value")
    assert not game.play("GM: set Ann condition hurt 0").of("Ann", "doomed")


def test_a_condition_that_is_set_brings_only_its_lasting_effect():
    game = fight().play("GM: set Ann conditions concession, intervention, exile, maimed")
    assert (*seen(game, "out", "threat"), game.of("Ann", "exile_threat")) == ([], 18, 0)
    assert result(game.play(f"Ann: test Daring {STRONG}"))[0] == 4


@pytest.mark.parametrize(
    ("setting", "tracks"),
    [
        ("stress 5", (1, 0)),
        ("nonlethal_stress 4", (3, 0)),
        ("skill Audacity Poor", (0, 0)),
        ("scar Audacity", (0, 0)),
    ],
)
def test_stress_above_the_limit_overflows(setting, tracks):
    game = crew(ann={"stress": 3}, stress=True, split_stress=True).play(f"GM: set Ann {setting}")
    assert (game.waiting, game.of("Ann", "stress", "nonlethal_stress")) == ({"Ann": "mark"}, tracks)


def test_stress_overflows_only_once_the_option_is_on():
    game = crew().play("GM: set Ann stress 4")
    assert game.waiting == {}
    assert game.play("GM: rule stress true").waiting == {"Ann": "mark"}
    game.refuse("GM: add Cy {stress: 3}", "invalid-value")


@pytest.mark.parametrize("setting", ["taken 1", "stress 3", "out", "npc false"])
def test_a_foe_that_is_beaten_or_put_out_leaves_the_scene(setting):
    game = fight(stress=True, npc_stress=True).play(f"GM: set Brute {setting}")
    assert game.json["obstacles"] == ["Door"]


def test_a_foe_comes_in_only_by_threat():
    game = fight().play("GM: set Brute out")
    assert "only by Threat" in game.refuse("GM: set Brute out false", "invalid-value")
    assert "Not in the scene" in game.refuse("GM: set Brute out", "invalid-value")


@pytest.mark.parametrize("setting", ["out", "elsewhere", "status dead", "npc"])
def test_taking_away_the_last_hero_loses_the_conflict(setting):
    game = fight().play("Bob: concede", f"GM: set Ann {setting}")
    assert game.json["last_conflict"] == "lost"


def test_the_revived_stay_out_until_put_back():
    game = fight().play("GM: set Ann status dead", "GM: set Ann status ok")
    assert game.json["out"] == ["Ann"]
    assert game.play("GM: set Ann out false").json["out"] == []


def test_a_bare_luck_raises_the_full_value_only_if_it_must():
    game = crew(ann={"luck": 3}).play("GM: set Ann luck 1", "GM: set Bob luck 2", "GM: chapter")
    assert (game.of("Ann", "luck"), game.of("Bob", "luck")) == (3, 2)


@pytest.mark.parametrize("choice", CHOICES)
@pytest.mark.parametrize("setting", ["status dead", "npc"])
def test_no_choice_waits_on_one_who_is_no_longer_a_living_hero(setting, choice):
    game = waiting_for(choice).play(f"GM: set Ann {setting}")
    assert (game.waiting, game.of("Iron Brute", "taken")) == ({}, 0)


def test_an_overflow_that_kills_drops_the_open_roll():
    game = fight(ann={"conditions": FIVE, "traits": ["Bold"]}, stress=True)
    game.play("GM: leave Bob", f"Ann: roll Daring {WEAK}", "GM: set Ann stress 4")
    assert (game.of("Ann", "status"), *seen(game, "waiting", "last_conflict")) == (
        "dead",
        {},
        "lost",
    )


@pytest.mark.parametrize("setting", ["out", "elsewhere"])
def test_taking_out_one_who_weighs_a_trait_drops_the_roll(setting):
    game = waiting_for("trait").play(f"GM: set Ann {setting}")
    assert (game.waiting, sheet(game).to_mark, sheet(game).stress) == ({}, 0, 0)
    assert game.json["obstacles"] == ["Iron Brute", "Door"]


def test_a_roll_stands_when_its_last_trait_is_taken_away():
    game = waiting_for("trait").play("GM: set Ann trait Bold 0")
    assert (game.waiting, game.of("Ann", "stress"), game.of("Iron Brute", "taken")) == ({}, 1, 1)


def test_an_open_roll_keeps_its_score_and_lands_on_the_sheets_as_they_now_are():
    game = waiting_for("trait").play("GM: set Ann condition maimed", "GM: set Brute weapon 3")
    game.play("GM: set Brute out", "Ann: accept")
    assert (result(game), game.of("Ann", "stress")) == ((5, "weak"), 3)
    assert game.json["obstacles"] == ["Door"]


def test_a_trait_is_weighed_before_an_overflow_is_marked():
    game = fight(ann={"traits": ["Bold"]}, stress=True).play(f"Ann: roll Daring {MISS}")
    assert game.play("GM: set Ann stress 4").waiting == {"Ann": "trait"}
    assert game.play("Ann: accept", "Ann: mark hurt", "Ann: mark maimed").waiting == {}


def test_doom_during_a_choice_of_condition_kills():
    assert harmed().play("GM: set Ann doomed").of("Ann", "status") == "dead"


@pytest.mark.parametrize(
    ("setting", "choice"), [("condition sacrifice", "mark"), ("doomed", "scar")]
)
def test_an_offered_sacrifice_can_be_overtaken(setting, choice):
    game = waiting_for("approve").play(f"GM: set Ann {setting}")
    assert (game.waiting, sheet(game).sacrifices) == ({"Ann": choice}, ())


def test_two_sacrifices_are_judged_one_at_a_time():
    game = waiting_for("approve").play("GM: set Bob stress 4", "Bob: mark sacrifice -- His hat")
    assert game.play("GM: approve", "GM: veto").waiting == {"Bob": "mark"}
    assert sheet(game).sacrifices == ("Her sword",)


def test_the_choice_of_a_scar_follows_the_sheet():
    assert waiting_for("scar").play("GM: set Ann conditions hurt").waiting == {"Ann": "mark"}
    game = waiting_for("scar").play(f"GM: set Ann scars {', '.join(CORE)}")
    assert game.of("Ann", "status") == "dead"


def test_a_clearing_is_skipped_with_nothing_to_clear():
    game = waiting_for("clear").play("GM: set Ann conditions none")
    assert (game.waiting, game.of("Ann", "doomed")) == ({}, False)


def test_a_foe_cannot_take_the_name_of_an_obstacle():
    game = fight()
    game.refuse("GM: set Brute name door", "invalid-value")
    game.refuse("GM: set Brute name Ann", "invalid-value")
    assert game.play("GM: set Brute name Rusty").json["obstacles"] == ["Rusty", "Door"]


def test_tp_3_a_renamed_trait_stays_used():
    game = fight(ann={"traits": ["Bold", "Sly"]}).play(f"Ann: test Daring {WEAK}", "Ann: use Bold")
    game.play("GM: set Ann traits [Sly, Fearless]", f"Ann: test Daring {WEAK}")
    game.refuse("Ann: use Fearless", "trait-used")
    assert game.offer("Ann", "Use a Trait").choices["trait"].options == ["Sly"]


def test_tp_5_a_foe_made_a_hero_adds_to_the_pool_whenever_a_new_hero_would():
    game = start("turbopulp", []).play("GM: add Ann {npc: true}")
    lines = ["npc false", "npc false", "threat-rating 12", "npc true", "npc false"]
    assert [game.play(f"GM: set Ann {line}").json["threat"] for line in lines] == [
        10,
        10,
        12,
        0,
        12,
    ]
    game.play("GM: threat Door", "GM: set Ann npc true", "GM: set Ann npc false")
    assert game.json["threat"] == 11
