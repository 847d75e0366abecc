"""Carrying over the seats that earlier releases kept in cookies.

A recent seat had a cookie of its own. Older ones were on shelves: cookies that go only to their own
addresses, each named by a label that goes everywhere.
"""

import re
from contextlib import suppress
from itertools import islice
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Path, Query, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.responses import RedirectResponse

from fracas.store.rows import StoreError, WriteConflict
from fracas.web.middleware import cookies

_SEAT = r"([0-9a-f]{12})=?([\w-]{32})"  # a table's id, and a token
_AT_ONCE = 40  # cookies, whose dropping fits the 4 KB that nginx allows a reply's headers

router = APIRouter()


def tokens(request: HTTPConnection) -> cookies.Tokens:
    named = (f"{name}={value}" for name, value in request.cookies.items())
    found = (re.fullmatch(f"fracas_{_SEAT}", each, re.ASCII) for each in named)
    return {each[1]: each[2] for each in found if each}


async def carry_over(request: Request, reply: Response) -> Response:
    """Renew the browser's cookie, and move its old ones' seats there."""
    with suppress(StoreError, WriteConflict):  # they go on working, and the next page tries again
        for table_id in await _adopt(request, reply, tokens(request)):
            reply.set_cookie(f"fracas_{table_id}", max_age=0, samesite=None)
    return reply


def fetch_shelves(request: HTTPConnection) -> None:
    """Send a browser that has shelves to empty them. It then asks again."""
    if shelves := _shelves(request):
        here = f"{request.url.path}?{request.url.query}".removesuffix("?")
        raise HTTPException(307, headers={"Location": _address(shelves[-1], here)})


@router.api_route("/shelf/{name}", methods=["GET", "POST", "DELETE"])
async def empty_shelf(
    request: Request,
    name: Annotated[str, Path(pattern="^[0-9a-f]{8}$")],
    then: Annotated[str, Query(pattern=r"^/($|\?|t/|api/tables/)")] = "/",
) -> Response:
    rest = [each for each in _shelves(request) if each != name]
    reply = RedirectResponse(_address(rest[-1], then) if rest else then, 307)
    shelved = dict(re.findall(_SEAT, request.cookies.get("fracas-shelf", ""), re.ASCII))
    newer = tokens(request)
    with suppress(WriteConflict):  # another window was quicker. The label stays, for a second look
        await _adopt(request, reply, {at: newer.get(at, token) for at, token in shelved.items()})
        reply.delete_cookie("fracas-shelf", f"/shelf/{name}")
        reply.delete_cookie(f"fracas-on-{name}")
    return reply


async def _adopt(request: Request, reply: Response, old: cookies.Tokens) -> list[str]:
    """Move old cookies' seats to the database, and return the ids of their tables."""
    ours, held = [], {}
    if old:
        # The others may be for a server on another port, since cookies go to every port.
        heads = await request.app.state.host.ask(lambda store: store.heads(old))
        ours = list(islice((table_id for table_id in old if table_id in heads), _AT_ONCE))
        held = await cookies.tokens(request)
    await cookies.keep(request, reply, {at: old[at] for at in ours if at not in held})
    return ours


def _shelves(request: HTTPConnection) -> list[str]:
    labels = (re.fullmatch("fracas-on-([0-9a-f]{8})", name) for name in request.cookies)
    return [label[1] for label in labels if label]


def _address(shelf: str, then: str) -> str:
    return f"/shelf/{shelf}?{urlencode({'then': then})}"
