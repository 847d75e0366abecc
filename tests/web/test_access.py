"""Nobody gets in where they do not belong."""

import re
import socket
from itertools import islice
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fracas.engine import limits
from tests.casts import CHALLENGED, PULP, TOWN
from tests.servers import Server, events, fracas
from tests.table.pictures import photo
from tests.web.routes import routes
from tests.web.visitors import parts_of

GM = {"GM"}
MOVERS = GM | {"Ruth"}
SEATED = MOVERS | {"Doc", "guest", "spectator"}
EVERYONE = SEATED | {"revoked", "stranger", "nobody"}

ANSWER = {"json": {"line": "Ruth: answer 4 1"}}
CARD = {"who": "Ruth", "occasion": "", "offer": "Answer", "picks": {"dice": ["4/1", "1/1"]}}
ACCESS = {
    "POST /t/ID/moves": (MOVERS, {"json": CARD}),
    "POST /t/ID/preview": (MOVERS, {"json": CARD}),
    "POST /api/tables/ID/moves": (MOVERS, ANSWER),
    "POST /api/tables/ID/preview": (MOVERS, ANSWER),
    "POST /api/tables/ID/pause": (SEATED, {"json": {"paused": True}}),
    "GET /api/tables/ID": (SEATED, {}),
    "DELETE /api/tables/ID": (GM, {}),
    "GET /api/tables/ID/prompts": (SEATED, {}),
    "GET /api/tables/ID/log": (SEATED, {}),
    "GET /api/tables/ID/export": (SEATED, {}),
    "GET /api/tables/ID/events": (SEATED, {}),
    "POST /api/tables/ID/pictures": (GM, {"params": {"of": "the table"}, "content": photo()}),
    "GET /api/tables/ID/pictures": (SEATED, {}),
    "GET /t/ID/pictures": (SEATED, {}),
    "GET /api/tables/ID/adventure": (GM, {}),
    "POST /api/tables/ID/adventure": (GM, {"json": {"notebook": [{"title": "Map"}]}}),
    "GET /t/ID/adventure": (GM, {}),
    "POST /t/ID/adventure": (GM, {"files": {"file": ("Map.md", b"North.")}}),
    "GET /t/ID/rewind": (GM, {"params": {"to": 1}}),
    "PUT /api/tables/ID/alerts": (MOVERS | {"Doc"}, {"json": {"webhook": None}}),
    "GET /t/ID/alerts": (SEATED, {}),
    "POST /t/ID/alerts": (GM, {"data": {"action": "off", "kind": "story"}}),
    "GET /t/ID/manifest": (SEATED, {}),
    "GET /t/ID/screen": (SEATED, {}),
    "GET /t/ID/update": (SEATED, {"params": {"after": 3}}),
    "GET /t/ID/earlier": (SEATED, {"params": {"before": 3}}),
    "POST /t/ID/complete": (SEATED, {}),
    "GET /t/ID/seats": (SEATED, {}),
    "GET /t/ID/seats/roll": (GM, {"params": {"after": 0}}),
    "POST /t/ID/seats": (GM, {"data": {"action": "renew"}}),
    "POST /t/ID/name": (MOVERS | {"Doc"}, {"data": {"person": "Ann"}}),
    "GET /t/ID/join": ({"Ruth", "Doc", "guest"}, {}),
    "POST /t/ID/join": ({"Ruth", "Doc", "guest"}, {"data": {"name": "Newt"}}),
    "GET /t/ID/add": (GM, {}),
    "POST /t/ID/add": (GM, {"data": {"name": "Owl"}}),
    "GET /t/ID/sheet": (MOVERS, {"params": {"of": "Ruth"}}),
    "POST /t/ID/sheet": ({"Ruth"}, {"params": {"of": "Ruth"}, "data": {"notes": "Tall."}}),
    "POST /t/ID/budget": (SEATED, {}),
    "GET /t/ID/people": (SEATED, {"params": {"after": 0}}),
    "GET /t/ID/sheet/{who}": (GM, {}),
    "POST /t/ID/sheet/{who}": (GM, {"data": {"cool": "1/3"}}),
    "GET /t/ID/options": (GM, {}),
    "POST /t/ID/options": (GM, {"data": {"hints": "on"}}),
    "GET /t/ID/delete": (GM, {}),
    "POST /t/ID/delete": (GM, {"data": {"sure": "on"}}),
    "POST /t/ID/do": (MOVERS, {"json": {"action": "throw", "who": "Ruth", "text": "d6"}}),
    "GET /t/ID/notebook": (SEATED, {}),
    "GET /t/ID/notebook/{key}": (SEATED, {}),
    "POST /t/ID/search": (SEATED, {"data": {"words": "Ruth"}}),
    "GET /t/ID/previously": (SEATED, {}),
    "POST /t/ID/previously": (GM, {"json": {"text": "It rained."}}),
    "GET /t/ID/scene": (GM, {}),
    "POST /t/ID/scene": (GM, {"data": {"title": "Dusk", "text": "It falls."}}),
    "POST /t/ID/scene/danger": (GM, {}),
    "GET /t/ID/recap": (SEATED, {}),
    "GET /t/ID/recap.md": (SEATED, {}),
    "GET /t/ID/sheets": (SEATED, {}),
    "GET /t/ID/rules": (SEATED, {}),
    "GET /t/ID/cast.yaml": (GM, {}),
    "GET /t/ID/lab": (GM, {}),
    # For the player of a lesson or a quest, which this table is not.
    "GET /t/ID/again": (set(), {}),
    "POST /t/ID/again": (set(), {}),
    "POST /t/ID/coach/{action}": (set(), {}),
    "POST /t/ID/reminder": (GM, {"data": {"hours": "4"}}),
    "POST /t/ID/danger": (GM, {"json": CARD}),
}
# The door itself, and what turns on a picture or on earlier moves, have tests of their own.
DOORS = {
    "GET /t/ID",
    "POST /t/ID/enter",
    "GET /t/ID/redo",
    "GET /t/ID/lines/{entry}",
    "POST /t/ID/lines/{entry}",
    "POST /t/ID/scene/restore",
    "POST /t/ID/pictures",
    "GET /t/ID/review/{entry}",
    "GET /t/ID/what-if/{entry}",
    "POST /t/ID/what-if/{entry}",
    "POST /t/ID/nudge",
    "GET /api/tables/ID/hint",
    "GET /api/tables/ID/pictures/PICTURE",
}


