"""Lines as people type them on phones."""

import unicodedata

import pytest

from fracas.engine import limits
from tests.support import start


def opening():
    cast = [
        "{name: Zoë O'Neil, traits: {God's Judgment: 2, Rolled Sleeves: 1}}",
        "{name: Tall Man}",
    ]
    return start("ill-harvest", cast).play("GM: conflict cool Zoë vs Tall Man")


@pytest.mark.parametrize(
    "line",
    [
        "Zoë O'Neil: bring God's Judgment rolled 5 2 -- Amen",
        "ZOË O'NEIL: BRING GOD'S JUDGMENT ROLLED 5 2 -- Amen",
        "  zoë   o'neil  :bring  god's\tjudgment   rolled  5   2   --   Amen  ",
        "Zoë\u00a0O’Neil: Bring God’s Judgment rolled 5 2 -- Amen",
        "“Zoë O’Neil”: bring “God’s Judgment” rolled 5 2 -- Amen",
        "‘Zoë O’Neil’: bring ‘God’s Judgment’ rolled 5 2 -- Amen",
        '"Zoë O\'Neil": bring "God\'s Judgment" rolled 5 2 -- Amen',
        unicodedata.normalize("NFD", "Zoë O'Neil: bring God's Judgment rolled 5 2 -- Amen"),
        "Ｚｏë：ｂｒｉｎｇ God rolled ５，２ -- Amen",
        *(
            f"Zoe: bring God rolled 5 2{dash}Amen"
            for dash in ["--", "—", " — ", " – ", " - ", " –", "–"]
        ),
        *(
            f"Zoe: bring God rolled {f} -- Amen"
            for f in ["5,2", "5, 2", "5+2", "5 + 2", "52", "5 and 2"]
        ),
    ],
)
def test_one_move_however_it_is_typed(line):
    entry = opening().play(line).last
    assert entry.line == "Zoë O'Neil: bring God's Judgment"
    assert (entry.dice, entry.narration) == ((5, 2), "Amen")


@pytest.mark.parametrize("dice", ["5 2", "2, 5", "5+2", "5 + 2", "52", "５ ２"])
def test_held_dice_however_they_are_typed(dice):
    game = opening().play(
        "GM: advantage Tall 1", "Tall: bring nothing", "Zoe: bring God rolled 5 2"
    )
    assert game.play(f"Zoe: challenge Tall with {dice}").json["challenge"]["dice"] == [5, 2]


@pytest.mark.parametrize("word", ["vs", "VS", "vs.", "versus", "v"])
def test_the_word_between_two_sides(word):
    game = opening().play("GM: end", f"GM: conflict Cool Tall Man {word} Zoe")
    assert list(game.waiting) == ["Tall Man", "Zoë O'Neil"]


@pytest.mark.parametrize("text", ['He said: "run, now" -- and rolled 6 6', "3 of them {", "🌽 — ’"])
def test_narration_is_kept_as_typed(text):
    entry = opening().play(f"Zoe: say -- {text}").last
    assert (entry.narration, entry.dice) == (text, ())


def pulp():
    cast = ["{name: Ann, skills: {Daring: Good}, traits: [Bold]}", "{name: Agent 7}"]
    return start("turbopulp", cast, stress=True).play("GM: threat Door")


@pytest.mark.parametrize(
    ("rest", "score", "narration"),
    [
        ("- 1 rolled 9 9", 4, ""),
        ("– 1 against Door rolled 9 9 - Hup", 4, "Hup"),
        ("+2 - 1 rolled 9 9", 6, ""),
        ("- 1", 4, ""),
        ("- 1.", 4, ""),
        ("- 1 -- Hup", 4, "Hup"),
        ("- 3 guards turn", 5, "3 guards turn"),
        ("rolled 9 9 - 1", 5, "1"),
        ("-- 1", 5, "1"),
    ],
)
def test_a_hyphen_before_a_bare_number_is_a_minus(rest, score, narration):
    game = pulp().play(f"Ann: roll Daring {rest}")
    assert (game.json["last_roll"]["score"], game.last.narration) == (score, narration)
    assert game.last.typed == ("rolled" in rest)


