"""Episodes, which are an evening of play each, and the GM's own words for Previously."""

from dataclasses import dataclass
from typing import Any

from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import Beat, Event, PaperEvent
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM_ALONE, Audience, Id
from fracas.engine.model.state import C, State
from fracas.engine.papers.papers import Papers
from fracas.engine.sheets.kinds import Name


def default_title(number: int) -> str:
    return f"Episode {number}"


@dataclass(frozen=True)
class EpisodeBegan(Event):
    """An episode begins. The log may renumber it, if play began with no named episode."""

    title: str

    def apply(self, state: State[C]) -> State[C]:
        return state.but(episode=state.episode + 1)

    def tell(self, state: State[C]) -> Beat:
        return Beat(self.title, heading=True, episode=state.episode + 1)


@shared_verb("episode", by="gm")
def episode(play: Play[Any], who: Id) -> None:
    """Begin a new evening of play, or name the first. Its title goes after the dash."""
    title, play.narration = play.narration, ""
    play.emit(EpisodeBegan(Name().read(title or default_title(play.state.episode + 1))))


@dataclass(frozen=True)
class PreviouslyWritten(PaperEvent):
    """The GM's text for Previously. It is kept in the log's timeline, not in the papers."""

    text: str  # empty to go back to the draft
    ahead: bool = False  # it is for the next Previously, and not the one that shows now

    def file(self, papers: Papers) -> Papers:
        return papers

    def tell(self, state: State[C]) -> str:
        which = "the next Previously" if self.ahead else "Previously"
        return f"The GM {'rewrote' if self.text else 'went back to the draft of'} {which}."

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE


@shared_verb("previously", by="gm", logged_as="paper")
def previously(play: Play[Any], who: Id, ahead: bool = False) -> None:
    """Rewrite Previously. With no words after the dash, go back to the draft."""
    text, play.narration = play.narration, ""
    play.emit(PreviouslyWritten(text, ahead))


@shared_verb("previously next", by="gm", logged_as="paper")
def previously_next(play: Play[Any], who: Id) -> None:
    """Write the Previously that will recall this evening."""
    play.do(previously, who, ahead=True)


VERBS = (episode, previously, previously_next)
EVENTS = {"episode-began/1": EpisodeBegan, "previously-written/1": PreviouslyWritten}
