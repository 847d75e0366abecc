"""Episodes: one evening of play each."""

from dataclasses import dataclass
from typing import Any

from fracas.engine.campaign.declaring import shared_verb
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Id
from fracas.engine.model.state import C, State
from fracas.engine.sheets.kinds import Name


@dataclass(frozen=True)
class EpisodeBegan(Event):
    title: str

    def apply(self, state: State[C]) -> State[C]:
        return state.but(episode=state.episode + 1)

    def tell(self, state: State[C]) -> Beat:
        return Beat(self.title, heading=True, episode=state.episode + 1)


@shared_verb("episode", by="gm")
def episode(play: Play[Any], who: Id) -> None:
    """Begin a new evening of play. Its title goes after the dash."""
    title, play.narration = play.narration, ""
    play.emit(EpisodeBegan(Name().read(title or f"Episode {play.state.episode + 1}")))


VERBS = (episode,)
EVENTS = {"episode-began/1": EpisodeBegan}
