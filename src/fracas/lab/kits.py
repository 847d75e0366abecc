"""Each game's part of the lab."""

from typing import Any

from fracas.engine.log.log import Log
from fracas.lab.finding import Asked, Finding, LabError
from fracas.lab.ill_harvest import kit as ill_harvest
from fracas.lab.kit import Kit
from fracas.lab.turbopulp import kit as turbopulp

KITS: dict[str, Kit[Any]] = {kit.game.name: kit for kit in (ill_harvest.KIT, turbopulp.KIT)}


def analyse(name: str, log: Log[Any], asked: Asked) -> Finding:
    """Run one of the analyses that only some games have."""
    analyses = KITS[log.game.name].analyses
    if name not in analyses:
        others = ", ".join([*analyses, "simulate"])
        raise LabError(f"There is no {name} for {log.game.title}. Try {others} or sweep.")
    return analyses[name](log, asked)
