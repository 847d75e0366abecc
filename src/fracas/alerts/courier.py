"""Emptying the outbox. Every process has a courier, and a claim keeps two from sending one alert.

A crash between a post and its record sends that post again, once its claim has lapsed.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import httpx

from fracas.alerts import addresses, notices, push, receivers, webhooks
from fracas.alerts.notices import Notice
from fracas.alerts.sending import TIMEOUT_SECONDS, NotSent, Sender
from fracas.engine.model.refusal import Refusal
from fracas.store.rows import Alert, Receiver, Seat, StoreError
from fracas.table.host import Host
from fracas.table.table import Table
from fracas.table.view import View

ROUND_SECONDS = 0.5
CLAIM_SECONDS = TIMEOUT_SECONDS + 5
LOOKING_SECONDS = 5  # that an alert is put off for, beyond its usual wait, while its seat looks
RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 120, 300, 900, 1800, *[3600] * 11)  # twelve hours in all
_AT_ONCE = 200

T = TypeVar("T")

logger = logging.getLogger("fracas")


class Courier:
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
        self._sender, self._recording = Sender(), asyncio.Lock()
        self._errands: dict[tuple[str, str], asyncio.Task[None]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Courier"]:
        rounds = asyncio.create_task(self._make_rounds())
        try:
            yield self
        finally:
            for task in (rounds, *self._errands.values()):
                task.cancel()
            await self._sender.close()

    async def try_out(self, view: View, receiver: Receiver) -> None:
        """Send a test at once, so that whoever asked can be told how it went."""
        try:
            notice = notices.trial(view, receiver.kind, self._origin(receiver))
            await self._notify(view, receiver, notice)
        except NotSent as fault:
            advice = "Try again soon." if fault.may_pass else "Press Stop, and set it up again."
            raise Refusal("not-sent", f"The test was not delivered. {fault} {advice}") from None

    async def empty_outbox(self) -> None:
        """One round, to its end."""
        await self._start_errands()
        await asyncio.gather(*self._errands.values())

    async def _make_rounds(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            with suppress(StoreError):  # the host reports it
                await self._start_errands()

    async def _start_errands(self) -> None:
        for table_id, alert in await asyncio.to_thread(
            self._outbox.due, time.time(), self._turns_wait
        ):
            queue = (alert.receiver, alert.reason)
            if queue not in self._errands and len(self._errands) < _AT_ONCE:
                self._errands[queue] = asyncio.create_task(self._errand(table_id, alert))

    async def _errand(self, table_id: str, alert: Alert) -> None:
        try:
            await self._attend(table_id, alert)
        except (StoreError, Refusal):  # its table cannot be read just now, or is gone
            pass
        except Exception:
            logger.exception("An alert for table %s failed.", table_id)
        finally:
            del self._errands[alert.receiver, alert.reason]

    async def _attend(self, table_id: str, alert: Alert) -> None:
        claimed = alert._replace(due=time.time() + CLAIM_SECONDS, tries=alert.tries + 1)
        if not await self._record(self._outbox.change, table_id, alert, claimed):
            return
        is_stale = alert.tries > len(RETRY_SECONDS)
        outcome = (
            alert.seq if is_stale else await self._try(await self._host.table(table_id), alert)
        )
        if isinstance(outcome, Alert):
            await self._record(self._outbox.change, table_id, claimed, outcome)
        else:
            await self._record(self._outbox.remove, table_id, alert, outcome)

    async def _record(self, write: Callable[..., T], *arguments: object) -> T:
        """One at a time, so that a move never queues for the database behind a whole round."""
        async with self._recording:
            return await asyncio.to_thread(write, *arguments)

    async def _try(self, table: Table, alert: Alert) -> Alert | int:
        """Gives the alert as it is to be tried again, or the last entry that needs none."""
        held = ((s, r) for s in table.seats for r in s.receivers if r.id == alert.receiver)
        if not (found := next(held, None)):
            return table.log.head
        view, receiver = View(table, found[0]), found[1]
        if alert.reason == "turn" and self._is_looking(view.seat):
            return alert._replace(due=time.time() + LOOKING_SECONDS, tries=0)
        try:
            return await self._deliver(view, receiver, alert)
        except NotSent as fault:
            logger.warning("An alert for table %s was not delivered. %s", table.id, fault)
            if fault.may_pass and alert.tries < len(RETRY_SECONDS):
                wait = max(fault.wait, RETRY_SECONDS[alert.tries])
                return alert._replace(due=time.time() + wait, tries=alert.tries + 1)
            if fault.is_gone:
                await self._stop(view, receiver)
            return alert.seq

    async def _deliver(self, view: View, receiver: Receiver, alert: Alert) -> int:
        if alert.reason == "story":
            text, through = notices.story_from(view, alert.seq, webhooks.LENGTH)
            for piece in webhooks.pieces(text):
                await self._send(receiver, webhooks.request(receiver.address, piece))
            return through
        if view.awaited:
            origin, in_private = self._origin(receiver), receiver.kind == "push"
            await self._notify(view, receiver, notices.turn(view, alert.reason, origin, in_private))
        return alert.seq

    async def _notify(self, view: View, receiver: Receiver, notice: Notice) -> None:
        if receiver.kind == "push":
            vapid = await asyncio.to_thread(push.signer, self._host.store)
            await self._send(receiver, push.notifying(vapid, receiver, notice, view.id))
        else:
            await self._send(receiver, webhooks.notifying(receiver.address, notice))

    async def _send(self, receiver: Receiver, request: httpx.Request) -> None:
        try:  # again, since the host may have restarted with fewer allowed
            addresses.check(receiver.kind, receiver.address, self._allowed)
        except Refusal as refusal:
            raise NotSent(refusal.message, 403) from None
        await self._sender.send(request)

    async def _stop(self, view: View, receiver: Receiver) -> None:
        why = ", since their address no longer works"
        await self._host.change(
            view.id,
            lambda table: receivers.turn_off(table, view.seat, receiver.kind, receiver.__eq__, why),
        )

    def _origin(self, receiver: Receiver) -> str:
        return self._public_url or receiver.origin
