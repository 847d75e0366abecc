"""The largest moves that the limits allow are accepted, as a card or a bot would write them."""

import pytest

from fracas.engine import limits
from fracas.engine.notation.tokenizer import spell
from tests.sizes import slow
from tests.support import start

STORY = "x" * limits.TEXT


def longest_names(count, filler):
    return [f"{n:03}{filler * limits.NAME}"[: limits.NAME - 1] + "z" for n in range(count)]


@pytest.mark.parametrize("filler", ["x", " a", " and", ", ", '"', *slow(" v", " vs")])
def test_a_conflict_and_an_order_of_the_whole_cast(filler):
    cast = longest_names(limits.CHARACTERS, filler)
    game = start("ill-harvest", [{"name": name} for name in cast])
    *side, last = map(spell, cast)
    game.play(f"GM: conflict cool {', '.join(side)} vs {last} -- {STORY}")
    assert list(game.waiting) == cast
    game.play(f"GM: order {', '.join([last, *side])}")
    assert game.state.running.order == (len(side), *range(len(side)))


def test_bringing_every_trait_and_answering_with_every_die():
    traits = longest_names(limits.LIST, '"')
    cast = [
        {"name": name, "traits": dict.fromkeys(traits, limits.DICE)} for name in ("Ruth", "Owl")
    ]
    game = start("ill-harvest", cast, opening_traits="none", max_challenge_dice="none")
    dice = " 6" * limits.DICE * len(traits)
    game.play("GM: conflict cool Ruth vs Owl")
    bring = f"bring {', '.join(map(spell, traits))} rolled{dice} -- {STORY}"
    game.play(f"Ruth: {bring}", f"Owl: {bring}")
    game.play(f"Ruth: challenge Owl with{dice}", f"Owl: answer{dice}")
    assert game.last.line == f"Owl: answer{dice}"
