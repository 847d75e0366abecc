"""Reading at the table: the notebook, a search of it and the story, and “Previously”."""

import time
from collections.abc import Callable
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import HTMLResponse

from fracas.engine import limits
from fracas.engine.campaign.notebook import author_of
from fracas.engine.log.entry import Entry
from fracas.engine.notation.names import loose
from fracas.engine.papers.asides import asides, without_asides
from fracas.engine.papers.pages import Page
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


def _row(view: View, key: str, page: Page, excerpt: str = "") -> dict[str, object]:
    row = {"page": page, "key": key, "version": papers.page_version(page), "excerpt": excerpt}
    return row | {"by": author_of(view.state, page), "is_own": page.owner.includes(view.viewer)}


@router.get("/notebook")
async def contents(view: AnyView) -> Response:
    """Titles alone. A browser asks when `notebook_version` changes."""

    def draw(view: View) -> Response:
        pages = papers.pages_by_key(view).items()
        kept = [(key, page) for key, page in pages if not page.discarded]
        # Handouts wait in the order that they were prepared. Of the rest, the newest matter most.
        listed = [each for each in kept if each[1].private]
        listed += [each for each in kept[::-1] if not each[1].private]
        discarded = [_row(view, key, page) for key, page in pages if page.discarded]
        return _drawn("contents", [_row(view, *each) for each in listed], discarded[::-1])

    return await in_thread(view, draw)


@router.get("/notebook/{key}")
async def one_page(view: AnyView, key: str) -> Response:
    def draw(view: View) -> Response:
        if not (page := papers.pages_by_key(view).get(key)):
            return _drawn("gone")
        is_own = page.owner.includes(view.viewer)
        may = {"may_edit": is_own, "may_remove": is_own or view.is_gm}
        body = as_html(without_asides(page.text))
        return _drawn("opened", view.id, _row(view, key, page), body, asides(page.text), **may)

    return await in_thread(view, draw)


@router.post("/search")
async def search(view: AnyView, words: Annotated[str, Form()] = "") -> Response:
    """Posted, since the words may be a secret and addresses get logged."""
    wanted = loose(words[: limits.NAME]).split()

    def has_all(*texts: str) -> bool:
        text = loose(" ".join(texts))
        return bool(wanted) and all(word in text for word in wanted)

    def draw(view: View) -> Response:
        rows = [
            _row(view, key, page, _excerpt(page.text, wanted))
            for key, page in reversed(papers.pages_by_key(view).items())
            if not page.discarded and has_all(page.title, page.text)
        ]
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
