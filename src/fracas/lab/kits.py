"""Each game's part of the lab."""

from functools import cache
from importlib import import_module
from typing import Any

from fracas.engine.log.log import Log
from fracas.lab.kit import Kit
from fracas.lab.reports.finding import Asked, Finding, LabError
from fracas.plugins import games, package_of


@cache
def kit_of(game: str) -> Kit[Any]:
    kit: Kit[Any] = import_module(f"{package_of(games()[game])}.lab.kit").KIT
    return kit


def analyse(name: str, log: Log[Any], asked: Asked) -> Finding:
    """Run one of the analyses that only some games have."""
    analyses = kit_of(log.game.name).analyses
    if name not in analyses:
        others = ", ".join([*analyses, "simulate"])
        raise LabError(f"There is no {name} for {log.game.title}. Try {others} or sweep.")
    return analyses[name](log, asked)
