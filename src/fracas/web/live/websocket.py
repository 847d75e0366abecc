"""The table page's WebSocket. The page is sent updates, and sends only `shown` or `hidden`."""

import asyncio
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect

from fracas.engine.model.refusal import Refusal
from fracas.store.rows import StoreError
from fracas.table.view import View
from fracas.web.live.streams import Streams
from fracas.web.live.updates import PageUpdates
from fracas.web.middleware.auth import view_of

router = APIRouter(prefix="/t/{table_id}")


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str, after: Annotated[int, Query(ge=0)] = 0) -> None:
    streams: Streams = socket.app.state.streams
    try:
        view = await view_of(socket, table_id)
        streams.check_room(view)
    except (Refusal, StoreError):  # a browser is never told why, so the page asks `/update`
        return await socket.close()
    await socket.accept()
    sending = asyncio.create_task(_send(socket, streams, view, after))
    try:
        with streams.presence.following(view) as set_in_sight:
            while (message := await socket.receive())["type"] == "websocket.receive":
                set_in_sight(message.get("text") != "hidden")
    finally:
        sending.cancel()


async def _send(socket: WebSocket, streams: Streams, view: View, after: int) -> None:
    with suppress(WebSocketDisconnect):
        updates = PageUpdates()
        messages = streams.messages(view, after, updates.update, "", "", updates.is_behind)
        try:
            async with aclosing(messages):
                async for text in messages:
                    await socket.send({"type": "websocket.send", "text": text})
        finally:
            with suppress(RuntimeError):  # the browser has closed it already
                await socket.close()
