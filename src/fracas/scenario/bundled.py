"""The scenarios that come with the installed games."""

import logging
import os
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from fracas.engine.model.game import Game
from fracas.plugins import folder_of, games
from fracas.scenario.adventures.scenario_file import SCENARIO_FILE
from fracas.scenario.files import decode
from fracas.scenario.reading import Scenario, load_scenario
from fracas.scenario.solo.plans import Lesson, Quest


class Bundled(NamedTuple):
    name: str
    blurb: str  # the comment at the top of the file
    text: str
    scenario: Scenario
    file: Path

    def read_as(self, game: str) -> Scenario:
        """Return the scenario as a variant plays it, read again for the variant's defaults."""
        if game in ("", self.scenario.game.name):
            return self.scenario
        return load_scenario(self.file, game)


@cache
def bundled() -> dict[str, Bundled]:
    found: dict[str, Bundled] = {}
    for game in games().values():
        for each in _files(game, "*.yaml", f"*/{SCENARIO_FILE}"):
            name = f"{game.name}-{each.name}" if each.name in found else each.name
            found[name] = each._replace(name=name)
    return found


def bundled_for(game: Game[Any]) -> list[Bundled]:
    """Return a game's own scenarios, and then those of the game that it varies."""
    own = [each for each in bundled().values() if each.scenario.game is game]
    return own + bundled_for(game.base) if game.base else own


def is_bundled(file: Path) -> bool:
    """Whether a command's FILE is a bundled name. A file or a folder of that name comes first."""
    return not os.access(file, os.F_OK) and str(file) in bundled()


@cache
def lessons(game: Game[Any]) -> list[Scenario]:
    """Return a game's lessons, in the order of their files' names."""
    found = (each.scenario for each in _files(game, "lessons/*.yaml"))
    return [each for each in found if each.game is game and isinstance(each.solo, Lesson)]


def quests(game: Game[Any]) -> list[Bundled]:
    """Return a game's quests, the longest first."""
    plans = (
        (each, each.scenario.solo) for each in bundled().values() if each.scenario.game is game
    )
    fights = {each.name: len(plan.fights) for each, plan in plans if isinstance(plan, Quest)}
    return [bundled()[name] for name in sorted(fights, key=lambda name: -fights[name])]


def _files(game: Game[Any], *patterns: str) -> Iterator[Bundled]:
    folder = folder_of(game, "scenarios")
    files = [file for pattern in patterns for file in folder.glob(pattern)] if folder else []
    for file in sorted(files):
        try:
            yield _read(file.parent.name if file.name == SCENARIO_FILE else file.stem, file)
        except Exception as fault:  # it runs a plug-in’s code, and must stop no other game
            logging.getLogger("fracas").warning("%s is left out. %s", file, fault)


def _read(name: str, file: Path) -> Bundled:
    scenario, text = load_scenario(file), decode(file.read_bytes())
    comment = takewhile(lambda line: line.startswith("#"), text.splitlines())
    return Bundled(name, " ".join(line.lstrip("# ") for line in comment), text, scenario, file)
