"""A scene's move may be for parties of some sizes only: `(4+ players) GM: threat Guard`."""

import re
from typing import Any

from fracas.engine.model.state import State

_SIZES = re.compile(r"\( *(\d{1,3}) *(?:(\+)|[-–] *(\d{1,3}))? *players? *\)", re.IGNORECASE)


def without_sizes(line: str) -> str:
    """Replace the party sizes with spaces, so that the names in the line keep their offsets."""
    found = _SIZES.match(line)
    return " " * found.end() + line[found.end() :] if found else line


def suits_the_party(line: str, state: State[Any]) -> bool:
    """Whether the number of living players' characters in the scene is among the sizes."""
    if not (found := _SIZES.match(line)):
        return True
    size = sum(each.in_scene and not (each.npc or each.dead) for each in state.cast)
    least, or_more, most = found.groups()
    return int(least) <= size and bool(or_more or size <= int(most or least))
