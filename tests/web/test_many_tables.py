"""One browser, with hundreds of seats or a dozen windows."""

import re
from random import Random

import httpx
import pytest
from playwright.sync_api import expect

from fracas.web.middleware import cookies
from tests.casts import TOWN

NGINX_REQUEST_LINE, NGINX_REPLY_HEADERS = 8192, 4096
BROWSER_COOKIES = 180


@pytest.fixture(scope="module")
def tables(shared_server):
    return [shared_server.table(TOWN) for _ in range(300)]


@pytest.fixture
def jar(shared_server):
    """A client that keeps cookies, and fails where nginx or a browser would."""

    def check(reply):
        assert len(reply.request.headers.get("cookie", "")) < NGINX_REQUEST_LINE
        assert sum(len(k) + len(v) + 4 for k, v in reply.headers.raw) < NGINX_REPLY_HEADERS - 200
        assert len(http.cookies.jar) <= BROWSER_COOKIES

    options = {"follow_redirects": True, "trust_env": False, "event_hooks": {"response": [check]}}
    with httpx.Client(base_url=shared_server.url, timeout=60, **options) as http:
        yield http


def enter(jar, table, seat="GM"):
    assert jar.post(f"/t/{table.id}/enter", data={"token": table.tokens[seat]}).status_code == 204


def listed(jar):
    front = jar.get("/").text
    pages = [front, *(jar.get(shelf).text for shelf in re.findall(r'"(/shelf/\w+)"', front))]
    return sorted(re.findall(r'href="/t/(\w+)"', "".join(pages)))


@pytest.mark.slow
def test_hundreds_of_seats_all_open_and_are_all_listed(jar, tables):
    for table in tables:
        enter(jar, table)
    for table in Random(1).sample(tables, len(tables)):
        assert "XYZZY" in jar.get(f"/api/tables/{table.id}").text
    assert listed(jar) == sorted(table.id for table in tables)


@pytest.mark.slow
def test_seats_in_a_cookie_each_are_shelved_and_still_make_moves(jar, tables):
    old = tables[:140]
    for table in old:
        jar.cookies.set(f"fracas_{table.id}", table.tokens["GM"], "127.0.0.1")
    for _ in range(4):
        assert listed(jar) == sorted(table.id for table in old)
    shelved = [table for table in old if f"fracas_{table.id}" not in jar.cookies]
    assert len(old) - len(shelved) <= cookies.AT_HAND
    moved = jar.post(f"/api/tables/{shelved[0].id}/moves", json={"line": "GM: say -- Dusk."})
    assert moved.json()["seq"] == 1
    invitations = [re.findall(r"#[\w-]{32}", shelved[1].page("/seats").text)]
    assert [re.findall(r"#[\w-]{32}", jar.get(f"/t/{shelved[1].id}/seats").text)] == invitations
    enter(jar, shelved[2], "Ruth")  # a lesser link does not cost a shelved seat
    assert "XYZZY" in jar.get(f"/api/tables/{shelved[2].id}").text


def test_a_label_that_misleads_ends_at_the_door(jar, shared_server):
    table = shared_server.table(TOWN)
    for shelf in ("0000000a", "0000000b"):
        jar.cookies.set(f"fracas-on-{shelf}", table.id[:3], "127.0.0.1")
    assert "This browser has no seat" in jar.get(f"/t/{table.id}").text
    enter(jar, table)
    assert jar.get(f"/api/tables/{table.id}").status_code == 200


def test_a_shelf_sends_nobody_to_another_site(jar, shared_server):
    table = shared_server.table(TOWN)
    asked = {"table": table.id, "then": "//127.0.0.1/t/"}
    reply = jar.get("/shelf/0000000a/recall", params=asked, follow_redirects=False)
    assert reply.status_code == 422


@pytest.mark.slow
def test_a_browser_keeps_more_seats_than_it_keeps_cookies(screens, shared_server, tables):
    gm = screens(shared_server).sit(tables[0], "GM")
    gm.page.evaluate(
        """async (seats) => {
          for (const [id, token] of seats)
            await fetch(`/t/${id}/enter`, { method: "POST", body: new URLSearchParams({ token }) });
        }""",
        [(table.id, table.tokens["GM"]) for table in tables[1:200]],
    )
    gm.page.goto("/")
    expect(gm.page.locator('.mine a[href^="/t/"]')).to_have_count(200)
    gm.page.goto(f"/t/{tables[0].id}")
    expect(gm.page.locator("#stage")).to_be_visible()


@pytest.mark.slow
def test_eight_windows_all_follow_the_table(screens, shared_server):
    table = shared_server.table(TOWN)
    ruth = screens(shared_server).sit(table, "Ruth")
    windows = [ruth.page, *(ruth.context.new_page() for _ in range(7))]
    for window in windows[1:]:
        window.goto(f"/t/{table.id}")
    for words in ("Dusk.", "Dawn."):
        table.play(f"GM: say -- {words}")
        for window in windows:
            expect(window.locator("#log > li", has_text=words)).to_have_count(1)
