"""Hits, Pain and going out (IH-2, IH-5, IH-17)."""

from fracas.authoring import Id, Note, Refusal
from fracas.authoring.text import possessive
from fracas.games.ill_harvest.rules.model import moments
from fracas.games.ill_harvest.rules.model.conflict_events import WentOut
from fracas.games.ill_harvest.rules.model.sheet_events import Died, Hit, PainChanged
from fracas.games.ill_harvest.rules.model.state import THE_QUESTION, Play, State


def hit(play: Play, who: Id, stat: str, by: Id) -> None:
    """IH-2: lower a stat by one."""
    now = play.state.characters[who].now(stat)
    if not now:
        name = play.state.name(who)
        raise Refusal(
            "stat-at-zero", f"{possessive(name)} {stat.capitalize()} is already 0.", "IH-2"
        )
    if harm := harm_to(play, who, stat, by):
        play.emit(Hit(who, stat, max(0, play.state.characters[who].now(stat) - harm), by))
    if stat == "blood":
        fall(play, who)


def harm_to(at: Play | State, who: Id, stat: str, by: Id) -> int:
    return moments.HARM_DEALT(at, who=who, by=by, stat=stat, amount=1).amount if at.hooks else 1


def fall(play: Play, who: Id) -> None:
    """What follows if someone has come to zero Blood."""
    character = play.state.characters[who]
    if character.blood or character.dead:
        return
    if play.state.dies_at_zero(who):
        play.emit(Died(who))
    else:
        numb(play, who)


def numb(play: Play, who: Id) -> None:
    """IH-17: nobody at zero Blood has Pain."""
    character = play.state.characters[who]
    if character.pain and not character.blood:
        play.emit(PainChanged(who, 0))


def feels_pain(state: State, who: Id) -> bool:
    return who != THE_QUESTION and state.characters[who].blood > 0  # IH-18, IH-17


def take_pain(play: Play, who: Id, pain: int, by: Id) -> None:
    if pain and play.hooks and feels_pain(play.state, who):
        pain = moments.PAIN_TAKEN(play, who=who, by=by, amount=pain).amount
    if pain and feels_pain(play.state, who):
        play.emit(PainChanged(who, play.state.characters[who].pain + pain, pain))


def pain_to_come(state: State, who: Id, pain: int, by: Id) -> int:
    """What `take_pain` would give."""
    if not (pain and feels_pain(state, who)):
        return 0
    amount: int = moments.PAIN_TAKEN(state, who=who, by=by, amount=pain).amount
    return amount


def put_out(play: Play, who: Id, why: str, yielded: bool = False) -> None:
    if play.state.is_in(who):  # a variant's rule may have done it first
        play.emit(WentOut(who, why, yielded))
        if play.hooks and who != THE_QUESTION:
            moments.GOES_OUT(play, who=who, yielded=yielded)


def barring(state: State, who: Id, stat: str) -> Note:
    """IH-4: what zero Cool or zero Breath will mean."""
    kinds = "Cool" if stat == "cool" else "Breath and Blood"
    return Note(f"{state.name(who)} will be barred from {kinds} conflicts.", True)


def would_bar(state: State, who: Id, stat: str) -> bool:
    """Whether one more hit would put someone out of the running conflict (IH-4, IH-18)."""
    conflict, character = state.running, state.characters[who]
    if conflict.question or character.now(stat) > 1:
        return False
    return character.but(**{stat: 0}).barred_by(conflict.kind) is not None
