"""The HTTP API. The pages make their moves through it too."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from fracas.engine import limits
from fracas.engine.model.previews import preview
from fracas.engine.model.refusal import Refusal
from fracas.plugins import games
from fracas.scenario.reading import Scenario
from fracas.table.export.files import write_export
from fracas.table.founding import found, read_source
from fracas.table.submit import make_move
from fracas.table.table import Table
from fracas.web.api import models
from fracas.web.api.replies import dumps, entries_json, prompt_json, shared_state, state_for
from fracas.web.live.streams import message, stream
from fracas.web.middleware.errors import status_of
from fracas.web.middleware.keys import NEEDS_KEY
from fracas.web.middleware.seated import AsAnySeat, AsGm, host_of, token_of
from fracas.web.pages.downloads import download
from fracas.web.threads import aside

router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": models.Failure, "description": "Refused. Nothing has changed."},
        503: {"model": models.Failure, "description": "The database is not to be had."},
    },
)

After = Annotated[int, Query(ge=-1, description="Give entries after this one.")]
_EXAMPLE = {"game": next(iter(games()), ""), "characters": [{"name": "Ruth"}]}
_SCENARIO = {"application/json": {"schema": {"type": "object"}, "example": _EXAMPLE}}


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")


@router.post("/tables/{table_id}/moves", summary="Make a move", response_model=models.TableState)
async def moves(request: Request, table_id: str, body: models.MoveIn) -> Response:
    """Replies with the state, once the move is on disk."""
    request_id = "" if body.request_id is None else str(body.request_id)
    table, seat, seq = await make_move(
        request, table_id, body.line, request_id, body.prompt_id or ""
    )
    return _json(state_for(table, seat, seq))


@router.post(
    "/tables",
    summary="Make a table",
    status_code=201,
    dependencies=NEEDS_KEY,
    openapi_extra={"requestBody": {"required": True, "content": _SCENARIO}, "security": []},
)
async def tables(request: Request) -> models.Made:
    """The body is a scenario, a cast or an export. A server's key, if any, is the bearer token."""
    content_type = request.headers.get("content-type", "")
    source = await read_source(await request.body(), content_type=content_type)
    table, tokens = await found(host_of(request), source, seat_everyone=True)
    warnings = source.warnings if isinstance(source, Scenario) else ()
    return models.Made(id=table.id, seats=tokens, warnings=list(map(str, warnings)))


@router.get("/tables/{table_id}", summary="Read the state", response_model=models.TableState)
async def state(visit: AsAnySeat) -> Response:
    """The GM's copy has each character's `secret`."""
    return _json(state_for(visit.table, visit.seat))


@router.delete("/tables/{table_id}", summary="Delete a table", status_code=204)
async def delete(request: Request, visit: AsGm) -> None:
    """For the GM alone. It cannot be undone."""
    await host_of(request).delete(visit.table.id)


@router.get(
    "/tables/{table_id}/prompts", summary="List legal moves", response_model=models.PromptsOut
)
async def prompts(visit: AsAnySeat) -> dict[str, Any]:
    """What this seat may do now."""

    def write(table: Table) -> dict[str, Any]:
        own = (p for p in table.game.prompts(table.state) if table.moves_for(visit.seat, p.who))
        return {"prompts": [prompt_json(table.state, prompt) for prompt in own]}

    return await aside(visit.table, write)


@router.post(
    "/tables/{table_id}/preview", summary="Preview a move", response_model=models.PreviewOut
)
async def preview_move(visit: AsAnySeat, body: models.LineIn) -> dict[str, Any]:
    """What a move would cost, or why it would be refused. It changes and rolls nothing."""
    table = visit.table
    try:
        notes, needs = preview(table.game, table.state, table.read(visit.seat, body.line))
    except Refusal as refusal:
        if status_of(refusal) == 403:
            raise
        return {"refusal": refusal.as_json()}
    return {"notes": [note._asdict() for note in notes], "needs": needs}


@router.post(
    "/tables/{table_id}/pause", summary="Pause or resume", response_model=models.TableState
)
async def pause(request: Request, table_id: str, body: models.PauseIn) -> Response:
    """Any seat may pause the game, and is not named. The GM resumes it."""
    token = token_of(request, table_id)
    table = await host_of(request).change(table_id, lambda t: t.pause(t.seat(token), body.paused))
    return _json(state_for(table, table.seat(token)))


@router.get("/tables/{table_id}/log", summary="Read the log", response_model=models.LogPage)
async def log(
    visit: AsAnySeat,
    after: After = -1,
    limit: Annotated[int, Query(ge=1, le=limits.LOG_PAGE)] = limits.LOG_PAGE,
) -> Response:
    """The history, oldest first, a page at a time."""

    def write(table: Table) -> Response:
        return _json(dumps({"entries": entries_json(table, after, limit), "seq": table.log.head}))

    return await aside(visit.table, write)


@router.get("/tables/{table_id}/export", summary="Export a table")
async def export(visit: AsAnySeat) -> Response:
    """A file that restores the table. Only the GM's copy holds the secrets."""
    data = await aside(visit.table, lambda t: write_export(t.log, t.secrets if visit.is_gm else {}))
    return download(data, f"{visit.table.title}.fracas.json", "application/json")


@router.get(
    "/tables/{table_id}/events",
    summary="Follow a table",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def events(request: Request, visit: AsAnySeat, after: After | None = None) -> Response:
    """Server-sent events.

    An `update` comes at once and after each change, with the new `entries` and the `state`.
    Resume with `Last-Event-ID` or `after`. A `heartbeat` comes every 15 seconds, and `gone`
    ends the stream when its seat changes or the table is deleted.
    """

    def since(table: Table, seen: int) -> tuple[bytes, int]:
        last = min(table.log.head, seen + limits.LOG_PAGE)
        entries = dumps(entries_json(table, seen, limits.LOG_PAGE))
        return message(last, f'{{"entries":{entries},"state":{shared_state(table)}}}'), last

    def update(table: Table, seen: int) -> tuple[bytes, int]:
        # Most readers are one entry behind, and share one message.
        return (
            table.once("update", lambda: since(table, seen))
            if seen == table.log.head - 1
            else since(table, seen)
        )

    return stream(request, visit, after, update)
