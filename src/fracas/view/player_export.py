"""The log that a player exports.

Events hold secrets, so it has none of the moves' events. It opens with the state and the papers as
the player sees them, and then has the story as they were told it.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from fracas.engine import limits
from fracas.engine.campaign.notebook import PageFiled
from fracas.engine.campaign.pictures import PictureKept, PictureSet, subjects
from fracas.engine.campaign.throws import Throw, Thrown
from fracas.engine.log.entry import Entry, store_events
from fracas.engine.model.events import Event, Opened, Restored
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM
from fracas.engine.model.state import S
from fracas.engine.papers.links import Links
from fracas.engine.papers.pages import Owner
from fracas.engine.papers.papers import Papers


def player_export_records(
    game: Game[S],
    seen: S,
    papers: Papers,
    throw: Throw | None,
    entries: Iterator[Entry],
    stands: Callable[[int], bool],
) -> Iterator[str]:
    # One who was hidden again may still be named, as among the last winners. They become the GM.
    cast = tuple(each.but(veiled=False) for each in seen.characters if not each.hidden)
    ids = dict.fromkeys(range(len(seen.characters)), GM)
    ids |= {each.id: place for place, each in enumerate(cast)}
    events = [Opened(seen.title, seen.options.written()), Restored(seen.but(characters=()), cast)]
    events += _paper_events(seen, papers)
    events += [Thrown(GM, throw)] if throw else []
    yield Entry(0, "opening", next(entries).at, events=store_events(game, events, ids)).record()
    for entry in entries:
        story = tuple(replace(beat, audience=None) for beat in entry.story)
        who = entry.who
        if who is not None and who >= 0 and not stands(entry.seq):
            # Their coming may have been undone too, and their place given to another.
            who = next((each.id for each in cast if each.name == entry.speaker), GM)
        past = entry.but(who=who, story=story, events=(), audience=None, past=entry.kind == "move")
        if entry.is_line_edit:  # its line is exported as it now reads
            past = past.but(moves=())
        yield past.but(request="", digest="", handover=None).record(ids)


def _paper_events(seen: S, papers: Papers) -> Iterator[Event]:
    """Yield events that rebuild the papers. Pages are renumbered, so that no gap shows."""
    cast = range(len(seen.characters))
    links = Links(seen, papers)
    for place, page in enumerate(papers.pages.values()):
        page = page.but(text=links.followed(page))
        owner = Owner(tuple(who for who in page.owner.keepers if who == GM or who in cast))
        author = page.author if page.author in (GM, *cast) else None
        for version in (*page.earlier[-limits.VERSIONS :], page):
            picture, seal = version.picture if version is page else "", int(version.private)
            version = version.but(id=place, owner=owner, author=author, picture=picture, seal=seal)
            yield PageFiled(version.but(changed=0, earlier=()))
    for each in subjects(seen, papers):
        if each.picture:
            yield PictureKept(each.picture, each.name, Owner())
    if papers.picture:
        yield PictureSet(None, papers.picture)
