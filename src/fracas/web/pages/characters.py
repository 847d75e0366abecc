"""The forms for a character: the GM's to add or overrule one, and a player's for their own."""

from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from fracas.engine import shared_verbs
from fracas.engine.campaign import drafts, premise
from fracas.engine.model.budget import Allowance
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.table.pictures.album import add_picture
from fracas.table.view import View
from fracas.web.middleware.auth import AnyView, GmView, host_of
from fracas.web.pages import forms
from fracas.web.pages.form_submission import Submission, form_page
from fracas.web.pages.rendering import redirect_after_save, table_page, templates

router = APIRouter(prefix="/t/{table_id}")


def _standing(view: View, fields: list[forms.Field]) -> list[Allowance]:
    """Add up what a draft's form spends of the budget, without the fields that cannot be read."""
    state = forms.blank_state(view)
    for field in fields:
        with suppress(Refusal):
            sheet = drafts.with_changes(view.game, state, 0, {field.name: field.value})
            state = state.with_sheet(sheet)
    return state.options.standing(state.characters[0])


templates.globals |= {
    "standing": _standing,
    "examples_at": premise.examples_at,
    "why_locked": drafts.why_locked,
}


@router.post("/budget")
async def budget(request: Request, view: AnyView) -> Response:
    """Draw the budget for a draft's form, as it is being filled in."""
    blank = forms.draft_fields(view.game, forms.blank_state(view), 0)
    return table_page(
        "characters/budget.html", view, fields=forms.filled(blank, await request.form())
    )


async def save_portrait(request: Request, view: View, who: Id, form: FormData) -> Response | None:
    """Save the portrait on a sheet's form.

    Return a page only if there is a refusal or a warning.
    """
    view, warnings = view.renewed(), list[str]()
    try:
        if who >= 0 and (sent := forms.file(form, "portrait")):
            _, warnings = await add_picture(host_of(request), view, view.state.name(who), sent)
    except Refusal as refusal:
        error = f"The sheet is saved, but not the picture. {refusal}"
        if view.is_gm:
            return table_page(
                "characters/edit_as_gm.html", view, error, fields=_sheet_fields(who, view), who=who
            )
        return table_page(
            "characters/edit_own.html", view, error, fields=_own_fields(who, view), who=who
        )
    return redirect_after_save(f"/t/{view.id}", warnings) if warnings else None


def _named(view: View, name: str) -> Id:
    """Find one of this seat's characters by name.

    Links use names, since an id would show how many are hidden.
    """
    for who in view.movers:
        if who != GM and view.state.name(who) == name:
            return who
    if view.is_gm:
        raise Refusal("not-found", "There is no such character in the story.")
    raise Refusal("not-your-seat", "You may edit only the sheets of your own characters.")


@router.api_route("/add", methods=["GET", "POST"])
async def add(request: Request, view: GmView, npc: bool = True) -> Response:
    game = view.game
    keys = [k for k in game.keys.values() if k.suits(npc) and not k.in_play and k.name != "npc"]

    async def save(sent: Submission) -> Response | None:
        sheet = {"npc": npc, **sent.changes(view)}
        name = game.keys["name"].kind.read(sheet.pop("name", ""))
        await sent.play(lambda _: Move(GM, shared_verbs.add, {"name": name, "sheet": sheet}))
        added = (each.id for each in view.renewed().state.cast if each.name == name)
        return await save_portrait(request, view, next(added, GM), sent.form)

    fields = forms.new_sheet_fields(view, keys, npc)
    return await form_page(request, view, "characters/add.html", lambda _: fields, save, npc=npc)


def _own_fields(who: Id, view: View) -> list[forms.Field]:
    return forms.draft_fields(view.game, view.state, who)


@router.api_route("/sheet", methods=["GET", "POST"])
async def own_sheet(request: Request, view: AnyView, of: str, place: int = -1) -> Response:
    """Show or save a player's own sheet.

    `place` is the character's index at its seat, which finds it even after a renaming.
    """
    who = dict(enumerate(view.seat.characters)).get(place)
    if who is None or who not in view.characters:
        who = _named(view, of)
    if view.is_gm and request.method == "GET":
        return RedirectResponse(f"/t/{view.id}/sheet/{who}", 303)
    if view.is_gm or view.viewing_as:
        raise Refusal("not-your-seat", "That form is for the character’s player.")

    async def save(sent: Submission) -> Response | None:
        if sent.touched:
            await sent.play(lambda now: Move(who, drafts.edit, {"sheet": sent.changes(now)}))
        return await save_portrait(request, view, who, sent.form)

    fields_of = partial(_own_fields, who)
    return await form_page(request, view, "characters/edit_own.html", fields_of, save, who=who)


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


@router.api_route("/sheet/{who}", methods=["GET", "POST"])
async def sheet(request: Request, view: GmView, who: int) -> Response:
    retiring = "retire" in request.query_params
    if retiring and any(each.id == who and each.retired for each in view.state.characters):
        return RedirectResponse(f"/t/{view.id}", 303)  # a double tap

    async def save(sent: Submission) -> Response | None:
        def move(now: View) -> Move:
            if retiring:
                sent.changes(now, but=sent.touched)  # it may be somebody else's sheet by now
                return Move(GM, shared_verbs.retire, {"character": who})
            return Move(GM, view.game.set_verb, {"who_field_value": (who, sent.changes(now))})

        if retiring or sent.touched:
            await sent.play(move)
        return None if retiring else await save_portrait(request, view, who, sent.form)

    return await form_page(
        request, view, "characters/edit_as_gm.html", partial(_sheet_fields, who), save, who=who
    )
