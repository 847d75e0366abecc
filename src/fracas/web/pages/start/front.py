"""The front page, and the ways to start a table."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData

from fracas.engine.model.game import Game
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.kinds import Invalid, Name
from fracas.hosting.new_table import create_table
from fracas.hosting.solo import is_lesson, own_guide, stage
from fracas.plugins import broken, file_of, games
from fracas.scenario.bundled import Bundled, bundled, bundled_for
from fracas.scenario.reading import Scenario
from fracas.store.rows import Locked, StoreError
from fracas.table.view import View
from fracas.web.middleware import cookies, old_cookies
from fracas.web.middleware.auth import host_of
from fracas.web.middleware.server_key import NEEDS_KEY, has_key
from fracas.web.pages import form_changes, forms
from fracas.web.pages.rendering import page, redirect_after_save

router = APIRouter()


@router.get("/")
async def front(request: Request) -> Response:
    old_cookies.fetch_shelves(request)
    return await old_cookies.carry_over(request, await front_page(request))


async def front_page(request: Request, error: str = "") -> Response:
    seats = old_cookies.tokens(request)
    with suppress(StoreError):
        seats |= await cookies.tokens(request)
    views, missing = [], []
    for table_id, token in reversed(seats.items()):
        try:
            table = await host_of(request).table(table_id)
            views.append(View(table, table.seat(token)))
        except Locked:  # and the rest would each wait as long
            break
        except Refusal as refusal:  # a seat that is gone is just not listed
            if refusal.code == "game-not-installed":
                missing.append(refusal.message)
        except StoreError:
            continue
    status = 422 if error else 200
    return page(
        "start/front.html",
        status,
        # Whoever serves a file has come to play it.
        shelf=sorted(games().values(), key=lambda game: not file_of(game)),
        scenarios=_for_groups,
        views=sorted((v for v in views if not _is_folded_away(v)), key=lambda v: not v.awaited),
        folded=[view for view in views if _is_folded_away(view)],
        learnt=_lessons_done(views),
        notices=[*broken().values(), *missing],
        locked=not has_key(request),
        error=error,
    )


def _for_groups(game: Game[Any]) -> list[Bundled]:
    """List a game's bundled scenarios for groups, with whole adventures first."""
    found = (each for each in bundled_for(game) if not each.scenario.solo)
    return sorted(found, key=lambda each: not each.scenario.pitch)


def _lessons_done(views: list[View]) -> defaultdict[str, set[str]]:
    """Return the titles of the finished lessons, by game.

    They are found from the browser's seats.
    """
    done = defaultdict[str, set[str]](set)
    for view in views:
        if (guide := own_guide(view)) and stage(view) == "learnt":
            done[view.game.name].add(guide.scenario.title)
    return done


def _is_folded_away(view: View) -> bool:
    """Whether to list a table in the fold. Lessons and ended quests would bury the other tables."""
    return is_lesson(view) or stage(view) in ("won", "lost")


@router.post("/open/{name}", dependencies=NEEDS_KEY)
async def open_bundled(request: Request, name: str) -> Response:
    if name not in bundled():
        raise Refusal("not-found", "There is no such scenario.")
    game = played_as(await request.form())
    scenario = await asyncio.to_thread(bundled()[name].read_as, game)
    return await start_table(request, scenario)


@router.get("/covers/{picture}")
async def cover(picture: str) -> Response:
    """Serve a bundled adventure's cover. Its other pictures could spoil the story."""
    for each in bundled().values():
        if each.scenario.picture == picture:
            headers = {"Cache-Control": "max-age=31536000, immutable"}  # its id is a hash of it
            return Response(each.scenario.pictures[picture], 200, headers, "image/webp")
    raise Refusal("not-found", "There is no such picture.")


def _new_options(game: Game[Any]) -> list[forms.Field]:
    return forms.option_fields(game.options())


@router.get("/new/{name}", dependencies=NEEDS_KEY)
async def new_form(name: str) -> Response:
    game = _game(name)
    return page("start/new_table.html", game=game, title="", fields=_new_options(game))


@router.post("/new/{name}", dependencies=NEEDS_KEY)
async def new_table(request: Request, name: str) -> Response:
    game, form = _game(name), await request.form()
    fields, title = forms.filled(_new_options(game), form), forms.text(form, "title")
    try:
        rules = game.options.read(form_changes.changes(fields)).written()
        scenario = Scenario(game, Name().read(title) if title else "", rules)
    except Invalid as fault:
        return page("start/new_table.html", 422, game=game, title=title, fields=fields, error=fault)
    return await start_table(request, scenario, "/seats")


@router.get("/docs")
async def api_docs(request: Request) -> Response:
    return page("start/api_docs.html", api=request.app.openapi())


def _game(name: str) -> Game[Any]:
    if name not in games():
        raise Refusal("not-found", "There is no such game.")
    return games()[name]


def played_as(form: FormData) -> str:
    """Return the name of the game that a form chooses for its scenario, or an empty string."""
    name = forms.text(form, "game")
    return name and _game(name).name


async def start_table(
    request: Request,
    start: Scenario | BinaryIO,
    then: str = "",
    game: str = "",
    warnings: Sequence[str] = (),
) -> Response:
    """Make a table from a form. The same form sent twice, as by a double tap, makes one."""
    gm_token = forms.submission_token(request.url.path, await request.form())
    founded = await create_table(host_of(request), start, gm_token=gm_token, game=game)
    reply = redirect_after_save(f"/t/{founded.table.id}{then}", warnings)
    return await cookies.remember(request, reply, founded.table.id, founded.own_token)
