"""Large request bodies: they wait on disk, and go to their routes a few at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.slices import lock_of

_PIECE = 2**18  # bytes
_HUGE = 30_000_000  # bytes: more than any picture, so an export or an adventure


def _spool() -> BinaryIO:
    return cast(BinaryIO, SpooledTemporaryFile(limits.BODY_BYTES, prefix="fracas-"))


@asynccontextmanager
async def body_file(request: Request) -> AsyncIterator[BinaryIO]:
    """Yield a request's body as a file, for a route that takes an upload with no form round it."""
    with _spool() as file:
        async for piece in request.stream():
            file.write(piece)
        file.seek(0)
        yield file


class Uploads:
    """Takes in each upload whole before its route reads any, so a slow sender holds nobody up.

    A route holds some of what it reads in memory, so large uploads of one kind then take turns.
    Nothing is taken in until the route asks, which is after it has checked the key or the seat.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._bytes_waiting = 0

    async def serve(self, kind: object, scope: Scope, receive: Receive, send: Send) -> None:
        async with AsyncExitStack() as held:
            file, left, is_given = None, 0, False

            async def receive_from_disk() -> Message:
                nonlocal file, left, is_given
                if is_given:
                    return await receive()
                if file is None:
                    left = await self._take_in(receive, file := held.enter_context(_spool()), held)
                    if left > limits.BODY_BYTES:
                        queue = "huge uploads" if left > _HUGE else f"uploads of {kind}"
                        await held.enter_async_context(lock_of(queue))
                if left > limits.BODY_BYTES:
                    await asyncio.sleep(0.001)  # so that moves get in between
                left -= len(piece := file.read(_PIECE))
                is_given = not left
                return {"type": "http.request", "body": piece, "more_body": not is_given}

            async def send_and_pass_turn(message: Message) -> None:
                nonlocal is_given
                is_given = True
                await held.aclose()  # or a slow reader would keep the turn
                await send(message)

            await self._app(scope, receive_from_disk, send_and_pass_turn)

    async def _take_in(self, receive: Receive, file: BinaryIO, held: AsyncExitStack) -> int:
        """Write the body to the file, and return its size."""
        size, has_more = 0, True

        @held.callback
        def free_its_room() -> None:
            self._bytes_waiting -= size

        while has_more:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            piece, has_more = message.get("body", b""), message.get("more_body", False)
            size += len(piece)
            self._bytes_waiting += len(piece)
            if size > limits.BODY_BYTES and self._bytes_waiting > limits.UPLOADS_BYTES:
                raise Refusal("busy", "Too many uploads are waiting. Try again in a minute.")
            file.write(piece)
        file.seek(0)
        return size
