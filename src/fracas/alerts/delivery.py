"""Making one post to one receiver, and explaining a failure."""

import asyncio
import json
from contextlib import suppress
from importlib.metadata import version

import httpx

from fracas.store.rows import Receiver

TIMEOUT_SECONDS = 10
_ANSWER_BYTES = 2_000
# Discord may block a request that does not name its client library in this form.
_USER_AGENT = (
    f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) Fracas/{version('fracas')}"
)
_LOCKED = "That Discord thread is locked or closed. Ask a moderator to open it."
_BLOCKED = "That Discord server’s moderation blocked a post. Ask a moderator to allow them."
# By the code in the body of Discord's answer.
DISCORD_FAULTS = {
    10003: "Discord does not know that thread. Set it up again, with a thread of its channel.",
    50083: _LOCKED,
    160005: _LOCKED,
    200000: _BLOCKED,
    220001: "That webhook is a Discord forum’s. Set it up again, with the link of a forum post.",
    240000: _BLOCKED,
}


class NotSent(Exception):
    """A post failed. The message is for players to read, so it never holds the address."""

    def __init__(self, explanation: str, status: int = 0, wait: float = 0) -> None:
        super().__init__(explanation)
        self.is_gone = status in (404, 410)
        self.is_temporary = status in (0, 408, 429) or status >= 500
        self.wait = wait  # seconds, if the service named any


class Sender:
    def __init__(self) -> None:
        self._client: httpx.AsyncClient | None = None
        self._making = asyncio.Lock()

    async def send(self, receiver: Receiver, request: httpx.Request) -> None:
        async with self._making:  # in a thread, since loading certificates would hold up moves
            self._client = self._client or await asyncio.to_thread(
                httpx.AsyncClient, follow_redirects=False, limits=httpx.Limits(max_connections=None)
            )
        request.headers["User-Agent"] = _USER_AGENT
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                reply = await self._client.send(request, stream=True)
                try:
                    if not reply.is_success:
                        raise await _failure(reply, receiver.kind == "push")
                finally:
                    await reply.aclose()
        except TimeoutError:
            raise NotSent(f"The service did not answer within {TIMEOUT_SECONDS} seconds.") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise NotSent("The service could not be reached from this server.") from None

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()


async def _failure(reply: httpx.Response, is_push: bool) -> NotSent:
    status, wait, explanation = reply.status_code, 0.0, ""
    with suppress(ValueError):
        wait = float(reply.headers.get("retry-after", ""))
    if 400 <= status < 500:
        # Discord gives a code, and a wait that is more exact. Other services may give anything.
        with suppress(ValueError, TypeError, AttributeError, RecursionError, OverflowError):
            body = json.loads(await anext(reply.aiter_bytes(_ANSWER_BYTES), b""))
            explanation = DISCORD_FAULTS.get(body.get("code"), "")
            wait = float(body.get("retry_after", wait))
    return NotSent(explanation or _explain(status, is_push), status, wait if 0 < wait < 3600 else 0)


def _explain(status: int, is_push: bool) -> str:
    """Explain an HTTP status, and say what to do if the failure will not pass by itself."""
    if status == 429:
        return "The service is limiting how fast it takes posts (429)."
    if status == 408 or status >= 500:
        return f"The service has a fault of its own ({status})."
    if status in (404, 410):
        cause = f"That address no longer works ({status})."
    elif 300 <= status < 400:
        cause = f"The service answered with a redirect ({status}), which Fracas does not follow."
    else:
        cause = f"The service refused the post ({status})."
    if is_push:
        return f"{cause} Set up notifications again on that device."
    return f"{cause} Make a new webhook in the channel, and set it up again."
