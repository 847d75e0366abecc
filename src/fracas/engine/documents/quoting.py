"""Advice on a line of YAML whose text needs quotes."""

import json
import re

from fracas.engine import limits
from fracas.engine.text import printable

_LINE = re.compile(r"( *(?:- +)*(?:\w[\w -]*: +)?)(.*?)( +# .*)?")
_IN_BRACES = re.compile(r"""(?:(?<=: )|(?<=, )|(?<=[\[{]))(?:"[^"]*"|'[^']*'|[^,:\[\]{}])+""")
_NEEDS_QUOTES = re.compile(
    r"""
    [*@`%,] | !(?!!\w)                       # marks that YAML keeps for itself
    | [&!|>?-]\ +\S | [&!]\S*\ +["'*] | [|>]\w\w
    | "(?:[^"\\]|\\.)*+"\s*[^\s:]           # more after a closing quote
    | '(?:[^']|'')*+(?:'\s*[^\s:]|$)        # the same, or an apostrophe that never closes
    | \[[^\[\]]*\]\s*[^\s,\]}]
    | [^"'\[{].*:(?:\ |$)
    """,
    re.VERBOSE,
)


def in_quotes(text: str) -> str:
    return f"'{text}'" if '"' in text and "'" not in text else json.dumps(text, ensure_ascii=False)


def advice(line: str) -> str | None:
    """Return advice for a line that YAML could not read, or None if quotes would not help."""
    found = _LINE.fullmatch(line.rstrip()) if len(line) <= limits.TEXT else None
    if not found:
        return None
    start, text, comment = found.groups("")
    if not start.strip():
        return None
    mended = _quoted_if_need_be(text)
    if mended == text and text.startswith(("{", "[")):
        mended = _IN_BRACES.sub(lambda part: _quoted_if_need_be(part[0]), text)
    if mended == text:
        return None
    return f"Put quotes round this text, like so: {printable(start.lstrip() + mended + comment)}"


def advice_on_lone_key(key: str) -> str:
    """Return advice for a key with no value, which several typos in braces can cause."""
    name, colon, value = printable(key[: limits.NAME]).rpartition(":")
    if not colon:
        return "If a comma has split a text in braces, put quotes round that text."
    if value.startswith(" "):
        return f"Put quotes round the name, like so: {in_quotes(name)}:{value}"
    return f"Put a space after the colon, like so: {name}: {value}"


def _quoted_if_need_be(text: str) -> str:
    bare = text.strip()
    return text.replace(bare, in_quotes(bare)) if _NEEDS_QUOTES.match(bare) else text
