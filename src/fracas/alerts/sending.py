"""One post to one receiver, and what its answer means."""

import asyncio
import json
from contextlib import suppress

import httpx

TIMEOUT_SECONDS = 10
_ANSWER_BYTES = 2_000


class NotSent(Exception):
    """`cause` never holds the address, which is a secret."""

    def __init__(self, cause: str, status: int = 0, wait: float = 0) -> None:
        super().__init__(cause)
        self.is_gone = status in (404, 410)
        self.may_pass = status in (0, 408, 429) or status >= 500
        self.wait = wait  # seconds, if the service named any


class Sender:
    def __init__(self) -> None:
        self._client: httpx.AsyncClient | None = None
        self._making = asyncio.Lock()

    async def send(self, request: httpx.Request) -> None:
        async with self._making:  # in a thread, since loading certificates would hold up moves
            self._client = self._client or await asyncio.to_thread(
                httpx.AsyncClient, follow_redirects=False, limits=httpx.Limits(max_connections=None)
            )
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                reply = await self._client.send(request, stream=True)
                try:
                    if not reply.is_success:
                        raise await _refused(reply)
                finally:
                    await reply.aclose()
        except TimeoutError:
            raise NotSent(f"It did not answer within {TIMEOUT_SECONDS} seconds.") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise NotSent("It could not be reached.") from None

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()


async def _refused(reply: httpx.Response) -> NotSent:
    status, wait = reply.status_code, 0.0
    if status == 429:
        with suppress(ValueError):
            wait = float(reply.headers.get("retry-after", ""))
        with suppress(ValueError, LookupError, TypeError):  # Discord's is more exact
            wait = float(
                json.loads(await anext(reply.aiter_bytes(_ANSWER_BYTES), b""))["retry_after"]
            )
    meaning = {404: ": it does not know that address", 410: ": that address has lapsed"}
    how = (
        ", a redirect, which Fracas does not follow"
        if reply.is_redirect
        else meaning.get(status, "")
    )
    return NotSent(f"It answered {status}{how}.", status, wait if 0 < wait < 3600 else 0)
