"""Reading and checking a scenario."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any, BinaryIO

from fracas.engine import limits
from fracas.engine.campaign.pictures import id_of, set_picture_quietly
from fracas.engine.campaign.premise import load_premise
from fracas.engine.documents.reader import Document, FileWarning
from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice, TypedDice
from fracas.engine.model.events import Opened
from fracas.engine.model.game import Game, Play
from fracas.engine.shared_verbs import add_character
from fracas.engine.sheets.kinds import (
    Flag,
    Invalid,
    Number,
    Ratings,
    described,
    entries,
    inside,
    key_form,
)
from fracas.engine.text import quoted
from fracas.plugins import find_game, games
from fracas.scenario.adventures.attachments import Attachments
from fracas.scenario.adventures.folders import Folder, OnDisk, unzipped
from fracas.scenario.adventures.scenario_file import document_of
from fracas.scenario.files import ScenarioError, as_file, check_size, is_folder, read_bytes
from fracas.scenario.format_detection import read_file
from fracas.scenario.nodes import Node
from fracas.scenario.papers import PAPERS, Written, load_papers, read_papers
from fracas.scenario.scripts import ScriptLine, read_script
from fracas.scenario.solo.plans import PLANS, Lesson, Quest, read_plan

SEED = Number(-(2**63), 2**63 - 1)
_KEYS = (
    *("game", "title", "pitch", "picture", "examples", "rules", "seed", "characters"),
    *(*PAPERS, "script", "expect", "real-dice"),
)
PARTY = 3  # of the ready-made characters, where one must be had without players


@dataclass(frozen=True)
class Scenario:
    game: Game[Any]
    title: str = ""
    rules: Mapping[str, Any] = field(default_factory=dict)
    characters: tuple[Any, ...] = ()
    seed: int | None = None
    script: tuple[ScriptLine, ...] = ()
    expect: Mapping[str, Any] | None = None
    warnings: tuple[FileWarning, ...] = ()
    papers: Written = field(default_factory=dict)
    is_cast: bool = False  # it came from a spreadsheet
    solo: Lesson | Quest | None = None
    difficulty: str = ""  # the one that a player chose; else a quest's first
    history: Log[Any] | None = None  # what a table played, in place of a cast and a script
    own_rules: Mapping[str, Any] | None = None  # the file's, once the lab has changed them
    rules_given: frozenset[str] = frozenset()  # the options that the file names
    pitch: Any = None
    examples: Any = None
    picture: str = ""  # the table's own, by its id
    portraits: Mapping[int, str] = field(default_factory=dict)  # by their places in the cast
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # every file, by its id

    def opening(self) -> Play[Any]:
        """Return the play that opens the log, with every option and the cast."""
        game = self.game
        play = game.play(game, game.state(game.options()), TypedDice(()))
        with inside("rules"):
            play.emit(Opened(self.title, game.options.read(self.rules).written()))
        for index, sheet in enumerate(self.characters):
            with inside("characters"), inside(index, _whose(sheet, index)):
                add_character(play, "", sheet)
            set_picture_quietly(play, index, self.portraits.get(index, ""))
        set_picture_quietly(play, None, self.picture)
        load_premise(play, self.pitch, self.examples)
        load_papers(play, self.papers)
        game.consequences.begin(play)
        return play

    def with_party(self, size: int = PARTY) -> "Scenario":
        """Add the first ready-made characters, if the cast has no player's character."""
        state = self.opening().state if self.examples else None
        if not state or not all(each.npc for each in state.cast):
            return self
        return replace(self, characters=(*self.characters, *state.premise.ready_made[:size]))

    def seeded(self, seed: int) -> "Scenario":
        """Return this scenario with a seed, unless it has one of its own."""
        return replace(self, seed=seed) if self.seed is None else self

    def dice(self) -> RandomDice:
        """Return the dice for rolls that the script does not give."""
        return RandomDice(Random(self.seed))


def _whose(sheet: object, index: int) -> str:
    pairs = sheet.items() if isinstance(sheet, Mapping) else ()
    names = [value for key, value in pairs if key_form(str(key)) == "name" and value]
    return described(names[0]) if names else f"Character {index + 1}"


def load_scenario(path: Path, game: str = "") -> Scenario:
    """Load a file, or an adventure's folder. For `game`, see `parse_scenario`."""
    if is_folder(path):
        return read_adventure(OnDisk(path), game)
    data = read_bytes(path, limits.ADVENTURE_BYTES)
    return parse_scenario(data, path.name, game=game, beside=Attachments(OnDisk(path.parent)))


def parse_scenario(
    source: bytes | BinaryIO,
    name: str = "",
    content_type: str = "",
    *,
    game: str = "",
    beside: Attachments | None = None,
) -> Scenario:
    """Read a scenario (YAML or JSON), a cast (CSV or a workbook) or an adventure (a zip).

    With a `game`, it need not name one itself. If it names that game's base, or another variant of
    that base, it is read as `game` all the same.
    """
    if folder := unzipped(file := as_file(source)):
        return read_adventure(folder, game)
    file.seek(0)
    check_size(data := file.read(limits.FILE_BYTES + 1))
    return read_scenario(read_file(data, name, content_type), beside, game)


