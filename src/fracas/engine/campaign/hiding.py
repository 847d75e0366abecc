"""The verbs `hide` and `reveal`."""

import re
from typing import Any

from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import Hidden, Overruled
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character
from fracas.engine.notation import names
from fracas.engine.notation.slots import SOMEONE


@shared_verb("hide {character}", by="gm", character=SOMEONE)
def hide(play: Play[Any], who: Id, character: Id) -> None:
    """Hide one of your characters from the players."""
    state, name = play.state, play.state.name(character)
    if character < 0 or not state.characters[character].npc:
        raise Refusal("not-a-foe", f"Only the GM’s characters can be hidden, and not {name}.")
    if state.is_hidden(character):
        raise Refusal("already-hidden", f"You have hidden {name} already.")
    if character in (*play.game.on_stage(state), *play.game.awaited(state)):
        raise Refusal("on-stage", f"{name} cannot be hidden until the conflict ends.")
    play.emit(Hidden(character))


@shared_verb("reveal {character}", by="gm", character=SOMEONE)
def reveal(play: Play[Any], who: Id, character: Id) -> None:
    """Show a hidden character to the players."""
    if not play.state.is_hidden(character):
        raise Refusal("not-hidden", f"The players know of {play.state.name(character)} already.")
    play.reveal([character])


def make_way(play: Play[Any], newcomer: Character) -> None:
    """Rename a hidden character who has the newcomer's name, since a refusal would reveal them.

    This applies to a player's character and to a copy of a foe. The GM chooses any other name, and
    already knows who is hidden.
    """
    taken = {names.fold(each.name): each for each in play.state.cast}
    namesake = taken.get(names.fold(newcomer.name))
    if newcomer.npc and not newcomer.extra:
        return
    if not (namesake and namesake.hidden and namesake.id != newcomer.id):
        return
    stem = re.sub(r" \d+$", "", namesake.name) if newcomer.extra else namesake.name
    name = names.numbered(stem, taken)
    play.emit(Overruled(namesake.but(name=name), "name", name))


VERBS = (hide, reveal)
