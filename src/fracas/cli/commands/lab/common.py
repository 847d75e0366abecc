"""What the lab's commands share: their flags, their progress bar and their output."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from fracas.cli.console import err, fail, open_scenario, out, plain, print_json, reading, write_file
from fracas.engine.sheets.keys import BotName
from fracas.lab.reports.finding import Asked, Finding, LabError
from fracas.scenario.playing import play_script

INTERRUPTED = 130


Seconds = Annotated[float, typer.Option(min=0, help="After this long, give an estimate.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Exhaust = Annotated[bool, typer.Option("--exhaust", help="Best play may Exhaust for Traits.")]
Skill = Annotated[str | None, typer.Option(help="The skill that heroes roll; else their best.")]
Order = Annotated[str, typer.Option(metavar="A,B,...", help="Conditions to mark first.")]
OrderOnMiss = Annotated[str, typer.Option(metavar="A,B,...", help="The same, after a Miss.")]
Html = Annotated[Path | None, typer.Option(help="Also write a report with plots, as one page.")]

Fights = Annotated[int, typer.Option("-n", min=1, max=10**9, help="How many to play.")]
PlayersBot = Annotated[BotName, typer.Option(help="How bots play.")]
NpcBot = Annotated[BotName | None, typer.Option(help="How the GM's characters play, if otherwise.")]
Campaign = Annotated[int, typer.Option(min=0, max=1000, help="Chain this many conflicts.")]
Chapter = Annotated[int, typer.Option(min=1, help="Conflicts in each chapter of a campaign.")]
WorkerCount = Annotated[int | None, typer.Option(min=1, max=61, help="Processes; else every core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster.")]


def listed(words: str) -> tuple[str, ...]:
    return tuple(words.replace(",", " ").split())


@contextmanager
def in_the_lab(file: Path, as_json: bool) -> Iterator[None]:
    with reading(file, as_json):
        try:
            yield
        except LabError as fault:
            if as_json:
                print_json({"error": {"code": "cannot-analyse", "message": str(fault)}})
            fail(fault)
        except KeyboardInterrupt:
            fail("Stopped.", INTERRUPTED)


@contextmanager
def progress(total: int) -> Iterator[Callable[[int], object]]:
    from rich.progress import Progress

    with Progress(console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task("Playing", total=total)
        yield lambda fights: bar.advance(task, fights)


def analyse(name: str, file: Path, asked: Asked, as_json: bool, html: Path | None) -> None:
    """Run one of a game's own analyses, from where the script stops."""
    from fracas.lab import kits

    scenario = open_scenario(file, as_json).seeded(asked.seed)
    with in_the_lab(file, as_json), err.status("Working") if err.is_terminal else nullcontext():
        finding = kits.analyse(name, play_script(scenario).whole().log, asked)
    show(finding, as_json, html)


def show(finding: Finding, as_json: bool, html: Path | None) -> None:
    if as_json:
        print_json(finding.json)
    else:
        _print(finding)
    if html:
        from fracas.lab.reports.files import as_html

        write_file(html, as_html(finding), force=True)
    if finding.json.get("complete") is False:
        raise typer.Exit(INTERRUPTED)


def _print(finding: Finding) -> None:
    out.print(plain(finding.title, "bold"))
    for sentence in finding.sentences:
        out.print(plain(sentence))
    if finding.rows:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for column in finding.columns:
            table.add_column(
                plain(column), overflow="fold", min_width=min(12, max(map(len, column.split())))
            )
        for row in finding.rows:
            table.add_row(*map(plain, row))
        out.print(table, soft_wrap=False, crop=False)
