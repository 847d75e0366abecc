"""Routes that read the notebook, and that search it, the cast and the story."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response
from fastapi.responses import HTMLResponse

from fracas.engine import limits
from fracas.engine.campaign.notebook import author_of
from fracas.engine.campaign.scene_prep import listed_scenes
from fracas.engine.log.entry import Entry
from fracas.engine.notation.names import loose
from fracas.engine.papers.asides import asides
from fracas.engine.papers.links import Links
from fracas.engine.papers.pages import Page, version_of
from fracas.slices import in_slices, in_thread
from fracas.table.view import View
from fracas.view.seen_log import SeenLog
from fracas.web.middleware.auth import AnyView
from fracas.web.pages.campaign import paper_keys
from fracas.web.pages.campaign.markdown import page_html
from fracas.web.pages.rendering import macro

router = APIRouter(prefix="/t/{table_id}")

_FOUND = 30  # entries of the story that a search shows
_VERSIONS = 10  # earlier ones that a page shows, until all are asked for
_EXCERPT = 120  # characters
_LEAD = 30  # of those, before the match


def _drawn(name: str, *values: object, **named: object) -> Response:
    return HTMLResponse(macro("campaign/notebook.html", name)(*values, **named))


def _row(view: View, key: str, page: Page, excerpt: str = "") -> dict[str, object]:
    row = {"page": page, "key": key, "excerpt": excerpt, "by": author_of(view.state, page)}
    return row | {"is_own": page.owner.includes(view.viewer)}


def _list_item(view: View, key: str, page: Page, excerpt: str = "") -> str:
    return macro("campaign/notebook.html", "list_item")(_row(view, key, page, excerpt))


@router.get("/notebook")
async def contents(view: AnyView) -> Response:
    """List the notebook's titles. A browser asks again when `notebook_version` changes."""
    pages = paper_keys.pages_by_key(view).items()
    kept = [(key, page) for key, page in pages if not page.discarded]
    # Open pages are used all evening.
    # Handouts wait in the order that they were prepared. Of the rest, the newest matter most.
    listed = [each for each in kept if each[1].is_communal]
    listed += [each for each in kept if each[1].private]
    listed += [each for each in kept[::-1] if not (each[1].private or each[1].open)]
    listed += [each for each in reversed(pages) if each[1].discarded]
    items = await in_slices(view.id, (_list_item(view, *each) for each in listed))
    return _drawn("contents", items[: len(kept)], items[len(kept) :])


@router.get("/notebook/{key}")
async def one_page(view: AnyView, key: str, every_version: bool = False) -> Response:
    if not (page := paper_keys.pages_by_key(view).get(key)):
        return _drawn("gone")
    is_own = page.owner.includes(view.viewer)
    is_writer = page.is_communal and bool(view.is_gm or view.characters)
    may = {"may_edit": is_own or is_writer, "may_remove": is_own or view.is_gm}
    version = version_of(page.text) if page.is_communal else paper_keys.page_version(page)
    row = _row(view, key, page) | {"version": version}
    earlier = [*enumerate(page.earlier, 1)][-(limits.VERSIONS if every_version else _VERSIONS) :]
    body = await in_thread(lambda: page_html(view, page))
    return _drawn("opened", view.id, row, body, asides(page.text), earlier, **may)


@router.post("/search")
async def search(view: AnyView, words: Annotated[str, Form()] = "") -> Response:
    """Search all that this seat can see.

    It is a POST, since the words may be secret and URLs get logged.
    """
    wanted = loose(words[: limits.NAME]).split()

    def has_all(*texts: str) -> bool:
        text = loose(" ".join(texts))
        return bool(wanted) and all(word in text for word in wanted)

    def item_if_found(key: str, page: Page) -> str | None:
        # A link is found by the words that it shows, and by those that were typed.
        texts = [links.in_words(page), *asides(page.text), page.text]
        if page.discarded or not has_all(page.title, *texts):
            return None
        return _list_item(view, key, page, _excerpt(texts, wanted))

    def if_found(key: object, name: str, *texts: str) -> tuple[object, str, str] | None:
        return (key, name, _excerpt(texts, wanted)) if has_all(name, *texts) else None

    links, secrets = Links(view.state, view.papers), view.secrets
    cast = [(c.hidden, c.name, c.notes, secrets.get(c.id, "")) for c in view.state.cast]
    listed = listed_scenes(view.game, view.state, view.papers)
    log, pages = view.log.snapshot(), reversed(paper_keys.pages_by_key(view).items())
    items = await in_slices(view.id, (item_if_found(*each) for each in pages))
    entries = await in_slices(view.id, _entries_with(log, has_all)) if wanted else []
    people = await in_slices(view.id, (if_found(*each) for each in cast))
    prepared = await in_slices(
        view.id, (if_found(s.id, s.title, s.text, s.name, *s.script) for s in listed)
    )
    more = len(entries) > _FOUND
    return _drawn("found", view.id, items, people, prepared, entries[:_FOUND], more)


def _entries_with(log: SeenLog[Any], has_all: Callable[..., bool]) -> Iterator[Entry | None]:
    """Yield matches, latest first, until there is one more than is shown. A miss yields None."""
    found = 0
    for entry in log.standing(newest_first=True):
        told = [beat.text for beat in entry.story]
        matches = bool(told or entry.narration) and has_all(entry.speaker, entry.narration, *told)
        yield entry if matches else None
        found += matches
        if found > _FOUND:
            return


def _excerpt(texts: Sequence[str], wanted: list[str]) -> str:
    """Return the text round the first wanted word, from the first text that has one."""

    def has_any(text: str) -> bool:
        folded = loose(text)
        return any(word in folded for word in wanted)

    text, match_end = " ".join(next(filter(has_any, texts), texts[0]).split()), 0
    if has_any(text):
        # Folding changes a text's length, so look for the shortest start of it that has a match.
        match_end = bisect_left(range(len(text)), True, key=lambda end: has_any(text[:end]))
    start = max(0, match_end - max(map(len, wanted)) - _LEAD)
    if start:  # at a word, in a script that has spaces
        start = text.find(" ", start, start + _LEAD) + 1 or start
    end = start + _EXCERPT
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
