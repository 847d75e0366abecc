"""Obsidian's callouts, such as `> [!note] Title`, as a rule for markdown-it."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_CALLOUT = re.compile(r"\[!([\w-]{1,40})(?:\|[^\]\n]*)?\]([-+]?)[ \t]*(.*)\n?")


def callouts(state: StateCore) -> None:
    """Turn quotations into callouts.

    This runs before inline parsing, so a title may have its own Markdown.
    """
    tokens: list[Token] = []
    quotes: list[Token] = []  # those that are open
    for token in state.tokens:
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        tokens.append(token)
        is_first = [each.type for each in tokens[-4:-2]] == ["blockquote_open", "paragraph_open"]
        if is_first and (found := _CALLOUT.match(tokens[-2].content)):
            tokens[-3:] = _as_callout(found, quotes[-1], tokens[-3:])
    state.tokens = tokens


def _as_callout(found: re.Match[str], quote: Token, paragraph: list[Token]) -> list[Token]:
    """Make a callout of a quotation, and give what takes the place of its first paragraph."""
    kind, fold, title = found.groups()
    quote.tag, quote.attrs = "details" if fold else "div", {"class": "callout"}
    quote.attrs["data-kind"] = kind.lower()
    if fold == "+":
        quote.attrs["open"] = ""
    tag = "summary" if fold else "p"
    heading = [
        Token("title_open", tag, 1, attrs={"class": "callout-title"}),
        Token("inline", "", 0, content=title or kind.capitalize(), children=[]),
        Token("title_close", tag, -1),
    ]
    paragraph[1].content = paragraph[1].content[found.end() :]
    return heading + paragraph if paragraph[1].content else heading
