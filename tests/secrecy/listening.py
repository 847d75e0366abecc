"""All that the server will send one seat, on every route that it has."""

import re
from contextlib import aclosing, asynccontextmanager
from functools import cache
from types import SimpleNamespace

from fracas.table import seating
from fracas.table.pace import Pace
from fracas.table.view import View
from fracas.web.live.streams import Streams
from fracas.web.pages.campaign.papers import page_key
from tests.web import visitors
from tests.web.routes import routes

# A route takes from these what it needs, so a new one needs no line here.
_ASKING = {"after": 0, "before": 10**6, "watch": ""}
_SEARCHING = ("words", "q", "of", "title", "typed")


class _FirstMessage(Streams):
    """A stream that ends once it has caught up."""

    async def messages(self, *arguments):
        async with aclosing(super().messages(*arguments)) as messages:
            yield await anext(messages)


async def _all_it_was_given(job, *arguments):
    """A lab that tells a hint's asker whatever the hint could have been made from."""
    return [repr(arguments)]


@asynccontextmanager
async def serving(tmp_path, monkeypatch, scenario):
    """The GM of a new table, in this process, at which nobody is told to slow down."""
    monkeypatch.setattr(Pace, "check", lambda self, seat_id: None)
    async with visitors.visiting(tmp_path, scenario) as gm:
        lab, state = SimpleNamespace(run=_all_it_was_given), visitors._app().state
        monkeypatch.setattr(state, "streams", _FirstMessage(gm.host), raising=False)
        monkeypatch.setattr(state, "table_lab", lab, raising=False)
        yield gm


async def invited(gm, role):
    """A new browser, which has opened the link for a `guest` or a `spectator`."""
    table, token = await gm.host.table(gm.table), gm.tokens["GM"]
    return await gm.other(seating.links(View(table, table.seat(token)), token)[role])


@cache
def _routes():
    return sorted(route.split() for route in routes() if "/ID" in route or route == "GET /")


def page_keys(table):
    """The addresses of the first pages and the last, whoever may read them."""
    pages = table.state.notebook.pages
    return [page_key(table.state, page) for page in pages[:2] + pages[2:][-3:]]


async def everything(visitor, words, keys, pictures=()):
    """Replies by request. `words` are searched for and put in lines. The table does not change."""
    heard = {}
    for method, path in _routes():
        path = path.replace("/ID", "/" + visitor.table)
        for each in pictures if "PICTURE" in path else keys if "{key}" in path else ["0"]:
            address = re.sub(r"\{.*?\}|PICTURE", each, path)
            query = _ASKING | dict.fromkeys(_SEARCHING, words[0])
            form = query if method == "POST" else None
            reply = await visitor.http.request(method, address, params=query, data=form)
            assert reply.status_code < 500, f"{method} {address}: {reply.text}"
            is_picture = reply.headers.get("content-type", "").startswith("image/")
            heard[f"{method} {address}"] = f"picture {each}" if is_picture else _told(reply)
    return heard | await _answers(visitor, words)


async def _answers(visitor, words):
    """Previews, refusals, suggestions and hints."""
    api, pages, post = f"/api/tables/{visitor.table}", f"/t/{visitor.table}", visitor.http.post
    heard = {}
    for prompt in (await visitor.get("/prompts")).json()["prompts"]:
        heard[f"hint {prompt['who']}"] = await post(f"{pages}/hint", data={"mover": prompt["who"]})
        for line in (line for offer in prompt["offers"] for line in offer["lines"][:2]):
            heard[f"preview {line}"] = await post(f"{api}/preview", json={"line": line})
    for line in ("undo", "answer 6 6 6 6 6", "challenge Tall with 6 6 6 6 6", "Tall: bring x"):
        heard[f"preview {line}"] = await post(f"{api}/preview", json={"line": line})
    for word in words:
        heard[f"complete {word}"] = await post(f"{pages}/complete", data={"typed": word})
        heard[f"search {word}"] = await post(f"{pages}/search", data={"words": word})
        assert heard[f"search {word}"].is_success
        heard[f"take {word}"] = await post(f"{pages}/join", data={"take": word + "?"})
        for line in (f"whisper {word} -- psst", f"share {word}", f"{word}: say -- boo"):
            heard[f"preview {line}"] = await post(f"{api}/preview", json={"line": line})
        heard[f"move {word}"] = await visitor.move(f"whisper {word}, Nobody Here -- psst")
    return {asked: _told(reply) for asked, reply in heard.items()}


async def news(visitor, after):
    """What a browser that was following the table is sent next."""
    paths = (f"/t/{visitor.table}/stream", f"/api/tables/{visitor.table}/events")
    return {p: _told(await visitor.http.get(p, params={"after": after})) for p in paths}


def _told(reply):
    named = (reply.headers.get(name, "") for name in ("location", "content-disposition"))
    return " ".join([str(reply.status_code), *named, reply.text])
