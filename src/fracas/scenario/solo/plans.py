"""Reading a scenario's `lesson:` or `quest:`. `validation.py` checks its moves."""

from collections.abc import Mapping, Sized
from typing import Any, NamedTuple, TypeVar

from fracas.engine import limits
from fracas.engine.notation.names import fold
from fracas.engine.sheets.kinds import Text, described
from fracas.scenario.files import ScenarioError
from fracas.scenario.nodes import Node
from fracas.scenario.scripts import Script, ScriptLine, read_script

PLANS = ("lesson", "quest", "adventure")  # files and stored tables may have a quest under the last
_NEEDED = {  # the keys that cannot be left out, and what each is for
    "aim": "what the learner is to do, in a few words",
    "steps": "one for each move that the learner makes",
    "coach": "what to tell the learner",
    "right": "the move that the learner should make",
    "title": "a name for the fight",
    "story": "what is told before the fight",
    "script": "the GM’s moves that start the fight",
    "name": "a name such as Easy",
    "won": "the ending for a win",
    "lost": "the ending for a loss",
}


class Task(NamedTuple):
    """One step of a lesson: one move of the learner's."""

    coach: str
    right: Script
    wrong: Mapping[ScriptLine, str]  # a move or a bare verb, and why not
    otherwise: str
    reply: Script


class Lesson(NamedTuple):
    aim: str
    steps: tuple[Task, ...]
    success: str


class Fight(NamedTuple):
    title: str
    story: str
    script: Script
    setback: str  # told if it is lost. With none, losing it ends the quest


class Difficulty(NamedTuple):
    name: str
    about: str
    characters: Mapping[str, Mapping[str, Any]]  # by name, the keys that it replaces
    line: int | None


class Quest(NamedTuple):
    difficulties: tuple[Difficulty, ...]
    fights: tuple[Fight, ...]
    won: str
    lost: str


_Part = TypeVar("_Part", Lesson, Task, Quest, Fight, Difficulty)
_Items = TypeVar("_Items", bound=Sized)


def written(part: Any) -> Any:
    """Return a plan, or any other part of a scenario, as a file holds it."""
    if isinstance(part, ScriptLine):
        return part.text
    if isinstance(part, Lesson | Task | Quest | Fight | Difficulty):
        return {key: written(value) for key, value in part._asdict().items() if key != "line"}
    if isinstance(part, Mapping):
        return {written(key): written(value) for key, value in part.items()}
    return list(map(written, part)) if isinstance(part, list | tuple) else part


def read_plan(given: Mapping[str, Node]) -> Lesson | Quest | None:
    lesson, quest = given["lesson"], given["adventure" if given["adventure"].is_given else "quest"]
    if given["quest"].is_given and given["adventure"].is_given:
        raise quest.fault("That is another word for “quest”. Give only one of them.")
    if lesson.is_given and quest.is_given:
        raise ScenarioError("A file is a lesson or a quest, but not both.", quest.line)
    if lesson.is_given:
        return _lesson(lesson)
    return _quest(quest) if quest.is_given else None


def _lesson(node: Node) -> Lesson:
    aim, steps, success = node.fields(Lesson._fields).values()
    tasks = tuple(map(_task, _few(steps, steps.items("coach"))))
    return _whole(node, Lesson(aim.name(), tasks, _prose(success)))


def _task(node: Node) -> Task:
    coach, right, wrong, otherwise, reply = node.fields(Task._fields).values()
    mistakes = {}
    for move, why in _few(wrong, wrong.pairs("move: why not")).items():
        if not why.value:
            raise why.fault("Say why this move is wrong.")
        mistakes[ScriptLine(why.line or 0, move)] = _prose(why)
    rights = _few(right, read_script(right))
    replies = _few(reply, read_script(reply), limits.LIST)
    return _whole(node, Task(_prose(coach), rights, mistakes, _prose(otherwise), replies))


def _quest(node: Node) -> Quest:
    difficulties, listed, won, lost = node.fields(Quest._fields).values()
    levels = tuple(map(_difficulty, _few(difficulties, difficulties.items("name"))))
    if len({fold(each.name) for each in levels}) < len(levels):
        raise node.fault("Two difficulties have the same name.")
    fights = tuple(map(_fight, _few(listed, listed.items("title"))))
    if fights and fights[-1].setback:
        raise node.fault("The last fight decides the ending, so it takes “lost”, not a “setback”.")
    endings = _prose(won, limits.TEXT), _prose(lost, limits.TEXT)
    return _whole(node, Quest(levels, fights, *endings))


def _fight(node: Node) -> Fight:
    title, story, script, setback = node.fields(Fight._fields).values()
    half = limits.TEXT // 2 - 1  # a setback is told together with the next story
    moves = _few(script, read_script(script), limits.LIST)
    return _whole(node, Fight(title.name(), _prose(story, half), moves, _prose(setback, half)))


def _difficulty(node: Node) -> Difficulty:
    name, about, characters = node.fields(("name", "about", "characters")).values()
    sheets = {}
    for whose, sheet in _few(characters, characters.pairs("name: {key: value}")).items():
        if not isinstance(changes := sheet.value, Mapping):
            raise sheet.fault(f"Expected the sheet keys to change, but found {described(changes)}.")
        sheets[whose] = changes
    return _whole(node, Difficulty(name.name(), _prose(about), sheets, node.line))


def _whole(node: Node, part: _Part) -> _Part:
    for key, value in part._asdict().items():
        if key in _NEEDED and not value:
            raise node.fault(f"Add “{key}:”, with {_NEEDED[key]}.")
    return part


def _few(node: Node, items: _Items, most: int = limits.STEPS) -> _Items:
    if len(items) > most:
        raise node.fault(f"That is {len(items):,} items, and the limit is {most}.")
    return items


def _prose(node: Node, most: int = limits.COACHING) -> str:
    text = " ".join(node.read(Text().read).split())
    if (size := len(text)) > most:
        raise node.fault(f"That is {size:,} characters. To fit a phone, the limit is {most:,}.")
    return text
