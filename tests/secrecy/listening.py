"""All that the server will send one seat, on every route that it has."""

import re
from contextlib import aclosing, asynccontextmanager
from functools import cache
from types import SimpleNamespace

from fracas.engine.notation.tokenizer import spell
from fracas.lab.at_table import Hint, advice
from fracas.table import seating
from fracas.table.rate_limit import RateLimiter
from fracas.table.seats import TERMINAL, token_hash
from fracas.table.view import View
from fracas.web.live.streams import Streams
from fracas.web.middleware.cookies import _unsealed
from fracas.web.pages.campaign.paper_keys import pages_by_key
from tests.table.pictures import photo
from tests.web import visitors
from tests.web.routes import routes

# Most routes take from these what they need.
_ASKING = {"after": 0, "before": 10**6, "watch": ""}
_SEARCHING = ("words", "q", "of", "title", "typed")
# Refusals that are answers too, and could betray what they withhold.
_MEANT_REFUSALS = {
    "GET /api/tables/ID/hint": 409,  # it is not this seat's move
    "GET /api/tables/ID/pictures/PICTURE": 404,
    "GET /t/ID/notebook/{key}": 404,
    "GET /t/ID/review/{entry}": 404,  # `test_reviews.py` ends a conflict, and listens to that
    "POST /t/ID/join": 422,  # its page is drawn again, with who is free
    "POST /t/ID/lines/{entry}": 404,  # entry 0 has no words to change
    "POST /t/ID/moves": 409,  # a stale card is told the story's last sentence
}


class _FirstMessage(Streams):
    """A stream that ends once it has caught up."""

    async def messages(self, *arguments):
        async with aclosing(super().messages(*arguments)) as messages:
            yield await anext(messages)


async def _all_it_was_given(job, *arguments):
    """A lab that tells a hint's asker whatever the hint could have been made from."""
    return Hint("", None, False, repr(arguments), []) if job is advice else [repr(arguments)]


@asynccontextmanager
async def serving(tmp_path, monkeypatch, scenario):
    """The GM of a new table, in this process, at which nobody is told to slow down."""
    monkeypatch.setattr(RateLimiter, "check", lambda self, seat_id: None)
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
    keys = list(pages_by_key(View(table, TERMINAL)))
    return keys[:2] + keys[2:][-3:]


def _well_formed(visitor, view):
    """What is sent to each route that is particular about it."""
    name = view.state.name(view.characters[0]) if view.characters else "Ruth"
    offers = (each.offers[0].label for each in view.prompts if each.who in view.characters[:1])
    card = {"who": name, "occasion": "", "offer": next(offers, "Pass")}
    line, portrait = {"line": f"{spell(name)}: say -- Hm"}, photo()
    whisper = {"action": "whisper", "who": name, "hearers": ["GM"], "text": "psst"}
    return {
        "POST /api/tables/ID/moves": {"json": line},
        "POST /api/tables/ID/pause": {"json": {"paused": True}},
        "POST /api/tables/ID/pictures": {"params": {"of": name}, "content": portrait},
        "POST /api/tables/ID/preview": {"json": line},
        "POST /t/ID/alerts": {"data": {"action": "off", "kind": "webhook"}},
        "POST /t/ID/do": {"json": whisper},
        "POST /t/ID/enter": {"data": {"token": token_of(visitor)}},
        "POST /t/ID/lines/{entry}": {"json": {"words": "Hm"}},
        "POST /t/ID/moves": {"json": card | {"occasion": "long ago"}},
        "POST /t/ID/pictures": {"data": {"of": name}, "files": {"file": portrait}},
        "POST /t/ID/preview": {"json": card},
    }


def token_of(visitor):
    (cookie,) = visitor.http.cookies.values()
    secret = cookie.partition(".")[0]
    (seat,) = visitor.host.store.browsers.seats([token_hash(secret)], visitor.table)
    return _unsealed(seat.sealed, secret)


async def everything(visitor, words, keys, pictures=()):
    """Replies by request. `words` are searched for and put in lines.

    A player also speaks and gets a portrait. The game is left as it was.
    """
    table = await visitor.host.table(visitor.table)
    view = View(table, table.seat(token_of(visitor)))
    particular = _well_formed(visitor, view)
    query = _ASKING | dict.fromkeys(_SEARCHING, words[0])
    gm, heard = await visitor.other(visitor.tokens["GM"]), {}
    for method, path in _routes():
        route = f"{method} {path}"
        sent = particular.get(route, {"params": query, "data": query if method == "POST" else None})
        asked = pictures if "PICTURE" in path else keys if "{key}" in path else ["0"]
        if route == "GET /t/ID/lines/{entry}":
            asked = map(str, range(max(0, view.log.head - 3), view.log.head + 2))
        for each in asked:
            address = re.sub(r"\{.*?\}|PICTURE", each, path.replace("/ID", "/" + visitor.table))
            reply = await visitor.http.request(method, address, **sent)
            assert not reply.is_error or _is_meant(route, reply, view, particular), (
                f"{route} was not heard. Say what it needs in `_well_formed`. {_told(reply)}"
            )
            is_picture = reply.headers.get("content-type", "").startswith("image/")
            heard[f"{method} {address}"] = f"picture {each}" if is_picture else _told(reply)
            if path.endswith("/pause") and reply.is_success:
                (await gm.http.post(address, json={"paused": False})).raise_for_status()
    return heard | await _answers(visitor, words)


def _is_meant(route, refusal, view, particular):
    """A request that is turned away for its shape shows nothing of what its route would tell."""
    if refusal.is_server_error or "bad-request" in refusal.text:
        return False
    if refusal.status_code == _MEANT_REFUSALS.get(route):
        return True
    return not view.characters if route in particular else refusal.status_code == 403


async def _answers(visitor, words):
    """Previews, refusals, suggestions and hints."""
    api, pages, post = f"/api/tables/{visitor.table}", f"/t/{visitor.table}", visitor.http.post
    heard = {}
    for prompt in (await visitor.get("/prompts")).json()["prompts"]:
        asked = {"mover": prompt["who"]}
        heard[f"hint {prompt['who']}"] = await visitor.http.get(f"{api}/hint", params=asked)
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
    for asked, reply in heard.items():
        assert reply.status_code < 500 and "bad-request" not in reply.text, f"{asked}: {reply.text}"
    return {asked: _told(reply) for asked, reply in heard.items()}


async def news(visitor, after):
    """What a browser that was following the table is sent next."""
    paths = (f"/t/{visitor.table}/update", f"/api/tables/{visitor.table}/events")
    replies = {path: await visitor.http.get(path, params={"after": after}) for path in paths}
    return {path: _told(reply.raise_for_status()) for path, reply in replies.items()}


def _told(reply):
    named = (reply.headers.get(name, "") for name in ("location", "content-disposition"))
    return " ".join([str(reply.status_code), *named, reply.text])
