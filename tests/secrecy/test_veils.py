"""What a player is told of a veiled foe is true, and is no more than each blow did."""

from random import Random

import pytest

from fracas.engine.model.ids import ANYONE, Viewer
from fracas.engine.model.previews import preview
from fracas.engine.model.refusal import Refusal
from fracas.engine.secrecy.player_state import Secrecy
from fracas.lab.at_table import hint
from fracas.view.seen_log import SeenLog
from tests.casts import MARA, RUTH
from tests.secrecy.listening import serving
from tests.store.hosts import in_a_loop
from tests.support import replayed, start

TALL_MAN = {"name": "Tall Man", "npc": True, "cool": "0/7", "blood": "1/8", "pain": 5}
TALL_MAN["traits"] = {"Patient": 2, "Claws": 4}
BARON = {"name": "Baron", "npc": True, "weapon": 2, "withstands": 3, "stress-limit": 1}
DUEL = ["GM: conflict blood Ruth vs Tall", "Ruth: bring Stubborn rolled 6 2 2"]
DUEL += ["Tall: bring Patient rolled 3 3"]
VEILED = {"foe-sheets": "veiled"}


def duel():
    return start("ill-harvest", [RUTH, TALL_MAN], **VEILED).play(*DUEL)


def ambush():
    return start("turbopulp", [MARA, BARON], stress=True, npc_stress=True, **VEILED).play(
        "GM: threat Baron"
    )


def seen(table):
    return table.game.view(table.state, ANYONE)


def told(table):
    log = SeenLog(table.log, ANYONE)
    return [beat.text for beat in log[log.head].story]


def notes(table, line):
    state = seen(table)
    return [note.text for note in preview(table.game, state, table.game.read(state, line)).notes]


def test_the_json_has_status_and_active_dice_alone():
    for table, name, sheet in (
        (duel(), "Tall Man", {"status": "ok", "active": [3, 3]}),
        (ambush(), "Baron", {"status": "ok"}),
    ):
        assert table.game.as_json(seen(table))["characters"][name] == sheet


def test_pain_and_hits_are_told_without_their_totals():
    table = duel().play("Ruth: challenge Tall with 6", "Tall: answer 3 3")
    assert told(table)[1] == "Tall Man took 1 Pain."
    assert table.last.story[1].text == "Tall Man took 1 Pain, making 6."
    table.play("Tall: yield")
    assert notes(table, "Ruth: injure Tall")[0] == (
        "Tall Man’s Blood falls by 1. If it is their last, they fall."
    )
    table.play("Ruth: exhaust Tall")
    assert told(table) == [
        "Ruth Exhausted Tall Man.",
        "The reckoning: everyone with Pain must shed it.",
    ]
    assert table.game.as_json(seen(table))["waiting"] == {"Tall Man": "shed"}
    assert told(table.play("Tall: shed breath")) == ["Tall Man Exhausted themselves."]


def test_a_preview_allows_for_a_trait_that_has_not_been_seen():
    (note,) = notes(duel(), "Ruth: challenge Tall with 6 2")
    assert note.endswith("unless they Exhaust.")


def test_stress_and_conditions_are_told_without_their_limits():
    table = ambush()
    assert notes(table, "Mara: roll Ferocity")[:2] == [
        "Score 6 (Great): 84% to hit; if Strong, give Baron a Condition.",
        "Weak Hit 48%: you deal Baron a blow, and take a blow of unknown Stress.",
    ]
    table.play("Mara: roll Ferocity with 2 rolled 1 10")
    assert told(table)[1:4] == [
        "Baron took 2 Stress.",
        "Baron’s Stress overflowed.",
        "Baron took 1 Condition.",
    ]


def test_a_blow_of_unknown_size_warns_a_hero_whom_an_overflow_would_put_out():
    table = ambush().play("GM: fit concession", "GM: set Mara trait Lucky")
    warning = "take a blow of unknown Stress and are out if it overflows."
    assert notes(table, "Mara: roll Ferocity")[1].endswith(warning)
    table.play("Mara: roll Ferocity rolled 1 10")
    move = table.game.read(seen(table), "Mara: accept")
    last = preview(table.game, seen(table), move).notes[-1]
    assert (last.text, last.warning) == (f"You {warning}", True)


