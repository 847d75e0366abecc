"""Talk, whispers, and dice that no rule asked for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from fracas.engine import limits
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Audience
from fracas.engine.model.papers import Throw, dice_name
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, C, Id, State
from fracas.engine.model.verbs import verb
from fracas.engine.notation import names
from fracas.engine.notation.lines import Words, joined
from fracas.engine.notation.slots import Several, Slot, Someone
from fracas.engine.text import listed, quoted

_DICE = re.compile(r"(\d{0,4})d(\d{1,5}|%)(?:([-+])(\d{1,4}))?", re.ASCII)


def called(state: State[Any], who: Id) -> str:
    """As the subject of a sentence."""
    return "The GM" if who == GM else state.name(who)


@verb("say", None, "Narrate, or talk to the table.", by="anyone", when="anytime")
def say(play: Play[Any], who: Id) -> None:
    if not play.narration:
        raise Refusal("nothing-said", "Put the words after the verb: “say like this”.")
    play.reveal([who])


@dataclass(frozen=True)
class Whispered(Event):
    """The words are the entry's narration."""

    by: Id
    to: tuple[Id, ...]

    def tell(self, state: State[C]) -> str:
        present = (who for who in self.to if who < 0 or not state.characters[who].retired)
        hearers = listed("the GM" if who == GM else state.name(who) for who in present)
        return f"{called(state, self.by)} whispers to {hearers}:"

    def audience(self, state: State[C]) -> Audience:
        return tuple(who for who in (self.by, *self.to) if who >= 0 and not state.is_hidden(who))


class _Hearer(Someone):
    def choices(self, state: State[Any], who: Id) -> Collection[str]:
        return ["GM", *super().choices(state, who)]

    def read(self, words: Words, state: State[Any], who: Id) -> Id:
        is_gm = names.fold(joined(words)) in ("gm", "the gm")
        return GM if is_gm else super().read(words, state, who)


@verb(
    "whisper {hearers}",
    None,
    "Say something to some alone. The GM sees every whisper.",
    by="anyone",
    when="anytime",
    hearers=Several(_Hearer()),
)
def whisper(play: Play[Any], who: Id, hearers: tuple[Id, ...]) -> None:
    if not play.narration:
        raise Refusal("nothing-said", "Put the words after a dash: “whisper GM -- like this”.")
    play.is_discreet = any(map(play.state.is_hidden, hearers))
    play.emit(Whispered(who, hearers))


@dataclass(frozen=True)
class Thrown(Event):
    by: Id
    throw: Throw

    def apply(self, state: State[C]) -> State[C]:
        audience = self.throw.audience
        others = (t for t in state.throws if audience is not None and t.audience != audience)
        return state.but(throws=(*others, self.throw))

    def tell(self, state: State[C]) -> Beat:
        throw, how = self.throw, "" if self.throw.audience is None else " privately"
        text = f"{called(state, self.by)} throws {throw.name}{how}, for {throw.total}:"
        return Beat(text, throw.faces, throw.sides)

    def audience(self, state: State[C]) -> Audience:
        return self.throw.audience


class _Handful(Slot):
    """`2d6+1`: a count, the sides and a modifier."""

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return not any(token.keyword == "privately" for token in words)

    def read(self, words: Words, state: Any, who: Id) -> tuple[int, int, int]:
        typed = joined(words)
        found = _DICE.fullmatch(names.fold(typed).replace(" ", "").replace("−", "-").rstrip("."))
        if not found:
            raise Refusal("malformed", f"Write dice as “d20” or “2d6+1”, not {quoted(typed)}.")
        count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
        if not (1 <= count <= limits.DICE and 2 <= sides <= limits.SIDES):
            most = f"1 to {limits.DICE} dice, of 2 to {limits.SIDES:,} sides"
            raise Refusal("out-of-range", f"A throw is {most}.")
        return count, sides, int(found[3] + found[4]) if found[3] else 0

    def spell(self, value: tuple[int, int, int], state: Any) -> str:
        return dice_name(*value)


@verb(
    "throw {dice}",
    None,
    "Throw dice that no rule asks for.",
    by="anyone",
    when="anytime",
    dice=_Handful(),
)
def throw(play: Play[Any], who: Id, dice: tuple[int, int, int], privately: bool = False) -> None:
    count, sides, modifier = dice
    is_hidden = play.state.is_hidden(who)
    audience = () if is_hidden or (privately and who < 0) else (who,) if privately else None
    play.emit(Thrown(who, Throw(play.roll(count, sides, "the throw"), sides, modifier, audience)))


@verb(
    "throw {dice} privately",
    None,
    "Throw dice that only you and the GM see.",
    by="anyone",
    when="anytime",
    dice=_Handful(),
)
def throw_privately(play: Play[Any], who: Id, dice: tuple[int, int, int]) -> None:
    play.do(throw, who, dice, privately=True)
