"""A seat's alerts, through the API."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request

from fracas.alerts import allowed_addresses, push, receivers, webhooks
from fracas.store.rows import Receiver
from fracas.table.view import View
from fracas.web.addresses import origin_for_links
from fracas.web.api import models
from fracas.web.middleware.auth import AnyView, host_of

router = APIRouter(prefix="/api/tables/{table_id}", responses={"4XX": {"model": models.Failure}})


@router.put("/alerts", summary="Be told when it is your move")
async def alerts(
    request: Request, view: AnyView, body: Annotated[models.Alerts | None, Body()] = None
) -> dict[str, bool]:
    """Once this seat has been awaited for a while, one POST goes to the webhook."""
    view.check_pace()
    if body and body.webhook is not None:
        await turn_on(request, view, "webhook", body.webhook)
        return {"on": True}
    await host_of(request).change(view.id, lambda t: receivers.turn_off(t, view.seat, "webhook"))
    return {"on": False}


async def turn_on(
    request: Request,
    view: View,
    kind: Any,
    address: str,
    keys: tuple[str, ...] = (),
    thread: str = "",
) -> None:
    allowed_addresses.check(
        kind, address := address.strip(), request.app.state.settings.alert_origins
    )
    if kind == "push":
        push.check_keys(keys)
    elif thread.strip():
        address = webhooks.in_thread(address, thread)
    new = Receiver(receivers.new_id(), kind, address, origin_for_links(request)[0], keys)
    await host_of(request).change(view.id, partial(receivers.turn_on, seat=view.seat, receiver=new))
