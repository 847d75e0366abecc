"""The HTTP API. The pages send typed lines through it too."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from msgspec.json import encode

from fracas.engine import limits
from fracas.hosting.new_table import create_table, read_source
from fracas.hosting.solo import exported_log
from fracas.plugins import games
from fracas.scenario.reading import Scenario
from fracas.slices import in_slices
from fracas.table.export.files import export_pieces
from fracas.table.permissions import preview_of
from fracas.table.pictures.album import seen_pictures
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.api import models
from fracas.web.api.downloads import ONE_AT_A_TIME, long_download
from fracas.web.api.serializers import (
    entries_json,
    preview_json,
    prompts_json,
    state_json,
)
from fracas.web.middleware.auth import AnyView, GmView, host_of, token_of
from fracas.web.middleware.large_bodies import body_file
from fracas.web.middleware.server_key import NEEDS_KEY

router = APIRouter(prefix="/api", responses=models.FAILURES)
moving = APIRouter(prefix="/api", responses=models.FAILURES)

_EXAMPLE = {"game": next(iter(games()), ""), "characters": [{"name": "Ruth"}]}
_SCENARIO = {"application/json": {"schema": {"type": "object"}, "example": _EXAMPLE}}
_MOVE = {"application/json": {"schema": {"$ref": "#/components/schemas/MoveIn"}}}


def _json(text: bytes) -> Response:
    return Response(text, media_type="application/json")


@moving.post(
    "/tables/{table_id}/moves",
    summary="Make a move",
    response_model=models.TableState,
    openapi_extra={"requestBody": {"required": True, "content": _MOVE}},
)
async def moves(request: Request, table_id: str) -> Response:
    """Replies with the state, once the move is on disk.

    With the header `Prefer: return=minimal` the reply has only `seq`, however long the notebook.
    """
    body = await models.read_body(request, models.MoveIn)
    host, request_id = host_of(request), "" if body.request_id is None else str(body.request_id)
    seat = await host.seat(table_id, await token_of(request, table_id))
    view, seq = await submit(host, table_id, seat, body.line, request_id, body.prompt_id or "")
    if request.headers.get("prefer") == "return=minimal":
        return _json(encode({"seq": seq}))
    return _json(state_json(view, seq))


@router.post(
    "/tables",
    summary="Make a table",
    status_code=201,
    dependencies=NEEDS_KEY,
    openapi_extra={"requestBody": {"required": True, "content": _SCENARIO}, "security": []},
)
async def tables(request: Request) -> models.Made:
    """The body is a scenario, a cast, an adventure's zip or an export.

    Where the server asks for its key, that is the bearer token.
    """
    content_type = request.headers.get("content-type", "")
    async with body_file(request) as file:
        source = await read_source(file, content_type=content_type)
        table, tokens = await create_table(host_of(request), source, seat_everyone=True)
    warnings = source.warnings if isinstance(source, Scenario) else ()
    return models.Made(id=table.id, seats=tokens, warnings=list(map(str, warnings)))


@router.get("/tables/{table_id}", summary="Read the state", response_model=models.TableState)
async def state(view: AnyView) -> Response:
    """The GM's copy has each character's `secret`."""
    return _json(state_json(view))


@router.delete("/tables/{table_id}", summary="Delete a table", status_code=204)
async def delete(request: Request, view: GmView) -> None:
    """For the GM alone. It cannot be undone."""
    await host_of(request).delete(view.id)


@router.get(
    "/tables/{table_id}/prompts", summary="List legal moves", response_model=models.PromptsOut
)
async def prompts(view: AnyView) -> Response:
    """What this seat may do now."""
    return _json(encode({"prompts": await in_slices(view.seat.id, prompts_json(view))}))


@router.post(
    "/tables/{table_id}/preview", summary="Preview a move", response_model=models.PreviewOut
)
async def preview_move(view: AnyView, body: models.LineIn) -> dict[str, Any]:
    """What a move would cost, or why it would be refused. It changes and rolls nothing."""
    return preview_json(lambda: preview_of(view, body.line))


@router.post(
    "/tables/{table_id}/pause", summary="Pause or resume", response_model=models.TableState
)
async def pause(request: Request, table_id: str, body: models.PauseIn) -> Response:
    """Any seat may pause the game, and is not named. The GM resumes it.

    Spectators may not where the option `spectators-pause` is off.
    """
    token = await token_of(request, table_id)
    table = await host_of(request).change(table_id, lambda t: t.pause(t.seat(token), body.paused))
    return _json(state_json(View(table, table.seat(token))))


@router.get("/tables/{table_id}/log", summary="Read the log", response_model=models.LogPage)
async def log(
    view: AnyView,
    after: models.After = -1,
    limit: Annotated[int, Query(ge=1, le=limits.LOG_PAGE)] = limits.LOG_PAGE,
) -> Response:
    """The history, oldest first, a page at a time."""
    head = view.log.head
    each = (entries_json(view, seen, 1) for seen in range(after, min(after + limit, head)))
    entries = [entry for some in await in_slices(view.id, each) for entry in some]
    return _json(encode({"entries": entries, "seq": head}))


@router.get("/tables/{table_id}/export", summary="Export a table", dependencies=ONE_AT_A_TIME)
async def export(request: Request, view: AnyView) -> Response:
    """A file that restores the table. Only the GM's copy holds the secrets."""
    log = exported_log(view).snapshot()
    pictures = await asyncio.to_thread(seen_pictures, host_of(request).store, view)
    # A player's copy must not be taken for the GM's, which alone restores the whole table.
    name = view.title if view.is_gm else f"{view.title} (as seen by {view.label[: limits.NAME]})"
    pieces = export_pieces(log, view.secrets, pictures)
    return await long_download(view.id, pieces, f"{name}.fracas.json", "application/json")
