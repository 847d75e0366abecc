"""`fracas serve`."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.console import fail, open_scenario, out, plain, reading
from fracas.cli.stores import Database, hosting


def serve(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A scenario to make a table from.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, envvar="FRACAS_PORT", help="0 picks a free port.")
    ] = 8000,
    db: Database = None,
    lan: Annotated[bool, typer.Option("--lan", help="Open it to the home network.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(envvar="FRACAS_PUBLIC_URL", help="Its address behind a proxy, for links."),
    ] = None,
) -> None:
    """Run the web table."""
    from fracas.web import server
    from fracas.web.addresses import origin, outside_origin
    from fracas.web.settings import Settings

    settings = Settings(
        db=db,
        host="0.0.0.0" if lan else "127.0.0.1",
        port=port,
        public_url=public_url and public_url.rstrip("/"),
    )
    try:
        listener = server.listen(settings)
    except OSError as fault:
        fail(f"Cannot listen on port {port}: {fault.strerror}. Choose another with --port.")
    settings = replace(settings, port=listener.getsockname()[1])
    outside = outside_origin(settings)
    address = outside or origin("127.0.0.1", settings.port)
    kept_in, link = asyncio.run(_prepare(db, file))
    out.print(plain(f"Fracas is at {address}/", "bold"))
    if public_url:
        out.print(plain(f"It listens at {origin(settings.host, settings.port)}/"))
    elif lan:
        phones = "Phones on this network can open it." if outside else "No network was found."
        out.print(plain(phones))
    if link:
        out.print(plain(f"The GM's link, to keep private: {address}{link}"))
    out.print(plain(f"Tables are kept in {kept_in}. Stop with Ctrl-C."))
    with suppress(KeyboardInterrupt):
        server.run(settings, listener)


async def _prepare(db: str | None, file: Path | None) -> tuple[str, str]:
    """Check the store and make the table, so that a fault is told before serving starts."""
    from fracas.table.founding import found

    scenario = open_scenario(file) if file else None
    async with hosting(db) as host:
        if not (file and scenario):
            return host.store.name, ""
        with reading(file):
            table, tokens = await found(host, scenario)
        return host.store.name, f"/t/{table.id}#{tokens['GM']}"
