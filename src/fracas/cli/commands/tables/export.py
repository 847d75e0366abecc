"""`fracas export`."""

from fracas.cli.console import Force, OutFile, write_file
from fracas.cli.database import Database, TableName, find_table, open_host
from fracas.cli.game_option import GameFiles, load_games


async def export(
    table: TableName,
    file: OutFile = None,
    db: Database = None,
    game: GameFiles = None,
    force: Force = False,
) -> None:
    """Write one file that restores a whole table, secrets and pictures included."""
    from fracas.table.export.files import write_export

    load_games(game)
    async with open_host(db, create=False) as host:
        saved = await host.table(find_table(host, table))
        content = write_export(saved.log, saved.secrets, host.store.pictures(saved.id))
    write_file(file, content, force)
