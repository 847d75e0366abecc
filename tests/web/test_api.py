import json
import re

import pytest

from fracas import Referee
from fracas.scenario.bundled import bundled
from tests.casts import CHALLENGED, DUEL, PULP, TOWN
from tests.servers import events
from tests.web.visitors import parts_of


def test_a_new_table_has_a_token_for_the_gm_and_each_player(shared_server):
    tokens = shared_server.table(TOWN).tokens
    assert list(tokens) == ["GM", "Ruth", "Doc", "June"]
    assert len(set(tokens.values())) == 4


def test_a_live_table_ignores_the_seed(shared_server):
    script = ["GM: conflict cool Ruth vs Doc", "GM: advantage Ruth 40"]
    tables = [shared_server.table(TOWN | {"seed": 1, "script": script}) for _ in range(2)]
    assert tables[0].log()[-1]["dice"] != tables[1].log()[-1]["dice"]


def test_a_scenario_whose_script_is_refused_makes_no_table(shared_server):
    reply = shared_server.http.post("/api/tables", json=TOWN | {"script": "Ruth: pass"})
    assert reply.status_code == 422
    assert "Move 1 is refused" in reply.json()["error"]["message"]


def test_every_line_that_the_prompts_list_previews_as_legal(shared_server):
    table = shared_server.table(CHALLENGED)
    (prompt,) = table.get("/prompts", "Ruth").json()["prompts"]
    lines = [line for offer in prompt["offers"] for line in offer["lines"]]
    assert lines == [
        "Ruth: answer 4 2",
        "Ruth: answer 4 1",
        "Ruth: answer 4 2 1",
        "Ruth: exhaust for Back Roads",
    ]
    previews = [table.post("/preview", {"line": line}, "Ruth").json() for line in lines]
    assert [each["refusal"] for each in previews] == [None] * 4
    assert previews[-1]["needs"] == {"count": 2, "sides": 6, "why": "Back Roads"}
    assert prompt["id"] == table.state()["prompt_ids"]["Ruth"]


def test_the_stream_gives_each_entry_once_and_resumes(shared_server):
    table = shared_server.table(DUEL)
    with table.stream("Doc") as reply:
        stream = events(reply)
        assert json.loads(next(stream)[1])["entries"] == []
        table.play("Tall Man: challenge Ruth with 5")
        update = json.loads(next(stream)[1])
    assert [entry["seq"] for entry in update["entries"]] == [4]
    assert update["state"]["waiting"] == {"Ruth": "answer"}
    table.play("Doc: say -- one", "Doc: say -- two")
    with table.stream("Doc", **{"Last-Event-ID": "4"}) as reply:
        missed = json.loads(next(events(reply))[1])["entries"]
    assert [entry["narration"] for entry in missed] == ["one", "two"]


def test_a_revoked_seats_stream_ends(shared_server):
    table = shared_server.table(TOWN)
    with table.stream("Ruth") as reply:
        table.page("/seats", form={"action": "revoke", "who": 0})
        assert [name for name, _ in events(reply)] == ["update", "gone"]


def test_a_player_does_not_inherit_whoever_takes_an_undone_characters_place(shared_server):
    table = shared_server.table(TOWN)
    table.page("/join", "Ruth", form={"name": "Twin"})
    table.play("Twin: say -- Mine too.", seat="Ruth")
    table.play("GM: undo 2", "GM: add Dragon {npc: true}")
    assert table.move("Dragon: say -- Roar", "Ruth").status_code == 403


def test_a_double_tap_on_join_gives_one_seat(shared_server):
    table = shared_server.table(TOWN)
    table.tokens["guest"] = re.search(r"#([\w-]{32})", table.page("/seats").text)[1]
    replies = [table.page("/join", "guest", form={"name": "Newt", "nonce": "n"}) for _ in range(2)]
    for reply in replies:
        cookie = {"Cookie": reply.headers["set-cookie"].partition(";")[0]}
        asked, line = f"/api/tables/{table.id}/preview", {"line": "Newt: say -- Mine."}
        assert shared_server.http.post(asked, json=line, headers=cookie).status_code == 200
    assert [entry["seat"] for entry in table.log()[1:]] == ["Newt"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [n for n, each in bundled().items() if not each.scenario.solo])
