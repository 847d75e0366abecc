"""Files that a browser should save."""

import re
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote

from fastapi import Depends, Response
from fastapi.responses import StreamingResponse

from fracas.slices import in_slices, lock_of
from fracas.web.middleware.auth import AnyView

_PIECE = 2**20  # bytes


async def _take_turn(view: AnyView) -> AsyncIterator[None]:
    async with lock_of(f"downloads of {view.id}"):
        yield


# For routes that hold a table's pictures or its story in memory while they make their reply.
ONE_AT_A_TIME = [Depends(_take_turn, scope="function")]


def download(content: str, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": _disposition(name)}
    return Response(content, headers=headers, media_type=media_type)


async def long_download(
    table_id: str, pieces: Iterable[bytes | str], name: str, media_type: str
) -> Response:
    """Make a file in slices, and send it from disk, so that a slow reader holds no memory."""
    file = SpooledTemporaryFile(_PIECE, prefix="fracas-")  # noqa: SIM115 (`_read` closes it)
    encoded = (each.encode() if isinstance(each, str) else each for each in pieces)
    await in_slices(table_id, (None for _ in map(file.write, encoded)))
    headers = {"Content-Disposition": _disposition(name), "Content-Length": str(file.tell())}
    return StreamingResponse(_read(file), headers=headers, media_type=media_type)


def _read(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _PIECE), b"")


def _disposition(name: str) -> str:
    """Build a Content-Disposition header for any typed name, with an ASCII form for old clients."""
    name = re.sub(r'[\x00-\x1f\\/:*?"<>|]', "-", name).lstrip(". ")
    plain = re.sub(r"[^\w. -]", "", unicodedata.normalize("NFKD", name), flags=re.ASCII)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
