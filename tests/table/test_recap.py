"""The recap reads as a story."""

import pytest

from fracas.engine.model.ids import THE_GM, Viewer
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from fracas.table.recap import last_break, previously
from fracas.view.seen import SeenLog
from tests.casts import MARA, RUTH, TALL_MAN
from tests.support import CASES, markdown_recap, start


def blocks(log, viewer=THE_GM):
    return markdown_recap("T", SeenLog(log, viewer)).strip().split("\n\n")[1:]


def test_a_conflict_of_ill_harvest():
    game = start("ill-harvest", [RUTH, TALL_MAN]).play(
        "GM: rule hints on -- For the new player",
        "GM: scene -- Dusk.",
        "GM: set Ruth cool 2 -- I mistyped it",
        "GM: set Ruth secret A werewolf",
        "GM: conflict blood Tall Man vs Ruth",
        "Tall Man: bring Patient rolled 6 5 2",
        "Ruth: bring Stubborn rolled 4 2 1",
        "Tall Man: challenge Ruth with 5 -- He takes off his hat.",
        "Ruth: answer 4 1",
        "Ruth: yield",
        "Tall Man: injure Ruth",
        "GM: set Tall Man name Joshua",
    )
    assert blocks(game.log) == [
        "## Scene 2",
        "> Dusk.",
        "Tall Man faces Ruth for blood. Tall Man draws on “Patient”. Ruth draws on “Stubborn”.",
        "> **Tall Man:** He takes off his hat.",
        "Ruth yields. Tall Man wins the conflict. Tall Man wounds Ruth. "
        "Tall Man is now called Joshua.",
    ]


def test_a_conflict_of_turbopulp():
    game = start("turbopulp", [MARA]).play(
        "GM: set threat 5",
        "GM: threat Guard",
        "Mara: roll Ferocity rolled 2 9",
        "Mara: mark hurt",
        "GM: set Mara status dead",
    )
    assert " ".join(blocks(game.log)) == (
        "Enter Guard. Mara tries Ferocity against Guard, and scrapes through. So much for Guard. "
        "Mara is hurt. The heroes win. Mara dies."
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_no_dice_and_no_counting_are_left(case):
    told = " ".join(blocks(play_script(parse_scenario(case.read_bytes())).log))
    assert [word for word in ("Pain", "Stress", "Threat", "score", "dice") if word in told] == []


def two_episodes():
    return start("ill-harvest", [RUTH]).play(
        "GM: episode -- The road",
        "GM: prepare Ambush {script: ['GM: scene']} -- Dusk.",
        "GM: run Ambush",
        "Ruth: throw d6",
        "Ruth: note Clue -- Mud",
        "Ruth: whisper GM -- I lied.",
        "GM: episode",
        "Ruth: say -- Morning.",
    )


def test_episodes_are_told_together_or_alone_and_without_paperwork():
    log = two_episodes().log
    first = ["## Episode 1: The road", "### Scene 2", "> Dusk."]
    second = ["## Episode 2", "> **Ruth:** Morning."]
    assert blocks(log) == [*first, "> **Ruth whispers to the GM:** I lied.", *second]
    assert blocks(log, Viewer()) == first + second
    assert markdown_recap("T", SeenLog(log, THE_GM), 2).strip().split("\n\n")[1:] == second


def test_a_new_episode_recalls_what_everyone_saw_before_it():
    log = SeenLog(two_episodes().log, THE_GM)
    assert last_break(log, now=0) == 6
    assert [each.text for each in previously(log, 6)] == ["Dusk."]


@pytest.mark.parametrize(
    ("hours", "until"),
    [([1, 2, 29], 2), ([1, 2, 3], 3), ([26, 27, 28], None), ([1, *[29] * 12], None)],
)
def test_a_break_is_recalled_until_play_is_well_under_way(hours, until):
    game = start("ill-harvest", [RUTH])
    for hour in hours:
        step = game.log.propose(game.read("GM: say -- Hm"), game.dice)
        game.log.append(step.entry.but(at=hour * 3600))
    assert last_break(SeenLog(game.log, THE_GM), now=30 * 3600) == until


def test_an_entry_for_others_is_left_out():
    game = start("ill-harvest", [RUTH])
    step = game.log.propose(game.read("GM: say -- Aside"), game.dice)
    game.log.append(step.entry.but(audience=()))
    assert (blocks(game.log), blocks(game.log, Viewer(characters=(0,)))) == (["> Aside"], [])


def test_an_imported_event_that_makes_no_sense_keeps_its_stored_words():
    game = start("ill-harvest", [RUTH])
    entry = game.log.propose(game.read("GM: retire Ruth"), game.dice).entry
    forged = ("conflict-ended/1", {"winners": [7]})
    game.log.append(entry.but(events=(forged,)))
    assert blocks(game.log) == [str(entry.story[0])]
