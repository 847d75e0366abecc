"""A board and its sheets as lines of text, which the terminal and Discord put in their styles."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from fracas.view.audience import AudienceView
from fracas.view.board import Board, Dice, Fact, Figure, Item, Meter, Sheet, Stat, Tag, Words

_LEFT_OUT = ("unmarked", "unfitting")  # states of an item that a printed sheet leaves as a blank


class Span(NamedTuple):
    text: str
    style: Literal["plain", "heading", "group", "name", "label", "die"] = "plain"


Line = list[Span]  # to be joined by spaces
_INDENT = Span("   ")


def table_lines(table: AudienceView, in_full: bool = False) -> Iterator[Line]:
    """Yield the lines of the board, and of whoever is not on it.

    `in_full` adds each sheet's lists, and puts the board last, where a terminal leaves it in sight.
    """
    on_board = {figure.name for side in table.board.sides for figure in side.figures}
    if in_full:
        for sheet in table.sheets:
            summary = [] if sheet.name in on_board else _summary(table, sheet)
            details = [[_INDENT, *line] for line in _details(sheet)]
            if summary or details:
                yield from ([Span(sheet.name, "name"), *summary], *details)
    yield from _board_lines(table)
    if not in_full and (others := [each for each in table.sheets if each.name not in on_board]):
        yield [Span("Off the board", "group")]
        yield from ([Span(each.name, "name"), *_summary(table, each)] for each in others)


def _board_lines(table: AudienceView) -> Iterator[Line]:
    board, sheets = table.board, {sheet.name: sheet for sheet in table.sheets}
    yield [Span(" · ".join(filter(None, [board.scene, board.heading])), "heading")]
    if board.stakes:
        yield [Span("At stake:", "label"), Span(board.stakes)]
    for side in board.sides:
        yield [Span(side.label, "group")]
        for figure in side.figures:
            yield [Span(figure.name, "name"), *(_figure(figure) or _veil(sheets.get(figure.name)))]
    yield from filter(None, _between_the_sides(board))


def sheet_lines(table: AudienceView, sheet: Sheet) -> Iterator[Line]:
    """Yield the lines of a sheet, without its notes."""
    yield [Span(sheet.name, "heading")]
    held = (each for each in _dice(table.board, sheet.name) if each not in sheet.stats)
    if summary := _dotted([_facts(held), _summary(table, sheet)]):
        yield summary
    yield from _details(sheet)


def standing(table: AudienceView, name: str) -> Line:
    """Return a line on how someone stands just now. It is empty for the GM."""
    if figure := _find(table.board, name):
        return _figure(figure)
    return next((_summary(table, each) for each in table.sheets if each.name == name), [])


def dice_held(board: Board, name: str) -> Line:
    return _facts(_dice(board, name))


def _dice(board: Board, name: str) -> list[Dice]:
    figure = _find(board, name) or Figure(name)
    return [each for each in (figure.hand, *figure.facts) if isinstance(each, Dice)]


def _find(board: Board, name: str) -> Figure | None:
    return next((each for side in board.sides for each in side.figures if each.name == name), None)


def _between_the_sides(board: Board) -> Iterator[Line]:
    yield _facts(board.middle.facts if board.middle else ())
    yield _facts(board.pools)
    if board.order:
        yield [Span("Turns:", "label"), Span(", ".join(board.order))]


def _figure(figure: Figure) -> Line:
    return _facts([figure.hand, *figure.facts, Tag(figure.doing) if figure.doing else None])


def _summary(table: AudienceView, sheet: Sheet) -> Line:
    hidden = Tag("hidden") if sheet.name in table.hidden else None
    return _dotted([_facts([*sheet.stats, *sheet.tags, hidden]), _veil(sheet)])


def _veil(sheet: Sheet | None) -> Line:
    return [Span("The GM has not shown this sheet.")] if sheet and sheet.veiled else []


def _details(sheet: Sheet) -> Iterator[Line]:
    for listing in sheet.lists:
        if items := [_item(each) for each in listing.items if each.state not in _LEFT_OUT]:
            yield [Span(f"{listing.label}:", "label"), Span(", ".join(items))]
    if sheet.ledger:
        yield _facts(Stat(f"{each.label}:", each.value) for each in sheet.ledger)


def _item(item: Item) -> str:
    remarks = ", ".join(filter(None, [item.state, item.tag]))
    text = f"{item.name} {item.value}".strip()
    return f"{text} ({remarks})" if remarks else text


def _facts(facts: Iterable[Fact | None]) -> Line:
    return _dotted([span for span in _fact(each) if span.text] for each in facts if each)


def _fact(fact: Fact) -> Line:
    match fact:
        case Stat():
            return [Span(fact.label, "label"), Span(str(fact.value))]
        case Meter():
            return [Span(fact.label, "label"), Span(f"{fact.now}/{fact.full}"), Span(fact.note)]
        case Dice():
            return [Span(fact.label, "label"), *(Span(str(face), "die") for face in fact.faces)]
        case Tag() | Words():
            return [Span(fact.text)]


def _dotted(parts: Iterable[Line]) -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += [Span("·"), *part] if line else part
    return line
