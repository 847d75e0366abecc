"""Who is asking: a request's token, and its seat's view of the table."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request, Response
from fastapi.requests import HTTPConnection

from fracas.engine.model.refusal import Refusal
from fracas.table.host import Host
from fracas.table.view import View
from fracas.web.middleware import cookies


def host_of(request: HTTPConnection) -> Host:
    host: Host = request.app.state.host
    return host


def bearer_token(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def token_of(request: HTTPConnection, table_id: str) -> str:
    """The asker's token. A browser that has shelved it is sent to fetch it, and comes back."""
    token = bearer_token(request) or cookies.token_at_hand(request, table_id)
    if token is None and (shelves := cookies.shelves(request, table_id)):
        here = f"{request.url.path}?{request.url.query}".removesuffix("?")
        raise HTTPException(307, headers={"Location": recall_address(shelves[0], table_id, here)})
    return token or ""


def recall_address(shelf: str, table_id: str, then: str) -> str:
    return f"{cookies.address_of(shelf)}/recall?{urlencode({'table': table_id, 'then': then})}"


async def view_of(request: HTTPConnection, table_id: str) -> View:
    table = await host_of(request).table(table_id)
    view = View(table, table.seat(token_of(request, table_id)), request.query_params.get("as", ""))
    if request.scope.get("method") == "POST":
        view.check_pace()
    return view


async def gm_view_of(request: Request, table_id: str) -> View:
    view = await view_of(request, table_id)
    if not view.is_gm:
        raise Refusal("not-your-seat", "Only the GM may do that.")
    return view


AnyView = Annotated[View, Depends(view_of)]
GmView = Annotated[View, Depends(gm_view_of)]


def remember(request: Request, reply: Response, table_id: str, token: str) -> Response:
    """Seat this browser."""
    cookies.make_room(request, reply, sparing=table_id)
    return cookies.keep(request, reply, table_id, token)
