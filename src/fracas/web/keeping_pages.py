"""What a group takes away: the recap, the sheets, the rules and the cast."""

import asyncio

from fastapi import APIRouter, Response

from fracas.scenario.writing import write_cast
from fracas.table.recap import as_markdown, told
from fracas.web.downloads import download
from fracas.web.rendering import table_page
from fracas.web.visits import AsGm, Seated

router = APIRouter(prefix="/t/{table_id}")


@router.get("/recap")
async def recap(visit: Seated) -> Response:
    # A campaign's recap is long, and other tables should not wait for it.
    entries = told(visit.table.log)
    return await asyncio.to_thread(table_page, "recap.html", visit, entries=entries)


@router.get("/recap.md")
async def recap_markdown(visit: Seated) -> Response:
    table = visit.table
    text = await asyncio.to_thread(as_markdown, table.title, told(table.log))
    return download(text, f"{table.title}.md", "text/markdown")


@router.get("/sheets")
async def sheets(visit: Seated) -> Response:
    return table_page("sheets.html", visit)


@router.get("/rules")
async def rules(visit: Seated) -> Response:
    return table_page("rules.html", visit)


@router.get("/cast.yaml")
async def cast(visit: AsGm) -> Response:
    table = visit.table
    text = write_cast(table.game, table.state, table.secrets)
    return download(text, f"{table.title}.yaml", "application/yaml")
