"""An index of a log's episodes, breaks and handouts, for Previously and the recap.

A *place* is a count of the public moves of play, so that no secret move changes it.
"""

from collections.abc import Container
from dataclasses import replace
from typing import Any, NamedTuple

from fracas.engine.campaign.episodes import PreviouslyWritten, default_title
from fracas.engine.campaign.notebook import PageShown
from fracas.engine.campaign.pictures import PictureSet
from fracas.engine.campaign.scene_start import SceneRun
from fracas.engine.log.entry import Entry
from fracas.engine.log.snapshots import Snapshots
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import Game
from fracas.engine.papers.pages import Page
from fracas.engine.papers.papers import Papers

_BREAK = 6 * 3600  # seconds without play, after which people need reminding
_LONG_BREAK = 3 * 24 * 3600  # seconds, if little was played since the last break
SETTLING = 12  # moves of play after a stop, until which the table has hardly begun again


class Episode(NamedTuple):
    number: int
    place: int


class PreviouslyText(NamedTuple):
    """The GM's text for the first Previously at or after this place."""

    place: int
    text: str


class Timeline(Snapshots):
    def __init__(self, game: Game[Any]) -> None:
        self.played: list[int] = []  # the entries of the public moves of play, undone or not
        self.episodes: dict[int, Episode] = {}  # by the entry that began each
        self.previously_texts: list[PreviouslyText] = []
        self.handouts: dict[tuple[int, int], Page] = {}  # as they were shown, by entry and id
        self.backdrops: dict[int, str] = {}  # the table's own pictures, by the entry that set each
        self.pictures: list[tuple[int, str]] = []  # all that were shown, each with its entry
        self._breaks: list[int] = []
        self._played_at = 0
        rules = (verb.word for verb in game.verbs if not verb.of_table)
        self._verbs_of_play = frozenset([*rules, "say", "run"])

    def breaks(self, now: int) -> list[int]:
        """Return the places at which play stopped for a long time."""
        return [*self._breaks, len(self.played)] if self._is_break(now) else self._breaks

    def _is_break(self, now: int) -> bool:
        # A game by post stops after every move, and must not be reminded each time.
        is_slow = self._breaks and len(self.played) - self._breaks[-1] < SETTLING
        return 0 < self._played_at <= now - (_LONG_BREAK if is_slow else _BREAK)

    def begun(self, undone: Container[int]) -> list[Episode]:
        return [each for seq, each in self.episodes.items() if seq not in undone]

    def starts(self, undone: Container[int]) -> list[int]:
        """Return the places at which the second and later episodes began."""
        return [each.place for each in self.begun(undone) if each.number > 1]

    def first_play(self, undone: Container[int]) -> int:
        """Return the `seq` of the first move of play that is not undone, or zero."""
        return next((s for s in self.played if s not in undone and s not in self.episodes), 0)

    def next_episode(self, undone: Container[int]) -> int:
        """Return the next episode's number. Play with no named episode counts as the first."""
        last = max((each.number for each in self.begun(undone)), default=1)
        return last + 1 if self.first_play(undone) or last > 1 else 1

    def add(self, entry: Entry) -> None:
        """Index a move. One that begins an episode must have its number already."""
        is_heading = entry.is_heading
        if entry.audience is not None or not (is_heading or entry.verb in self._verbs_of_play):
            return
        if self._is_break(entry.at):
            self._breaks.append(len(self.played))
        if is_heading and entry.episode:
            self.episodes[entry.seq] = Episode(entry.episode, len(self.played))
        self.played.append(entry.seq)
        self._played_at = entry.at

    def note(self, entry: Entry, event: Event, papers: Papers, undone: Container[int]) -> None:
        """Index one of an entry's events. `papers` are those before the event."""
        seq, picture = entry.seq, ""
        if isinstance(event, PageShown) and (page := papers.pages.get(event.page)):
            self.handouts[seq, page.id], picture = page, page.picture
        elif isinstance(event, SceneRun):
            picture = event.picture
        elif isinstance(event, PictureSet) and event.who is None and event.picture:
            self.backdrops[seq] = picture = event.picture
        elif isinstance(event, PreviouslyWritten):
            showing = () if event.ahead else (*self.breaks(entry.at), *self.starts(undone))
            self.previously_texts.append(
                PreviouslyText(max(showing, default=len(self.played)), event.text)
            )
        if picture:
            self.pictures.append((seq, picture))


def numbered(entry: Entry, number: int) -> Entry:
    """Return an entry that begins an episode, with that episode given this number."""

    def renumbered(beat: Beat) -> Beat:
        if not beat.episode:
            return beat
        is_named = beat.text != default_title(beat.episode)
        return replace(beat, text=beat.text if is_named else default_title(number), episode=number)

    seen = entry.seen and replace(entry.seen, story=tuple(map(renumbered, entry.seen.story)))
    return entry.but(story=tuple(map(renumbered, entry.story)), seen=seen)
