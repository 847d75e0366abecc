"""The lab, for people who do not use a terminal."""

import base64
from dataclasses import replace

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, ValidationError

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.keys import BOTS, BotName
from fracas.lab import menu
from fracas.lab.kits import kit_of
from fracas.lab.process import Interrupted, LabProcess
from fracas.lab.reports import files as reports
from fracas.lab.reports.commands import about, command_line
from fracas.lab.reports.finding import Finding, LabError, Source
from fracas.lab.review.report import review
from fracas.lab.settings import SECONDS, LabSettings
from fracas.lab.simulation.compare import compare
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.starts import analysed
from fracas.lab.simulation.sweep import read_grid, sweep
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.amending import read_rules, up_to, with_rules
from fracas.scenario.bundled import bundled
from fracas.scenario.files import ScenarioError
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario
from fracas.scenario.writing import write_cast
from fracas.slices import in_slices
from fracas.table.export.as_scenario import scenario_or_export
from fracas.table.export.files import export_pieces
from fracas.table.view import View
from fracas.web.middleware.guard import LAB_FORM_BYTES
from fracas.web.middleware.keys import NEEDS_KEY
from fracas.web.middleware.seated import GmView
from fracas.web.middleware.waiting import while_wanted
from fracas.web.pages import forms
from fracas.web.pages.rendering import page

router = APIRouter()

_EXACT_SECONDS, _REVIEW_SECONDS = 15, 60
_BY_BOTS = ("simulate", "compare", "sweep")


class Question(BaseModel):
    scenario: str = ""
    analysis: str = "simulate"
    n: int = Field(default=2000, ge=1, le=limits.LAB_FIGHTS)
    bot: BotName | None = None
    campaign: int = Field(default=0, ge=0, le=50)
    vary: str = ""
    target: str = ""
    rules: str = ""
    at: int | None = None
    own: dict[str, str] = {}  # the games' own settings, as typed

    @property
    def is_review(self) -> bool:
        """That is of all that was played, under the rules as they were."""
        return self.analysis == "review"

    @classmethod
    def about(cls, game: str, scenario: str) -> "Question":
        return cls(scenario=scenario, bot=kit_of(game).usual_bot, vary=menu.menu_of(game).vary)


def answer(question: Question) -> tuple[Finding, list[tuple[str, str]], dict[str, bytes]]:
    """The finding, its charts, and files to keep. It runs in the process."""
    data, files = question.scenario.encode(errors="replace"), {}
    scenario = up_to(scenario_or_export(data), None if question.is_review else question.at)
    question = question.model_copy(
        update={"bot": question.bot or kit_of(scenario.game.name).usual_bot}
    )
    finding = _find(question, scenario)
    file = next((each.name for each in bundled().values() if each.text == question.scenario), "")
    if not file:
        files[file := "export.json" if scenario.history else "scenario.yaml"] = data
    if question.analysis == "sweep":
        files["sweep.csv"] = reports.as_csv(finding)
    command = command_line(question.analysis, file, _flags(question))
    source = Source(about(scenario, file), command, "" if scenario.history else question.scenario)
    sentences = [*map(str, scenario.warnings), *finding.sentences]
    finding = replace(finding, sentences=sentences, source=source)
    images = reports.images(finding)
    return finding, images, files | {"report.html": reports.as_html(finding, images)}


def _find(question: Question, scenario: Scenario) -> Finding:
    if question.is_review:
        return review(play_script(scenario.seeded(0)).whole().log, _REVIEW_SECONDS)
    own = {
        each.keyword: each.read(question.own.get(each.name) or None)
        for each in menu.own_settings(question.analysis)
    }
    settings = LabSettings(SECONDS if question.analysis in _BY_BOTS else _EXACT_SECONDS, **own)
    plan = Plan(str(question.bot), campaign=question.campaign, settings=settings)
    rules = read_rules(scenario, _lines(question.rules))
    if question.analysis == "compare":
        return compare(scenario, rules, plan, question.n, Workers(1))
    scenario = with_rules(scenario, rules)
    if question.analysis == "simulate":
        return simulate(scenario, plan, question.n, Workers(1))
    if question.analysis == "sweep":
        grid = read_grid(_lines(question.vary))
        return sweep(scenario, plan, grid, question.n, Workers(1), question.target)
    return analysed(question.analysis, scenario, settings)