def test_saving_a_sheet_untouched_changes_nothing(screens, shared_server, name):
    gm = screens(shared_server).open(bundled()[name].scenario.title)
    gm.click("Pause")  # or a bot would add to the log
    gm.page.wait_for_selector("#log .pause", state="attached")
    entries = gm.page.locator("#log li").count()
    for who in (0, 3):
        gm.page.goto(f"{gm.page.url}/sheet/{who}")
        gm.click("Save")
        gm.page.wait_for_selector("#stage")
    assert gm.page.locator("#log li").count() == entries


@pytest.mark.parametrize("scenario", [TOWN, PULP], ids=["ill-harvest", "turbopulp"])
def test_a_saved_cast_starts_the_same_cast(shared_server, tmp_path, scenario):
    table = shared_server.table(scenario)
    table.play("GM: rule foe-sheets open")
    table.play('GM: add "No" {notes: "two\\nlines: #1"}', 'GM: set "No" status dead')
    (tmp_path / "cast.yaml").write_bytes(table.page("/cast.yaml").content)
    saved = Referee(tmp_path / "cast.yaml")
    assert saved.state["characters"] == table.state(list(table.tokens)[1])["characters"]
    assert b"XYZZY" in saved.export()
    assert b"two\\nlines: #1" in saved.export()


def test_the_recap_leaves_out_what_was_undone_and_keeps_markup_as_text(shared_server):
    table = shared_server.table(TOWN)
    table.play("GM: scene", "Ruth: say -- regret", "GM: undo", "Doc: say -- <b>[a](b)\n# no")
    assert table.page("/recap.md").text.endswith(
        "## Episode 1\n\n### Scene 2\n\n**Doc:** “\\<b\\>\\[a\\](b)  \n\\# no”\n"
    )
    page = table.page("/recap").text
    assert "regret" not in page
    assert "&lt;b&gt;" in page


def test_the_rules_page_follows_the_tables_options(shared_server):
    table = shared_server.table(TOWN)
    assert "at most 2 dice" in table.page("/rules").text
    table.play("GM: rule max-challenge-dice none")
    assert "any number of dice" in table.page("/rules").text
    assert "<h2>Stress</h2>" in shared_server.table(PULP).page("/rules").text
    assert "<h2>Stress</h2>" not in shared_server.table(PULP | {"rules": {}}).page("/rules").text


@pytest.mark.parametrize(
    ("game", "first"),
    [
        ("ill-harvest", ["max-challenge-dice", "pain"]),
        ("turbopulp", ["scars", "stress", "scene-recovery"]),
    ],
)
def test_the_new_table_form_folds_its_options_the_disputed_ones_first(shared_server, game, first):
    top, fold, *_ = shared_server.http.get(f"/new/{game}").text.split("<details")
    assert "was:" not in top
    rules = re.findall(r'name="was:([\w-]+)"', fold.split("<h2>The rules</h2>")[1])
    assert rules[: len(first)] == first


def test_a_player_cannot_undo_what_the_gm_played_for_them(shared_server):
    table = shared_server.table(CHALLENGED)
    table.play("Ruth: answer 4 1")
    assert table.move("undo", "Ruth").json()["error"]["code"] == "not-your-move"
    assert table.play("pass", "undo", seat="Ruth")["waiting"] == {"Ruth": "turn"}


def test_where_there_are_no_turns_the_next_hero_is_cued(shared_server):
    table = shared_server.table(PULP)

    def cued():
        return [seat for seat in table.tokens if parts_of(table.page("", seat).text)["turn"]]

    assert cued() == []
    table.play("GM: threat Baron")
    assert cued() == ["Mara"]
    table.play("Mara: roll Ferocity rolled 1 1")
    assert cued() == ["Ivo"]


def test_a_character_whom_the_gm_takes_over_leaves_the_players_hands(shared_server):
    table = shared_server.table(DUEL)
    table.play("Tall Man: pass", "GM: set Ruth npc true")
    assert table.move("Ruth: pass", "Ruth").status_code == 403
    assert table.get("/prompts", "Ruth").json() == {"prompts": []}
    cued = [parts_of(table.page("", seat).text)["turn"] for seat in ("GM", "Ruth")]
    assert cued == [True, False]
    table.play("GM: set Ruth npc false")
    table.play("pass", seat="Ruth")
