"""The documents that a group prints or downloads: the recap, sheets, rules and cast."""

import asyncio
from functools import partial

from fastapi import APIRouter, Request, Response

from fracas.engine.papers.links import Links
from fracas.scenario.writing import write_cast
from fracas.slices import in_slices
from fracas.table.recap import Book, book_of
from fracas.table.recap_markdown import as_markdown
from fracas.table.view import View
from fracas.web.api.downloads import ONE_AT_A_TIME, download, long_download
from fracas.web.middleware.auth import AnyView, GmView, host_of
from fracas.web.pages.campaign.markdown import page_html
from fracas.web.pages.printouts.pencil_fields import pencil_fields
from fracas.web.pages.rendering import long_page, table_page

router = APIRouter(prefix="/t/{table_id}")


async def _book(view: View, episode: int | None) -> Book:
    (book,) = await in_slices(view.id, book_of(view.log.snapshot(), view.state, episode))
    return book


@router.get("/recap", dependencies=ONE_AT_A_TIME)
async def recap(view: AnyView, episode: int | None = None) -> Response:
    menders = ["GM"] if view.is_gm else [view.state.name(who) for who in view.characters]
    return await long_page(
        "printouts/recap.html",
        view,
        book=await _book(view, episode),
        episode=episode,
        menders=[] if view.viewing_as else menders,
        page_html=partial(page_html, view, live=False),
    )


@router.get("/recap.md", dependencies=ONE_AT_A_TIME)
async def recap_markdown(request: Request, view: AnyView, episode: int | None = None) -> Response:
    book = await _book(view, episode)
    shown = {book.cover, *(each.picture for each in book.story)} - {""}
    files = await asyncio.to_thread(host_of(request).store.pictures, view.id, shown)
    in_words = Links(view.state, view.papers).in_words
    blocks = as_markdown(book, in_words, files)
    return await long_download(view.id, blocks, f"{view.title}.md", "text/markdown")


@router.get("/sheets")
async def sheets(view: AnyView, blank: bool = False) -> Response:
    cast = [view.game.character(0, "")] if blank else view.state.cast
    shown, unseen = [], []
    for each in sorted((c for c in cast if not c.extra), key=lambda c: c.npc):
        if view.is_gm and (each.hidden or view.state.is_veiled(each)):
            unseen.append(each)
        else:
            shown.append(each)
    fields_of = partial(pencil_fields, view.game, blank=blank)
    return await long_page(
        "printouts/sheets.html", view, shown=shown, unseen=unseen, blank=blank, fields_of=fields_of
    )


@router.get("/rules")
async def rules(view: AnyView) -> Response:
    return table_page("printouts/rules.html", view)


@router.get("/cast.yaml")
async def cast(view: GmView) -> Response:
    pieces = await in_slices(view.id, write_cast(view.game, view.state, view.secrets, view.papers))
    return download("".join(pieces), f"{view.title}.yaml", "application/yaml")
