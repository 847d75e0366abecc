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
from fracas.engine.sheets.kinds import (
    Invalid,
    Name,
    Number,
    Ratings,
    described,
    entries,
    inside,
    key_form,
)
from fracas.plugins import find_game, games
from fracas.scenario.files import ScenarioError, check_size, read_bytes
from fracas.scenario.formats import read_file
from fracas.scenario.papers import lay_out
from fracas.scenario.scripts import ScriptLine, read_script
from fracas.scenario.solo.plans import PLANS, Adventure, Lesson, read_plan

SEED = Number(-(2**63), 2**63 - 1)
_PAPERS = ("notebook", "scenes")
_KEYS = (
    "game",
    "title",
    "rules",
    "seed",
    "characters",
    *_PAPERS,
    "script",
    "expect",
    "real-dice",
    *PLANS,
)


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
    notebook: object = None
    scenes: object = None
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
        lay_out(play, self.notebook, self.scenes)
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
    typed: dict[str, str] = {}  # each key as the file spells it
    try:
        given = {}
        for key, typed[key], value in entries(document.value, _KEYS, "key"):
            given[key] = value
        scenario = _scenario(given, document, typed.get("script", ""))
        scenario = replace(scenario, solo=read_plan(given, document, typed))
        scenario.opening()
    except Invalid as fault:
        path = tuple(typed.get(str(key), key) for key in fault.path[:1]) + fault.path[1:]
        raise ScenarioError(fault.message, document.line(path)) from None
    found = [*document.warnings, *_doubts(scenario, document, typed.get("characters", ""))]
    warnings = found[: limits.WARNINGS]
    if more := len(found) - len(warnings):
        warnings.append(Caution(f"Warnings that are not shown: {more:,}."))
    return replace(scenario, warnings=tuple(warnings), is_cast=document.is_cast)


def _doubts(scenario: Scenario, document: Document, cast_key: str) -> Iterator[Caution]:
    kinds = {key_form(name): key.kind for name, key in scenario.game.keys.items()}
    for index, sheet in enumerate(scenario.characters):
        for key, value in (sheet or {}).items():
            if isinstance(kind := kinds.get(key_form(str(key))), Ratings):
                line = document.line((cast_key, index, key))
                yield from (Caution(doubt, line) for doubt in kind.doubts(value))


def _scenario(given: dict[str, Any], document: Document, script_key: str) -> Scenario:
    if "game" not in given:
        raise Invalid(f"Say which game this is, with “game: {'” or “game: '.join(games())}”.")
    with inside("game", "game"):
        game = find_game(given["game"])
    with inside("title", "title"):
        title = Name().read(given["title"]) if given.get("title") else ""
    with inside("seed", "seed"):
        seed = None if given.get("seed") is None else SEED.read(given["seed"])
    with inside("rules"):
        rules = game.options.read(given.get("rules")).written()
    if given.get("real-dice") is not None:
        with inside("real-dice"):
            rules["real-dice"] = game.options.read({"real-dice": given["real-dice"]}).real_dice
    with inside("characters", "characters"):
        characters = _sheets(given.get("characters"))
    with inside("script", "script"):
        script = read_script(given.get("script"), document, (script_key,))
    with inside("expect", "expect"):
        if not isinstance(expect := given.get("expect"), Mapping | None):
            raise Invalid(f"Expected “key: value” pairs, but found {described(expect)}.")
    papers: dict[str, Any] = {key: given.get(key) for key in _PAPERS}
    return Scenario(game, title, rules, characters, seed, script, expect, **papers)


def _sheets(characters: object) -> tuple[Any, ...]:
    if not isinstance(characters, list | None):
        raise Invalid(
            f"Expected a list, each starting “- name:”, but found {described(characters)}."
        )
    return tuple({"name": each} if isinstance(each, str) else each for each in characters or ())
