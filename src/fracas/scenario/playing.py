"""Playing a scenario's script."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fracas.engine.log.log import Log, Step
from fracas.engine.model.dice import Dice
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import Scenario


class Refused(NamedTuple):
    move: int  # counted from 1
    line: int
    text: str
    refusal: Refusal

    def as_json(self) -> dict[str, object]:
        return {"move": self.move, "line": self.line, **self.refusal.as_json()}


@dataclass
class Run:
    """A script, played up to its end or its first refused move."""

    log: Log[Any]
    secrets: dict[Id, str]
    refused: Refused | None = None
    pictures: dict[str, bytes] = field(default_factory=dict)  # by id

    def take(self, step: Step[Any]) -> None:
        self.log.append(step.entry, step.state)
        self.secrets |= step.secrets

    def whole(self) -> "Run":
        """Return this run, or raise `ScenarioError` if any move was refused."""
        if refused := self.refused:
            raise ScenarioError(f"Move {refused.move} is refused. {refused.refusal}", refused.line)
        return self


def play_script(scenario: Scenario, dice: Dice | None = None) -> Run:
    """Play the script, rolling from the scenario's seed unless other dice are given."""
    if scenario.history:
        return Run(scenario.history.snapshot(), {})
    dice = dice or scenario.dice()
    run = Run(Log(scenario.game), {}, pictures=dict(scenario.pictures))
    run.take(run.log.opening(scenario.opening()))
    for number, (line, text) in enumerate(scenario.script, 1):
        try:
            run.take(run.log.propose(scenario.game.read(run.log.state, text), dice))
        except Refusal as refusal:
            run.refused = Refused(number, line, text, refusal)
            break
    return run
