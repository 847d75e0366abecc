"""No request makes a 500, and the API's replies are as it describes them."""

import re
from urllib.parse import quote, urlencode

import pytest
import schemathesis
from hypothesis import given
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from fracas.plugins import games
from tests.casts import CHALLENGED, PULP
from tests.fuzz.effort import fuzzing, randoms
from tests.fuzz.junk import TEXTS, VALUES
from tests.sizes import sized
from tests.table.pictures import photo
from tests.web.routes import routes

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
ENDLESS = ("/events",)
API = sorted(each for each in routes() if " /api/" in each and not each.endswith(ENDLESS))
PAGES = sorted(each for each in routes() if " /api/" not in each and not each.endswith(ENDLESS))
HINTED = CHALLENGED | {"rules": {"hints": True}}
LINES = ["Ruth: answer 4 1", "GM: undo", "GM: say -- Dusk.", "Ruth: yield", "GM: add X"]


@pytest.mark.parametrize("route", API)
def test_the_api_against_its_description(shared_server, route):
    method, path = route.replace("ID", "{table_id}").replace("PICTURE", "{picture}").split()
    schema = schemathesis.openapi.from_dict(shared_server.http.get("/openapi.json").json())
    modes = st.sampled_from(list(schemathesis.GenerationMode))
    cases = modes.flatmap(lambda mode: schema[path][method].as_strategy(generation_mode=mode))
    tables, statuses = [shared_server.table(HINTED)], set()
    picture = (
        tables[0]
        .server.http.post(
            f"/api/tables/{tables[0].id}/pictures?of=Ruth",
            content=photo(),
            headers=tables[0].auth("GM"),
        )
        .json()["characters"]["Ruth"]["picture"]
    )

    @fuzzing(sized(5, 20))
    @given(case=cases | schema[path][method].as_strategy(), line=st.none() | st.sampled_from(LINES))
    def fuzz(case, line):
        if not statuses:  # a few draws may hold no good request
            line = LINES[0]
        if "{table_id}" in path:
            drawn = case.path_parameters or {}
            case.path_parameters = drawn | {"table_id": tables[-1].id}
        if line and "{picture}" in path:
            case.path_parameters["picture"] = picture
        if line and path.endswith("/pictures"):
            case.query, case.body, case.media_type = {"of": "Ruth"}, photo(), "image/jpeg"
        if line and path.endswith("/adventure") and method.upper() == "POST":
            coming = {"game": HINTED["game"], "scenes": [{"title": "Dusk", "text": line}]}
            case.body, case.media_type = coming, "application/json"
        if line and isinstance(case.body, dict):
            case.body = case.body | {"line": line} if "line" in case.body else case.body
        if line and path == "/api/tables":
            case.body = PULP
        case.headers = {**(case.headers or {}), **tables[-1].auth("GM")}
        reply = case.call(base_url=shared_server.url, proxies={"http": ""})
        case.validate_response(reply, checks=CHECKS)
        statuses.add(reply.status_code)
        if reply.status_code == 204:
            tables.append(shared_server.table(HINTED))

    fuzz()
    assert min(statuses) < 300


def junk(random):
    return str(random.choice([random.choice(TEXTS), random.choice(VALUES), random.randint(0, 3)]))


@pytest.mark.parametrize("scenario", [CHALLENGED, PULP], ids=list(games()))
def test_junk_in_the_pages_forms(shared_server, scenario):
    game, http = games()[scenario["game"]], shared_server.http
    sheet = [*game.keys, *game.options.declared()]
    own = "who why nonce title token typed line action key file n scenario before after npc retire"
    statuses = set()
    for number, (seed, random) in enumerate(randoms(sized(100, 250))):
        if number % 50 == 0:
            table = shared_server.table(scenario)
        method, path = random.choice(PAGES).split()
        name = random.choice([game.name, game.name, junk(random)])
        who = random.choice([str(random.randint(-3, 3)), junk(random)])
        for hole, text in {"ID": table.id, "{name}": name, "{who}": who}.items():
            path = path.replace(hole, quote(text, safe="", errors="surrogatepass"))
        # Most of a form is left as it was, or the first bad field would hide the rest.
        form = [(f"was:{key}", "[]") for key in sheet if random.random() < 0.02]
        form += [("name", f"N{seed}"), ("action", random.choice(["reissue", "renew", "revoke"]))]
        for key in random.sample(own.split(), 5) + random.sample(sheet, 2):
            form += [
                (random.choice(["", "", "was:", "rating:"]) * (key in sheet) + key, junk(random))
            ]
        # The lab's own jobs are slow, and have their own tests.
        form += [("analysis", "?")] * (path == "/lab")
        body = urlencode(form, errors="surrogatepass")
        seat = random.choice(["GM", "GM", "GM", scenario["characters"][0]["name"]])
        kinds = ["application/x-www-form-urlencoded"] * 8 + ["multipart/form-data; boundary=x", "x"]
        headers = table.auth(seat) | {"Content-Type": random.choice(kinds), "Accept": "text/html"}
        url = re.sub("^/+", "/", path) + (f"?{body}" if method == "GET" else "")
        reply = http.request(
            method, url, headers=headers, content=body if method == "POST" else None
        )
        http.cookies.clear()
        assert reply.status_code < 500, (seed, method, path, form)
        statuses.add(reply.status_code)
    assert {200, 303, 422} <= statuses
