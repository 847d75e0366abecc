"""Strangers need the server's key. Their addresses are made up, and nothing leaves the process."""

import re
from contextlib import nullcontext

import httpx
import pytest
from typer.testing import CliRunner

from fracas.cli import app
from tests.store.hosts import in_a_loop
from tests.web.visitors import ORIGIN, visiting

TOWN = {"game": "ill-harvest", "characters": [{"name": "Ruth"}]}
AT_HOME = ["127.0.0.1", "::1", "192.168.1.9", "10.0.0.2", "::ffff:172.16.0.5", "fd00::2", "fe80::2"]
OUTSIDE = ["203.0.113.9", "172.32.0.1", "100.64.0.1", "::ffff:203.0.113.9", "2001:db8::1", "unix"]


@pytest.fixture
def serve(monkeypatch):
    """Runs `fracas serve` up to the moment of serving, and gives its settings and its words."""

    class Listener:
        def __init__(self, settings):
            self.getsockname = lambda: (settings.host, 8000)

    served = []
    monkeypatch.delenv("FRACAS_ALLOW_HOST", raising=False)
    monkeypatch.setattr("fracas.web.server.listen", Listener)
    monkeypatch.setattr("fracas.web.server.run", lambda settings, _: served.append(settings))
    monkeypatch.setattr("fracas.web.addresses.lan_address", lambda family: "192.168.1.2")

    def run(*flags):
        done = CliRunner().invoke(app, ["serve", *flags])
        assert done.exit_code == 0, done.output
        return served.pop(), done.output

    return run


@pytest.mark.parametrize(
    ("flags", "for_all"),
    [
        (["--public-url", "https://games.example"], True),
        (["--public-url", "https://games.example", "--key", ""], True),
        (["--lan"], False),
        (["--host", "::"], False),
        (["--host", "192.168.1.2"], False),
        (["--allow-host", "games.example"], False),
    ],
)
def test_a_server_that_strangers_may_reach_prints_a_key_that_lasts(serve, flags, for_all):
    settings, said = serve(*flags)
    assert re.search(r"this key: (\S{20,})", said)[1] == settings.key == serve(*flags)[0].key
    assert settings.key_for_all == for_all


def test_a_server_for_one_computer_keeps_a_key_for_strangers_whom_a_proxy_passes_on(serve):
    settings, said = serve()
    assert settings.key and not settings.key_for_all and "key" not in said


def test_the_hosts_own_key_is_for_everyone_and_is_not_printed(serve):
    settings, said = serve("--lan", "--key", "XYZZY")
    assert (settings.key, settings.key_for_all, "XYZZY" in said) == ("XYZZY", True, False)


def test_the_bot_is_given_a_key(serve, monkeypatch):
    given = []
    monkeypatch.setenv("FRACAS_DISCORD_TOKEN", "made.up")
    monkeypatch.setattr(
        "fracas.discord.runner.running", lambda db, server, say: nullcontext(given.append(server))
    )
    _, said = serve()
    assert f"while the bot is public needs this key: {given[0].key}" in said
    assert not given[0].key_for_all


def client_at(visitor, address):
    transport = httpx.ASGITransport(visitor.app, client=(address, 50_000))
    return httpx.AsyncClient(transport=transport, base_url=ORIGIN, trust_env=False)


@in_a_loop
async def test_only_those_outside_the_home_are_asked(tmp_path):
    async with visiting(tmp_path, key="XYZZY", key_for_all=False) as host:
        for address in AT_HOME:
            assert (await client_at(host, address).get("/new/turbopulp")).status_code == 200
        for address in OUTSIDE:
            assert (await client_at(host, address).get("/new/turbopulp")).status_code == 403
            for passed_on in ({"X-Forwarded-For": f"10.0.0.2, {address}"}, {"X-Real-IP": address}):
                assert (await host.http.get("/new/turbopulp", headers=passed_on)).status_code == 403


@in_a_loop
async def test_a_stranger_makes_nothing_without_the_key_and_joins_with_a_link(tmp_path):
    async with visiting(tmp_path, TOWN, key="XYZZY", key_for_all=False) as gm:
        stranger = client_at(gm, OUTSIDE[0])
        paths = ["/api/tables", "/open/campfire", "/new/turbopulp", "/import", "/lab"]
        for path in [*paths, "/learn/turbopulp/1", "/alone/last-letter"]:
            reply = await stranger.post(path, json=TOWN, headers={"X-Forwarded-For": "127.0.0.1"})
            assert reply.status_code == 403, path
        assert len(gm.host.store.headings()) == 1

        await stranger.post(f"/t/{gm.table}/enter", data={"token": gm.tokens["Ruth"]})
        assert (await stranger.get(f"/api/tables/{gm.table}")).status_code == 200
        assert "This server’s key" in (await stranger.get("/")).text
        await stranger.post("/key", data={"key": "XYZZY"})
        assert (await stranger.post("/open/campfire")).status_code == 303
