"""Pages that everyone writes in: no edit is lost, and no aside comes out."""

from random import Random

import pytest

from fracas.engine import limits
from fracas.engine.model.ids import THE_GM, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.papers.asides import asides, without_asides
from fracas.engine.papers.merging import merged
from fracas.engine.papers.open_page_edits import edited, with_line
from fracas.engine.papers.pages import Page, version_of
from fracas.view.seen_log import SeenLog, gm_json
from tests.support import replayed, start

ADA, BO = Viewer(characters=(0,)), Viewer(characters=(1,))


@pytest.fixture
def game():
    game = start("ill-harvest", [{"name": "Ada"}, {"name": "Bo"}])
    yield game
    assert gm_json(replayed(game.log)) == game.json


def page(game, viewer=THE_GM):
    (only,) = SeenLog(game.log, viewer).papers_json()["notebook"]
    return only


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "both", "has_clash"),
    [
        ("a b", "a b c", "a b d", "a b c d", False),
        ("a b", "A b", "a B", "A B", False),
        ("a b c", "a c", "a b c d", "a c d", False),
        ("a b c", "a X c", "a Y c", "a X Y c", True),
        ("a b c", "a X c", "a X c", "a X c", False),
        ("a b c", "a c", "a B c", "a B c", False),
        ("a b", "a b c", "a b c d", "a b c d", False),
        ("a b", "a B", "a x b", "a x B", False),
        (None, "a b c", "a x c d", "a b x c d", False),
    ],
)
def test_a_merge(base, theirs, mine, both, has_clash):
    texts = [each and each.replace(" ", "\n") for each in (base, theirs, mine, both)]
    assert merged(*texts[:3]) == (texts[3], has_clash)


def _changed(random, lines, mark):
    lines = [line for line in lines if random.random() < 0.8]
    for number in range(random.randrange(4)):
        lines.insert(random.randint(0, len(lines)), random.choice([f"{mark}{number}", "", "same"]))
    return lines


def test_a_merge_has_each_new_line_once_and_each_line_that_both_kept():
    random = Random(1)
    for _ in range(500):
        base = [f"old{number}" for number in range(random.randrange(7))]
        theirs, mine = _changed(random, base, "their"), _changed(random, base, "my")
        found = merged(*("\n".join(each) for each in (base, theirs, mine))).text.split()
        wanted = ({*theirs, *mine} - {*base, ""}) | ({*theirs} & {*mine} & {*base})
        assert {*found} == wanted
        assert all(found.count(line) == 1 for line in wanted - {"same"})


def test_no_edit_shows_an_aside_or_loses_one_or_depends_on_one():
    random = Random(2)
    plain = ["word", "- item", "\n", "\n", " ", "`", "%", "-->", "---", "<", "...\n"]
    hidden = ["%%XYZZY%%", "%%\nXYZZY\n---\nXYZZY\n%%", "<!-- XYZZY -->", "%% XYZZY", "<!-- XYZZY"]

    def words(pieces):
        return "".join(random.choices(pieces, k=random.randint(1, 8))).strip()

    def outcome(text, change):
        try:
            return change(Page(0, "Clues", text, open=True)).text
        except Refusal as refusal:
            return refusal.message

    for _ in range(1500):
        text = random.choice(["", "---\nkey: XYZZY\n---\n"]) + words(plain * 2 + hidden)
        public, new = without_asides(text), words([*plain * 4, "%%", "<!--"])
        if "XYZZY" in public or without_asides(public) != public or not new:
            continue
        for change in (
            lambda page, new=new: with_line(page, new),
            lambda page, new=new, was=public: edited(page, new, version_of(was), sees_asides=False),
        ):
            after, twin = outcome(text, change), outcome(public, change)
            if twin.startswith("Not saved"):
                assert after == twin
            else:
                assert without_asides(after) == twin
                assert after.count("XYZZY") == text.count("XYZZY")


