"""What a table's invitation says of its setting."""

from dataclasses import dataclass
from typing import Any

from fracas.engine.model.value import Value


@dataclass(frozen=True)
class Premise(Value):
    pitch: str = ""
    # Names to offer for a sheet's keys, such as its Traits, in place of the game's own.
    examples: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # Sheets to take or start from, as a file holds them. They are no part of the cast.
    ready_made: tuple[dict[str, Any], ...] = ()


NO_PREMISE = Premise()
