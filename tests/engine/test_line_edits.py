"""Authors and the GM mend, strike and put back lines, and the rules' effect stays."""

import pytest

from fracas.engine.model.ids import ANYONE, THE_GM, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.table.export.files import read_export, write_export
from fracas.view.seen_log import SeenLog
from fracas.view.story import told
from tests.casts import RUTH, TALL_MAN
from tests.support import markdown_recap, replayed, start

DOC = Viewer(characters=(2,))
SCENE = (
    "GM: prepare Dusk {script: ['Tall Man: say -- Evening.', 'GM: whisper Ruth -- Run.']} -- Dark."
)


@pytest.fixture
def game():
    return start("ill-harvest", [RUTH, TALL_MAN, "{name: Doc}"])


def all_that_is_read(log, viewer):
    """The story, the state and the recap, and a player's export before and after its import."""
    seen = SeenLog(replayed(log), viewer)
    read = [seen.between(0, seen.head), seen.seen(log.state), markdown_recap("", seen)]
    if not viewer.gm:
        export = write_export(seen, {})
        read += [export, markdown_recap("", SeenLog(read_export(export).log, THE_GM))]
    else:
        read[0] = [each.told for each in read[0]]
    return list(map(str, read))


@pytest.mark.parametrize("viewer", [THE_GM, Viewer(characters=(0,))])
@pytest.mark.parametrize(
    ("lines", "target"),
    [
        (["Ruth: say -- XYZZY"], "1"),
        (["Ruth: whisper GM -- XYZZY"], "1"),
        (["Ruth: say -- XYZZY", "Ruth: undo", "GM: redo"], "1"),
        (["GM: begin Dusk -- XYZZY"], "1"),
        (["GM: conflict cool Tall Man vs Ruth -- XYZZY", "Ruth: bring Stubborn"], "1"),
        (["GM: prepare A {script: ['Tall Man: say -- XYZZY']} -- Dark.", "GM: run A"], "2 part 1"),
        (["GM: prepare A {script: ['GM: conflict cool Tall vs Ruth -- XYZZY']}", "GM: run A"], "2"),
        (["GM: episode -- XYZZY"], "1"),
    ],
)
def test_no_reader_keeps_the_old_words_until_they_are_put_back(game, viewer, lines, target):
    def count(word):
        return [each.count(word) for each in all_that_is_read(game.log, viewer)]

    game.play(*lines)
    state, counts = game.json, count("XYZZY")
    game.play(f"GM: mend {target} -- PLUGH")
    assert not any(count("XYZZY"))
    assert count("PLUGH")[:3] == counts[:3]
    game.play(f"GM: strike {target}")
    assert not any(count("XYZZY") + count("PLUGH"))
    assert game.json == state
    game.play(f"GM: mend {target}")
    assert count("PLUGH")[:3] == counts[:3]


def test_a_line_is_its_authors_and_the_gm_has_the_last_word(game):
    game.play("Ruth: say -- Helo.", "Doc: say -- Hi.", "Ruth: mend -- Hello.")
    assert game.log[1].narration == "Hello."
    game.refuse("Doc: strike 1", "not-your-move")
    game.play("Ruth: strike", "Ruth: mend", "GM: strike 1").refuse("Ruth: mend 1", "not-your-move")
    game.refuse("GM: mend 2", "nothing-said")
    game.refuse("GM: mend 3 -- A mend has no words of its own.", "not-found")
    game.refuse("GM: strike 99", "not-found")
    game.refuse("GM: strike 2 part 1", "not-found")


def test_it_blocks_no_undo_and_no_redo(game):
    game.play("GM: conflict cool Tall Man vs Ruth", "Ruth: bring nothing -- Helo.")
    game.play("Ruth: mend -- Hello.", "Ruth: undo", "GM: mend 2 -- Hi.", "GM: redo")
    assert (game.log.stands(2), game.log[2].narration) == (True, "Hi.")


def test_nobody_learns_that_a_line_which_they_never_saw_has_changed(game):
    game.play(SCENE, "GM: run Dusk", "Ruth: whisper GM -- Psst.")
    before = all_that_is_read(game.log, DOC)
    game.play("Ruth: mend -- Hush.", "GM: strike 2 part 2", "GM: mend 2 part 2 -- Hide.")
    assert all_that_is_read(game.log, DOC) == before
    assert "Hide." in SeenLog(game.log, Viewer(characters=(0,)))[1].in_full
    with pytest.raises(Refusal, match="no entry 2"):
        game.log.propose(game.read("Doc: strike 2"), game.dice, DOC)


def test_a_player_gives_the_number_that_they_see(game):
    game.play("Ruth: whisper GM -- Psst.", "Doc: say -- Helo.")
    game.run.take(game.log.propose(game.read("Doc: mend 1 -- Hello."), game.dice, DOC))
    assert [game.log[seq].narration for seq in (1, 2)] == ["Psst.", "Hello."]


def test_a_screen_is_told_what_each_line_is_and_whose(game):
    game.play(SCENE, "GM: run Dusk", "Ruth: whisper GM, Doc -- Psst.", "Doc: chat -- Hi.")
    game.play("Doc: throw d6", "Doc: say -- Oops.", "Doc: strike", "GM: set Ruth name Ruby")
    log = SeenLog(game.log, THE_GM)
    entries = [told(log, entry, None, bool) for entry in log.between(1, 6)]
    assert [(each.talk, each.to, each.author, each.struck) for each in entries] == [
        ("scene", "", "GM", False),
        ("whisper", "the GM and Doc", "Ruby", False),
        ("chat", "", "Doc", False),
        ("throw", "", "", False),
        ("say", "", "Doc", True),
    ]
    seen = SeenLog(game.log, ANYONE)
    narrated = [(s.speaker, s.words) for s in told(seen, seen[1], None, bool).story if s.words]
    assert narrated == [("Tall Man", "Evening.")]
