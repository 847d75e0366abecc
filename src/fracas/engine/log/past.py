"""A log for a player's export. Events hold secrets, so it has none: it opens with the state as
the player sees it, and tells what they were told.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fracas.engine.log.entry import Entry, store_events
from fracas.engine.model.events import Opened, Restored
from fracas.engine.model.game import Game, S
from fracas.engine.model.ids import GM


def past_records(
    game: Game[S], seen: S, entries: Sequence[Entry], stands: Callable[[int], bool]
) -> list[str]:
    # One who was hidden again may still be named, as among the last winners. They become the GM.
    cast = tuple(each.but(veiled=False) for each in seen.characters if not each.hidden)
    ids = dict.fromkeys(range(len(seen.characters)), GM)
    ids |= {each.id: place for place, each in enumerate(cast)}
    opened = Opened(seen.title, seen.options.written())
    opening = store_events(game, [opened, Restored(seen.but(characters=()), cast)], ids)
    records = [Entry(0, "opening", entries[0].at, events=opening).record()]
    for entry in entries[1:]:
        story = tuple(replace(beat, audience=None) for beat in entry.story)
        who = entry.who
        if who is not None and who >= 0 and not stands(entry.seq):
            # Their coming may have been undone too, and their place given to another.
            who = next((each.id for each in cast if each.name == entry.speaker), GM)
        past = entry.but(who=who, story=story, events=(), audience=None, past=entry.kind == "move")
        records.append(past.but(request="", digest="").record(ids))
    return records
