"""A real `fracas serve` on loopback, and a small client for its tables."""

import os
import re
import signal
import tempfile
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.launching import launch


class Server:
    def __init__(self, db, *flags, env=None, afresh=False):
        self.db, self.flags, self.env, self.afresh = str(db), flags, env or {}, afresh
        self.port = 0

    def __enter__(self):
        self._errors = tempfile.TemporaryFile("w+")
        self.start()
        return self

    def __exit__(self, *fault):
        self.stop()
        assert "Traceback" not in self.errors(), self.errors()

    def start(self):
        words = ["serve", "--db", self.db, "--port", self.port, *self.flags]
        env = os.environ | {"FRACAS_ALLOW_HOST": "table.local"} | self.env
        reading, writing = os.pipe()
        self.output = os.fdopen(reading, encoding="utf-8")
        with os.fdopen(writing, "w") as said, Path(os.devnull).open() as nothing:
            self.process = launch(words, nothing, said, self._errors, env, self.afresh)
        self.said = ""
        while "Ctrl-C" not in self.said:
            line = self.output.readline()
            assert line, f"the server did not start: {self.errors()}"
            self.said += line
        self.port = int(re.search(r"http://[^/]+:(\d+)/", self.said)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        # It is plain HTTP, and loading certificates would take longer than the start.
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        self.http.get("/")

    def stop(self):
        self.http.close()
        self.process.terminate()
        self.process.wait(30)
        self.output.close()

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.stop()

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def table(self, scenario):
        key = re.search(r"this key: (\S+)", self.said)
        headers = {"Authorization": f"Bearer {key[1]}"} if key else {}
        made = self.http.post("/api/tables", json=scenario, headers=headers)
        assert made.status_code == 201, made.text
        return ApiTable(self, made.json()["id"], made.json()["seats"])


class ApiTable:
    def __init__(self, server, table_id, tokens):
        self.server, self.id, self.tokens = server, table_id, tokens

    def on(self, server):
        return ApiTable(server, self.id, self.tokens)

    def auth(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"}

    def get(self, path="", seat="GM", **params):
        url = f"/api/tables/{self.id}{path}"
        return self.server.http.get(url, headers=self.auth(seat), params=params)

    def post(self, path, body, seat="GM"):
        url = f"/api/tables/{self.id}{path}"
        return self.server.http.post(url, headers=self.auth(seat), json=body)

    def page(self, path="", seat="GM", form=None):
        method, url = "GET" if form is None else "POST", f"/t/{self.id}{path}"
        reply = self.server.http.request(method, url, headers=self.auth(seat), data=form)
        self.server.http.cookies.clear()
        return reply

    def move(self, line, seat="GM", **more):
        return self.post("/moves", {"line": line, **more}, seat)

    def play(self, *lines, seat="GM"):
        for line in lines:
            reply = self.move(line, seat)
            assert reply.status_code == 200, f"{line}: {reply.text}"
        return reply.json()

    def state(self, seat="GM"):
        return self.get(seat=seat).json()

    def log(self, seat="GM"):
        entries = []
        while page := self.get("/log", seat, after=len(entries) - 1).json()["entries"]:
            entries += page
        return entries

    def socket(self, seat="GM", query="", **options):
        """A page's live line."""
        url = f"ws://127.0.0.1:{self.server.port}/t/{self.id}/live{query}"
        return connect(url, additional_headers=self.auth(seat), proxy=None, **options)

    def stream(self, seat="GM", **headers):
        url = f"/api/tables/{self.id}/events"
        return self.server.http.stream("GET", url, headers=self.auth(seat) | headers)


def events(response):
    """The (name, data) pairs of a server-sent stream."""
    name = None
    for line in response.iter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield name, line.removeprefix("data: ")


def eventually(check, seconds=30):
    """Wait for something that another process will do. The deadline only ends a hang."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def fracas(*words, typed="", status=0):
    """Run a command, check how it ends, and give all that it said: with `--json`, only that."""
    with (
        tempfile.TemporaryFile() as keys,
        tempfile.TemporaryFile("w+", encoding="utf-8") as out,
        tempfile.TemporaryFile("w+", encoding="utf-8") as errors,
    ):
        os.pwrite(keys.fileno(), typed.encode(), 0)
        ended = launch(words, keys, out, errors, os.environ).wait()
        for each in (out, errors):
            each.seek(0)
        said, complained = out.read(), errors.read()
    assert (ended, "Traceback" in complained) == (status, False), complained
    return said if "--json" in words else said + complained
