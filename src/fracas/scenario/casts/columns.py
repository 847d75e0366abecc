"""What the headings of a cast's columns mean, in one game."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from fracas.engine import limits
from fracas.engine.model.game import Game
from fracas.engine.sheets.keys import NAME, SECRET, Key
from fracas.engine.sheets.kinds import ListOf, Ratings, key_form, key_hint, means_secret
from fracas.engine.text import quoted
from fracas.scenario.casts.grids import Cell, Row
from fracas.scenario.files import ScenarioError

GAME = "game"
_NAMES = ("name", "names", "character", "characters", "charactername")
_RATING = "dice|rank|rating|level|value"


@dataclass
class Column:
    place: int
    key: Key
    single: bool = False  # a cell holds one item of the key's list, as under `Trait 1`
    number: str = ""
    item: str = ""  # the heading is the item, and a cell its rating, as under a Core Skill
    rated_by: int | None = None  # the place of the `Dice 1` that goes with it


def form_of(heading: Cell) -> str:
    return key_form(heading.text[: 2 * limits.NAME]).replace("#", "")


def is_name(heading: Cell) -> bool:
    return form_of(heading) in _NAMES and not is_skipped(heading)


def is_skipped(heading: Cell) -> bool:
    return heading.text.startswith("#")


def is_many(key: Key) -> bool:
    return isinstance(key.kind, ListOf | Ratings)


@cache
def _headings(game: Game[Any]) -> dict[str, tuple[Key, str]]:
    """Each plain heading, with its key and the item that it names, if any."""
    keys = {key.name: (key, "") for key in game.keys.values() if not key.in_play}
    usual = {each: (k, each) for k, _ in keys.values() for each in getattr(k.kind, "usual", ())}
    return usual | keys


@cache
def _forms(game: Game[Any]) -> list[tuple[str, Key, str, bool]]:
    """`_headings`, as they are compared: every file that is read has its first lines tried."""
    plain = _headings(game).items()
    return [(key_form(name), key, item, is_many(key)) for name, (key, item) in plain]


def column(game: Game[Any], heading: Cell, place: int = 0) -> Column | None:
    form = NAME.name if is_name(heading) else form_of(heading)
    if means_secret(form):
        return Column(place, SECRET)
    for known, key, item, holds_many in _forms(game):
        if form == known or (not holds_many and form == known + "s"):
            return Column(place, key, item=item)
        if item or not holds_many:
            continue
        one = known.removesuffix("s")
        if found := re.fullmatch(rf"{one}s?([0-9]*)(?:name)?", form):
            return Column(place, key, single=True, number=found[1])
        kind, _, item = heading.text.partition(":")
        if isinstance(key.kind, Ratings) and form_of(heading._replace(text=kind)) == one:
            return Column(place, key, item=item.strip())
    return None


def read_columns(game: Game[Any], header: Row) -> tuple[list[Column], list[Cell]]:
    """The columns of sheet keys, and the headings that mean nothing in this game."""
    columns: list[Column] = []
    unknown = []
    for place, heading in enumerate(header):
        if not heading.text or is_skipped(heading) or form_of(heading) == GAME:
            continue
        if found := column(game, heading, place):
            columns.append(found)
        elif rated := _rated(columns, form_of(heading)):
            rated.rated_by, rated.single = place, True
        else:
            unknown.append(heading)
    for each in columns:
        if each.single and not each.number and each.rated_by is None:
            # A lone `Trait` column holds whole lists.
            each.single = sum(other.key is each.key for other in columns) > 1
    return columns, unknown


def _rated(columns: list[Column], form: str) -> Column | None:
    """The column that one such as `Dice 2` or `Trait 2 dice` gives the ratings for."""
    found = re.fullmatch(rf"([a-z]*?)([0-9]*)(?:{_RATING})([0-9]*)", form)
    if not found:
        return None
    for each in reversed(columns):
        if (
            isinstance(each.key.kind, Ratings)
            and key_form(each.key.name).startswith(found[1])
            and (found[2] or found[3]) in ("", each.number)
            and each.rated_by is None
            and not each.item
        ):
            return each
    return None


def unknown_column(game: Game[Any], heading: Cell) -> ScenarioError:
    hint = key_hint(heading.text, _headings(game))
    return ScenarioError(
        f"A cast for {game.title} has no column {quoted(heading.text)}. {hint} "
        "To leave a column out, start its heading with #.",
        heading.line,
    )
