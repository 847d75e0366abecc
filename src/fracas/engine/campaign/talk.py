"""Talk and whispers, which are part of the story, and chat, which is not."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from fracas.engine.campaign.privacy_typos import check_speech
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import Event, Talk
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM, Audience, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import C, State
from fracas.engine.notation import names
from fracas.engine.notation.slots import Several, Someone
from fracas.engine.notation.tokenizer import Words, joined
from fracas.engine.text import listed


def called(state: State[Any], who: Id) -> str:
    """Return someone's name as it starts a sentence."""
    return "The GM" if who == GM else state.name(who)


def author_for(state: State[Any], who: Id) -> Id:
    """Return the GM for any of the GM's characters, and otherwise `who`."""
    return GM if who < 0 or state.characters[who].npc else who


def players_among(state: State[Any], some: Iterable[Id]) -> tuple[Id, ...]:
    """Leave out the GM's characters, since a player who took one over would see the secret."""
    return tuple(who for who in some if author_for(state, who) != GM)


@shared_verb("say", by="anyone", check=check_speech)
def say(play: Play[Any], who: Id) -> None:
    """Narrate, or talk to the table."""
    if not play.narration:
        raise Refusal("nothing-said", "Put the words after the verb: “say like this”.")
    if author_for(play.state, who) == GM:
        play.bring_on([who])


@dataclass(frozen=True)
class Whispered(Talk):
    """A whisper. Its words are the entry's narration."""

    by: Id
    to: tuple[Id, ...]

    def tell(self, state: State[C]) -> str:
        present = (who for who in self.to if who < 0 or not state.characters[who].retired)
        recipients = listed("the GM" if who == GM else state.name(who) for who in present)
        return f"{called(state, self.by)} whispered to {recipients}:"

    def audience(self, state: State[C]) -> Audience:
        return players_among(state, (self.by, *self.to))


class _Recipient(Someone):
    def choices(self, state: State[Any], who: Id) -> Collection[str]:
        return ["GM", *super().choices(state, who)]

    def read(self, words: Words, state: State[Any], who: Id) -> Id:
        is_gm = names.fold(joined(words)) in ("gm", "the gm")
        return GM if is_gm else super().read(words, state, who)


@shared_verb("whisper {hearers}", by="anyone", hearers=Several(_Recipient()))
def whisper(play: Play[Any], who: Id, hearers: tuple[Id, ...]) -> None:
    """Say something to some alone. The GM sees every whisper."""
    if not play.narration:
        raise Refusal("nothing-said", "Put the words after a dash: “whisper GM -- like this”.")
    play.emit(Whispered(who, hearers))


@dataclass(frozen=True)
class Chatted(Event):
    """A line of chat. Its words are the entry's narration."""

    by: Id

    def tell(self, state: State[C]) -> str:
        return f"{called(state, self.by)}, out of character:"


@shared_verb("chat", by="anyone", logged_as="chat", check=check_speech)
def chat(play: Play[Any], who: Id) -> None:
    """Talk as yourself. It is in no recap, and no undo takes it back."""
    if not play.narration:
        raise Refusal("nothing-said", "Put the words after the verb: “chat like this”.")
    play.emit(Chatted(author_for(play.state, who)))


VERBS = (say, whisper, chat)
EVENTS = {"whispered/1": Whispered, "chatted/1": Chatted}
