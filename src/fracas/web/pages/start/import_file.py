"""Starting a table from a file: a scenario, a cast or an export."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from os import SEEK_END
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData, UploadFile

from fracas.engine import limits
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Id
from fracas.engine.sheets.keys import NAME, NPC, SECRET
from fracas.engine.sheets.kinds import ListOf, Ratings
from fracas.hosting.new_table import read_source
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import Scenario
from fracas.slices import in_thread
from fracas.web.middleware.server_key import NEEDS_KEY
from fracas.web.pages import forms
from fracas.web.pages.rendering import page
from fracas.web.pages.start.front import front_page, played_as, start_table

router = APIRouter()


@router.post("/import", dependencies=NEEDS_KEY)
async def import_table(request: Request) -> Response:
    """Make a table from an upload.

    A cast, or a file with warnings, is previewed first, and the preview sends it back as `checked`.
    """
    # Read here, and not as a parameter, so that the key is checked before the upload is taken.
    async with request.form(
        max_files=1, max_fields=10, max_part_size=2 * limits.FILE_BYTES
    ) as form:
        return await _import(request, form)


async def _import(request: Request, form: FormData) -> Response:
    game = played_as(form)
    if isinstance(sent := form.get("file"), UploadFile):
        file, name, content_type = sent.file, sent.filename or "", sent.content_type or ""
        checked = False
    else:
        name, content_type = forms.text(form, "name"), forms.text(form, "type")
        file, checked = BytesIO(_unpacked(str(form.get("checked", "")))), True
    size = file.seek(0, SEEK_END)
    if not size and (checked or not name):
        return await front_page(request, "Choose a file to import.")
    try:
        source = await read_source(file, name, content_type, game)
        if not isinstance(source, Scenario):
            return await start_table(request, source, "?imported", game)
        if checked or not (source.is_cast or source.warnings):
            return await start_table(request, source)
        if size > limits.FILE_BYTES:  # too large for the page to hold, so it is warned of after
            return await start_table(request, source, warnings=list(map(str, source.warnings)))
        file.seek(0)
        return await in_thread(partial(_as_read, source, file.read(), name, content_type))
    except ScenarioError as fault:
        return await front_page(request, f"{name}: {fault}")


def _unpacked(checked: str) -> bytes:
    try:
        return b64decode(checked)
    except ValueError:
        return b""


def _as_read(scenario: Scenario, data: bytes, name: str, content_type: str) -> Response:
    play = scenario.opening()
    return page(
        "start/import_preview.html",
        game=scenario.game,
        sheets=[(each, list(_values(play, each.id))) for each in play.state.cast],
        warnings=[str(each) for each in scenario.warnings],
        name=name,
        content_type=content_type,
        checked=b64encode(data).decode(),
    )


def _values(play: Play[Any], who: Id) -> Iterator[tuple[str, list[str]]]:
    """Yield a sheet's labels and values.

    Each item has a line, so that a wrong split can be seen.
    """
    state = play.state
    blank = state.with_sheet(play.game.character(who, ""))
    for key in play.game.keys.values():
        if (
            key.name in (NAME.name, NPC.name)
            or key.in_play
            or not key.suits(state.characters[who].npc)
        ):
            continue
        value = key.value(state, who)
        if value != key.value(blank, who) or (key.basic and value and value != (0, 0)):
            items = (
                [(each,) for each in value] if isinstance(key.kind, ListOf | Ratings) else [value]
            )
            yield key.name.replace("-", " ").capitalize(), list(map(key.kind.say, items))
    if secret := play.secrets.get(who):
        yield f"{SECRET.name.capitalize()} (GM only)", [secret]
