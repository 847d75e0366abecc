"""The people at a table, as everyone is shown them."""

from collections.abc import Container, Iterable
from typing import Any

from fracas.engine.model.state import State
from fracas.store.rows import Seat
from fracas.view.board import Data


class Person(Data, frozen=True):
    name: str  # their own, or failing that "GM" or their characters'
    role: str  # `gm` or `player`
    characters: tuple[str, ...]
    connected: bool


def people_at(
    seats: Iterable[Seat], state: State[Any], connected: Container[str]
) -> tuple[Person, ...]:
    """Return the GM, and then the players in the order of their characters."""
    people = []
    for seat in sorted(seats, key=lambda seat: (seat.role != "gm", seat.characters, seat.name)):
        if seat.role in ("gm", "player"):
            played = tuple(c.name for c in state.cast if c.id in seat.characters and not c.npc)
            unnamed = "GM" if seat.role == "gm" else ", ".join(played) or "Player"
            people.append(Person(seat.name or unnamed, seat.role, played, seat.id in connected))
    return tuple(people)
