"""What can be counted in a conflict of any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.state import S, State
from fracas.engine.text import listed

FIRST_SIDE = "the side named first"  # in a label; a report puts their names in its place


class Measure(NamedTuple):
    label: str
    rate: bool = False  # it is 0 or 1 for each fight
    result: bool = False  # it is one more way to say who won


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


def measure(game: Game[S], end: S, moves: int) -> dict[str, float]:
    over = not game.due(end)
    winners = (game.winners(end) or ()) if over else ()
    is_npc = [who < 0 or end.characters[who].npc for who in winners]
    return {
        "players_won": not all(is_npc),
        "npcs_won": any(is_npc),
        "drawn": over and not winners,
        "unfinished": not over,
        "moves": moves,
    }


def danger(means: Mapping[str, float]) -> str:
    return (
        f"The players win about {means['players_won']:.0%} of such fights, and the GM’s "
        f"characters {means['npcs_won']:.0%}."
    )
