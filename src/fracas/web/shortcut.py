"""Sends a move straight to its endpoint.

FastAPI's routing and argument solving cost a quarter of a move. The route stays declared there,
for the OpenAPI description and for wrong methods.
"""

import re

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from fracas.web.api.models import MoveIn
from fracas.web.api.routes import moves
from fracas.web.middleware.errors import EXPECTED, reply_to

_MOVES = re.compile("/api/tables/([^/]+)/moves")


class MovesShortcut:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope.get("method") == "POST" and (found := _MOVES.fullmatch(scope["path"]))):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            reply = await moves(request, found[1], _read(await request.body()))
        except EXPECTED as fault:
            reply = await reply_to(request, fault)
        return await reply(scope, receive, send)


def _read(body: bytes) -> MoveIn:
    try:
        return MoveIn.model_validate_json(body)
    except ValidationError as fault:
        raise RequestValidationError(fault.errors()) from None
