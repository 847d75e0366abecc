"""`fracas review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli.commands.lab import flags, output
from fracas.cli.console import AsJson, err, out, plain
from fracas.cli.game_option import GameFiles
from fracas.cli.source_options import open_source
from fracas.engine.text import counted

if TYPE_CHECKING:
    from fracas.lab.review.report import Review

_BARS = "▁▂▃▄▅▆▇█"


def review(
    context: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(metavar="EXPORT", help="A table's export, or a scenario with a script."),
    ],
    *,
    game: GameFiles = None,
    conflict: Annotated[
        int | None, typer.Option(metavar="N", help="Weigh only this conflict, counting from 1.")
    ] = None,
    seconds: Annotated[float, typer.Option(min=0, help="After this long, weigh no more.")] = 60,
    html: flags.Html = None,
    as_json: AsJson = False,
) -> None:
    """Look back at a table: the chances after each move, turning points, luck and the spotlight."""
    from fracas.lab.review.report import review
    from fracas.scenario.playing import play_script

    scenario = open_source(file, as_json, games=game)
    with output.explaining_faults(file, as_json):
        finding = review(play_script(scenario.seeded(0)).whole().log, seconds, conflict)
    output.show(finding, context, scenario, more=lambda: _print(finding.review))


def _print(found: "Review") -> None:
    for each in found.conflicts:
        out.print(plain(f"Conflict {each.number}. {each.verdict}", "bold"))
        out.print(plain("  " + "".join(_BARS[round(7 * step.chance)] for step in each.steps)))
        turn = each.turning_point
        out.print(plain(f"  {each.turn} {turn.line if each.has_turned else ''}".rstrip()))
    out.print(plain("\nThe spotlight", "bold"))
    for name, moves, words, share in found.spotlight:
        told = counted(words, "word")
        out.print(plain(f"  {name}: {counted(moves, 'move')} ({share:.0%}), {told} told"))
    if found.overruled:
        out.print(plain("\nWhat the GM overruled", "bold"))
    for step in found.overruled:
        why = f" -- {step.narration}" if step.narration else ""
        out.print(plain(f"  Move {step.entry}. {step.line}{why}"))
    if found.not_weighed:
        err.print("Give more --seconds, or pick one with --conflict.", style="dim")
