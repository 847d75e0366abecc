"""Applying an edit to an open page, while keeping the asides that its writer cannot see."""

import re

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.papers.asides import (
    as_comment,
    asides,
    may_open_an_aside,
    with_asides_of,
    without_asides,
)
from fracas.engine.papers.merging import Merged, merged
from fracas.engine.papers.pages import Page, version_of

_ITEM = re.compile(r"\s*(?:[-*+] |\d+[.)] |\|)")  # of a list, or a row of a table


def edited(page: Page, text: str, version: str, sees_asides: bool) -> Merged:
    """Merge in a text that began from `version`. Only its owner and the GM see asides."""
    base = _text_at(page, version, sees_asides)
    if sees_asides and base == page.text:
        return Merged(text)
    source, was = page.text, asides(base or "")
    if not sees_asides:
        _check(text)
    elif asides(text) != was:
        known = {*was, *asides(text)}
        newer = [as_comment(each) for each in asides(page.text) if each not in known]
        source = "\n".join([text, *newer])
    public = merged(base and without_asides(base), without_asides(page.text), without_asides(text))
    return public._replace(text=with_asides_of(source, _check(public.text)))


def _text_at(page: Page, version: str, sees_asides: bool) -> str | None:
    """Return a version's text. Private ones never match, or a guess at one could be tested."""
    if not version:
        return None
    for each in (page, *reversed(page.earlier)):
        if sees_asides and version == version_of(each.text):
            return each.text
        if not each.private and version == version_of(public := without_asides(each.text)):
            return public
    return None


def with_line(page: Page, line: str) -> Merged:
    """Return the page's text with one more item in the list that ends it."""
    public, line = without_asides(page.text), " ".join(line.split())
    gap = "\n" if _ITEM.match(public.rpartition("\n")[2]) else "\n\n"
    public += gap + (line if _ITEM.match(line) else f"- {line}")
    return Merged(with_asides_of(page.text, _check(public.strip())))


def _check(public: str) -> str:
    if may_open_an_aside(public):
        raise Refusal(
            "malformed",
            "Not saved: “%%”, “<!--” and a leading “---” hide words from the other writers. "
            "Leave them out, or put those words on a private page.",
        )
    if len(public) > limits.PAGE:
        most = f"{limits.PAGE:,} characters"
        raise Refusal("too-long", f"Not saved: a page holds at most {most}. Start another page.")
    return public
