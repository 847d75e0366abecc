"""What an undo tells the table."""

from collections.abc import Sequence

from fracas.engine.log.entry import Entry
from fracas.engine.model.events import Beat
from fracas.engine.text import counted

RETOLD = 100  # undone moves that an undo lists; the rest stay above it, struck out


def undo_story(mover: str, count: int, last: Sequence[Entry]) -> tuple[Beat, ...]:
    """`last` has the last of the `count` moves, as the one who is told of it saw them."""
    told = [each for each in last if each.story or each.line]
    if count == 1 and told:
        return tuple(_retold(f"{mover} takes back a move", told[0]))
    listed = (beat for each in told for beat in _retold("Undone", each))
    return Beat(f"{mover} takes back {counted(count, 'move')}."), *listed


def _retold(how: str, entry: Entry) -> list[Beat]:
    """A move's gist, and all its dice, so that nobody rolls again unseen."""
    gist = entry.gist
    rolls = [beat for beat in entry.story if beat.dice and beat is not gist]
    return [Beat(f"{how}: {gist.text}", gist.dice, gist.sides), *rolls]
