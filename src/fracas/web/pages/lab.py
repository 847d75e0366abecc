"""The lab, for people who do not use a terminal."""

import base64
from dataclasses import replace

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, ValidationError

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.keys import BOTS, BotName
from fracas.lab import menu
from fracas.lab.kits import analyse, kit_of
from fracas.lab.process import Interrupted, LabProcess
from fracas.lab.reports import files as reports
from fracas.lab.reports.finding import Finding, LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.sweep import read_grid, sweep
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from fracas.scenario.writing import write_cast
from fracas.web.middleware.guard import LAB_FORM_BYTES
from fracas.web.middleware.keys import NEEDS_KEY
from fracas.web.middleware.seated import GmView
from fracas.web.middleware.waiting import while_wanted
from fracas.web.pages import forms
from fracas.web.pages.rendering import page
from fracas.web.threads import in_thread

router = APIRouter()

_EXACT_SECONDS = 15


class Question(BaseModel):
    scenario: str = ""
    analysis: str = "simulate"
    n: int = Field(default=2000, ge=1, le=limits.LAB_FIGHTS)
    bot: BotName | None = None
    campaign: int = Field(default=0, ge=0, le=50)
    vary: str = ""
    own: dict[str, str] = {}  # the games' own settings, as typed

    @classmethod
    def about(cls, game: str, scenario: str) -> "Question":
        return cls(scenario=scenario, bot=kit_of(game).usual_bot, vary=menu.menu_of(game).vary)


def answer(question: Question) -> tuple[Finding, list[tuple[str, str]], dict[str, bytes]]:
    """The finding, its charts, and files to keep. It runs in the process."""
    scenario = parse_scenario(question.scenario.encode(errors="replace"))
    own = {
        each.keyword: each.read(question.own.get(each.name) or None)
        for each in menu.own_settings(question.analysis)
    }
    settings = LabSettings(_EXACT_SECONDS, **own)
    bot = question.bot or kit_of(scenario.game.name).usual_bot
    plan, files = Plan(bot, campaign=question.campaign, settings=settings), {}
    if question.analysis == "simulate":
        finding = simulate(scenario, plan, question.n, Workers(1))
    elif question.analysis == "sweep":
        grid = read_grid([line for line in question.vary.splitlines() if line.strip()])
        finding = sweep(scenario, plan, grid, question.n, Workers(1))
        files["sweep.csv"] = reports.as_csv(finding)
    else:
        finding = analyse(question.analysis, play_script(scenario.seeded(0)).whole().log, settings)
    finding = replace(finding, sentences=[*map(str, scenario.warnings), *finding.sentences])
    images = reports.images(finding)
    return finding, images, files | {"report.html": reports.as_html(finding, images)}


def _lab(
    question: dict[str, object], error: str = "", status: int = 200, **values: object
) -> Response:
    values = {
        "finding": None,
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
async def lab_for_table(view: GmView) -> Response:
    cast = await in_thread(view, lambda still: write_cast(still.game, still.state, {}))
    return _lab(Question.about(view.game.name, cast).model_dump())


@router.post("/lab", dependencies=NEEDS_KEY)
async def ask(request: Request) -> Response:
    form = await request.form(max_part_size=LAB_FORM_BYTES)
    sent = {key: forms.text(form, key) for key in Question.model_fields if key in form}
    own = {each.name: forms.text(form, each.name) for each in menu.own_settings()}
    typed = Question().model_dump() | sent | {"own": own}
    if len(sent.get("scenario", "").encode(errors="replace")) > limits.FILE_BYTES:
        return _lab(typed, f"The scenario is over the limit of {limits.FILE_BYTES:,} bytes.", 413)
    process: LabProcess = request.app.state.lab
    try:
        job = process.run(answer, Question.model_validate(sent | {"own": own}))
        finding, images, files = await while_wanted(request, job)
    except ValidationError as fault:
        first = fault.errors()[0]
        return _lab(typed, f"{first['loc'][0]}: {first['msg']}.", 422)
    except Interrupted as fault:
        return _lab(typed, str(fault), 503)
    except (LabError, Refusal) as fault:
        return _lab(typed, str(fault), 422)
    links = {name: base64.b64encode(data).decode() for name, data in files.items()}
    return _lab(typed, finding=finding, images=images, files=links)