def test_a_hyphen_never_hides_typed_dice():
    game = start("ill-harvest", ["{name: A, traits: {Ex-Cop - Retired: 1}}", "{name: B}"])
    game.play("GM: conflict cool A vs B")
    assert game.read("A: bring Ex-Cop - I dive rolled 3").faces == ("3",)
    game.refuse("A: bring Ex-Cop - I dive rolled 3 3 3 3 3", "unknown-name")
    assert game.play("A: say - I rolled 3").last.narration == "I rolled 3"
    assert game.play("A: bring Ex-Cop - Retired rolled 3").last.dice == (3,)


def test_a_closing_full_stop_makes_no_difference():
    game = opening().play("GM: advantage Tall 1.", "Tall: bring nothing.")
    game.play("Zoe: bring God rolled 6 6.", "Zoe: pass.", "Zoe: undo.", "GM: set Zoe notes Tired.")
    assert game.state.characters[0].notes == "Tired."
    assert game.play("Zoe: challenge Tall with 6.").json["challenge"]["dice"] == [6]


def test_a_number_that_ends_a_name_is_no_amount():
    game = pulp()
    assert "CHARACTER AMOUNT" in game.refuse("GM: stress Agent 7", "malformed")
    assert game.play("GM: stress Agent 7 1", "GM: stress Agent 1").of("Agent 7", "stress") == 2
    assert game.play("GM: add Agent", "GM: stress Agent 7").waiting == {"Agent": "mark"}


@pytest.mark.parametrize(
    "setting",
    ["Ann stress +1", "Ann luck + 1", "Ann weapon +1", "Ann skill Daring +1", "threat +1"],
)
def test_set_does_not_take_an_amount_to_add(setting):
    assert "new value" in pulp().refuse(f"GM: set {setting}", "malformed")


def test_a_full_stop_hides_neither_an_amount_to_add_nor_typed_dice():
    pulp().refuse("GM: set Ann stress +1.", "malformed")
    assert pulp().play("Ann: roll Daring - I leap rolled 9 9.").last.dice == (9, 9)


def test_a_name_may_end_in_a_plus():
    assert "Sword +1" in pulp().play("GM: set Ann trait Sword +1").state.characters[0].traits


def test_parts_out_of_order_are_shown_the_order():
    assert "in this order" in pulp().refuse("Ann: roll Daring with 2 against Door", "unknown-name")
    assert "in this order" not in pulp().refuse("Ann: roll Daring against Dor", "unknown-name")


def test_a_player_who_sets_is_shown_each_form_of_it():
    assert "set CHARACTER FIELD VALUE" in pulp().refuse("Ann: set Ann stress 0", "gm-only")


def test_narration_carries_no_control_codes():
    assert "\x1b" not in opening().play("Zoe: say -- \x1b[2J").last.narration


def test_a_trait_may_hold_the_word_rolled():
    assert opening().play("Zoe: bring God, Rolled Sleeves rolled 1 2 3").last.dice == (1, 2, 3)


@pytest.mark.parametrize(
    ("line", "code", "told"),
    [
        ("", "malformed", "who moves"),
        ("bring nothing", "malformed", "who moves"),
        ("Zoe:", "malformed", "verb"),
        ("Zoe: brng God", "unknown-verb", "Did you mean “bring”?"),
        ("Zoe: bring", "malformed", "X: bring TRAITS"),
        ("Zoe: pass the salt", "malformed", "after “--”"),
        ("Zoe: end", "gm-only", "Only the GM"),
        ("GM: pass", "not-a-gm-move", "X: pass"),
        pytest.param("Zoe: say -- " + "a" * (limits.TEXT + 1), "too-long", "narration", id="text"),
        pytest.param("a" * (limits.LINE + 1), "too-long", "characters", id="line"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(line, code, told):
    assert told in opening().refuse(line, code)
