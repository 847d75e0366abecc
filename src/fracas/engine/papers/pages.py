"""A page of the notebook, and whose it is."""

import re
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any

from fracas.engine.model.ids import GM, Audience, Id, Viewer
from fracas.engine.model.value import Value

VERSION = re.compile("[0-9a-f]{12}")


@dataclass(frozen=True)
class Owner(Value):
    """The seat that wrote a page or sent a picture.

    An export has no seats, and a new link is a new seat. So a seat is also known by its
    `keepers`: characters that it plays, which are changed if they change hands.
    """

    keepers: tuple[Id, ...] = (GM,)
    seat: str = ""

    @staticmethod
    def of(writer: Viewer) -> "Owner":
        return Owner() if writer.gm else Owner(writer.characters[:1], writer.seat)

    def includes(self, writer: Viewer) -> bool:
        if writer.gm:
            return GM in self.keepers
        is_that_seat = bool(self.seat) and self.seat == writer.seat
        return is_that_seat or any(who in self.keepers for who in writer.characters)

    @property
    def viewer(self) -> Viewer:
        return Viewer(GM in self.keepers, self.audience, self.seat)

    @property
    def audience(self) -> tuple[Id, ...]:
        return tuple(who for who in self.keepers if who != GM)

    def handed_over(self, who: Id, heirs: tuple[Id, ...]) -> "Owner":
        if who not in self.keepers:
            return self
        return self.but(keepers=(*(each for each in self.keepers if each != who), *heirs[:1]))


@dataclass(frozen=True)
class Page(Value):
    id: int
    title: str
    text: str = ""
    picture: str = ""
    owner: Owner = field(default_factory=Owner)
    author: Id | None = GM  # None once their coming into the story has been undone
    signed: str = "GM"  # the author's name when it was first written
    # Zero for a page written in public. Otherwise it is new each time that the page is written
    # in private, so that an earlier showing of it no longer counts.
    seal: int = 0
    private: bool = False  # it has a seal, and no move in force has shown it
    discarded: bool = False
    changed: int = 0  # the entry of its last change
    earlier: tuple["Page", ...] = ()  # its versions, oldest first
    open: bool = False  # whoever can read it may write in it
    has_guests: bool = False  # someone other than its owner has written in it
    first_title: str = ""  # as everyone first knew it, if it has been renamed since

    @property
    def is_communal(self) -> bool:
        """Whether everyone may write in it now. Opening a private page does not show it."""
        return self.open and not self.private

    @property
    def as_prepared(self) -> "Page":
        """This page with the last text that held only its owner's words."""
        own = (each.text for each in (self, *reversed(self.earlier)) if not each.has_guests)
        return self.but(text=next(own, ""))

    @property
    def audience(self) -> Audience:
        return self.owner.audience if self.private else None

    @property
    def as_json(self) -> dict[str, Any]:
        shown = {"title": self.title, "text": self.text, "private": self.private}
        if self.open:
            shown |= {"open": True, "version": version_of(self.text)}
        return shown | with_picture(self.picture)


def version_of(text: str) -> str:
    """Return a hash that names this version. A number would betray unseen versions."""
    return blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()


def with_picture(picture: str) -> dict[str, Any]:
    return {"picture": picture} if picture else {}
