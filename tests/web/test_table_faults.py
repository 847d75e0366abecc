"""Faults that users of similar tools have met, checked through the API."""

import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest

from tests.casts import CHALLENGED, DUEL, MARA, PULP, TALL_MAN, TOWN
from tests.launching import FRACAS
from tests.servers import ApiTable, Server, events, fracas

ZOE = "Zoë 李 🎲"


def code(reply):
    return reply.status_code, reply.json()["error"]["code"]


def restored(server, data):
    made = server.http.post("/api/tables", content=data)
    assert made.status_code == 201, made.text
    return ApiTable(server, made.json()["id"], made.json()["seats"])


@pytest.mark.parametrize("typed", ["“God’s Judgment”", "god's judgment"])
def test_a_phones_quotes_pick_the_same_trait(shared_server, typed):
    pastor = {"name": "Pastor", "traits": {"God's Judgment": 2, "Gout": 1}}
    table = shared_server.table(TOWN | {"characters": [pastor, TALL_MAN]})
    table.play("GM: conflict cool Pastor vs Tall Man", f"Pastor: bring {typed}")
    assert table.log()[-1]["line"] == "Pastor: bring God's Judgment"


@pytest.mark.slow
def test_any_script_survives_export_import_printing_and_a_file_name(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}

    def in_ascii(*words):
        command = [*FRACAS, *map(str, words), "--db", tmp_path / "db"]
        done = subprocess.run(command, capture_output=True, env=os.environ | ascii_only, check=True)
        return done.stdout.decode()

    with Server(tmp_path / "db", env=ascii_only) as server:
        table = server.table(TOWN | {"title": ZOE, "characters": [{"name": ZOE}]})
        table.play(f"{ZOE}: say -- {ZOE}", seat=ZOE)
        exported = table.get("/export")
        assert unquote(exported.headers["content-disposition"]).endswith(f"''{ZOE}.fracas.json")
        again = restored(server, exported.content)
        for path in ("/sheets", "/recap", "/recap.md", "/cast.yaml"):
            assert ZOE in again.page(path).text
    in_ascii("export", table.id, tmp_path / "out.json")
    assert ZOE in in_ascii("import", tmp_path / "out.json")
    assert in_ascii("tables").count(ZOE) == 3


def test_a_repeated_request_is_played_once_and_gives_the_first_result(server):
    table = server.table(CHALLENGED)

    def exhaust(_=None):
        return table.move("exhaust for Back Roads", "Ruth", request_id="tap").json()

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(exhaust, range(4))
    table.play("Doc: say -- Oh!")
    server.kill()
    server.start()
    assert [*others, exhaust()] == [first] * 4
    assert table.state()["characters"]["Ruth"]["breath"] == 2
    assert table.move("say -- mine", "Doc", request_id="tap").json()["seq"] == first["seq"] + 2


@pytest.mark.parametrize("other", ["say -- Two", "set Ruth secret B"])
def test_a_request_id_used_for_another_line_is_refused(shared_server, other):
    table = shared_server.table(TOWN)
    seq = table.move("set Ruth secret A", request_id="1").json()["seq"]
    assert code(table.move(other, request_id="1")) == (409, "request-reused")
    assert table.move("set Ruth secret A", request_id="1").json()["seq"] == seq


def test_three_players_bring_at_once_from_one_version(shared_server):
    table = shared_server.table(TOWN)
    ids = table.play("GM: conflict blood Tall Man vs Ruth, Doc, June")["prompt_ids"]
    traits = {"Ruth": "Stubborn", "Doc": "Steady", "June": "Quick"}
    with ThreadPoolExecutor(3) as pool:
        replies = pool.map(lambda s: table.move(f"bring {traits[s]}", s, prompt_id=ids[s]), traits)
    assert [reply.status_code for reply in replies] == [200] * 3
    assert table.state()["waiting"] == {"Tall Man": "bring"}


def test_an_answer_to_an_undone_challenge_is_refused_with_the_reason(shared_server):
    table = shared_server.table(CHALLENGED)
    stale = table.state()["prompt_ids"]["Ruth"]
    table.play("GM: undo", "Tall Man: challenge Ruth with 2")
    reply = table.move("Ruth: answer 4 1", "Ruth", prompt_id=stale)
    assert code(reply) == (409, "stale-prompt")
    assert "was undone" in reply.json()["error"]["message"]


def test_every_acknowledged_edit_survives_a_kill(server):
    table = server.table(TOWN)
    table.play("GM: set Ruth blood 1", "GM: set Ruth secret owes money", "GM: set Doc trait Gin 2")
    server.kill()
    server.start()
    ruth = table.state()["characters"]["Ruth"]
    assert (ruth["blood"], ruth["secret"]) == (1, "owes money")
    assert "Gin" in table.page("/cast.yaml").text


def test_only_the_gm_undoes_a_roll_and_the_log_shows_its_faces(shared_server):
    table = shared_server.table(CHALLENGED)
    table.play("Ruth: exhaust for Back Roads", seat="Ruth")
    faces = " ".join(map(str, sorted(table.log()[-1]["dice"], reverse=True)))
    assert code(table.move("Ruth: undo", "Ruth")) == (422, "dice-rolled")
    assert code(table.move("GM: undo", "Ruth")) == (403, "not-your-seat")
    table.play("GM: undo")
    assert table.log("Doc")[-1]["story"][-1].endswith(f"Back Roads: {faces}")


