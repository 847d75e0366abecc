"""Templates, which escape everything that they are given."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from hashlib import blake2s
from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fracas.engine import limits
from fracas.engine.model.dice import Faces
from fracas.engine.notation.lines import spell
from fracas.engine.text import counted, listed
from fracas.games import GAMES
from fracas.web.forms import nonce
from fracas.web.isolating import Isolating
from fracas.web.visits import Visit

STATIC = Path(__file__).parent / "static"

templates = Environment(
    loader=ChoiceLoader([PackageLoader("fracas.web"), PackageLoader("fracas.lab")]),
    autoescape=True,
    extensions=[Isolating],
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@cache
def static_root() -> str:
    """An address that changes with the files, so that browsers can keep them for good."""
    files = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return "/static/" + blake2s(b"".join(map(Path.read_bytes, files)), digest_size=4).hexdigest()


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    drawn: Callable[..., Markup] = getattr(templates.get_template(template).module, name)
    return drawn


@lru_cache(maxsize=2000)
def remembered(draw: Callable[..., Markup], *values: Hashable) -> Markup:
    """Call a macro that reads nothing but these values. A move changes few of a page's pieces."""
    return draw(*values)


@lru_cache(maxsize=2000)
def dice(faces: Faces, sides: int = 6) -> Markup:
    """Dice are on every part of every update, so they skip the templates."""
    die = Markup('<span class="die d{0} f{1}" role="img" aria-label="{1}">{2}</span>')
    drawn = (die.format(sides, face, "" if sides == 6 else face) for face in faces)
    return Markup('<span class="dice">{}</span>').format(Markup().join(drawn))


templates.filters |= {"spell": spell, "listed": listed, "counted": counted}
templates.globals |= {
    "limits": limits,
    "games": GAMES,
    "static": static_root(),
    "remembered": remembered,
    "dice": dice,
}


def render(template: str, /, **values: Any) -> str:
    return templates.get_template(template).render(values)


def page(template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **{"game": None, "error": "", **values}), status)


def table_page(template: str, visit: Visit, error: str = "", /, **values: Any) -> HTMLResponse:
    """A page that belongs to one table, as one seat sees it."""
    table = visit.table
    values |= {"table": table, "game": table.game, "state": table.state, "seat": visit.seat}
    return page(template, 422 if error else 200, error=error, nonce=nonce(), **values)
