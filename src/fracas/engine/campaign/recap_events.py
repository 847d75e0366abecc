"""How the recap words each event: in the past tense, and without the bookkeeping."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from fracas.engine.campaign.notebook import PageShown
from fracas.engine.campaign.scene_start import Narrated, SceneRun
from fracas.engine.model.events import (
    Added,
    Beat,
    Changed,
    Event,
    Overruled,
    Retired,
    Revealed,
    StateChanged,
    Told,
)
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM
from fracas.engine.model.state import State
from fracas.engine.text import listed

Kind = Literal[
    # What divides the story. A `heading` is that of a scene with no name.
    "episode", "scene", "heading",
    # People's words. A `deed` is the narration of a character's move.
    "narration", "speech", "deed", "whisper", "stakes", "struck",
    # The rules' sentences. A `conflict` says who fought, and a `lasting` one changes someone.
    "told", "conflict", "result", "lasting",
    "picture", "handout",
]  # fmt: skip


@dataclass(frozen=True)
class Recounted(Beat):
    """A beat that says what part it plays in the story."""

    kind: Kind = "told"
    # If given, the text is a name. Names that follow one another end one sentence that starts so.
    opening: str = ""
    stakes: str = ""
    speaker: str = ""
    picture: str = ""
    page: int = 0

    @staticmethod
    def lasting(*sentences: str) -> "Recounted | None":
        return Recounted(" ".join(sentences), kind="lasting") if sentences else None

    @staticmethod
    def traits_changed(name: str, before: Collection[str], after: Collection[str]) -> Iterator[str]:
        for verb, these, those in (("lost", before, after), ("gained", after, before)):
            if changed := [f"“{trait}”" for trait in these if trait not in those]:
                yield f"{name} {verb} the {'Traits' if changed[1:] else 'Trait'} {listed(changed)}."


def recount(game: Game[Any], state: State[Any], event: Event) -> Beat | str | None:
    """Return the recap's sentence for an event, or None. `state` is the one before it."""
    lasting = Recounted.lasting
    match event:
        case Overruled(sheet) if sheet.hidden or sheet.draft:
            return None
        case Overruled(sheet) | Changed(sheet) if sheet.dead != state.characters[sheet.id].dead:
            own = event.told if isinstance(event, Changed) else ""
            return lasting(own or f"{sheet.name} {'died' if sheet.dead else 'lived after all'}.")
        case Overruled(sheet) if sheet.name != state.name(sheet.id):
            return f"{state.name(sheet.id)} went by {sheet.name} from then on."
        case Overruled(sheet):
            told = None if sheet.npc else game.recount(state, event)
            return told if isinstance(told, Recounted) else None
        case Added(sheet):
            return None if sheet.npc else lasting(f"{sheet.name} joined the story.")
        case Retired(who):
            sheet = state.characters[who]
            return None if sheet.npc else lasting(f"{sheet.name} left the story.")
        case Told(dice=dice) if dice:
            return None
        case Revealed(name=name):
            return Recounted(name, opening="Enter")
        case Narrated(by, text) if by == GM:
            return Recounted(text, kind="narration") if text else None
        case Narrated(by, text):
            return Recounted(text, kind="speech", speaker=state.name(by)) if text else None
        case SceneRun(picture=picture) if picture:
            return Recounted("", kind="picture", picture=picture)
        case PageShown(page=page, title=title):
            return Recounted(title, kind="handout", page=page)
    home = type(event).__module__
    if isinstance(event, Changed | StateChanged | Told) or not home.startswith("fracas."):
        return event.tell(state)  # a plug-in does not say what is bookkeeping, so all is kept
    if not home.startswith("fracas.engine."):
        return game.recount(state, event)
    told = event.tell(state)
    is_heading = isinstance(told, Beat) and told.heading
    return Recounted(str(told), heading=True, kind="scene") if is_heading else None
