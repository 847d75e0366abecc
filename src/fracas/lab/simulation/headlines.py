"""Who wins, in a sentence that is true however the players are spread over the sides."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from fracas.engine.model.refusal import Refusal
from fracas.engine.text import counted, listed
from fracas.lab.kits import kit_of
from fracas.lab.outcomes import FIRST_SIDE, Measure, players_in, players_side, side_called
from fracas.lab.simulation.trials import Case, Trials
from fracas.lab.wording import share

_NO_FOE = (
    "Nobody in this fight is the GM’s, so what “the players” suffer is counted on every side. "
    "If one is a foe, give its sheet “npc: true”."
)


class Sides(NamedTuple):
    """What a fight's sides are called. Unless the players are all on one, each goes by name."""

    first: str = FIRST_SIDE
    ours: str = ""  # the side that has the most of the players
    theirs: str = ""
    doubt: str = ""  # that a sheet lacks `npc: true`


def sides_of(case: Case) -> Sides:
    kit = kit_of(case.start.game)
    with suppress(Refusal):  # with these dice
        fight, before = Trials(case.start, case.plan).begin(Random(0))
        state = fight.state if kit.sides_of(fight.state) else before  # a move tried may end it
        first, sides = side_called(state, kit.first_side(state)), kit.sides_of(state)
        if doubt := kit.doubt(state):
            return Sides(first, listed(map(state.name, sides[0])), "the other side", doubt)
        if len(sides) < 2 or sum(bool(players_in(state, side)) for side in sides) == 1:
            return Sides(first)
        ours = players_side(state, sides)
        other, *more = (side for side in sides if side != ours)
        return Sides(
            first,
            listed(map(state.name, ours)),
            "another side" if more else listed(map(state.name, other)),
            _NO_FOE if all(players_in(state, side) == list(side) for side in sides) else "",
        )
    return Sides()


def labelled(measures: Mapping[str, Measure], case: Case) -> dict[str, Measure]:
    """The measures, with each side that they speak of called by its names."""
    kit, sides = kit_of(case.start.game), sides_of(case)
    labels = {key: each.label.replace(FIRST_SIDE, sides.first) for key, each in measures.items()}
    if sides.ours:
        labels[kit.players_won] = f"The fight goes to {sides.ours}"
    return {key: each._replace(label=labels[key]) for key, each in measures.items()}


def headline(case: Case, means: Mapping[str, float], fights: int) -> str:
    kit, sides = kit_of(case.start.game), sides_of(case)
    won, tried = means[kit.players_won], f"of the {counted(fights, 'fight')} tried"
    if not sides.ours:
        return f"{kit.measures[kit.players_won].label} {share(won)} {tried}."
    lost = round(1 - won - means.get("drawn", 0) - means.get("unfinished", 0), 9)
    (most, ahead), (least, behind) = sorted([(won, sides.ours), (lost, sides.theirs)], reverse=True)
    return f"The win goes to {ahead} in {share(most)} {tried}, and to {behind} in {share(least)}."
