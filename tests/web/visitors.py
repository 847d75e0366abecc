"""The pages in the test's own process, and a visitor who fills in forms as a browser would."""

import json
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache, cached_property
from urllib.parse import urljoin

import httpx
from bs4 import BeautifulSoup

from fracas.web.app import make_app
from fracas.web.live.streams import Streams
from fracas.web.settings import Settings
from tests.store.hosts import hosting

ORIGIN = "http://localhost"
SETTINGS = Settings(None, "127.0.0.1", 0, 1, None, (), None, False)


@cache
def _app():
    return make_app(SETTINGS)


@asynccontextmanager
async def visiting(place, scenario=None, **settings):
    """A visitor who is, given a scenario, the GM of a table where everyone has a seat.

    `place` is a folder for a new database, or the `database` fixture.
    """
    async with hosting(place if isinstance(place, str) else place / "db") as host:
        _app().state.host, _app().state.streams = host, Streams(host)
        _app().state.settings = replace(SETTINGS, **settings)
        gm = Visitor(host)
        if scenario:
            made = (await gm.http.post("/api/tables", json=scenario)).json()
            gm.table, gm.tokens = made["id"], made["seats"]
            await gm.enter(gm.tokens["GM"])
        yield gm


class Visitor:
    """One browser's cookies."""

    def __init__(self, host, table="", tokens=None):
        self.host, self.table, self.tokens = host, table, tokens
        self.app = _app()
        transport = httpx.ASGITransport(self.app)
        self.http = httpx.AsyncClient(transport=transport, base_url=ORIGIN, trust_env=False)

    async def other(self, *tokens):
        """Another browser, which has opened these links."""
        other = Visitor(self.host, self.table, self.tokens)
        for token in tokens:
            await other.enter(token)
        return other

    async def enter(self, token):
        return await self.http.post(f"/t/{self.table}/enter", data={"token": token})

    async def open(self, path):
        """A path that has no leading slash is within the table."""
        return Page(self, await self.http.get(urljoin(f"/t/{self.table}/", path)))

    async def move(self, line):
        return await self.http.post(f"/api/tables/{self.table}/moves", json={"line": line})

    async def play(self, *lines):
        for line in lines:
            assert (reply := await self.move(line)).is_success, reply.text

    async def moves_for(self):
        """The characters that this browser can speak for."""
        cast = (await self.host.table(self.table)).state.cast
        return [c.name for c in cast if (await self.move(f"{c.name}: say -- Hm")).is_success]

    async def get(self, path=""):
        return await self.http.get(f"/api/tables/{self.table}{path}")

    async def screen(self, viewing_as=""):
        """The data that this browser's table is drawn from."""
        asked = {"after": 0, "as": viewing_as}
        update = (await self.http.get(f"/t/{self.table}/update", params=asked)).json()
        return update["parts"] | {"entries": update["entries"]}

    async def sheet(self, name):
        return (await self.get()).json()["characters"][name]

    async def log(self):
        return (await self.get("/log")).json()["entries"]


class Page:
    def __init__(self, visitor, reply):
        self.visitor, self.reply = visitor, reply

    @cached_property
    def html(self):
        return BeautifulSoup(self.reply.text, "html.parser")

    def texts(self, selector):
        return [_words(each) for each in self.html.select(selector)]

    @property
    def alert(self):
        return "".join(self.texts("[role=alert]"))

    def link(self, label):
        return self.html.find("input", {"aria-label": label})["value"].split("#")[1]

    def form(self, button):
        """The button with these words, and what its form would send untouched."""
        (pressed,) = (each for each in self.html("button") if _words(each) == button)
        sent = {}
        for control in [*pressed.find_parent("form").select("input, select, textarea"), pressed]:
            if control.get("name") and (value := _value(control)) is not None:
                sent.setdefault(control["name"], []).append(value)
        return pressed, sent

    async def press(self, button, files=None, **typed):
        """Send a form. `real_dice="on"` ticks a box, and a list gives all of a name's values."""
        pressed, sent = self.form(button)
        sent |= {re.sub("^rating-", "rating:", k.replace("_", "-")): v for k, v in typed.items()}
        action = pressed.get("formaction") or pressed.find_parent("form").get("action", "")
        address = urljoin(str(self.reply.url), action)
        return Page(self.visitor, await self.visitor.http.post(address, data=sent, files=files))

    async def follow(self):
        return await self.visitor.open(self.reply.headers["location"])


def parts_of(page):
    """The data that a table's page draws its cards from."""
    return json.loads(BeautifulSoup(page, "html.parser").find(id="table")["data-update"])["parts"]


def _words(element):
    return " ".join(element.text.split())


def _value(control):
    if control.name == "textarea":
        return control.text
    if control.name == "select":
        chosen = control.find("option", selected=True) or control.option
        return chosen.get("value", chosen.text)
    if control.get("type") in ("checkbox", "radio"):
        return control.get("value", "on") if control.has_attr("checked") else None
    return None if control.get("type") == "file" else control.get("value", "")
