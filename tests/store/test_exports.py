"""Whatever a table writes, it reads; and whatever it reads, it opens."""

import json
from pathlib import Path

import pytest

from fracas.engine import limits
from fracas.scenario.files import ScenarioError
from fracas.table.export.files import read_export, write_export
from tests.servers import ApiTable
from tests.support import start

KEPT = (Path(__file__).parent / "formats" / "export-1-ill-harvest.json").read_text("utf-8")


def fault_in(text):
    with pytest.raises(ScenarioError) as caught:
        read_export(text.encode())
    return caught.value.line, caught.value.message


@pytest.mark.parametrize(
    ("old", "new", "option", "value"),
    [
        ('"spoils":"one"', '"plunder":"one"', "spoils", "one"),
        ('"spoils":"one"', '"spoils":"everything"', "spoils", "one"),
        ('"question-dice":4', '"question-dice":5000', "question-dice", limits.DICE),
        ('"question-dice":4', '"question-dice":0', "question-dice", 1),
        ('"ruled/1",{"option":"', '"ruled/1",{"option":"old-', "question-dice", 4),
    ],
)
def test_an_option_that_has_been_renamed_or_narrowed_locks_no_table_out(old, new, option, value):
    assert old in KEPT
    log = read_export(KEPT.replace(old, new).encode()).log
    assert log.state.options[option] == value
    assert log.state.characters == read_export(KEPT.encode()).log.state.characters


def test_an_export_in_a_markdown_fence_is_read():
    fenced = read_export(f"```json\n{KEPT}```\n".encode())
    assert fenced.log.records == read_export(KEPT.encode()).log.records


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("\n]}", ",\n]}", KEPT.count("\n") - 1, "no comma after the last"),
        ("\n]}", "\n],}", KEPT.count("\n"), "no comma after the last"),
        ('"XYZZY"}', '"XYZZY",}', 1, "no comma after the last"),
        ('"auto-gm":false}', '"auto-gm":false, }', 2, "no comma after the last"),
        ('{"seq":2,', '// a note\n{"seq":2,', 4, "no comment"),
        ('{"seq":2,', '{"seq":2, /* a note */', 4, "no comment"),
        ('{"seq":2,', '{"seq":two,', 4, "is not JSON"),
        ('{"format"', 'Here it is:\n{"format"', 1, "“Here it is:” is not JSON"),
    ],
)
def test_a_slip_in_an_export_is_named_with_its_line(old, new, line, cause):
    found, message = fault_in(KEPT.replace(old, new, 1))
    assert (found, cause in message) == (line, True), message


def test_an_export_cut_anywhere_says_so():
    for end in range(200, len(KEPT) - 2, 97):
        assert "it is cut off" in fault_in(KEPT[:end])[1]


def test_any_edit_of_an_entry_is_refused_or_opens(shared_server):
    game = start("ill-harvest", ["name: Ruth"]).play(
        "Ruth: say -- A", "Ruth: undo", "Ruth: say -- B"
    )
    kept, opened = json.loads(write_export(game.log, {})), 0
    edits = [{"who": who} for who in (None, -9, 0, 7)] + [
        {"at": -1},
        {"retracts": 9},
        {"moves": [9]},
    ]
    edits += [{"kind": kind} for kind in ("move", "undo", "pause", "seats")]
    edits += [{"story": [{"text": "", "dice": [-1, 10**30], "sides": 0}]}, {"story": []}]
    for seq, edit in ((seq, edit) for seq in range(4) for edit in edits):
        entries = [each | edit if each["seq"] == seq else each for each in kept["entries"]]
        made = shared_server.http.post("/api/tables", json=kept | {"entries": entries})
        if made.status_code == 422:
            continue
        table = ApiTable(shared_server, made.json()["id"], made.json()["seats"])
        replies = [table.page(), table.page(seat="Ruth"), table.page("/recap"), table.get("/log")]
        assert [reply.status_code for reply in replies] == [200] * 4, (seq, edit)
        opened += 1
    assert 0 < opened < 4 * len(edits)


@pytest.mark.slow
def test_the_largest_cast_is_exported_and_imported():
    traits = {f"{'🎲' * 76}{n}": 1 for n in range(limits.LIST)}
    cast = [
        {"name": f"C{n}", "notes": "," * limits.TEXT, "traits": traits}
        for n in range(limits.CHARACTERS)
    ]
    log = start("ill-harvest", cast).log
    assert read_export(write_export(log, {})).log.state == log.state


@pytest.mark.slow
def test_an_export_of_over_64_mb_imports(shared_server):
    game = start("ill-harvest", ["name: Ruth"])
    move = game.read(f"Ruth: say -- {'🎲' * limits.TEXT}")
    while game.log.size < 65_000_000:
        game.run.take(game.log.propose(move, game.dice))
    made = shared_server.http.post("/api/tables", content=write_export(game.log, {}))
    table = ApiTable(shared_server, made.json()["id"], made.json()["seats"])
    assert table.state()["seq"] == game.log.head


def test_a_table_is_full_before_its_export_is_too_large(monkeypatch):
    game = start("ill-harvest", ["name: Ruth"]).play("Ruth: say -- 🎲")
    secrets = dict.fromkeys(range(limits.CHARACTERS), "🎲" * limits.TEXT)
    besides = len(write_export(game.log, secrets)) - game.log.size
    assert (
        limits.LOG_BYTES + limits.LOG_RESERVE + besides + 10_000_000 + limits.PICTURES_BYTES * 4 / 3
        < limits.EXPORT_BYTES
    )
    monkeypatch.setattr(limits, "LOG_BYTES", game.log.size - 1)
    assert "Save the cast" in game.refuse("Ruth: say -- more", "table-full")


@pytest.mark.parametrize("name", ["Ruth", "Doc"], ids=["in the fight", "outside it"])
def test_damage_that_a_later_move_hides_is_refused_since_an_undo_would_return_to_it(name):
    game = start("ill-harvest", ["name: Ruth", "name: Sam", "name: Doc"])
    game.play("GM: conflict cool Ruth vs Sam", f"GM: set {name} pain 7", f"GM: set {name} pain 0")
    export = json.loads(write_export(game.log, {}))
    export["entries"][2]["events"][0][1]["sheet"]["dead"] = True  # with Blood left
    assert fault_in(json.dumps(export))[1] == "This export is damaged at entry 2."
