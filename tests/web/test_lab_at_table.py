import asyncio
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from playwright.sync_api import expect

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.lab.process import LabProcess
from fracas.lab.reports.finding import LabError
from fracas.scenario.bundled import bundled
from tests.casts import CHALLENGED, DUEL, PULP, TOWN
from tests.servers import eventually

COMPILING = 120_000  # the solver's first use


@pytest.mark.slow
def test_one_person_plays_against_the_creature_with_hints(screens, shared_server):
    me = screens(shared_server)
    me.page.goto("/")
    me.follow("Play against the creature")
    me.page.get_by_role("button", name="Hungry").click()
    me.do("Sam", "Bring and roll", "Strappin'", "Find Out")
    me.do("Pastor Inkfist", "Bring and roll", "God's", "Protect")
    me.do("Daniel", "Bring and roll", "Get Back", "City")
    expect(me.page.locator("#log")).to_contain_text("Creature Challenged")
    me.click("Hint")
    advice = me.page.locator(".move.pressing .advice")
    expect(advice).to_contain_text("Try “", timeout=COMPILING)
    expect(advice).to_contain_text("Your side’s chance is")
    me.check()


def test_a_hint_leaves_the_screen_when_the_position_changes(screens, shared_server):
    table = shared_server.table(CHALLENGED | {"rules": {"hints": True}})
    ruth = screens(shared_server).sit(table, "Ruth")
    ruth.click("Hint")
    expect(ruth.page.locator(".move.pressing")).to_contain_text("Try “Ruth: ", timeout=COMPILING)
    table.play("GM: set Tall Man active 6 6 6")  # her own choice is as it was
    expect(ruth.page.locator(".move.pressing")).not_to_contain_text("Try “")


def test_the_api_gives_a_hint_for_the_choice_that_a_seat_faces(shared_server):
    table = shared_server.table(CHALLENGED)

    def ask(seat, **query):
        headers = table.auth(seat) if seat else {}
        return shared_server.http.get(f"/api/tables/{table.id}/hint", headers=headers, params=query)

    assert ask("Ruth").status_code == 403
    table.play("GM: rule hints on")
    assert [ask(seat).status_code for seat in ("", "Doc")] == [401, 409]
    assert ask("Doc", mover="Ruth").status_code == ask("Ruth", mover="Doc").status_code == 409
    found = ask("Ruth").json()
    assert set(found) == {"best", "value", "exact", "why", "caveats", "sentences"}
    assert found == ask("GM").json() == ask("GM", mover="ruth").json()
    table.play(found["best"])


@pytest.mark.slow
def test_bots_finish_a_fight_and_carry_on_after_a_restart(server):
    table = server.table(CHALLENGED | {"rules": {"auto-gm": True}})
    table.play("GM: set Tall Man bot reckless", "GM: set Ruth bot cautious")
    server.kill()
    server.start()
    eventually(lambda: not table.state()["waiting"], 60)
    assert table.state()["winners"] is not None
    assert table.log()[-1]["seat"] == "Bot"


def test_a_bot_hero_rolls_after_the_player_does(shared_server):
    table = shared_server.table(PULP)
    table.play("GM: set Ivo bot best", "GM: threat Baron", "Mara: roll Ferocity rolled 1 1")
    eventually(lambda: any(each["who"] == "Ivo" for each in table.log()), 60)


def test_a_hint_comes_in_sentences_too(shared_server):
    table = shared_server.table(PULP | {"script": "GM: threat Baron", "rules": {"hints": True}})
    reply = shared_server.http.get(f"/api/tables/{table.id}/hint", headers=table.auth("Mara"))
    move, _, odds, *_ = reply.json()["sentences"]
    assert "Mara: roll Ferocity" in move
    assert "Your side’s chance is" in odds


@pytest.mark.slow
def test_the_gm_sees_how_dangerous_a_fight_is(screens, shared_server):
    gm = screens(shared_server).sit(shared_server.table(TOWN), "GM")
    card = gm.prepare("GM", "Open a conflict", "Blood", ("Going first", "Tall"), ("Against", "Doc"))
    expect(card.locator(".advice")).to_contain_text("The players win ")
    gm.sit(shared_server.table(PULP), "GM")
    card = gm.prepare("GM", "Spend Threat", text="Baron")
    expect(card.locator(".advice")).to_contain_text("The heroes win ")


def few_fights(screen, count):
    screen.page.get_by_text("More", exact=True).click()
    screen.page.get_by_label("Most fights to play").fill(str(count))
    screen.page.get_by_label("Seconds to spend").fill("60")


def change_the_die(screen, faces):
    screen.page.get_by_role("button", name="Remove").click()
    screen.page.get_by_role("combobox", name="Change a rule").select_option("Faces on a die")
    screen.page.get_by_role("textbox", name="Faces on a die").fill(str(faces))


