"""What players know of a veiled sheet, and what is guessed of the rest.

The guess has the usual stats and a Trait in reserve. So no preview counts on a foe who cannot
Exhaust or who falls at a blow, and a hint has an ordinary foe to guess with.
"""

from collections.abc import Callable
from itertools import product
from typing import Any

from fracas.authoring import Id
from fracas.authoring.sheets import Secrecy, Unknown
from fracas.games.ill_harvest.rules.aftermath import stats_at_stake
from fracas.games.ill_harvest.rules.model.state import Character, State, awaited

_IN_RESERVE = Unknown(guess=(("Something unseen", 2),))


def on_stage(state: State) -> tuple[Id, ...]:
    if state.spoils:
        return state.spoils.winners + state.spoils.losers
    return state.conflict.order if state.conflict else ()


def _known(foe: Character) -> dict[str, Any]:
    """Zero Blood shows in their status."""
    return {"traits": _IN_RESERVE} if foe.blood else {"traits": _IN_RESERVE, "blood": 0}


def _in_play(state: State, seen: State) -> State:
    # IH-17: the table sees who must shed Pain, and not how much.
    for who in awaited(state) if state.reckoning else ():
        if seen.characters[who].veiled:
            seen = seen.changed(who, pain=Unknown(guess=1))
    # IH-15: a player who has won sees which hits are possible.
    if (spoils := state.spoils) and not seen.characters[spoils.chooser].veiled:
        for who, stat in product(spoils.losers, stats_at_stake(spoils.kind)):
            if not state.characters[who].now(stat):
                seen = seen.changed(who, **{stat: 0})
    question = state.conflict.question if state.conflict else None
    if question and seen.characters[question.who].veiled:
        return seen.in_conflict(question=question._replace(pain_before=0))
    return seen


def _renumber(state: State, number_of: Callable[[int], int]) -> State:
    if not (state.conflict and state.conflict.spent):
        return state
    spent = (each._replace(move=number_of(each.move)) for each in state.conflict.spent)
    return state.in_conflict(spent=tuple(spent))


SECRECY = Secrecy(
    public=("conflict", "conflicts", "winners", "spoils", "reckoning"),
    known=_known,
    in_play=_in_play,
    renumber=_renumber,
)
