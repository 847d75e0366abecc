"""Bots choose among the offers of a prompt, as a player does."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from fracas.engine.model.prompts import Offer
from fracas.engine.model.state import Id
from fracas.engine.model.verbs import Move

# Given the state, the mover, what is awaited of them (if anything) and their offers: a move.
# The offers are made as they are read, so a bot that wants the first pays for no others.
Bot = Callable[[Any, Id, str | None, Iterable[Offer], Random], Move]


def at_random(
    state: Any, who: Id, awaited: str | None, offers: Iterable[Offer], random: Random
) -> Move:
    return random.choice(list(offers)).pick(who, random)
