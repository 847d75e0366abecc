"""Making the moves of characters whom the GM has handed to a bot."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Id
from fracas.lab.at_table import bot_due, bot_line
from fracas.lab.process import LabProcess
from fracas.lab.reports.finding import LabError
from fracas.store.rows import StoreError
from fracas.table.host import Host
from fracas.table.table import Table

PAUSE_SECONDS = 0.9  # so that people can follow
AFTER_UNDO_SECONDS = 5  # so that the GM can undo further, or take the character back

logger = logging.getLogger("fracas")


class Bots:
    def __init__(self, host: Host, process: LabProcess) -> None:
        self._host = host
        self._workshop = process
        self._playing: dict[Table, asyncio.Task[None]] = {}

    def notice(self, table: Table) -> None:
        """Hear that a table has changed, or has been opened."""
        if table not in self._playing and _due(table):
            self._playing[table] = asyncio.create_task(self._play(table))

    def close(self) -> None:
        for task in self._playing.values():
            task.cancel()

    async def _play(self, table: Table) -> None:
        try:
            while due := _due(table):
                state, undone = table.state, table.log[table.log.head].kind == "undo"
                await asyncio.sleep(AFTER_UNDO_SECONDS if undone else PAUSE_SECONDS)
                if table.state is state:
                    line = await self._choose(table, *due)
                    try:
                        await self._host.change(
                            table.id, partial(Table.bot_move, seen=state, line=line)
                        )
                    except StoreError:
                        await asyncio.sleep(AFTER_UNDO_SECONDS)
        except Refusal as refusal:
            if refusal.code != "not-found":
                logger.error("A bot at table %s was refused: %s", table.id, refusal)
        finally:
            del self._playing[table]

    async def _choose(self, table: Table, who: Id, bot: str) -> str:
        game, state = table.game.name, table.state
        if bot == "best":
            # A busy lab must not hold the game up.
            with suppress(LabError, Refusal):
                return await self._workshop.run(bot_line, game, state, who, bot)
            bot = "cautious"
        return bot_line(game, state, who, bot)


def _due(table: Table) -> tuple[Id, str] | None:
    return None if table.paused or table.deleted else bot_due(table.game.name, table.state)
