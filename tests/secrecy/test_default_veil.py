"""A new table is veiled however it is made, and a stored one keeps what it has."""

import json

import pytest

from fracas.plugins import games
from fracas.scenario.reading import parse_scenario
from fracas.scenario.writing import write_starter
from fracas.table.export.files import read_export
from tests.scenario.workbooks import xlsx
from tests.store.hosts import in_a_loop
from tests.store.test_formats import FORMATS
from tests.web.visitors import visiting

SCENARIO = "game: ill-harvest\ncharacters: [Ruth, {name: Dog, npc: true}]"
CAST = [["Name", "NPC", "Cool"], ["Ruth", "no", "2"], ["Dog", "yes", "3"]]


@pytest.mark.parametrize(
    "file",
    [SCENARIO.encode(), "\n".join(map(",".join, CAST)).encode(), xlsx(Cast=CAST)],
    ids=["scenario", "csv", "workbook"],
)
@in_a_loop
async def test_a_player_cannot_read_a_foe_from_a_file(file, tmp_path):
    async with visiting(tmp_path) as ruth:
        made = (await ruth.http.post("/api/tables", content=file)).json()
        ruth.table = made["id"]
        await ruth.enter(made["seats"]["Ruth"])
        assert await ruth.sheet("Dog") == {"status": "ok", "active": []}


@in_a_loop
async def test_a_table_from_the_front_page_is_veiled_unless_the_gm_opens_it(tmp_path):
    async with visiting(tmp_path) as gm:
        for path, typed, sheets in (
            ("/open/campfire", {}, "veiled"),
            ("/new/turbopulp", {}, "veiled"),
            ("/new/turbopulp", {"foe-sheets": "open"}, "open"),
        ):
            made = await gm.http.post(path, data=typed)
            table = await gm.host.table(made.headers["location"].split("/")[2])
            assert table.state.options.foe_sheets == sheets


@pytest.mark.parametrize("game", games().values(), ids=list(games()))
def test_a_new_scenario_file_is_veiled(game):
    assert parse_scenario(write_starter(game).encode()).rules["foe-sheets"] == "veiled"


def test_an_export_keeps_its_setting_and_is_open_if_it_has_none():
    found = set()
    for file in FORMATS.glob("export-*.json"):
        _, opened = json.loads(file.read_bytes())["entries"][0]["events"][0]
        options = read_export(file.read_bytes()).log.state_after(0).options
        found.add((opened["options"].get("foe-sheets"), options.foe_sheets))
    assert found == {(None, "open"), ("open", "open"), ("veiled", "veiled")}
