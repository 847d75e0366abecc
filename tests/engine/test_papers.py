"""Pages and chat: what an undo leaves, what can be restored, and what stays private."""

import pytest

from fracas.engine.model.ids import ANYONE, Viewer
from fracas.table.export.files import write_export
from fracas.view.seen_log import SeenLog, gm_json
from tests.support import markdown_recap, replayed, start

CAST = [{"name": name, "traits": {"Sly": 2}} for name in ("Ada", "Bo")]
ADA, BO = Viewer(characters=(0,)), Viewer(characters=(1,))


@pytest.fixture
def game():
    game = start("ill-harvest", CAST)
    yield game
    assert gm_json(replayed(game.log)) == game.json


def pages(game, viewer=None):
    notebook = SeenLog(game.log, viewer).papers_json() if viewer else game.json
    return [tuple(page.values()) for page in notebook["notebook"]]


def test_an_undo_passes_over_papers_and_chat(game):
    game.play("Bo: say -- Hm.", "Ada: note Diary privately -- Mine.", "GM: prepare Barn -- Dark.")
    game.play("Bo: chat -- Pizza?", "GM: undo")
    assert str(game.last.summary) == "The GM took back a move: Bo: “Hm.”"
    assert pages(game) == [("Diary", "Mine.", True)]
    assert (game.json["scenes"][0]["text"], game.log.undone) == ("Dark.", {1})
    assert "0 moves" in game.refuse("GM: undo", "nothing-to-undo")


def test_a_players_undo_passes_over_others_talk_but_not_their_moves(game):
    game.play("GM: conflict cool Ada vs Bo", "Ada: bring nothing", "Bo: say -- Ha!")
    game.play("Bo: chat -- brb", "Bo: throw d6", "GM: say -- Well?", "Ada: undo")
    assert (game.waiting, game.log.undone) == ({"Ada": "bring", "Bo": "bring"}, {2})
    game.play("Ada: bring nothing", "Bo: bring nothing").refuse("Ada: undo", "not-your-move")


def test_a_redo_brings_back_the_same_dice_until_a_move_of_the_rules_follows(game):
    before = game.play("GM: conflict cool Ada vs Bo", "Ada: bring Sly", "Bo: bring Sly").state
    game.play(
        "GM: undo", "GM: undo 2", "Bo: say -- Wait!", "Bo: note A -- b", "GM: redo", "GM: redo"
    )
    assert game.state == before
    game.refuse("GM: redo", "nothing-to-redo")
    game.play("GM: undo 2", "Bo: bring nothing").refuse("GM: redo", "nothing-to-redo")
    game.refuse("Ada: redo", "gm-only")


def test_showing_a_page_is_play_and_writing_it_is_not(game):
    game.play("GM: note Letter privately -- One.", "GM: share Letter", "GM: share Letter")
    game.play("GM: note Letter -- Two.", "GM: undo")
    assert pages(game, ADA) == [("Letter", "Two.", False)]
    game.play("GM: undo")
    assert (pages(game, ADA), pages(game)) == ([], [("Letter", "Two.", True)])
    game.play("GM: redo", "GM: note Letter privately -- Three.", "GM: redo")
    assert pages(game, ADA) == []


@pytest.mark.parametrize("writer", ["GM", "Ada"])
def test_a_redo_shows_nothing_that_was_written_in_private(game, writer):
    game.play(f"{writer}: note Letter privately -- Dear.", "GM: share Letter", "GM: undo")
    assert pages(game.play(f"{writer}: note Letter -- Pell wrote it.", "GM: redo"), BO) == []


def test_the_gm_reaches_a_players_private_page_only_by_its_whole_title(game):
    game.play("Ada: note Letter home privately -- Mine.").refuse("GM: share Letter", "unknown-name")
    assert pages(game.play("GM: share letter home"), BO)


def test_a_page_is_restored_from_its_removal_its_last_change_or_any_version(game):
    game.play(
        "Ada: note Map -- One.", "Ada: note Map -- Two.", "Ada: rename Map as Chart -- Three."
    )
    game.play("GM: discard Chart").refuse("Bo: restore Chart", "unknown-name")
    assert pages(game.play("Ada: restore Chart")) == [("Chart", "Three.", False)]
    game.refuse("Bo: restore Chart", "not-your-page")
    assert pages(game.play("Ada: restore Chart")) == [("Map", "Two.", False)]
    assert pages(game.play("GM: restore Map version 1")) == [("Map", "One.", False)]
    assert "4 earlier versions" in game.refuse("Ada: restore Map version 9", "nothing-to-restore")


def test_restoring_publishes_nothing_and_overwrites_nothing(game):
    game.play("GM: note Plot privately -- Pell did it.", "GM: note Plot -- Who?", "GM: share Plot")
    assert pages(game.play("GM: restore Plot"), ADA) == []
    game.play("Ada: note Map -- Old.", "Ada: discard Map", "Ada: note Map -- New.")
    assert pages(game.play("Ada: restore Map"), BO) == [
        ("Map 2", "Old.", False),
        ("Map", "New.", False),
    ]