def test_two_who_edit_at_once_both_keep_their_words(game):
    game.play("GM: open Clues -- ---\nfor: me\n---\n- Mud %%the mayor’s%%\n- Ash")
    began = page(game, ADA)["version"]
    game.play(f"Ada: edit Clues from {began} -- - Red mud\n- Ash\n- A hat", "Bo: jot clu -- A key")
    assert game.last.told == ["Someone added a line to the page “Clues”."]
    game.play(f"Bo: edit Clues from {began} -- - Wet mud")
    assert "both wordings are kept" in game.last.in_full
    assert page(game, BO)["text"] == "- Red mud\n- Wet mud\n- A hat\n- A key"
    assert page(game)["text"].startswith("---\nfor: me\n---\n- Red mud%%the mayor’s%%\n")


def test_two_keepers_keep_each_others_comments(game):
    began = page(game.play("Ada: open Plan -- North.\nSouth."))["version"]
    game.play(f"GM: edit Plan from {began} -- North.%%a trap%%\nSouth.")
    assert SeenLog(game.log, BO).head == 1
    game.play(f"Ada: edit Plan from {began} -- North.\nEast. %%I lie%%")
    assert asides(page(game)["text"]) == ["%%I lie%%", "%% a trap %%"]
    assert page(game, BO)["text"] == "North.\nEast."


@pytest.mark.parametrize("who", ["GM", "Bo"])
def test_a_note_takes_nothing_out_of_an_open_page(game, who):
    game.play("GM: open Clues -- Ours:", "Ada: jot Clues -- Mud", f"{who}: note clues -- - Ash")
    assert page(game)["text"] == "Ours:\n\n- Mud\n- Ash"
    game.refuse("GM: note Clues privately -- Mine.", "page-open")
    game.refuse("GM: rename Clues as Leads -- Mine.", "page-open")
    assert game.log.papers.notebook[0].as_prepared.text == ("Ours:")


def test_only_its_author_and_the_gm_open_close_discard_and_restore_it(game):
    game.play("Ada: note Plan -- North.").refuse("Bo: jot Plan -- South", "not-your-page")
    game.refuse("Bo: open Plan", "not-your-page")
    game.play("Ada: open Plan", "Bo: jot Plan -- South")
    for line in ("close Plan", "discard Plan", "restore Plan", "rename Plan as Mine"):
        game.refuse(f"Bo: {line}", "not-your-page")
    assert "private page" in game.refuse("Bo: jot Plan -- %%mine%%", "malformed")
    game.refuse("Bo: jot Plan -- I did it, privately", "malformed")
    assert not SeenLog(game.log, BO).papers.notebook[0].earlier
    game.play("GM: close Plan", "Ada: restore Plan").refuse("Bo: jot Plan -- W", "not-your-page")
    assert page(game, BO) == {"title": "Plan", "text": "North.", "private": False}


def test_opening_a_private_page_shows_nothing_of_it_or_its_past(game):
    game.play("GM: note Clues privately -- Voss did it.", "GM: note Clues -- Mud", "GM: open Clues")
    assert SeenLog(game.log, ADA).head == 0
    game.refuse("Ada: jot Clues -- Ash", "unknown-name")
    game.play("GM: share Clues", f"Ada: edit Clues from {version_of('Voss did it.')} -- Ash")
    assert page(game, ADA)["text"] == "Mud\nAsh" and "both wordings" not in game.last.in_full


def test_a_move_carries_a_whole_page(game):
    began = page(game.play(f"GM: open Clues -- {'x' * limits.PAGE}"))["version"]
    assert "y" in page(game.play(f"Bo: edit Clues from {began} -- {'y' * limits.PAGE}"))["text"]
    game.refuse(f"Bo: note Mine -- {'x' * limits.PAGE}x", "too-long")


def test_a_full_page_is_refused_by_its_public_length():
    full = Page(0, "Clues", "x" * (limits.PAGE - 10) + "%%" + "y" * 50 + "%%", open=True)
    assert without_asides(with_line(full, "fits").text).endswith("- fits")
    with pytest.raises(Refusal, match="20,000"):
        with_line(full, "does not fit")
