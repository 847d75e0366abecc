"""Tables whose undos counted pages, scenes and pictures open whole, and read as they did.

Each file in `formats/undos/` is named for the commit that wrote it, and is never changed. Its
JSON has what the API and the recap gave each seat then.
"""

import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from tests.store.hosts import in_a_loop
from tests.store.test_formats import FORMATS, holds
from tests.web.visitors import visiting

UNDOS = FORMATS / "undos"
COMMITS = ["47cc667", "045feb8"]


def kept_by(commit):
    (kept,) = json.loads((UNDOS / f"{commit}.json").read_text("utf-8"))
    return kept


@asynccontextmanager
async def opened(commit, tmp_path):
    """A visitor for each seat."""
    with closing(sqlite3.connect(tmp_path / "db")) as connection:
        connection.executescript((UNDOS / f"{commit}.sql").read_text("utf-8"))
    async with visiting(tmp_path) as visitor:
        kept = kept_by(commit)
        visitor.table = kept["id"]
        yield {seat: await visitor.other(token) for seat, token in kept["seats"].items()}


async def check_reads_as(visitor, then):
    now, was = (await visitor.get()).json(), dict(then["state"])
    if "notebook" in was and "scenes" not in was:  # a player's order told when a page was written
        for state in (now, was):
            state["notebook"] = sorted(state["notebook"], key=lambda page: page["title"])
    assert holds(now, was)
    log = await visitor.log()
    assert [{key: now[key] for key in then["log"][0]} for now in log] == then["log"]


@pytest.mark.parametrize("commit", COMMITS)
@in_a_loop
async def test_a_database_reads_as_it_did_to_each_seat(commit, tmp_path):
    async with opened(commit, tmp_path) as seats:
        for seat, then in kept_by(commit)["read"].items():
            await check_reads_as(seats[seat], then)
            # The recap has been set anew since, and keeps what people said then.
            recap = (await seats[seat].open("recap.md")).reply.text
            for said in re.findall(r"^> (?:\*\*.*?:\*\* )?(.+)", then["recap"], re.MULTILINE):
                assert said.strip() in recap


@pytest.mark.parametrize("commit", COMMITS)
@pytest.mark.parametrize("seat", ["GM", "Ruth"])
@in_a_loop
async def test_an_export_reads_as_it_did(commit, seat, tmp_path):
    then = kept_by(commit)["read"][seat]
    async with visiting(tmp_path) as visitor:
        export = (UNDOS / f"{commit}-{seat}.fracas.json").read_bytes()
        made = (await visitor.http.post("/api/tables", content=export)).json()
        visitor.table = made["id"]
        await check_reads_as(await visitor.other(made["seats"][seat]), then)


@in_a_loop
async def test_what_an_older_undo_took_can_be_restored_and_a_new_one_passes_over_papers(tmp_path):
    async with opened("045feb8", tmp_path) as seats:
        gm, ruth = seats["GM"], seats["Ruth"]
        await ruth.play("Ruth: restore Diary")
        await gm.play("GM: restore Mill")
        before = (await gm.get()).json()
        assert before["notebook"][0] == {"title": "Diary", "text": "Lost words.", "private": True}
        assert [each["text"] for each in before["scenes"]] == ["Darker.", "Lost scene."]

        to = next(e["seq"] for e in await gm.log() if e["line"] == "GM: end")
        await gm.play((await gm.open(f"rewind?to={to}")).reply.json()["line"])
        after = (await gm.get()).json()
        assert after["waiting"]
        assert [p["text"] for p in after["notebook"]] == [p["text"] for p in before["notebook"]]
        assert [p["title"] for p in after["notebook"] if p["private"]] == ["Diary", "Letter"]
        await gm.play("GM: redo")
        assert (await gm.get()).json() == before | {"seq": before["seq"] + 2}
