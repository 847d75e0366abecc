"""The verb `throw`, for dice that no rule asked for."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from fracas.engine import limits
from fracas.engine.campaign.dice_notation import DiceGroup, ThrowRequest, read_throw
from fracas.engine.campaign.privacy_typos import check_throw
from fracas.engine.campaign.talk import called, players_among
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.dice import FATE, Faces
from fracas.engine.model.events import Beat, Talk
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Audience, Id
from fracas.engine.model.state import C, State
from fracas.engine.model.value import Value
from fracas.engine.notation.slots import Slot
from fracas.engine.notation.tokenizer import Words, in_quotes, joined
from fracas.engine.text import listed


@dataclass(frozen=True)
class Throw(Value):
    faces: Faces  # all that were rolled, in order
    sides: int
    modifier: int = 0
    audience: Audience = None
    handfuls: tuple[DiceGroup, ...] = ()  # none if it is one kind of die, and each counts once
    label: str = ""

    @property
    def parts(self) -> tuple[DiceGroup, ...]:
        return self.handfuls or (DiceGroup(len(self.faces), self.sides, faces=self.faces),)

    @property
    def total(self) -> int:
        return sum(each.total for each in self.parts) + self.modifier


@dataclass(frozen=True)
class Thrown(Talk):
    by: Id
    throw: Throw

    def tell(self, state: State[C]) -> Beat:
        """Tell the total, and show the dice that were kept, in the order of their groups."""
        throw, how = self.throw, "" if self.throw.audience is None else " privately"
        name, sides = ThrowRequest(throw.parts, throw.modifier).name, {h.sides for h in throw.parts}
        label = f" ({throw.label})" if throw.label else ""
        told = [f"{called(state, self.by)} threw {name}{label}{how}, for {throw.total}"]
        if blasts := [each for each in throw.parts if len(each.faces) > each.count]:
            each_kind = (f"{_times(len(h.faces) - h.count)} on {h.sides}" for h in blasts)
            told.append(f"exploding {listed(each_kind)}")
        if dropped := [face for each in throw.parts for face in each.kept_and_dropped[1]]:
            told.append(f"dropping {listed(map(str, dropped))} and keeping")
        kept = tuple(face for each in throw.parts for face in each.kept_and_dropped[0])
        return Beat(f"{', '.join(told)}:", kept, 3 if FATE in sides else max(sides))

    def audience(self, state: State[C]) -> Audience:
        return self.throw.audience


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _rolled(play: Play[Any], group: DiceGroup) -> DiceGroup:
    faces = last = play.roll(group.count, group.sides, "the throw")
    most = group.count + limits.DICE
    while group.explodes and (more := min(last.count(group.sides), most - len(faces))):
        faces += (last := play.roll(more, group.sides, "the explosion"))
    return group.but(faces=faces)


class _Dice(Slot):
    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return not any(token.keyword == "privately" for token in words)

    def read(self, words: Words, state: Any, who: Id) -> ThrowRequest:
        return read_throw(joined(words))

    def spell(self, value: ThrowRequest, state: Any) -> str:
        return in_quotes(f"{value.name} # {value.label}") if value.label else value.name


@shared_verb("throw {dice}", by="anyone", check=check_throw, dice=_Dice())
def throw(play: Play[Any], who: Id, dice: ThrowRequest, privately: bool = False) -> None:
    """Throw dice that no rule asks for."""
    audience = players_among(play.state, [who]) if privately or play.state.is_hidden(who) else None
    handfuls = tuple(_rolled(play, each) for each in dice.handfuls)
    faces = tuple(face for each in handfuls for face in each.faces)
    thrown = Throw(faces, handfuls[0].sides, dice.modifier, audience, label=dice.label)
    play.emit(Thrown(who, thrown if thrown.parts == handfuls else thrown.but(handfuls=handfuls)))


@shared_verb("throw {dice} privately", by="anyone", dice=_Dice())
def throw_privately(play: Play[Any], who: Id, dice: ThrowRequest) -> None:
    """Throw dice that only you and the GM see."""
    play.do(throw, who, dice, privately=True)


VERBS = (throw, throw_privately)
EVENTS = {"thrown/1": Thrown}
