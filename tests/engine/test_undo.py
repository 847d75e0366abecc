import pytest

from fracas.engine.log.history import _CHECKPOINT
from fracas.engine.model.ids import THE_GM, Viewer
from fracas.view.seen_log import SeenLog
from tests.support import replayed, start


def opening():
    cast = ["{name: Ruth, traits: {Stubborn: 2}}", "{name: Sam, traits: {Strong: 2}}"]
    return start("ill-harvest", cast).play("GM: conflict cool Ruth vs Sam")


def told(game):
    return list(map(str, game.last.story))


def test_a_player_takes_back_their_own_last_move_and_the_log_only_grows():
    game = opening()
    before = game.state
    records = list(game.play("Ruth: bring nothing").log.records)
    game.play("Ruth: undo")
    assert (game.state, game.log.records[:-1]) == (before, records)
    assert [seq in game.log.undone for seq in range(4)] == [False, False, True, False]


def test_a_player_cannot_take_back_a_roll_anothers_move_or_several():
    game = opening().play("Ruth: say -- One.", "Ruth: say -- Two.")
    game.refuse("Ruth: undo 2", "not-your-move")
    game.play("Sam: bring Strong").refuse("Ruth: undo", "not-your-move")
    game.refuse("Sam: undo", "dice-rolled")


def test_the_gm_rewinds_in_everyones_sight():
    game = opening().play("Ruth: bring Stubborn rolled 6 5", "Sam: bring Strong", "GM: undo 2")
    assert game.state == opening().state
    assert told(game)[:2] == ["The GM took back 2 moves.", "Undone: Ruth brought Stubborn: 6 5"]


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (["Ruth: bring nothing", "Ruth: undo"], "Ruth took back a move: Ruth brought nothing."),
        (["Sam: say Boo.", "GM: undo"], "The GM took back a move: Sam: “Boo.”"),
        (["GM: end", "GM: scene -- Dusk", "GM: undo"], "The GM took back a move: Scene 2"),
    ],
)
def test_an_undo_says_who_took_back_what_and_its_preview_says_the_same(lines, sentence):
    game = opening().play(*lines[:-1])
    foretold = SeenLog(game.log, THE_GM).preview(game.read(lines[-1])).notes
    assert told(game.play(lines[-1])) == [note.text for note in foretold] == [sentence]
    assert not game.last.story[0].heading


def test_an_undo_does_not_retell_what_only_some_saw():
    game = opening().play("Sam: say Hm.", "Ruth: whisper GM -- Under the mat.", "GM: undo 2")
    sams = SeenLog(game.log, Viewer(characters=(1,)))
    assert [str(beat) for beat in sams[sams.head].story] == ["The GM took back a move: Sam: “Hm.”"]
    assert told(game)[0] == "The GM took back 2 moves."


def test_a_second_undo_goes_further_back_and_the_opening_stays():
    game = opening().play("Ruth: bring nothing")
    game.refuse("GM: undo 3", "nothing-to-undo")
    game.refuse("GM: undo 0", "invalid-value")
    assert game.play("GM: undo", "GM: undo").waiting == {}
    game.refuse("GM: undo", "nothing-to-undo")


def test_add_retire_and_rule_are_undone():
    game = opening().play("GM: end")
    before = game.state
    game.play("GM: add Dot", "GM: retire Sam", "GM: rule pain carry", "GM: undo 3")
    assert game.state == before


@pytest.mark.parametrize("kept", [0, *range(_CHECKPOINT - 2, _CHECKPOINT + 1), 2 * _CHECKPOINT - 1])
def test_an_undo_past_a_checkpoint_forgets_it(kept):
    game, moves = start("ill-harvest", ["{name: Ruth}"]), 2 * _CHECKPOINT + 5
    game.play(*(f"GM: set Ruth pain {n + 1}" for n in range(moves)), f"GM: undo {moves - kept}")
    assert game.of("Ruth", "pain") == kept
    game.play(*["GM: scene"] * moves, "GM: undo 3")
    assert (game.of("Ruth", "pain"), game.state.scene) == (kept, 1 + moves - 3)
    assert replayed(game.log).state == game.state