@pytest.mark.parametrize("opening", [duel, ambush])
def test_a_veil_changes_neither_who_is_awaited_nor_what_a_player_may_do(opening):
    for seed in range(40):
        table, random = opening(), Random(seed)
        game = table.game
        while due := game.due(table.state):
            assert game.awaited(seen(table)) == game.awaited(table.state)
            assert game.prompt(seen(table), 0) == game.prompt(table.state, 0)
            offer = random.choice(game.prompt(table.state, due[0]).offers)
            table.play(offer.pick(due[0], random).whole_line(table.state))


def test_a_hint_owns_up_to_its_guess():
    table = ambush()
    assert hint("turbopulp", seen(table).guessed(), 0)[-1] == (
        "This guesses at what is veiled: it takes Baron to be ordinary."
    )
    assert "guess" not in " ".join(hint("turbopulp", table.state, 0))


def test_an_undo_does_not_pass_an_unseen_edit_that_would_redo_its_blow():
    table = duel().play("GM: end for Ruth", "Ruth: exhaust Tall", "GM: set Tall cool 2")
    with pytest.raises(Refusal, match="Only the GM"):
        table.log.propose(table.read("Ruth: undo"), table.dice, Viewer(characters=(0,)))


def test_a_newcomer_does_not_inherit_the_whispers_of_one_who_was_undone():
    table = start("ill-harvest", [RUTH]).play("GM: add Doc", "GM: whisper Doc -- XYZZY")
    log = SeenLog(table.log, Viewer(characters=(1,)))
    assert "XYZZY" in repr(log.between(0, 9))
    table.play("GM: undo 2", "GM: add June")
    assert "XYZZY" not in repr(log.between(0, 9))


@in_a_loop
async def test_a_refusal_cites_a_move_by_the_players_own_number(tmp_path, monkeypatch):
    script = [*DUEL, "GM: whisper GM -- hm", "Ruth: challenge Tall with 2", "Tall: answer 3"]
    script += ["Tall: challenge Ruth with 3"]
    scenario = {"game": "ill-harvest", "characters": [RUTH, TALL_MAN], "script": script}
    async with serving(tmp_path, monkeypatch, scenario) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        assert "on move 5." in (await gm.move("Ruth: answer 2 2")).text
        assert "on move 4." in (await ruth.move("Ruth: answer 2 2")).text


@in_a_loop
async def test_an_export_lacks_a_private_page_that_was_written_over(tmp_path, monkeypatch):
    page = {"title": "Map", "text": "XYZZY", "private": True}
    scenario = {"game": "ill-harvest", "characters": [RUTH], "notebook": [page]}
    async with serving(tmp_path, monkeypatch, scenario) as gm:
        await gm.play("GM: note Map -- A map.", "GM: share Map")
        export = (await (await gm.other(gm.tokens["Ruth"])).get("/export")).text
        assert "A map." in export
        assert "XYZZY" not in export


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("ill-harvest", ["GM: scene", "GM: set Ruth pain 2", "GM: set Ruth pain 0"]),
        ("turbopulp", ["GM: scene", "GM: fit all", "GM: set Ruth luck 1"]),
    ],
)
def test_a_recap_conceals_a_sheet_once_however_many_moves_it_has(game, moves, monkeypatch):
    foes = [{"name": f"Foe {number}", "npc": True} for number in range(5)]
    log = replayed(start(game, ["name: Ruth", *foes]).play(*moves * 3).log)
    veiled, known = [], log.game.secrecy.known
    monkeypatch.setitem(vars(log.game.secrecy), "known", lambda c: veiled.append(c) or known(c))
    assert len(list(SeenLog(log, ANYONE).retold(log.game.recount))) == 9
    assert len(veiled) == len(foes)


def test_a_field_of_the_state_is_private_until_it_is_declared():
    state = ambush().state
    assert state.threat
    seen = Secrecy(public=("conflict",)).conceal(state)
    assert (seen.conflict, seen.threat, seen.obstacles) == (True, 0, ())
