"""Rendering the Jinja templates, which escape every value that they are given."""

import time
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import blake2s
from pathlib import Path
from typing import Any

from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from markupsafe import Markup
from msgspec.json import encode

from fracas.engine import limits
from fracas.engine.model.dice import Faces
from fracas.engine.model.game import Game
from fracas.engine.notation.tokenizer import spell
from fracas.engine.text import counted, listed
from fracas.plugins import folder_of, games
from fracas.slices import in_slices
from fracas.table.view import View
from fracas.web.pages.forms import nonce
from fracas.web.pages.printouts.variant_rules import changed_steps, label, markdown, steps_citing
from fracas.web.pages.right_to_left import in_bdi, isolate_names

_WEB = Path(__file__).parent.parent
_SECONDS = {"year": 31_557_600, "month": 2_629_800, "day": 86_400, "hour": 3_600, "minute": 60}


def _games_templates() -> PrefixLoader:
    folders = {name: folder_of(game, "templates") for name, game in games().items()}
    return PrefixLoader({name: FileSystemLoader(each) for name, each in folders.items() if each})


templates = Environment(
    loader=ChoiceLoader(
        [
            PackageLoader("fracas.web"),
            PackageLoader("fracas.lab.reports"),
            PrefixLoader({"games": _games_templates()}),
        ]
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def _folders() -> dict[str, Path]:
    own = {f"/games/{name}": folder_of(game, "static") for name, game in games().items()}
    return {place: folder for place, folder in own.items() if folder} | {"": _WEB / "static"}


@cache
def static_root() -> str:
    """Return the static files' URL prefix. It changes with them, so browsers can cache for good."""
    files = sorted(p for folder in _folders().values() for p in folder.rglob("*") if p.is_file())
    return "/static/" + blake2s(b"".join(map(Path.read_bytes, files)), digest_size=4).hexdigest()


def static_folders() -> dict[str, Path]:
    """Return each folder of static files, by its address."""
    return {static_root() + place: folder for place, folder in _folders().items()}


@cache
def _styles(game: Game[Any] | None) -> list[str]:
    """Return the address of one game's style sheet, or with no game, of every game's."""
    shown = [game.original] if game else games().values()
    places = (f"/games/{each.name}" for each in shown)
    return [f"{static_root()}{place}/style.css" for place in places if place in _folders()]


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    draw = getattr(templates.get_template(template).module, name)
    return lambda *values, **named: Markup("".join(isolate_names(str(draw(*values, **named)))))


def dice(faces: Faces, sides: int = 6) -> Markup:
    die = Markup('<span class="die d{0} f{1}" role="img" aria-label="{1}">{2}</span>')
    drawn = Markup().join(die.format(sides, face, "" if sides == 6 else face) for face in faces)
    return Markup('<span class="dice">{}</span>').format(drawn)


def ago(then: int) -> str:
    """Word a Unix time as `3 hours ago`, which needs no time zone."""
    seconds = int(time.time()) - then
    spans = (counted(seconds // size, unit) for unit, size in _SECONDS.items() if seconds >= size)
    return next((f"{span} ago" for span in spans), "just now")


templates.filters |= {"spell": spell, "listed": listed, "counted": counted, "ago": ago}
templates.filters |= {
    "isolated": in_bdi,
    "json": lambda data: encode(data).decode(),
    "label": label,
    "markdown": markdown,
}
templates.globals |= {
    "limits": limits,
    "games": games(),
    "static": static_root(),
    "styles": _styles,
    "dice": dice,
    "changed_steps": changed_steps,
    "steps_citing": steps_citing,
}


def render(template: str, /, **values: Any) -> str:
    return "".join(isolate_names(templates.get_template(template).render(values)))


def page(template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **_usual() | values), status)


def redirect_after_save(address: str, warnings: Sequence[str]) -> Response:
    """Redirect after a form is saved, by way of a page that shows its warnings if it has any."""
    if warnings:
        return page("saved_with_warnings.html", warnings=warnings, address=address)
    return RedirectResponse(address, 303)


def table_page(template: str, view: View, error: str = "", /, **values: Any) -> HTMLResponse:
    """Render one of a table's pages, as one seat sees it."""
    return page(template, 422 if error else 200, error=error, **values | _of_table(view))


async def long_page(template: str, view: View, /, **values: Any) -> HTMLResponse:
    """Render a table's page that may be very long. It is drawn in slices, so that moves go on."""
    pieces = templates.get_template(template).generate(_usual() | values | _of_table(view))
    drawn = "".join(await in_slices(view.id, pieces))
    return HTMLResponse("".join(await in_slices(view.id, isolate_names(drawn))))


def _usual() -> dict[str, Any]:
    return {"game": None, "error": "", "nonce": nonce()}


def _of_table(view: View) -> dict[str, Any]:
    return {"table": view, "game": view.game, "state": view.state, "seat": view.seat}
