"""Turning whatever went wrong into a reply that says so: JSON for programs, a page for people."""

import errno
import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from fracas.engine.model.refusal import Refusal
from fracas.engine.text import printable
from fracas.game_faults import blame
from fracas.scenario.files import ScenarioError
from fracas.store.rows import StoreError
from fracas.web.middleware.auth import host_of, token_of
from fracas.web.pages.rendering import page

logger = logging.getLogger("fracas")

_EXPECTED = (
    Refusal,
    ScenarioError,
    RequestValidationError,
    HTTPException,
    ClientDisconnect,
    StoreError,
)

_STATUS = {
    "foreign-host": 400,
    "no-seat": 401,
    "not-your-seat": 403,
    "no-real-dice": 403,
    "gm-only": 403,
    "key-needed": 403,
    "cross-site": 403,
    "not-found": 404,
    "out-of-turn": 409,
    "not-asked": 409,
    "stale-prompt": 409,
    "paused": 409,
    "request-reused": 409,
    "table-full": 409,
    "game-not-installed": 409,
    "too-large": 413,
    "too-fast": 429,
    "busy": 429,
}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, 422)


def error_reply(request: Request, status: int, error: dict[str, object]) -> Response:
    error["message"] = printable(str(error["message"]))
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith(
        "/api/"
    ):
        return page("error.html", status, message=error["message"], code=error["code"])
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(status)
    return JSONResponse({"error": error}, status, headers)


async def reply_to(request: Request, fault: Exception) -> Response:
    if isinstance(fault.__cause__, Refusal):  # raised while FastAPI was reading the body
        fault = fault.__cause__
    if isinstance(fault, Refusal):
        return error_reply(request, status_of(fault), fault.as_json())
    error: dict[str, object]
    if isinstance(fault, ScenarioError):
        error = {"code": "unusable-scenario", "message": str(fault), "line": fault.line}
        return error_reply(request, 422, error)
    if isinstance(fault, RequestValidationError):
        first = fault.errors()[0]
        message = f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}."
        return error_reply(request, 422, {"code": "bad-request", "message": message})
    if isinstance(fault, HTTPException):
        missing = fault.status_code == 404
        message = "There is nothing at this address." if missing else fault.detail
        error = {"code": "not-found" if missing else "bad-request", "message": message}
        reply = error_reply(request, fault.status_code, error)
        reply.headers.update(fault.headers or {})
        return reply
    if isinstance(fault, ClientDisconnect):
        return Response(status_code=400)
    if isinstance(fault, StoreError):
        logger.error("%s", fault)
        message = f"{fault.public} Every move that you have seen is safe."
        return error_reply(request, 503, {"code": "storage", "message": message})
    if isinstance(fault, OSError) and fault.errno == errno.ENOSPC:
        message = "The server’s disk has no room for temporary files. Tell its host."
        return error_reply(request, 503, {"code": "storage", "message": message})
    blamed = blame(fault, to_player=await _is_from_a_player(request))
    cause = blamed or "Fracas hit a fault of its own, and the host’s log has the details."
    message = f"{cause} Your game is safe."
    reply = error_reply(request, 500, {"code": "fault", "message": message})
    reply.headers["Connection"] = "close"  # uvicorn will, and the next request would be lost
    return reply


async def _is_from_a_player(request: Request) -> bool:
    """Whether a request is about a table, and not from its GM."""
    if not (table_id := request.path_params.get("table_id")):
        return False
    try:
        seat = await host_of(request).seat(table_id, await token_of(request, table_id))
    except Exception:  # the fault that is being told may be in opening the table
        return True
    return seat.role != "gm"


def handle_errors(app: FastAPI) -> None:
    for kind in (*_EXPECTED, Exception):
        app.add_exception_handler(kind, reply_to)
