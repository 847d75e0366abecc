import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.casts import CHALLENGED, PULP
from tests.launching import FRACAS
from tests.servers import Server, eventually, fracas


@pytest.fixture
def files(tmp_path):
    scenarios = {"duel": CHALLENGED, "pulp": PULP | {"script": "GM: threat Baron"}}
    for name, scenario in scenarios.items():
        (tmp_path / name).write_text(json.dumps(scenario))
    return tmp_path


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("solve duel", "value best exact"),
        ("odds duel", "value exact"),
        ("odds pulp --skill fero --order exile,hurt", "won died doomed scarred conditions exact"),
        ("audit pulp", "rows"),
        ("simulate duel -n 10 --seed 3", "n rates means"),
        ("sweep pulp -n 10 --vary opposition=1,12 --workers 1", "rows"),
    ],
)
def test_each_command_answers_in_json_and_in_words(files, words, keys):
    command, file, *flags = words.split()
    assert set(keys.split()) <= set(json.loads(fracas(command, files / file, *flags, "--json")))
    fracas(command, files / file, *flags, "--html", files / "report.html")
    assert "<img " in (files / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("flag", ["--exhaust", "--no-exhaust"])
def test_a_report_repeats_a_games_flag(files, flag):
    fracas("simulate", files / "duel", "-n", 1, flag, "--html", files / "report.html")
    assert f"sound {flag}</code>" in (files / "report.html").read_text(encoding="utf-8")


def test_the_wrong_game_is_explained(files):
    assert "no solve for TurboPulp" in fracas("solve", files / "pulp", status=2)


@pytest.mark.parametrize(
    ("words", "flag", "title"),
    [
        ("odds duel", "--skill Daring", "Land of Ill Harvest"),
        ("simulate duel -n 2", "--order hurt", "Land of Ill Harvest"),
        ("odds pulp", "--no-exhaust", "TurboPulp"),
    ],
)
def test_a_flag_of_the_other_game_is_ignored_aloud(files, words, flag, title):
    command, file, *flags = words.split()
    usual = command, files / file, *flags
    notice = f"{flag.split()[0]} is ignored: in {command}, it is not for {title}."
    assert notice in " ".join(fracas(*usual, *flag.split()).split())
    assert fracas(*usual, *flag.split(), "--json") == fracas(*usual, "--json")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Process groups are POSIX.")
def test_ctrl_c_stops_cleanly_and_reports_what_was_played():
    command = [*FRACAS, "simulate", "campfire", "-n", "10000000", "--workers", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with psutil.Popen(command, start_new_session=True, text=True, **pipes) as process:
        eventually(lambda: sum(each.cpu_times().user > 2 for each in process.children()) == 2, 90)
        children = process.children()
        os.killpg(process.pid, signal.SIGINT)
        said, errors = process.communicate()
    assert (process.returncode, errors) == (130, "")
    assert json.loads(said)["complete"] is False
    assert not psutil.wait_procs(children, 20)[1]


@pytest.mark.slow
def test_commands_that_do_not_use_the_lab_do_not_load_its_libraries(tmp_path, files):
    importing = [sys.executable, "-X", "importtime", "-m", "fracas"]
    plainly = ["simulate", "campfire", "-n", "1", "--bot", "cautious"]
    for words in (["run", "campfire"], ["play", "creature"], plainly):
        done = subprocess.run([*importing, *words], input="", capture_output=True, text=True)
        assert (done.returncode, "fracas.engine" in done.stderr) == (0, True)
        assert not [name for name in ("numba", "matplotlib", "numpy") if name in done.stderr]
    with Server(tmp_path / "db", afresh=True) as server:
        server.table(CHALLENGED).page()
        mapped = psutil.Process(server.process.pid).memory_maps()
    assert not [each for each in mapped if "numpy" in each.path]
