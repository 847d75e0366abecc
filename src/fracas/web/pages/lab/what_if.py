"""The GM's question: what if another move had been made here, or another rule had held?"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request, Response

from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.lab.bots import loyal
from fracas.lab.reports.finding import LabError
from fracas.lab.review.moments import Moment, moments
from fracas.lab.wording import raised
from fracas.scenario.files import ScenarioError
from fracas.table.view import View
from fracas.web.middleware.auth import GmView
from fracas.web.middleware.disconnects import cancel_on_disconnect
from fracas.web.middleware.server_key import NEEDS_KEY
from fracas.web.pages import forms
from fracas.web.pages.lab import controls, playtest
from fracas.web.pages.lab.questions import Question
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")

_FIGHTS = 2_000
_LISTED = 60  # moves of each kind. Any other can be typed


@router.api_route("/what-if/{entry}", methods=["GET", "POST"], dependencies=NEEDS_KEY)
async def what_if(request: Request, view: GmView, entry: int) -> Response:
    moment, before = _moment(entry, view), view.log.state_after(entry - 1)
    sent = await request.form()
    form = {key: forms.text(sent, key) for key in sent}
    page = partial(
        table_page,
        "lab/what_if.html",
        view,
        moment=moment.step,
        moves=_other_moves(view.game, before, view.log[entry].line),
        rules=controls.rules_of(view.game, moment.state.options),
        form=form,
    )
    if request.method == "GET":
        return page(answer=None)
    try:
        question = _question(view, entry, form)._replace(text=await playtest.export_text(view))
        job = request.app.state.lab.run(playtest.answer_question, question)
        return page(answer=await cancel_on_disconnect(request, job))
    except (LabError, ScenarioError, Refusal) as fault:
        return page(str(fault), answer=None)


def _moment(entry: int, view: View) -> Moment:
    moment = next(moments(view.log, entry), None) if view.log.conflict_at(entry) else None
    if not moment or moment.step.entry != entry or moment.past:
        raise Refusal("not-found", "No conflict is running at that move. It may have been undone.")
    return moment


def _question(view: View, entry: int, form: controls.Form) -> Question:
    rules, made = controls.read_rules(view.game, form, "try"), view.log[entry]
    question = Question(analysis="compare", n=_FIGHTS, rules=rules, at=entry)
    tried = form.get("typed") or form.get("move")
    if not (tried or rules):
        raise LabError("Choose another move or another rule, to compare it with what was played.")
    if not (tried or view.log.ends_conflict(entry)):
        return question
    # After the last move there is nothing left for a rule to change, so that move is made again.
    line = f"{made.line} -- {made.narration}" if made.narration else made.line
    return question._replace(at=entry - 1, moves=(line, tried or line))


def _other_moves(game: Game[Any], state: State[Any], made: str) -> dict[str, dict[str, str]]:
    """Return the other moves that could have been made, as each mover's lines and their labels."""
    moves = {
        state.name(who): {line: words for line, words in _moves(game, state, who) if line != made}
        for who in game.due(state)
    }
    return {name: some for name, some in moves.items() if some}


def _moves(game: Game[Any], state: State[Any], who: Id) -> Iterator[tuple[str, str]]:
    for offer in loyal(game.prompt(state, who).offers):
        choices = {slot: each for slot, each in offer.choices.items() if slot not in offer.minor}
        for move in islice(offer._replace(choices=choices).moves(who), _LISTED):
            line = move.line(state)
            yield line, raised(line.removeprefix(f"{offer.head(state, who).rpartition(':')[0]}: "))
