"""`fracas serve`."""

import asyncio
import secrets
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from fracas.cli.addresses import host_name, public_origin
from fracas.cli.console import fail, open_scenario, out, plain, reporting_errors_in
from fracas.cli.database import Database, open_host
from fracas.cli.discord_bot import discord_bot, discord_token
from fracas.cli.game_option import load_games
from fracas.cli.tunnel import tunnel_to
from fracas.plugins import files
from fracas.web.settings import Settings

_LASTING_ADDRESS = (
    "That address is the same on every run. It may take some minutes to work at first."
)
_PASSING_ADDRESS = (
    "That address may take a minute to work, and will change when Fracas next starts. "
    "With Tailscale installed and signed in, it would last."
)
_NEW_ADDRESS = (
    "The address has changed, so players need new links. Open your table at {own}/ to get them "
    "all. If it is not listed there, `fracas link` gives you the GM's link."
)


def _hosting(variable: str, help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, envvar=variable, help=help, rich_help_panel="Hosting", **more)


def serve(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A scenario to make a table from.")
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE.py",
            help="Offer this file's game or variant. Of several, FILE is played as the last.",
        ),
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Open it to the home network.")] = False,
    share: Annotated[
        bool,
        typer.Option(
            "--share", help="Open it to friends far away, through Tailscale or cloudflared."
        ),
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, envvar="FRACAS_PORT", help="0 picks a free port.")
    ] = 8000,
    db: Database = None,
    host: Annotated[str, _hosting("FRACAS_HOST", "The address to listen on.")] = "127.0.0.1",
    workers: Annotated[
        int,
        _hosting(
            "FRACAS_WORKERS",
            "Processes, so that play goes on if one dies. They do not make moves faster.",
            min=1,
            max=61,
        ),
    ] = 1,
    public_url: Annotated[
        str | None, _hosting("FRACAS_PUBLIC_URL", "Its address behind a proxy, for links.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, _hosting("FRACAS_ALLOW_HOST", "Another name that it answers to.")
    ] = None,
    key: Annotated[
        str | None,
        _hosting("FRACAS_KEY", "The key for making tables and the lab, in place of a printed one."),
    ] = None,
    access_log: Annotated[
        bool, _hosting("FRACAS_ACCESS_LOG", "Log each request.", "--access-log")
    ] = False,
    alert_after: Annotated[
        float,
        _hosting("FRACAS_ALERT_AFTER", "Seconds that a seat is awaited before an alert.", min=0),
    ] = Settings.alert_after,
    allow_alerts_to: Annotated[
        list[str] | None,
        _hosting("FRACAS_ALLOW_ALERTS_TO", "Another origin that alerts may be sent to."),
    ] = None,
) -> None:
    """Run the web table."""
    from fracas.web import server
    from fracas.web.addresses import EVERYWHERE, outside_origin, own_origin

    if share and public_url:
        fail("--share gets an address of its own. Leave out --public-url, or --share.")
    played = load_games(game)
    public_url = public_origin(public_url) if public_url else None
    host = "0.0.0.0" if lan else host_name(host.strip("[]"))
    names = tuple(map(host_name, allow_host or ()))
    origins = tuple(map(_alert_origin, allow_alerts_to or ()))
    settings = Settings(
        db, host, port, workers, public_url, names, key, access_log, alert_after, origins, files()
    )
    try:
        listener = server.listen(settings)
    except OSError as fault:
        fail(f"Cannot listen at {host}, port {port}: {fault.strerror}. Choose another with --port.")
    bound, port = listener.getsockname()[:2]
    settings = replace(settings, host=bound if bound in EVERYWHERE else host, port=port)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        kept_in, notes = asyncio.run(_check_store(db)), []
        if share:
            tunnel = stack.enter_context(tunnel_to(own_origin(settings)))
            settings = replace(settings, public_url=tunnel.address)
            notes.append(_LASTING_ADDRESS if tunnel.lasts else _PASSING_ADDRESS)
        if outside := outside_origin(settings):
            changed, needs_telling = asyncio.run(_record_address(db, outside, share))
            settings = replace(settings, address_changed=changed)
            if needs_telling:
                notes.append(_NEW_ADDRESS.format(own=own_origin(settings)))
        if key:  # one that the host chose is not shown
            notes.append("Making tables and the lab need your key.")
        else:  # on loopback too, since a proxy that we are not told of may pass strangers on
            kept = asyncio.run(_kept_key(db))
            settings = replace(settings, key=kept, key_for_all=bool(settings.public_url))
            if need := _need_of_key(settings):
                notes.append(f"{need} this key: {kept}")
        stack.enter_context(discord_bot(settings))
        link, whose = asyncio.run(_make_table(db, file, played)) if file else ("", "")
        _announce(settings, notes, kept_in, link, whose)
        server.run(settings, listener)


