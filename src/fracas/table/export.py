"""One file that restores a whole table. The format is permanent, and has a version."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from fracas.engine.entry import Entry, UnknownEvent
from fracas.engine.kinds import Text
from fracas.engine.log import Log
from fracas.engine.refusal import Refusal
from fracas.engine.state import Character, Id
from fracas.games import GAMES
from fracas.scenario.files import ScenarioError, decode
from fracas.scenario.playing import Run

FORMAT = "fracas-table"
VERSION = 1


class _Label(BaseModel):
    format: str
    version: int


class _Export(BaseModel):
    game: str
    secrets: dict[int, str]
    entries: list[Entry]


def write_export(log: Log[Any], secrets: Mapping[Id, str]) -> bytes:
    """Seats are left out: whoever imports the file is its GM, and invites the rest."""
    head = {"format": FORMAT, "version": VERSION, "game": log.game.name, "secrets": secrets}
    opening = json.dumps(head, ensure_ascii=False).removesuffix("}")
    return (opening + ', "entries": [\n' + ",\n".join(log.records) + "\n]}\n").encode()


def is_export(data: bytes) -> bool:
    ends = (data[:1000] + data[-1000:]).replace(b"\0", b"")
    return f'"{FORMAT}"'.encode() in ends


def read_export(data: bytes) -> Run:
    text = decode(data)
    try:
        label = _Label.model_validate_json(text)
        if label.format != FORMAT:
            raise ScenarioError("This is not a table that Fracas exported.")
        if label.version > VERSION:
            raise _newer(f"its format is version {label.version}")
        export = _Export.model_validate_json(text)
    except ValidationError as fault:
        first = fault.errors(include_input=False)[0]
        if not is_export(data):
            raise ScenarioError("This is not a table that Fracas exported.") from None
        if "EOF" in first["msg"]:
            raise ScenarioError("This export is cut off. Download or copy it again.") from None
        where = ".".join(map(str, first["loc"]))
        raise ScenarioError(f"This export is damaged. {where} {first['msg']}.") from None
    if export.game not in GAMES:
        raise _newer("this one does not know its game")
    log = _replay(Log(GAMES[export.game]), export.entries)
    try:
        cast = range(len(log.state.characters))
        return Run(log, {who: Text().read(t) for who, t in export.secrets.items() if who in cast})
    except Refusal as fault:
        raise ScenarioError(f"This export has a damaged secret. {fault}") from None


def _replay(log: Log[Any], entries: list[Entry]) -> Log[Any]:
    if not entries:
        raise ScenarioError("This export is damaged: it has no entries.")
    for place, entry in enumerate(entries):
        try:
            known = len(log.state.characters)
            log.append(entry)
            _check(log, entry, known)
        except UnknownEvent as fault:
            raise _newer(f"this one does not know the event {fault.args[0][:40]!r}") from None
        except (ValueError, LookupError, TypeError, ArithmeticError, Refusal):
            raise ScenarioError(f"This export is damaged at entry {place}.") from None
    return log


def _check(log: Log[Any], entry: Entry, known: int) -> None:
    """A file can hold anything, so each state that an undo could return to must be sound."""
    game, state = log.game, log.state
    if any(game.faults(state)):
        raise ValueError("it breaks an invariant")
    game.as_json(state)
    game.prompts(state)
    if len(state.characters) > known or any("sheet" in fields for _, fields in entry.events):
        for who, sheet in enumerate(state.characters):
            _check_sheet(log, who, sheet)


def _check_sheet(log: Log[Any], who: Id, sheet: Character) -> None:
    if sheet.id != who:
        raise ValueError("a character is out of place")
    for key in log.game.keys.values():
        key.kind.read(key.kind.write(key.value(log.state, who)))


def _newer(why: str) -> ScenarioError:
    return ScenarioError(f"A newer Fracas made this export: {why}. Upgrade to import it.")
