"""Reading at the table: the notebook, a search of it and the story, and “Previously”."""

import time
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response
from fastapi.responses import HTMLResponse

from fracas.engine import limits
from fracas.engine.campaign.notebook import author_of
from fracas.engine.log.entry import Entry
from fracas.engine.notation.names import loose
from fracas.engine.papers.asides import asides, without_asides
from fracas.engine.papers.pages import Page
from fracas.slices import in_slices
from fracas.table import recap
from fracas.table.view import View
from fracas.view.seen import SeenLog
from fracas.web.middleware.seated import AnyView
from fracas.web.pages.campaign import papers
from fracas.web.pages.campaign.markdown import as_html
from fracas.web.pages.rendering import macro

router = APIRouter(prefix="/t/{table_id}")

_FOUND = 30  # entries of the story that a search shows
_EXCERPT = 120  # characters


def _drawn(name: str, *values: object, **named: object) -> Response:
    return HTMLResponse(macro("campaign/notebook.html", name)(*values, **named))


def _row(view: View, key: str, page: Page, excerpt: str = "") -> dict[str, object]:
    row = {"page": page, "key": key, "excerpt": excerpt, "by": author_of(view.state, page)}
    return row | {"is_own": page.owner.includes(view.viewer)}


def _list_item(view: View, key: str, page: Page, excerpt: str = "") -> str:
    return macro("campaign/notebook.html", "list_item")(_row(view, key, page, excerpt))


@router.get("/notebook")
async def contents(view: AnyView) -> Response:
    """Titles alone. A browser asks when `notebook_version` changes."""
    pages = papers.pages_by_key(view).items()
    kept = [(key, page) for key, page in pages if not page.discarded]
    # Handouts wait in the order that they were prepared. Of the rest, the newest matter most.
    listed = [each for each in kept if each[1].private]
    listed += [each for each in kept[::-1] if not each[1].private]
    listed += [each for each in reversed(pages) if each[1].discarded]
    items = await in_slices(view.id, (_list_item(view, *each) for each in listed))
    return _drawn("contents", items[: len(kept)], items[len(kept) :])


@router.get("/notebook/{key}")
async def one_page(view: AnyView, key: str) -> Response:
    if not (page := papers.pages_by_key(view).get(key)):
        return _drawn("gone")
    is_own = page.owner.includes(view.viewer)
    may = {"may_edit": is_own, "may_remove": is_own or view.is_gm}
    row = _row(view, key, page) | {"version": papers.page_version(page)}
    body = as_html(without_asides(page.text))
    return _drawn("opened", view.id, row, body, asides(page.text), **may)


@router.post("/search")
async def search(view: AnyView, words: Annotated[str, Form()] = "") -> Response:
    """Posted, since the words may be a secret and addresses get logged."""
    wanted = loose(words[: limits.NAME]).split()

    def has_all(*texts: str) -> bool:
        text = loose(" ".join(texts))
        return bool(wanted) and all(word in text for word in wanted)

    def item_if_found(key: str, page: Page) -> str | None:
        if page.discarded or not has_all(page.title, page.text):
            return None
        return _list_item(view, key, page, _excerpt(page.text, wanted))

    log, pages = view.log.snapshot(), reversed(papers.pages_by_key(view).items())
    items = await in_slices(view.id, (item_if_found(*each) for each in pages))
    entries = await in_slices(view.id, _entries_with(log, has_all)) if wanted else []
    return _drawn("found", items, entries[:_FOUND], more=len(entries) > _FOUND)


def _entries_with(log: SeenLog[Any], has_all: Callable[..., bool]) -> Iterator[Entry | None]:
    """The latest first, and one more than is shown. Each that does not match is a None."""
    found = 0
    for entry in log.standing(newest_first=True):
        told = [beat.text for beat in entry.story]
        matches = bool(told or entry.narration) and has_all(entry.speaker, entry.narration, *told)
        yield entry if matches else None
        found += matches
        if found > _FOUND:
            return


def _excerpt(text: str, wanted: list[str]) -> str:
    words = text.split()
    first = next((n for n, word in enumerate(words) if any(w in loose(word) for w in wanted)), 0)
    start = max(0, first - 5)
    rest = " ".join(words[start:])
    return "…" * bool(start) + rest[:_EXCERPT] + "…" * (len(rest) > _EXCERPT)


@router.get("/previously")
async def previously(view: AnyView) -> Response:
    until = None if view.unfiltered.guide else recap.last_break(view.log, int(time.time()))
    if until is None or not (story := recap.previously(view.log, until)):
        return Response(status_code=204)
    return HTMLResponse(macro("campaign/previously.html", "previously")(until, story))
