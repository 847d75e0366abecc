"""The installed games: one for each entry point in the group `fracas.games`."""

import re
import sys
import traceback
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.sheets.kinds import Invalid, described, key_form
from fracas.engine.text import listed, quoted


class GameFault(Exception):
    """A slip in a plug-in that Fracas found for itself. The message names the game."""


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """Fracas’s own come first, so that no plug-in takes a name that is in use."""
    found: dict[str, EntryPoint] = {}
    for each in sorted(entry_points(group="fracas.games"), key=lambda e: (_is_added(e), e.name)):
        found.setdefault(each.name, each)
    return found


def _is_added(entry_point: EntryPoint) -> bool:
    return not entry_point.value.startswith("fracas.")


@cache
def load(name: str) -> Game[Any] | str:
    """One game, or a sentence on why it is not to be had."""
    if name not in _entry_points():
        return f"The game {quoted(name)} is not installed."
    try:
        game = _entry_points()[name].load()
        if not isinstance(game, Game) or game.name != name:
            raise TypeError(f"its entry point must lead to a game named {quoted(name)}")
        if not re.fullmatch("[a-z][a-z0-9-]*", name):
            raise ValueError("a game’s name is made of small letters, digits and hyphens")
    except (Exception, SystemExit) as fault:  # whatever it does, the other games must work
        where = _stopped_at(_entry_points()[name], fault)
        return f"The game {quoted(name)} ({where}) cannot be loaded. {_told(fault)}"
    return game


def _stopped_at(entry_point: EntryPoint, fault: BaseException) -> str:
    """The last line of the game’s own package that ran, or else its entry point."""
    package = entry_point.module.split(".")[0]
    for frame, line in reversed(list(traceback.walk_tb(fault.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        # A dataclass’s own methods run in the module, but are on no line of it.
        written = frame.f_code.co_filename == frame.f_globals.get("__file__")
        if written and module.split(".")[0] == package:
            return f"{module}, line {line}"
    return entry_point.value


@cache
def games() -> dict[str, Game[Any]]:
    return {name: game for name in _entry_points() if isinstance(game := load(name), Game)}


@cache
def own_games() -> list[Game[Any]]:
    """Those that come with Fracas. What is guessed from them stays so when a plug-in is added."""
    own = [game for name, game in games().items() if not _is_added(_entry_points()[name])]
    return own or list(games().values())


def broken() -> dict[str, str]:
    return {name: why for name in _entry_points() if isinstance(why := load(name), str)}


def blame(fault: BaseException) -> str | None:
    """A sentence that names the plug-in whose code raised this, if one did."""
    if isinstance(fault, GameFault):
        return str(fault)
    roots = {
        root: name
        for name, each in _entry_points().items()
        if _is_added(each) and (module := sys.modules.get(each.module))
        for root in getattr(module, "__path__", [module.__file__])
    }
    # As text, which is all that a worker process sends of its frames.
    places = re.findall(r'File "(.+)", line (\d+)', "".join(traceback.format_exception(fault)))
    for file, line in reversed(places):
        for root, name in roots.items():
            if Path(file).is_relative_to(root):
                where = f"{Path(file).relative_to(Path(root).parent)}, line {line}"
                return f"The game {quoted(name)} has a fault ({where}). {_told(fault)}"
    return None


def _told(fault: BaseException) -> str:
    return f"{type(fault).__name__}: {fault}".removesuffix(".") + "."


def find_game(typed: object) -> Game[Any]:
    """A game by its name or its title, in any case."""
    form = key_form(str(typed)[:100])
    for game in games().values():
        if form in (key_form(game.name), key_form(game.title)):
            return game
    for name, why in broken().items():
        if form == key_form(name):
            raise Invalid(why)
    installed = listed(games(), "or") if games() else "an installed game"
    raise Invalid(f"Expected {installed}, but found {described(typed)}.")


def package_of(game: Game[Any]) -> str:
    return _entry_points()[game.name].module


def folder_of(game: Game[Any], name: str) -> Path | None:
    """A game's `scenarios`, `templates`, `static` or `lab`, if its package has that folder."""
    roots = getattr(import_module(package_of(game)), "__path__", ())
    return next((folder for root in roots if (folder := Path(root, name)).is_dir()), None)
