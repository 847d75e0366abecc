"""`fracas serve` with a token, and discord.py's own HTTP client, against a stand-in on loopback."""

import asyncio
import json
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import discord
import pytest
from typer.testing import CliRunner
from yarl import URL

from fracas.cli import app
from fracas.store.rows import Binding
from fracas.web import server
from tests.servers import eventually
from tests.store.hosts import hosting, in_a_loop, new_table, say

USER = {"id": "7", "username": "fracas", "discriminator": "0", "avatar": None}
APPLICATION = dict.fromkeys(["name", "description", "verify_key"], "") | {
    **dict.fromkeys(["icon", "bot_public", "bot_require_code_grant"]),
    "id": "42",
    "owner": USER,
    "flags": 0,
}
MESSAGE = {"id": "9", "type": 0, "content": "", "author": USER}


class StandIn(BaseHTTPRequestHandler):
    """It knows the token `good`, limits the first post, and has no gateway."""

    def answer(self):
        self.server.paths.append(self.path)
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        status, reply = (
            200,
            {"/users/@me": USER, "/oauth2/applications/@me": APPLICATION}.get(self.path, []),
        )
        if self.headers["authorization"] != "Bot good":
            status, reply = 401, {}
        elif self.command == "POST":
            self.server.posts.append(json.loads(body))
            limited = (429, {"retry_after": 0.01})
            status, reply = limited if len(self.server.posts) == 1 else (200, MESSAGE)
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("via", "1.1 stand-in")  # without which a 429 is taken for a ban
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_PUT = do_POST = do_DELETE = answer

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as running:
        running.posts, running.paths, origin = [], [], f"127.0.0.1:{running.server_port}"
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{origin}")
        monkeypatch.setattr(
            discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://{origin}")
        )
        # The bot stays up for as long as it waits to try the gateway again.
        monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda self: 600)
        threading.Thread(target=running.serve_forever, args=[0.02], daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def serve(tmp_path, monkeypatch):
    def run(token, meanwhile=lambda: None):
        monkeypatch.setenv("FRACAS_DISCORD_TOKEN", token)
        monkeypatch.setattr(server, "run", lambda _, listener: (listener.close(), meanwhile()))
        done = CliRunner().invoke(
            app, ["serve", "--port", "0", "--db", str(tmp_path / "db")], catch_exceptions=False
        )
        assert "fracas-discord" not in [each.name for each in threading.enumerate()]
        return done.exit_code, " ".join(done.output.split())

    return run


def test_the_bot_prints_its_invitation_and_posts_anothers_move(serve, stand_in, tmp_path):
    @in_a_loop
    async def tie():
        async with hosting(tmp_path / "db") as host:
            host.store.bindings.add(Binding(await new_table(host), "5", 0))

    @in_a_loop
    async def move():
        eventually(lambda: len(stand_in.posts) == 2)
        async with hosting(tmp_path / "db") as host:
            await say(host, host.store.headings()[0].id, "Hello")
        eventually(lambda: len(stand_in.posts) == 4)

    tie()
    status, said = serve("good", move)
    assert status == 0 and "https://discord.com/oauth2/authorize?client_id=42&" in said
    limited, again, story, _ = stand_in.posts
    assert limited == again and story["content"] == "**GM**\n> Hello" and story["enforce_nonce"]


@pytest.mark.parametrize("token", ["s3cret", "s3cret\nand more"])
def test_a_refused_token_is_explained_and_not_shown(serve, token):
    status, said = serve(token, pytest.fail)
    assert status == 2 and "Discord refused FRACAS_DISCORD_TOKEN" in said and "s3cret" not in said


def test_the_table_is_served_while_discord_is_out_of_reach(serve, stand_in):
    stand_in.shutdown()
    stand_in.server_close()
    status, said = serve("good")
    assert status == 0 and "will keep trying" in said and "Fracas is at" in said


def test_the_bot_starts_again_if_the_gateway_is_down(serve, stand_in, monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda self: 0)
    monkeypatch.setattr("fracas.discord.runner.RETRY_SECONDS", 0)
    _, said = serve("good", lambda: eventually(lambda: stand_in.paths.count("/users/@me") > 2))
    assert said.count("will keep trying") == said.count("Invite the bot") == 1


def test_a_missing_extra_is_named(serve, monkeypatch):
    # Importing the package again would rebind this, for every later test.
    monkeypatch.setattr("fracas.discord", sys.modules["fracas.discord"])
    for name in [name for name in sys.modules if name.startswith("fracas.discord")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "discord", None)
    status, said = serve("good", pytest.fail)
    assert status == 2 and "[discord]" in said


def test_the_bot_stops_though_discord_py_swallows_a_cancellation(serve, monkeypatch):
    connecting = threading.Event()

    async def connect(bot):
        connecting.set()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(60)
        await asyncio.sleep(60)

    monkeypatch.setattr(discord.Client, "connect", connect)
    status, _ = serve("good", lambda: eventually(connecting.is_set))
    assert status == 0
