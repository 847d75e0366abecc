"""The GM's forms. Each makes moves, so each is in the log and can be undone."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine import shared_verbs
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM
from fracas.engine.model.verbs import Move
from fracas.engine.sheets.kinds import Text
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.middleware import cookies
from fracas.web.middleware.seated import GmView, host_of
from fracas.web.pages import forms
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")


async def _form_page(
    request: Request,
    view: View,
    template: str,
    fields: list[forms.Field],
    moves: Callable[[dict[str, Any]], list[Move]],
    **values: Any,
) -> Response:
    """Show a form; or play the moves that its changes make, and keep it if one is refused."""
    if request.method == "GET":
        return table_page(template, view, fields=fields, **values)
    form = await request.form()
    fields, nonce = forms.filled(fields, form), forms.text(form, "nonce") or forms.nonce()
    why = forms.text(form, "why")
    try:
        narration = Text().read(why)
        for move in moves(forms.changes(fields)):
            # Going back to the form and changing it makes another request.
            request_id = f"{nonce} {move.arguments} {narration}"
            told = move._replace(narration=narration)
            await submit(host_of(request), view.id, view.seat, told, request_id)
    except Refusal as refusal:
        return table_page(template, view, str(refusal), fields=fields, why=why, **values)
    return RedirectResponse(f"/t/{view.id}", 303)


@router.api_route("/add", methods=["GET", "POST"])
async def add(request: Request, view: GmView, npc: bool = True) -> Response:
    game = view.game
    keys = [k for k in game.keys.values() if k.suits(npc) and not k.in_play and k.name != "npc"]

    def moves(sheet: dict[str, Any]) -> list[Move]:
        name = game.keys["name"].kind.read(sheet.pop("name", ""))
        return [Move(GM, shared_verbs.add, {"name": name, "sheet": {"npc": npc, **sheet}})]

    fields = forms.new_sheet_fields(game, keys, npc)
    return await _form_page(request, view, "add.html", fields, moves, npc=npc)


@router.api_route("/sheet/{who}", methods=["GET", "POST"])
async def sheet(request: Request, view: GmView, who: int) -> Response:
    state, keys = view.state, list(view.game.keys.values())
    if who in state.voices():
        keys = [key for key in keys if key.in_play and key.of == "all"]
    elif who in [each.id for each in state.cast]:
        # `npc` goes last: it changes which of the other keys apply.
        keys = [key for key in keys if key.suits(state.characters[who].npc)]
        keys.sort(key=lambda key: key.name == "npc")
    else:
        raise Refusal("not-found", "There is no such character.")

    def moves(changed: dict[str, Any]) -> list[Move]:
        if "retire" in request.query_params:
            return [Move(GM, shared_verbs.retire, {"who_leaves": who})]
        return (
            [Move(GM, view.game.set_verb, {"who_field_value": (who, changed)})] if changed else []
        )

    fields = forms.sheet_fields(keys, state, who, view.secrets.get(who, ""))
    return await _form_page(request, view, "sheet.html", fields, moves, who=who)


@router.api_route("/options", methods=["GET", "POST"])
async def options(request: Request, view: GmView) -> Response:
    now = view.state.options

    def moves(changed: dict[str, Any]) -> list[Move]:
        wanted = now.read(changed)  # check them all before changing any
        return [Move(GM, shared_verbs.rule, {"option_value": (n, wanted[n])}) for n in changed]

    return await _form_page(request, view, "options.html", forms.option_fields(now), moves)


@router.api_route("/delete", methods=["GET", "POST"])
async def delete(request: Request, view: GmView) -> Response:
    if request.method == "GET" or not forms.text(await request.form(), "sure"):
        return table_page("delete.html", view)
    await host_of(request).delete(view.id)
    reply = RedirectResponse("/", 303)
    cookies.discard(reply, view.id)
    return reply
