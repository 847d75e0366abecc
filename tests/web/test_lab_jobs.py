"""Questions for the lab that are large, or that do not run to their end."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import psutil
import pytest

from fracas.engine import limits
from fracas.lab.process import LabProcess
from fracas.scenario.bundled import bundled
from tests.launching import FRACAS
from tests.servers import eventually
from tests.store.hosts import in_a_loop

CAMPFIRE = bundled()["campfire"].text
HEAVY = {"scenario": CAMPFIRE, "n": limits.LAB_FIGHTS, "campaign": 50, "seconds": 60}


def worker_of(server):
    serving = psutil.Process(server.process.pid)
    return eventually(lambda: [each for each in serving.children() if each.nice() == 19])[0]


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def asking(server):
    connection = HTTPConnection("127.0.0.1", server.port)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST", "/lab", urlencode(HEAVY), form)
    return closing(connection)


def test_a_worker_ends_with_a_killed_server(server):
    with asking(server):
        worker = worker_of(server)
        server.process.kill()
        eventually(lambda: has_ended(worker))


def test_workers_end_with_a_killed_simulation():
    with psutil.Popen([*FRACAS, "simulate", "campfire", "-n", "9999999", "--workers", "2"]) as lab:
        try:
            eventually(lambda: len(lab.children()) == 3)  # one tracks resources
            children = lab.children()
        finally:
            lab.kill()
    eventually(lambda: all(map(has_ended, children)))


def test_an_abandoned_job_is_dropped(server):
    with asking(server):
        worker = worker_of(server)
    eventually(lambda: has_ended(worker))
    assert "Simulation:" in server.http.post("/lab", data={"scenario": CAMPFIRE, "n": 1}).text


@pytest.mark.slow
@pytest.mark.parametrize("stopped", ["server", "worker"])
def test_an_interrupted_job_says_so_and_keeps_the_question(server, stopped):
    with ThreadPoolExecutor() as pool:
        job = pool.submit(server.http.post, "/lab", data=HEAVY)
        {"worker": worker_of(server), "server": server.process}[stopped].terminate()
        reply = job.result()
    assert reply.status_code == 503
    assert "The lab was stopped" in reply.text
    assert f'value="{limits.LAB_FIGHTS}"' in reply.text


@pytest.mark.slow
def test_the_form_takes_a_scenario_up_to_the_limit(shared_server):
    room = limits.FILE_BYTES - len(CAMPFIRE.encode())
    full = CAMPFIRE + "#" + "é" * (room // 2 - 1)
    reply = shared_server.http.post("/lab", data={"n": 1}, files={"scenario": (None, full)})
    assert (reply.status_code, "Simulation:" in reply.text) == (200, True)
    reply = shared_server.http.post("/lab", data={"n": 1}, files={"scenario": (None, full + "éé")})
    assert (reply.status_code, "limit of 2,000,000 bytes" in reply.text) == (413, True)


@pytest.mark.slow
@in_a_loop
async def test_the_tables_lab_outlives_an_asker_who_leaves(tmp_path):
    with closing(LabProcess(seconds=60)) as lab:
        worker = await lab.run(os.getpid)
        os.mkfifo(gate := tmp_path / "gate")
        running = asyncio.ensure_future(lab.run(Path.read_text, gate))
        queued = asyncio.ensure_future(lab.run(Path.touch, tmp_path / "ran"))
        with await asyncio.to_thread(gate.open, "w"):  # so the first has begun
            running.cancel()
            queued.cancel()
            await asyncio.sleep(0.3)  # Pebble looks for cancelled jobs ten times a second
        assert await lab.run(os.getpid) == worker
        assert not (tmp_path / "ran").exists()
