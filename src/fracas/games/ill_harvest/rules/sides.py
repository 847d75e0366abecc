"""Changing sides (IH-21)."""

from collections.abc import Iterator

from fracas.authoring import SOMEONE, Id, Note, Refusal, verb
from fracas.authoring.text import listed, possessive
from fracas.games.ill_harvest.rules.model.conflict_events import ChangedSides
from fracas.games.ill_harvest.rules.model.state import Conflict, Play, State
from fracas.games.ill_harvest.rules.opening import check_still_in


@verb(
    "side with {ally}",
    "Go over to the side of an opponent. It does not use your turn.",
    cites="IH-21",
    when="turn",
    ally=SOMEONE,
)
def side_with(play: Play, who: Id, ally: Id) -> None:
    state = play.state
    _check_free(state, who)
    check_still_in(state, ally, "IH-21")
    if ally not in state.running.opponents(who):
        message = f"You are on the same side as {state.name(ally)} already. Name an opponent."
        raise Refusal("not-an-opponent", message, "IH-21")
    play.emit(ChangedSides(who, ally))


@verb(
    "side alone",
    "Leave your side, and be a new one. It does not use your turn.",
    cites="IH-21",
    when="turn",
)
def side_alone(play: Play, who: Id) -> None:
    _check_free(play.state, who)
    if not has_company(play.state.running, who):
        raise Refusal(
            "already-alone",
            f"There is nobody else on {possessive(play.state.name(who))} side.",
            "IH-21",
        )
    play.emit(ChangedSides(who, None))


def may_change(conflict: Conflict, who: Id) -> bool:
    """Once a turn, and never in a Question."""
    return not conflict.question and conflict.changed_sides.get(who) != conflict.turns_used


def has_company(conflict: Conflict, who: Id) -> bool:
    """Even one who is out, since they would share a win."""
    return len(conflict.sides[conflict.side_of(who)]) > 1


def _check_free(state: State, who: Id) -> None:
    if state.running.question:
        raise Refusal("fixed-sides", "Nobody changes sides in a Question.", "IH-21")
    if not may_change(state.running, who):
        message = f"{state.name(who)} already changed sides on this turn."
        raise Refusal("once-a-turn", message, "IH-21")


def _new_opponents(state: State, who: Id, ally: Id | None = None) -> Iterator[Note]:
    opponents = ChangedSides(who, ally).apply(state).running.opponents(who)
    if opponents:
        yield Note(f"You will be against {listed(map(state.name, opponents))}.", True)
        yield Note("You keep your dice and this turn, and cannot change again until your next.")
    else:
        yield Note.gravely("That leaves only one side.")


side_with.previewed(_new_opponents)
side_alone.previewed(_new_opponents)