def read_adventure(folder: Folder, game: str = "") -> Scenario:
    """Read an adventure. With a `game`, a folder of pages needs no scenario file."""
    return read_scenario(document_of(folder, may_be_pages=bool(game)), Attachments(folder), game)


def read_scenario(
    document: Document, attachments: Attachments | None = None, game: str = ""
) -> Scenario:
    """Check a scenario's keys, options and sheets. Its script is checked by playing it."""
    attachments = attachments or Attachments()
    given = Node(document.value, document).fields((*_KEYS, *PLANS))
    if game:
        if given["game"].is_given:
            _check_akin(given["game"].read(find_game), games()[game])
        given["game"] = Node(game, document)
    scenario = _scenario(given, attachments)
    try:
        scenario.opening()
    except Invalid as fault:
        typed = tuple(given[key].path[0] if key in given else key for key in fault.path[:1])
        raise ScenarioError(fault.message, document.line(typed + fault.path[1:])) from None
    pictures = attachments.pictures()
    found = [*document.warnings, *_doubts(scenario, given["characters"])]
    for path, picture in pictures.items():
        found += [FileWarning(f"{quoted(path)}: {warning}") for warning in picture.warnings]
    warnings = found[: limits.WARNINGS]
    if more := len(found) - len(warnings):
        warnings.append(FileWarning(f"Warnings that are not shown: {more:,}."))
    scenario = _with_pictures(scenario, {path: each.data for path, each in pictures.items()})
    return replace(scenario, warnings=tuple(warnings), is_cast=document.is_cast)


def _check_akin(written_for: Game[Any], game: Game[Any]) -> None:
    if written_for.original is not game.original:
        base = f", a variant of {game.original.title}" if game.base else ""
        raise ScenarioError(
            f"It is for {written_for.title}, and cannot be played as {game.title}{base}."
        )


def _doubts(scenario: Scenario, cast: Node) -> Iterator[FileWarning]:
    kinds = {key_form(name): key.kind for name, key in scenario.game.keys.items()}
    for index, sheet in enumerate(scenario.characters):
        for key, value in (sheet or {}).items():
            if isinstance(kind := kinds.get(key_form(str(key))), Ratings):
                line = cast.document.line((*cast.path, index, key))
                yield from (FileWarning(doubt, line) for doubt in kind.doubts(value))


def _sheet(node: Node, attachments: Attachments) -> tuple[Any, str]:
    """Return a sheet without its `picture`, and that picture's path."""
    if not isinstance(node.value, Mapping):
        return {"name": node.value} if isinstance(node.value, str) else node.value, ""
    typed = next((key for key in node.value if key_form(str(key)) == "picture"), None)
    if typed is None:
        return node.value, ""
    portrait = attachments.picture(node.pairs("key: value")[typed], is_portrait=True)
    return {key: value for key, value in node.value.items() if key != typed}, portrait


def _with_pictures(scenario: Scenario, files: Mapping[str, bytes]) -> Scenario:
    """Return the scenario with these files, and with each one's id in place of its path."""
    ids = {path: id_of(data) for path, data in files.items()} | {"": ""}
    papers = {
        kind: [
            each | {"picture": ids[each["picture"]]} if "picture" in each else each for each in some
        ]
        for kind, some in scenario.papers.items()
    }
    return replace(
        scenario,
        papers=papers,
        picture=ids[scenario.picture],
        portraits={place: ids[path] for place, path in scenario.portraits.items()},
        pictures={ids[path]: data for path, data in files.items()},
    )


def _scenario(given: Mapping[str, Node], attachments: Attachments) -> Scenario:
    if not given["game"].is_given:
        how = f"Say which game this is, with “game: {'” or “game: '.join(games())}”."
        raise ScenarioError(how, given["game"].line)
    game, seed, expect = given["game"].read(find_game), given["seed"], given["expect"]
    sheets = [_sheet(each, attachments) for each in given["characters"].items("name")]
    if not isinstance(expect.value, Mapping | None):
        raise expect.fault(f"Expected “key: value” pairs, but found {described(expect.value)}.")
    # An option names itself in a fault, which needs no other label.
    options = given["rules"]._replace(label="").read(game.options.read)
    if given["real-dice"].value is not None:
        options = options.but(real_dice=given["real-dice"].read(Flag().read))
    return Scenario(
        game,
        title=given["title"].name(),
        rules=options.written(),
        rules_given=frozenset(
            name for name, _, _ in entries(given["rules"].value, options.declared(), "option")
        ),
        characters=tuple(sheet for sheet, _ in sheets),
        portraits={place: path for place, (_, path) in enumerate(sheets) if path},
        picture=attachments.picture(given["picture"]),
        pitch=given["pitch"].value,
        examples=given["examples"].value,
        seed=None if seed.value is None else seed.read(SEED.read),
        script=read_script(given["script"]),
        expect=expect.value,
        papers=read_papers(given, attachments),
        solo=read_plan(given),
    )
