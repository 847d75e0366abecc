"""A scenario's `lesson:` or `adventure:`, as written. Its moves are checked by rehearsing them."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeVar

from fracas.engine import limits
from fracas.engine.notation.names import fold
from fracas.engine.sheets.document import Document
from fracas.engine.sheets.kinds import Invalid, Name, Path, Text, described, entries, inside
from fracas.engine.text import quoted
from fracas.scenario.scripts import Script, ScriptLine, read_script

T = TypeVar("T")

PLANS = ("lesson", "adventure")


class Task(NamedTuple):
    """One step of a lesson: one move of the learner's."""

    coach: str
    right: Script
    wrong: tuple[tuple[ScriptLine, str], ...]  # a move or a bare verb, and why not
    otherwise: str
    reply: Script


class Lesson(NamedTuple):
    aim: str
    steps: tuple[Task, ...]
    success: str

    def written(self) -> dict[str, Any]:
        steps = [
            step._asdict()
            | {"right": texts(step.right), "reply": texts(step.reply)}
            | {"wrong": {move.text: why for move, why in step.wrong}}
            for step in self.steps
        ]
        return {"lesson": self._asdict() | {"steps": steps}}


class Fight(NamedTuple):
    title: str
    story: str
    script: Script
    setback: str  # told if it is lost. With none, losing it ends the adventure


class Difficulty(NamedTuple):
    name: str
    about: str
    characters: Mapping[str, Mapping[str, Any]]  # by name, the keys that it replaces
    line: int | None


class Adventure(NamedTuple):
    difficulties: tuple[Difficulty, ...]
    fights: tuple[Fight, ...]
    won: str
    lost: str

    def written(self) -> dict[str, Any]:
        fights = [each._asdict() | {"script": texts(each.script)} for each in self.fights]
        levels = [
            {"name": each.name, "about": each.about, "characters": each.characters}
            for each in self.difficulties
        ]
        return {"adventure": self._asdict() | {"fights": fights, "difficulties": levels}}


def texts(script: Script) -> list[str]:
    return [each.text for each in script]


class _Part:
    """One mapping in the file, which says where a fault in any of its values lies."""

    def __init__(self, value: object, keys: Collection[str], document: Document, path: Path):
        self._given = {key: (typed, item) for key, typed, item in entries(value, keys, "key")}
        self._document, self._path = document, path
        self.line = document.line(path)

    def read(self, key: str, read: Callable[[Any, Path], T], needed: str = "") -> T:
        """`needed` says what a key is for, if it cannot be left out."""
        typed, value = self._given.get(key, (key, None))
        with inside(typed, key):
            found = read(value, (*self._path, typed))
        if needed and not found:
            raise Invalid(f"Add “{key}:”, with {needed}.")
        return found

    def name(self, key: str, needed: str = "") -> str:
        return self.read(key, lambda value, _: Name().read(value) if value else "", needed)

    def text(self, key: str, needed: str = "", most: int = limits.COACHING) -> str:
        return self.read(key, lambda value, _: _prose(value, most), needed)

    def script(self, key: str, needed: str = "", most: int = limits.LIST) -> Script:
        def read(value: object, path: Path) -> Script:
            return _few(read_script(value, self._document, path), most)

        return self.read(key, read, needed)

    def pairs(self, key: str, read: Callable[[str, Any, int], T], shape: str) -> tuple[T, ...]:
        def each(value: object, path: Path) -> tuple[T, ...]:
            if not isinstance(value, Mapping | None):
                raise Invalid(f"Expected “{shape}” pairs, but found {described(value)}.")
            found = []
            for name, item in _few(tuple((value or {}).items())):
                with inside(name, quoted(name)):
                    found.append(read(str(name), item, self._document.line((*path, name)) or 0))
            return tuple(found)

        return self.read(key, each)

    def parts(
        self, key: str, keys: tuple[str, ...], read: Callable[["_Part"], T], needed: str = ""
    ) -> tuple[T, ...]:
        def each(value: object, path: Path) -> tuple[T, ...]:
            if not isinstance(value, list | None):
                raise Invalid(
                    f"Expected a list, each starting “- {keys[0]}:”, but found {described(value)}."
                )
            found = []
            for place, item in enumerate(_few(tuple(value or ()))):
                with inside(place):
                    found.append(read(_Part(item, keys, self._document, (*path, place))))
            return tuple(found)

        return self.read(key, each, needed)


def _few(items: tuple[T, ...], most: int = limits.STEPS) -> tuple[T, ...]:
    if len(items) > most:
        raise Invalid(f"That is {len(items):,} items, and the limit is {most}.")
    return items


def _prose(value: object, most: int = limits.COACHING) -> str:
    text = " ".join(Text().read(value).split())
    if len(text) > most:
        raise Invalid(f"That is {len(text):,} characters. To fit a phone, the limit is {most:,}.")
    return text


def read_plan(
    given: Mapping[str, Any], document: Document, typed: Mapping[str, str]
) -> Lesson | Adventure | None:
    if all(key in given for key in PLANS):
        raise Invalid("A file is a lesson or an adventure, but not both.", ("adventure",))
    if "lesson" in given:
        with inside("lesson", "lesson"):
            return _lesson(_Part(given["lesson"], Lesson._fields, document, (typed["lesson"],)))
    if "adventure" in given:
        with inside("adventure", "adventure"):
            path = (typed["adventure"],)
            return _adventure(_Part(given["adventure"], Adventure._fields, document, path))
    return None


def _lesson(part: _Part) -> Lesson:
    return Lesson(
        part.name("aim", "what the learner is to do, in a few words"),
        part.parts("steps", Task._fields, _task, "one for each move that the learner makes"),
        part.text("success"),
    )


def _task(part: _Part) -> Task:
    def mistake(move: str, why: object, line: int) -> tuple[ScriptLine, str]:
        if not why:
            raise Invalid("Say why this move is wrong.")
        return ScriptLine(line, move), _prose(why)

    return Task(
        part.text("coach", "what to tell the learner"),
        part.script("right", "the move that the learner should make", limits.STEPS),
        part.pairs("wrong", mistake, "move: why not"),
        part.text("otherwise"),
        part.script("reply"),
    )


def _adventure(part: _Part) -> Adventure:
    levels = part.parts("difficulties", ("name", "about", "characters"), _difficulty)
    if len({fold(each.name) for each in levels}) < len(levels):
        raise Invalid("Two difficulties have the same name.")
    fights = part.parts("fights", Fight._fields, _fight)
    if fights and fights[-1].setback:
        raise Invalid("The last fight decides the ending, so it takes “lost”, not a “setback”.")
    return Adventure(
        levels,
        fights,
        part.text("won", "the ending for a win", limits.TEXT),
        part.text("lost", "the ending for a loss", limits.TEXT),
    )


def _fight(part: _Part) -> Fight:
    half = limits.TEXT // 2 - 1  # a setback is told together with the next story
    return Fight(
        part.name("title", "a name for the fight"),
        part.text("story", "what is told before the fight", half),
        part.script("script", "the GM’s moves that start the fight"),
        part.text("setback", most=half),
    )


def _difficulty(part: _Part) -> Difficulty:
    def changes(name: str, sheet: object, line: int) -> tuple[str, Mapping[str, Any]]:
        if not isinstance(sheet, Mapping):
            raise Invalid(f"Expected the sheet keys to change, but found {described(sheet)}.")
        return name, sheet

    name = part.name("name", "a name such as Easy")
    sheets = dict(part.pairs("characters", changes, "name: {key: value}"))
    return Difficulty(name, part.text("about"), sheets, part.line)
