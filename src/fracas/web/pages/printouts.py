"""What a group takes away: the recap, the sheets, the rules and the cast."""

from fastapi import APIRouter, Response

from fracas.scenario.writing import write_cast
from fracas.table.recap import as_markdown, told
from fracas.table.table import Table
from fracas.web.middleware.seated import AsAnySeat, AsGm
from fracas.web.pages.downloads import download
from fracas.web.pages.rendering import table_page
from fracas.web.threads import aside

router = APIRouter(prefix="/t/{table_id}")


@router.get("/recap")
async def recap(visit: AsAnySeat) -> Response:
    def draw(table: Table) -> Response:
        return table_page("recap.html", visit._replace(table=table), entries=told(table.log))

    return await aside(visit.table, draw)


@router.get("/recap.md")
async def recap_markdown(visit: AsAnySeat) -> Response:
    def write(table: Table) -> Response:
        text = as_markdown(table.title, told(table.log))
        return download(text, f"{table.title}.md", "text/markdown")

    return await aside(visit.table, write)


@router.get("/sheets")
async def sheets(visit: AsAnySeat) -> Response:
    return await aside(visit.table, lambda t: table_page("sheets.html", visit._replace(table=t)))


@router.get("/rules")
async def rules(visit: AsAnySeat) -> Response:
    return table_page("rules.html", visit)


@router.get("/cast.yaml")
async def cast(visit: AsGm) -> Response:
    def write(table: Table) -> Response:
        text = write_cast(table.game, table.state, table.secrets)
        return download(text, f"{table.title}.yaml", "application/yaml")

    return await aside(visit.table, write)
