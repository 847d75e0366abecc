"""The moves of a log, as one viewer saw them, in values that can go to another process."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from fracas.engine.log.entry import Entry
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.state import State
from fracas.view.seen_log import SeenLog, Span

Cause = Literal["luck", "choices", "gm"]


class Step(NamedTuple):
    """A move as a review shows it."""

    entry: int
    who: Id
    speaker: str
    line: str
    told: str
    narration: str
    overrules: bool
    cause: Cause
    chance: float = 0  # after it, once it has been weighed
    swing: float = 0


class Moment(NamedTuple):
    step: Step
    past: bool  # from a player's export, so that its state is not known
    state: State[Any]  # just after it


def moments(log: SeenLog[Any], since: int = 1) -> Iterator[Moment]:
    for entry, before, after in log.replayed_moves(since):
        who, overrules = GM if entry.who is None else entry.who, _overrules(entry, before, after)
        chooser: Cause = "gm" if who == GM else "choices"
        step = Step(
            entry.seq,
            who,
            entry.speaker,
            entry.line_with_dice if entry.line else "",
            " ".join(f"{beat}." if beat.dice else beat.text for beat in entry.story),
            entry.narration,
            overrules,
            "luck" if entry.dice and not overrules else chooser,
        )
        yield Moment(step, entry.past, after)


def moments_of(log: SeenLog[Any], span: Span) -> Iterator[Moment]:
    within = takewhile(lambda each: each.step.entry <= span.last, moments(log, span.first))
    return (each for each in within if not each.past)


def _overrules(entry: Entry, before: State[Any], after: State[Any]) -> bool:
    """Whether the GM changed the game. A new name or an option of the table does not count."""
    if entry.is_gm_move("rule"):
        name = entry.line.removeprefix("GM: rule ").partition(" ")[0]
        option = after.options.declared().get(name)
        return not (option and option.of_table)
    return entry.is_gm_move("set") and _without_looks(before) != _without_looks(after)


def _without_looks(state: State[Any]) -> State[Any]:
    blank = dict.fromkeys(("name", "notes", "picture", "bot"), "")
    return state.but(characters=tuple(each.but(**blank) for each in state.characters))
