"""`fracas export`."""

import asyncio

from fracas.cli.console import Force, OutFile, write_file
from fracas.cli.stores import Database, TableName, find_table, hosting


def export(
    table: TableName, file: OutFile = None, db: Database = None, force: Force = False
) -> None:
    """Write one file that restores a whole table, secrets and pictures included."""
    write_file(file, asyncio.run(_export(db, table)), force)


async def _export(db: str | None, typed: str) -> bytes:
    from fracas.table.export.files import write_export

    async with hosting(db, create=False) as host:
        table = await host.table(find_table(host, typed))
        return write_export(table.log, table.secrets, host.store.pictures(table.id))
