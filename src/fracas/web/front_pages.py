"""The front page, and the ways to start a table."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine.refusal import Refusal
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import Run
from fracas.scenario.reading import Scenario
from fracas.table.founding import found
from fracas.web.rendering import page
from fracas.web.visits import host_of, remember

router = APIRouter()


@router.get("/")
async def front(request: Request) -> Response:
    return page(request, "front.html", scenarios=bundled().values(), seats=[])


@router.post("/open/{name}")
async def open_bundled(request: Request, name: str) -> Response:
    if name not in bundled():
        raise Refusal("not-found", "There is no such scenario.")
    return await _start(request, bundled()[name].scenario)


async def _start(request: Request, start: Scenario | Run) -> Response:
    table, tokens = await found(host_of(request), start)
    return remember(request, RedirectResponse(f"/t/{table.id}", 303), table.id, tokens["GM"])
