"""What people stored with any release opens, whole.

The files in `formats/` are never changed. A new schema or export version adds its own.
The sample of a game's new event goes in `tests/games/GAME/samples/`, and is never changed either.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from fracas.plugins import games
from fracas.store.migrating import MIGRATIONS
from fracas.store.schema import REVISION
from fracas.table.export.files import VERSION, read_export
from fracas.view.seen_log import gm_json
from tests.servers import ApiTable, Server
from tests.sizes import slow
from tests.support import ROOT

FORMATS = Path(__file__).parent / "formats"
SAMPLES = (ROOT / "tests" / "games").glob("*/samples/export-*.json")
EXPORTS = sorted([*FORMATS.glob("export-*.json"), *SAMPLES])


def holds(found, kept):
    """Later releases may add keys to the JSON, and may not change any."""
    if isinstance(kept, dict):
        return all(key in found and holds(found[key], value) for key, value in kept.items())
    return found == kept


def copy_as_it_is(file, url, revision):
    """Give PostgreSQL an old version's schema, and the rows that SQLite has."""
    source = sa.create_engine(f"sqlite:///{file}")
    target = sa.create_engine(sa.make_url(url).set(drivername="postgresql+psycopg"))
    with source.connect() as reading, target.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, revision)
        (tables := sa.MetaData()).reflect(reading, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            for row in reading.execute(table.select()).mappings():
                writing.execute(table.insert(), dict(row))
    for engine in (source, target):
        engine.dispose()


def test_the_current_formats_have_their_files():
    assert (FORMATS / f"database-{REVISION}.sql").exists()
    for game in games().values():
        assert (FORMATS / f"export-{VERSION}-{game.name}.json").exists()
        exports = (file.read_text("utf-8") for file in EXPORTS)
        stored = "".join(text for text in exports if json.loads(text)["game"] == game.name)
        unused = [] if game.new_scene.waits else ["scene-held/1"]
        missing = [name for name in game.events if f'"{name}"' not in stored]
        assert missing == unused, "Store a sample: see “Add a verb” in docs/architecture.md."


@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: file.stem)
def test_an_export_of_each_version_opens(file):
    run = read_export(file.read_bytes())
    kept = json.loads(file.with_name(file.name.replace("export", "state")).read_text("utf-8"))
    assert holds(gm_json(run.log), kept)
    if file.parent == FORMATS:
        assert run.log.state.options.spectators_pause  # as they could before it was an option
        assert ("XYZZY" in run.secrets.values()) == ("player" not in file.stem)


@pytest.mark.parametrize("file", sorted(FORMATS.glob("database-*.sql")), ids=lambda file: file.stem)
@pytest.mark.parametrize("database", ["sqlite", *slow("postgresql")], indirect=True)
def test_a_database_of_each_version_opens_and_plays_on(file, database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "fracas.db")) as connection:
        connection.executescript(file.read_text("utf-8"))
    if database.startswith("postgres"):
        copy_as_it_is(tmp_path / "fracas.db", database, file.stem.removeprefix("database-"))
    with Server(database) as server:
        for kept in json.loads(file.with_suffix(".json").read_text("utf-8")):
            table = ApiTable(server, kept["id"], kept["seats"])
            assert holds(table.state(), kept["state"])
            if "cookie" in kept:  # a browser's, which holds the GM's seat
                asked = f"/api/tables/{table.id}"
                assert "XYZZY" in server.http.get(asked, headers={"Cookie": kept["cookie"]}).text
            table.play(kept["next"], seat=kept["next"].split(":")[0])
