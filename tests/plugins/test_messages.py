"""A designer's slip is named at its own line, and nothing is claimed that is not known."""

import pytest

from fracas import Referee, game_faults, plugins

FILE = """from fracas.authoring import *
{decorator}
def rule(play, at):
    {body}
GAME = variant("{base}", "idea", "Idea", "", {kind}=[rule])
"""
CAST = {"game": "ill-harvest", "characters": [{"name": "A"}, {"name": "B"}]}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(decorator, body="pass", base="turbopulp"):
        kind = "hooks" if decorator.startswith("@on") else "verbs"
        text = FILE.format(decorator=decorator, body=body, base=base, kind=kind)
        (tmp_path / "idea.py").write_text(text)
        return plugins.choose_game("idea.py")

    yield write
    plugins.use_files(())


@pytest.mark.parametrize(
    ("decorator", "body", "line", "told"),
    [
        ('@on("roll_stand")', "pass", 2, "Did you mean “roll_stands”?"),
        ('@verb("nap", "", when="traits")', "pass", 2, "“trait”? Its `when` may be: trait, "),
        ('@verb("roll", "")', "pass", 2, "has the verb “roll” already"),
        ('@on("roll_stands")', 'at.outcome != "Strong Hit"', 4, "It is “strong”, “weak” or “miss”"),
        ('@on("roll_read")', '"hit" == at.outcome', 4, "“outcome” is never “hit”"),
        ('@on("roll_read")', 'was = at.outcome\n    was in {"miss", "Weak"}', 5, "never “Weak”"),
        ('@on("conflict_ends")', 'match at.result:\n        case "won" | "win": pass', 5, "“win”"),
        ('@on("roll_made")', 'at.skill == "daring"', 4, "Did you mean “Daring”?"),
        ('@on("condition_marked")', 'at.condition == "Hurt"', 4, "Did you mean “hurt”?"),
    ],
)
def test_a_slip_that_loading_finds_is_named_at_its_own_line(load, decorator, body, line, told):
    with pytest.raises(game_faults.GameFault, match=f"idea.py, line {line} ") as raised:
        load(decorator, body)
    assert told in str(raised.value)


@pytest.mark.parametrize(
    "body",
    ['at.skill == "Sailing"', 'at.outcome[0] == "s"', 'play.outcome == "x"', '"s" in at.outcome'],
)
def test_a_comparison_that_may_hold_is_let_be(load, body):
    assert load('@on("roll_stands")', body).name == "idea"


def blamed(load, body):
    load('@on("scene_begins")', body, "ill-harvest")
    with pytest.raises(Exception) as raised:
        Referee(CAST, game="idea.py").play("GM: scene")
    return game_faults.blame(raised.value)


def test_a_wrong_field_gets_a_suggestion_and_a_list_without_internals(load):
    said = blamed(load, "play.state.sheet(0).pian")
    assert "Did you mean “pain”?" in said
    listed = set(said.rstrip(".").partition("It has: ")[2].split(", "))
    assert {"name", "npc", "blood"} <= listed and not listed & {"veiled", "draft", "but", "bot"}
    listed = set(blamed(load, "play.cure").rstrip(".").partition("It has: ")[2].split(", "))
    assert {"state", "roll", "give_pain"} <= listed and not listed & {"fired", "credit", "do"}
    assert "Use change(play, who" in blamed(load, "play.state.sheet(0).pain = 1")


def test_an_error_inside_fracas_is_not_called_the_designers(load):
    said = blamed(load, "play.take_dice(0, 6)")
    assert "(idea.py, line 4)" in said and "failed at fracas" in said and "has a fault" not in said
    assert "has a fault (idea.py, line 4)" in blamed(load, "play.hit(0, 'luck')")
    with pytest.raises(TypeError) as raised:
        plugins.use_files(7)
    said = game_faults.unexplained(raised.value, "idea.py")
    assert "in its own code (fracas/plugins.py, line" in said and "may have no part" in said
