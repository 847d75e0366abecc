"""A prepared scene follows a rename, owns up to what has gone, and begins a scene in the rules."""

import json

import pytest

from fracas.engine.model.ids import Viewer
from fracas.scenario.reading import parse_scenario
from fracas.scenario.writing import write_cast
from fracas.view.seen_log import SeenLog
from tests.support import replayed, start

ADA = Viewer(characters=(0,))
FOES = [{"name": name, "npc": True, "hidden": True} for name in ("Tall Man", "Tall Man Junior")]
LETTERS = ["GM: note Letter privately -- a", "GM: note Letter explained privately -- b"]


def prepare(*script, title="Barn", **more):
    return f"GM: prepare {title} {json.dumps({'script': script, **more})} -- Dark."


def harvest(*lines):
    return start("ill-harvest", [{"name": "Ada Quill"}, {"name": "Bo"}, *FOES]).play(*lines)


def pulp(*lines):
    heroes = [{"name": "Mara", "traits": ["Lucky"]}, {"name": "Bo"}]
    return start("turbopulp", [*heroes, *FOES]).play(*lines)


def scene(game):
    return game.json["scenes"][0]


def shown(game):
    return [page.text for page in SeenLog(game.log, ADA).papers.notebook]


@pytest.mark.parametrize(
    "lines",
    [
        [*LETTERS, prepare("GM: share Letter")],
        [prepare("GM: share Letter"), *LETTERS],
        [LETTERS[1], prepare("GM: share Letter"), LETTERS[0]],
    ],
)
def test_a_scene_shares_the_page_that_was_meant_whatever_it_is_called_now(lines):
    game = harvest(*lines, "GM: rename Letter as Postcard")
    assert scene(game)["script"] == ["GM: share Postcard"]
    assert shown(game.play("GM: run Barn", "GM: run Barn")) == ["a"]
    assert shown(game.play("GM: undo 2")) == []


def test_a_scene_whose_page_has_gone_is_flagged_and_shows_no_other():
    game = harvest(*LETTERS, prepare("GM: share Letter"), "GM: discard Letter")
    game.play("Bo: note Letter privately -- Bo’s own")
    assert scene(game)["missing"] == ["The page “Letter” has gone."]
    game.play(prepare(scene(game)["script"][0] + " -- Look.")).refuse(
        "GM: run Barn", "unknown-name"
    )
    saved = parse_scenario(
        "".join(write_cast(game.game, game.state, {}, game.log.papers)).encode()
    ).opening()
    assert "explained" not in repr(saved.papers.prepared)
    assert "missing" not in scene(game.play("GM: restore Letter"))
    assert shown(game.play("GM: run Barn")) == ["a"]


@pytest.mark.parametrize(
    ("table", "line", "now"),
    [
        (
            harvest,
            "GM: conflict cool tall man vs Ada and Bo",
            "GM: conflict cool Owl vs Eve and Bo",
        ),
        (harvest, "GM: conflict cool Bo vs Ada vs Tall Man", "GM: conflict cool Bo vs Eve vs Owl"),
        (harvest, "Tall Man: whisper GM, Ada -- Ada!", "Owl: whisper GM, Eve -- Ada!"),
        (harvest, "GM: set Tall Man {secret: Ada}", "GM: set Owl {secret: Ada}"),
        (harvest, 'GM: set "Ada Quill" cool 1', "GM: set Eve cool 1"),
        (pulp, "GM: threat Tall Man -- Run!", "GM: threat Owl -- Run!"),
        (pulp, "GM: scene with Mara", "GM: scene with Eve"),
    ],
)
def test_a_scene_follows_a_characters_new_name(table, line, now):
    game = table(prepare(line))
    assert scene(game)["script"] == [line]
    game.play(f"GM: set {game.state.name(0)} name Eve", "GM: set Tall Man name Owl", "GM: add Adam")
    assert (scene(game)["script"], scene(replayed_game(game))["script"]) == ([now], [now])
    assert game.play("GM: run Barn").of("Tall Man Junior", "hidden")


def replayed_game(game):
    game.log = game.run.log = replayed(game.log)
    return game


@pytest.mark.parametrize("leaving", [["GM: retire Guard"], ["GM: undo", "GM: add Guardian"]])
def test_a_scene_whose_character_has_gone_is_flagged_and_takes_no_other(leaving):
    game = harvest(
        "GM: add Guard Captain", "GM: add Guard", prepare("GM: set Guard cool 1"), *leaving
    )
    assert scene(game)["missing"] == ["The character “Guard” has gone."]
    game.refuse("GM: run Barn", "unknown-name")


def test_a_part_of_a_private_pages_title_is_flagged_and_a_players_is_never_taken():
    game = harvest(LETTERS[1], prepare("GM: share Letter"))
    assert scene(game)["missing"] == ["“Letter” is taken for the page “Letter explained”."]
    assert "missing" not in scene(game.play(prepare("GM: share letter explained")))
    game = harvest("Bo: note Letter privately -- Mine.", prepare("GM: share Letter"))
    game.refuse("GM: run Barn", "unknown-name")
    assert shown(game.play(LETTERS[0], "GM: run Barn")) == ["a"]
    assert "Mine." in shown(game.play("GM: undo", prepare("Bo: share Letter"), "GM: run Barn"))


