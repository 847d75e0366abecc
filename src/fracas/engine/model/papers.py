"""What a campaign keeps beside its cast: the notebook, prepared scenes and throws."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import GM, Audience, Id, Viewer
from fracas.engine.model.value import Value


@dataclass(frozen=True)
class Page(Value):
    """A page is known by its author and title, so that a private one is in nobody's way."""

    author: Id  # the GM, for any of the GM's characters
    title: str
    text: str = ""
    private: bool = False
    picture: str = ""

    @property
    def audience(self) -> Audience:
        return None if not self.private else () if self.author == GM else (self.author,)


@dataclass(frozen=True)
class Notebook:
    """It may be long, and most moves leave it be, so it keeps what is worked out from it."""

    pages: tuple[Page, ...] = ()

    def without(self, author: Id, title: str) -> "Notebook":
        return Notebook(tuple(p for p in self.pages if (p.author, p.title) != (author, title)))

    def with_page(self, page: Page, replacing: str) -> "Notebook":
        pages = [page if (p.author, p.title) == (page.author, replacing) else p for p in self.pages]
        return Notebook(tuple(pages if page in pages else [*pages, page]))

    def seen_by(self, viewer: Viewer) -> "Notebook":
        own = tuple(who for who in viewer.characters if who in self.keepers)
        if viewer.gm or len(own) == len(self.keepers):
            return self
        if own not in self.memo:
            self.memo[own] = Notebook(tuple(p for p in self.pages if viewer.is_in(p.audience)))
        seen: Notebook = self.memo[own]
        return seen

    @cached_property
    def memo(self) -> dict[object, Any]:
        return {}

    @cached_property
    def keepers(self) -> frozenset[Id]:
        """Those who have a private page."""
        return frozenset(page.author for page in self.pages if page.private)

    @cached_property
    def as_json(self) -> list[dict[str, Any]]:
        return [
            {"title": p.title, "text": p.text, "private": p.private} | with_picture(p.picture)
            for p in self.pages
        ]


@dataclass(frozen=True)
class Prepared(Value):
    """A scene that the GM has written ahead: text to read out, then moves."""

    title: str
    text: str = ""
    script: tuple[str, ...] = ()
    picture: str = ""
    played: bool = False

    @property
    def as_json(self) -> dict[str, Any]:
        shown = {"title": self.title, "text": self.text, "script": list(self.script)}
        return shown | {"played": self.played} | with_picture(self.picture)


@dataclass(frozen=True)
class Throw(Value):
    faces: Faces
    sides: int
    modifier: int = 0
    audience: Audience = None

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier

    @property
    def name(self) -> str:
        return dice_name(len(self.faces), self.sides, self.modifier)


def with_picture(picture: str) -> dict[str, Any]:
    return {"picture": picture} if picture else {}


def dice_name(count: int, sides: int, modifier: int) -> str:
    return f"{count if count > 1 else ''}d{sides}{f'{modifier:+}' if modifier else ''}"
