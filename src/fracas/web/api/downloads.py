"""Files that a browser should save."""

import re
import unicodedata
from urllib.parse import quote

from fastapi import Response


def download(content: bytes | str, name: str, media_type: str) -> Response:
    """`name` may be anything that a person typed. Old clients get it in plain ASCII."""
    name = re.sub(r'[\x00-\x1f\\/:*?"<>|]', "-", name).lstrip(". ")
    plain = re.sub(r"[^\w. -]", "", unicodedata.normalize("NFKD", name), flags=re.ASCII)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, headers={"Content-Disposition": disposition}, media_type=media_type)
