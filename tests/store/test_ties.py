"""Ties to Discord are kept, copied and erased with their table, in each kind of store."""

import pytest

from fracas.store.copying import copy_tables
from fracas.store.opening import open_store
from fracas.store.rows import Heading, Overtaken, Seat, Tie, Write

SEAT = Seat("s", "player", (0,), "hash", account=str(2**64 - 1))


def test_a_tie_is_kept_copied_and_erased_with_its_table(database, tmp_path):
    store, copy = open_store(database), open_store(str(tmp_path / "copy.db"))
    store.commit([Write(id_, 0, ["{}"], [SEAT], {}, Heading(id_, "g", "", 0)) for id_ in "ab"])
    store.ties.add(Tie("a", "1", 0))
    with pytest.raises(Overtaken):
        store.ties.add(Tie("b", "1", 0))
    store.ties.add(Tie("a", "2", 0))
    store.ties.advance(tie := Tie("a", "2", 5, "7", "seal", ("x", "y")))
    store.ties.advance(Tie("a", "1", 9))  # from before it moved

    copy_tables(store, copy)
    assert (copy.ties.all(), copy.load("a").seats) == ([tie], [SEAT])
    store.delete("a")
    assert store.ties.all() == []
    for each in (store, copy):
        each.close()
