"""Reading at the table: the notebook, a search of it and the story, and “Previously”."""

import time
from collections.abc import Callable
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import HTMLResponse

from fracas.engine import limits
from fracas.engine.log.entry import Entry
from fracas.engine.model.papers import Page
from fracas.engine.model.state import GM
from fracas.engine.notation.names import loose
from fracas.table import recap
from fracas.table.view import View
from fracas.web.middleware.seated import AnyView
from fracas.web.pages.campaign import papers
from fracas.web.pages.campaign.markdown import as_html
from fracas.web.pages.rendering import macro
from fracas.web.threads import in_thread

router = APIRouter(prefix="/t/{table_id}")

_FOUND = 30  # entries of the story that a search shows
_EXCERPT = 120  # characters


def _drawn(name: str, *values: object, **named: object) -> Response:
    return HTMLResponse(macro("campaign/notebook.html", name)(*values, **named))


def _row(view: View, page: Page, excerpt: str = "") -> dict[str, object]:
    key, version = papers.page_key(view.state, page), papers.page_version(page)
    author = "the GM" if page.author == GM else view.state.name(page.author)
    row = {"page": page, "key": key, "version": version, "by": author, "excerpt": excerpt}
    return row | {"is_own": _is_own(view, page)}


def _is_own(view: View, page: Page) -> bool:
    return page.author in ([GM] if view.is_gm else view.characters)


@router.get("/notebook")
async def contents(view: AnyView) -> Response:
    """Titles alone. A browser asks when `notebook_version` changes."""

    def draw(view: View) -> Response:
        # Handouts wait in the order that they were prepared. Of the rest, the newest matter most.
        pages = view.state.notebook.pages
        listed = [p for p in pages if p.private] + [p for p in pages[::-1] if not p.private]
        return _drawn("contents", [_row(view, page) for page in listed])

    return await in_thread(view, draw)


@router.get("/notebook/{key}")
async def one_page(view: AnyView, key: str) -> Response:
    def draw(view: View) -> Response:
        if not (page := papers.page_at(view.state, key)):
            return _drawn("gone")
        is_own = _is_own(view, page)
        may = {"may_edit": is_own, "may_remove": is_own or view.is_gm}
        return _drawn("opened", view.id, _row(view, page), as_html(page.text), **may)

    return await in_thread(view, draw)


@router.post("/search")
async def search(view: AnyView, words: Annotated[str, Form()] = "") -> Response:
    """Posted, since the words may be a secret and addresses get logged."""
    wanted = loose(words[: limits.NAME]).split()

    def has_all(*texts: str) -> bool:
        text = loose(" ".join(texts))
        return bool(wanted) and all(word in text for word in wanted)

    def draw(view: View) -> Response:
        pages = (page for page in view.state.notebook.pages[::-1] if has_all(page.title, page.text))
        rows = [_row(view, page, _excerpt(page.text, wanted)) for page in pages]
        entries = _entries_with(view, has_all) if wanted else []
        return _drawn("found", rows, entries[:_FOUND], more=len(entries) > _FOUND)

    return await in_thread(view, draw)


def _entries_with(view: View, has_all: Callable[..., bool]) -> list[Entry]:
    told = (each for each in view.log.standing(newest_first=True) if each.story or each.narration)
    found = (e for e in told if has_all(e.speaker, e.narration, *(beat.text for beat in e.story)))
    return list(islice(found, _FOUND + 1))


def _excerpt(text: str, wanted: list[str]) -> str:
    words = text.split()
    first = next((n for n, word in enumerate(words) if any(w in loose(word) for w in wanted)), 0)
    start = max(0, first - 5)
    rest = " ".join(words[start:])
    return "…" * bool(start) + rest[:_EXCERPT] + "…" * (len(rest) > _EXCERPT)


@router.get("/previously")
async def previously(view: AnyView) -> Response:
    def draw(view: View) -> Response:
        until = None if view.guide else recap.last_break(view.log, int(time.time()))
        if until is None or not (story := recap.previously(view.log, until)):
            return Response(status_code=204)
        return HTMLResponse(macro("campaign/previously.html", "previously")(until, story))

    return await in_thread(view, draw)