def full_table(server):
    table = server.table(CHALLENGED)
    table.page("/seats", form={"action": "revoke", "who": 2})
    guest, spectator, _ = re.findall(r"#([\w-]{32})", table.page("/seats").text)
    stranger = server.table(TOWN).tokens["GM"]
    table.tokens |= {"guest": guest, "spectator": spectator, "revoked": table.tokens["June"]}
    table.tokens |= {"stranger": stranger, "nobody": "x"}
    return table


def test_every_route_of_a_table_is_in_the_matrix():
    assert {route for route in routes() if "/ID" in route} == set(ACCESS) | DOORS


@pytest.mark.parametrize("route", ACCESS)
def test_each_route_lets_in_just_the_right_seats(shared_server, route):
    (method, path), (allowed, sending) = route.split(), ACCESS[route]
    table = full_table(shared_server)
    for seat in sorted(EVERYONE, key=lambda seat: seat in allowed):
        if seat in allowed and method != "GET":
            assert table.state()["seq"] == 5  # none of the refused ones changed anything
        url = path.replace("ID", table.id).replace("{who}", "0").replace("{action}", "retry")
        headers = {} if seat == "nobody" else table.auth(seat)
        with shared_server.http.stream(method, url, headers=headers, **sending) as reply:
            refused = 403 if seat in SEATED else 401
            assert reply.status_code in ((200, 204, 303) if seat in allowed else (refused,)), seat
        shared_server.http.cookies.clear()
        if seat in allowed and method != "GET":
            table = full_table(shared_server)


def test_the_door_shows_nothing_and_opens_only_to_a_token_of_its_table(shared_server):
    table = full_table(shared_server)
    for seat in EVERYONE:
        assert ("Tall Man" in table.page("?watch", seat).text) == (seat in SEATED)
        entered = table.page("/enter", "nobody", form={"token": table.tokens[seat]})
        assert ("set-cookie" in entered.headers) == (seat in SEATED)
    cookie = table.page("/enter", "nobody", form={"token": table.tokens["GM"]}).headers[
        "set-cookie"
    ]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie


def test_only_the_gm_sees_the_invitation_or_resumes_a_pause(shared_server):
    table = full_table(shared_server)
    assert table.tokens["guest"] not in table.page("/seats", "spectator").text
    assert table.post("/pause", {"paused": False}, "Ruth").status_code == 403


def test_the_gm_chooses_whether_spectators_pause(shared_server):
    table = full_table(shared_server)
    table.play("GM: rule spectators-pause off")
    for seat in ("spectator", "guest"):
        assert table.post("/pause", {"paused": True}, seat).status_code == 403
    assert not table.state()["paused"]
    assert table.post("/pause", {"paused": True}, "Doc").json()["paused"]


def test_no_token_is_stored_or_logged(tmp_path):
    with Server(tmp_path / "fracas.db", "--access-log") as server:
        table = full_table(server)
        table.page("/enter", form={"token": table.tokens["Ruth"]})
        table.play("Ruth: answer 4 1", seat="Ruth")
        stored = b"".join(file.read_bytes() for file in Path(tmp_path).glob("fracas.db*"))
        assert "/moves" in server.errors()
        for seat in SEATED:
            assert len(table.tokens[seat]) == 32
            assert table.tokens[seat].encode() not in stored + server.errors().encode()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Host": "evil.example"}, 400),
        ({"Host": "localhost.evil.example"}, 400),
        ({"Host": "localhost@evil.example"}, 400),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
    ],
)
def test_forged_requests_and_foreign_hosts_are_refused(shared_server, headers, status):
    table = shared_server.table(TOWN)
    cookie = {"Cookie": f"fracas_{table.id}={table.tokens['GM']}"}
    url, move = f"/api/tables/{table.id}/moves", {"line": "GM: scene"}
    assert shared_server.http.post(url, json=move, headers=cookie | headers).status_code == status
    assert table.state()["seq"] == (status == 200)


