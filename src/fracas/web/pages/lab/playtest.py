"""The lab, for people who do not use a terminal."""

import base64

from fastapi import APIRouter, Request, Response

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.lab import menu
from fracas.lab.kits import kit_of
from fracas.lab.process import Interrupted
from fracas.lab.reports.finding import LabError
from fracas.plugins import find_game
from fracas.scenario.bundled import bundled
from fracas.scenario.files import ScenarioError
from fracas.scenario.writing import write_cast
from fracas.slices import in_slices
from fracas.table.export.as_scenario import scenario_or_export
from fracas.table.export.files import export_pieces
from fracas.table.view import View
from fracas.web.middleware.auth import GmView
from fracas.web.middleware.disconnects import cancel_on_disconnect
from fracas.web.middleware.guard import LAB_FORM_BYTES
from fracas.web.middleware.server_key import NEEDS_KEY
from fracas.web.pages import forms
from fracas.web.pages.lab import controls
from fracas.web.pages.lab.controls import Form
from fracas.web.pages.lab.questions import Answer, Question, answer
from fracas.web.pages.rendering import page

router = APIRouter()


def answer_form(form: Form) -> Answer:
    """Answer the lab's form.

    This runs in the lab's process, since it must read the scenario to know which game's controls
    count.
    """
    text = form["scenario"].encode(errors="replace")
    scenario = scenario_or_export(text)
    if variant := form.get(f"variant:{scenario.game.name}", ""):
        scenario = scenario_or_export(text, find_game(variant).name)
    question = controls.read_question(scenario.game, form)
    return answer(scenario, question._replace(as_variant=bool(variant)))


def answer_question(question: Question) -> Answer:
    return answer(scenario_or_export(question.text.encode()), question)


def _lab(form: Form, error: str = "", status: int = 200, **values: object) -> Response:
    values = {
        "answer": None,
        "faulty_line": None,
        "scenarios": bundled().values(),
        "menus": menu.menus(),
        "analyses": menu.analyses(),
        "variants_of": menu.variants_of,
        "controls": controls,
        "kit_of": kit_of,
    } | values
    return page(
        "lab/lab.html", status, form=controls.defaults() | dict(form), error=error, **values
    )


@router.get("/lab", dependencies=NEEDS_KEY)
async def lab(scenario: str = "") -> Response:
    names = (scenario, *(each.example for each in menu.menus()), *bundled())
    return _lab({"scenario": next((bundled()[n].text for n in names if n in bundled()), "")})


@router.get("/t/{table_id}/lab", dependencies=NEEDS_KEY)
async def lab_for_table(view: GmView, at: int | None = None) -> Response:
    """Open the lab on a table's cast. With `at`, open it on the table's play up to that entry."""
    if at is not None:
        return _lab({"scenario": await export_text(view), "analysis": "compare", "at": str(at)})
    cast = await in_slices(view.id, write_cast(view.game, view.state, {}, view.papers))
    return _lab({"scenario": "".join(cast)})


async def export_text(view: View) -> str:
    """Export a table for the lab, without secrets or pictures."""
    if view.unfiltered.log.size > limits.LAB_LOG_BYTES:
        why = "This table’s log is too long for the lab’s pages."
        raise Refusal("too-large", f"{why} The GM can export it, and use `fracas compare`.")
    return b"".join(await in_slices(view.id, export_pieces(view.log.snapshot(), {}))).decode()


@router.post("/lab", dependencies=NEEDS_KEY)
async def ask(request: Request) -> Response:
    sent = await request.form(max_part_size=LAB_FORM_BYTES)
    form = controls.defaults() | {key: forms.text(sent, key) for key in sent}
    pasted = sent.get("scenario")  # whole: indents and line numbers count
    form["scenario"] = pasted.replace("\r\n", "\n") if isinstance(pasted, str) else ""
    if len(form["scenario"].encode(errors="replace")) > limits.FILE_BYTES:
        over = f"The scenario is over the limit of {limits.FILE_BYTES:,} bytes."
        return _lab(form, f"{over} The command line takes a larger export.", 413)
    try:
        found: Answer = await cancel_on_disconnect(
            request, request.app.state.lab.run(answer_form, form)
        )
    except Interrupted as fault:
        return _lab(form, str(fault), 503)
    except ScenarioError as fault:
        return _lab(form, str(fault), 422, faulty_line=fault.line)
    except (LabError, Refusal) as fault:
        return _lab(form, str(fault), 422)
    links = {name: base64.b64encode(data).decode() for name, data in found.files.items()}
    return _lab(form, answer=found, files=links)
