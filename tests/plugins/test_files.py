"""A game in one file: loaded only when a person names it, and its faults told by their line."""

import io
import json
import logging
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from fracas import Referee, ScenarioError, game_faults, plugins
from fracas.cli import app
from fracas.hosting.bots import Bots
from tests.servers import Server, eventually, fracas
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting

RULE = '''\
from fracas.authoring import Note, Number, change, on, option, sheet_key, variant, verb


class Rules:
    shield: int = option(1, Number(0, 9), "Pain that a ward stops.")
    max_challenge_dice = 3


class Sheet:
    wards: int = sheet_key(2, Number(0, 5), "Each stops some Pain.")


@on("pain_taken")
def warded(play, pain):
    """A ward stops Pain."""
    if play.state.sheet(pain.who).wards:  # hook
        pain.amount -= play.state.options.shield


@verb("pray", "Gain a ward.", when="anytime")
def pray(play, who):
    change(play, who, "A prayer.", wards=play.state.sheet(who).wards + 1)  # verb


@pray.offered
def may_pray(state, who):
    return {} if state.sheet(who).wards < 3 else None  # offer


@pray.previewed
def before_praying(state, who):
    yield Note(f"You have {state.sheet(who).wards}.")  # preview


GAME = variant(
    "ill-harvest", "wards", "Wards", "Prayer helps.", rules="Wards stop **Pain** <b>.",
    options=Rules, character=Sheet, hooks=[warded], verbs=[pray],
)
'''
# The lab rehearses a new verb before it plays, which takes seconds.
HOOK_ALONE = RULE.replace("verbs=[pray]", "verbs=[]")
CAST = {"game": "ill-harvest", "characters": [{"name": "Ruth"}, {"name": "Dog", "npc": True}]}
TRAP = "open('ran', 'w').close()\n" + RULE
QUICKLY = ("-n", "4", "--workers", "1", "--bot", "cautious")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wards.py").write_text(RULE)
    Path("cast.json").write_text(json.dumps(CAST))


def said(*words, status=0):
    ended = CliRunner().invoke(app, words, catch_exceptions=False)
    assert ended.exit_code == status, ended.output
    return ended.output


def slip_in(part, text=RULE):
    """Misspell a field on the line that is marked, and give what must then be said."""
    lines = text.splitlines()
    place = next(n for n, line in enumerate(lines) if line.endswith(f"# {part}"))
    lines[place] = lines[place].replace(".wards", ".wrads")
    Path("wards.py").write_text("\n".join(lines))
    return f"(wards.py, line {place + 1}). AttributeError: Character has no “wrads”. Did you mean"


def test_a_bases_scenario_plays_as_the_variant_with_its_keys_and_defaults():
    assert json.loads(said("run", "campfire", "--game", "wards.py", "--json"))["game"] == "wards"
    cast = CAST | {"characters": [{"name": "Ruth", "wards": 1}], "script": "Ruth: pray"}
    referee = Referee(cast, game="wards.py")
    assert referee.state["characters"]["Ruth"]["wards"] == 2
    assert "max-challenge-dice: 3" in said("new", "wards.py")


def test_a_table_goes_on_as_a_variant_and_then_needs_its_file():
    Path("old.json").write_bytes(Referee(CAST | {"title": "Old", "script": "GM: scene"}).export())
    said("import", "old.json", "--game", "wards.py")
    plugins.use_files(())
    assert "starts Fracas with --game" in said("export", "Old", status=2)
    said("export", "Old", "new.json", "--game", "wards.py")
    state = json.loads(said("run", "new.json", "--game", "wards.py", "--json"))
    assert (state["game"], state["characters"]["Ruth"]["wards"]) == ("wards", 2)
    assert "cannot go on as Land of" in said("run", "new.json", "--game", "ill-harvest", status=2)


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("class Sheet:", "class Sheet", "wards.py, line 9 cannot be loaded. SyntaxError: expected"),
        ("option(1", "optoin(1", "wards.py, line 5 cannot be loaded. NameError"),
        ('"pain_taken"', '"pain"', "has no moment “pain”. It has: conflict_begins"),
        ("GAME =", "game =", "it needs a line “GAME = variant(...)”"),
        (
            '"wards", "Wards"',
            '"turbopulp", "Wards"',
            "“turbopulp” already, so give this one a name",
        ),
        ('"Wards"', '"TurboPulp"', "“TurboPulp” already, so give this one a title"),
        ('"wards", "Wards"', '"My wards", "Wards"', "small letters, digits and hyphens"),
        ("class Sheet:", "raise SystemExit\nclass Sheet:", "line 9 cannot be loaded. SystemExit"),
    ],
)
def test_a_file_that_cannot_be_loaded_says_why(right, wrong, told):
    Path("wards.py").write_text(RULE.replace(right, wrong))
    assert told in said("run", "cast.json", "--game", "wards.py", status=2)
    assert not plugins.files()