def test_a_handout_that_a_scene_writes_goes_with_its_undo_and_a_private_page_stays_so():
    game = harvest(
        LETTERS[0], prepare("GM: note Clue -- c", "GM: note Letter -- d"), "GM: run Barn"
    )
    assert shown(game) == ["c"]
    assert shown(game.play("GM: undo")) == []
    assert shown(game.play("GM: run Barn")) == ["c"]


def test_comments_in_a_scenes_moves_are_not_told():
    game = harvest(prepare("GM: say -- %%XYZZY%%", "GM: say -- Hm. %%XYZZY%%"), "GM: run Barn")
    assert [beat.text for beat in game.last.story][1:] == ["“Hm.”"]


def test_a_scene_may_share_a_page_that_it_writes():
    game = harvest(LETTERS[0], "GM: discard Letter", prepare(LETTERS[0], "GM: share Letter"))
    assert "missing" not in scene(game)
    assert shown(game.play("GM: run Barn")) == ["a"]


def test_a_scene_may_name_those_whom_it_adds_and_is_warned_of_the_dead():
    game = harvest(prepare("GM: add Tall {npc: true}", "GM: conflict cool Tall vs Bo"))
    assert scene(game.play("GM: set Bo status dead"))["missing"] == ["Bo died."]
    assert set(game.play("GM: undo", "GM: run Barn").waiting) == {"Tall", "Bo"}


@pytest.mark.parametrize("script", [[], ["GM: scene"], ["GM: say -- Well.", "GM: scene"]])
def test_running_a_scene_begins_one_once(script):
    game = pulp(
        "GM: threat Rope",
        "GM: threat Pit",
        "Mara: roll Daring rolled 5 5",
        "Mara: use Lucky",
        "Mara: mark hurt",
    )
    assert game.state.characters[0].used_traits
    game.play(prepare(*script, "GM: threat Gate"), "GM: run Barn")
    assert (game.state.scene, game.json["obstacles"]) == (2, ["Gate"])
    assert not game.state.characters[0].used_traits


def test_a_scene_that_continues_the_last_begins_none_and_nor_does_the_first():
    game = pulp(
        prepare("GM: threat Rope"), prepare("GM: threat Gate", title="More", continues=True)
    )
    game.play("GM: run Barn", "GM: run More")
    assert (game.state.scene, game.json["obstacles"]) == (1, ["Rope", "Gate"])
    assert harvest(prepare(), "GM: run Barn", "GM: run Barn").state.scene == 2


@pytest.mark.parametrize("script", [[], ["GM: scene"]])
def test_a_doomed_hero_is_asked_and_then_the_scene_goes_on(script):
    game = pulp("GM: set Mara conditions hurt", "GM: set Mara doomed true", *LETTERS)
    game.play(prepare(*script, "GM: threat Tall Man", "GM: share Letter"), "GM: run Barn")
    assert (game.waiting, game.json["obstacles"], shown(game)) == ({"Mara": "clear"}, [], [])
    assert "Tall" not in "".join(SeenLog(game.log, ADA).records)
    move = game.read("Mara: clear hurt")
    game.run.take(game.log.propose(move, game.dice, ADA))
    assert (game.waiting, game.json["obstacles"], shown(game)) == ({}, ["Tall Man"], ["a"])
    assert "only the GM" in game.refuse("Mara: undo", "not-your-move")
    assert game.play("GM: undo", "Mara: clear hurt").json["obstacles"] == ["Tall Man"]


def test_a_scene_that_would_fail_after_the_choice_is_refused_whole_or_else_stops_no_choice():
    game = pulp("GM: set Mara conditions hurt", "GM: set Mara doomed true", "GM: set threat 0")
    game.play(prepare("GM: threat Gate"))
    assert "Nothing was played" in game.refuse("GM: run Barn", "no-threat")
    game.play("GM: set threat 1", "GM: run Barn", "GM: set threat 0", "Mara: clear hurt")
    assert "The rest of the scene is left out" in game.last.story[-1].text
    assert not game.state.progress.held


def test_a_played_scene_stays_played_through_an_edit_a_scrapping_and_a_restoring():
    game = harvest(prepare(), "GM: run Barn", "GM: prepare Barn -- Darker.", "GM: scrap Barn")
    assert game.json["scenes"] == []
    assert scene(game.play("GM: restore Barn")) == {
        "title": "Barn",
        "text": "Darker.",
        "script": [],
        "played": True,
    }
    game.play("GM: note Barn -- A page.", "GM: restore scene Barn", "GM: undo")
    assert (scene(game)["text"], scene(game)["played"]) == ("Dark.", False)


def test_a_scenes_comments_are_not_read_out():
    assert (
        harvest("GM: prepare Barn -- Dark. %%Pell is here%%", "GM: run Barn").last.narration
        == "Dark."
    )
