"""Reading and checking a scenario."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from fracas.engine import limits
from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice, TypedDice
from fracas.engine.model.events import Opened
from fracas.engine.model.game import Game, Play
from fracas.engine.shared_verbs import add_character
from fracas.engine.sheets.document import Caution, Document
from fracas.engine.sheets.kinds import Flag, Invalid, Number, Ratings, described, inside, key_form
from fracas.plugins import find_game, games
from fracas.scenario.files import ScenarioError, check_size, read_bytes
from fracas.scenario.formats import read_file
from fracas.scenario.nodes import Node
from fracas.scenario.papers import PAPERS, Written, lay_out, read_papers
from fracas.scenario.scripts import ScriptLine, read_script
from fracas.scenario.solo.plans import PLANS, Adventure, Lesson, read_plan

SEED = Number(-(2**63), 2**63 - 1)
_KEYS = ("game", "title", "rules", "seed", "characters", *PAPERS, "script", "expect", "real-dice")


@dataclass(frozen=True)
class Scenario:
    game: Game[Any]
    title: str = ""
    rules: Mapping[str, Any] = field(default_factory=dict)
    characters: tuple[Any, ...] = ()
    seed: int | None = None
    script: tuple[ScriptLine, ...] = ()
    expect: Mapping[str, Any] | None = None
    warnings: tuple[Caution, ...] = ()
    papers: Written = field(default_factory=dict)
    is_cast: bool = False  # it came from a spreadsheet
    solo: Lesson | Adventure | None = None
    difficulty: str = ""  # the one that a player chose; else an adventure's first
    history: Log[Any] | None = None  # what a table played, in place of a cast and a script
    own_rules: Mapping[str, Any] | None = None  # the file's, once the lab has changed them

    def opening(self) -> Play[Any]:
        """The start of play: every option spelled out, and the cast."""
        game = self.game
        play = Play(game, game.state(game.options()), TypedDice(()))
        with inside("rules"):
            play.emit(Opened(self.title, game.options.read(self.rules).written()))
        for index, sheet in enumerate(self.characters):
            with inside("characters"), inside(index, _whose(sheet, index)):
                add_character(play, "", sheet)
        lay_out(play, self.papers)
        game.consequences.begin(play)
        return play

    def seeded(self, seed: int) -> "Scenario":
        """This scenario, with a seed if it has none of its own."""
        return replace(self, seed=seed) if self.seed is None else self

    def dice(self) -> RandomDice:
        """For rolls that the script does not give."""
        return RandomDice(Random(self.seed))


def _whose(sheet: object, index: int) -> str:
    pairs = sheet.items() if isinstance(sheet, Mapping) else ()
    names = [value for key, value in pairs if key_form(str(key)) == "name" and value]
    return described(names[0]) if names else f"Character {index + 1}"


def load_scenario(path: Path) -> Scenario:
    return parse_scenario(read_bytes(path), path.name)


def parse_scenario(data: bytes, name: str = "", content_type: str = "") -> Scenario:
    """A scenario from YAML or JSON, or a cast from CSV or a workbook."""
    check_size(data)
    return read_scenario(read_file(data, name, content_type))


def read_scenario(document: Document) -> Scenario:
    """Check a scenario's keys, options and sheets. Its script is checked by playing it."""
    given = Node(document.value, document).fields((*_KEYS, *PLANS))
    scenario = _scenario(given)
    try:
        scenario.opening()
    except Invalid as fault:
        typed = tuple(given[key].path[0] if key in given else key for key in fault.path[:1])
        raise ScenarioError(fault.message, document.line(typed + fault.path[1:])) from None
    found = [*document.warnings, *_doubts(scenario, given["characters"])]
    warnings = found[: limits.WARNINGS]
    if more := len(found) - len(warnings):
        warnings.append(Caution(f"Warnings that are not shown: {more:,}."))
    return replace(scenario, warnings=tuple(warnings), is_cast=document.is_cast)


def _doubts(scenario: Scenario, cast: Node) -> Iterator[Caution]:
    kinds = {key_form(name): key.kind for name, key in scenario.game.keys.items()}
    for index, sheet in enumerate(scenario.characters):
        for key, value in (sheet or {}).items():
            if isinstance(kind := kinds.get(key_form(str(key))), Ratings):
                line = cast.document.line((*cast.path, index, key))
                yield from (Caution(doubt, line) for doubt in kind.doubts(value))


def _scenario(given: Mapping[str, Node]) -> Scenario:
    if not given["game"].is_given:
        how = f"Say which game this is, with “game: {'” or “game: '.join(games())}”."
        raise ScenarioError(how, given["game"].line)
    game, seed, expect = given["game"].read(find_game), given["seed"], given["expect"]
    sheets = (each.value for each in given["characters"].items("name"))
    if not isinstance(expect.value, Mapping | None):
        raise expect.fault(f"Expected “key: value” pairs, but found {described(expect.value)}.")
    # An option names itself in a fault, which needs no other label.
    options = given["rules"]._replace(label="").read(game.options.read)
    if given["real-dice"].value is not None:
        options = options.but(real_dice=given["real-dice"].read(Flag().read))
    return Scenario(
        game,
        title=given["title"].name(),
        rules=options.written(),
        characters=tuple({"name": each} if isinstance(each, str) else each for each in sheets),
        seed=None if seed.value is None else seed.read(SEED.read),
        script=read_script(given["script"]),
        expect=expect.value,
        papers=read_papers(given),
        solo=read_plan(given),
    )
