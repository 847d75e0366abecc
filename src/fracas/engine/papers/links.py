"""`[[Links]]` to pages and characters, as Obsidian writes them.

A page's text stays as it was typed. Each link is looked up in what its reader may see, so a link
to something unseen is a link to nothing.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from fracas.engine.model.state import Character, State
from fracas.engine.notation.names import fold
from fracas.engine.papers.asides import front_matter, without_asides
from fracas.engine.papers.pages import Page
from fracas.engine.papers.papers import Papers
from fracas.engine.papers.wikilinks import LINK, Link

_ALIASES = re.compile(r"^alias(?:es)? *:(.*(?:\n[ \t]*- .*)*)", re.MULTILINE | re.IGNORECASE)
_ALIAS = re.compile(r""" "([^"]*)" | '([^']*)' | ([^\s,\[\]"'-][^,\[\]\n]*) """, re.VERBOSE)

Target = Page | Character


class ResolvedLink(NamedTuple):
    target: Target | None
    label: str
    is_for_all: bool = False  # every player could follow it


def name_of(target: Target) -> str:
    return target.title if isinstance(target, Page) else target.name


def aliases(page: Page) -> Iterator[str]:
    for listed in _ALIASES.findall(front_matter(page.text)):
        yield from ("".join(each).strip() for each in _ALIAS.findall(listed))


def _is_public(target: Target) -> bool:
    return not (target.private if isinstance(target, Page) else target.hidden)


class Links:
    """Resolves links against the state and the papers that one viewer sees."""

    def __init__(self, state: State[Any], papers: Papers) -> None:
        self._papers = papers
        self._cast = {each.id: each for each in state.cast}

    @cached_property
    def _by_name(self) -> dict[str, list[Target]]:
        """The targets with each name: public pages, then private pages, then characters."""
        named: dict[str, list[Target]] = {}
        pages = sorted(self._papers.notebook, key=lambda page: page.private)
        for each in (*pages, *self._cast.values()):
            named.setdefault(fold(name_of(each)), []).append(each)
        return named

    def _named(self, page: Page, name: str) -> Target | None:
        """Return what a name leads to. On a public page, a public target is preferred."""
        same = [*self._renamed(page, name), *self._by_name.get(name, ())]
        return next((each for each in same if page.private or _is_public(each)), [*same, None][0])

    @cached_property
    def _by_alias(self) -> dict[str, Page]:
        pages = reversed(self._papers.notebook)
        return {fold(alias): page for page in pages for alias in aliases(page)}

    def _renamed(self, page: Page, name: str) -> Iterator[Target]:
        for each in self._papers.renames.get(page.id, ()):
            target = (self._papers.pages if each.is_page else self._cast).get(each.id)
            if each.name == name and target and not (isinstance(target, Page) and target.discarded):
                yield target

    def find(self, page: Page, link: Link) -> ResolvedLink:
        """Return what a link on a page leads to, and the words to show for it."""
        if not link.path:
            return ResolvedLink(page, link.label(""), True)
        for name, rest in link.readings():
            folded = fold(name)
            if target := self._named(page, folded):
                name = name if fold(name_of(target)) == folded else name_of(target)
                return ResolvedLink(target, rest.label(name), _is_public(target))
            if target := self._by_alias.get(folded):
                return ResolvedLink(target, rest.label(name))
        return ResolvedLink(None, link.label(link.name))

    def in_words(self, page: Page) -> str:
        """Return a page's public text, with plain words in place of its links."""
        text = without_asides(page.text)
        return LINK.sub(lambda found: self.find(page, Link.of(found)).label, text)

    def followed(self, page: Page) -> str:
        """Return a page's text with today's names in its links, to be used at another table."""

        def rewritten(found: re.Match[str]) -> str:
            link = Link.of(found)
            for name, rest in link.readings():
                if target := next(self._renamed(page, fold(name)), None):
                    # The new name of something unseen is not for whoever reads this page.
                    alias = rest.alias or ("" if _is_public(target) else name)
                    return rest._replace(path=name_of(target), alias=alias).written
            return found[0]

        return LINK.sub(rewritten, page.text)
