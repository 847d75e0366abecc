"""An author's slip is named, with its game, and costs no table anything."""

import json
from pathlib import Path

import pytest

from tests.servers import Server, fracas
from tests.sizes import sized
from tests.support import ROOT

CODE = (ROOT / "examples/standoff/standoff/__init__.py").read_text(encoding="utf-8")
CAST = {"game": "slip", "characters": [{"name": "A"}, {"name": "B", "npc": True}]}
RAISES = ("    (face,) = roll", "    1 / 0\n    (face,) = roll")

FIRE = "“fire at {target} with {dice}” needs a function of (play, who, target, dice)"


def some(slips):
    """Each slip costs an import of Fracas, so the quick set takes every sixth."""
    return slips[:: sized(6, 1)]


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
    some(
        [
            ("@dataclass(frozen=True)\nclass Gun", "class Gun", "Gunslinger needs @dataclass"),
            ("(frozen=True)\nclass Began", "\nclass Began", "Began needs @dataclass(frozen=True)"),
            ('{"turn": "to', '{"go": "to', "“aim” is for “turn”, which the game never waits for"),
            ('@verb("aim"', '@verb("undo"', "has the verb “undo” already"),
            ('"ended/1"', '"added/1"', "has the event “added/1” already"),
            ('"rolled/1": Rolled, ', "", "emits Rolled, which `events` lacks"),
            ('{"rounds_left"', '{"waiting"', "`shown` gives “waiting”"),
            (*RAISES, "ZeroDivisionError"),
            ('by="gm"', "by=GM", 'takes by="character" or by="gm"'),
            ("verbs=[", "verbs=[offers, ", "offers is in `verbs`, so it needs @verb"),
            ("def fire(play: Play[Street], who: int, target", "def fire(play, who, foe", FIRE),
            (
                "fire at {target} with {dice}",
                "fire at {target} [with {dice}]",
                "target, dice=None)",
            ),
            ("target=SOMEONE,\n    dice", "target=int,\n    dice", "the slot “target” needs"),
            ("rounds: int = option(", "rounds: int = max(8, 9)  # (", "Rules.rounds needs option("),
            ("option(8,", "option(80,", "the default of “rounds” does not fit"),
            ("sheet_key(3,", "sheet_key(30,", "the default of “grit” does not fit"),
            (': "turn"}', ': "tunr"}', "`awaited` gives “tunr”, which `waits` lacks"),
        ]
    ),
)
def test_the_terminal_names_it(right, wrong, told, slip):
    slip(right, wrong)
    said = fracas("play", "s.json", typed="aim\n", status=2)
    assert "The game “slip”" in said
    assert told in said


@pytest.mark.slow
def test_a_verb_that_raises_is_found_by_its_line(slip):
    slip(*RAISES)
    line = f"__init__.py, line {CODE[: CODE.index(RAISES[0])].count(chr(10)) + 1}"
    assert line in fracas("check", "slip", status=1)
    assert line in fracas("simulate", "s.json", "-n", 400, "--workers", 2, status=2)


@pytest.mark.parametrize("words", [("check", "slip"), ("run", "s.json")])
def test_a_game_that_cannot_be_loaded_is_found_by_its_line_and_told_once(words, slip):
    slip("option(8,", "optoin(8,")
    line = CODE[: CODE.index("option(8,")].count("\n") + 1
    assert fracas(*words, status=2).count(f"(slip, line {line}) cannot be loaded") == 1


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    some(
        [
            ("who == GM and", "False and", "Nobody is offered anything"),
            ('Offer(aim, "Aim")', "aim", "`offers` must give each as Offer"),
            (
                '"turn"} if state.order else {}',
                '"turn"} if state.order else None',
                "`awaited` gives None",
            ),
            ("winners=lambda state: state.winners", 'winners=lambda s: ["A"]', "not a list of ids"),
            ("standoff, aim, ", "standoff, ", "“Aim” is for a verb that `verbs` lacks"),
            ('"Fire", {"target": foes, ', '"Fire", {', "“Fire” has no choice for `target`"),
            ('"Fire", {"target"', '"Fire", {"foe"', "“Fire” fills `foe`"),
            ('"Fire", {"target": foes', '"Fire", {"target": [0]', "needs a OneOf"),
            ('yield Note(f"You flinch', 'return Note(f"You flinch', "`yield` each line as a Note"),
        ]
    ),
)
def test_the_check_names_it(right, wrong, told, slip):
    slip(right, wrong)
    assert told in fracas("check", "slip", status=1)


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
