"""Players who keep moving, and remember each move that was acknowledged."""

import itertools
import threading
from contextlib import contextmanager
from random import Random

import httpx

from fracas.table.export.files import read_export
from tests.table.pictures import photo

_MOST = 400  # moves for one player in one spell


class Players:
    def __init__(self, with_pictures=False):
        self.acknowledged = {}  # by table and entry: the words that went with the move
        self._pictures = [] if with_pictures else None  # each one's table and id
        self._numbers = itertools.count()

    @contextmanager
    def playing(self, tables):
        stop = threading.Event()
        threads = [threading.Thread(target=self._play, args=(table, stop)) for table in tables]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join()

    def _play(self, table, stop):
        random, url = Random(next(self._numbers)), f"{table.server.url}/api/tables/{table.id}"
        with httpx.Client(
            headers=table.auth("GM"), timeout=60, trust_env=False, verify=False
        ) as http:
            for number in range(_MOST):
                words = f"move {next(self._numbers)}"
                try:
                    if self._pictures is not None and (not number or random.random() < 0.1):
                        self._add_picture(http, table, random)
                    prompts = http.get(f"{url}/prompts").json().get("prompts", [])
                    lines = [line for p in prompts[:1] for line in p["offers"][0]["lines"]]
                    line = random.choice(lines or ["GM: say"]).partition(" -- ")[0]
                    body = {"line": f"{line} -- {words}", "request_id": words}
                    reply = http.post(f"{url}/moves", json=body)
                except httpx.TransportError:
                    return
                if reply.status_code == 200:
                    place = (table.id, reply.json()["seq"])
                    assert self.acknowledged.setdefault(place, words) == words
                if stop.is_set():
                    return

    def _add_picture(self, http, table, random):
        url = f"{table.server.url}/api/tables/{table.id}/pictures"
        file = photo(tuple(random.randbytes(3)))
        reply = http.post(url, params={"of": "the table"}, content=file)
        self._pictures.append((table.id, reply.raise_for_status().json()["picture"]))

    def check(self, table):
        """Every acknowledged move is in the log, in its place, and the log is sound."""
        log = table.log()
        assert [entry["seq"] for entry in log] == list(range(len(log)))
        mine = {seq: words for (at, seq), words in self.acknowledged.items() if at == table.id}
        assert mine
        assert {seq: log[seq]["narration"] for seq in mine if seq < len(log)} == mine
        export = table.get("/export")
        if self._pictures is not None:
            added = {picture for at, picture in self._pictures if at == table.id}
            assert added
            assert added <= export.json()["pictures"].keys()
        replayed = read_export(export.content).log
        assert replayed.game.as_json(replayed.state)["waiting"] == table.state()["waiting"]
