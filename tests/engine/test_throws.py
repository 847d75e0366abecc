"""Dice as people type them to a dice bot."""

from collections import Counter
from types import SimpleNamespace

import pytest

from fracas.cli.console import out, print_entry
from fracas.discord.markup import told
from fracas.engine import limits
from fracas.engine.model.ids import Viewer
from fracas.view.seen_log import SeenLog, gm_json
from tests.support import replayed, start


@pytest.fixture
def game():
    game = start("ill-harvest", [{"name": "Ada"}, {"name": "Bo"}])
    yield game
    assert gm_json(replayed(game.log)) == game.json


@pytest.mark.parametrize(
    ("typed", "faces", "story"),
    [
        ("1d20+1d4", "17 3", "d20+d4, for 20: 17 3"),
        ("1D20 - 1D4 + 2", "17 3", "d20-d4+2, for 16: 17 3"),
        ("d20 – d4", "17 3", "d20-d4, for 14: 17 3"),
        ("d20–d4", "17 3", "d20-d4, for 14: 17 3"),
        ("10 - d4", "3", "0-d4+10, for 7: 3"),
        ("2 d6 + 1 − 3", "3 4", "2d6-2, for 5: 3 4"),
        ("2d20kh1+5", "4 17", "2d20kh1+5, for 22, dropping 4 and keeping: 17"),
        ("2d20 KL", "4 17", "2d20kl1, for 4, dropping 17 and keeping: 4"),
        ("4d6kl3", "6 1 3 3", "4d6kl3, for 7, dropping 6 and keeping: 1 3 3"),
        ("4d6dl1", "6133", "4d6dl1, for 12, dropping 1 and keeping: 3 3 6"),
        ("4d6d1", "6 1 3 3", "4d6dl1, for 12, dropping 1 and keeping: 3 3 6"),
        ("4d6dh2", "6 1 3 2", "4d6dh2, for 3, dropping 6 and 3 and keeping: 2 1"),
        ("4d6k3", "6 1 3 3", "4d6kh3, for 12, dropping 1 and keeping: 6 3 3"),
        ("4dF+2", "+1 -1 0 -1", "4dF+2, for 1: 1 -1 0 -1"),
        ("3d6!", "6 2 6 6 1 4", "3d6!, for 25, exploding 3 times on 6: 6 2 6 6 1 4"),
        ("3d6!", "1 2 3", "3d6!, for 6: 1 2 3"),
        (
            "2d4!kh1",
            "4 1 2",
            "2d4!kh1, for 4, exploding once on 4, dropping 2 and 1 and keeping: 4",
        ),
        ("d%", "100", "d100, for 100: 100"),
        ("2d6+d%", "3 4 100", "2d6+d100, for 107: 3 4 100"),
    ],
)
def test_a_throw_is_told_and_its_line_plays_it_again(game, typed, faces, story):
    entry, thrown = game.play(f"Ada: throw {typed} rolled {faces}").last, game.json["last_throw"]
    assert (entry.told, entry.narration) == ([f"Ada threw {story}"], "")
    assert thrown["faces"] == list(entry.dice) and f"for {thrown['total']}" in story
    assert game.play(entry.line_with_dice).last.story == entry.story


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("d20+5 Stealth", "d20+5", "Stealth"),
        ("d20 - 2 in the dark", "d20-2", "in the dark"),
        ("d20 # 2nd try, +1 later", "d20", "2nd try, +1 later"),
        ("2d6 damage", "2d6", "damage"),
        ("2d6 kick", "2d6", "kick"),
        ("2d6 [fire]", "2d6", "fire"),
        ("d20 Lock -- She tries.", "d20", "Lock"),
        ("d20 for the lock privately", "d20", "for the lock"),
    ],
)
def test_words_after_the_dice_are_their_label(game, typed, dice, label):
    entry = game.play(f"Ada: throw {typed}").last
    assert entry.summary.text.startswith(f"Ada threw {dice} ({label})")
    assert game.play(entry.line_with_dice).last.story == entry.story


@pytest.mark.parametrize(
    ("typed", "code", "words"),
    [
        *(
            (typed, "malformed", "cannot be read as dice")
            for typed in (
                *("3 2d6", "2d6 1", "d20 d4", "2d6*2", "2d6 x2", "2d6 x 2", "4d6r1", "4d6 r1"),
                *("5", "d6+", "5d10>7", "3d6!!", "d8 slash + d6 fire", "(d6+1)*2", "d6+STR"),
            )
        ),
        ("d20 adv", "malformed", "2d20kh1"),
        ("d20 privatly", "malformed", "keep it private"),
        ("d20 # secret", "malformed", "keep it private"),
        ("d20 " + "word " * 17, "too-long", "at most 80"),
        ("4dF!", "malformed", "do not explode"),
        ("2d20kh3", "out-of-range", "from 1 to 2"),
        ("2d20dl2", "out-of-range", "from 1 to 2"),
        ("d1!", "out-of-range", "2 to 1,000 sides"),
        ("d0", "out-of-range", "2 to 1,000 sides"),
        ("0d6", "out-of-range", "1 to 50 dice"),
        ("30d6+30d4", "out-of-range", "at most 50 dice"),
        ("+".join(["d4"] * 11), "out-of-range", "10 groups"),
        ("d6+9999+1", "out-of-range", "9,999"),
        ("2d6! rolled 6 1", "dice-needed", "1 die (d6) for the explosion"),
        ("4dF rolled + - 0 +", "dice-needed", "typed as -1, 0 or 1"),
        ("dF rolled 2", "impossible-face", "-1, 0 or 1"),
        ("d20+d4 rolled 3 17", "impossible-face", "A d4 shows"),
    ],
)
def test_a_throw_is_never_read_as_other_dice(game, typed, code, words):
    assert words in game.refuse(f"Ada: throw {typed}", code)


def test_explosions_end(game):
    game.dice = SimpleNamespace(roll=lambda count, sides, why: (sides,) * count)
    assert game.play("Ada: throw 3d2!").json["last_throw"]["total"] == 2 * (3 + limits.DICE)


def test_fate_dice_are_fair(game):
    faces = Counter(face for _ in range(30) for face in game.play("Ada: throw 50dF").last.dice)
    assert sorted(faces) == [-1, 0, 1] and all(440 < count < 560 for count in faces.values())


def test_a_private_throws_label_is_private_too(game):
    game.play("Ada: throw 2d20kh1 to pick Bo’s pocket privately")
    assert SeenLog(game.log, Viewer(characters=(1,))).head == 0


def test_discord_and_the_terminal_draw_the_dice_that_count(game):
    entry = game.play("Ada: throw 2d20kh1+dF stealth rolled 4 17 -1").last
    assert told(entry)[0].endswith("dropping 4 and keeping: `17` `-1`")
    with out.capture() as printed:
        print_entry(entry)
    assert "keeping: [17] [-1]" in " ".join(printed.get().split()) and "stealth" in printed.get()
