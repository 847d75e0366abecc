"""The commands that share the store with the server."""

import json
import re
import subprocess
import sys

import pytest

from fracas import Referee
from fracas.plugins import games
from tests.casts import CHALLENGED, TOWN
from tests.servers import events, fracas


def test_a_gm_gets_their_link_back_while_the_server_runs(server):
    table = server.table(TOWN)
    token = fracas("link", "town", "--db", server.db).strip().split("#")[1]
    assert table.move("GM: scene").status_code == 401
    table.tokens["GM"] = token
    assert table.move("GM: scene").status_code == 200
    assert "Invitation link" in table.page("/seats").text


def test_play_saves_and_resumes(tmp_path):
    (tmp_path / "duel.json").write_text(json.dumps(CHALLENGED))
    said = fracas(
        "play", tmp_path / "duel.json", typed="help\n? answer 4 1\nanswer 4\nanswer 4 1\n"
    )
    assert "Ruth: answer 4 2" in said
    assert "4 + 1 matches the 5, and costs 1 Pain." in said
    assert "4 falls 1 short" in said
    saved = re.search(r"--resume (\w+)", said)[1]
    assert "Ruth passed." in fracas("play", "--resume", saved, typed="pass\nlook\nverbs\nquit\n")
    assert "Ruth passed." in fracas("play", typed="9999\n1\nlog\n")


def test_play_lists_and_reads_the_notebook_and_the_scenes(tmp_path):
    papers = {
        "notebook": [{"title": "The letter", "text": "To [bold]nobody", "private": True}],
        "scenes": [{"title": "Dusk: a visit", "text": "A knock.", "script": ["GM: scene"]}],
    }
    (tmp_path / "town.json").write_text(json.dumps(TOWN | papers))
    typed = "notes\nscenes\nnotes owl\nnotes letter\nscenes Dusk: a visit\n"
    listed, read = fracas("play", tmp_path / "town.json", typed=typed).split("There is no page")
    assert "The letter by the GM, private\nDusk: a visit" in listed
    assert "nobody" not in listed
    assert "To [bold]nobody" in read
    assert "A knock.\n  GM: scene" in read


def test_a_move_at_the_keyboard_reaches_the_browsers(server):
    table = server.table(TOWN)
    with table.stream("Ruth") as reply:
        stream = events(reply)
        next(stream)
        fracas("play", "--resume", table.id, "--db", server.db, typed="say -- Hello\n")
        assert "Hello" in next(stream)[1]


def test_export_keeps_a_file_that_is_there(server, tmp_path):
    table, file = server.table(TOWN), tmp_path / "kept.json"
    file.write_text("mine")
    assert "--force" in fracas("export", table.id, file, "--db", server.db, status=2)
    assert file.read_text() == "mine"
    fracas("export", table.id, file, "--db", server.db, "--force")
    assert "XYZZY" in file.read_text()
    assert "no table" in fracas("export", "nothing", "--db", server.db, status=2)


@pytest.mark.parametrize("game", games())
def test_new_writes_a_scenario_that_plays(game, tmp_path):
    fracas("new", game, tmp_path / "new.yaml")
    assert len(Referee(tmp_path / "new.yaml").state["characters"]) == 2
    text = (tmp_path / "new.yaml").read_text(encoding="utf-8")
    assert all(f"\n  {option}: " in text for option in games()[game].options.declared())


def test_a_port_in_use_is_explained(server):
    assert "Choose another with --port" in fracas("serve", "--port", server.port, status=2)


def test_odd_paths_are_explained_and_a_typo_makes_no_database(tmp_path):
    assert "does not exist" in fracas("tables", "--db", tmp_path / "typo" / "x.db", status=2)
    assert not (tmp_path / "typo").exists()
    assert "does not exist" in fracas("link", "--db", "~nobody-at-all/x.db", status=2)
    assert "cannot be read" in fracas("run", "x" * 300, status=2)
    assert "cannot be written" in fracas("new", "turbopulp", "x" * 300, status=2)


@pytest.mark.slow
def test_play_still_shows_moves_after_a_long_silence():
    script = (
        "from fracas.table import host; host.IDLE_SECONDS = host.POLL_SECONDS = 0\n"
        "from fracas.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "play", "campfire"]
    typed = "".join(f"say -- line {number}\n" for number in range(300))
    said = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8").stdout
    assert said.count("“line ") == 300
