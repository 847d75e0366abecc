import pytest

from fracas.engine.notation.names import matches
from fracas.engine.notation.tokenizer import spell
from tests.support import start

AWKWARD = [
    "Smith, Jr.", "Dr: Who", "Man with No Name", "Us vs Them", "Rolled 6", "All", "Nothing",
    "A -- B", "Jean–Luc", 'Al "Red" Cole', "'Twas", "Back\\slash", "{Brace}", "李明", "🌽",
    "Cool Hand", "Bad Blood", "Secret Agent", "7",
]  # fmt: skip


def cast(*names):
    return start("ill-harvest", [{"name": name} for name in names])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Inkfist", "Pastor Inkfist"),
        ("ink", "Pastor Inkfist"),
        ("Pastor I", "Pastor Inkfist"),
        ("sam", "Sam"),
        ("Samu", "Samuel"),
        ("gm", "GM"),
    ],
)
def test_a_unique_word_or_prefix_will_do_and_a_whole_name_wins(typed, name):
    game = cast("Pastor Inkfist", "Samuel", "Sam", "Gmork")
    assert game.play(f"{typed}: say -- Here.").last.speaker == name


def test_a_prefix_of_two_names_lists_them():
    assert "Samuel or Sam" in cast("Samuel", "Sam").refuse("Sa: say -- Hi", "ambiguous-name")


def test_a_near_miss_gets_a_suggestion_never_a_guess():
    message = cast("Pastor Inkfist", "Sam").refuse("Inkfsit: say -- Hi", "unknown-name")
    assert "Did you mean “Pastor Inkfist”?" in message


def test_accents_tell_two_names_apart():
    game = cast("Zoe", "Zoë")
    assert [game.play(f"{name}: say -- Hi").last.speaker for name in ("zoë", "zoe")] == [
        "Zoë",
        "Zoe",
    ]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_can_be_written_in_any_place(name):
    game, typed = cast("Ruth"), spell(name)
    game.play(f"GM: add {typed}", f"GM: set {typed} trait {typed} 1", f"GM: set {typed} cool 2")
    game.play(f"GM: conflict cool {typed} vs Ruth", f"{typed}: bring {typed} rolled 4")
    assert game.of(name, "cool", "active") == (2, [4])


def test_a_name_may_hold_a_fields_word():
    game = cast("Cool Hand", "Bad Blood").play(
        "GM: set Cool Hand blood 1", "GM: set Bad Blood cool 2"
    )
    assert (game.of("Cool Hand", "blood"), game.of("Bad Blood", "cool")) == (1, 2)


@pytest.mark.parametrize("name", ["ruth", "ＲＵＴＨ", "GM", "the question"])
def test_a_name_is_not_given_twice(name):
    assert "taken" in cast("Ruth").refuse(f"GM: add {name}", "invalid-value")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("michal", "Michał"),
        ("soren", "Søren"),
        ("dorde", "Đorđe"),
        ("weiss", "Weiß"),
        ("aelfric", "Ælfric"),
        ("thora", "Þóra"),
        ("yildiz", "Yıldız"),
        ("ruth", "Ｒｕｔｈ"),
        ("דוד", "דָּוִד"),
        ("Sø", "Søren"),
    ],
)
def test_a_name_is_found_from_any_keyboard(typed, name):
    assert matches(typed, [name, "Sophie", "李"]) == [name]