@pytest.mark.slow
def test_the_lab_page_sweeps_and_plots(screens, shared_server):
    me = screens(shared_server)
    me.page.goto("/lab?scenario=sky-reliquary")
    me.page.get_by_label("Which value works best?").check()
    values = me.page.get_by_role("textbox", name="Values to try")
    values.fill("")
    me.click("Ask the lab")
    expect(me.page.get_by_role("alert")).to_contain_text("Give the values to try")
    values.fill("1, 14")
    few_fights(me, 50)
    me.click("Ask the lab")
    expect(me.page.locator("tbody tr")).to_have_count(2, timeout=COMPILING)
    assert me.page.locator(".answer > img").evaluate("i => i.decode().then(() => i.naturalWidth)")
    me.check()


def test_a_heavy_lab_job_runs_apart_and_yields_to_the_tables(server):
    table = server.table(DUEL)
    heavy = {"scenario": bundled()["campfire"].text, "n": limits.LAB_FIGHTS, "campaign": 50}
    heavy["seconds"] = 60
    serving = psutil.Process(server.process.pid)
    with ThreadPoolExecutor() as pool:
        job = pool.submit(server.http.post, "/lab", data=heavy)
        (worker,) = eventually(lambda: [each for each in serving.children() if each.nice() == 19])
        table.play("Tall Man: pass")
        assert not job.done()
        worker.kill()
        # Which it says depends on whether the worker had begun the job.
        assert re.search("too much for a shared server|The lab was stopped", job.result().text)


def test_a_workshop_caps_its_time_its_memory_and_its_queue():
    async def check():
        process = LabProcess(seconds=60)
        first = await process.run(os.getpid)
        assert first == await process.run(os.getpid) != os.getpid()
        with pytest.raises(LabError, match="too much"):
            await process.run(bytearray, 2 * limits.LAB_BYTES)
        many = [process.run(abs, -1) for _ in range(limits.LAB_JOBS + 1)]
        *answers, last = await asyncio.gather(*many, return_exceptions=True)
        assert (set(answers), type(last)) == ({1}, Refusal)
        process.close()
        with pytest.raises(LabError, match="too much"):
            await LabProcess(seconds=0.01).run(time.sleep, 600)

    with ThreadPoolExecutor() as thread:  # the browser tests keep a loop running in this one
        thread.submit(asyncio.run, check()).result()


@pytest.mark.slow
def test_the_paste_box_keeps_its_text_marks_the_faulty_line_and_compares(screens, shared_server):
    me = screens(shared_server)
    me.page.goto("/lab")
    box = me.page.get_by_label("The scenario")
    good = "\n  game: turbopulp\n  characters: [{name: Mara}]\n  script: 'GM: threat Guard'\n"
    box.fill(good + "  rules: {die: <b>}\n")
    me.page.get_by_label("What does a house rule do?").check()
    change_the_die(me, 4)
    few_fights(me, 100)
    me.click("Ask the lab")
    expect(me.page.locator(".gutter mark")).to_have_text("5", timeout=COMPILING)
    expect(box).to_have_value(good + "  rules: {die: <b>}\n")
    box.fill(good)
    me.click("Ask the lab")
    expect(me.page.locator("main")).to_contain_text("With d4s, the heroes win more often")
    expect(box).to_have_value(good)
    me.check()

    fights = me.page.get_by_label("Which fight?")
    box.fill(good + "# mine")
    fights.select_option("Land of Ill Harvest: The campfire")
    expect(box).to_have_value(bundled()["campfire"].text)
    expect(me.page.get_by_label("What is the best move?")).to_be_visible()
    me.page.goto("/lab")
    fights.select_option(fights.locator("option").last.inner_text())
    expect(box).to_have_value(good + "# mine")
    expect(me.page.get_by_label("What is the best move?")).to_be_hidden()


@pytest.mark.slow
def test_the_gm_asks_what_if_from_an_entry_and_reviews_the_table(screens, shared_server):
    table = shared_server.table(PULP | {"script": "GM: threat Baron"})
    table.play("GM: end won")
    gm = screens(shared_server).sit(table, "GM")
    gm.page.goto(f"/t/{table.id}/lab?at=1")
    change_the_die(gm, 20)
    gm.page.get_by_label("Most fights to play").fill("100")
    gm.page.get_by_label("Seconds to spend").fill("60")
    gm.click("Ask the lab")
    lead = gm.page.locator(".lead")
    expect(lead).to_contain_text("With d20s, the heroes win less often", timeout=COMPILING)
    gm.page.get_by_label("How did our table go?").check()
    gm.click("Ask the lab")
    expect(lead).to_contain_text("A win for")
    gm.check()