def test_every_reply_has_a_strict_policy(shared_server):
    for path in ("/", "/nowhere", "/api/tables/nothing", "/docs"):
        policy = shared_server.http.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


@pytest.mark.slow
def test_a_key_can_be_required_for_making_tables(screens, tmp_path):
    with Server(tmp_path / "db", env={"FRACAS_KEY": "open sesame"}) as server:
        for route in ("/api/tables", "/open/campfire", "/new/turbopulp", "/import", "/lab"):
            wrong = {"Authorization": "Bearer open says me"}
            assert server.http.post(route, json=TOWN, headers=wrong).status_code == 403
        right = {"Authorization": "Bearer open sesame"}
        assert server.http.post("/api/tables", json=TOWN, headers=right).status_code == 201
        gm = screens(server)
        gm.page.goto("/")
        gm.page.get_by_label("This server’s key").fill("open sesame")
        gm.click("Unlock")
        expect(gm.page.get_by_label("This server’s key")).to_have_count(0)
        gm.open("The campfire")


@pytest.mark.parametrize("scenario", [TOWN, PULP], ids=["ill-harvest", "turbopulp"])
def test_markup_stays_text_on_every_page(shared_server, scenario):
    evil = "<x-evil a='b'>\"{{7*7}}"
    traits = {evil: 1} if scenario is TOWN else [evil]
    sheet = {"name": evil, "traits": traits, "notes": evil, "secret": evil}
    table = shared_server.table(scenario | {"title": evil, "characters": [sheet, {"name": "B"}]})
    table.play(f"GM: say -- {evil}", "GM: scene")
    table.play("GM: conflict cool <x vs B" if scenario is TOWN else f"GM: threat {evil}2")
    assert evil in [card["who"] for card in parts_of(table.page("").text)["cards"]]
    for path in (
        "",
        "/screen",
        "/seats",
        "/sheet/0",
        "/recap",
        "/sheets",
        "/delete",
        "/lab",
    ):
        page = table.page(path).text
        assert ("x-evil" in page, "<x-evil" in page, "a='b'" in page) == (True, False, False), path
        # The table's JSON is in single quotes, where a double one ends nothing.
        assert '"{{7' not in re.sub("data-update='[^']*'", "", page), path


def test_escape_codes_stay_text_in_the_terminal(tmp_path):
    (tmp_path / "s.yaml").write_text(
        'game: turbopulp\ntitle: "[red]x[/]"\n'
        'script: ["GM: say -- \\e[2J\\x9b\\u202e", "\\e]0;: x"]'
    )
    said = fracas("run", tmp_path / "s.yaml", status=1)
    assert "[red]x[/]" in said
    assert "\\x1b[2J\\x9b\\u202e" in said
    assert not re.search("[\x1b\x9b\u202e]", said)


def test_a_body_over_the_limit_is_refused_declared_or_not(shared_server):
    table = shared_server.table(TOWN)
    url, body = f"/api/tables/{table.id}/moves", b" " * (limits.BODY_BYTES + 1)
    headers = table.auth("GM") | {"Content-Type": "application/json"}
    for content in (body, iter([body])):
        reply = shared_server.http.post(url, content=content, headers=headers)
        assert (reply.status_code, reply.json()["error"]["code"]) == (413, "too-large")


@pytest.mark.slow
def test_a_seat_that_moves_too_fast_is_slowed_and_others_are_not(shared_server):
    table = shared_server.table(TOWN)
    # Refused moves count too, and do not wait for a disk that may be slow.
    statuses = (table.move("spam", "Doc").status_code for _ in range(20 * limits.MOVE_BURST))
    assert 429 not in islice(statuses, limits.MOVE_BURST)
    assert 429 in statuses
    table.play("say -- Enough.", seat="Ruth")


def open_stream(server, table, seat):
    reader = socket.socket()
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    reader.connect(("127.0.0.1", server.port))
    reader.sendall(
        f"GET /api/tables/{table.id}/events HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {table.tokens[seat]}\r\n\r\n".encode()
    )
    return reader, int(reader.recv(12)[-3:])


def test_a_seats_streams_are_capped(server):
    table = server.table(TOWN)
    opened = [open_stream(server, table, "Doc") for _ in range(limits.STREAMS_A_SEAT + 1)]
    assert [status for _, status in opened] == [200] * limits.STREAMS_A_SEAT + [429]
    for reader, _ in opened:
        reader.close()


@pytest.mark.slow
def test_a_reader_who_never_reads_holds_nobody_up(server):
    table = server.table(TOWN)
    stuck, _ = open_stream(server, table, "Doc")
    with stuck:
        for _ in range(450):  # 7 MB: more than the sockets between can hold
            table.play("GM: say -- " + "🎲" * limits.TEXT)
        with table.stream("Ruth") as reply:
            table.play("GM: say -- Still here.")
            assert any("Still here." in data for _, data in events(reply))