def test_a_secret_reaches_no_player_by_any_road(shared_server):
    table = shared_server.table(DUEL)
    with table.stream("Ruth") as api, table.socket("Ruth") as pages:
        table.play(
            "GM: set Ruth secret XYZZY one — XYZZY two",
            "GM: add Owl {npc: true, secret: XYZZY}",
            "GM: undo 2",
            "GM: add Heir",
        )
        table.page("/sheet/1", form={"secret": "XYZZY", "cool": "2/3"})
        table.play("GM: say -- THE END")
        seen = []
        for stream in ((data for _, data in events(api)), pages):
            for data in stream:
                seen.append(data)
                if "THE END" in data:
                    break
    shared = re.findall(r"#([\w-]{32})", table.page("/seats").text)
    table.tokens |= {"guest": shared[0], "spectator": shared[1]}
    for seat in ("Ruth", "guest", "spectator"):
        seen += [table.get(path, seat).text for path in ("", "/log", "/export", "/prompts")]
        paths = ("?watch", "/recap", "/recap.md", "/sheets", "/join", "/seats", "/cast.yaml")
        seen += [table.page(path, seat).text for path in (*paths, "/earlier?before=99", "/sheet/3")]
        for line in ("GM: set Tall Man secret x", "Ruth: undo", "GM: set Tall secrt 1"):
            seen += [table.move(line, seat).text, table.post("/preview", {"line": line}, seat).text]
    assert not [text for text in seen if "XYZZY" in text]
    sheets = table.state()["characters"]
    assert sheets["Tall Man"]["secret"] == sheets["Doc"]["secret"] == "XYZZY"
    assert "secret" not in sheets["Heir"]


@pytest.mark.parametrize("count", ["100000", "-1", "2.5"])
def test_an_absurd_number_of_dice_is_refused(shared_server, count):
    table = shared_server.table(DUEL)
    for line in (f"GM: advantage Ruth {count}", f"GM: set Ruth trait Huge {count}"):
        assert code(table.move(line)) == (422, "invalid-value")


@pytest.mark.parametrize(
    ("scenario", "line"),
    [
        (CHALLENGED, "Ruth: answer 4 1"),
        (PULP | {"script": "GM: threat Baron\nIvo: roll Daring rolled 9 9"}, "Ivo: use Tinkerer"),
    ],
)
def test_an_export_made_mid_conflict_imports_and_plays_on(shared_server, scenario, line):
    table = shared_server.table(scenario)
    table.play("GM: say -- Oops", "GM: undo")
    again = restored(shared_server, table.get("/export").content)
    assert (again.state(), again.log()) == (table.state(), table.log())
    assert again.play(line) == table.play(line)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text[:-40], "cut off"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer Fracas"),
        (lambda text: text.replace("challenged/1", "challenged/2"), "newer Fracas"),
        (lambda text: text.replace('"dice":[5]', '"dice":[3]'), "damaged at entry 4"),
        (lambda text: text.replace('"seq":2', '"seq":7'), "entry 2 is missing"),
        (lambda text: text.replace('["Stubborn",3]', '["Stubborn",100000]'), "damaged at entry 0"),
    ],
)
def test_a_spoilt_export_changes_nothing_and_says_why(shared_server, spoil, why):
    text = shared_server.table(CHALLENGED).get("/export").text
    listing = ["tables", "--json", "--db", shared_server.db]
    before = json.loads(fracas(*listing))
    reply = shared_server.http.post("/api/tables", content=spoil(text))
    assert reply.status_code == 422
    assert why in reply.json()["error"]["message"]
    assert json.loads(fracas(*listing)) == before


def test_players_type_dice_only_where_the_gm_allows_it(shared_server):
    table = shared_server.table(CHALLENGED)
    line = "Ruth: exhaust for Back Roads rolled 6 6"
    assert code(table.move(line, "Ruth")) == (403, "no-real-dice")
    table.play("GM: rule real-dice true")
    table.play(line, seat="Ruth")
    assert table.log()[-1]["typed"]


@pytest.mark.parametrize("allowed", [False, True])
def test_dice_after_the_narration_count_only_where_the_seat_may_type_them(shared_server, allowed):
    table = shared_server.table(CHALLENGED | {"real-dice": allowed})
    table.play("exhaust for Back Roads -- She runs rolled 6 6", seat="Ruth")
    entry = table.log()[-1]
    assert (entry["typed"], entry["narration"].endswith("rolled 6 6")) == (allowed, not allowed)


def test_the_result_the_log_and_the_odds_agree(shared_server):
    mara = MARA | {"conditions": ["maimed"], "doomed": True, "scars": ["Ferocity"]}
    table = shared_server.table(PULP | {"characters": [mara]})
    notes = table.post("/preview", {"line": "Mara: test Ferocity"}).json()["notes"]
    assert notes[1]["text"] == "Strong Hit 36% · Weak Hit 48% · Miss 16%"
    assert table.play("Mara: test Ferocity rolled 6 7")["last_roll"] == {
        "score": 6,
        "outcome": "weak",
    }
    assert "score 6 (Great 6, Maimed −1, Scar −1, Doomed +2)" in table.log()[-1]["story"][0]


def test_when_the_first_in_the_order_goes_out_nobody_else_is_skipped(shared_server):
    table = shared_server.table(TOWN)
    table.play("GM: conflict cool Ruth, Doc vs Tall Man, June", "Ruth: bring Stubborn")
    table.play("Doc: bring Steady", "Tall: bring Patient", "June: bring Quick rolled 1 1")
    table.play("Ruth: yield", "Doc: pass", "Tall Man: pass", "June: challenge Doc with 1")
    face = table.state()["characters"]["Doc"]["active"][0]
    assert table.play(f"Doc: answer {face}")["waiting"] == {"Doc": "turn"}
