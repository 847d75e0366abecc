"""The recap reads as a story."""

import re

import pytest

from fracas.engine.log.log import Log
from fracas.engine.model.ids import ANYONE, THE_GM, Viewer
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from fracas.view.seen_log import SeenLog
from tests.casts import MARA, RUTH, TALL_MAN
from tests.support import CASES, markdown_recap, start


def blocks(log, viewer=THE_GM, episode=None):
    """Those after the title and the first episode's heading."""
    return markdown_recap("T", SeenLog(log, viewer), episode).strip().split("\n\n")[2:]


def episodes(log):
    return re.findall("^## (.*)", markdown_recap("T", SeenLog(log, ANYONE)), re.MULTILINE)


def test_a_conflict_of_ill_harvest_is_its_stakes_its_narration_and_its_result():
    game = start("ill-harvest", [RUTH, TALL_MAN]).play(
        "GM: set Ruth trait Quick 2",
        "GM: rule hints on -- For the new player",
        "GM: begin The elevator -- Dusk.",
        "GM: set Ruth cool 2 -- I mistyped it",
        "GM: set Ruth secret A werewolf",
        "GM: conflict blood Tall Man vs Ruth -- Does she give her name?",
        "Tall Man: bring Patient rolled 6 5 2",
        "Ruth: bring Stubborn rolled 4 2 1",
        "Tall Man: challenge Ruth with 5 -- He takes off his hat.",
        "Ruth: answer 4 1",
        "Ruth: yield",
        "Tall Man: injure Ruth",
        "GM: set Tall Man name Joshua",
        "GM: set Ruth trait Nameless 2",
        "Ruth: say -- Who am I?",
    )
    assert blocks(game.log) == [
        "### The elevator",
        "Dusk.",
        "*Tall Man faced Ruth in a fight for blood.*",
        "**At stake:** Does she give her name?",
        "**Tall Man:** He takes off his hat.",
        "*Tall Man won. Tall Man wounded Ruth. Tall Man went by Joshua from then on. "
        "Ruth gained the Trait “Nameless”.*",
        "**Ruth:** “Who am I?”",
    ]


def test_a_conflict_of_turbopulp():
    game = start("turbopulp", [MARA]).play(
        "GM: set threat 5",
        "GM: threat Guard",
        "GM: threat Fire",
        "Mara: roll Ferocity against Guard rolled 2 9",
        "Mara: mark hurt",
        "GM: end won",
        "GM: set Mara status dead",
    )
    assert blocks(game.log) == [
        "*The heroes faced Guard and Fire.*",
        "*The heroes won. Mara died.*",
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_no_dice_and_no_counting_are_left(case):
    told = " ".join(blocks(play_script(parse_scenario(case.read_bytes())).log))
    assert [word for word in ("Pain", "Stress", "Threat", "score", "dice") if word in told] == []


def test_episodes_are_told_together_or_alone_and_without_paperwork():
    game = start("ill-harvest", [RUTH]).play(
        "GM: episode -- The road",
        "GM: prepare Ambush {script: ['Ruth: say -- Hm.']} -- Dusk.",
        "GM: run Ambush",
        "Ruth: throw d6",
        "Ruth: note Clue -- Mud",
        "Ruth: whisper GM -- I lied.",
        "GM: episode",
        "Ruth: say -- Morning.",
    )
    first = ["### Ambush", "Dusk.", "**Ruth:** “Hm.”"]
    second = ["## Episode 2", "**Ruth:** “Morning.”"]
    assert blocks(game.log) == [*first, "**Ruth**, whispering to the GM: “I lied.”", *second]
    assert blocks(game.log, Viewer()) == first + second
    assert blocks(game.log, episode=2) == second[1:]


@pytest.mark.parametrize(
    ("lines", "headings"),
    [
        (["GM: say -- Dusk."], ["Episode 1"]),
        (
            ["GM: say -- Dusk.", "GM: episode", "GM: episode -- Rain"],
            ["Episode 1", "Episode 2", "Episode 3: Rain"],
        ),
        (["GM: episode -- Mud", "GM: episode -- Rain", "GM: say -- Dusk."], ["Episode 1: Rain"]),
        (["GM: say -- Dusk.", "GM: undo", "GM: episode -- Rain"], ["Episode 1: Rain"]),
        (["GM: scene", "GM: episode", "GM: undo", "GM: episode"], ["Episode 1", "Episode 2"]),
        (
            [
                *("GM: add Doc", "GM: set Ruth cool 2", "Ruth: chat -- Hi", "Ruth: throw d6"),
                *("GM: note Map privately -- x", "GM: share Map", "GM: whisper Ruth -- Psst."),
                "GM: episode -- Rain",
            ],
            ["Episode 1: Rain"],
        ),
    ],
)
def test_the_first_evening_is_episode_1(lines, headings):
    assert episodes(start("ill-harvest", [RUTH]).play(*lines).log) == headings


def test_a_table_that_called_its_second_evening_episode_1_is_numbered_afresh():
    played = start("ill-harvest", [RUTH]).play("GM: say -- Dusk.").log
    named = start("ill-harvest", [RUTH]).play("GM: episode").log
    log = Log(played.game)
    for entry in (played[0], played[1], named[1].but(seq=2)):
        log.append(entry)
    assert episodes(log) == ["Episode 1", "Episode 2"]
    assert log[2].told == ["Episode 2"]
    assert SeenLog(log, THE_GM).next_episode == 3


def test_a_handout_is_in_place_as_it_was_shown_and_only_once():
    game = start("ill-harvest", [RUTH]).play(
        "GM: note Letter privately -- First draft",
        "GM: note Letter -- Dear *Ruth* <b> ![x](http://x/y) %%XYZZY%%",
        "GM: say -- Post.",
        "GM: share Letter",
        "GM: share Letter",
        "GM: note Letter privately -- Later",
    )
    handout = "> **Letter**  \n>\n> Dear *Ruth* \\<b> !\\[x](http://x/y)"
    assert blocks(game.log, ANYONE) == blocks(game.log) == ["Post.", handout]


def test_an_entry_for_others_is_left_out():
    game = start("ill-harvest", [RUTH])
    step = game.log.propose(game.read("GM: say -- Aside"), game.dice)
    game.log.append(step.entry.but(audience=()))
    assert (blocks(game.log), blocks(game.log, Viewer(characters=(0,)))) == (["Aside"], [])


def test_an_imported_event_that_makes_no_sense_keeps_its_stored_words():
    game = start("ill-harvest", [RUTH]).play("GM: say -- Dusk.")
    entry = game.log.propose(game.read("GM: retire Ruth"), game.dice).entry
    forged = ("conflict-ended/1", {"winners": [7]})
    game.log.append(entry.but(events=(forged,)))
    assert blocks(game.log) == ["Dusk.", f"*{entry.story[0]}*"]
