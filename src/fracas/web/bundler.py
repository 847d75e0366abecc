"""Bundling the table page's JavaScript modules into one file, as they are served.

A phone would fetch forty modules six at a time, and wait over a second for its first card. So they
keep to named imports and exports, each on one line, and import nothing in a circle.
"""

import re
from functools import cache
from pathlib import Path
from posixpath import normpath

from fastapi import Response
from starlette.types import Receive, Scope, Send

_FOLDER = Path(__file__).parent / "static"
_IMPORT = re.compile(r'^import (?:(\{.*\}) from )?"(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) ([\w$]+))", re.MULTILINE)


@cache
def joined(entry: str) -> str:
    """Return one script that runs `entry` and all that it imports, each in a scope of its own."""
    scopes: dict[str, str] = {}

    def add(name: str) -> None:
        def imported(found: re.Match[str]) -> str:
            if (other := normpath(f"{name}/../{found[2]}")) not in scopes:
                add(other)
            return f'const {found[1]} = modules["{other}"];' if found[1] else ""

        source = _IMPORT.sub(imported, (_FOLDER / name).read_text("utf-8"))
        exports = ", ".join(found[2] for found in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", source)
        scopes[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n'

    add(entry)
    return "const modules = {};\n" + "".join(scopes.values())


async def serve_table_script(scope: Scope, receive: Receive, send: Send) -> None:
    await Response(joined("table/main.js"), media_type="text/javascript")(scope, receive, send)