def test_a_private_page_stays_private_when_it_is_written_again(game):
    game.play("GM: note Suspects privately -- Pell.", "GM: note suspects -- Pell, and his son.")
    assert (pages(game, ADA), SeenLog(game.log, ADA).head) == ([], 0)


def test_the_title_of_a_page_that_has_gone_is_not_taken_for_part_of_another(game):
    game.play("GM: note Letter privately -- a", "GM: note Letter explained privately -- b")
    game.play("GM: rename Letter as Note").refuse("GM: share Letter", "unknown-name")


@pytest.mark.parametrize(
    "line",
    [
        "note Twist (privately) -- x",
        "note Twist [privately] -- x",
        "note Twist {privately} -- x",
        "note privately Twist -- x",
        "note Twist privatly -- x",
        "note Twist, Private -- x",
        "note Twist privately. -- x",
        "note Twistprivately -- x",
        "note Twist secretly -- x",
        'note "Twist" privatley -- x',
        "note Twist - privately -- x",
        "note Twist -- privately, Pell did it",
        "note Twist -- Pell did it (privately)",
        "rename Map as Twist (privately) -- x",
        "rename Map as Twist privately -- x",
        "throw d20 -- privately",
        "throw d20 -- for the lock, privatly",
        "throw d20 (privately)",
        "throw privately d20",
        "say privately -- Pell did it",
        "say to Bo privately -- Pell did it",
        "say whisper Bo -- Pell did it",
        "note Twist (secret) -- x",
        'note "Twist" -- Pell did it privately',
        "throw d20 -- secret",
    ],
)
def test_a_slip_in_privately_is_refused(game, line):
    game.play("Ada: note Map -- North.").refuse(f"Ada: {line}", "malformed")


@pytest.mark.parametrize(
    "line", ['note "Private Ryan" -- x', "note Pirates -- They met privately, at sea."]
)
def test_the_word_may_still_be_meant(game, line):
    game.play("Ada: say -- We spoke privately -- once.")
    assert pages(game.play(f"Ada: {line}"), BO)
    assert game.read(f"{game.last.line} -- x").arguments == game.read(f"Ada: {line}").arguments


@pytest.mark.parametrize(
    ("dice", "told"), [("2 d6 + 1", "2d6+1"), ("d20 - 2", "d20-2"), ("d20 -- 2 guards", "d20,")]
)
def test_a_throw_may_have_spaces(game, dice, told):
    assert f"threw {told}" in game.play(f"Ada: throw {dice}").last.summary.text


@pytest.mark.parametrize(
    "pasted",
    [
        "-- ---\nsecret: XYZZY\ntags: [a]\n---\nDear Bo.",
        "-- ---\r\nsecret: XYZZY\r\n---\r\nDear Bo.",
        "---\nsecret: XYZZY\n---\nDear Bo.",
        "-- --- secret: XYZZY --- Dear Bo.",
        "-- Dear %%XYZZY%%Bo.",
        "-- Dear Bo.\n%%\nXYZZY\n\nXYZZY\n%%",
        "-- Dear Bo. %%XYZZY",
        "-- Dear Bo.%% of it. %%XYZZY%% End.",
        "-- <!-- XYZZY -->Dear Bo.",
    ],
)
def test_front_matter_and_comments_are_for_the_writer_and_the_gm(pasted):
    game = start("ill-harvest", CAST, foe_sheets="open").play(f"Ada: note Letter {pasted}")
    assert pages(game, BO) == pages(game, ANYONE) == [("Letter", "Dear Bo.", False)]
    assert "XYZZY" in pages(game, ADA)[0][1] == pages(game)[0][1]
    assert b"XYZZY" not in write_export(SeenLog(game.log, BO), {})
    game.play(f"Ada: note Letter {pasted.replace('XYZZY', 'PLUGH')}")
    assert SeenLog(game.log, BO).head == 1


def test_a_rule_across_a_page_is_no_front_matter(game):
    text = "One: a\n\n---\n\nTwo: b\n\n---\n\n100% of it"
    assert pages(game.play(f"Ada: note Map -- {text}"), BO) == [("Map", text, False)]


def test_chat_is_in_no_recap_and_its_author_or_the_gm_removes_it(game):
    game.play("Ada: say -- Hello.", "Ada: chat -- Pizza?", "Bo: chat -- Oops.", "Ada: chat Yes.")
    assert "Pizza" not in markdown_recap("", SeenLog(game.log, BO))
    game.refuse("Bo: unsay 2", "not-your-move")
    game.play("Bo: unsay", "GM: unsay 2").refuse("GM: unsay 2", "not-found")
    log = SeenLog(game.log, BO)
    assert [e.narration for e in log.between(0, log.head) if e.narration] == ["Hello.", "Yes."]
    assert b"Oops" not in write_export(log, {})


def test_the_place_of_a_page_does_not_tell_when_it_was_written_in_private(game):
    game.play("GM: note Late privately -- a", "GM: note Early privately -- b", "Ada: note Map -- c")
    game.play("GM: share Early", "GM: share Late")
    assert [title for title, *_ in pages(game, BO)] == ["Map", "Early", "Late"]
