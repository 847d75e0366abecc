"""Dice that no rule asked for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from fracas.engine import limits
from fracas.engine.campaign.declaring import shared_verb
from fracas.engine.campaign.privately import check_throw
from fracas.engine.campaign.talk import called, players_among
from fracas.engine.model.dice import Faces
from fracas.engine.model.events import Beat, Talk
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Audience, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import C, State
from fracas.engine.model.value import Value
from fracas.engine.notation import names
from fracas.engine.notation.lines import Line, Words, joined
from fracas.engine.notation.slots import Slot
from fracas.engine.text import quoted

_DICE = re.compile(r"(\d{0,4}) ?d ?(\d{1,5}|%)(?: ?([-+]) ?(\d{1,4}))?", re.ASCII)
_ONE_KIND = "A throw is one kind of die and one modifier, as in “d20” or “2d6+1”"


@dataclass(frozen=True)
class Throw(Value):
    faces: Faces
    sides: int
    modifier: int = 0
    audience: Audience = None

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier


def dice_name(count: int, sides: int, modifier: int) -> str:
    return f"{count if count > 1 else ''}d{sides}{f'{modifier:+}' if modifier else ''}"


@dataclass(frozen=True)
class Thrown(Talk):
    by: Id
    throw: Throw

    def tell(self, state: State[C]) -> Beat:
        throw, how = self.throw, "" if self.throw.audience is None else " privately"
        name = dice_name(len(throw.faces), throw.sides, throw.modifier)
        text = f"{called(state, self.by)} throws {name}{how}, for {throw.total}:"
        return Beat(text, throw.faces, throw.sides)

    def audience(self, state: State[C]) -> Audience:
        return self.throw.audience


class _Handful(Slot):
    """`2d6+1`: a count, the sides and a modifier."""

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return not any(token.keyword == "privately" for token in words)

    def read(self, words: Words, state: Any, who: Id) -> tuple[int, int, int]:
        typed = joined(words)
        found = _DICE.fullmatch(names.fold(typed).replace("−", "-").rstrip(". "))
        if not found:
            raise Refusal("malformed", f"{_ONE_KIND}, not {quoted(typed)}.")
        count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
        if not (1 <= count <= limits.DICE and 2 <= sides <= limits.SIDES):
            most = f"1 to {limits.DICE} dice, of 2 to {limits.SIDES:,} sides"
            raise Refusal("out-of-range", f"A throw is {most}.")
        return count, sides, int(found[3] + found[4]) if found[3] else 0

    def spell(self, value: tuple[int, int, int], state: Any) -> str:
        return dice_name(*value)


def _check_no_minus(line: Line) -> None:
    """In `d20 - d4` the hyphen is a minus sign, and must not start the narration."""
    more = r"\d|d\d" if line.dash in ("-", "–") else r"\d*d\d"
    if line.dash != "--" and re.match(more, line.narration, re.IGNORECASE):
        raise Refusal("malformed", f"{_ONE_KIND}. Any story goes after “--”.")


def _check_public(line: Line) -> None:
    _check_no_minus(line)
    check_throw(line)


@shared_verb("throw {dice}", by="anyone", check=_check_public, dice=_Handful())
def throw(play: Play[Any], who: Id, dice: tuple[int, int, int], privately: bool = False) -> None:
    """Throw dice that no rule asks for."""
    count, sides, modifier = dice
    audience = players_among(play.state, [who]) if privately or play.state.is_hidden(who) else None
    play.emit(Thrown(who, Throw(play.roll(count, sides, "the throw"), sides, modifier, audience)))


@shared_verb("throw {dice} privately", by="anyone", check=_check_no_minus, dice=_Handful())
def throw_privately(play: Play[Any], who: Id, dice: tuple[int, int, int]) -> None:
    """Throw dice that only you and the GM see."""
    play.do(throw, who, dice, privately=True)


VERBS = (
    throw,
    throw_privately,
)
EVENTS = {"thrown/1": Thrown}
