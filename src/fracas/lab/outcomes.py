"""What can be counted in a conflict of any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.state import S, State
from fracas.engine.text import listed
from fracas.lab.wording import share

FIRST_SIDE = "the side named first"  # in a label; a report puts their names in its place


class Measure(NamedTuple):
    label: str
    rate: bool = False  # it is 0 or 1 for each fight
    result: bool = False  # it is one more way to say who won
    toll: bool = False  # in a campaign, what befalls between fights adds to it

    def weight(self, change: float, largest: float) -> float:
        """Return a change relative to the figure's size, with a floor so that trifles rank low."""
        return change / max(largest, 0.25 if self.rate else 1)


class Lead(NamedTuple):
    """A cheap way to tell who is ahead."""

    # From a fight's first state and a later one: above 0 if the first side is. None in mid-move.
    margin: Callable[[Any, Any], int | None]
    meaning: str


MEASURES = {
    "players_won": Measure("The players win", rate=True),
    "npcs_won": Measure("The GM’s characters win", rate=True, result=True),
    "drawn": Measure("A draw", rate=True),
    "unfinished": Measure("It is called off as endless", rate=True),
    "moves": Measure("Moves"),
}


def side_called(state: State[Any], side: Sequence[Id]) -> str:
    is_everyone = len(side) > 2 and set(side) == {each.id for each in state.cast if not each.npc}
    return "the players" if is_everyone else listed(map(state.name, side)) or FIRST_SIDE


def players_in(state: State[Any], side: Sequence[Id]) -> list[Id]:
    return [who for who in side if who >= 0 and not state.characters[who].npc]


def players_side(state: State[Any], sides: Sequence[Sequence[Id]]) -> Sequence[Id]:
    """The side whose wins count as the players': the first of those with the most of them."""
    return max(sides, key=lambda side: len(players_in(state, side)), default=())


def measure(game: Game[S], side: Sequence[Id], end: S, moves: int) -> dict[str, float]:
    over = not game.due(end)
    winners = (game.winners(end) or ()) if over else ()
    return {
        "players_won": any(who in side for who in winners),
        "npcs_won": len(players_in(end, winners)) < len(winners),
        "drawn": over and not winners,
        "unfinished": not over,
        "moves": moves,
    }


def danger(means: Mapping[str, float]) -> str:
    return f"The GM’s characters win {share(means['npcs_won'])} of them."
