"""Trying a plan's moves before anyone plays it, so that a fault is told with its line."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from fracas.engine.model.dice import Dice, DiceNeeded, RandomDice, TypedDice
from fracas.engine.model.game import Play
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import Scenario
from fracas.scenario.scripts import Script, ScriptLine
from fracas.scenario.solo.guide import players_own
from fracas.scenario.solo.lessons import LoadedDice, faces_of, is_bare_verb, learners_move
from fracas.scenario.solo.plans import Lesson, Quest, Task

_NO_SECRETS = "A lesson or a quest has no GM to keep a secret. Leave it out, or use “notes”."


def validate_plan(scenario: Scenario) -> None:
    opening = scenario.opening()
    if any(opening.secrets.values()):
        raise ScenarioError(_NO_SECRETS)
    if not players_own(opening.state):
        raise ScenarioError("There is nobody to play. Add a character who is no npc and no bot.")
    if isinstance(scenario.solo, Lesson):
        _validate_lesson(scenario.solo, _played(opening, scenario.script, TypedDice(())))
    elif scenario.solo:
        _validate_quest(scenario, scenario.solo, opening)


@contextmanager
def _trying(line: ScriptLine) -> Iterator[None]:
    try:
        yield
    except DiceNeeded as fault:
        fix = "A lesson’s dice are fixed, so give their faces after “rolled”."
        raise ScenarioError(f"{quoted(line.text)}: {fault.message} {fix}", line.line) from None
    except Refusal as fault:
        raise ScenarioError(f"{quoted(line.text)} is refused. {fault}", line.line) from None


def _made(at: Play[Any], move: Move, dice: Dice) -> Play[Any]:
    """Make a move after the play `at`, which holds the state and the papers."""
    return at.game.decide(at.state, move, dice, papers=at.papers)


def _played(at: Play[Any], script: Script, dice: Dice) -> Play[Any]:
    for line in script:
        with _trying(line):
            at = _made(at, at.game.read(at.state, line.text), dice)
        if any(at.secrets.values()):
            raise ScenarioError(_NO_SECRETS, line.line)
    return at


def _validate_lesson(lesson: Lesson, at: Play[Any]) -> None:
    """Check that every right move leads to the end, by the first right move of later steps."""
    for number, task in enumerate(lesson.steps, 1):
        _check_mistakes(at, task)
        for other in task.right[1:]:
            try:
                branch = _step(at, task, other)
                for later in lesson.steps[number:]:
                    branch = _step(branch, later, later.right[0])
            except ScenarioError as fault:
                after = f"After {quoted(other.text)}, the lesson cannot go on. {fault}"
                raise ScenarioError(after, other.line) from None
        at = _step(at, task, task.right[0])


def _step(at: Play[Any], task: Task, line: ScriptLine) -> Play[Any]:
    return _played(_answered(at, task, line), task.reply, TypedDice(()))


def _answered(at: Play[Any], task: Task, line: ScriptLine) -> Play[Any]:
    with _trying(task.right[0]):
        faces = faces_of(at.game, at.state, task)
    with _trying(line):
        move = learners_move(at.game, at.state, line.text)
        if move.who not in players_own(at.state) or move.verb.of_table:
            raise Refusal("not-your-move", "A try is a move in the game, by a player’s character.")
        play = _made(at, move, LoadedDice(faces))
        if move.faces and play.rolled != faces:
            raise Refusal("other-dice", "Only a step’s first right move says what is rolled.")
    return play


def _check_mistakes(at: Play[Any], task: Task) -> None:
    rights = [at.game.as_json(_answered(at, task, line).state) for line in task.right]
    for line in (each for each in task.wrong if not is_bare_verb(at.game, each.text)):
        if at.game.as_json(_answered(at, task, line).state) in rights:
            same = f"{quoted(line.text)} cannot be wrong: it leaves a right move’s position."
            raise ScenarioError(same, line.line)


def _validate_quest(scenario: Scenario, quest: Quest, at: Play[Any]) -> None:
    """Check that each fight starts, for an unharmed cast and what earlier scripts add or set."""
    game, dice = scenario.game, RandomDice(Random(0))
    scripts = [scenario.script, *(fight.script for fight in quest.fights)]
    for number, script in enumerate(scripts):
        staged = _played(at, script, dice).state
        line, due = script[-1].line if script else None, game.due(staged)
        if not due and (number or not quest.fights):
            more = "" if number else " Start one there, or add “fights:” to the quest."
            raise ScenarioError(f"The script starts no fight.{more}", line)
        for who in due:
            if who not in players_own(staged) and not staged.bot_of(who):
                name = staged.name(who)
                raise ScenarioError(f"Nobody plays {name}. Give them “bot: sound”.", line)
        for each in script:
            with suppress(Refusal):
                if (move := game.read(at.state, each.text)).verb.of_table:
                    at = _made(at, move, dice)
