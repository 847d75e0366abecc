"""The GM's pages that change a table's options, and that delete it."""

from collections.abc import Collection
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine import shared_verbs
from fracas.engine.campaign import premise
from fracas.engine.model.ids import GM
from fracas.engine.model.options import Options
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.sheets.kinds import Name, Text, inside
from fracas.table.table import Change, Table
from fracas.table.view import View
from fracas.web.middleware.auth import GmView, host_of
from fracas.web.pages import forms
from fracas.web.pages.form_submission import Submission, form_page
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")


def _option_fields(view: View) -> list[forms.Field]:
    title, options = forms.title_field(view.title), forms.option_fields(view.state.options)
    return [title, *forms.premise_fields(view), *options]


def _stands_alone(sent: Submission, view: View, option: str) -> bool:
    try:
        view.state.options.amended(sent.changes(view, but={*sent.touched} - {option}))
    except Refusal:
        return False
    return True


@router.api_route("/options", methods=["GET", "POST"])
async def options(request: Request, view: GmView) -> Response:
    async def save(sent: Submission) -> None:
        rules = [name for name in sent.touched if name in view.state.options.declared()]
        examples = [name for name in sent.touched if name.startswith(forms.EXAMPLES)]
        # Of two options that bound one another, the one that can change alone goes first.
        rules.sort(key=lambda name: not _stands_alone(sent, view, name))

        def check_remaining(now: View, done: Collection[str]) -> tuple[str, Options]:
            """Check every change that is not `done` yet, and return the new title and options."""
            changed = sent.changes(now, but=done)
            title = Name().read(changed.pop(forms.TITLE, now.title) or now.game.title)
            for name in examples:
                with inside(name, name):
                    premise.EXAMPLES.read(changed.pop(name, ()))
            with inside(forms.PITCH, forms.PITCH):
                Text().read(changed.pop(forms.PITCH, ""))
            options = now.state.options.amended(changed)
            now.game.checks.options(now.state, options)
            return title, options

        def rule_move(place: int, now: View) -> Move:
            name, (_, options) = rules[place], check_remaining(now, rules[:place])
            return Move(GM, shared_verbs.rule, {"option_value": (name, options[name])})

        def examples_move(now: View) -> Move:
            check_remaining(now, rules)
            typed = sent.changes(now, but=rules)
            lists = {name.removeprefix(forms.EXAMPLES): typed[name] for name in examples}
            return Move(GM, premise.suggest, {"examples": lists})

        def pitch_move(now: View) -> Move:
            check_remaining(now, [*rules, *examples])
            text = sent.changes(now, but=[*rules, *examples])[forms.PITCH]
            return Move(GM, premise.pitch, narration=Text().read(text))

        def rename(table: Table) -> Change | None:
            return table.rename(
                check_remaining(View(table, view.seat), [*rules, *examples, forms.PITCH])[0]
            )

        for place, name in enumerate(rules):
            await sent.play(partial(rule_move, place), name)
        if examples:
            await sent.play(examples_move, forms.EXAMPLES)
        if forms.PITCH in sent.touched:
            await sent.play(pitch_move, forms.PITCH)
        if forms.TITLE in sent.touched:
            await host_of(request).change(view.id, rename)

    return await form_page(request, view, "table/options.html", _option_fields, save)


@router.api_route("/delete", methods=["GET", "POST"])
async def delete(request: Request, view: GmView) -> Response:
    if request.method == "GET" or not forms.text(await request.form(), "sure"):
        return table_page("table/delete.html", view)
    await host_of(request).delete(view.id)
    return RedirectResponse("/", 303)
