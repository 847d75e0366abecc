"""`fracas tables`."""

from fracas.cli.console import AsJson, out, plain, print_json
from fracas.cli.database import Database, described, open_host


async def tables(db: Database = None, as_json: AsJson = False) -> None:
    """List the saved tables."""
    async with open_host(db, create=False) as host:
        headings = host.store.headings()
        if as_json:
            print_json([each._asdict() for each in headings])
            return
        for each in headings:
            out.print(plain(described(each)))
        if not headings:
            out.print(plain(f"No tables in {host.store.name} yet. Start one with `fracas serve`."))
