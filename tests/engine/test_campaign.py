"""The verbs beyond one fight, by example."""

import pytest

from fracas.engine.model.ids import Viewer
from fracas.view.seen_log import SeenLog
from tests.support import replayed, start

CAST = ["name: Ruth", "name: Sam", "{name: Owl, npc: true, hidden: true}"]
RUTH, SAM = Viewer(characters=(0,)), Viewer(characters=(1,))
OPENS = {"ill-harvest": "GM: conflict cool Ruth vs Owl", "turbopulp": "GM: threat Owl"}


@pytest.fixture(params=OPENS)
def game(request):
    game = start(request.param, CAST)
    yield game
    assert replayed(game.log).state == game.state


def seen(game, viewer):
    log = SeenLog(game.log, viewer)
    return log.play_json(log.seen(game.state)) | log.papers_json()


def heard(game, viewer):
    log = SeenLog(game.log, viewer)
    entries = log.between(0, log.head)
    return [" ".join([*map(str, e.story), e.narration]).strip() for e in entries]


@pytest.mark.parametrize("line", ["GM: reveal Owl", "Owl: say -- Hoo", None])
def test_what_reveals_someone(game, line):
    game.play("GM: set Owl notes Feathers", "Owl: whisper GM -- Soon", "Owl: throw d6")
    assert (heard(game, RUTH), list(seen(game, RUTH)["characters"])) == ([], ["Ruth", "Sam"])
    game.play(line or OPENS[game.game.name])
    assert "Owl" in seen(game, RUTH)["characters"]
    assert heard(game, RUTH)[0].startswith("Owl appeared.")


def test_hiding_again_leaves_what_was_told(game):
    game.play("Owl: say -- Hoo", "GM: hide Owl")
    assert "Owl" not in seen(game, RUTH)["characters"]
    assert "Hoo" in heard(game, RUTH)[0]
    game.refuse("GM: hide Ruth", "not-a-foe")
    game.play(OPENS[game.game.name]).refuse("GM: hide Owl", "on-stage")


def test_a_whisper_reaches_those_named(game):
    game.play("GM: whisper Ruth -- Run", "Sam: whisper GM -- I lied", "Sam: whisper Ruth -- Hush")
    assert heard(game, RUTH) == ["The GM whispered to Ruth: Run", "Sam whispered to Ruth: Hush"]
    assert heard(game, SAM)[0] == "Sam whispered to the GM: I lied"
    assert heard(game, Viewer()) == []


def test_each_seat_has_the_last_throw_that_it_saw(game):
    game.play("Ruth: throw 2d6+1 rolled 3 4", "Sam: throw D20 privately rolled 17")
    assert seen(game, RUTH)["last_throw"] == {"faces": [3, 4], "total": 8}
    assert seen(game, SAM)["last_throw"] == game.json["last_throw"] == {"faces": [17], "total": 17}
    game.refuse("Ruth: throw 900d6", "out-of-range")
    game.refuse("Ruth: throw lots", "malformed")


def test_the_notebook(game):
    game.play("Ruth: note Key privately -- Under the mat", "Sam: note Key -- Lost")
    assert seen(game, SAM)["notebook"] == [{"title": "Key", "text": "Lost", "private": False}]
    game.refuse("Ruth: share Key", "not-your-page")
    game.play("Sam: discard Key", "Ruth: note key privately -- In the well", "Ruth: share Key")
    assert [page["text"] for page in seen(game, SAM)["notebook"]] == ["In the well"]
    game.refuse("Sam: discard Key", "not-your-page")
    assert game.play("GM: discard Key").json["notebook"] == []


def test_a_scene_is_played_whole_and_taken_back_whole(game):
    moves = f'["GM: reveal Owl", "Owl: say -- Hoo", "{OPENS[game.game.name]}"]'
    before = game.play(
        f"GM: prepare The traitor {{name: Night, script: {moves}}} -- It is dark."
    ).state
    (told,) = heard(game.play("GM: run traitor"), RUTH)
    assert told.startswith("Night") and "It is dark." in told and "traitor" not in told
    assert game.play("GM: undo").state == before


def test_a_scene_plays_though_someone_has_entered_early(game):
    game.play('GM: prepare Barn {script: ["GM: reveal Owl", "Owl: say -- Hoo"]}', "GM: reveal Owl")
    assert "Hoo" in heard(game.play("GM: run Barn"), RUTH)[-1]


def test_a_scene_is_refused_whole(game):
    game.play('GM: prepare Barn {script: ["GM: reveal Owl", "GM: reveal Fox"]}')
    assert "move 2 of the scene" in game.refuse("GM: run Barn", "unknown-name")


def test_the_papers_can_be_used_while_a_choice_waits():
    game = start("ill-harvest", CAST).play(
        "GM: set Ruth trait Grit 2", "GM: conflict cool Ruth vs Sam"
    )
    waiting = game.waiting
    game.play("Sam: whisper GM -- Hm", "Sam: note A -- b", "Sam: throw d4", "GM: prepare C -- d")
    assert game.play("GM: reveal Owl", "GM: hide Owl").waiting == waiting != {}
