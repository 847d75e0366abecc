"""The die that a game's dice are drawn and read as, unless it says otherwise."""

from dataclasses import dataclass

import pytest

from fracas.engine.model.options import Options, die_of


@pytest.mark.parametrize(("given", "sides"), [(10, 10), ("d10", 6)])
def test_an_option_named_die_counts_only_if_it_is_a_number(given, sides):
    @dataclass(frozen=True)
    class Rules(Options):
        die: object = given

    assert (die_of(Rules()), die_of(Options())) == (sides, 6)
