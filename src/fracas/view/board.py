"""The kinds of value with which a game describes its board and its sheets.

The browser, the terminal and Discord each draw these. A `style` names classes for the game's
stylesheet. `web/static/table/board.js` reads the same names, less any field that has its default.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct

from fracas.engine.model.dice import Faces
from fracas.engine.model.game import Game
from fracas.engine.model.state import State


class Data(Struct, frozen=True, omit_defaults=True, gc=False):
    """Plain data, which is quick to compare and to write as JSON."""


class _Fact(Data, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Stat(_Fact, frozen=True):
    """A figure with its name, such as Cool 3."""

    label: str
    value: int | str
    style: str = ""


class Meter(_Fact, frozen=True):
    """A row of `full` boxes, of which `now` are filled."""

    label: str
    now: int
    full: int
    style: str = ""
    note: str = ""


class Tag(_Fact, frozen=True):
    """A word on how someone stands, such as `winded`."""

    text: str
    style: str = ""


class Words(_Fact, frozen=True):
    text: str
    style: str = ""


class Dice(_Fact, frozen=True):
    faces: Faces
    sides: int
    label: str = ""


Fact = Stat | Meter | Tag | Words | Dice


class Figure(Data, frozen=True):
    """Someone or something on the table."""

    name: str
    picture: str = ""
    facts: tuple[Fact, ...] = ()
    hand: Dice | Meter | None = None  # what the eye should find first
    doing: str = ""
    awaited: bool = False
    fallen: bool = False
    harm: int = 0  # any number that rises when they are hit
    style: str = ""


class Side(Data, frozen=True):
    """A viewer's own side lies below the middle. For anyone else, the `near` one does."""

    key: str
    label: str
    figures: tuple[Figure, ...]
    near: bool = False


class Middle(Data, frozen=True):
    """What lies between the sides: a Challenge, a roll or a result."""

    style: str
    facts: tuple[Fact, ...]
    key: str = ""  # a new one is seen to arrive


class Item(Data, frozen=True):
    """One of a list, such as a Trait. Its `state` is a word such as `used` or `marked`."""

    name: str
    value: int | str = ""
    state: str = ""
    tag: str = ""


class Listing(Data, frozen=True):
    label: str
    items: tuple[Item, ...]
    style: str = "traits"


class Sheet(Data, frozen=True):
    name: str
    picture: str = ""
    notes: str = ""
    tags: tuple[Tag, ...] = ()
    stats: tuple[Stat | Meter | Dice, ...] = ()
    lists: tuple[Listing, ...] = ()
    ledger: tuple[Stat, ...] = ()  # a line each
    veiled: bool = False
    fallen: bool = False
    offstage: bool = False  # the table keeps it folded away, for the GM
    style: str = ""


class Board(Data, frozen=True):
    heading: str
    sides: tuple[Side, ...]
    stakes: str = ""
    middle: Middle | None = None
    pools: tuple[Stat, ...] = ()
    order: tuple[str, ...] = ()  # of turns
    gm_hint: str = ""
    # `AudienceView.board` fills these in, for every game.
    scene: str = ""  # its name
    present: tuple[str, ...] = ()  # the names of those who are in it
    fighting: bool = False
    passing: Middle | None = None  # between fights, it is shown for a moment as it is rolled


class Look(NamedTuple):
    """How a game describes a state. It is given only what its audience may see."""

    board: Callable[[Game[Any], Any], Board]
    sheet: Callable[[Game[Any], Any, Any], Sheet]


def sides_by_owner(
    state: State[Any], figure_of: Callable[[Any], Figure], everyone: bool = False
) -> tuple[Side, ...]:
    """Return the players' side and the GM's, with those in the scene or with `everyone`."""
    sides, shown = [], [c for c in state.cast if c.in_scene or (everyone and not c.hidden)]
    for npc, label in ((False, "The players’ characters"), (True, "The GM’s characters")):
        if figures := tuple(figure_of(c) for c in shown if c.npc == npc):
            sides.append(Side("foes" if npc else "players", label, figures, near=not npc))
    return tuple(sides)
