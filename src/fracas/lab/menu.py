"""What each game offers in the lab, from its `lab/menu.py`. Flags and the lab page come from here.

A menu is read for `fracas --help`, so it imports no solver.
"""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from fracas.engine.model.game import Game
from fracas.lab.settings import Setting
from fracas.plugins import folder_of, games, package_of


class Analysis(NamedTuple):
    help: str  # for its command
    question: str  # for the lab page, and a note beneath
    note: str
    timed: bool = True  # it gives an estimate when its time runs out
    for_variants: bool = False  # the kit has it among its `sampled`


class Words(NamedTuple):
    """How a game speaks of something that the lab can change."""

    label: str  # for a form, a column or an axis
    phrase: str = ""  # it follows “with”, and `{}` stands for the value
    special: Mapping[str, str] = {}  # phrases for particular values, as they are typed


@dataclass(frozen=True)
class Menu:
    game: Game[Any]
    analyses: Mapping[str, Analysis] = field(default_factory=dict)
    settings: Sequence[Setting[Any]] = ()
    example: str = ""  # the bundled scenario that the lab page starts with
    vary: str = ""  # and what it suggests for a sweep
    rule: str = ""  # and for a comparison
    words: Mapping[str, Words] = field(default_factory=dict)  # for its options, and `opposition`


ODDS = Analysis(
    "Work out the odds of the script's conflict, over every way that the dice could fall.",
    "What are the exact odds?",
    "Over every way that the dice could fall.",
    for_variants=True,
)


def own_part(game: Game[Any], module: str) -> Any:
    """The `KIT` or `MENU` in a game's `lab/` folder. None if it has none that loads."""
    if not ((folder := folder_of(game, "lab")) and (file := folder / f"{module}.py").is_file()):
        return None
    try:
        part = getattr(import_module(f"{package_of(game)}.lab.{module}"), module.upper())
        return part if part.game is game else None  # one package may hold several games
    except Exception as fault:  # the other games must work
        logging.getLogger("fracas").warning("%s is left out. %r", file, fault)
        return None


def menu_of(name: str) -> Menu:
    return _menu(games()[name])


@cache
def _menu(game: Game[Any]) -> Menu:
    own: Menu | None = own_part(game, "menu")
    if own:
        return own
    base = _menu(game.base) if game.base else Menu(game)
    analyses = {name: each for name, each in base.analyses.items() if each.for_variants}
    return replace(base, game=game, analyses=analyses, example="", rule="")


def menus() -> list[Menu]:
    return [menu_of(name) for name in games()]


def variants_of(game: Game[Any]) -> list[Game[Any]]:
    return [each for each in games().values() if each.base and each.original is game]


def analyses() -> dict[str, Analysis]:
    return {name: each for menu in menus() for name, each in menu.analyses.items()}


def own_settings(command: str | None = None) -> list[Setting[Any]]:
    """The games' own settings: all, or those that one command takes."""
    every = (each for menu in menus() for each in menu.settings)
    return list({s.name: s for s in every if command is None or command in s.commands}.values())


def read_settings(
    command: str, typed: Mapping[str, str | bool | None], game: Game[Any]
) -> dict[str, Any]:
    """Read what a command was given of this game's own settings, by keyword."""
    own = (each for each in menu_of(game.name).settings if command in each.commands)
    given = ((each, typed.get(each.name)) for each in own)
    return {each.keyword: each.read(value) for each, value in given if value is not None}
