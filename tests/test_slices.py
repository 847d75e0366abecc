"""One table's long work leaves the loop, and other tables' long work, free."""

import asyncio

import pytest

from fracas.engine.model.ids import THE_GM
from fracas.slices import in_slices, in_turn
from fracas.table.recap import passages
from fracas.view.seen_log import SeenLog
from tests.support import start


def until(event, then=()):
    while not event.is_set():
        yield None
    yield from then


def test_endless_work_holds_up_only_its_own_queue():
    async def run():
        released = asyncio.Event()
        first = asyncio.create_task(in_slices("busy", until(released, [0, ""])))
        second = asyncio.create_task(in_slices("busy", ["second"]))
        await asyncio.sleep(0)
        assert await in_slices("other", [1, None, 2]) == [1, 2]
        assert not second.done()
        released.set()
        assert [await first, await second] == [[0, ""], ["second"]]

    asyncio.run(run())


def test_work_that_fails_or_is_dropped_frees_its_queue():
    async def run():
        dropped = asyncio.create_task(in_slices("busy", until(asyncio.Event())))
        await asyncio.sleep(0)
        dropped.cancel()
        with pytest.raises(ZeroDivisionError):
            await in_slices("busy", (1 / n for n in (1, 0)))
        assert await in_slices("busy", [1]) == [1]

    asyncio.run(run())


def test_quick_work_that_is_asked_for_in_a_loop_lets_others_in():
    async def run():
        done = []
        for turn in range(2):
            asyncio.get_running_loop().call_soon(done.append, "a move")
            done.append(await in_turn("busy", turn.__int__))
        assert done == ["a move", 0, "a move", 1]

    asyncio.run(run())


def test_a_snapshot_is_told_as_it_stood_whatever_is_played_meanwhile():
    game = start("ill-harvest", [{"name": "Ruth"}]).play("GM: say -- Dusk.", "GM: say -- Night.")
    story = passages(SeenLog(game.log, THE_GM).snapshot())
    game.play("GM: undo", "GM: say -- Dawn.")
    assert [each.text for each in story if each] == ["Episode 1", "Dusk.", "Night."]
