"""Work that lasts only while its asker waits for it."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from fracas.lab.process import Interrupted

T = TypeVar("T")


async def while_wanted(request: Request, work: Awaitable[T]) -> T:
    """Drop the work if its asker leaves, so that the next in line need not wait for it."""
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
    """Even a GET has a body to receive first, if only an empty one."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
