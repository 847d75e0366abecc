"""The invitation, where a player gives their name and takes or makes a character."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from fracas.engine.campaign.drafts import with_changes
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.notation.names import fold
from fracas.engine.sheets.keys import players_keys, read_sheet, write_sheet
from fracas.store.rows import Seat
from fracas.table import seating
from fracas.table.seats import issue, link_token, token_hash
from fracas.table.table import Change, Table
from fracas.table.view import View
from fracas.view.audience import AudienceView
from fracas.web.middleware.auth import AnyView, host_of, token_of
from fracas.web.middleware.cookies import remember
from fracas.web.pages import forms
from fracas.web.pages.characters import save_portrait
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")


def _blank_fields(view: View) -> list[forms.Field]:
    if view.viewing_as or view.seat.role not in ("guest", "player"):
        raise Refusal("not-your-seat", "Taking a character needs the players’ invitation.")
    return forms.draft_fields(view.game, forms.blank_state(view), 0)


def _ready_made(view: View) -> State[Any]:
    """Return a state whose cast is the ready-made characters whom nobody has taken."""
    game, options = view.game, view.state.options
    keys, taken = players_keys(game.keys, options), {fold(c.name) for c in view.state.cast}
    cast: list[Any] = []
    for sheet in view.state.premise.ready_made:
        character, _ = read_sheet(keys, game.character(len(cast), ""), sheet)
        if fold(character.name) not in taken:
            cast.append(character)
    state: State[Any] = game.state(options, characters=tuple(cast))
    return state


def _offered(view: View, name: str) -> tuple[State[Any], int]:
    """Find a ready-made character, and return the state that holds it and its id."""
    state = _ready_made(view)
    for each in state.characters:
        if each.name == name:
            return state, each.id
    raise Refusal("taken", "Somebody already plays that character. Choose another.")


def _page(view: View, fields: list[forms.Field], person: str, error: str = "") -> Response:
    return table_page(
        "seating/join.html",
        view,
        error,
        fields=fields,
        person=person,
        free=seating.unclaimed(view),
        ready=AudienceView(view.game, _ready_made(view)),
        no_room=seating.why_no_new_character(view, view.seat),
    )


@router.get("/join")
async def invitation(view: AnyView) -> Response:
    return _page(view, _blank_fields(view), view.seat.name)


@router.get("/people")
async def people(view: AnyView, after: int, connected: str = "") -> Response:
    """Draw the invitation's list of people, or reply 204 if it cannot have changed."""
    if (after, connected) == (view.log.head, view.dots):
        return Response(status_code=204)
    return table_page("seating/joined_list.html", view)


@router.post("/join")
async def join(request: Request, view: AnyView) -> Response:
    blank = _blank_fields(view)
    async with request.form(max_files=1) as form:
        fields, person = forms.filled(blank, form), forms.text(form, "person") or view.seat.name
        try:
            if name := forms.text(form, "start-from"):
                theirs = forms.draft_fields(view.game, *_offered(view, name))
                fields = [b._replace(value=t.value) for b, t in zip(blank, theirs, strict=True)]
                return _page(view, fields, person)
            return await _take_seat(request, view, form, fields, person)
        except Refusal as refusal:
            return _page(view.renewed(), fields, person, str(refusal))


async def _take_seat(
    request: Request, view: View, form: FormData, fields: list[forms.Field], person: str
) -> Response:
    taken, ready = forms.text(form, "take"), forms.text(form, "take-ready")
    # A guest's new token comes from the form's nonce, so a double tap gives one seat twice.
    nonce = forms.text(form, "nonce") or forms.nonce()
    held = await token_of(request, view.id)
    token = link_token(held, nonce) if view.seat.role == "guest" else held

    def propose(table: Table) -> Change | None:
        seat = table.seat(held)
        if seat.role == "guest":
            if any(each.token_hash == token_hash(token) for each in table.seats):
                return None
            seat = Seat(issue("player").seat.id, "player", (), token_hash(token))
        seat = seating.named(table, seat, person)
        if taken:
            named = (each.id for each in table.state.cast if each.name == taken)
            return seating.claim(table, seat, next(named, GM))
        newest = [each.name for each in seating.in_story(table, seat)][-1:]
        if (ready or forms.text(form, "name")) in newest:
            return None  # a double tap
        now = View(table, seat)
        state, who = _offered(now, ready) if ready else (_as_typed(now, fields), 0)
        return seating.claim_new(table, seat, write_sheet(table.game.keys, state, who, ""))

    table = await host_of(request).change(view.id, propose)
    seated = View(table, table.seat(token))
    refused = None
    if not (taken or ready):
        refused = await save_portrait(request, seated, max(seated.characters, default=GM), form)
    reply = refused or RedirectResponse(f"/t/{view.id}", 303)
    return await remember(request, reply, view.id, token)


def _as_typed(view: View, fields: list[forms.Field]) -> State[Any]:
    state, typed = forms.blank_state(view), {field.name: field.value for field in fields}
    return state.with_sheet(with_changes(view.game, state, 0, typed))
