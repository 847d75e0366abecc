"""Putting a page's Arabic and Hebrew words in `<bdi>`, so that they keep their place in a sentence.

A finished page goes through `isolate_names`. A template need only give the filter `isolated` to a
value that is all one person's words, such as narration.
"""

import html
import re
from collections.abc import Iterator

from markupsafe import Markup, escape

from fracas.engine.right_to_left import has_right_to_left, isolated

_SEARCHED = 20_000  # characters at a time, so that a long page holds up no move
_BDI = ("<bdi>", "</bdi>")
# An element that has its own direction or cannot hold another, a tag, or the text between tags.
_PART = re.compile(
    r'<(bdi|textarea|option|title|script|style|section(?= class="markdown"))\b.*?</\1>'
    r"|<[^>]*>|(?P<text>[^<]+)",
    re.DOTALL,
)


def in_bdi(words: object) -> Markup:
    return Markup(isolated(str(words), True, _BDI, escape))


def isolate_names(page: str) -> Iterator[str]:
    """Yield the page in pieces, with its right-to-left names in `<bdi>`.

    Attributes and form controls are left alone, since the browser sends them back.
    """
    for start in range(0, len(page), _SEARCHED):
        if has_right_to_left(page[start : start + _SEARCHED]):
            break
        yield ""
    else:
        yield page
        return
    for part in _PART.finditer(page):
        if part["text"] and has_right_to_left(part["text"]):
            yield isolated(html.unescape(part["text"]), False, _BDI, escape)
        else:
            yield part[0]