def _flags(question: Question) -> dict[str, object]:
    """The same question, on the command line."""
    if question.is_review:
        return {"--seconds": _REVIEW_SECONDS}
    flags: dict[str, object] = {"--rule": _lines(question.rules), "--at": question.at}
    if question.analysis == "sweep":
        flags |= {"--vary": _lines(question.vary), "--target": question.target or None}
    if question.analysis in _BY_BOTS:
        flags |= {"-n": question.n, "--bot": question.bot, "--campaign": question.campaign or None}
    elif menu.analyses()[question.analysis].timed:
        flags["--seconds"] = _EXACT_SECONDS
    for each in menu.own_settings(question.analysis):
        flags |= each.as_flags(question.own.get(each.name) or None)
    return flags


def _lines(typed: str) -> list[str]:
    return [line.strip() for line in typed.splitlines() if line.strip()]


def _lab(
    question: dict[str, object], error: str = "", status: int = 200, **values: object
) -> Response:
    values = {
        "finding": None,
        "faulty_line": None,
        "scenarios": bundled().values(),
        "bots": BOTS,
        "menus": menu.menus(),
        "analyses": menu.analyses(),
        "own_settings": menu.own_settings(),
    } | values
    return page("lab.html", status, question=question, error=error, **values)


@router.get("/lab", dependencies=NEEDS_KEY)
async def lab(scenario: str = "") -> Response:
    for name in (scenario, *(each.example for each in menu.menus()), *bundled()):
        if example := bundled().get(name):
            return _lab(Question.about(example.scenario.game.name, example.text).model_dump())
    return _lab(Question().model_dump())


@router.get("/t/{table_id}/lab", dependencies=NEEDS_KEY)
async def lab_for_table(view: GmView, at: int | None = None) -> Response:
    """The table's cast; or with `at` its play, to ask what a rule would do from that entry."""
    if at is not None:
        export = await export_text(view)
        what_if = {"analysis": "compare", "at": at}
        return _lab(Question.about(view.game.name, export).model_dump() | what_if)
    cast = await in_slices(view.id, write_cast(view.game, view.state, {}, view.papers))
    return _lab(Question.about(view.game.name, "".join(cast)).model_dump())


async def export_text(view: View) -> str:
    """A table's play, as a question holds it: without secrets or pictures."""
    return b"".join(await in_slices(view.id, export_pieces(view.log.snapshot(), {}))).decode()


@router.post("/lab", dependencies=NEEDS_KEY)
async def ask(request: Request) -> Response:
    form = await request.form(max_part_size=LAB_FORM_BYTES)
    sent = {key: forms.text(form, key) for key in Question.model_fields if key in form}
    if isinstance(pasted := form.get("scenario"), str):  # whole: indents and line numbers count
        sent["scenario"] = pasted.replace("\r\n", "\n")
    if not sent.get("at"):
        sent.pop("at", None)
    own = {each.name: forms.text(form, each.name) for each in menu.own_settings()}
    typed = Question().model_dump() | sent | {"own": own}
    if len(sent.get("scenario", "").encode(errors="replace")) > limits.FILE_BYTES:
        over = f"The scenario is over the limit of {limits.FILE_BYTES:,} bytes."
        return _lab(typed, f"{over} The command line takes a larger export.", 413)
    process: LabProcess = request.app.state.lab
    try:
        job = process.run(answer, Question.model_validate(sent | {"own": own}))
        finding, images, files = await while_wanted(request, job)
    except ValidationError as fault:
        first = fault.errors()[0]
        return _lab(typed, f"{first['loc'][0]}: {first['msg']}.", 422)
    except Interrupted as fault:
        return _lab(typed, str(fault), 503)
    except ScenarioError as fault:
        return _lab(typed, str(fault), 422, faulty_line=fault.line)
    except (LabError, Refusal) as fault:
        return _lab(typed, str(fault), 422)
    links = {name: base64.b64encode(data).decode() for name, data in files.items()}
    return _lab(typed, finding=finding, images=images, files=links)
