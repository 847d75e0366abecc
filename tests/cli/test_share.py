"""`fracas serve --share`. PATH holds only a stand-in, so no real tunnel is ever opened."""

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
ASKS = "INF Terms: https://www.cloudflare.com/website-terms/ Requesting on trycloudflare.com..."
GIVES = f"INF |  https://{NAME}     |"
FAILS = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
TOWN = {"game": "ill-harvest", "characters": [{"name": "Ruth"}]}


class StandIn:
    def __init__(self, folder):
        self.program, self._record = folder / "cloudflared", folder / "ran"

    def install(self, *lines, then="time.sleep(60)"):
        self.program.write_text(
            f"#!{sys.executable}\nimport os, signal, sys, time\n"
            f"open({str(self._record)!r}, 'w').write(' '.join([str(os.getpid()), *sys.argv[1:]]))\n"
            f"print(*{lines!r}, sep='\\n', file=sys.stderr)\n{then}\n"
        )
        self.program.chmod(0o755)

    @property
    def pid(self):
        return int(self._record.read_text().split()[0])

    @property
    def arguments(self):
        return self._record.read_text().split()[1:]

    def is_gone(self):
        try:
            return Path(f"/proc/{self.pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
        except OSError:
            return True


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    return StandIn(tmp_path)


def refused(*flags):
    done = CliRunner().invoke(app, ["serve", "--share", "--port", "0", *flags])
    assert done.exit_code == 2, done.output
    return done.output


def test_links_use_its_address_and_making_tables_needs_a_key_that_lasts(tmp_path, cloudflared):
    chatter = "print('INF ' * 100_000, file=sys.stderr); open(sys.argv[0] + '.done', 'w')"
    cloudflared.install(ASKS, GIVES, then=f"{chatter}; time.sleep(60)")
    with Server(tmp_path / "db", "--share", "campfire") as server:
        assert cloudflared.arguments == ["tunnel", "--no-autoupdate", "--url", server.url]
        eventually((tmp_path / "cloudflared.done").exists)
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
        server.start()
        made = server.http.post(
            "/api/tables", json=TOWN, headers={"Authorization": f"Bearer {key}"}
        )
        assert made.status_code == 201
    assert cloudflared.is_gone()
    assert server.process.returncode == 128 + signal.SIGTERM  # so it was not left to the kernel
    assert "stopped" not in server.errors()


def test_the_host_is_told_when_it_dies_and_the_tables_stay(tmp_path, cloudflared):
    cloudflared.install(GIVES, "ERR \x1b[2Jlost the edge")
    with Server(tmp_path / "db", "--share", "--key", "XYZZY") as server:
        os.kill(cloudflared.pid, signal.SIGKILL)
        eventually(lambda: "lost the edge" in server.errors())
        assert f"https://{NAME} is closed" in server.errors() and "\x1b" not in server.errors()
        made = server.http.post("/api/tables", json=TOWN, headers={"Authorization": "Bearer XYZZY"})
        assert made.status_code == 201
        assert "XYZZY" not in server.said


def test_without_the_program_it_says_how_to_get_it(cloudflared):
    assert "github.com/cloudflare/cloudflared" in refused()


def test_a_program_that_cannot_run(cloudflared):
    cloudflared.program.write_bytes(b"for another kind of computer")
    cloudflared.program.chmod(0o755)
    assert "cannot be run" in refused()


def test_a_program_that_fails_is_quoted(cloudflared):
    cloudflared.install(ASKS, FAILS, then="sys.exit(1)")
    assert FAILS in refused()


def test_a_program_that_gives_no_address_is_ended_even_if_it_resists(cloudflared, monkeypatch):
    monkeypatch.setattr(tunnel, "ADDRESS_SECONDS", 1)
    cloudflared.install(ASKS, then="signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(60)")
    assert "no address in" in refused()
    assert cloudflared.is_gone()


def test_it_ends_with_a_server_that_cannot_start(cloudflared):
    cloudflared.install(GIVES)
    assert "missing.yaml" in refused("missing.yaml")
    assert cloudflared.is_gone()


def test_one_public_address_at_a_time(cloudflared):
    assert "Leave out" in refused("--public-url", "https://games.example")
