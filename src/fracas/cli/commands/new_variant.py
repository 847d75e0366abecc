"""The file that `fracas new GAME FILE.py` writes, and the commands that try it."""

import json
import re
import shlex
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import fields
from inspect import getdoc, isfunction, signature
from pathlib import Path
from typing import Any

from jinja2 import Environment

from fracas.engine.model.game import Game, Play
from fracas.engine.model.state import State
from fracas.lab.menu import menu_of
from fracas.plugins import folder_of, game_called
from fracas.scenario.bundled import bundled_for


def write_variant(base: Game[Any], file: Path) -> str:
    example = (folder := folder_of(base.original, "templates")) and folder / "hook.txt"
    hook = example.read_text(encoding="utf-8") if example and example.is_file() else ""
    name = _free_name(file)
    templates = Environment(trim_blocks=True)  # it writes Python, so nothing is escaped for HTML
    templates.filters["literal"] = lambda text: json.dumps(text, ensure_ascii=False)
    source = Path(__file__).with_name("variant.txt").read_text(encoding="utf-8")
    return templates.from_string(source).render(
        base=base,
        base_title=json.dumps(base.title, ensure_ascii=False)[1:-1],
        name=name,
        title=name.replace("-", " ").title(),
        hook=hook,
        hook_name="".join(re.findall(r"^def (\w+)", hook, re.MULTILINE)),
        reference=_reference(base),
    )


def next_commands(base: Game[Any], file: Path) -> list[tuple[str, str]]:
    """List the commands to try on a new variant, each with its purpose."""
    path = shlex.quote(f"./{file}" if str(file).startswith("-") else str(file))
    commands = [(f"fracas check {path}", "play it at random, to find slips")]
    scenario = menu_of(base.name).example or next((e.name for e in bundled_for(base)), "")
    if not scenario:
        scenario = "cast.yaml"
        commands.append((f"fracas new {base.name} {scenario}", "write a scenario to try it on"))
    return [
        *commands,
        (f"fracas compare {scenario} --game {path}", "see what it changes"),
        (f"fracas serve --game {path}", "play it with people"),
    ]


def _free_name(file: Path) -> str:
    """Make a game's name from its file's name, and avoid the names of installed games."""
    name = "-".join(re.findall("[a-z0-9]+", file.stem.lower())) or "variant"
    while not name[0].isalpha() or game_called(name):
        name = f"my-{name}"
    return name


def _reference(game: Game[Any]) -> Iterator[str]:
    if game.moments:
        yield "MOMENTS, for @on. A hook may assign to the names that are marked *."
    for moment in game.moments.values():
        yield ""
        yield from _wrapped(f"{moment.name}: {moment.help}", "")
        for name, meaning in {**moment.facts, **moment.figures}.items():
            yield from _wrapped(f"{'*' if name in moment.figures else ' '} {name}: {meaning}")
    yield from ("", "ACTIONS, for a verb or a hook", "")
    yield from _wrapped('change(play, who, "What the table is told.", field=value)')
    yield from _wrapped('play.tell("What the table is told.")')
    yield from _wrapped('play.roll(count, sides, "what for"), which gives the faces')
    yield from _methods("play", game.play, Play)
    yield from ("", "FIELDS", "")
    for owner, kind in (("sheet(who)", game.character), ("options", game.options)):
        yield from _wrapped(f"play.state.{owner}: {', '.join(each.name for each in fields(kind))}")
    own = [each.name for each in fields(game.state)[len(fields(State)) :]]
    yield from _wrapped(f"play.state: {', '.join(['cast', 'name(who)', *own])}")
    yield from _methods("play.state", game.state, State)


def _methods(owner: str, kind: type, beyond: type) -> Iterator[str]:
    for name in dir(kind):
        method = getattr(kind, name)
        if isfunction(method) and not (name.startswith("_") or hasattr(beyond, name)):
            takes = ", ".join([*signature(method).parameters][1:])
            if does := (getdoc(method) or "").partition("\n")[0]:
                yield from _wrapped(f"{owner}.{name}({takes}): {does}")


def _wrapped(text: str, indent: str = "  ") -> Iterable[str]:
    return textwrap.wrap(text, 96, initial_indent=indent, subsequent_indent=" " * 8)