async def _check_store(db: str | None) -> str:
    """Stop if the database is not fit to serve, before anything is written. Returns its name."""
    async with open_host(db) as host:
        host.store.check()
        return host.store.name


async def _record_address(db: str | None, address: str, is_tunnel: bool) -> tuple[float, bool]:
    """Return when this address replaced another (or 0), and whether tables are yet to be told."""
    async with open_host(db) as host:
        name, keys = f"address {address}", host.store.keys()
        # With no earlier address on record, only a tunnel's is sure to be new.
        is_change = is_tunnel or any(each.startswith("address ") for each in keys)
        changed = float(host.store.key(name, str(time.time() if is_change else 0)))
        return changed, is_change and name not in keys and bool(host.store.headings())


async def _kept_key(db: str | None) -> str:
    """Return the server's key. It is the same on every run, so a browser asks for it only once."""
    async with open_host(db) as host:
        return host.store.key("share", secrets.token_urlsafe(16))


def _need_of_key(settings: Settings) -> str:
    """Start a sentence that says who needs a key.

    It is empty if the server is meant for this computer alone.
    """
    from fracas.web.addresses import EVERYWHERE, is_loopback

    if settings.public_url:
        return "Making tables and the lab need"
    places = []
    if settings.allowed_hosts or settings.host in EVERYWHERE or not is_loopback(settings.host):
        places.append("from outside this network")
    if discord_token():
        places.append("in Discord while the bot is public")
    return f"Making tables {' or '.join(places)} needs" if places else ""


def _alert_origin(typed: str) -> str:
    from fracas.alerts.allowed_addresses import origin_of

    return origin_of(typed) or fail("--allow-alerts-to is an origin, such as https://chat.example.")


async def _make_table(db: str | None, file: Path, game: str) -> tuple[str, str]:
    """Make a table from a file. Returns the path of its link, and whose link that is."""
    from fracas.hosting.new_table import create_table

    with reporting_errors_in(file):
        scenario = open_scenario(file, game)
        async with open_host(db) as host:
            founded = await create_table(host, scenario)
    whose = "player" if founded.table.guide else "GM"
    return f"/t/{founded.table.id}#{founded.own_token}", whose


def _announce(settings: Settings, notes: list[str], kept_in: str, link: str, whose: str) -> None:
    from fracas.web.addresses import EVERYWHERE, outside_origin, own_origin

    own, outside = own_origin(settings), outside_origin(settings)
    out.print(plain(f"Fracas is at {own}/", "bold"))
    if outside and outside != own:
        who = "People" if settings.public_url else "Phones on this network"
        out.print(plain(f"{who} reach it at {outside}/", "bold"))
    elif settings.host in EVERYWHERE:
        out.print("No network was found, so only this computer can reach it.")
    for note in notes:
        out.print(plain(note))
    if link:
        out.print(plain(f"The {whose}'s link, to keep private: {outside or own}{link}"))
    if link and _PASSING_ADDRESS in notes:
        out.print(plain(f"On this computer, open this one, which lasts: {own}{link}"))
    out.print(plain(f"Tables are kept in {kept_in}. Stop with Ctrl-C."))
