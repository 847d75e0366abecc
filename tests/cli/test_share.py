"""`fracas serve --share`. PATH holds only stand-ins, so no real tunnel is ever opened."""

import json
import os
import re
import signal
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from fracas.cli import app, tunnel
from tests.servers import Server, eventually

NAME = "corn-owl-dusk.trycloudflare.com"
LASTING = "laptop.tail1234.ts.net"
TOWN = {"game": "ill-harvest", "characters": [{"name": "Ruth"}]}


class StandIn:
    """One of the programs in `tunnel_programs.py`. `world` is how its computer is set up."""

    def __init__(self, folder, name):
        self.program = folder / name

    def install(self, **world):
        self.program.with_suffix(".json").write_text(json.dumps(world))
        source = Path(__file__).with_name("tunnel_programs.py").read_text()
        self.program.write_text(f"#!{sys.executable} -IS\n{source}")
        self.program.chmod(0o755)

    @property
    def pid(self):
        return int(self.program.with_suffix(".pid").read_text())

    @property
    def publishes(self):
        return self.program.with_suffix(".publishes").read_text()

    def is_gone(self):
        try:
            return Path(f"/proc/{self.pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
        except OSError:
            return True


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tunnel, "_MAC_APP", "")
    return StandIn(tmp_path, "cloudflared")


@pytest.fixture
def tailscale(tmp_path, cloudflared):
    return StandIn(tmp_path, "tailscale")


def refused(*flags):
    done = CliRunner().invoke(app, ["serve", "--share", "--port", "0", *flags])
    assert done.exit_code == 2, done.output
    return done.output


def test_links_use_its_address_and_making_tables_needs_a_key_that_lasts(tmp_path, cloudflared):
    cloudflared.install(chatters=True)
    with Server(tmp_path / "db", "--share", "campfire") as server:
        assert cloudflared.publishes == server.url
        eventually((tmp_path / "cloudflared.done").exists)
        assert "will change" in server.said and "has changed" not in server.said
        assert f"which lasts: {server.url}/t/" in server.said
        key = re.search(r"this key: (\S+)", server.said)[1]
        table, token = re.search(rf"https://{NAME}(/t/\w+)#(\S+)", server.said).groups()
        for headers in ({}, {"Host": NAME, "X-Forwarded-Proto": "https"}):
            for method, path in (("POST", "/api/tables"), ("GET", "/lab")):
                reply = server.http.request(method, path, headers=headers, json=TOWN)
                assert reply.is_client_error and "key" in reply.text
            seats = server.http.get(
                f"{table}/seats", headers=headers | {"Authorization": f"Bearer {token}"}
            )
            assert f"https://{NAME}{table}#" in seats.text and "data:image/svg" in seats.text

        server.process.kill()
        eventually(cloudflared.is_gone)
        server.stop()
        cloudflared.install(name="new-name.trycloudflare.com")
        server.start()
        assert "The address has changed" in server.said
        seats = server.http.get(f"{table}/seats", headers={"Authorization": f"Bearer {token}"})
        assert f"https://new-name.trycloudflare.com{table}#" in seats.text
        made = server.http.post(
            "/api/tables", json=TOWN, headers={"Authorization": f"Bearer {key}"}
        )
        assert made.status_code == 201
    assert cloudflared.is_gone()
    assert server.process.returncode == 128 + signal.SIGTERM  # so it was not left to the kernel
    assert "stopped" not in server.errors()


def test_the_host_is_told_when_it_dies_and_the_tables_stay(tmp_path, cloudflared):
    cloudflared.install(last_words="ERR \x1b[2Jlost the edge")
    with Server(tmp_path / "db", "--share", "--key", "XYZZY") as server:
        os.kill(cloudflared.pid, signal.SIGKILL)
        eventually(lambda: "lost the edge" in server.errors())
        assert f"https://{NAME} is closed" in server.errors() and "\x1b" not in server.errors()
        made = server.http.post("/api/tables", json=TOWN, headers={"Authorization": "Bearer XYZZY"})
        assert made.status_code == 201
        assert "XYZZY" not in server.said


