"""The flags that the lab's commands share, and those that the games declare."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas.cli.commands.lab.output import progress
from fracas.cli.console import err, plain
from fracas.engine.model.game import Game
from fracas.engine.sheets.keys import BotName
from fracas.lab.menu import own_settings, read_settings
from fracas.lab.settings import LabSettings, Setting

if TYPE_CHECKING:
    from fracas.lab.simulation.trials import Plan
    from fracas.lab.simulation.workers import Workers

Command = Callable[..., Any]

Seconds = Annotated[float, typer.Option(min=0, help="After this long, give an estimate.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Html = Annotated[Path | None, typer.Option(help="Also write a report with plots, as one page.")]

# Given the game, the values of its own settings.
Own = Callable[[Game[Any]], dict[str, Any]]


@dataclass(frozen=True)
class Bots:
    """The flags of each command in which bots play many fights."""

    n: Annotated[
        int | None,
        typer.Option("-n", min=1, max=10**9, help="How many to play; else what suits the bots."),
    ] = None
    seed: Seed = 0
    bot: Annotated[
        BotName | None,
        typer.Option(help="How bots play; else sound, or random if a game has none."),
    ] = None
    npc_bot: Annotated[
        BotName | None, typer.Option(help="How the GM's characters play, if otherwise.")
    ] = None
    eager: Annotated[
        bool, typer.Option("--eager", help="Bots take a variant's new moves whenever they can.")
    ] = False
    campaign: Annotated[int, typer.Option(min=0, max=1000, help="Chain this many conflicts.")] = 0
    chapter: Annotated[
        int, typer.Option(min=1, help="Conflicts in each chapter of a campaign.")
    ] = 3
    workers: Annotated[
        int | None, typer.Option(min=1, max=61, help="Processes; else every core.")
    ] = None
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster.")
    ] = None

    @contextmanager
    def playing(
        self, game: Game[Any], own: Own, most: int, grid: Sequence[Mapping[str, str]] = ({},)
    ) -> Iterator[tuple["Plan", int, "Workers"]]:
        """Give the plan, the fights for each cell of a grid, and workers that show their progress.

        `most` is the default number of fights, for the quickest bots.
        """
        from fracas.lab.kits import kit_of
        from fracas.lab.simulation.trials import Plan
        from fracas.lab.simulation.workers import Workers

        kit = kit_of(game.name)
        plan = Plan(
            self.bot or kit.usual_bot,
            self.npc_bot,
            campaign=self.campaign,
            chapter=self.chapter,
            settings=LabSettings(seed=self.seed, **own(game)),
            new_moves="always" if self.eager else "if they pay",
        )
        varied = (cell.get(key) for cell in grid for key in ("bot", "npc-bot"))
        n = self.n or kit.usual_fights([plan.bot, plan.npc_bot, *varied], most)
        with progress(n * len(grid), kit.has_new_moves and not self.eager) as advance:
            yield plan, n, Workers(self.workers, self.scheduler, advance)


def spread(name: str, command: Command, without: Container[str] = ()) -> Command:
    """Put flags in the place of a command's parameters `bots` and `own`."""
    usual = signature(command)
    shared = signature(Bots).parameters if "bots" in usual.parameters else {}
    taken = {*usual.parameters, *shared}
    settings = [each for each in own_settings(name) if each.keyword not in taken]

    @wraps(command)
    def with_flags(**given: Any) -> None:
        typed = {each.name: given.pop(each.keyword) for each in settings}
        if shared:
            given["bots"] = Bots(**{flag: given.pop(flag) for flag in shared})
        command(own=partial(_read_own, name, typed), **given)

    parameters: list[Parameter] = []
    for each in usual.parameters.values():
        if each.name == "own":
            parameters += map(_flag, settings)
        elif each.name == "bots":
            parameters += (flag.replace(kind=each.kind) for flag in shared.values())
        elif each.name not in without:
            parameters.append(each)
    with_flags.__signature__ = usual.replace(parameters=parameters)  # type: ignore[attr-defined]
    return with_flags


def _read_own(
    command: str, typed: Mapping[str, str | bool | None], game: Game[Any]
) -> dict[str, Any]:
    """Read the game's own flags, and say which of those given are another game's."""
    values = read_settings(command, typed, game)
    for each in own_settings(command):
        if typed.get(each.name) is not None and each.keyword not in values:
            flag = f"--no-{each.name}" if typed[each.name] is False else f"--{each.name}"
            err.print(plain(f"{flag} is ignored: in {command}, it is not for {game.title}."))
    return values


def _flag(setting: Setting[Any]) -> Parameter:
    name, metavar = f"--{setting.name}", "A,B,..." if setting.is_list else None
    spelt = f"{name}/--no-{setting.name}" if setting.is_flag else name
    option = typer.Option(spelt, help=setting.help, metavar=metavar)
    kind = Annotated[(bool if setting.is_flag else str) | None, option]  # type: ignore[valid-type]
    return Parameter(setting.keyword, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
