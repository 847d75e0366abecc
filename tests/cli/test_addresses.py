import asyncio
import socket
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from fracas.cli import app
from fracas.cli.addresses import public_origin
from fracas.web import addresses, server
from fracas.web.settings import Settings
from tests.casts import DUEL
from tests.servers import Server


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://games.example/", "https://games.example"),
        ("HTTPS://Games.Example:443", "https://games.example"),
        ("https://Bücher.example:8443", "https://xn--bcher-kva.example:8443"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_a_public_url_is_put_as_a_browser_sends_it(typed, sent):
    assert public_origin(typed) == sent


@pytest.mark.parametrize("command", ["serve", "link", "import x"])
@pytest.mark.parametrize(
    "typed",
    [
        "games.example",
        "https://",
        *(f"https://games.example{end}" for end in ("/fracas", "?a", "#a", ":x", " two", "@a")),
    ],
)
def test_what_is_not_an_origin_is_refused(command, typed):
    done = CliRunner().invoke(app, [*command.split(), "--public-url", typed])
    assert done.exit_code == 2
    assert "with no path" in done.output


def test_a_server_answers_to_a_name_in_any_alphabet(tmp_path):
    flags = ("--public-url", "https://bücher.example", "--allow-host", "игры.example")
    with Server(tmp_path / "fracas.db", *flags) as running:
        table = running.table(DUEL)
        for name in ("xn--bcher-kva.example", "игры.example".encode("idna").decode()):
            assert running.http.get("/", headers={"Host": name}).status_code == 200
        words = ["link", "--db", running.db, *flags[:2]]
        assert (
            f"https://xn--bcher-kva.example/t/{table.id}#" in CliRunner().invoke(app, words).output
        )


@pytest.mark.parametrize("host", ["::", "[::]", "::0"])
def test_a_server_on_ipv6_prints_ipv6_addresses(host, monkeypatch):
    class Listener:
        def getsockname(self):
            return "::", 8000, 0, 0

    monkeypatch.setattr(server, "listen", lambda settings: Listener())
    monkeypatch.setattr(server, "run", lambda settings, listener: None)
    monkeypatch.setattr(addresses, "lan_address", {socket.AF_INET6: "fd00::5"}.get)
    said = CliRunner().invoke(app, ["serve", "--host", host]).output
    assert "Fracas is at http://[::1]:8000/" in said
    assert "reach it at http://[fd00::5]:8000/" in said


def test_connections_send_without_delay():
    settings = Settings(None, "127.0.0.1", 0, 1, None, (), None, False)
    with (
        server.listen(settings) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_windows_gets_the_loop_that_outlives_a_failed_accept(monkeypatch):
    loops = []
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(server.uvicorn.Config, "configure_logging", lambda config: None)
    monkeypatch.setattr(
        server.uvicorn.Server, "run", lambda it, _: loops.append(it.config.get_loop_factory())
    )
    server.run(Settings(None, "127.0.0.1", 0, 1, None, (), None, False), None)
    assert loops == [asyncio.SelectorEventLoop]
