"""Lessons and quests at a server, as a browser's forms drive them."""

import json

import httpx
import pytest

from fracas.scenario.bundled import bundled
from tests.scenario.solo.test_lessons import LESSON
from tests.scenario.solo.test_quests import QUEST
from tests.servers import eventually, fracas


class Visitor:
    def __init__(self, server):
        self.server, self.cookies = server, httpx.Cookies()

    def ask(self, method, path, **sending):
        plain = {"trust_env": False, "verify": False}  # loading certificates is slow
        with httpx.Client(base_url=self.server.url, cookies=self.cookies, **plain) as http:
            reply = http.request(method, path, follow_redirects=True, **sending)
            self.cookies = http.cookies
        return reply

    def tap(self, path, **sending):
        reply = self.ask("POST", path.replace("ID", getattr(self, "id", "")), **sending)
        assert reply.status_code == 200, reply.text
        self.id = reply.url.path.split("/")[2]

    def upload(self, text):
        self.tap("/import", files={"file": ("mine", text)})

    def api(self, path=""):
        return self.ask("GET", f"/api/tables/{self.id}{path}")

    def move(self, line):
        return self.ask("POST", f"/api/tables/{self.id}/moves", json={"line": line})

    def hears(self, words):
        def coach():
            said = self.ask("GET", f"/t/{self.id}/update?after=0").json()["parts"]["coach"]
            return json.dumps(said, ensure_ascii=False)

        return eventually(lambda: words in (said := coach()) and said)


@pytest.fixture
def me(shared_server):
    return Visitor(shared_server)


def test_a_wrong_try_is_explained_and_retried_once_however_often_it_is_tapped(me):
    me.tap("/learn/turbopulp/2")
    me.move("roll Ferocity")
    me.move("mark maimed")
    assert "Try again" in me.hears("Maimed takes 1 off")
    assert me.api("/prompts").json() == {"prompts": []}
    me.tap("/t/ID/coach/retry")
    me.tap("/t/ID/coach/retry")
    assert me.api().json()["waiting"] == {"Mara": "mark"}
    me.move("mark hurt")
    assert '"/learn/turbopulp/3", "posts": true' in me.hears("Next lesson")


def test_the_last_lesson_leads_to_the_quest(me):
    me.tap("/learn/ill-harvest/6")
    me.move("shed cool")
    assert '"/alone/last-letter"}' in me.hears("Well done")
    assert "Dead of night" in me.ask("GET", "/alone/last-letter").text


@pytest.mark.slow
def test_an_uploaded_lesson_survives_a_restart_and_an_export(server):
    me = Visitor(server)
    me.upload(LESSON)
    me.move("roll Daring")
    server.kill()
    server.start()
    me.hears("Too low.")
    me.upload(me.api("/export").content)
    me.tap("/t/ID/coach/retry")
    me.move("roll Ferocity")
    me.hears("Play again")
    me.tap("/t/ID/again")
    me.hears("Roll Ferocity.")


def test_a_faulty_lesson_is_refused_with_its_line(me, tmp_path):
    (file := tmp_path / "mine.yaml").write_text(LESSON.replace(" rolled 5 3", ""))
    reply = me.ask("POST", "/import", files={"file": file.read_bytes()})
    assert (reply.status_code, "Line 10" in reply.text) == (422, True)
    assert "line 10" in fracas("run", file, status=2)


def test_alone_you_are_a_player_with_undo_hints_and_a_pause(me):
    me.tap("/alone/tiger-express", data={"difficulty": "Cliffhanger"})
    me.hears("Change difficulty")
    assert me.api("/prompts").json() == {"prompts": []}
    me.tap("/t/ID/coach/go-on")
    eventually(lambda: len(me.api().json()["obstacles"]) == 3)
    before = me.api().json()
    assert me.move("GM: end won").status_code == 403
    assert me.move("undo").json()["error"]["code"] == "nothing-to-undo"
    assert me.move("roll Flair +9").is_success
    eventually(lambda: me.api("/log").json()["entries"][-1]["who"] == "Ivo")
    after = me.move("undo").json()
    assert (after["obstacles"], after["last_roll"]) == (before["obstacles"], None)
    assert "Mara: roll" in me.api("/hint?mover=Mara").text
    me.ask("POST", f"/api/tables/{me.id}/pause", json={"paused": True})
    assert me.move("roll Flair").status_code == 409
    me.ask("POST", f"/api/tables/{me.id}/pause", json={"paused": False})
    assert me.move("roll Flair").is_success


def test_a_quest_ends_and_is_played_again_at_its_difficulty(me):
    me.upload(QUEST.replace("[Mara,", "[{name: Mara, skills: {Flair: 1}},"))
    me.tap("/t/ID/again", data={"difficulty": "Hard"})
    for rolls, fight in ((1, "Gate"), (2, "Baron")):
        me.hears("Go on")
        me.tap("/t/ID/coach/go-on")
        eventually(lambda fight=fight: me.api().json()["obstacles"] == [fight])
        assert all(me.move("roll Flair +9").is_success for _ in range(rolls))
    me.hears("you won on Hard")
    me.tap("/t/ID/again")
    me.hears("fight 1 of 2")
    assert '"difficulty":"Hard"' in me.api("/export").text


def test_the_released_solo_scenario_opens_in_a_players_seat(me):
    me.tap("/open/creature")
    assert me.move("Sam: bring nothing").is_success
    assert me.move("GM: end").status_code == 403


@pytest.mark.parametrize("path", ["/learn/turbopulp/7", "/learn/chess/1", "/alone/campfire"])
def test_what_is_not_there_is_not_found(me, path):
    assert me.ask("POST", path).status_code == 404


def test_a_quest_is_played_in_a_terminal():
    said = " ".join(fracas("play", "last-letter", typed="go on\n").split())
    assert bundled()["last-letter"].scenario.solo.fights[0].story in said
    assert "Fight 1 of 3: The north field." in said


def test_a_double_tap_starts_one_lesson_in_one_seat(me):
    me.tap("/learn/turbopulp/1", data={"nonce": "n" * 24})
    first = me.id
    me.tap("/learn/turbopulp/1", data={"nonce": "n" * 24})
    assert me.id == first
    me.hears("You are Mara")


def test_between_fights_no_roll_looks_like_the_way_on(me):
    fight = "title: A fight, story: Guards., script: 'GM: threat Guard'"
    plan = f"{{fights: [{{{fight}, setback: Caught.}}, {{{fight}}}], won: Home., lost: Jail.}}"
    me.upload(f"game: turbopulp\ncharacters: [{{name: Mara}}]\nquest: {plan}")
    me.tap("/t/ID/coach/go-on")
    me.move("concede")
    me.hears("Go on")
    (card,) = me.ask("GET", f"/t/{me.id}/update?after=0").json()["parts"]["cards"]
    assert card["text"].startswith("Go on")
    assert {offer["rare"] for offer in card["offers"]} == {True}
