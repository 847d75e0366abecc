"""Authentication: finding a request's token, its seat, and that seat's view of the table."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection

from fracas.engine.model.refusal import Refusal
from fracas.table.host import Host
from fracas.table.view import View
from fracas.web.middleware import cookies, old_cookies


def host_of(request: HTTPConnection) -> Host:
    host: Host = request.app.state.host
    return host


def bearer_token(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def token_of(request: HTTPConnection, table_id: str) -> str:
    """Return the token from the request's header or cookies, or an empty string."""
    token = (
        bearer_token(request)
        or await cookies.token_at(request, table_id)
        or old_cookies.tokens(request).get(table_id, "")
    )
    if not token:
        old_cookies.fetch_shelves(request)
    return token


async def view_of(request: HTTPConnection, table_id: str) -> View:
    table = await host_of(request).table(table_id)
    seat = table.seat(await token_of(request, table_id))
    view = View(table, seat, request.query_params.get("as", ""))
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
