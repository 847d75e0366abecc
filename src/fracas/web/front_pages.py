"""The front page, and the ways to start a table."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine.game import Game
from fracas.engine.kinds import Invalid, Name
from fracas.engine.refusal import Refusal
from fracas.games import GAMES
from fracas.scenario.bundled import bundled
from fracas.scenario.reading import Scenario
from fracas.store.rows import StoreError
from fracas.table.founding import found
from fracas.web import forms
from fracas.web.keys import NEEDS_KEY, has_key
from fracas.web.rendering import page
from fracas.web.visits import COOKIE, host_of, remember, visit

router = APIRouter()


@router.get("/")
async def front(request: Request) -> Response:
    return await front_page(request)


async def front_page(request: Request, error: str = "") -> Response:
    visits = []
    for cookie in reversed(request.cookies):
        if cookie.startswith(COOKIE):
            with suppress(Refusal, StoreError):  # a seat that is gone is just not listed
                visits.append(await visit(request, cookie.removeprefix(COOKIE)))
    status = 422 if error else 200
    return page(
        "front.html",
        status,
        scenarios=bundled().values(),
        visits=visits,
        locked=not has_key(request),
        error=error,
    )


@router.post("/open/{name}", dependencies=NEEDS_KEY)
async def open_bundled(request: Request, name: str) -> Response:
    if name not in bundled():
        raise Refusal("not-found", "There is no such scenario.")
    return await start_table(request, bundled()[name].scenario)


@router.get("/new/{name}", dependencies=NEEDS_KEY)
async def new_form(name: str) -> Response:
    game = _game(name)
    return page("new.html", game=game, title="", fields=forms.option_fields(game.options()))


@router.post("/new/{name}", dependencies=NEEDS_KEY)
async def new_table(request: Request, name: str) -> Response:
    game, form = _game(name), await request.form()
    fields, title = (
        forms.filled(forms.option_fields(game.options()), form),
        forms.text(form, "title"),
    )
    try:
        rules = game.options.read(forms.changes(fields)).written()
        scenario = Scenario(game, Name().read(title) if title else "", rules)
    except Invalid as fault:
        return page("new.html", 422, game=game, title=title, fields=fields, error=fault)
    return await start_table(request, scenario, "/seats")


@router.get("/docs")
async def api_docs(request: Request) -> Response:
    return page("docs.html", api=request.app.openapi())


def _game(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Refusal("not-found", "There is no such game.")
    return GAMES[name]


async def start_table(request: Request, start: Scenario | bytes, then: str = "") -> Response:
    table, tokens = await found(host_of(request), start)
    return remember(request, RedirectResponse(f"/t/{table.id}{then}", 303), table.id, tokens["GM"])
