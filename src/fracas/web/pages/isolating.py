"""Every `{{ value }}` that a page shows as text has its right-to-left words put in `<bdi>`.

Templates need do nothing. Attributes and form controls are left alone, since they are sent back.
"""

import re
from collections.abc import Iterator

from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from fracas.engine.direction import isolated

# A value that ends in one of these names is all one person's words, not a sentence of ours.
_WHOLE = {"name", "speaker", "title", "trait", "skill", "narration", "stakes", "notes", "secret"}
# The end of some HTML that leaves a tag open, or an element that cannot hold another.
_NO_PLACE_FOR_TAGS = re.compile(
    r"<[a-z][^<>]*\Z|<(textarea|option|title|script|style)\b(?:(?!</\1).)*\Z", re.DOTALL
)


def in_bdi(value: object, whole: bool = False) -> object:
    if not isinstance(value, str) or value.isascii() or isinstance(value, Markup):
        return value
    return Markup(isolated(value, whole, ("<bdi>", "</bdi>"), escape))


class Isolating(Extension):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.filters["isolated"] = in_bdi

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        html = ""
        in_title = False  # the block that `<title>` shows
        for token in stream:
            yield token
            if token.type == "data":
                html += token.value
            elif token.type == "block_begin":
                if stream.current.test_any("name:block", "name:endblock"):
                    in_title = stream.look().test("name:title")
            elif token.type == "variable_begin" and not (
                in_title or _NO_PLACE_FOR_TAGS.search(html)
            ):
                yield from _filtered(stream)


def _filtered(stream: TokenStream) -> Iterator[Token]:
    """The expression that the stream is at, as `(expression) | isolated(whole)`."""
    line, expression = stream.current.lineno, []
    while not stream.current.test_any("variable_end", "eof"):
        expression.append(next(stream))
    is_field = all(token.type in ("name", "dot") for token in expression)
    whole = is_field and any(token.value in _WHOLE for token in expression[-1:])
    left, right = Token(line, "lparen", "("), Token(line, "rparen", ")")
    yield from (left, *expression, right, Token(line, "pipe", "|"), Token(line, "name", "isolated"))
    yield from (left, Token(line, "name", str(whole)), right)
