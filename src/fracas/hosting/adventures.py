"""Saving a table's adventure, and adding one to a table."""

import asyncio
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from fracas.engine.model.verbs import Move
from fracas.hosting.new_table import READING
from fracas.scenario.adventures.adding import Addition, FittedAdventure
from fracas.scenario.adventures.saving import SavedAdventure, saved_in_steps, zipped_in_steps
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import Scenario, parse_scenario
from fracas.slices import in_slices
from fracas.table.export.files import is_export
from fracas.table.host import Host
from fracas.table.pictures.album import submit_with_pictures
from fracas.table.view import View


class Added(NamedTuple):
    view: View
    summary: str  # such as “2 characters and 1 scene”
    remarks: list[str]


async def adventure_of(gm: View) -> SavedAdventure:
    steps = saved_in_steps(gm.unfiltered.log.snapshot(), gm.secrets)
    (saved,) = await in_slices(gm.id, steps)
    return saved


async def as_zip(host: Host, gm: View, saved: SavedAdventure) -> bytes:
    pictures = await asyncio.to_thread(host.store.pictures, gm.id, saved.picture_ids)
    (data,) = await in_slices(gm.id, zipped_in_steps(saved, pictures))
    return data


def parse_addition(file: BinaryIO, name: str, content_type: str, game: str) -> Scenario:
    if is_export(file):
        how = "Import it as a table, and save that table’s adventure."
        raise ScenarioError(f"This is a whole table’s export, and not an adventure. {how}")
    return parse_scenario(file, name, content_type, game=game)


async def add_adventure(
    host: Host, gm: View, read: Callable[[str], Scenario], request_id: str = ""
) -> Added:
    """Add an adventure, whole or not at all. `read` is called in a thread, with the game."""
    addition = await asyncio.get_running_loop().run_in_executor(
        READING, lambda: Addition(read(gm.game.name))
    )
    fitted: FittedAdventure | None = None

    def move(now: View) -> Move:
        nonlocal fitted
        fitted = addition.fitted(now.state, now.papers)
        return fitted.move

    view, _ = await submit_with_pictures(host, gm, move, addition.pictures, request_id)
    if not fitted:
        return Added(view, "nothing more", ["That was sent twice, and was added the first time."])
    return Added(view, fitted.summary, fitted.remarks)
