"""Cancelling slow work when the client that asked for it disconnects."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from fracas.lab.process import Interrupted

T = TypeVar("T")


async def cancel_on_disconnect(request: Request, work: Awaitable[T]) -> T:
    """Await the work, but cancel it if the client disconnects, so that others need not wait."""
    job, gone = asyncio.ensure_future(work), asyncio.ensure_future(_until_gone(request))
    try:
        await asyncio.wait((job, gone), return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            raise ClientDisconnect
        return job.result()
    except asyncio.CancelledError:  # the server is stopping, and there is just time to say so
        raise Interrupted from None
    finally:
        job.cancel()
        gone.cancel()


async def _until_gone(request: Request) -> None:
    """Wait until the client disconnects. Even a GET has an empty body to receive first."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
