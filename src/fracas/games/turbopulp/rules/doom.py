"""Doom, death and Scars (TP-15, TP-16, TP-19)."""

from collections.abc import Iterator

from fracas.authoring import Id, Note, Refusal, verb
from fracas.games.turbopulp.rules.conditions import doom, doom_if_due, fitting
from fracas.games.turbopulp.rules.model.hero_events import Died, SacrificeJudged, Scarred
from fracas.games.turbopulp.rules.model.slots import CORE_SKILL
from fracas.games.turbopulp.rules.model.state import RANKS, Character, Play, State
from fracas.games.turbopulp.rules.threat import go_out


def settle_doom(play: Play, who: Id) -> None:
    """Doom or kill a hero, if the rules do so without a choice."""
    doom_if_due(play, who)
    hero, options = play.state.characters[who], play.state.options
    if not hero.to_mark:
        return
    if hero.offered is not None:
        if not (hero.doomed or "sacrifice" in hero.conditions):
            return
        play.emit(SacrificeJudged(who, None))  # the GM's overruling has overtaken it
    # TP-15: at some tables, Harm that no Condition fits is Doom.
    hero = play.state.characters[who]
    if options.doomed_fallback and not hero.doomed and not fitting(play.state, hero):
        doom(play, who, instead=True)
    # TP-16: the next Condition kills. TP-19: unless there is a Scar to take.
    hero = play.state.characters[who]
    if hero.doomed and hero.to_mark and not play.state.may_scar(hero):
        play.do(die, who)


def would_kill(state: State, hero: Character, conditions: int) -> bool:
    """Whether this many more Conditions would bring the hero to death or a Scar."""
    room = 0 if hero.doomed else state.options.doomed_at - len(hero.conditions)
    if state.options.doomed_fallback:
        room = min(room, len(fitting(state, hero)) + 1)
    return conditions > room


def would_doom(state: State, hero: Character, conditions: int) -> bool:
    """Whether this many more Conditions would Doom the hero: one more would then kill."""
    return not hero.doomed and would_kill(state, hero, conditions + 1)


@verb(
    "scar {skill}",
    "Live, with a Core Skill one rank lower for ever.",
    cites="TP-19",
    when=("scar",),
    skill=CORE_SKILL,
)
def scar(play: Play, who: Id, skill: str) -> None:
    if skill in play.state.characters[who].scars:
        raise Refusal("already-scarred", f"{skill} is already scarred.", "TP-19")
    play.emit(Scarred(who, skill))
    go_out(play, who)


@verb("die", "Choose death over a Scar.", cites="TP-19", when=("scar",))
def die(play: Play, who: Id) -> None:
    play.emit(Died(who))
    go_out(play, who)


@scar.previewed
def _cost_of_scar(state: State, who: Id, skill: str) -> Iterator[Note]:
    rank = RANKS[state.characters[who].rank(skill) - 1]
    limit = ", and 1 less Stress limit" if skill == "Audacity" and state.options.stress else ""
    yield Note(f"−1 on {skill} ({rank}) for ever{limit}.")
    yield Note("Clears your Conditions, Doom and Stress, and refreshes Traits and Luck.")
