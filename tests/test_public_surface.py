"""What later releases must keep. Add to these lists; never take from them."""

import inspect

import typer.main

import fracas
from fracas.cli import app
from fracas.plugins import games
from tests.support import ROOT
from tests.web.routes import routes

WHAT_IF = "--rule --at"
PLAYING = "-n --seed --bot --npc-bot --campaign --chapter --exhaust --skill --workers --scheduler"
COMMANDS = {
    "serve": "file --lan --share --port --db --host --workers --public-url --allow-host --key "
    "--access-log --alert-after --allow-alerts-to",
    "play": "file --resume --db",
    "run": "file --at --json",
    "new": "game file --force",
    "check": "game --seed",
    "tables": "--db --json",
    "link": "table --db --public-url",
    "picture": "table subject file --db",
    "export": "table file --db --force",
    "import": "file --db --public-url",
    "save": "table file --db --force",
    "add": "table file --db",
    "backup": "to --db",
    "solve": f"file {WHAT_IF} --exhaust --seconds --seed --html --json",
    "odds": f"file {WHAT_IF} --exhaust --skill --bot --order --order-on-miss "
    "--seconds --seed --html --json",
    "simulate": f"file {WHAT_IF} {PLAYING} --html --json",
    "compare": f"file {WHAT_IF} {PLAYING} --html --json",
    "sweep": f"file --vary {WHAT_IF} --target {PLAYING} --csv --html --json",
    "review": "file --conflict --seconds --html --json",
    "audit": f"file {WHAT_IF} --html --json",
}
ROUTES = {
    "POST /api/tables",
    "GET /api/tables/ID",
    "DELETE /api/tables/ID",
    "PUT /api/tables/ID/alerts",
    "GET /api/tables/ID/adventure",
    "POST /api/tables/ID/adventure",
    *(f"POST /api/tables/ID/{name}" for name in ("moves", "preview", "pause", "pictures")),
    "GET /api/tables/ID/pictures/PICTURE",
    *(
        f"GET /api/tables/ID/{name}"
        for name in ("prompts", "log", "events", "export", "hint", "pictures")
    ),
}
SHARED_VERBS = (
    "open close jot edit "
    "say set add retire rule undo hide reveal whisper throw note share discard prepare run scrap "
    "episode picture rename redo restore chat unsay erase edit admit reopen pitch suggest "
    "mend strike previously begin enter leave"
)
VERBS = {
    "ill-harvest": "conflict bring order advantage join challenge answer pass yield exhaust side "
    "end upset injure spare shed reckon question rest scene",
    "turbopulp": "roll test use accept threat remove end harm stress fit mark concede "
    "approve veto repair scar die scene clear chapter luck rest",
}


def test_the_python_names():
    assert fracas.__all__ == ["Referee", "Refusal", "ScenarioError"]
    members = inspect.getmembers(fracas.Referee)
    assert {
        name: list(inspect.signature(member).parameters)[1:] if callable(member) else None
        for name, member in members
        if name == "__init__" or not name.startswith("_")
    } == {
        "__init__": ["scenario"],
        "state": None,
        "play": ["line"],
        "preview": ["line"],
        "legal_moves": [],
        "export": [],
    }


def test_the_commands_and_their_flags():
    commands = typer.main.get_command(app).commands
    found = {name: " ".join(each.opts[0] for each in c.params) for name, c in commands.items()}
    assert found == COMMANDS


def test_the_manual_names_every_command_and_flag():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    flags = {word for words in COMMANDS.values() for word in words.split() if word[0] == "-"}
    assert [flag for flag in flags if flag not in manual] == []
    assert [name for name in COMMANDS if f"fracas {name}" not in manual] == []


def test_the_routes():
    assert {route for route in routes() if "/api/" in route} == ROUTES
    assert {"GET /health", "GET /openapi.json", "GET /t/ID"} <= routes()


def test_the_verbs():
    found = {name: {verb.word for verb in game.verbs} for name, game in games().items()}
    assert found == {name: set(f"{own} {SHARED_VERBS}".split()) for name, own in VERBS.items()}