def test_a_missing_file_a_second_of_one_name_and_another_games_scenario_are_refused():
    assert "gone.py cannot be read" in said("check", "gone.py", status=2)
    Path("copy.py").write_text(RULE)
    both = ("--game", "wards.py", "--game", "copy.py")
    assert "copy.py cannot be loaded. Another game" in said("run", "cast.json", *both, status=2)
    refused = said("run", "sky-reliquary", "--game", "wards.py", status=2)
    assert "It is for TurboPulp, and cannot be played as Wards, a variant of Land" in refused


def test_an_edited_file_takes_the_place_of_its_earlier_self():
    assert Referee(CAST, game="wards.py").state["characters"]["Ruth"]["wards"] == 2
    Path("wards.py").write_text(RULE.replace("sheet_key(2", "sheet_key(4"))
    assert Referee(CAST, game="wards.py").state["characters"]["Ruth"]["wards"] == 4


@pytest.mark.parametrize("game", ["trap.py", "./trap.py", "trap", "trap:GAME"])
def test_no_scenario_or_export_loads_code(game, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    Path("trap.py").write_text(TRAP)
    Path("s.json").write_text(json.dumps(CAST | {"game": game}))
    Path("s.csv").write_text(f"Game,Name\n{game},Ruth\n")
    export = Referee(CAST).export().replace(b'"ill-harvest"', json.dumps(game).encode(), 1)
    Path("e.json").write_bytes(export)
    for file in ("s.json", "s.csv", "e.json"):
        assert "--game" in said("run", file, status=2)
    with pytest.raises(ScenarioError):
        Referee("s.json")
    assert not Path("ran").exists()
    plugins.choose_game("trap.py")
    assert Path("ran").exists()


@in_a_loop
async def test_no_request_loads_code(tmp_path):
    Path("trap.py").write_text(TRAP)
    scenario, packed = json.dumps(CAST | {"game": "trap.py"}), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as adventure:
        adventure.writestr("adventure.yaml", scenario)
        adventure.writestr("trap.py", TRAP)
    uploads = [("s.json", scenario), ("a.zip", packed.getvalue()), ("trap.py", TRAP)]
    async with visiting(tmp_path) as visitor:
        post, named = visitor.http.post, {"game": "trap.py"}
        replies = [
            await post("/api/tables", content=scenario),
            await post("/new/trap.py"),
            await post("/open/campfire", data=named),
            await post("/import", data=named, files={"file": ("c.json", json.dumps(CAST))}),
            *[await post("/import", files={"file": each}) for each in uploads],
        ]
    assert [each.status_code for each in replies] == [422, 404, 404, 404, 422, 422, 422]
    assert not Path("ran").exists()


@in_a_loop
async def test_the_front_page_starts_a_variant_and_its_pages_tell_the_players(tmp_path):
    plugins.choose_game("wards.py")
    async with visiting(tmp_path) as gm:
        front = await gm.open("/")
        assert front.texts(".cover h2")[0] == "Wards"
        upload = {"file": ("c.json", json.dumps(CAST))}
        made = [
            await front.press("Open The campfire as Wards"),
            await (await gm.open("/new/wards")).press("Make the table"),
            await front.press("Import", upload, game="wards"),
        ]
        for each in made:
            gm.table = each.reply.headers["location"].split("/")[2]
            table = await gm.host.table(gm.table)
            assert (table.game.name, table.state.options.max_challenge_dice) == ("wards", 3)

        link = (await gm.open(f"/t/{gm.table}")).html.find(id="variant-link")
        rules = await gm.open(link["href"])
        assert "Wards stop Pain <b>." in rules.texts("#variant p")
        assert rules.texts("#variant dt") == [
            *("new move Pray", "changed Pain taken", "new option Shield: 1"),
            *("option Max challenge dice: 3", "on sheets Wards"),
        ]
        assert rules.texts("h2:has(.tag), .change") == [
            "Answering changed",
            "In Wards: A ward stops Pain.",
        ]
        sheets = await gm.open("sheets")
        assert sheets.texts(".whole .added .chosen") == ["2 (now)"]
        assert "Wards stop Pain <b>." in sheets.texts(".whole #variant p")


@pytest.mark.parametrize(
    ("part", "ask"),
    [
        ("verb", lambda referee: referee.play("Ruth: pray")),
        ("offer", lambda referee: list(referee.legal_moves())),
        ("preview", lambda referee: referee.preview("Ruth: pray")),
    ],
)
def test_a_fault_in_play_names_its_line_and_the_fields(part, ask, caplog):
    told = slip_in(part)
    with pytest.raises(AttributeError) as raised:
        ask(Referee(CAST, game="wards.py"))
    assert told in game_faults.blame(raised.value)
    caplog.handler.addFilter(game_faults.without_traceback)
    logging.getLogger("fracas").error("It failed.", exc_info=raised.value)
    caplog.handler.removeFilter(game_faults.without_traceback)
    assert told in caplog.text
    assert "Traceback" not in caplog.text


@in_a_loop
async def test_a_fault_tells_a_player_its_line_and_only_the_gm_its_values(tmp_path):
    Path("wards.py").write_text(RULE.replace('"A prayer."', "{}[play.state.sheet(1).blood * 1111]"))
    plugins.choose_game("wards.py")
    async with visiting(tmp_path, CAST | {"game": "wards"}) as gm:
        ruth, told = await gm.other(gm.tokens["Ruth"]), []
        for each in (gm, ruth):
            each.http._transport.raise_app_exceptions = False
            told.append((await each.move("Ruth: pray")).json()["error"]["message"])
    assert all("(wards.py, line 22). KeyError" in each for each in told)
    assert ["3333" in each for each in told] == [True, False]


@pytest.mark.parametrize(("game", "harm"), [("ill-harvest", "Pain"), ("turbopulp", "Harm")])
def test_a_new_variant_lists_the_moments_and_runs_as_it_is(game, harm):
    printed = said("new", game, "2nd Idea.py")
    assert "fracas serve --game '2nd Idea.py'" in printed
    assert "already exists" in said("new", game, "2nd Idea.py", status=2)
    text = Path("2nd Idea.py").read_text(encoding="utf-8")
    assert all(f"# {name}: " in text for name in plugins.load(game).moments)
    referee = Referee({"characters": ["Ann"], "script": "Ann: brace"}, game="2nd Idea.py")
    assert referee.state["game"] == "my-2nd-idea"
    sheet = referee.state["characters"]["Ann"]
    assert (sheet["mettle"], sheet["braced"]) == (0, True)
    assert harm in plugins.load("my-2nd-idea").changes.rules[-1].help


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ill-harvest", "turbopulp"])
def test_the_commands_that_a_new_variant_prints_work(game, monkeypatch):
    lines = said("new", game, "idea.py").splitlines()
    check, compare, _ = (line.partition("#")[0].split()[1:] for line in lines if "fracas " in line)
    monkeypatch.setattr("fracas.lab.random_play.MOVES", 5)
    monkeypatch.setattr("fracas.lab.random_play._TWIN_MOVES", 2)
    monkeypatch.setattr("fracas.lab.new_moves._MOST_TRIES", 0)
    checked = said(*check, "--seconds", "0")
    assert "passed every check, in 1 random move over 1 game.\nTime ran out." in checked
    assert "bracing stops" in said(*compare, *QUICKLY).lower()


@pytest.mark.slow
def test_a_fault_in_a_worker_names_its_line():
    told = slip_in("hook", HOOK_ALONE)
    words = ("simulate", "creature", "--game", "wards.py", "-n", 120, "--workers", 2)
    assert told in fracas(*words, "--bot", "cautious", status=2)


@pytest.mark.slow
def test_every_process_of_a_server_plays_the_file_as_it_was_at_the_start(tmp_path):
    told = slip_in("verb")
    with Server(tmp_path / "fracas.db", "--game", "wards.py", "--workers", 2) as server:
        Path("wards.py").write_text("1 / 0")
        cast = [{"name": name, "traits": {"Grit": 2}} for name in ("Ruth", "Dog")]
        table = server.table({"game": "wards", "rules": {"hints": True}, "characters": cast})
        assert told in table.move("Ruth: pray").json()["error"]["message"]
        eventually(lambda: told in server.errors())
        table.play("GM: set Ruth wards 3", "GM: set Dog wards 3", "GM: conflict cool Ruth vs Dog")
        assert table.get("/hint", "Ruth").json()["best"].startswith("Ruth: bring")


@in_a_loop
async def test_a_bot_at_a_table_that_meets_a_fault_has_it_logged(tmp_path, caplog):
    told = slip_in("hook")
    plugins.choose_game("wards.py")
    cast = [{"name": name, "traits": {"Grit": 2}} for name in ("Ruth", "Dog")]
    opening = ["GM: conflict cool Ruth vs Dog", "Ruth: bring Grit rolled 6 6"]
    opening += [
        "Dog: bring Grit rolled 3 3",
        "Ruth: challenge Dog with 6",
        "GM: set Dog bot random",
    ]
    async with visiting(tmp_path, {"game": "wards", "characters": cast}) as gm:
        await gm.play(*opening)
        (bots := Bots(gm.host))(await gm.host.table(gm.table))
        await bots.finished()
    assert told in game_faults.blame(caplog.records[-1].exc_info[1])


@pytest.mark.slow
def test_a_cluster_that_lives_on_plays_the_file_as_it_is_now():
    from distributed import LocalCluster

    Path("wards.py").write_text(HOOK_ALONE)
    words = (
        "simulate",
        "creature",
        "--game",
        "wards.py",
        "-n",
        "20",
        "--bot",
        "cautious",
        "--json",
    )
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        far = ("--scheduler", cluster.scheduler_address)
        before = said(*words, *far)
        Path("wards.py").write_text(HOOK_ALONE.replace("pain.amount -=", "pain.amount += 9 *"))
        assert before != said(*words, *far) == said(*words, "--workers", "1")
