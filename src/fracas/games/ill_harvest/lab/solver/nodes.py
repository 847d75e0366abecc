"""What the search keeps. Compiled, each of these is a record with the same fields."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any

from fracas.games.ill_harvest.lab.model.position import Position

MOST_SEATS = 60
MOST_BRANCHES = 8_000  # moves from one position, or ways for one roll to fall
COMPARED = 4  # hands in a row of the table

Branches = Annotated[list[int], MOST_BRANCHES]
Compared = Annotated[list[int], COMPARED]


@dataclass(slots=True)
class Node(Position):
    """A position on the line being searched. Chances are for `side`, as shares of `Job.certain`."""

    side: int = 0
    grants: int = 0  # how many more times the Advantage may be Taken
    low: int = 0  # the chance is known to be from `low` to `high`
    high: int = 0
    alpha: int = 0  # it matters only between `alpha` and `beta`
    beta: int = 0
    least: int = 0  # what the branches so far show, as `low` and `high` do
    most: int = 0
    key: int = 0  # in the table, or 0 if it is not kept there
    theirs: Compared = field(default_factory=list)  # the opponents' hands that the key leaves out
    began: int = 0  # the job's `nodes`, when it was opened
    branches: int = 0
    tried: int = 0
    branch: int = 0  # the way to fall that is being searched
    # Each move: its dice or Trait, its target or kind, and how soon to try it.
    dice: Branches = field(default_factory=list)
    aims: Branches = field(default_factory=list)
    merits: Branches = field(default_factory=list)
    # Each way for a roll to fall: its own `low` and `high`, divided by `Roll.out_of`.
    lows: Branches = field(default_factory=list)
    highs: Branches = field(default_factory=list)


@dataclass(slots=True)
class Roll:
    """The ways for some number of dice to fall: the worst, the best, and then the rest."""

    ways: int = 0
    out_of: int = 0
    dice: Branches = field(default_factory=list)
    weights: Branches = field(default_factory=list)


@dataclass(slots=True)
class Row:
    """What the table knows of one position."""

    key: int = 0
    low: int = 0
    high: int = 0
    work: int = 0  # about how many nodes it took
    theirs: Compared = field(default_factory=list)


@dataclass(slots=True)
class Job:
    certain: int = 0  # chances are whole shares of this, so they add and compare exactly
    salt: int = 0  # it keeps apart the rows of other rules
    rows: int = 0  # in the table
    top_die: int = 0
    favoured: int = 0  # the side that wins when the grants run out
    depth: int = 0
    nodes: int = 0  # opened so far
    stop_at: int = 0
    is_too_large: int = 0


def layout(kind: type) -> Any:
    """The NumPy type of such a record. A list that states no length has a cell for each seat."""
    import numpy as np

    cells: list[tuple[Any, ...]] = []
    for each in fields(kind):
        lengths = () if each.type is int else getattr(each.type, "__metadata__", (MOST_SEATS,))
        cells.append((each.name, np.int64, lengths))
    return np.dtype((np.record, sorted(cells, key=lambda cell: cell[2])), align=True)
