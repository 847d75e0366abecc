"""Putting together two people's changes to one page, so that neither loses a word."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

_MOST_PAIRS = 250_000  # of lines to compare. Beyond that, the middle of a text is one change


class Change(NamedTuple):
    """The lines that take the place of those from `start` up to `end`."""

    start: int
    end: int
    lines: Sequence[str]


class Merged(NamedTuple):
    text: str
    has_clash: bool = False  # both rewrote the same lines, so it has both wordings


def changes(old: Sequence[str], new: Sequence[str]) -> list[Change]:
    head = _lines_alike(old, new)
    tail = _lines_alike(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_PAIRS:
        return [Change(head, head + len(old), new)]
    return [
        Change(head + start, head + end, new[first:last])
        for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def _lines_alike(old: Sequence[str], new: Sequence[str]) -> int:
    unlike = (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(unlike, min(len(old), len(new)))


def merged(base: str | None, theirs: str, mine: str) -> Merged:
    """Apply both sets of changes to `base`. If that is None, no line of either is removed."""
    their_lines, my_lines = _lines(theirs), _lines(mine)
    lines = _kept(their_lines, changes(their_lines, my_lines)) if base is None else _lines(base)
    earlier, later, has_clash = changes(lines, their_lines), [], False
    for change in changes(lines, my_lines):
        if change in earlier:
            continue
        near = [each for each in earlier if each.start <= change.end and change.start <= each.end]
        written = {line for each in near for line in each.lines if line.strip()}
        change = change._replace(lines=[line for line in change.lines if line not in written])
        has_clash |= any(_clash(change, each) for each in near)
        later.append(change)
    return Merged("\n".join(_applied(lines, [*earlier, *later])).strip(), has_clash)


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _clash(one: Change, other: Change) -> bool:
    overlap = max(one.start, other.start) < min(one.end, other.end)
    return overlap and bool(one.lines and other.lines)


def _kept(lines: Sequence[str], made: Sequence[Change]) -> list[str]:
    return _applied(lines, [change._replace(lines=()) for change in made])


def _applied(lines: Sequence[str], made: Sequence[Change]) -> list[str]:
    gone = {place for change in made for place in range(change.start, change.end)}
    added: dict[int, list[str]] = {}
    for change in sorted(made, key=lambda each: each.start < each.end):  # what is only added leads
        added.setdefault(change.start, []).extend(change.lines)
    result = []
    for place, line in enumerate(lines):
        result += added.get(place, [])
        if place not in gone:
            result.append(line)
    return result + added.get(len(lines), [])
