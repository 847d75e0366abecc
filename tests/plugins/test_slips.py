"""An author's slip is named, with its game, and costs no table anything."""

import json
from pathlib import Path

import pytest

from tests.servers import Server, fracas
from tests.support import ROOT

CODE = (ROOT / "examples/standoff/standoff/__init__.py").read_text(encoding="utf-8")
CAST = {"game": "slip", "characters": [{"name": "A"}, {"name": "B", "npc": True}]}
RAISES = ("    (face,) = roll", "    1 / 0\n    (face,) = roll")


@pytest.fixture
def slip(site):
    def install(right, wrong):
        assert CODE.count(right) == 1
        code = CODE.replace(right, wrong).replace('game(\n    "standoff"', 'game(\n    "slip"')
        site.install("slip", code)
        Path("s.json").write_text(json.dumps(CAST | {"script": "GM: standoff"}))

    return install


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("@dataclass(frozen=True)\nclass Gun", "class Gun", "Gunslinger needs @dataclass"),
        ("(frozen=True)\nclass Began", "\nclass Began", "Began needs @dataclass(frozen=True)"),
        ('{"turn": "to', '{"go": "to', "“aim” is for “turn”, which `waits` lacks"),
        ('@verb("aim"', '@verb("undo"', "has the verb “undo” already"),
        ('"ended/1"', '"added/1"', "has the event “added/1” already"),
        ('"rolled/1": Rolled, ', "", "emits Rolled, which `events` lacks"),
        ('{"rounds_left"', '{"waiting"', "`shown` gives “waiting”"),
        (*RAISES, "ZeroDivisionError"),
    ],
)
def test_the_terminal_names_it(right, wrong, told, slip):
    slip(right, wrong)
    said = fracas("play", "s.json", typed="aim\n", status=2)
    assert "The game “slip”" in said
    assert told in said


def test_a_verb_that_raises_is_found_by_its_line(slip):
    slip(*RAISES)
    line = f"__init__.py, line {CODE[: CODE.index(RAISES[0])].count(chr(10)) + 1}"
    assert line in fracas("check", "slip", status=1)
    assert line in fracas("simulate", "s.json", "-n", 400, "--workers", 2, status=2)


def test_a_game_that_nobody_can_start_fails_the_check(slip):
    slip("len(state.cast) > 1", "False")
    assert "Nobody is offered anything" in fracas("check", "slip", status=1)


def test_the_web_table_names_it_and_plays_on(slip, tmp_path):
    slip(*RAISES)
    # Not in a `with`, which allows no traceback: the host's log is where this one belongs.
    server = Server(tmp_path / "fracas.db").__enter__()
    try:
        table = server.table(CAST)
        table.play("GM: standoff rolled 6 5 3 1")
        before = table.state()
        reply = table.move("A: aim")
        assert "The game “slip” has a fault" in reply.json()["error"]["message"]
        assert reply.headers["connection"] == "close"
        assert table.state() == before
        assert table.play("A: stare at B with 5")["waiting"] == {"B": "turn"}
    finally:
        server.stop()
