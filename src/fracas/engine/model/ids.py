"""The ids of characters, and the viewers and audiences that are made of them."""

from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, SerializationInfo


def _renumbered(who: int, info: SerializationInfo) -> int:
    """Renumber an id for a player's export, where a gap would betray a hidden character."""
    return int(info.context.get(who, who)) if info.context else who


# A character's place in the cast, for good: one who leaves is marked, never removed.
# Ids below zero are the GM and any voices that a game gives the GM.
Id = Annotated[int, PlainSerializer(_renumbered)]
GM: Id = -1

# The characters whose players may see something, beside the GM. None means everyone.
Audience = tuple[Id, ...] | None
GM_ALONE: Audience = ()


class Viewer(NamedTuple):
    gm: bool = False
    characters: tuple[Id, ...] = ()
    seat: str = ""  # a player's

    def is_in(self, audience: Audience) -> bool:
        return self.gm or audience is None or any(who in audience for who in self.characters)


THE_GM = Viewer(gm=True)
ANYONE = Viewer()
