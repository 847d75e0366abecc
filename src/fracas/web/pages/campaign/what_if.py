"""The GM's question: what if, from this move, under that rule?"""

from functools import partial

from fastapi import APIRouter, Request, Response

from fracas.engine.model.refusal import Refusal
from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import LabError
from fracas.lab.review.moments import Moment, moments
from fracas.scenario.files import ScenarioError
from fracas.table.view import View
from fracas.web.middleware.keys import NEEDS_KEY
from fracas.web.middleware.seated import GmView
from fracas.web.middleware.waiting import while_wanted
from fracas.web.pages import forms, lab
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")

_FIGHTS = 1_000


@router.api_route("/what-if/{entry}", methods=["GET", "POST"], dependencies=NEEDS_KEY)
async def what_if(request: Request, view: GmView, entry: int) -> Response:
    moment = _moment(entry, view)
    options = moment.state.options
    rules = [f for f in forms.option_fields(options) if not options.declared()[f.name].of_table]
    fields = forms.filled(rules, await request.form())
    page = partial(table_page, "campaign/what_if.html", view, moment=moment.step, fields=fields)
    if request.method == "GET":
        return page(finding=None)
    changes = [_as_rule(field) for field in fields if field.value != field.now]
    if not changes:
        return page("Change at least one rule, to compare it with the table’s.", finding=None)
    question = lab.Question(
        scenario=await lab.export_text(view),
        analysis="compare",
        at=entry,
        rules="\n".join(changes),
        n=kit_of(view.game.name).usual_fights((), _FIGHTS),
    )
    try:
        job = request.app.state.lab.run(lab.answer, question)
        finding, images, _ = await while_wanted(request, job)
    except (LabError, ScenarioError, Refusal) as fault:
        return page(str(fault), finding=None)
    return page(finding=finding, images=images)


def _moment(entry: int, view: View) -> Moment:
    span = view.log.conflict_at(entry)
    moment = next(moments(view.log, entry), None) if span else None
    if not moment or moment.step.entry != entry or moment.past or view.log.ends_conflict(entry):
        raise Refusal("not-found", "No conflict is running at that move. It may have been undone.")
    return moment


def _as_rule(field: forms.Field) -> str:
    value = ", ".join(field.value) or "none" if isinstance(field.value, list) else field.value
    return f"{field.name}={' '.join(value.split())}"
