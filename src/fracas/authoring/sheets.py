"""For a game whose sheets hold more than numbers, words and flags."""

from fracas.engine.campaign.hiding import make_way
from fracas.engine.model.budget import Allowance
from fracas.engine.model.events import Overruled
from fracas.engine.model.unknown import Unknown
from fracas.engine.secrecy.player_state import Secrecy
from fracas.engine.sheets.keys import NAME, NPC, Key
from fracas.engine.sheets.kinds import (
    Die,
    Gauge,
    Invalid,
    Kind,
    ListOf,
    Modifier,
    Name,
    Ratings,
)

__all__ = [
    "NAME",
    "NPC",
    "Allowance",
    "Die",
    "Gauge",
    "Invalid",
    "Key",
    "Kind",
    "ListOf",
    "Modifier",
    "Name",
    "Overruled",
    "Ratings",
    "Secrecy",
    "Unknown",
    "make_way",
]
