"""Making the moves of bots' characters, and those that a lesson or a quest scripts."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple
from weakref import WeakKeyDictionary

from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.hosting.solo import guide_at, is_staging, play_scripted, scripted
from fracas.lab.at_table import bot_due, bot_line, bots_with_new_moves, is_slow, new_line
from fracas.lab.kits import kit_of
from fracas.lab.process import LabProcess
from fracas.lab.reports.finding import LabError
from fracas.store.base import Store
from fracas.store.rows import StoreError
from fracas.table.host import Host
from fracas.table.permissions import checked_move, prompt_id_of
from fracas.table.seats import BOTS
from fracas.table.submit import submit
from fracas.table.table import Table
from fracas.table.view import View

PAUSE_SECONDS = 1.5  # so that people can follow
AFTER_UNDO_SECONDS = 5  # so that the GM can undo further, or take the character back
_RETRY_SECONDS = 5  # after the database has failed
_RESUMED = 20  # tables that are looked at after a restart
_RESUMED_SECONDS = 60  # and any other that changed within so long of one of those
_LETTERS_A_SECOND = 30
_MOST_READING_SECONDS = 3
_TALKATIVE = 0.6  # the chance that a bot narrates a move that it has a line for
_RECALLED = 60  # moves, within which a line is not said again

logger = logging.getLogger("fracas")


class _Turn(NamedTuple):
    take: Callable[[], Awaitable[None]]
    at_once: bool = False


class Bots:
    """A subscriber to every table.

    At a server they pause, and think in the lab's process. Without one, as in a terminal, they
    move at once; and after an undo they wait for the next move, or they would just play it again.
    """

    def __init__(self, host: Host, lab: LabProcess | None = None) -> None:
        self._host = host
        self._lab = lab
        self._playing: dict[Table, asyncio.Task[None]] = {}
        # For each table, the state in which the bots last passed up a variant's new moves.
        self._passed_up = WeakKeyDictionary[Table, object]()

    def __call__(self, table: Table) -> None:
        if table not in self._playing and self._due(table):
            self._playing[table] = asyncio.create_task(self._play(table))

    async def resume(self) -> None:
        """Open the tables at which a bot was due when the server stopped, so that it moves."""
        while True:
            try:
                latest = await asyncio.to_thread(_last_played, self._host.store)
                break
            except StoreError:  # a server may start before its database does
                await asyncio.sleep(_RETRY_SECONDS)
        for table_id in latest:
            with suppress(Refusal, StoreError):  # whoever opens that table is told why it fails
                if self._due(await self._host.peek(table_id)):
                    await self._host.table(table_id)

    async def finished(self) -> None:
        await asyncio.gather(*self._playing.values())

    def close(self) -> None:
        for task in self._playing.values():
            task.cancel()

    def _due(self, table: Table) -> _Turn | None:
        if table.paused or table.deleted or (not self._lab and _just_undone(table)):
            return None
        if step := scripted(table):
            return _Turn(partial(play_scripted, self._host, table.id), is_staging(step))
        if (guide := guide_at(table)) and not guide.bots_play:
            return None
        if self._passed_up.get(table) is not table.state and (
            movers := bots_with_new_moves(table.game.name, table.state)
        ):
            return _Turn(partial(self._consider, table, movers), not _just_undone(table))
        due = bot_due(table.game.name, table.state)
        return due and _Turn(partial(self._move, table, *due))

    async def _play(self, table: Table) -> None:
        try:
            while turn := self._due(table):
                state = table.state
                if self._lab and not turn.at_once:
                    await asyncio.sleep(pause_after(table))
                if table.state is state and not table.paused:
                    await self._take(table, turn)
        except Refusal as refusal:
            logger.error("A bot at table %s was refused: %s", table.id, refusal)
        except Exception:
            logger.exception("A bot at table %s failed.", table.id)
        finally:
            del self._playing[table]

    async def _take(self, table: Table, turn: _Turn) -> None:
        head = table.log.head
        try:
            await turn.take()
        except Refusal:
            if table.log.head == head and not table.deleted:  # else somebody was quicker
                raise
        except StoreError:
            if not self._lab:
                raise
            await asyncio.sleep(_RETRY_SECONDS)

    async def _move(self, table: Table, who: Id, bot: str) -> None:
        view = View(table, BOTS)
        await self._send(table, view, await self._choose(view, who, bot))

    async def _consider(self, table: Table, movers: list[Id]) -> None:
        """Make a variant's new move for the first of these bots that has a good one."""
        view = View(table, BOTS)
        for who in movers:
            job = view.game.name, view.state_known_to(who), who
            with suppress(LabError, Refusal):  # the lab is busy, or the bot guessed a secret wrong
                if line := await self._lab.run(new_line, *job) if self._lab else new_line(*job):
                    return await self._send(table, view, line)
        self._passed_up[table] = view.state

    async def _send(self, table: Table, view: View, line: str) -> None:
        if table.state is view.state:
            move = narrated(view, checked_move(view, line), Random())
            await submit(self._host, table.id, BOTS, move, prompt_id=prompt_id_of(view, move))

    async def _choose(self, view: View, who: Id, bot: str) -> str:
        game, state = view.game.name, view.state_known_to(who)
        if self._lab and is_slow(game, bot):
            # A busy lab must not hold the game up.
            with suppress(LabError, Refusal):
                return await self._lab.run(bot_line, game, state, who, bot)
            bot = "random" if is_slow(game, "sound") else "sound"
        return bot_line(game, state, who, bot)


def _last_played(store: Store) -> list[str]:
    """Return the ids of the tables that changed last, newest first.

    Bots move within seconds, so only these can have been cut off. The host may have changed a few
    others by command since.
    """
    changed = store.last_changes()
    ids = sorted(changed, key=changed.__getitem__, reverse=True)
    since = min((changed[each] for each in ids[:_RESUMED]), default=0) - _RESUMED_SECONDS
    return [each for each in ids if changed[each] >= since]


def pause_after(table: Table) -> float:
    """Return the seconds that people need to see the last move, and read what a bot said."""
    if _just_undone(table) and not table.guide:
        return AFTER_UNDO_SECONDS
    last = table.log[table.log.head]
    unread = len(last.narration) if last.by_bot else 0
    return PAUSE_SECONDS + min(unread / _LETTERS_A_SECOND, _MOST_READING_SECONDS)


def narrated(view: View, move: Move, random: Random) -> Move:
    """Sometimes add narration to a bot's move, but not twice running, nor a recent line."""
    recent = [each.narration for each in islice(view.log.standing(newest_first=True), _RECALLED)]
    if move.narration or any(recent[:1]) or random.random() >= _TALKATIVE:
        return move
    fresh = [
        line for line in kit_of(view.game.name).narration(view.state, move) if line not in recent
    ]
    return move._replace(narration=random.choice(fresh)) if fresh else move


def _just_undone(table: Table) -> bool:
    return table.log[table.log.head].kind == "undo"
