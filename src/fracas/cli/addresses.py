"""Reading the host names and addresses that are typed after a flag."""

import re
from typing import Annotated
from urllib.parse import urlsplit

import typer

from fracas.cli.console import fail
from fracas.engine.text import quoted

USUAL_ADDRESS = "http://127.0.0.1:8000"

_USUAL_PORTS = {"http": 80, "https": 443}


def host_name(typed: str) -> str:
    if typed.isascii():
        return typed.lower()
    import idna  # Python's own codec spells ß otherwise than browsers do

    try:
        return idna.encode(typed, uts46=True).decode()
    except UnicodeError:
        fail(f"{quoted(typed)} cannot be a host's name.")


def public_origin(typed: str) -> str:
    """Check `--public-url`, and spell it as a browser would in its Origin header."""
    try:
        parts = urlsplit(typed.strip().rstrip("/"))
        usual = _USUAL_PORTS[parts.scheme]
        name, port = host_name(parts.hostname or ""), parts.port
    except (KeyError, ValueError):
        pass
    else:
        more = parts.path or parts.query or parts.fragment or "@" in parts.netloc
        if re.fullmatch(r"[\w.:-]+", name) and port != 0 and not more:
            host = f"[{name}]" if ":" in name else name
            return f"{parts.scheme}://{host}" + ("" if port in (None, usual) else f":{port}")
    fail("--public-url is a scheme and a name with no path, such as https://games.example.")


Address = Annotated[
    str,
    typer.Option(
        "--public-url",
        envvar="FRACAS_PUBLIC_URL",
        callback=public_origin,
        help="The server's address.",
    ),
]
