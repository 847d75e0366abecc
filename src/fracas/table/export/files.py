"""One file that restores a whole table. The format is permanent, and has a version."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictInt, ValidationError

from fracas import plugins
from fracas.engine import limits
from fracas.engine.log.entry import Entry, UnknownEvent
from fracas.engine.log.log import Log
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character
from fracas.engine.sheets.keys import check_name
from fracas.engine.sheets.kinds import Name, Text
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError, decode, unfenced
from fracas.scenario.playing import Run
from fracas.table.export.json_reader import JsonReader
from fracas.view.seen import SeenLog

FORMAT = "fracas-table"
VERSION = 1
_MOVED = ("move", "paper", "chat", "undo", "redo")
_LAST_TIME = 2**37  # within the years that a date can hold


class _Head(BaseModel):
    format: Literal["fracas-table"]
    version: StrictInt = Field(ge=1)
    game: str
    secrets: dict[int, str]
    pictures: dict[str, str] = {}


def write_export(
    log: Log[Any] | SeenLog[Any], secrets: Mapping[Id, str], pictures: Mapping[str, bytes] = {}
) -> bytes:
    """Seats are left out: whoever imports the file is its GM, and invites the rest."""
    head = {"format": FORMAT, "version": VERSION, "game": log.game.name, "secrets": secrets}
    if pictures:
        head["pictures"] = {id_: b64encode(data).decode() for id_, data in pictures.items()}
    opening = json.dumps(head, ensure_ascii=False).removesuffix("}")
    return (opening + ', "entries": [\n' + ",\n".join(log.records) + "\n]}\n").encode()


def is_export(data: bytes) -> bool:
    ends = (data[:1000] + data[-1000:]).replace(b"\0", b"")
    return bool(re.search(rf'"format"\s*:\s*"{FORMAT}"'.encode(), ends))


def read_export(data: bytes) -> Run:
    if not is_export(data):
        raise ScenarioError("This is not a table that Fracas exported.")
    head, records = _parts(JsonReader(unfenced(decode(data))))
    try:
        export = _Head.model_validate(head)
    except ValidationError as fault:
        first = fault.errors(include_input=False)[0]
        where = quoted(".".join(map(str, first["loc"])))
        raise ScenarioError(f"This export is damaged. {where}: {first['msg']}.") from None
    if isinstance(game := plugins.load(export.game), str):
        raise ScenarioError(f"This export needs its game. {game}")
    log = _replay(Log(game), records)
    try:
        cast = range(len(log.state.characters))
        secrets = {who: Text().read(t) for who, t in export.secrets.items() if who in cast}
    except Refusal as fault:
        raise ScenarioError(f"This export has a damaged secret. {fault}") from None
    return Run(log, secrets, pictures=dict(map(_picture, export.pictures.items())))


def _picture(stored: tuple[str, str]) -> tuple[str, bytes]:
    from fracas.table.pictures.encoding import id_of, is_encoded  # slow to load, and seldom needed

    picture_id, text = stored
    with suppress(ValueError):
        if id_of(data := b64decode(text)) == picture_id and is_encoded(data):
            return picture_id, data
    raise ScenarioError(f"This export has a damaged picture: {quoted(picture_id)}.")


def _parts(reader: JsonReader) -> tuple[dict[str, Any], list[str]]:
    """The export's other keys, and the text of each of its entries."""
    head: dict[str, Any] = {}
    records: list[str] = []
    for key in reader.keys_of_object():
        if key in head or key not in (*_Head.model_fields, "entries"):
            raise reader.damaged(f"{quoted(key)} does not belong here")
        if key == "entries":
            head[key] = None
            for place in reader.places_of_array():
                entry, record = reader.value()
                if not isinstance(entry, dict) or entry.get("seq") != place:
                    raise reader.damaged(f"entry {place} is missing")
                records.append(record)
        else:
            head[key], _ = reader.value()
        if isinstance(head[key], dict) and len(head[key]) > max(limits.CHARACTERS, limits.PICTURES):
            raise reader.damaged(f"{quoted(key)} holds too much")
        # At once, since nothing more of a newer format can be understood.
        if key == "version" and isinstance(head[key], int) and head[key] > VERSION:
            raise _newer(f"its format is version {str(head[key])[:20]}")
    reader.end()
    return head, records


def _replay(log: Log[Any], records: list[str]) -> Log[Any]:
    if not records:
        raise ScenarioError("This export is damaged: it has no entries.")
    for place, record in enumerate(records):
        try:
            entry, known = Entry.read(record), log.state.characters
            log.append(entry)
            _check(log, entry, known)
        except UnknownEvent as fault:
            raise _newer(f"this one does not know the event {fault.args[0][:40]!r}") from None
        except Exception:  # events trust their fields, so a false one can fail in any way
            raise ScenarioError(f"This export is damaged at entry {place}.") from None
    return log


def _check(log: Log[Any], entry: Entry, known: tuple[Character, ...]) -> None:
    """A file can hold anything, so each state that an undo could return to must be sound."""
    game, state = log.game, log.state
    _check_entry(entry, len(known))
    if entry.seq and not entry.events:
        return
    if len(state.characters) > limits.CHARACTERS or any(game.faults(state)):
        raise ValueError("it breaks an invariant")
    game.as_json(state)
    game.prompts(state)
    Name(or_none=True).read(state.title)
    if len(state.characters) > len(known) or any("sheet" in fields for _, fields in entry.events):
        for who, sheet in enumerate(state.characters):
            if who >= len(known) or sheet is not known[who]:
                _check_sheet(log, who, sheet)


def _check_entry(entry: Entry, cast: int) -> None:
    if (entry.who is not None and entry.who < cast) != (entry.kind in _MOVED):
        raise ValueError("it has no such mover")
    if entry.events and entry.kind not in ("opening", "move", "paper", "chat"):
        raise ValueError("its events would never be applied")
    Name(or_none=True).read(entry.title)
    if not 0 <= entry.at < _LAST_TIME:
        raise ValueError("it has no such date")


def _check_sheet(log: Log[Any], who: Id, sheet: Character) -> None:
    if sheet.id != who:
        raise ValueError("a character is out of place")
    if not sheet.retired:  # a player called GM would be given the GM's place among the seats
        check_name(log.state, sheet, log.game.reserved_names)
    for key in log.game.keys.values():
        key.kind.read(key.kind.write(key.value(log.state, who)))


def _newer(why: str) -> ScenarioError:
    return ScenarioError(f"A newer Fracas made this export: {why}. Upgrade to import it.")
