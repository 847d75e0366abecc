"""The games: one for each entry point in the group `fracas.games`, and for each `--game` file.

Only the command line and a program may name a file. Nothing that reads a scenario, an upload or a
request calls `choose_game` or `use_files`.
"""

import linecache
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from hashlib import blake2s
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any, NamedTuple

from fracas.engine.model.game import Game
from fracas.engine.sheets.kinds import Invalid, described, key_form
from fracas.engine.text import listed, quoted
from fracas.game_faults import GameFault, in_words, places, roots


class GameFile(NamedTuple):
    """Other processes are sent the source, so that all play one game though the file is edited."""

    path: str  # as it was typed
    source: bytes

    @property
    def module(self) -> str:
        return "fracas_game_" + blake2s(os.fsencode(self.path), digest_size=8).hexdigest()


_files: dict[str, GameFile] = {}  # by the name of the game in each


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """Fracas’s own come first, so that no plug-in takes a name that is in use."""
    found: dict[str, EntryPoint] = {}
    for each in sorted(entry_points(group="fracas.games"), key=lambda e: (_is_added(e), e.name)):
        found.setdefault(each.name, each)
    return found


def _is_added(entry_point: EntryPoint) -> bool:
    return not entry_point.value.startswith("fracas.")


def load(name: str) -> Game[Any] | str:
    """One game, or a sentence on why it is not to be had."""
    if name in _files:
        return games()[name]
    if name not in _entry_points():
        return f"The game {quoted(name)} is not installed, and no --game file holds it."
    return _installed(name)


@cache
def _installed(name: str) -> Game[Any] | str:
    try:
        game = _entry_points()[name].load()
        if not isinstance(game, Game) or game.name != name:
            raise TypeError(f"its entry point must lead to a game named {quoted(name)}")
        _check_name(name)
    except (Exception, SystemExit) as fault:  # whatever it does, the other games must work
        where = _stopped_at(_entry_points()[name], fault)
        return f"The game {quoted(name)} ({where}) cannot be loaded. {in_words(fault)}"
    if _is_added(entry_point := _entry_points()[name]):
        module = import_module(entry_point.module)
        roots.update(dict.fromkeys(getattr(module, "__path__", [module.__file__]), name))
    return game


def _check_name(name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9-]*", name):
        raise ValueError("a game’s name is made of small letters, digits and hyphens")


def _stopped_at(entry_point: EntryPoint, fault: BaseException) -> str:
    """The last line of the game’s own package that ran, or else its entry point."""
    package = entry_point.module.split(".")[0]
    modules = [each for name, each in list(sys.modules.items()) if name.split(".")[0] == package]
    # A module that fails is taken out of `sys.modules`, but its frames know its name.
    scopes = [*map(vars, modules), *(f.f_globals for f, _ in walk_tb(fault.__traceback__))]
    names = {each.get("__file__"): each.get("__name__", "") for each in scopes}
    for file, line in reversed(places(fault)):
        if names.get(file, "").split(".")[0] == package:
            return f"{names[file]}, line {line}"
    return entry_point.value


@cache
def games() -> dict[str, Game[Any]]:
    """Every game, by name. Loading a file adds its game to this same dictionary."""
    return {name: game for name in _entry_points() if isinstance(game := load(name), Game)}


@cache
def own_games() -> list[Game[Any]]:
    """Those that come with Fracas. What is guessed from them stays so when a plug-in is added."""
    own = [game for name, game in games().items() if _is_ours(name)]
    return own or list(games().values())


def _is_ours(name: str) -> bool:
    return name in _entry_points() and not _is_added(_entry_points()[name])


def broken() -> dict[str, str]:
    return {name: why for name in _entry_points() if isinstance(why := load(name), str)}


def find_game(typed: object) -> Game[Any]:
    """A game by its name or its title, in any case. It never loads a file."""
    if game := game_called(str(typed)[:100]):
        return game
    for name, why in broken().items():
        if key_form(str(typed)[:100]) == key_form(name):
            raise Invalid(why)
    installed = listed(games(), "or") if games() else "an installed game"
    how = "A game in a file is loaded by --game FILE.py, on the command line."
    raise Invalid(f"Expected {installed}, but found {described(typed)}. {how}")


def game_called(typed: str) -> Game[Any] | None:
    form = key_form(typed)
    found = (g for g in games().values() if form in (key_form(g.name), key_form(g.title)))
    return next(found, None)


def is_game_file(typed: str) -> bool:
    return typed.lower().endswith(".py")


def choose_game(typed: str) -> Game[Any]:
    """The game that a person names on the command line: a path that ends in `.py`, or a name."""
    if not is_game_file(typed):
        return find_game(typed)
    try:
        file = GameFile(typed, Path(typed).read_bytes())
    except OSError as fault:
        raise GameFault(f"{typed} cannot be read: {fault.strerror}.") from None
    others = [each for each in files() if each.path != typed]
    use_files(files() if file in files() else [*others, file])
    return next(games()[name] for name, each in _files.items() if each == file)


def files() -> tuple[GameFile, ...]:
    """The files that are loaded, to be given to `use_files` in another process."""
    return tuple(_files.values())


def use_files(wanted: Iterable[GameFile]) -> None:
    """Load just these files, in order. Those that are loaded already stay as they are."""
    wanted = tuple(wanted)
    while files() != wanted[: len(_files)]:
        name, file = _files.popitem()
        del games()[name], sys.modules[file.module], roots[file.path]
    for file in wanted[len(_files) :]:
        game = _game_in(file)
        games()[game.name], _files[game.name], roots[file.path] = game, file, game.name


def _game_in(file: GameFile) -> Game[Any]:
    # Dataclasses and pickle look a class's module up by name.
    module = sys.modules[file.module] = ModuleType(file.module)
    module.__file__ = file.path
    # A hook's source is read from here, since the file may be edited, or on another machine.
    lines = file.source.decode(errors="replace").splitlines(keepends=True)
    linecache.cache[file.path] = len(file.source), None, lines, file.path
    try:
        exec(compile(file.source, file.path, "exec"), vars(module))
        if not isinstance(game := getattr(module, "GAME", None), Game):
            raise TypeError("it needs a line “GAME = variant(...)” or “GAME = game(...)”")
        _check_name(game.name)
    except (Exception, SystemExit) as fault:
        own = [line for path, line in places(fault) if path == file.path]
        where = f"{file.path}, line {own[-1]}" if own else file.path
        raise GameFault(f"The game in {where} cannot be loaded. {in_words(fault)}") from None
    for what, text in (("name", game.name), ("title", game.title)):
        if game_called(text) or text in _entry_points():
            raise GameFault(
                f"The game in {file.path} cannot be loaded. Another game is called "
                f"{quoted(text)} already, so give this one a {what} of its own."
            )
    return game


def file_of(game: Game[Any]) -> GameFile | None:
    """None for a game that is installed."""
    return _files.get(game.name)


def typed_as(game: Game[Any]) -> str:
    """What to type after `--game` for it."""
    return _files[game.name].path if game.name in _files else game.name


def package_of(game: Game[Any]) -> str:
    return (_files.get(game.name) or _entry_points()[game.name]).module


def folder_of(game: Game[Any], name: str) -> Path | None:
    """A game's `scenarios`, `templates`, `static` or `lab`, if its package has that folder."""
    roots = getattr(import_module(package_of(game)), "__path__", ())
    return next((folder for root in roots if (folder := Path(root, name)).is_dir()), None)
