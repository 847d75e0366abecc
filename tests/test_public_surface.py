"""What later releases must keep. Add to these lists at a release; never take from them."""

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
MEMBERS = {
    "__init__": ["scenario"],
    "play": ["line"],
    "preview": ["line"],
    "legal_moves": [],
    "export": [],
}


def commands():
    """Return each command's arguments and flags."""
    found = typer.main.get_command(app).commands
    return {name: [each.opts[0] for each in command.params] for name, command in found.items()}


def arguments(words):
    return [word for word in words if not word.startswith("-")]


def test_the_python_names():
    assert {"Referee", "Refusal", "ScenarioError"} <= set(fracas.__all__)
    assert inspect.isdatadescriptor(fracas.Referee.state)
    for name, released in MEMBERS.items():
        _, *parameters = inspect.signature(getattr(fracas.Referee, name)).parameters.values()
        assert [each.name for each in parameters[: len(released)]] == released
        assert all(each.default is not each.empty for each in parameters[len(released) :])


def test_the_commands_and_their_flags():
    found = commands()
    for name, words in COMMANDS.items():
        assert set(words.split()) <= set(found[name]), name
        in_order = arguments(words.split())
        assert arguments(found[name])[: len(in_order)] == in_order


def test_the_manual_names_every_command_and_flag():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    flags = {word for words in commands().values() for word in words if word[0] == "-"}
    assert [flag for flag in flags if flag not in manual] == []
    assert [name for name in commands() if f"fracas {name}" not in manual] == []


def test_the_routes():
    assert {*ROUTES, "GET /health", "GET /openapi.json", "GET /t/ID"} <= routes()


def test_the_verbs():
    for name, own in VERBS.items():
        assert set(f"{own} {SHARED_VERBS}".split()) <= {verb.word for verb in games()[name].verbs}