def test_without_the_program_it_says_how_to_get_it(cloudflared):
    assert "github.com/cloudflare/cloudflared" in refused()
    assert "tailscale.com/download" in refused()


def test_a_program_that_cannot_run(cloudflared):
    cloudflared.program.write_bytes(b"for another kind of computer")
    cloudflared.program.chmod(0o755)
    assert "cannot be run" in refused()


def test_a_program_that_fails_is_quoted(cloudflared):
    cloudflared.install(blocked=["dns"])
    assert "no such host" in refused()


@pytest.mark.slow
def test_an_address_that_never_connects_is_not_announced(cloudflared, monkeypatch):
    monkeypatch.setattr(tunnel, "CONNECT_SECONDS", 3)
    cloudflared.install(blocked=["quic", "http2"], lingers=True)
    said = refused()
    assert "could not connect" in said and "reach it at" not in said
    assert cloudflared.is_gone()


def test_it_ends_with_a_server_that_cannot_start(cloudflared):
    cloudflared.install()
    assert "missing.yaml" in refused("missing.yaml")
    assert cloudflared.is_gone()


def test_one_public_address_at_a_time(cloudflared):
    assert "Leave out" in refused("--public-url", "https://games.example")


@pytest.mark.slow
def test_it_connects_without_udp_and_publishes_nothing_of_the_users(cloudflared, monkeypatch):
    cloudflared.install(blocked=["quic"], users_config="ingress: [{service: 'ssh://localhost'}]")
    monkeypatch.setenv("TUNNEL_HELLO_WORLD", "true")
    with tunnel.tunnel_to("http://127.0.0.1:8000") as opened:
        assert opened == (f"https://{NAME}", False)
        assert cloudflared.publishes == "http://127.0.0.1:8000"


@pytest.mark.slow
def test_a_funnel_keeps_its_address(tmp_path, tailscale, cloudflared):
    tailscale.install(served=[443])
    cloudflared.install()
    with Server(tmp_path / "db", "--share", "campfire") as server:
        table, token = re.search(rf"https://{LASTING}:8443(/t/\w+)#(\S+)", server.said).groups()
        assert tailscale.publishes == server.url
        host = f"{LASTING}:8443"
        headers = {"Host": host, "Origin": f"https://{host}", "X-Forwarded-Proto": "https"}
        entered = server.http.post(f"{table}/enter", data={"token": token}, headers=headers)
        assert "Secure" in entered.headers["set-cookie"]
        server.stop()
        assert tailscale.is_gone()
        server.start()
        assert f"https://{host}/" in server.said and "change" not in server.said
    assert not (tmp_path / "cloudflared.pid").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("world", "why"),
    [
        ({"state": "NeedsLogin"}, "not signed in"),
        ({"state": "Stopped"}, "not running"),
        ({"state": None}, "not running"),
        ({"funnel": "waits"}, "https://login.tailscale.com/f/funnel?node="),
        ({"funnel": "exits"}, "Funnel is not enabled"),
        ({"operator": False}, "--operator"),
        ({"served": [443, 8443, 10000]}, "already exists"),
    ],
)
def test_without_a_funnel_it_says_why_and_falls_back(tailscale, cloudflared, capsys, world, why):
    tailscale.install(**world)
    cloudflared.install()
    with tunnel.tunnel_to("http://127.0.0.1:8000") as opened:
        assert opened == (f"https://{NAME}", False)
        assert tailscale.is_gone()
    assert why in capsys.readouterr().err


@pytest.mark.slow
def test_a_funnel_takes_the_usual_port_if_it_is_free(tailscale):
    tailscale.install()
    with tunnel.tunnel_to("http://127.0.0.1:8000") as opened:
        assert opened == (f"https://{LASTING}", True)
