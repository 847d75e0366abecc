"""A spoiled file is read or refused; and a spoiled export that is read makes a table that works."""

import json
from contextlib import suppress

import pytest

from fracas.engine.documents.reader import read_document
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.tokenizer import spell
from fracas.scenario.expectations import unmet
from fracas.scenario.files import ScenarioError
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from fracas.table.export.files import read_export, write_export
from tests.fuzz.effort import logs, randoms
from tests.fuzz.junk import spoil_bytes, spoil_json
from tests.servers import ApiTable
from tests.sizes import sized
from tests.support import CASES, ROOT

YAML = [case.read_bytes() for case in CASES]
DOCUMENTS = [read_document(data.decode()).value for data in YAML]
CSV = [file.read_bytes() for file in sorted((ROOT / "tests" / "scenario").glob("*.csv"))]
PAGES = ["", "/recap", "/recap.md", "/sheets", "/sheet/0", "/cast.yaml", "/seats", "/options"]

SPOILERS = {
    "yaml": lambda r: spoil_bytes(r.choice(YAML), r),
    "json": lambda r: spoil_bytes(json.dumps(r.choice(DOCUMENTS), indent=1).encode(), r),
    "json values": lambda r: json.dumps(spoil_json(r.choice(DOCUMENTS), r), indent=1).encode(),
    "csv": lambda r: spoil_bytes(r.choice(CSV), r),
    "windows-1251": lambda r: spoil_bytes("Name,Traits\nМария,Упрямая 3".encode("cp1251"), r),
    "utf-16": lambda r: spoil_bytes(r.choice(CSV).decode().encode("utf-16"), r),
}


@pytest.mark.parametrize("kind", SPOILERS)
def test_spoiled_scenarios(kind):
    read = []
    for seed, random in randoms(sized(30, 100)):
        data = SPOILERS[kind](random)
        try:
            scenario = parse_scenario(data)
        except ScenarioError as fault:
            str(fault).encode()
            assert fault.line is None or 0 < fault.line <= len(data.splitlines()) + 1, seed
            continue
        run = play_script(scenario)
        "".join(unmet(scenario.expect, run)).encode()
        assert read_export(write_export(run.log, run.secrets)).log.state == run.log.state, seed
        read.append(seed)
    assert read


def test_the_export_of_any_play_is_accepted():
    for seed, random in randoms(sized(3, 10)):
        run = read_export(write_export(random.choice(logs()), {}))
        log, dice = run.log, RandomDice(random)
        for number in range(60):
            prompt = random.choice(log.game.prompts(log.state))
            move = random.choice(prompt.offers).pick(prompt.who, random)
            if number % 10 == 9:  # this logs a whole sheet, as play has left it
                name = spell(random.choice(log.state.cast).name)
                move = log.game.read(log.state, f"GM: set {name} notes {number}")
            run.take(log.propose(move, dice))
        assert read_export(write_export(log, {})).log.state == log.state, seed


def spoiled_exports(examples):
    """Those that are accepted."""
    for seed, random in randoms(examples):
        data = write_export(random.choice(logs()), {0: "a secret"})
        if random.random() < 0.2:
            data = spoil_bytes(data, random)
        else:
            data = json.dumps(spoil_json(json.loads(data), random)).encode()
        with suppress(ScenarioError):
            yield seed, random, data, read_export(data)


def test_a_spoiled_export_plays_on_from_any_point():
    accepted = list(spoiled_exports(sized(100, 300)))
    assert accepted
    for seed, random, _, run in accepted:
        log, dice = run.log, RandomDice(random)
        for _ in range(8):
            prompt = random.choice(log.game.prompts(log.state))
            move = random.choice(prompt.offers).pick(prompt.who, random)
            if random.random() < 0.2:
                move = log.game.read(log.state, f"GM: undo {random.randint(1, 5)}")
            try:
                run.take(log.propose(move, dice))
            except Refusal:
                pass
            except Exception as fault:
                raise AssertionError(f"seed {seed}") from fault


def test_a_spoiled_export_shows_its_pages_and_takes_an_undo(shared_server):
    shown = 0
    for seed, _, data, run in spoiled_exports(sized(20, 60)):
        made = shared_server.http.post("/api/tables", content=data)
        assert made.status_code == 201, seed
        table = ApiTable(shared_server, made.json()["id"], made.json()["seats"])
        for path in PAGES:
            assert table.page(path).status_code in (200, 404), (seed, path)
        assert table.get("/log").status_code == table.get("/prompts").status_code == 200, seed
        if len(run.log.live) > 1:
            assert table.move("GM: undo").status_code == 200, seed
            assert table.page().status_code == 200, seed
        shown += 1
    assert shown
