"""Moves as people would say them: `and`, missing spaces, and dashes and dice among their words."""

import pytest

from tests.support import start


def town(*others):
    ruth = "{name: Ruth, traits: {Grit: 1, Quick: 1, Salt and Pepper: 1, Ex–Cop: 1}}"
    return start("ill-harvest", [ruth, *({"name": name} for name in ("Sam", "Owl", *others))])


def pulp():
    ann = {"name": "Ann", "skills": {"Daring": "Good", "Sword+1": "Good", "Sky Sailing": "Good"}}
    return start("turbopulp", [ann, {"name": "Bo"}]).play("GM: threat Door")


def spelled(game, line):
    return game.read(line).line(game.state)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ruth and Sam", "Ruth, Sam"),
        ("Ruth & Sam AND Andy", "Ruth, Sam, Andy"),
        ("Ruth, Sam, and Andy", "Ruth, Sam, Andy"),
        ("And and Ruth", "Andy, Ruth"),
        ("Ruth and And", "Ruth, Andy"),
        ("Tom and Jo", "Tom and Jo"),
        ("Ruth and Tom and Jo and Sam", "Ruth, Tom and Jo, Sam"),
        ("Ruth, and Tom and Jo", "Ruth, Tom and Jo"),
        ("Jo and Tom", "Jo, Tom"),
    ],
)
def test_and_joins_a_list_but_a_whole_name_wins(typed, meant):
    game = town("Andy", "Tom", "Jo", "Tom and Jo")
    if "And " in f"{typed} ":
        game.play("GM: retire Tom and Jo")  # of whose name `And` is a part too
    assert spelled(game, f"GM: conflict cool {typed} vs Owl") == f"GM: conflict cool {meant} vs Owl"


def test_and_in_every_other_list():
    game = town().play("GM: conflict cool Ruth vs Sam and Owl", "GM: order Owl and Sam and Ruth")
    assert spelled(game, "Ruth: bring Salt and Pepper and Grit") == (
        "Ruth: bring Salt and Pepper, Grit"
    )
    assert game.play("Ruth: bring Grit and Quick rolled 4 2").of("Ruth", "active") == [4, 2]
    assert spelled(game, "Ruth: answer 4 and 2") == "Ruth: answer 4 2"
    assert "“Nobody”" in game.refuse("GM: order Owl and Nobody", "unknown-name")
    game.refuse("GM: order Owl and Owl", "named-twice")
    assert spelled(pulp(), "GM: fit hurt, maimed and exile") == "GM: fit hurt, maimed, exile"
    assert spelled(pulp(), "GM: scene with Ann and Bo") == "GM: scene with Ann, Bo"


@pytest.mark.parametrize(
    ("typed", "skill", "modifier"),
    [
        ("roll Daring+1", "Daring", 1),
        ("roll Daring+1.", "Daring", 1),
        ("roll Daring+ 1", "Daring", 1),
        ("roll dar-2 against Door", "Daring", -2),
        ("roll Daring–1", "Daring", -1),
        ("test Daring+2-1 +3", "Daring", 4),
        ("roll Sky Sailing+1", "Sky Sailing", 1),
        ("roll “Sky Sailing”+1", "Sky Sailing", 1),
        ("roll Sword+1", "Sword+1", None),
        ("roll Sword+1+2", "Sword+1", 2),
    ],
)
def test_a_modifier_needs_no_space(typed, skill, modifier):
    read = pulp().read(f"Ann: {typed}").arguments
    assert (read["skill"], read.get("modifier")) == (skill, modifier)


@pytest.mark.parametrize(
    "words",
    [
        "hello there",
        "I rolled 3",
        "wait - no -- yes",
        "note: {it",
        '"Run," I say',
        "-5 out",
        "a\nb",
    ],
)
def test_all_that_follows_say_is_narration(words):
    game = town()
    assert game.play(f"Ruth: say {words}").last.narration == words
    assert game.game.read(game.state, f"say {words}", 0).narration == words


def test_a_name_may_begin_with_say():
    last = town("Say Hey").play("Say Hey: say hey").last
    assert (last.speaker, last.narration) == ("Say Hey", "hey")


@pytest.mark.parametrize(
    "text",
    [
        "Ex-pilot - owes money",
        "Ex-pilot – owes money - 40 dollars",
        'Called "Doc" - never sober',
        "Once rolled 6",
        "Broke - rolled 2 cars",
    ],
)
def test_notes_and_secrets_are_set_whole(text):
    game = town().play(f"GM: set Ruth secret {text}", f"GM: set Ruth notes {text} -- why")
    assert (game.state.characters[0].notes, game.secret("Ruth")) == (text, text)
    assert game.last.narration == "why"


@pytest.mark.parametrize("change", ['notes "Tired"', "{notes: Tired}", "cool 1", "trait Secret 2"])
def test_a_hyphen_after_any_other_value_starts_the_narration(change):
    assert town().play(f"GM: set Ruth {change} - why").last.narration == "why"


def test_a_secret_does_not_run_on_into_the_notes():
    town().refuse("GM: set Ruth notes Hairy - {secret: a werewolf} oops", "malformed")


@pytest.mark.parametrize(
    "dice", [" rolled 9 9", ", rolled 9, 9.", " ROLLED 9+9", " rolled 9 and 9"]
)
def test_dice_may_follow_the_narration(dice):
    last = pulp().play(f"Ann: roll Daring -- she leaps{dice}").last
    assert (last.dice, last.typed, last.narration) == ((9, 9), True, "she leaps")


@pytest.mark.parametrize(
    "story", ["rolled 9", "rolled 9 9 9", "rolled 9 11", "rolled 9 9 times", "unrolled 9 9"]
)
def test_closing_faces_that_do_not_fit_are_narration(story):
    last = pulp().play(f"Ann: roll Daring -- she {story}").last
    assert (last.typed, last.narration) == (False, f"she {story}")


@pytest.mark.parametrize("dash", ["--", "-", "–"])
@pytest.mark.parametrize(
    ("typed", "story"),
    [
        ("I leap rolled 9 9", "I leap"),
        ("I leap - far rolled 9 9", "I leap - far"),
        ("leaps (rolled 9 9)", "leaps"),
        ("leaps [rolled 9, 9].", "leaps"),
        ("leaps rolled 9 9!", "leaps!"),
        ("leaps rolled 9 9 🎲", "leaps 🎲"),
    ],
)
def test_closing_dice_after_any_dash_and_among_marks(dash, typed, story):
    last = pulp().play(f"Ann: test Daring {dash} {typed}").last
    assert (last.dice, last.typed, last.narration) == ((9, 9), True, story)


def test_closing_faces_are_narration_where_they_cannot_be_dice():
    game, story = pulp(), "she rolled 9 9"
    move = game.game.read(game.state, f"Ann: roll Daring -- {story}", may_type_dice=False)
    assert (move.faces, move.narration) == (None, story)
    assert game.play(f"GM: say -- {story}").last.narration == story
    last = game.play(f"Ann: roll Daring rolled 8 8 -- {story}").last
    assert (last.dice, last.narration) == ((8, 8), story)


def test_an_en_dash_needs_no_spaces_unless_it_is_in_a_name():
    game = town().play("GM: conflict cool Ruth vs Owl–for the farm")
    assert game.last.narration == "for the farm"
    assert game.play("Ruth: say–hello").last.narration == "hello"
    assert game.read("Ruth: bring Ex–Cop").narration == ""
    assert "“Gritt”" in game.refuse("Ruth: bring Ex–Cop, Gritt", "unknown-name")
    assert game.play("Ruth: bring Ex–Cop–she glares").last.narration == "she glares"
