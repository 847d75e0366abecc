"""The API's stream of server-sent events."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.sse import EventSourceResponse
from msgspec.json import encode

from fracas.table.view import View
from fracas.web.api import models
from fracas.web.api.serializers import bare_state, entries_json, with_papers
from fracas.web.live.streams import Streams
from fracas.web.middleware.auth import AnyView

router = APIRouter(prefix="/api", responses=models.FAILURES)

_AT_ONCE = 50  # entries in one update, so that a reader who is far behind holds nobody up
# Named, because a script cannot see a comment.
_HEARTBEAT = b"event: heartbeat\ndata: {}\n\n"
_GONE = b"event: gone\ndata: {}\n\n"


@router.get(
    "/tables/{table_id}/events",
    summary="Follow a table",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def events(request: Request, view: AnyView, after: models.After | None = None) -> Response:
    """Server-sent events.

    An `update` comes at once and after each change, with the new `entries` and the `state`,
    which has its `notebook` and `scenes` at first and when they change.
    Resume with `Last-Event-ID` or `after`. A `heartbeat` comes every 15 seconds, and `gone`
    ends the stream when its seat changes or the table is deleted.
    """
    resumed = request.headers.get("last-event-id", "")
    if resumed.isascii() and resumed.isdecimal():
        after = int(resumed[:12])
    streams: Streams = request.app.state.streams
    streams.check_room(view)
    seen = view.log.head if after is None else after
    messages = streams.messages(view, seen, _Reader().update, _HEARTBEAT, _GONE)
    return EventSourceResponse(messages, headers={"X-Accel-Buffering": "no"})


class _Reader:
    def __init__(self) -> None:
        self._papers: dict[str, Any] = {}  # as last sent

    def update(self, seen: int, view: View) -> tuple[bytes, int]:
        before, self._papers = self._papers, view.log.papers_json()
        # Most readers are one entry behind, and share one message.
        if seen == view.log.head - 1 and before == self._papers:
            return view.once("update", _last_entry)
        state = bare_state(view) if before == self._papers else with_papers(view, bare_state(view))
        return _update(view, seen, state)


def _last_entry(view: View) -> tuple[bytes, int]:
    return _update(view, view.log.head - 1, bare_state(view))


def _update(view: View, seen: int, state: bytes) -> tuple[bytes, int]:
    last, entries = min(view.log.head, seen + _AT_ONCE), encode(entries_json(view, seen, _AT_ONCE))
    data = b'{"entries":%b,"state":%b}' % (entries, state)
    return b"event: update\nid: %d\ndata: %b\n\n" % (last, data), last
