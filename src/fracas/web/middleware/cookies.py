"""How a browser holds its seats, in a small header however many they are.

Each recent seat has a cookie that goes with every request. Older seats are put on shelves: a shelf
is one cookie that goes only to its own address, and a label says which tables may be on it. A shelf
is written whole and never added to, so windows that race can copy a seat but cannot lose one.
"""

import re
from hashlib import blake2s

from fastapi import Request, Response
from fastapi.requests import HTTPConnection

AT_HAND = 48  # seats, before the oldest are shelved
SHELF = 24  # seats: shelving them must fit the 4 KB that nginx allows a reply's headers

_SEAT = "fracas_"  # and the table's id
_LABEL = "fracas-on-"  # and the shelf's name
_CONTENTS = "fracas-shelf"
_MARK = 3  # how much of each table's id a label holds
_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_SHELVED = re.compile(r"([0-9a-f]{12})([\w-]{32})", re.ASCII)

Tokens = dict[str, str]  # by table, oldest first


def set_cookie(
    request: Request, reply: Response, name: str, value: str, path: str = "/", age: int = _SECONDS
) -> Response:
    # A home network has no HTTPS, so `Secure` follows the address that the browser used.
    proxied = request.app.state.settings.public_url == f"https://{request.url.netloc}"
    secure = proxied or request.url.scheme == "https"
    reply.set_cookie(name, value, age, path=path, httponly=True, samesite="lax", secure=secure)
    return reply


def _drop(reply: Response, name: str, path: str = "/") -> None:
    reply.set_cookie(name, max_age=0, path=path, samesite=None)  # half of delete_cookie's length


def token_at_hand(request: HTTPConnection, table_id: str) -> str | None:
    return request.cookies.get(_SEAT + table_id)


def at_hand(request: Request) -> Tokens:
    named = _named(request, _SEAT, "[0-9a-f]{12}")
    return {table: token for table, token in named.items() if _SHELVED.fullmatch(table + token)}


def keep(request: Request, reply: Response, table_id: str, token: str) -> Response:
    return set_cookie(request, reply, _SEAT + table_id, token)


def discard(reply: Response, table_id: str) -> None:
    _drop(reply, _SEAT + table_id)


def note_unshelved(request: Request, reply: Response, table_id: str) -> None:
    """A label misled. An empty seat, for a minute, keeps the browser from being sent back."""
    set_cookie(request, reply, _SEAT + table_id, "", age=60)


def shelves(request: HTTPConnection, table_id: str = "") -> list[str]:
    """The names of the browser's shelves, newest first: all, or those that may hold a table."""
    return [
        name
        for name, label in reversed(_named(request, _LABEL, "[0-9a-f]{8}").items())
        if not table_id or table_id[:_MARK] in re.findall("." * _MARK, label)
    ]


def on_shelf(request: Request) -> Tokens:
    """The seats on the shelf to whose address this request came."""
    return dict(_SHELVED.findall(request.cookies.get(_CONTENTS, "")))


def is_crowded(request: Request) -> bool:
    return len(at_hand(request)) >= AT_HAND


def make_room(request: Request, reply: Response, sparing: str = "") -> Response:
    """Shelve the oldest seats, if too many are at hand."""
    if is_crowded(request):
        oldest = dict([seat for seat in at_hand(request).items() if seat[0] != sparing][:SHELF])
        for table_id in oldest:  # first, so that a browser at its limit evicts nothing
            discard(reply, table_id)
        _write_shelf(request, reply, blake2s(_packed(oldest).encode()).hexdigest()[:8], oldest)
    return reply


def take_down(request: Request, reply: Response, shelf: str, table_id: str) -> None:
    """Bring a seat back to hand. A half-empty shelf is cleared, so that shelves stay few."""
    left = on_shelf(request)
    taken = {table_id: left.pop(table_id)}
    if len(left) < SHELF // 2:
        taken = left | taken
        _drop(reply, _LABEL + shelf)
        _drop(reply, _CONTENTS, address_of(shelf))
    else:
        _write_shelf(request, reply, shelf, left)
    for table, token in taken.items():
        if not token_at_hand(request, table):
            keep(request, reply, table, token)


def address_of(shelf: str) -> str:
    return f"/shelf/{shelf}"


def _write_shelf(request: Request, reply: Response, shelf: str, seats: Tokens) -> None:
    set_cookie(request, reply, _CONTENTS, _packed(seats), address_of(shelf))
    set_cookie(request, reply, _LABEL + shelf, "".join(table[:_MARK] for table in seats))


def _packed(seats: Tokens) -> str:
    return "".join(table + token for table, token in seats.items())


def _named(request: HTTPConnection, prefix: str, pattern: str) -> dict[str, str]:
    return {
        name.removeprefix(prefix): value
        for name, value in request.cookies.items()
        if re.fullmatch(prefix + pattern, name)
    }
