"""Each game's part of the lab."""

from functools import cache
from typing import Any

from fracas.engine.log.log import Log
from fracas.engine.model.game import Game
from fracas.engine.text import listed
from fracas.lab import variants
from fracas.lab.kit import Kit
from fracas.lab.menu import own_part
from fracas.lab.reports.finding import Finding, LabError
from fracas.lab.settings import LabSettings
from fracas.plugins import games


def kit_of(name: str) -> Kit[Any]:
    """A game's own kit, a variant's from its base's, or else one from the rules alone."""
    return _kit(games()[name])


@cache  # by the game, since a designer's file may be loaded again under the same name
def _kit(game: Game[Any]) -> Kit[Any]:
    own: Kit[Any] | None = own_part(game, "kit")
    if own:
        return own
    if not game.base:
        return Kit(game)
    return variants.kit_for(game, _kit(game.original))


def analyse(name: str, log: Log[Any], settings: LabSettings) -> Finding:
    """Run one of the analyses that only some games have."""
    game = log.game
    analyses = kit_of(game.name).analyses
    if name in analyses:
        return analyses[name](log, settings)
    others = listed([*analyses, "simulate", "compare", "sweep"], "or")
    if name in kit_of(game.original.name).analyses:
        raise LabError(
            f"{name} knows only the rules of {game.original.title}, so its answer would not be "
            f"true of {game.title}. Try {others}."
        )
    raise LabError(f"There is no {name[:40]} for {game.title}. Try {others}.")
