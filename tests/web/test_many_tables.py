"""One browser, with hundreds of seats or a dozen windows."""

import re
from random import Random

import httpx
import pytest
from playwright.sync_api import expect

from tests.casts import TOWN
from tests.sizes import slow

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
    return sorted(re.findall(r'href="/t/(\w+)"', jar.get("/").text))


@pytest.mark.slow
def test_hundreds_of_seats_all_open_and_are_all_listed(jar, tables):
    for table in tables:
        enter(jar, table)
    for table in Random(1).sample(tables, len(tables)):
        assert "XYZZY" in jar.get(f"/api/tables/{table.id}").text
    assert listed(jar) == sorted(table.id for table in tables)
    assert len(jar.cookies) == 1


@pytest.mark.parametrize("count", [4, *slow(250)])
@pytest.mark.parametrize("first", ["/", "/api/tables/ID/moves"])
def test_seats_in_the_cookies_of_earlier_releases_carry_over(jar, shared_server, count, first):
    old = [shared_server.table(TOWN) for _ in range(count)]
    shelved, at_hand = old[: count * 3 // 4], old[count * 3 // 4 :]
    for table in at_hand:
        jar.cookies.set(f"fracas_{table.id}", table.tokens["GM"], "127.0.0.1")
    size = min(24, count // 2)
    for start in range(0, len(shelved), size):
        shelf, name = shelved[start : start + size], f"{start:08}"
        packed = "".join(table.id + table.tokens["GM"] for table in shelf)
        jar.cookies.set("fracas-shelf", packed, "127.0.0.1", f"/shelf/{name}")
        jar.cookies.set(f"fracas-on-{name}", "".join(t.id[:3] for t in shelf), "127.0.0.1")
    jar.cookies.set(another_servers := f"fracas_{'0' * 12}", "x" * 32, "127.0.0.1")
    if first != "/":
        moved = jar.post(first.replace("ID", shelved[0].id), json={"line": "GM: say -- Dusk."})
        assert moved.json()["seq"] == 1
    for _ in range(3):
        assert listed(jar) == sorted(table.id for table in old)
    assert {name[:14] for name in jar.cookies} == {"fracas-browser", another_servers[:14]}
    assert len(jar.cookies) == 2
    for table in (shelved[1], at_hand[0]):
        enter(jar, table, "Ruth")  # a lesser link does not cost a seat
        invitations = re.findall(r"#[\w-]{32}", table.page("/seats").text)
        assert re.findall(r"#[\w-]{32}", jar.get(f"/t/{table.id}/seats").text) == invitations


def test_a_label_that_misleads_ends_at_the_door(jar, shared_server):
    table = shared_server.table(TOWN)
    for shelf in ("0000000a", "0000000b"):
        jar.cookies.set(f"fracas-on-{shelf}", table.id[:3], "127.0.0.1")
    assert "This browser has no seat" in jar.get(f"/t/{table.id}").text
    enter(jar, table)
    assert jar.get(f"/api/tables/{table.id}").status_code == 200


def test_a_shelf_sends_nobody_to_another_site(jar):
    asked = {"then": "//127.0.0.1/t/"}
    reply = jar.get("/shelf/0000000a", params=asked, follow_redirects=False)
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
