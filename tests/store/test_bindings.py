"""Bindings to Discord are kept, copied and erased with their table, in each kind of store."""

import pytest

from fracas.store.copying import copy_tables
from fracas.store.opening import open_store
from fracas.store.rows import Binding, Seat, TableRow, Write, WriteConflict

SEAT = Seat("s", "player", (0,), "hash", account=str(2**64 - 1))


def test_a_tie_is_kept_copied_and_erased_with_its_table(database, tmp_path):
    store, copy = open_store(database), open_store(str(tmp_path / "copy.db"))
    store.commit([Write(id_, 0, ["{}"], [SEAT], {}, TableRow(id_, "g", "", 0)) for id_ in "ab"])
    store.bindings.add(Binding("a", "1", 0))
    with pytest.raises(WriteConflict):
        store.bindings.add(Binding("b", "1", 0))
    store.bindings.add(Binding("a", "2", 0))
    store.bindings.advance(binding := Binding("a", "2", 5, "7", "seal", ("x", "y"), "A fault"))
    store.bindings.advance(Binding("a", "1", 9))  # from before it moved

    copy_tables(store, copy)
    assert (copy.bindings.all(), copy.load("a").seats) == ([binding], [SEAT])
    store.delete("a")
    assert store.bindings.all() == []
    for each in (store, copy):
        each.close()
