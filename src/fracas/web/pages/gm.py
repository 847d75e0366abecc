"""The GM's forms. What they change is in the log, and all but a table's name can be undone."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from fracas.engine import shared_verbs
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.options import Options
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.sheets.kinds import Name, Text
from fracas.table.submit import Deferred, submit
from fracas.table.table import Change, Table
from fracas.table.view import View
from fracas.web.middleware.seated import GmView, host_of
from fracas.web.pages import edits, forms
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")

FieldsOf = Callable[[View], list[forms.Field]]


class _Sending:
    """A form as it was sent. It is read against the table only once the table is locked."""

    def __init__(self, request: Request, view: View, form: FormData, fields_of: FieldsOf) -> None:
        self._request, self._view, self._form, self._fields_of = request, view, form, fields_of
        self._id = forms.token_of_sending(str(request.url), form)
        self.why = forms.text(form, "why")
        self.touched = [field.name for field in self.fields(view) if field.is_touched]

    def fields(self, view: View) -> list[forms.Field]:
        return forms.filled(self._fields_of(view), self._form)

    def changes(self, view: View, but: Collection[str] = ()) -> dict[str, Any]:
        return edits.changes(field for field in self.fields(view) if field.name not in but)

    async def play(self, move: Deferred, step: str = "") -> None:
        def told(now: View) -> Move:
            return move(now)._replace(narration=Text().read(self.why))

        view = self._view
        await submit(host_of(self._request), view.id, view.seat, told, self._id + step)


async def _form_page(
    request: Request,
    view: View,
    template: str,
    fields_of: FieldsOf,
    save: Callable[[_Sending], Awaitable[None]],
    **values: Any,
) -> Response:
    """Show a form; or save it, and keep what was typed if that is refused."""
    if request.method == "GET":
        return table_page(template, view, fields=fields_of(view), **values)
    sent = _Sending(request, view, await request.form(), fields_of)
    try:
        await save(sent)
    except Refusal as refusal:
        view = view.renewed()
        fields = edits.redrawn(sent.fields(view))
        return table_page(template, view, str(refusal), fields=fields, why=sent.why, **values)
    return RedirectResponse(f"/t/{view.id}", 303)


@router.api_route("/add", methods=["GET", "POST"])
async def add(request: Request, view: GmView, npc: bool = True) -> Response:
    game = view.game
    keys = [k for k in game.keys.values() if k.suits(npc) and not k.in_play and k.name != "npc"]

    async def save(sent: _Sending) -> None:
        sheet = {"npc": npc, **sent.changes(view)}
        name = game.keys["name"].kind.read(sheet.pop("name", ""))
        await sent.play(lambda _: Move(GM, shared_verbs.add, {"name": name, "sheet": sheet}))

    fields = forms.new_sheet_fields(view, keys, npc)
    return await _form_page(request, view, "add.html", lambda _: fields, save, npc=npc)


def _sheet_fields(who: Id, view: View) -> list[forms.Field]:
    state, keys = view.state, list(view.game.keys.values())
    if who in state.voices():
        keys = [key for key in keys if key.in_play and key.of == "all"]
    elif who in [each.id for each in state.cast]:
        # `npc` goes last: it changes which of the other keys apply.
        keys = [key for key in keys if key.suits(state.characters[who].npc)]
        keys.sort(key=lambda key: key.name == "npc")
    else:
        raise Refusal("not-found", "There is no such character in the story.")
    return forms.sheet_fields(keys, state, who, view.secrets.get(who, ""))


@router.get("/sheet")
async def sheet_by_name(view: GmView, of: str) -> Response:
    """For links in pages that players get too, where an id would count the hidden."""
    for who in view.state.movers:
        if who != GM and view.state.name(who) == of:
            return RedirectResponse(f"/t/{view.id}/sheet/{who}", 303)
    raise Refusal("not-found", "There is no such character in the story.")


@router.api_route("/sheet/{who}", methods=["GET", "POST"])
async def sheet(request: Request, view: GmView, who: int) -> Response:
    retiring = "retire" in request.query_params
    if retiring and any(each.id == who and each.retired for each in view.state.characters):
        return RedirectResponse(f"/t/{view.id}", 303)  # a double tap

    async def save(sent: _Sending) -> None:
        def move(now: View) -> Move:
            if retiring:
                sent.changes(now, but=sent.touched)  # it may be somebody else's sheet by now
                return Move(GM, shared_verbs.retire, {"character": who})
            return Move(GM, view.game.set_verb, {"who_field_value": (who, sent.changes(now))})

        if retiring or sent.touched:
            await sent.play(move)

    return await _form_page(request, view, "sheet.html", partial(_sheet_fields, who), save, who=who)


def _option_fields(view: View) -> list[forms.Field]:
    return [forms.title_field(view.title), *forms.option_fields(view.state.options)]


def _stands_alone(sent: _Sending, view: View, option: str) -> bool:
    try:
        view.state.options.amended(sent.changes(view, but={*sent.touched} - {option}))
    except Refusal:
        return False
    return True


@router.api_route("/options", methods=["GET", "POST"])
async def options(request: Request, view: GmView) -> Response:
    async def save(sent: _Sending) -> None:
        rules = [name for name in sent.touched if name != forms.TITLE]
        # Of two options that bound one another, the one that can change alone goes first.
        rules.sort(key=lambda name: not _stands_alone(sent, view, name))

        def wanted(now: View, done: Collection[str]) -> tuple[str, Options]:
            """All that is still to do is checked, before any of it is done."""
            changed = sent.changes(now, but=done)
            title = Name().read(changed.pop(forms.TITLE, now.title) or now.game.title)
            options = now.state.options.amended(changed)
            now.game.checks.options(now.state, options)
            return title, options

        def ruling(place: int, now: View) -> Move:
            name, (_, options) = rules[place], wanted(now, rules[:place])
            return Move(GM, shared_verbs.rule, {"option_value": (name, options[name])})

        def renaming(table: Table) -> Change | None:
            return table.rename(wanted(View(table, view.seat), rules)[0])

        for place, name in enumerate(rules):
            await sent.play(partial(ruling, place), name)
        if forms.TITLE in sent.touched:
            await host_of(request).change(view.id, renaming)

    return await _form_page(request, view, "options.html", _option_fields, save)


@router.api_route("/delete", methods=["GET", "POST"])
async def delete(request: Request, view: GmView) -> Response:
    if request.method == "GET" or not forms.text(await request.form(), "sure"):
        return table_page("delete.html", view)
    await host_of(request).delete(view.id)
    return RedirectResponse("/", 303)
