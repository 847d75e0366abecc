"""Making the moves of characters whom the GM has handed to a bot."""

import asyncio
import logging
from contextlib import suppress

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Id
from fracas.lab.at_table import bot_due, bot_line, is_slow
from fracas.lab.process import LabProcess
from fracas.lab.reports.finding import LabError
from fracas.store.rows import StoreError
from fracas.table.host import Host
from fracas.table.seats import BOTS
from fracas.table.submit import submit
from fracas.table.table import Table
from fracas.table.view import View

PAUSE_SECONDS = 0.9  # so that people can follow
AFTER_UNDO_SECONDS = 5  # so that the GM can undo further, or take the character back

logger = logging.getLogger("fracas")


class Bots:
    """A subscriber to every table.

    At a server they pause, and think in the lab's process. Without one, as in a terminal, they
    move at once; and after an undo they wait for the next move, or they would just play it again.
    """

    def __init__(self, host: Host, lab: LabProcess | None = None) -> None:
        self._host = host
        self._lab = lab
        self._playing: dict[Table, asyncio.Task[None]] = {}

    def __call__(self, table: Table) -> None:
        if table not in self._playing and self._due(table):
            self._playing[table] = asyncio.create_task(self._play(table))

    async def finished(self) -> None:
        await asyncio.gather(*self._playing.values())

    def close(self) -> None:
        for task in self._playing.values():
            task.cancel()

    def _due(self, table: Table) -> tuple[Id, str] | None:
        if table.paused or table.deleted or (not self._lab and _just_undone(table)):
            return None
        return bot_due(table.game.name, table.state)

    async def _play(self, table: Table) -> None:
        try:
            while due := self._due(table):
                state = table.state
                if self._lab:
                    await asyncio.sleep(
                        AFTER_UNDO_SECONDS if _just_undone(table) else PAUSE_SECONDS
                    )
                if table.state is state:
                    await self._move(table, *due)
        except Refusal as refusal:
            logger.error("A bot at table %s was refused: %s", table.id, refusal)
        finally:
            del self._playing[table]

    async def _move(self, table: Table, who: Id, bot: str) -> None:
        view, head = View(table, BOTS), table.log.head
        line = await self._choose(view, who, bot)
        try:
            if table.state is view.state:
                move = view.checked(line)
                await submit(self._host, table.id, BOTS, move, prompt_id=view.prompt_id(move))
        except Refusal:
            if table.log.head == head and not table.deleted:  # else somebody was quicker
                raise
        except StoreError:
            if not self._lab:
                raise
            await asyncio.sleep(AFTER_UNDO_SECONDS)

    async def _choose(self, view: View, who: Id, bot: str) -> str:
        game, state = view.game.name, view.state_known_to(who)
        if self._lab and is_slow(game, bot):
            # A busy lab must not hold the game up.
            with suppress(LabError, Refusal):
                return await self._lab.run(bot_line, game, state, who, bot)
            bot = "random" if is_slow(game, "cautious") else "cautious"
        return bot_line(game, state, who, bot)


def _just_undone(table: Table) -> bool:
    return table.log[table.log.head].kind == "undo"
