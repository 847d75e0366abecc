"""The flags that the lab's commands share, and those that the games declare."""

from collections.abc import Callable, Container
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from fracas.engine.sheets.keys import BotName
from fracas.lab.menu import own_settings
from fracas.lab.settings import Setting

Command = Callable[..., Any]

Seconds = Annotated[float, typer.Option(min=0, help="After this long, give an estimate.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Html = Annotated[Path | None, typer.Option(help="Also write a report with plots, as one page.")]

Fights = Annotated[
    int | None,
    typer.Option("-n", min=1, max=10**9, help="How many to play; else what suits the bots."),
]
PlayersBot = Annotated[
    BotName | None, typer.Option(help="How bots play; else sound, or random if a game has none.")
]
NpcBot = Annotated[BotName | None, typer.Option(help="How the GM's characters play, if otherwise.")]
Eager = Annotated[
    bool, typer.Option("--eager", help="Bots take a variant's new moves whenever they can.")
]
Campaign = Annotated[int, typer.Option(min=0, max=1000, help="Chain this many conflicts.")]
Chapter = Annotated[int, typer.Option(min=1, help="Conflicts in each chapter of a campaign.")]
WorkerCount = Annotated[int | None, typer.Option(min=1, max=61, help="Processes; else every core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster.")]


def with_own_settings(name: str, command: Command, without: Container[str] = ()) -> Command:
    """Put a flag for each of the games' own settings where a command has the parameter `own`."""
    usual = signature(command)
    settings = [each for each in own_settings(name) if each.keyword not in usual.parameters]

    @wraps(command)
    def with_flags(**given: Any) -> None:
        own = {each.keyword: each.read(given.pop(each.keyword)) for each in settings}
        command(own=own, **given)

    parameters: list[Parameter] = []
    for each in usual.parameters.values():
        if each.name == "own":
            parameters += map(_flag, settings)
        elif each.name not in without:
            parameters.append(each)
    with_flags.__signature__ = usual.replace(parameters=parameters)  # type: ignore[attr-defined]
    return with_flags


def _flag(setting: Setting[Any]) -> Parameter:
    name, metavar = f"--{setting.name}", "A,B,..." if setting.is_list else None
    spelt = f"{name}/--no-{setting.name}" if setting.is_flag else name
    option = typer.Option(spelt, help=setting.help, metavar=metavar)
    kind, default = (bool, setting.default) if setting.is_flag else (str | None, None)
    return Parameter(
        setting.keyword, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )
