"""One file that restores a whole table. The format is permanent, and has a version."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from typing import Any, BinaryIO, Literal

import msgspec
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
from fracas.scenario.files import ScenarioError, as_file
from fracas.scenario.pictures import is_encoded
from fracas.scenario.playing import Run
from fracas.table.export.checks import check_entry
from fracas.table.export.stream import ExportStream
from fracas.view.seen_log import SeenLog

FORMAT = "fracas-table"
VERSION = 1

# Whatever the order of its keys, an export shows one that no scenario has among its first three.
_START = re.compile(
    rb""" "format" \s*:\s* "fracas-table"
        | \A [^{]* \{ \s* (?: "(?:game|version)" [^,]* , \s* )*
          (?: "entries" \s*:\s* \[ | "(?:secrets|pictures)" \s*:\s* \{ )""",
    re.VERBOSE,
)
_RECORD = msgspec.json.Encoder(decimal_format="number")


class _Head(BaseModel):
    format: Literal["fracas-table"]
    version: StrictInt = Field(ge=1)
    game: str
    secrets: dict[int, str]


def write_export(
    log: Log[Any] | SeenLog[Any], secrets: Mapping[Id, str], pictures: Mapping[str, bytes] = {}
) -> bytes:
    return b"".join(export_pieces(log, secrets, pictures))


def export_pieces(
    log: Log[Any] | SeenLog[Any], secrets: Mapping[Id, str], pictures: Mapping[str, bytes] = {}
) -> Iterator[bytes]:
    """Yield an export in pieces. It has no seats: whoever imports it becomes its GM."""
    head = {"format": FORMAT, "version": VERSION, "game": log.game.name, "secrets": secrets}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}").encode()
    for place, (picture_id, data) in enumerate(pictures.items()):
        yield b", " if place else b', "pictures": {'
        yield b'"%s": "%s"' % (picture_id.encode(), b64encode(data))
    yield b'}, "entries": [' if pictures else b', "entries": ['
    for place, record in enumerate(log.records):
        yield (b",\n" if place else b"\n") + record.encode()
    yield b"\n]}\n"


def is_export(source: bytes | BinaryIO) -> bool:
    """Whether a file starts like an export. It must be seekable, and is left at its start."""
    file = as_file(source)
    file.seek(0)
    start = file.read(4000).replace(b"\0", b"")  # which UTF-16 puts beside each letter
    file.seek(0)
    # A zip may hold one, uncompressed.
    return not start.startswith(b"PK") and bool(_START.search(start))


def read_export(source: bytes | BinaryIO, variant: str = "") -> Run:
    return next(filter(None, read_in_steps(source, variant)))


def read_in_steps(source: bytes | BinaryIO, variant: str = "") -> Iterator[Run | None]:
    """Yield None after each small step, and at last the table.

    The file is read twice: the game may be named after the entries, and a file that is cut off
    should be refused before its log fills the memory. With a `variant` of the export's game, the
    same events make a table of that variant.
    """
    if not is_export(file := as_file(source)):
        raise ScenarioError("This is not a table that Fracas exported.")
    export, entry_count = yield from _read_head(ExportStream(file))
    if isinstance(game := plugins.load(export.game), str):
        raise ScenarioError(f"This export needs its game. {game}")
    if variant:
        if not _varies(wanted := plugins.games()[variant], game):
            raise ScenarioError(f"A table of {game.title} cannot go on as {wanted.title}.")
        game = wanted
    log, pictures = Log(game), {}
    for key, place, value in ExportStream(file).parts():
        if key == "entries":
            yield from _replay(log, value, is_last=place == entry_count - 1)
        elif key == "pictures":
            pictures[str(place)] = _picture(str(place), value)
        yield None
    try:
        cast = range(len(log.state.characters))
        secrets = {who: Text().read(t) for who, t in export.secrets.items() if who in cast}
    except Refusal as fault:
        raise ScenarioError(f"This export has a damaged secret. {fault}") from None
    yield Run(log, secrets, pictures=pictures)


def _varies(variant: Game[Any] | None, game: Game[Any]) -> bool:
    """Whether `variant` is this game or is built on it, and so has all of its events."""
    return variant is not None and (variant is game or _varies(variant.base, game))


def _picture(picture_id: str, text: str) -> bytes:
    with suppress(ValueError, TypeError):
        if id_of(data := b64decode(text)) == picture_id and is_encoded(data):
            return data
    raise ScenarioError(f"This export has a damaged picture: {quoted(picture_id)}.")


def _read_head(stream: ExportStream) -> Generator[None, None, tuple[_Head, int]]:
    """Return all but the entries and the pictures, and the number of entries."""
    head: dict[str, Any] = {}
    entry_count = picture_count = 0
    for key, place, value in stream.parts():
        if key == "entries" and place is not None:
            if not isinstance(value, dict) or value.get("seq") != place:
                raise stream.damaged(f"entry {place} is missing")
            entry_count += 1
        elif key == "pictures" and place is not None:
            picture_count += 1
        elif key in _Head.model_fields:
            head[key] = value
        else:
            raise stream.damaged(f"{quoted(key)} does not belong here")
        if picture_count > limits.PICTURES or (key == "secrets" and _is_too_long(value)):
            raise stream.damaged(f"{quoted(key)} holds too much")
        # At once, since nothing more of a newer format can be understood.
        if key == "version" and isinstance(value, int) and value > VERSION:
            raise _newer(f"its format is version {str(value)[:20]}")
        yield
    try:
        export = _Head.model_validate(head)
    except ValidationError as fault:
        first = fault.errors(include_input=False)[0]
        where = quoted(".".join(map(str, first["loc"])))
        raise ScenarioError(f"This export is damaged. {where}: {first['msg']}.") from None
    if not entry_count:
        raise ScenarioError("This export is damaged: it has no entries.")
    return export, entry_count


def _is_too_long(secrets: object) -> bool:
    return isinstance(secrets, dict) and len(secrets) > limits.CHARACTERS


def _replay(log: Log[Any], fields: dict[str, Any], is_last: bool) -> Iterator[None]:
    try:
        entry, before = Entry.read(_RECORD.encode(fields).decode()), log.state
        log.append(entry)
        yield from check_entry(log, entry, before, is_last)
    except UnknownEvent as fault:
        raise _newer(f"this one does not know the event {fault.args[0][:40]!r}") from None
    except Exception:  # events trust their fields, so a false one can fail in any way
        raise ScenarioError(f"This export is damaged at entry {fields['seq']}.") from None


def _newer(why: str) -> ScenarioError:
    return ScenarioError(f"A newer Fracas made this export: {why}. Upgrade to import it.")
