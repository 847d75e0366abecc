"""The GM's forms. Each becomes a line of notation, so each is in the log and can be undone."""

import json
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.lines import spell
from fracas.table.submit import make_move
from fracas.web.middleware import cookies
from fracas.web.middleware.seated import AsGm, Seated, host_of
from fracas.web.pages import forms
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")


async def _form_page(
    request: Request,
    visit: Seated,
    template: str,
    fields: list[forms.Field],
    lines: Callable[[dict[str, Any]], list[str]],
    **values: Any,
) -> Response:
    """Show a form; or play the lines that its changes make, and keep it if one is refused."""
    if request.method == "GET":
        return table_page(template, visit, fields=fields, **values)
    form = await request.form()
    fields, nonce = forms.filled(fields, form), forms.text(form, "nonce") or forms.nonce()
    why = forms.text(form, "why")
    try:
        for line in lines(forms.changes(fields)):
            line += f" -- {why}" if why else ""
            await make_move(request, visit.table.id, line, request_id=f"{nonce} {line}")
    except Refusal as refusal:
        return table_page(template, visit, str(refusal), fields=fields, why=why, **values)
    return RedirectResponse(f"/t/{visit.table.id}", 303)


def _in_braces(sheet: dict[str, Any]) -> str:
    return json.dumps(sheet, ensure_ascii=False)


@router.api_route("/add", methods=["GET", "POST"])
async def add(request: Request, visit: AsGm, npc: bool = True) -> Response:
    game = visit.table.game
    keys = [k for k in game.keys.values() if k.suits(npc) and not k.in_play and k.name != "npc"]

    def lines(sheet: dict[str, Any]) -> list[str]:
        name = game.keys["name"].kind.read(sheet.pop("name", ""))
        return [f"GM: add {spell(name)} {_in_braces({'npc': npc, **sheet})}"]

    fields = forms.new_sheet_fields(game, keys, npc)
    return await _form_page(request, visit, "add.html", fields, lines, npc=npc)


@router.api_route("/sheet/{who}", methods=["GET", "POST"])
async def sheet(request: Request, visit: AsGm, who: int) -> Response:
    table, keys = visit.table, list(visit.table.game.keys.values())
    state = table.state
    if who in state.voices():
        keys = [key for key in keys if key.in_play and key.of == "all"]
    elif who in [each.id for each in state.cast]:
        # `npc` goes last: it changes which of the other keys apply.
        keys = [key for key in keys if key.suits(state.characters[who].npc)]
        keys.sort(key=lambda key: key.name == "npc")
    else:
        raise Refusal("not-found", "There is no such character.")
    name = spell(state.name(who))

    def lines(changed: dict[str, Any]) -> list[str]:
        if "retire" in request.query_params:
            return [f"GM: retire {name}"]
        return [f"GM: set {name} {_in_braces(changed)}"] if changed else []

    fields = forms.sheet_fields(keys, state, who, table.secrets.get(who, ""))
    return await _form_page(request, visit, "sheet.html", fields, lines, who=who)


@router.api_route("/options", methods=["GET", "POST"])
async def options(request: Request, visit: AsGm) -> Response:
    now = visit.table.state.options

    def lines(changed: dict[str, Any]) -> list[str]:
        wanted = now.read(changed).written()  # check them all before changing any
        return [f"GM: rule {name} {wanted[name]}" for name in changed]

    return await _form_page(request, visit, "options.html", forms.option_fields(now), lines)


@router.api_route("/delete", methods=["GET", "POST"])
async def delete(request: Request, visit: AsGm) -> Response:
    if request.method == "GET" or not forms.text(await request.form(), "sure"):
        return table_page("delete.html", visit)
    await host_of(request).delete(visit.table.id)
    reply = RedirectResponse("/", 303)
    cookies.discard(reply, visit.table.id)
    return reply
