"""The lab, for people who do not use a terminal; and its hints and warnings at a table."""

import asyncio
import base64
from collections.abc import Awaitable
from dataclasses import replace
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import ClientDisconnect

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.keys import BOTS, BotName
from fracas.lab import at_table
from fracas.lab.kits import analyse, kit_of
from fracas.lab.process import Interrupted, LabProcess
from fracas.lab.reports import files as reports
from fracas.lab.reports.finding import Asked, Finding, LabError
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.sweep import read_grid, sweep
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.plugins import games
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from fracas.scenario.writing import write_cast
from fracas.web.middleware.guard import LAB_FORM_BYTES
from fracas.web.middleware.keys import NEEDS_KEY
from fracas.web.middleware.seated import AsAnySeat, AsGm
from fracas.web.pages import forms
from fracas.web.pages.rendering import page
from fracas.web.threads import aside

router = APIRouter()

_EXACT_SECONDS = 15

T = TypeVar("T")


class Question(BaseModel):
    scenario: str = ""
    analysis: Literal["simulate", "sweep", "odds", "solve", "audit"] = "simulate"
    n: int = Field(default=2000, ge=1, le=limits.LAB_FIGHTS)
    bot: BotName = "cautious"
    campaign: int = Field(default=0, ge=0, le=50)
    vary: str = "opposition=6..14"
    skill: str = ""
    exhaust: bool = False


def answer(question: Question) -> tuple[Finding, list[tuple[str, str]], dict[str, bytes]]:
    """The finding, its charts, and files to keep. It runs in the process."""
    scenario = parse_scenario(question.scenario.encode(errors="replace"))
    asked = Asked(_EXACT_SECONDS, exhaust=question.exhaust, skill=question.skill or None)
    plan, files = Plan(question.bot, campaign=question.campaign, asked=asked), {}
    if question.analysis == "simulate":
        finding = simulate(scenario, plan, question.n, Workers(1))
    elif question.analysis == "sweep":
        grid = read_grid([line for line in question.vary.splitlines() if line.strip()])
        finding = sweep(scenario, plan, grid, question.n, Workers(1))
        files["sweep.csv"] = reports.as_csv(finding)
    else:
        finding = analyse(question.analysis, play_script(scenario.seeded(0)).whole().log, asked)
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
        "kits": {name: kit_of(name) for name in games()},
    } | values
    return page("lab.html", status, asked=question, error=error, **values)


@router.get("/lab", dependencies=NEEDS_KEY)
async def lab(scenario: str = "creature") -> Response:
    example = bundled().get(scenario) or next(iter(bundled().values()))
    return _lab(Question(scenario=example.text).model_dump())


@router.get("/t/{table_id}/lab", dependencies=NEEDS_KEY)
async def lab_for_table(visit: AsGm) -> Response:
    cast = await aside(visit.table, lambda table: write_cast(table.game, table.state, {}))
    return _lab(Question(scenario=cast).model_dump())


@router.post("/lab", dependencies=NEEDS_KEY)
async def ask(request: Request) -> Response:
    form = await request.form(max_part_size=LAB_FORM_BYTES)
    sent = {key: forms.text(form, key) for key in Question.model_fields if key in form}
    typed = Question().model_dump() | sent
    if len(sent.get("scenario", "").encode(errors="replace")) > limits.FILE_BYTES:
        return _lab(typed, f"The scenario is over the limit of {limits.FILE_BYTES:,} bytes.", 413)
    process: LabProcess = request.app.state.lab
    try:
        job = process.run(answer, Question.model_validate(sent))
        finding, images, files = await _while_wanted(request, job)
    except ValidationError as fault:
        first = fault.errors()[0]
        return _lab(typed, f"{first['loc'][0]}: {first['msg']}.", 422)
    except Interrupted as fault:
        return _lab(typed, str(fault), 503)
    except (LabError, Refusal) as fault:
        return _lab(typed, str(fault), 422)
    links = {name: base64.b64encode(data).decode() for name, data in files.items()}
    return _lab(typed, finding=finding, images=images, files=links)


@router.post("/t/{table_id}/hint")
async def hint(request: Request, visit: AsAnySeat, who: Annotated[int, Form()]) -> list[str]:
    table = visit.table
    if not table.moves_for(visit.seat, who) or not (visit.is_gm or table.state.options.hints):
        raise Refusal("not-your-seat", "Hints are for your own moves, if the GM allows them.")
    return await _aside(request, at_table.hint, table.game.name, table.state, who)


@router.post("/t/{table_id}/danger")
async def danger(request: Request, visit: AsGm, line: Annotated[str, Form()]) -> list[str]:
    table = visit.table
    move = table.read(visit.seat, line)
    if move.verb not in kit_of(table.game.name).staging:
        return []
    return await _aside(
        request, at_table.danger, table.game.name, table.state, move.line(table.state)
    )


async def _aside(request: Request, job: object, *arguments: object) -> list[str]:
    process = request.app.state.table_lab
    try:
        said: list[str] = await _while_wanted(request, process.run(job, *arguments))
    except LabError as fault:
        return [str(fault)]
    return said


async def _while_wanted(request: Request, work: Awaitable[T]) -> T:
    """Drop the work if its asker leaves, so that the next in line need not wait for it."""
    # The body has been read, so all that is left to receive is the end of the connection.
    job, gone = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((job, gone), return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            raise ClientDisconnect
        return job.result()
    except asyncio.CancelledError:  # the server is stopping, and there is just time to say so
        raise Interrupted from None
    finally:
        job.cancel()
        gone.cancel()
