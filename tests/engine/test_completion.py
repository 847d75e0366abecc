import pytest

from fracas.engine.notation.completion import complete
from tests.casts import TOWN
from tests.support import start


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("conf", ["GM: conflict"]),
        ("gm: conflict b", ["GM: conflict breath", "GM: conflict blood"]),
        ("GM: conflict cool Ruth, D", ["GM: conflict cool Ruth, Doc"]),
        ("GM: conflict cool Ruth, Doc vs T", ["GM: conflict cool Ruth, Doc vs Tall Man"]),
        ("rule max", ["GM: rule max-challenge-dice"]),
        ("nonsense", []),
    ],
)
def test_a_line_is_completed_one_part_at_a_time(typed, lines):
    game = start("ill-harvest", TOWN["characters"])
    assert complete(game.game, game.state, game.state.movers, typed) == lines
