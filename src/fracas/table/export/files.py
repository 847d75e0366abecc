"""One file that restores a whole table. The format is permanent, and has a version."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictInt, ValidationError

from fracas import plugins
from fracas.engine import limits
from fracas.engine.campaign.pictures import id_of
from fracas.engine.log.entry import Entry, UnknownEvent
from fracas.engine.log.log import Log
from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.kinds import Text
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError, decode, unfenced
from fracas.scenario.playing import Run
from fracas.table.export.checks import check_entry
from fracas.table.export.json_reader import JsonReader
from fracas.view.seen import SeenLog

FORMAT = "fracas-table"
VERSION = 1


class _Head(BaseModel):
    format: Literal["fracas-table"]
    version: StrictInt = Field(ge=1)
    game: str
    secrets: dict[int, str]
    pictures: dict[str, str] = {}


def write_export(
    log: Log[Any] | SeenLog[Any], secrets: Mapping[Id, str], pictures: Mapping[str, bytes] = {}
) -> bytes:
    return b"".join(export_pieces(log, secrets, pictures))


def export_pieces(
    log: Log[Any] | SeenLog[Any], secrets: Mapping[Id, str], pictures: Mapping[str, bytes] = {}
) -> Iterator[bytes]:
    """Seats are left out: whoever imports the file is its GM, and invites the rest."""
    head = {"format": FORMAT, "version": VERSION, "game": log.game.name, "secrets": secrets}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}").encode()
    for place, (picture_id, data) in enumerate(pictures.items()):
        yield b", " if place else b', "pictures": {'
        yield b'"%s": "%s"' % (picture_id.encode(), b64encode(data))
    yield b'}, "entries": [' if pictures else b', "entries": ['
    for place, record in enumerate(log.records):
        yield (b",\n" if place else b"\n") + record.encode()
    yield b"\n]}\n"


def is_export(data: bytes) -> bool:
    if data.startswith(b"PK"):  # a zip may hold one, uncompressed
        return False
    ends = (data[:1000] + data[-1000:]).replace(b"\0", b"")
    return bool(re.search(rf'"format"\s*:\s*"{FORMAT}"'.encode(), ends))


def read_export(data: bytes, variant: str = "") -> Run:
    return next(filter(None, read_in_steps(data, variant)))


def read_in_steps(data: bytes, variant: str = "") -> Iterator[Run | None]:
    """A None after each small step, and at last the table.

    With a `variant` of the export's game, the same events make a table of that variant.
    """
    if not is_export(data):
        raise ScenarioError("This is not a table that Fracas exported.")
    head, records = yield from _parts(JsonReader(unfenced(decode(data))))
    try:
        export = _Head.model_validate(head)
    except ValidationError as fault:
        first = fault.errors(include_input=False)[0]
        where = quoted(".".join(map(str, first["loc"])))
        raise ScenarioError(f"This export is damaged. {where}: {first['msg']}.") from None
    if isinstance(game := plugins.load(export.game), str):
        raise ScenarioError(f"This export needs its game. {game}")
    if variant:
        if not _varies(wanted := plugins.games()[variant], game):
            raise ScenarioError(f"A table of {game.title} cannot go on as {wanted.title}.")
        game = wanted
    log = Log(game)
    yield from _replay(log, records)
    try:
        cast = range(len(log.state.characters))
        secrets = {who: Text().read(t) for who, t in export.secrets.items() if who in cast}
    except Refusal as fault:
        raise ScenarioError(f"This export has a damaged secret. {fault}") from None
    run = Run(log, secrets)
    for picture_id, text in export.pictures.items():
        run.pictures[picture_id] = _picture(picture_id, text)
        yield None
    yield run


def _varies(variant: Game[Any] | None, game: Game[Any]) -> bool:
    """Whether it is the game, or is built on it, and so has all of its events and fields."""
    return variant is not None and (variant is game or _varies(variant.base, game))


def _picture(picture_id: str, text: str) -> bytes:
    from fracas.scenario.pictures import is_encoded  # slow to load, and seldom needed

    with suppress(ValueError):
        if id_of(data := b64decode(text)) == picture_id and is_encoded(data):
            return data
    raise ScenarioError(f"This export has a damaged picture: {quoted(picture_id)}.")


def _parts(reader: JsonReader) -> Generator[None, None, tuple[dict[str, Any], list[str]]]:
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
                yield
        else:
            head[key], _ = reader.value()
        if isinstance(head[key], dict) and len(head[key]) > max(limits.CHARACTERS, limits.PICTURES):
            raise reader.damaged(f"{quoted(key)} holds too much")
        # At once, since nothing more of a newer format can be understood.
        if key == "version" and isinstance(head[key], int) and head[key] > VERSION:
            raise _newer(f"its format is version {str(head[key])[:20]}")
    reader.end()
    return head, records


def _replay(log: Log[Any], records: list[str]) -> Iterator[None]:
    if not records:
        raise ScenarioError("This export is damaged: it has no entries.")
    for place, record in enumerate(records):
        try:
            entry, before = Entry.read(record), log.state
            log.append(entry)
            yield from check_entry(log, entry, before, is_last=place == len(records) - 1)
        except UnknownEvent as fault:
            raise _newer(f"this one does not know the event {fault.args[0][:40]!r}") from None
        except Exception:  # events trust their fields, so a false one can fail in any way
            raise ScenarioError(f"This export is damaged at entry {place}.") from None
        yield


def _newer(why: str) -> ScenarioError:
    return ScenarioError(f"A newer Fracas made this export: {why}. Upgrade to import it.")
