"""What players know of a veiled sheet, and what stands in for the rest.

The stand-in has the usual stats and a Trait in reserve. So no preview counts on a foe who cannot
Exhaust or who falls at a blow, and a hint has an ordinary foe to guess with.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from fracas.engine.campaign.concealing import behind_veils
from fracas.engine.model.ids import Id
from fracas.games.ill_harvest.rules.aftermath import stats_at_stake
from fracas.games.ill_harvest.rules.model.state import Character, State

_IN_RESERVE = (("Something unseen", 2),)


def on_stage(state: State) -> tuple[Id, ...]:
    if state.spoils:
        return state.spoils.winners + state.spoils.losers
    return state.conflict.order if state.conflict else ()


def veil(state: State) -> State:
    seen = behind_veils(state, partial(_known, state))
    question = state.conflict.question if state.conflict else None
    if question and state.characters[question.who].veiled:
        return seen.in_conflict(question=question._replace(pain_before=0))
    return seen


def _known(state: State, foe: Character) -> dict[str, Any]:
    # IH-17: the table sees who must shed Pain, and not how much.
    known: dict[str, Any] = {"traits": _IN_RESERVE, "pain": min(foe.pain, int(state.reckoning))}
    # Zero Blood shows in their status. IH-15: a player who has won sees which hits are possible.
    shown: tuple[str, ...] = ("blood",)
    if (spoils := state.spoils) and foe.id in spoils.losers:
        shown += () if state.characters[spoils.chooser].veiled else stats_at_stake(spoils.kind)
    return known | {stat: 0 for stat in shown if not foe.now(stat)}


def renumber(state: State, number_of: Callable[[int], int]) -> State:
    if not (state.conflict and state.conflict.spent):
        return state
    spent = (each._replace(move=number_of(each.move)) for each in state.conflict.spent)
    return state.in_conflict(spent=tuple(spent))
