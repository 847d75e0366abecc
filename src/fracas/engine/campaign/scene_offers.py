"""The offers on every GM's card: begin a scene, bring someone in, send someone away."""

from collections.abc import Container, Iterator
from typing import Any

from fracas.engine.campaign.scene_cast import enter, leave
from fracas.engine.campaign.scene_start import begin
from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import AnyName, Choice, Offer, SomeOf
from fracas.engine.model.state import Character, State


def _living(state: State[Any]) -> list[Character]:
    return [each for each in state.characters if not (each.retired or each.dead or each.extra)]


def _some_of(label: str, some: list[Character]) -> SomeOf:
    notes = {each.id: "hidden" for each in some if each.hidden}
    return SomeOf(label, [each.id for each in some], 1, len(some), notes)


def new_scene(state: State[Any]) -> Offer:
    choices: dict[str, Choice] = {"name": AnyName("Its name", "The old mill")}
    if living := _living(state):
        cast = choices["cast"] = _some_of("With", living)
        cast.usual = [each.id for each in living if not each.npc]
    return Offer(begin, "New scene", choices, "Set the scene…")


def comings_and_goings(state: State[Any], staying: Container[Id] = ()) -> Iterator[Offer]:
    living = _living(state)
    if away := [each for each in living if not each.in_scene]:
        yield Offer(enter, "Bring in", {"characters": _some_of("Who", away)}, rare=True)
    if here := [each for each in living if each.in_scene and each.id not in staying]:
        yield Offer(leave, "Send away", {"characters": _some_of("Who", here)}, rare=True)
