"""`fracas run`."""

from pathlib import Path

import typer

from fracas.cli.console import (
    REFUSED,
    AsJson,
    err,
    out,
    plain,
    print_entry,
    print_json,
    reporting_errors_in,
)
from fracas.cli.game_option import Games
from fracas.cli.source_options import At, SourceFile, open_source
from fracas.engine.model.previews import legal_lines
from fracas.scenario.expectations import refusal_expected, unmet
from fracas.scenario.playing import Refused, Run, play_script
from fracas.scenario.solo.starting import start_alone
from fracas.view.seen_log import gm_json


def run(file: SourceFile, game: Games = None, at: At = None, as_json: AsJson = False) -> None:
    """Play a scenario's script or a table's export, and tell the story.

    Exits with 1 if a move is refused or `expect` fails, and with 2 if the file is unusable.
    """
    scenario = open_source(file, as_json, at, games=game)
    if scenario.solo:
        with reporting_errors_in(file, as_json):
            start_alone(scenario, scenario.dice())  # which tries every move that it names
    played = play_script(scenario)
    failures = unmet(scenario.expect, played)
    expected = refusal_expected(scenario.expect)
    if as_json:
        _print_state(played, failures)
    else:
        _tell(played)
        if played.refused:
            _explain(file, played, played.refused, expected and not failures)
    for failure in failures:
        err.print(plain(f"{file}: expect: {failure}", "red"))
    if failures or (played.refused and not expected):
        raise typer.Exit(REFUSED)


def _print_state(played: Run, failures: list[str]) -> None:
    game, state = played.log.game, played.log.state
    result = gm_json(played.log)
    if played.refused:
        result["error"] = played.refused.as_json() | {"legal": legal_lines(game, state)}
    print_json(result | ({"unmet": failures} if failures else {}))


def _tell(played: Run) -> None:
    log = played.log
    out.print(plain(log.state.title or log.game.title, "bold"))
    out.print(plain(", ".join(character.name for character in log.state_after(0).cast) + "\n"))
    for seq in range(1, log.head + 1):
        print_entry(log[seq])
    if not played.refused and (waiting := log.game.waiting(log.state)):
        out.print(plain(f"\n{waiting}"))


def _explain(file: Path, played: Run, refused: Refused, expected: bool) -> None:
    verdict = "is refused, as expected" if expected else "is refused"
    out.print(plain(f"\n{file}, line {refused.line}: move {refused.move} {verdict}.", "bold red"))
    out.print(plain(f"  {refused.text}\n{refused.refusal}"))
    if legal := legal_lines(played.log.game, played.log.state):
        out.print(plain("Legal moves include:\n  " + "\n  ".join(legal)))
