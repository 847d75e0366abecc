"""Playing a lesson. A try is right if it leaves the same position as a right move would.

Advice on a mistake speaks of the move, so it is given only for the very move that it names.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from typing import Any

from fracas.engine.log.log import Log, Step
from fracas.engine.model.dice import Dice, Faces, TypedDice
from fracas.engine.model.game import Game, Play
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.engine.notation.names import fold
from fracas.scenario.reading import Scenario
from fracas.scenario.solo.guide import Coaching, Cue, Guide, cued, players_own
from fracas.scenario.solo.plans import Lesson, Task

_NOT_THAT = "That is a legal move, but not the one that this lesson needs."
_ASTRAY = "The lesson cannot go on from that move."


class LoadedDice:
    """Dice that show the same faces on every try, and repeat them if more are rolled."""

    def __init__(self, faces: Faces) -> None:
        self._faces = cycle(faces or (3, 2, 4))

    def roll(self, count: int, sides: int, why: str) -> Faces:
        return tuple(min(next(self._faces), sides) for _ in range(count))


def learners_move(game: Game[Any], state: State[Any], line: str) -> Move:
    """Read a line. One with no mover is for the learner's first character who can move."""
    own = players_own(state)
    return game.read(state, line, next((w for w in (*game.due(state), *own) if w in own), None))


def tried(game: Game[Any], state: State[Any], line: str, dice: Dice) -> Play[Any]:
    return game.decide(state, learners_move(game, state, line), dice)


def faces_of(game: Game[Any], state: State[Any], task: Task) -> Faces:
    """Return a step's dice: the faces that its first right move gives after `rolled`."""
    return tried(game, state, task.right[0].text, TypedDice(())).rolled


def is_bare_verb(game: Game[Any], line: str) -> bool:
    return any(verb.word == fold(line) for verb in game.verbs)


class Tutor(Guide):
    """Leads a lesson. A cue's place counts replies if `right`, or is the mistake if `wrong`."""

    bots_play = False

    def __init__(self, scenario: Scenario, lesson: Lesson) -> None:
        super().__init__(scenario)
        self.lesson = lesson

    def coaching(self, log: Log[Any]) -> Coaching:
        aim, steps = self.lesson.aim, self.lesson.steps
        kind, part, place = self._standing(log)
        if kind == "ask":
            return Coaching(aim, steps[part].coach)
        if kind == "wrong":
            reasons = [steps[part].otherwise or _NOT_THAT, *steps[part].wrong.values()]
            return Coaching("Not quite", reasons[place], "retry")
        if kind == "done":
            return Coaching("Well done", self.lesson.success, "learnt")
        if self.scripted(log, TypedDice(())):
            return Coaching(aim, "Good. Now watch what comes of it.")
        return Coaching("Not quite", _ASTRAY, "retry")

    def takes_moves(self, log: Log[Any]) -> bool:
        return self._standing(log).kind == "ask"

    def propose(self, log: Log[Any], move: Move, dice: Dice) -> Step[Any]:
        if move.verb.of_table:
            return super().propose(log, move, dice)
        kind, part, _ = self._standing(log)
        if kind != "ask":
            why = {"wrong": "Try again first.", "done": "This lesson is over."}
            raise Refusal("out-of-turn", f"Not now. {why.get(kind, 'Wait for the reply.')}")
        task, faces = self.lesson.steps[part], Faces()
        with suppress(Refusal):
            faces = faces_of(log.game, log.state, task)
        step = log.propose(move, LoadedDice(faces))
        if any(_alike(log, step, [each.text for each in task.right], faces)):
            return cued(step, Cue("right", part))
        mistakes = [line.text for line in task.wrong]
        alike = zip(mistakes, _alike(log, step, mistakes, faces), strict=True)
        same_move = enumerate((same and _names(log, line, move) for line, same in alike), 1)
        same_verb = enumerate((fold(line) == move.verb.word for line in mistakes), 1)
        which = next((n for n, same in (*same_move, *same_verb) if same), 0)
        return cued(step, Cue("wrong", part, which))

    def scripted(self, log: Log[Any], dice: Dice) -> Step[Any] | None:
        kind, part, place = self._standing(log)
        if kind == "right":
            with suppress(Refusal):
                move = log.game.read(log.state, self.lesson.steps[part].reply[place].text)
                return cued(log.propose(move, TypedDice(())), Cue("right", part, place + 1))
        return None

    def _standing(self, log: Log[Any]) -> Cue:
        """Return the last cue, or once its replies are made, the next step to `ask` or `done`."""
        cue, steps = self._last_cue(log), self.lesson.steps
        if cue and (cue.kind == "wrong" or cue.place < len(steps[cue.part].reply)):
            return cue
        part = cue.part + 1 if cue else 0
        return Cue("ask" if part < len(steps) else "done", part)

    def _has(self, cue: Cue) -> bool:
        if cue.kind not in ("right", "wrong") or not 0 <= cue.part < len(self.lesson.steps):
            return False
        task = self.lesson.steps[cue.part]
        return 0 <= cue.place <= len(task.reply if cue.kind == "right" else task.wrong)


def _names(log: Log[Any], line: str, move: Move) -> bool:
    """Whether a move has all that a line gives. A list may be in any order."""
    named = learners_move(log.game, log.state, line)
    return named.verb is move.verb and all(
        _unordered(move.arguments.get(slot, value)) == _unordered(value)
        for slot, value in named.arguments.items()
    )


def _unordered(value: object) -> object:
    return Counter(value) if isinstance(value, tuple | list) else value


def _alike(log: Log[Any], step: Step[Any], lines: list[str], faces: Faces) -> Iterator[bool]:
    """Yield, for each line, whether it would leave the position that this step does."""
    game, reached = log.game, log.game.as_json(step.state)
    for line in lines:
        try:
            yield game.as_json(tried(game, log.state, line, LoadedDice(faces)).state) == reached
        except Refusal:
            yield False
