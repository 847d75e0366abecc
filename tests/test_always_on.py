"""The manual's recipe for a small server, run from its own text, on loopback."""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.casts import DUEL
from tests.servers import Server, eventually
from tests.support import ROOT

pytestmark = pytest.mark.slow

# These keep Caddy to loopback and to its own folder, with no ACME and no admin endpoint.
CADDY_OPTIONS = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    storage file_system {folder}/caddy
}}
"""


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH.")


@pytest.fixture
def recipe(tmp_path):
    """The manual's files by name, with its folders moved to the test's."""
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    manual = manual.replace("/opt/fracas/bin", str(Path(sys.executable).parent))
    manual = manual.replace("/var/lib/fracas", str(tmp_path))
    return dict(re.findall(r"```\w+\n# /etc/\S*/(\S+)\n(.*?)```", manual, re.DOTALL))


def commands(unit):
    """Its commands, as systemd reads them."""
    lines = re.findall(r"^ExecStart=(.*)", unit, re.MULTILINE)
    return [shlex.split(line.replace("$$", "$").replace("%%", "%")) for line in lines]


@contextmanager
def caddy(site, folder):
    (folder / "Caddyfile").write_text(CADDY_OPTIONS.format(folder=folder) + site)
    command = [program("caddy"), "run", "--config", folder / "Caddyfile"]
    with subprocess.Popen(command, env={"HOME": str(folder)}) as running:
        try:
            eventually(lambda: any(folder.rglob("localhost.crt")) or running.poll() is not None)
            assert running.poll() is None, "Caddy did not start"
            yield ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
        finally:
            running.kill()


def answers(client):
    try:
        return client.get("/health").is_success
    except httpx.TransportError:  # it has yet to load its certificate
        return False


def test_systemd_accepts_the_units(recipe, tmp_path):
    units = [tmp_path / name for name in recipe if name != "Caddyfile"]
    assert len(units) == 3
    for unit in units:
        unit.write_text(recipe[unit.name])
    command = [program("systemd-analyze"), "verify", "--man=no", *units]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0 and "fracas" not in checked.stderr, checked.stderr


def test_play_goes_through_caddy_and_the_backup_opens(recipe, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        name = f"localhost:{free.getsockname()[1]}"
    [(_, verb, *flags)] = commands(recipe["fracas.service"].replace("games.example", name))
    flags = dict(zip(flags[::2], flags[1::2], strict=True))
    site = recipe["Caddyfile"].replace("games.example", name)
    upstream = f"127.0.0.1:{flags.pop('--port')}"
    assert verb == "serve" and upstream in site
    with (
        Server(flags.pop("--db"), *(word for pair in flags.items() for word in pair)) as server,
        caddy(site.replace(upstream, f"127.0.0.1:{server.port}"), tmp_path) as trust,
        httpx.Client(base_url=f"https://{name}", verify=trust, trust_env=False) as browser,
    ):
        eventually(lambda: answers(browser))
        assert "key" in browser.post("/api/tables", json=DUEL).text
        table, origin = server.table(DUEL), f"https://{name}"
        browser.headers["Origin"] = origin
        entered = browser.post(f"/t/{table.id}/enter", data={"token": table.tokens["GM"]})
        cookie = entered.headers["set-cookie"]
        assert "Secure" in cookie
        url, headers = f"wss://{name}/t/{table.id}/live", {"Cookie": cookie.split(";")[0]}
        with connect(url, ssl=trust, origin=origin, additional_headers=headers, proxy=None) as live:
            json.loads(live.recv(30))
            move = {"line": "GM: say -- Through Caddy"}
            assert browser.post(f"/api/tables/{table.id}/moves", json=move).is_success
            eventually(lambda: "Through Caddy" in str(live.recv(30)))

        backups = tmp_path / "backups"
        backups.mkdir()
        for days in (13, 15):
            (backups / f"{days}-days-old.db").touch()
            os.utime(backups / f"{days}-days-old.db", (time.time() - days * 86400,) * 2)
        for command in commands(recipe["fracas-backup.service"]):
            subprocess.run(command, check=True)
    kept, made = sorted(backups.iterdir())
    assert kept.name == "13-days-old.db"
    with Server(made) as restored:
        assert table.on(restored).log()[-1]["narration"] == "Through Caddy"
