"""How a link is written: `![[folder/Title#Heading|alias]]`, of which only the title is needed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fracas.engine.notation.names import fold

LINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,300})\]\]")


class Link(NamedTuple):
    path: str
    heading: str = ""
    alias: str = ""
    is_embed: bool = False

    @staticmethod
    def of(found: re.Match[str]) -> "Link":
        target, _, alias = found[2].replace("\\|", "|").partition("|")
        path, _, heading = target.partition("#")
        return Link(path.strip(), heading.strip(), alias.strip(), bool(found[1]))

    @property
    def name(self) -> str:
        """Its path, without a vault's folders and file type."""
        return re.sub(r"(?i)\.md$", "", self.path.rpartition("/")[2]).strip() or self.path

    def readings(self) -> Iterator[tuple[str, "Link"]]:
        """Yield each name that it may mean, and the rest of it. A name may hold `#` or `/`."""
        if self.heading:
            for gap in (" #", "#"):
                yield f"{self.path}{gap}{self.heading}", self._replace(heading="")
        yield self.path, self
        yield self.name, self

    def label(self, name: str) -> str:
        heading = "" if self.heading.startswith("^") else self.heading.rpartition("#")[2]
        return self.alias or " › ".join(filter(None, [name, heading])) or self.heading

    @property
    def written(self) -> str:
        heading, alias = self.heading and f"#{self.heading}", self.alias and f"|{self.alias}"
        return f"{'!' if self.is_embed else ''}[[{self.path}{heading}{alias}]]"


@lru_cache(maxsize=1024)
def linked_names(text: str) -> frozenset[str]:
    """Return the folded names that a text's links may mean."""
    links = map(Link.of, LINK.finditer(text))
    return frozenset(fold(name) for link in links for name, _ in link.readings())
