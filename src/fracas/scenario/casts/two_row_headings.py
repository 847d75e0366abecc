"""Headings of two rows, such as “Stats” over “Cool” and “Blood”, joined into one row."""

from collections.abc import Iterator

from fracas.scenario.casts import columns
from fracas.scenario.casts.csv_cells import Cell, Row, cell_at


def split_headings(grid: list[Row], first: int) -> tuple[Row, list[Row]]:
    """Return the headings and the rows under them, given one row that is known to be headings."""
    header, *body = grid[first:]
    if body and _continues(header, body[0]):
        return list(_joined(header, body[0])), body[1:]
    if first and _has_groups(grid[first - 1], header):
        return list(_joined(grid[first - 1], header)), body
    return header, body


def _continues(upper: Row, lower: Row) -> bool:
    """Whether the row under the headings is more of them. A character's row would have a name."""
    under_name = [
        cell_at(lower, place) for place, cell in enumerate(upper) if columns.is_name(cell)
    ]
    if any(cell.text and not columns.is_name(cell) for cell in under_name):
        return False
    if any(map(columns.is_name, lower)):
        return True
    filled = [(cell_at(upper, place), cell) for place, cell in enumerate(lower) if cell.text]
    return bool(under_name) and any(
        not above.text or columns.is_known(cell) or cell.text.startswith("(")
        for above, cell in filled
    )


def _has_groups(upper: Row, lower: Row) -> bool:
    """Whether the row over the headings groups them. A title would be alone at the left."""
    start = next(place for place, cell in enumerate(lower) if cell.text)
    is_title = any(map(columns.is_name, lower)) and not any(c.text for c in upper[start + 1 :])
    return upper[0].line == lower[0].line - 1 and not is_title


def _joined(upper: Row, lower: Row) -> Iterator[Cell]:
    group = upper[0]
    for place in range(max(len(upper), len(lower))):
        above, below = cell_at(upper, place), cell_at(lower, place)
        # CSV keeps a merged cell's text only in its first column.
        if above.text or not below.text or above.merge != group.merge:
            group = above
        if group.text and below.text:
            yield below._replace(text=_heading(group, below, is_first=bool(above.text)))
        else:
            yield below if below.text else above


def _heading(group: Cell, below: Cell, is_first: bool) -> str:
    both = below._replace(text=f"{group.text} {below.text}")
    if columns.is_skipped(below):
        return below.text
    if columns.is_known(both) or columns.is_rating(both):  # “Trait 1” over “Name” and “Dice”
        return both.text
    if columns.is_known(below) or not columns.is_known(group) or columns.is_name(group):
        return below.text
    if is_first and below.text.startswith("("):  # a hint, such as “(1 to 5)”
        return group.text
    if columns.is_rated_list(group):  # “Skills” over “Piloting”
        return f"{group.text}: {below.text}"
    return both.text
