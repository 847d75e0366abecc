"""A question from one of the server's pages, and its answer. It runs in the lab's process."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePath
from time import monotonic
from typing import NamedTuple

from fracas.lab import menu
from fracas.lab.kits import kit_of
from fracas.lab.reports import files as reports
from fracas.lab.reports.commands import about, command_line
from fracas.lab.reports.finding import Finding, Source
from fracas.lab.review.report import review
from fracas.lab.settings import SECONDS, LabSettings
from fracas.lab.simulation.compare import Change, compare, compare_moves
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.starts import analysed
from fracas.lab.simulation.sweep import read_grid, sweep
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.plugins import typed_as
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario
from fracas.scenario.what_if import read_rules, up_to, with_rules

BY_BOTS = ("simulate", "compare", "sweep")
_FIRST_FIGHTS = 10  # they show how many more will fit


class Question(NamedTuple):
    text: str = ""  # of the scenario or the export
    analysis: str = "simulate"
    n: int = 5_000  # at most
    seconds: int = 8
    bot: str = ""
    eager: bool = False  # bots take a variant's new moves whenever they can
    campaign: int = 0
    vary: tuple[str, ...] = ()
    target: str = ""
    rules: tuple[str, ...] = ()
    moves: tuple[str, str] | None = None  # to compare: the one that was made, and another
    at: int | None = None
    own: Mapping[str, str] = {}  # the game's own settings, as typed
    as_variant: bool = False  # the scenario is played as a variant that it does not name

    @property
    def is_review(self) -> bool:
        """Whether this asks for a review, which covers all that was played and changes no rule."""
        return self.analysis == "review"


class Answer(NamedTuple):
    finding: Finding
    images: list[tuple[str, str]]
    files: Mapping[str, bytes]  # to keep, by name
    warnings: list[str]  # about the scenario
    advises_eager: bool  # eager bots would try a move that these never chose


def answer(scenario: Scenario, question: Question) -> Answer:
    scenario = up_to(scenario, question.at)
    question = question._replace(bot=question.bot or kit_of(scenario.game.name).usual_bot)
    if question.analysis in BY_BOTS:
        # Bots rehearse a variant's new moves once, which must not count as the time of a fight.
        if kit_of(scenario.game.name).has_new_moves:
            _find(scenario, question._replace(n=1))
        finding, n = _within_time(lambda n: _find(scenario, question._replace(n=n)), question)
        question = question._replace(n=n)
    else:
        finding = _find(scenario, question)
    images, files = reports.images(finding), {}
    if not question.moves:  # no command asks that, so it has no report
        file = next((each.name for each in bundled().values() if each.text == question.text), "")
        file = file or ("export.json" if scenario.history else "scenario.yaml")
        command = command_line(
            question.analysis, file, _game_flags(scenario, question) | _flags(question)
        )
        source = Source(about(scenario, file), command, "" if scenario.history else question.text)
        files["report.html"] = reports.as_html(replace(finding, source=source), images)
    if question.analysis == "sweep":
        files["sweep.csv"] = reports.as_csv(finding)
    advises_eager = (
        finding.has_declined_moves and question.analysis in BY_BOTS and not question.eager
    )
    return Answer(finding, images, files, [*map(str, scenario.warnings)], advises_eager)


def _within_time(play: Callable[[int], Finding], question: Question) -> tuple[Finding, int]:
    """Play a few fights, and then again with as many as the time that is left seems to allow."""
    deadline, n = monotonic() + question.seconds, min(question.n, _FIRST_FIGHTS)
    while True:
        began = monotonic()
        finding = play(n)
        fit = int(n * (deadline - monotonic()) / max(monotonic() - began, 1e-6))
        more = min(question.n, fit - fit % 10 ** max(0, len(str(fit)) - 2))
        if more <= n or (more < 1.5 * n and more < question.n):
            break
        n = more
    if n < question.n:
        cut = f"There was time for {n:,} of the {question.n:,} in {question.seconds} seconds."
        finding = replace(finding, sentences=[*finding.sentences, cut])
    return finding, n


def _find(scenario: Scenario, question: Question) -> Finding:
    if question.is_review:
        return review(play_script(scenario.seeded(0)).whole().log, question.seconds)
    own = menu.read_settings(question.analysis, question.own, scenario.game)
    settings = LabSettings(SECONDS if question.analysis in BY_BOTS else question.seconds, **own)
    plan = Plan(question.bot, campaign=question.campaign, settings=settings)
    if question.eager:
        plan = replace(plan, new_moves="always")
    rules = read_rules(scenario, question.rules)
    if question.moves:
        return compare_moves(scenario, rules, question.moves, plan, question.n)
    if question.analysis == "compare":
        change = Change(rules, against=scenario.game.base if question.as_variant else None)
        return compare(scenario, change, plan, question.n, Workers(1))
    scenario = with_rules(scenario, rules)
    if question.analysis == "simulate":
        return simulate(scenario, plan, question.n, Workers(1))
    if question.analysis == "sweep":
        grid = read_grid(question.vary)
        return sweep(scenario, plan, grid, question.n, Workers(1), question.target)
    return analysed(question.analysis, scenario, settings)


def _game_flags(scenario: Scenario, question: Question) -> dict[str, object]:
    """Return the command's flags that name the game. A game's file is given without its folder."""
    game = scenario.game
    if not (question.as_variant or typed_as(game) != game.name):
        return {}
    flags: dict[str, object] = {"--game": PurePath(typed_as(game)).name}
    if question.analysis == "compare" and question.rules and not question.as_variant:
        flags["--against"] = game.name
    return flags


def _flags(question: Question) -> dict[str, object]:
    """Return the flags that ask the same question on the command line."""
    if question.is_review:
        return {"--seconds": question.seconds}
    flags: dict[str, object] = {"--rule": question.rules, "--at": question.at}
    if question.analysis == "sweep":
        flags |= {"--vary": question.vary, "--target": question.target or None}
    if question.analysis in BY_BOTS:
        flags |= {"-n": question.n, "--bot": question.bot, "--campaign": question.campaign or None}
        flags["--eager"] = question.eager or None
    elif menu.analyses()[question.analysis].timed:
        flags["--seconds"] = question.seconds
    for each in menu.own_settings(question.analysis):
        if (typed := question.own.get(each.name)) and each.read(typed) != each.default:
            flags[f"--{each.name}"] = each.read(typed) if each.is_flag else typed
    return flags
