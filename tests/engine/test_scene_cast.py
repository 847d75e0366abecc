"""A scene's name, its text and its cast, in both games."""

import pytest

from fracas.engine.model.ids import Viewer
from fracas.table.export.files import read_export
from fracas.view.audience import AudienceView
from fracas.view.seen_log import SeenLog
from tests.support import ROOT, replayed, start

CAST = [
    "name: Ruth",
    "name: Sam",
    "{name: Voss, npc: true}",
    "{name: Owl, npc: true, hidden: true}",
]
RUTH = Viewer(characters=(0,))
FIGHTS = {"ill-harvest": "GM: conflict cool Voss vs the players", "turbopulp": "GM: threat Voss"}


@pytest.fixture(params=FIGHTS)
def game(request):
    game = start(request.param, CAST)
    yield game
    assert replayed(game.log).state == game.state


def board(game):
    return AudienceView(game.game, game.game.view(game.state, RUTH)).board


def on_board(game):
    return {figure.name for side in board(game).sides for figure in side.figures}


def heard(log):
    seen = SeenLog(log, RUTH)
    entry = seen[seen.head]
    return [beat.text for beat in entry.story if beat.heading], entry.narration


def test_a_scene_made_on_the_spot_has_a_name_a_cast_and_one_heading(game):
    game.play("GM: begin The yard", "GM: begin The co-op with Ruth, Owl -- New bread.")
    assert heard(game.log) == (["The co-op"], "New bread.")
    assert (board(game).scene, board(game).present) == ("The co-op", ("Ruth", "Owl"))
    assert on_board(game) == {"Ruth", "Owl"} and not board(game).fighting
    assert game.state.scene == 2
    game.play("GM: scene")
    assert game.json["this_scene"] == {"name": "", "present": ["Ruth", "Sam"]}


def test_a_cast_with_no_player_in_it_has_them_all(game):
    assert board(game.play("GM: begin Supper with Voss")).present == ("Ruth", "Sam", "Voss")


@pytest.mark.parametrize("script", ["[]", '["GM: scene"]'])
def test_a_prepared_scene_keeps_its_cast_through_a_rename_and_its_own_moves(game, script):
    game.play(f"GM: prepare Trap {{name: Supper, cast: [Sam, Vos], script: {script}}} -- Soup.")
    game.play("GM: set Voss name Edna", "GM: begin Before", "GM: run Trap")
    assert game.json["scenes"][0]["cast"] == ["Sam", "Edna"]
    assert heard(game.log) == (["Supper"], "Soup.")
    assert board(game).present == ("Sam", "Edna")
    assert board(game.play("GM: undo")).scene == "Before"


def test_a_scene_with_no_cast_has_the_players_and_whoever_its_moves_bring_on(game):
    game.play("GM: enter Voss", "GM: leave Sam")
    game.play('GM: prepare Night {script: ["GM: reveal Owl", "GM: add Cat {npc: true}"]}')
    assert board(game.play("GM: run Night")).present == ("Ruth", "Sam", "Owl", "Cat")
    assert board(game).scene == "Night"


def test_a_cast_that_has_lost_someone_is_flagged_and_refused(game):
    game.play("GM: prepare Supper {cast: [the players, Voss]}", "GM: retire Voss")
    assert game.json["scenes"][0]["missing"] == ["The character “Voss” has gone."]
    game.refuse("GM: run Supper", "unknown-name")


def test_a_name_for_players_outlives_an_edit(game):
    game.play("GM: prepare Trap {name: Supper} -- Soup.", "GM: prepare Trap -- Stew.")
    assert heard(game.play("GM: run Trap").log) == (["Supper"], "Stew.")


@pytest.mark.parametrize("name", FIGHTS)
def test_a_scene_that_an_earlier_release_stored_keeps_its_title_private(name):
    stored = (ROOT / f"tests/store/formats/export-1-papers-{name}.json").read_bytes()
    assert {each.public_name for each in read_export(stored).log.papers.prepared} == {""}


def test_speaking_aloud_brings_on_the_gms_character_and_no_players(game):
    game.play("GM: leave Sam", "Sam: say -- Hello?", "Voss: whisper Ruth -- Psst")
    assert board(game).present == ("Ruth",)
    game.play("Voss: say -- Long night?", "GM: add Doc")
    assert board(game).present == ("Ruth", "Voss", "Doc")


def test_entering_and_leaving(game):
    game.play("GM: leave the players", "GM: enter Sam, Owl")
    assert on_board(game) == {"Sam", "Owl"}
    game.refuse("GM: enter Sam", "already-here")
    game.refuse("GM: leave Voss", "elsewhere")


def test_a_fight_brings_on_its_foes_and_leaves_out_whoever_is_elsewhere(game):
    game.play("GM: leave Sam", FIGHTS[game.game.name])
    assert board(game).fighting and on_board(game) == {"Ruth", "Voss"} == {*board(game).present}
    game.refuse("GM: leave Voss", "on-stage")
    assert "Owl" in board(game.play("GM: enter Owl")).present


def test_the_players_are_those_who_can_take_part_when_the_scene_is_run():
    game = start("ill-harvest", [*CAST, "{name: Doc, blood: 0/3}"])
    game.play('GM: prepare Raid {script: ["GM: conflict cool Voss, Sam vs the players"]}')
    game.play("GM: add June", "GM: run Raid")
    assert game.json["sides"] == [["Voss", "Sam"], ["Ruth", "June"]]
    game.play("GM: end", "GM: leave the players")
    game.refuse("GM: conflict cool Voss vs the players", "no-players")


def test_no_roll_or_result_outlasts_its_fight():
    game = start("turbopulp", CAST).play("GM: threat Door", "GM: threat Wall")
    assert board(game.play("Ruth: roll Daring rolled 1 1")).middle
    assert not board(game.play("Sam: roll Daring rolled 1 1")).middle
    assert not board(game.play("GM: threat Gate")).middle
    game = start("ill-harvest", CAST).play("GM: conflict cool Voss vs Ruth", "GM: end for Ruth")
    assert board(game).middle and not board(game.play("Ruth: spare")).middle
