"""Showing a form that edits a table, and saving it as moves."""

from collections.abc import Awaitable, Callable, Collection
from typing import Any

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.sheets.kinds import Text
from fracas.table.submit import Deferred, submit
from fracas.table.view import View
from fracas.web.middleware.auth import host_of
from fracas.web.pages import form_changes, forms
from fracas.web.pages.rendering import table_page

FieldsOf = Callable[[View], list[forms.Field]]


class Submission:
    """A form as it was sent. It is read against the table only once the table is locked."""

    def __init__(self, request: Request, view: View, form: FormData, fields_of: FieldsOf) -> None:
        self._request, self._view, self.form, self._fields_of = request, view, form, fields_of
        self._id = forms.submission_token(str(request.url), form)
        self.why = forms.text(form, "why")
        self.touched = [field.name for field in self.fields(view) if field.is_touched]

    def fields(self, view: View) -> list[forms.Field]:
        return forms.filled(self._fields_of(view), self.form)

    def changes(self, view: View, but: Collection[str] = ()) -> dict[str, Any]:
        return form_changes.changes(field for field in self.fields(view) if field.name not in but)

    async def play(self, move: Deferred, step: str = "") -> None:
        def with_narration(now: View) -> Move:
            made = move(now)
            return made._replace(narration=made.narration or Text().read(self.why))

        view = self._view
        await submit(host_of(self._request), view.id, view.seat, with_narration, self._id + step)


async def form_page(
    request: Request,
    view: View,
    template: str,
    fields_of: FieldsOf,
    save: Callable[[Submission], Awaitable[Response | None]],
    **values: Any,
) -> Response:
    """Show a form; or save it, and keep what was typed if that is refused."""
    if request.method == "GET":
        return table_page(template, view, fields=fields_of(view), **values)
    async with request.form(max_files=1) as form:
        sent = Submission(request, view, form, fields_of)
        try:
            return await save(sent) or RedirectResponse(f"/t/{view.id}", 303)
        except Refusal as refusal:
            view = view.renewed()
            fields = form_changes.redrawn(sent.fields(view))
            return table_page(template, view, str(refusal), fields=fields, why=sent.why, **values)
