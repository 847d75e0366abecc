"""The scenarios that come with the installed games."""

import logging
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from fracas.plugins import folder_of, games
from fracas.scenario.files import decode
from fracas.scenario.reading import Scenario, parse_scenario


class Bundled(NamedTuple):
    name: str
    blurb: str  # the comment at the top of the file
    text: str
    scenario: Scenario


@cache
def bundled() -> dict[str, Bundled]:
    found: dict[str, Bundled] = {}
    for game in games().values():
        folder = folder_of(game, "scenarios")
        for file in sorted(folder.glob("*.yaml")) if folder else ():
            name = f"{game.name}-{file.stem}" if file.stem in found else file.stem
            try:
                found[name] = _read(name, file.read_bytes())
            except Exception as fault:  # it runs a plug-in’s code, and must stop no other game
                logging.getLogger("fracas").warning("%s is left out. %s", file, fault)
    return found


def _read(name: str, data: bytes) -> Bundled:
    scenario, text = parse_scenario(data), decode(data)
    scenario.opening()
    comment = takewhile(lambda line: line.startswith("#"), text.splitlines())
    return Bundled(name, " ".join(line.lstrip("# ") for line in comment), text, scenario)
