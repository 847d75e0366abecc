"""Each game's part of the lab."""

from dataclasses import replace
from functools import cache
from typing import Any

from fracas.engine.log.log import Log
from fracas.lab.kit import Kit
from fracas.lab.menu import own_part
from fracas.lab.reports.finding import Finding, LabError
from fracas.lab.settings import LabSettings
from fracas.plugins import games

_MOST_MOVES_IN_A_VARIANT = 2_000


@cache
def kit_of(name: str) -> Kit[Any]:
    """A game's own kit, or what serves a variant of its base's, or one from the rules alone."""
    game = games()[name]
    own: Kit[Any] | None = own_part(game, "kit")
    if own:
        return own
    if not game.base:
        return Kit(game)
    # Solvers know only the base's rules. Habits, staging and measures go through `decide`.
    base = kit_of(game.base.name)
    return replace(
        base,
        game=game,
        analyses={},
        bots={bot: make for bot, make in base.bots.items() if bot != "best"},
        most_moves=base.most_moves or _MOST_MOVES_IN_A_VARIANT,
        adviser=None,
        estimator=None,
    )


def analyse(name: str, log: Log[Any], settings: LabSettings) -> Finding:
    """Run one of the analyses that only some games have."""
    analyses = kit_of(log.game.name).analyses
    if name not in analyses:
        others = ", ".join([*analyses, "simulate", "compare"])
        raise LabError(f"There is no {name[:40]} for {log.game.title}. Try {others} or sweep.")
    return analyses[name](log, settings)
