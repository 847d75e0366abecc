from copy import copy
from random import Random

import pytest

from fracas.engine.log.records import Records


def test_records_read_as_a_list_does_and_a_copy_stays_as_it_was():
    random, records, plain, copies = Random(1), Records(), [], []
    for number in range(200):
        plain.append(f"{number} “é🎲\n" * random.choice((1, 300, 9000)))
        records.append(plain[-1])
        copies.append(copy(records))
        place = random.randrange(-len(plain), len(plain))
        assert (records[place], records[-2:]) == (plain[place], plain[-2:])
    assert (list(records), list(copies[70]), len(records)) == (plain, plain[:71], 200)
    assert records != copies[70]
    with pytest.raises(IndexError):
        records[200]
