"""Trying a plan's moves before anyone plays it, so that a fault is told with its line."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from fracas.engine.model.dice import Dice, DiceNeeded, RandomDice, TypedDice
from fracas.engine.model.game import Game, Play
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.papers.papers import Papers
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import Scenario
from fracas.scenario.scripts import Script, ScriptLine
from fracas.scenario.solo.guide import players_own
from fracas.scenario.solo.lessons import LoadedDice, faces_of, is_bare_verb, learners_move, tried
from fracas.scenario.solo.plans import Adventure, Lesson, Task

_NO_SECRETS = "A lesson or an adventure has no GM to keep a secret. Leave it out, or use “notes”."


def rehearse(scenario: Scenario) -> None:
    opening = scenario.opening()
    if any(opening.secrets.values()):
        raise ScenarioError(_NO_SECRETS)
    if not players_own(opening.state):
        raise ScenarioError("There is nobody to play. Add a character who is no npc and no bot.")
    if isinstance(scenario.solo, Lesson):
        _rehearse_lesson(scenario, scenario.solo, opening.state, opening.papers)
    elif scenario.solo:
        _rehearse_adventure(scenario, scenario.solo, opening.state, opening.papers)


@contextmanager
def _trying(line: ScriptLine) -> Iterator[None]:
    try:
        yield
    except DiceNeeded as fault:
        fix = "A lesson’s dice are fixed, so give their faces after “rolled”."
        raise ScenarioError(f"{quoted(line.text)}: {fault.message} {fix}", line.line) from None
    except Refusal as fault:
        raise ScenarioError(f"{quoted(line.text)} is refused. {fault}", line.line) from None


def _played(
    game: Game[Any], state: State[Any], script: Script, dice: Dice, papers: Papers
) -> State[Any]:
    for line in script:
        with _trying(line):
            play = game.decide(state, game.read(state, line.text), dice, papers=papers)
        if any(play.secrets.values()):
            raise ScenarioError(_NO_SECRETS, line.line)
        state, papers = play.state, play.papers
    return state


def _rehearse_lesson(scenario: Scenario, lesson: Lesson, state: State[Any], papers: Papers) -> None:
    """Every right move must lead on to the end, by way of the first right move of later steps."""
    game = scenario.game
    state = _played(game, state, scenario.script, TypedDice(()), papers)
    for number, task in enumerate(lesson.steps, 1):
        _check_mistakes(game, state, task)
        for other in task.right[1:]:
            branch = _answered(game, state, task, other)
            try:
                branch = _played(game, branch, task.reply, TypedDice(()), papers)
                for later in lesson.steps[number:]:
                    branch = _step(game, branch, later, papers)
            except ScenarioError as fault:
                after = f"After {quoted(other.text)}, the lesson cannot go on. {fault}"
                raise ScenarioError(after, other.line) from None
        state = _step(game, state, task, papers)


def _step(game: Game[Any], state: State[Any], task: Task, papers: Papers) -> State[Any]:
    answered = _answered(game, state, task, task.right[0])
    return _played(game, answered, task.reply, TypedDice(()), papers)


def _answered(game: Game[Any], state: State[Any], task: Task, line: ScriptLine) -> State[Any]:
    with _trying(task.right[0]):
        faces = faces_of(game, state, task)
    with _trying(line):
        move = learners_move(game, state, line.text)
        if move.who not in players_own(state) or move.verb.of_table:
            raise Refusal("not-your-move", "A try is a move in the game, by a player’s character.")
        play: Play[Any] = tried(game, state, line.text, LoadedDice(faces))
        if move.faces and play.rolled != faces:
            raise Refusal("other-dice", "Only a step’s first right move says what is rolled.")
    reached: State[Any] = play.state
    return reached


def _check_mistakes(game: Game[Any], state: State[Any], task: Task) -> None:
    rights = [game.as_json(_answered(game, state, task, line)) for line in task.right]
    for line, _ in task.wrong:
        if not is_bare_verb(game, line.text) and (
            game.as_json(_answered(game, state, task, line)) in rights
        ):
            same = f"{quoted(line.text)} cannot be wrong: it leaves a right move’s position."
            raise ScenarioError(same, line.line)


def _rehearse_adventure(
    scenario: Scenario, adventure: Adventure, state: State[Any], papers: Papers
) -> None:
    """Each fight is staged for an unharmed cast, with what earlier scripts add or set."""
    game, dice = scenario.game, RandomDice(Random(0))
    scripts = [scenario.script, *(fight.script for fight in adventure.fights)]
    for number, script in enumerate(scripts):
        staged = _played(game, state, script, dice, papers)
        line, due = script[-1].line if script else None, game.due(staged)
        if not due and (number or not adventure.fights):
            more = "" if number else " Start one there, or add “fights:” to the adventure."
            raise ScenarioError(f"The script starts no fight.{more}", line)
        for who in due:
            if who not in players_own(staged) and not staged.bot_of(who):
                name = staged.name(who)
                raise ScenarioError(f"Nobody plays {name}. Give them “bot: cautious”.", line)
        for each in script:
            with suppress(Refusal):
                if (move := game.read(state, each.text)).verb.of_table:
                    play = game.decide(state, move, dice, papers=papers)
                    state, papers = play.state, play.papers
