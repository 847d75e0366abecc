"""One conflict, weighed move by move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, Literal

from fracas.engine.model.state import State
from fracas.lab.kit import Kit
from fracas.lab.kits import kit_of
from fracas.lab.outcomes import side_called
from fracas.lab.review.moments import Cause, Moment, Step
from fracas.lab.review.spotlight import Share, spotlight
from fracas.lab.settings import LabSettings
from fracas.view.seen_log import Span

Result = Literal["won", "lost", "drawn", "left", "running"]
Chances = dict[int, float]  # by the place of a moment in its conflict

CAUSES: dict[Cause, str] = {"luck": "dice", "choices": "choices", "gm": "the GM"}
_ENDINGS: dict[Result, str] = {
    "won": "A win for {}",
    "lost": "A loss for {}",
    "drawn": "A draw for {}",
    "left": "Left undecided for {}",
    "running": "Not yet decided for {}",
}
_FINAL: dict[Result, float] = {"won": 1.0, "lost": 0.0, "drawn": 0.5}
_SECONDS_EACH = 0.5


@dataclass(frozen=True)
class Reviewed:
    number: int
    side: str  # whose chances these are
    result: Result
    steps: Sequence[Step]
    spotlight: Sequence[Share]
    veiled: Sequence[str]  # those whose sheets were guessed at

    @property
    def turning_point(self) -> Step:
        """The move that took the chance furthest towards the result."""
        if way := {"won": 1, "lost": -1}.get(self.result):
            return max(self.steps, key=lambda step: way * step.swing)
        return max(self.steps, key=lambda step: abs(step.swing))

    @property
    def has_turned(self) -> bool:
        return bool(round(self.turning_point.swing * 100))

    @property
    def swings(self) -> dict[Cause, float]:
        """The changes of chance, by cause. They add up to the last chance, less the first."""
        return {c: sum(step.swing for step in self.steps if step.cause == c) for c in CAUSES}

    @property
    def verdict(self) -> str:
        ending = _ENDINGS[self.result].format(self.side)
        return f"{ending}, whose chance began at {self.steps[0].chance:.0%}."

    @property
    def turn(self) -> str:
        step = self.turning_point
        if not self.has_turned:
            return "No one move turned it."
        before = step.chance - step.swing
        return f"It turned at move {step.entry}, from {abs(before):.0%} to {step.chance:.0%}."


def weigh(
    game: str, span: Span, moments: Sequence[Moment], seconds: float, chances: Chances
) -> Reviewed | None:
    """None if time runs out. Loading a solver is not counted.

    It adds each chance that it finds to `chances`, so that another call can go on from there.
    """
    kit = kit_of(game)
    kit.get_ready()
    deadline = monotonic() + seconds
    known = kit.hindsight([each.state for each in moments])
    moments = [each._replace(state=state) for each, state in zip(moments, known, strict=True)]
    running = [each.state for each in moments[: -1 if span.ended else None]] or [moments[0].state]
    if not kit.game.turns.in_conflict:
        own = kit.sides_of(running[0])[0]
        kit = replace(kit, first_side=lambda state: own)
    result = _result(kit, running[-1], moments[-1].state) if span.ended else "running"

    steps: list[Step] = []
    chance, last = 0.5, None
    for place, moment in enumerate(moments):
        before = chance
        if span.ended and moment is moments[-1]:
            chance = _FINAL.get(result, chance)
        elif moment.state != last:  # talk changes nothing
            if place not in chances:
                if monotonic() >= deadline:
                    return None
                found = kit.chance(moment.state, LabSettings(_SECONDS_EACH))
                chances[place] = chance if found is None else float(found)
            chance, last = chances[place], moment.state
        steps.append(moment.step._replace(chance=chance, swing=chance - before if steps else 0.0))

    veiled = (
        state.name(who)
        for state in running
        for who in kit.game.on_stage(state)
        if who >= 0 and state.characters[who].veiled
    )
    side = side_called(running[0], kit.first_side(running[0]))
    return Reviewed(span.number, side, result, steps, spotlight(steps), list(dict.fromkeys(veiled)))


def weigh_for_a_second(
    game: str, span: Span, moments: Sequence[Moment], chances: Chances
) -> tuple[Reviewed | None, Chances]:
    """Return the chances too, for a caller in another process."""
    return weigh(game, span, moments, 1, chances), chances


def _result(kit: Kit[Any], before: State[Any], end: State[Any]) -> Result:
    winners = kit.game.winners(end)
    # A new scene may cut a conflict short, and then the winners are an earlier one's.
    if end.scene != before.scene and winners == kit.game.winners(before):
        return "left"
    if not winners:
        return "drawn"
    return "lost" if set(winners).isdisjoint(kit.first_side(before)) else "won"


def assumptions(game: str) -> list[str]:
    """Return the sentences on what the chances assume."""
    kit = kit_of(game)
    return [
        "The chances are estimates, a draw counting half. They assume that from each move on "
        f"everyone plays {'well' if kit.estimator else kit.usual_play}, and that the GM "
        "adds and overrules nothing. A change of a few points may be noise.",
        "A move that rolls dice counts as luck, though somebody chose it too.",
    ]
