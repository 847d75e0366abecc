"""What the lab's commands print: progress, findings and faults."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

import typer
from rich import box
from rich.table import Table

from fracas.cli.console import err, fail, out, plain, print_json, reporting_errors_in, write_file
from fracas.cli.source_options import text_of
from fracas.lab.reports.commands import about, command_line
from fracas.lab.reports.finding import Finding, LabError, Source
from fracas.scenario.reading import Scenario

INTERRUPTED = 130
_SECONDS_BETWEEN_LINES = 10
_NOT_OF_THE_FIGURES = ("file", "workers", "scheduler", "csv", "html", "as_json")


@contextmanager
def explaining_faults(file: Path, as_json: bool) -> Iterator[None]:
    with reporting_errors_in(file, as_json):
        try:
            yield
        except LabError as fault:
            if as_json:
                print_json({"error": {"code": "cannot-analyse", "message": str(fault)}})
            fail(fault)
        except KeyboardInterrupt:
            fail("Stopped.", INTERRUPTED)


@contextmanager
def progress(total: int, rehearses: bool) -> Iterator[Callable[[int], object]]:
    from rich.progress import Progress

    doing = "Trying the new moves" if rehearses else "Playing"
    if not err.is_terminal:
        if rehearses:
            err.print(f"{doing}…")
        yield _progress_in_lines(total)
        return
    with Progress(console=err, transient=True) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda fights: bar.update(task, advance=fights, description="Playing")


def _progress_in_lines(total: int) -> Callable[[int], None]:
    """For a file or a pipe, where no bar can be drawn."""
    done, said_at = 0, monotonic()

    def advance(count: int) -> None:
        nonlocal done, said_at
        done += count
        if monotonic() - said_at >= _SECONDS_BETWEEN_LINES:
            said_at = monotonic()
            err.print(f"Playing: {done:,} of {total:,}." if done < total else "Finishing…")

    return advance


def _source(context: typer.Context, scenario: Scenario, given: Mapping[str, Any]) -> Source:
    """What a report was made from, with the command that repeats it."""
    flags = {
        each.opts[0]: given[each.name]
        for each in context.command.params
        if each.name and each.name not in _NOT_OF_THE_FIGURES
        if given[each.name] != each.default or each.name == "seed"
    }
    file = str(given["file"])
    command = command_line(context.info_name or "", file, flags)
    return Source(about(scenario, file), command, text_of(Path(file), scenario))


def show(
    finding: Finding,
    context: typer.Context,
    scenario: Scenario,
    more: Callable[[], None] = lambda: None,
    **settled: object,
) -> None:
    """Give a finding as `--json` and `--html` ask. `settled` are defaults that were worked out."""
    given: dict[str, Any] = context.params | settled
    if given["as_json"]:
        print_json(finding.json)
    else:
        _print(finding)
        more()
        if finding.has_declined_moves and given.get("eager") is False:
            err.print("To make the bots take every new move, add --eager.", style="dim")
    if given["html"]:
        from fracas.lab.reports.files import as_html

        report = as_html(replace(finding, source=_source(context, scenario, given)))
        write_file(Path(given["html"]), report, force=True)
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
    for section in finding.sections:
        out.print(plain(section.title, "bold"))
        for figure in section.figures:
            out.print(plain(f"{figure.label}: {figure.value}"))
            out.print(plain(f"  {figure.meaning}", "dim"))
        out.print(plain(section.note))
