"""What the headings of a cast's columns mean, in one game."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any

from fracas.engine import limits
from fracas.engine.model.game import Game
from fracas.engine.notation import names
from fracas.engine.sheets.keys import NAME, SECRET, Key
from fracas.engine.sheets.kinds import Gauge, ListOf, Ratings, key_form, key_hint, means_secret
from fracas.engine.text import quoted
from fracas.plugins import games
from fracas.scenario.casts.csv_cells import Cell, Row
from fracas.scenario.files import ScenarioError

GAME = "game"
_NAMES = ("name", "names", "character", "characters", "charactername")
_RATING = re.compile("([a-z]*?)([0-9]*)(?:dice|rank|rating|level|value)([0-9]*)")
_DECORATION = re.compile(r"[#*]|\([0-9]+ ?(?:[-–]|to) ?[0-9]+\)")  # as in “Cool* (1-5)”
_NOW, _FULL = ("now", "current", "cur"), ("full", "max", "maximum", "total")
_ALIKE = 0.8  # as “Blod” is to “blood”, and “Plan” is not to “pain”


@dataclass
class Column:
    place: int
    key: Key
    single: bool = False  # a cell holds one item of the key's list, as under `Trait 1`
    number: str = ""
    item: str = ""  # the heading is the item, and a cell its rating, as under a Core Skill
    rated_by: int | None = None  # the place of the `Dice 1` that goes with it
    is_full: bool = False  # it holds the second half of `2/3`, as under `Max Blood`


def form_of(heading: Cell) -> str:
    return key_form(_DECORATION.sub("", heading.text[: 2 * limits.NAME]))


def is_name(heading: Cell) -> bool:
    return form_of(heading) in _NAMES and not is_skipped(heading)


def is_skipped(heading: Cell) -> bool:
    return heading.text.startswith("#")


def is_known(heading: Cell) -> bool:
    """Whether it is a heading in any game."""
    return bool(heading.text) and any(column(game, heading) for game in games().values())


def is_rating(heading: Cell) -> bool:
    return bool(_RATING.fullmatch(form_of(heading)))


def is_rated_list(heading: Cell) -> bool:
    found = (column(game, heading) for game in games().values())
    return any(each and isinstance(each.key.kind, Ratings) for each in found)


def is_many(key: Key) -> bool:
    return isinstance(key.kind, ListOf | Ratings)


@cache
def _headings(game: Game[Any]) -> dict[str, tuple[Key, str]]:
    """Return each plain heading, with its key and the item that it names, if any."""
    keys = {key.name: (key, "") for key in game.keys.values() if not key.in_play}
    usual = {each: (k, each) for k, _ in keys.values() for each in getattr(k.kind, "usual", ())}
    return usual | keys


@cache
def _forms(game: Game[Any]) -> list[tuple[str, Key, str, bool]]:
    """Return `_headings` in the form that is compared. It is cached, as every file needs it."""
    plain = _headings(game).items()
    return [(key_form(name), key, item, is_many(key)) for name, (key, item) in plain]


def column(game: Game[Any], heading: Cell, place: int = 0) -> Column | None:
    form = NAME.name if is_name(heading) else form_of(heading)
    if form in ("publicnotes", "notespublic"):
        form = "notes"
    if means_secret(form):
        return Column(place, SECRET)
    for known, key, item, holds_many in _forms(game):
        if form == known or (not holds_many and form.rstrip("s") == known.rstrip("s")):
            return Column(place, key, item=item)
        half = form.replace(known, "") if known in form else ""
        if isinstance(key.kind, Gauge) and half in (*_NOW, *_FULL):
            return Column(place, key, is_full=half in _FULL)
        if item or not holds_many:
            continue
        one = known.removesuffix("s")
        if found := re.fullmatch(rf"{one}s?([0-9]*)(?:name)?", form):
            return Column(place, key, single=True, number=found[1])
        kind, _, item = heading.text.partition(":")
        if isinstance(key.kind, Ratings) and form_of(heading._replace(text=kind)) in (one, known):
            return Column(place, key, item=item.strip())
    return None


def read_columns(game: Game[Any], header: Row) -> tuple[list[Column], list[int]]:
    """Return the columns of sheet keys, and the places of headings that this game lacks."""
    columns: list[Column] = []
    others = []
    for place, heading in enumerate(header):
        if not heading.text or is_skipped(heading) or form_of(heading) == GAME:
            continue
        if found := column(game, heading, place):
            columns.append(found)
        else:
            others.append(place)
    unknown = []
    for place in others:
        if rated := _rated(columns, form_of(header[place]), place):
            rated.rated_by, rated.single = place, True
        else:
            unknown.append(place)
    for each in columns:
        if each.single and not each.number and each.rated_by is None:
            # A lone `Trait` column holds whole lists.
            each.single = sum(other.key is each.key for other in columns) > 1
    return columns, unknown


def _rated(columns: list[Column], form: str, place: int) -> Column | None:
    """Return the column whose ratings are in one such as `Dice 2` or `Trait 2 dice`."""
    found = _RATING.fullmatch(form)
    if not found:
        return None
    for each in sorted(columns, key=lambda each: (each.place > place, abs(each.place - place))):
        if (
            isinstance(each.key.kind, Ratings)
            and key_form(each.key.name).startswith(found[1])
            and (found[2] or found[3]) in ("", each.number)
            and each.rated_by is None
            and not each.item
        ):
            return each
    return None


def near_key(game: Game[Any], heading: Cell, columns: list[Column]) -> str | None:
    """Return the key that an unknown heading misspells or contains, if it has no column yet."""
    taken = {each.item or each.key.name for each in columns if not each.single}
    free = [name for name in _headings(game) if name not in taken]
    typed = re.sub(r"[\W\d]+", " ", names.loose(heading.text[: 2 * limits.NAME])).strip()
    held = (name for name in free if f" {names.loose(name)} " in f" {typed} ")
    spellings = {names.loose(name).removesuffix("s"): name for name in free}
    close = get_close_matches(typed.removesuffix("s"), spellings, n=1, cutoff=_ALIKE)
    return spellings[close[0]] if close else next(held, None)


def check_not_misspelt(game: Game[Any], heading: Cell, columns: list[Column]) -> None:
    if key := near_key(game, heading, columns):
        hint = key_hint(heading.text, [SECRET.name, key] if key == "notes" else [key])
        raise ScenarioError(
            f"A cast for {game.title} has no column {quoted(heading.text)}. "
            f"{hint} "
            "To leave a column out, start its heading with #.",
            heading.line,
        )
