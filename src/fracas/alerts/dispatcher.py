"""Sending the alerts in the outbox. Every process does, and claims an alert before it sends it.

A crash between a post and its record sends that post again, once its claim has lapsed.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import httpx

from fracas.alerts import allowed_addresses, notices, push, receivers, webhooks
from fracas.alerts.delivery import TIMEOUT_SECONDS, NotSent, Sender
from fracas.alerts.notices import Notice
from fracas.engine.model.refusal import Refusal
from fracas.store.rows import Alert, Receiver, Seat, StoreError
from fracas.table.host import Host
from fracas.table.table import Table
from fracas.table.view import View

ROUND_SECONDS = 0.5  # a queue sends one post a round, and so stays within Discord's 5 in 2 s
CLAIM_SECONDS = TIMEOUT_SECONDS + 10  # for a post, and for saving how it went
LOOKING_SECONDS = 5  # that an alert is put off for, beyond its usual wait, while its seat looks
RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 120, 300, 900, 1800, *[3600] * 11)  # twelve hours in all
_AT_ONCE = 200

T = TypeVar("T")

logger = logging.getLogger("fracas")


class Dispatcher:
    def __init__(
        self,
        host: Host,
        turns_wait: float,
        allowed: Collection[str] = (),
        public_url: str | None = None,
        is_looking: Callable[[Seat], bool] = lambda seat: False,
    ) -> None:
        self._host, self._outbox = host, host.store.outbox
        self._turns_wait, self._allowed, self._public_url = turns_wait, allowed, public_url
        self._is_looking = is_looking
        self._sender, self._saving = Sender(), asyncio.Lock()
        self._tasks: dict[tuple[str, str], asyncio.Task[None]] = {}  # by receiver and reason

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        rounds = asyncio.create_task(self._make_rounds())
        try:
            yield
        finally:
            for task in (rounds, *self._tasks.values()):
                task.cancel()
            await self._sender.close()

    async def send_test(self, view: View, receiver: Receiver) -> None:
        """Send a test at once. Its failure is saved on the receiver, and raised as `NotSent`."""
        notice = notices.sample(view, receiver.kind, self._origin(receiver))
        await self._post(view, receiver, await self._request(view, receiver, notice), False)

    async def send_nudge(self, table_id: str, seat: Seat) -> bool:
        """Send a seat's nudge without waiting for a round. Returns whether any receiver took it."""
        ids = [each.id for each in seat.active_receivers]
        queued = await asyncio.to_thread(self._outbox.queued, table_id, ids, "nudge")
        await asyncio.gather(*(self._claim_and_send(table_id, alert) for alert in queued))
        now = (await self._host.table(table_id)).current(seat)
        return bool(queued) and any(not each.fault for each in now.active_receivers)

    async def _make_rounds(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            with suppress(StoreError):  # the host reports it
                await self._start_round()

    async def _start_round(self) -> None:
        for table_id, alert in await asyncio.to_thread(
            self._outbox.due, time.time(), self._turns_wait
        ):
            queue = (alert.receiver, alert.reason)
            if queue not in self._tasks and len(self._tasks) < _AT_ONCE:
                self._tasks[queue] = asyncio.create_task(self._run(table_id, alert))

    async def _run(self, table_id: str, alert: Alert) -> None:
        try:
            await self._claim_and_send(table_id, alert)
        except (StoreError, Refusal):  # its table cannot be read just now, or is gone
            pass
        except Exception:
            logger.exception("An alert for table %s failed.", table_id)
        finally:
            del self._tasks[alert.receiver, alert.reason]

    async def _claim_and_send(self, table_id: str, alert: Alert) -> None:
        claimed = alert._replace(due=time.time() + CLAIM_SECONDS, tries=alert.tries + 1)
        if not await self._save(self._outbox.change, table_id, alert, claimed):
            return
        is_stale = alert.tries > len(RETRY_SECONDS)
        outcome = (
            alert.seq if is_stale else await self._try(await self._host.table(table_id), alert)
        )
        if isinstance(outcome, Alert):
            await self._save(self._outbox.change, table_id, claimed, outcome)
        else:
            await self._save(self._outbox.remove, table_id, alert, outcome)

    async def _save(self, write: Callable[..., T], *arguments: object) -> T:
        """Make one write at a time, so that a move never queues behind a whole round."""
        async with self._saving:
            return await asyncio.to_thread(write, *arguments)

    async def _try(self, table: Table, alert: Alert) -> Alert | int:
        """Try to send an alert.

        Return the alert to queue again, or else the last entry dealt with.
        """
        held = ((s, r) for s in table.seats for r in s.active_receivers if r.id == alert.receiver)
        if not (found := next(held, None)):
            return table.log.head
        view, receiver = View(table, found[0]), found[1]
        if alert.reason == "turn" and self._is_looking(view.seat):
            return alert._replace(due=time.time() + LOOKING_SECONDS, tries=0)
        request, rest = await self._next_post(view, receiver, alert)
        has_tries_left = alert.tries < len(RETRY_SECONDS)
        try:
            if request:
                await self._post(view, receiver, request, has_tries_left)
        except NotSent as fault:
            logger.warning("An alert for table %s was not delivered. %s", table.id, fault)
            if fault.is_temporary and has_tries_left:
                wait = max(fault.wait, RETRY_SECONDS[alert.tries])
                return alert._replace(due=time.time() + wait, tries=alert.tries + 1)
        return rest

    async def _next_post(
        self, view: View, receiver: Receiver, alert: Alert
    ) -> tuple[httpx.Request | None, Alert | int]:
        """Return the request to send, if there is one, and what `_try` returns once it is sent."""
        if alert.reason == "story":
            text, through = notices.story_from(view, alert.seq, webhooks.LENGTH)
            unsent = list(webhooks.pieces(text))[alert.piece :]
            if not unsent:  # it tells nothing, or has been cut short since its first piece
                return None, alert.seq if alert.piece else through
            request = webhooks.request(receiver.address, unsent[0])
            if len(unsent) > 1:
                return request, alert._replace(due=time.time(), tries=0, piece=alert.piece + 1)
            return request, through
        if not view.awaited:
            return None, alert.seq
        notice = notices.turn(view, alert.reason, self._origin(receiver), receiver.kind == "push")
        return await self._request(view, receiver, notice), alert.seq

    async def _request(self, view: View, receiver: Receiver, notice: Notice) -> httpx.Request:
        if receiver.kind == "push":
            vapid = await asyncio.to_thread(push.signer, self._host.store)
            return push.request(vapid, receiver, notice, view.id)
        return webhooks.notice_request(receiver.address, notice)

    async def _post(
        self, view: View, receiver: Receiver, request: httpx.Request, may_retry: bool
    ) -> None:
        """Send a request, and keep the receiver's last failure up to date."""
        try:
            self._check_address(receiver)
            await self._sender.send(receiver, request)
        except NotSent as fault:
            await self._report(view, receiver, fault, may_retry)
            raise
        if receiver.fault:
            await self._report(view, receiver, None, False)

    def _check_address(self, receiver: Receiver) -> None:
        """Check the address again, since the server may have restarted with fewer allowed."""
        try:
            allowed_addresses.check(receiver.kind, receiver.address, self._allowed)
        except Refusal as refusal:
            raise NotSent(refusal.message, 403) from None

    async def _report(
        self, view: View, receiver: Receiver, fault: NotSent | None, may_retry: bool
    ) -> None:
        with suppress(StoreError, Refusal):  # or a post that has arrived would be sent again
            await self._host.change(
                view.id,
                lambda table: receivers.report(table, view.seat, receiver.id, fault, may_retry),
            )

    def _origin(self, receiver: Receiver) -> str:
        return self._public_url or receiver.origin
