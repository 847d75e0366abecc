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
            for dash in ["--", "—", " — ", " – ", " - ", " –"]
        ),
        *(f"Zoe: bring God rolled {f} -- Amen" for f in ["5,2", "5, 2", "5+2", "5 + 2", "52"]),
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
        pytest.param("Zoe: say " + "a " * limits.WORDS, "too-long", "words", id="words"),
        pytest.param("a" * (limits.LINE + 1), "too-long", "characters", id="line"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(line, code, told):
    assert told in opening().refuse(line, code)
