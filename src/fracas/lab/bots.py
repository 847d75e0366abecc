"""Bots choose among the offers of a prompt, as a player does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from itertools import islice
from random import Random
from typing import Any

from fracas.engine.model.dice import RandomDice
from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Offer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move, Verb
from fracas.lab.reports.finding import LabError

_TRIES = 30  # moves drawn at random, and then listed from each offer, before giving up

# Given the state, the mover, what is awaited of them (if anything) and their offers: a move.
# The offers are made as they are read, so a bot that wants the first pays for no others.
Bot = Callable[[Any, Id, str | None, Iterable[Offer], Random], Move]


class NoMove(LabError):
    def __init__(self, name: str) -> None:
        super().__init__(f"A bot has no move for {name}: the rules accept none that is offered.")


def loyal(offers: Iterable[Offer]) -> list[Offer]:
    """Leave out offers to change sides, since joining the winner would be too easy a win."""
    return [offer for offer in offers if not offer.betrayal]


def at_random(
    state: Any, who: Id, awaited: str | None, offers: Iterable[Offer], random: Random
) -> Move:
    if not (listed := loyal(offers)):
        raise NoMove(state.name(who))
    return random.choice(listed).pick(who, random)


def shuffled_moves(offers: Sequence[Offer], who: Id, random: Random) -> Iterator[Move]:
    """Moves to try in turn: some at random, and then the first few of each offer."""
    for _ in range(_TRIES if offers else 0):
        yield random.choice(offers).pick(who, random)
    for offer in offers:
        yield from islice(offer.moves(who), _TRIES)


def moves_instead(
    refused: Move, offers: Sequence[Offer], who: Id, random: Random
) -> Iterator[Move]:
    """Moves to try in turn: others of the refused verb, and then those of each offer in order."""
    for offer in sorted(offers, key=lambda each: each.verb is not refused.verb):
        yield from islice(offer.moves(who), _TRIES)
        if offer.choices:
            yield from (offer.pick(who, random) for _ in range(_TRIES))


def first_accepted(
    game: Game[S], state: S, moves: Iterable[Move], random: Random
) -> tuple[Move, S] | None:
    """The first of these moves that is not refused, and a state that it may lead to."""
    for move in moves:
        with suppress(Refusal):
            return move, game.decide(state, move, RandomDice(random)).state
    return None


def under_own_rules(game: Game[S], state: S) -> S:
    """A state without what a variant of this game adds, for a model that plays the game's rules."""
    if type(state) is game.state:
        return state

    def copied(kind: type, value: object, **parts: object) -> Any:
        return kind(**{each.name: getattr(value, each.name) for each in fields(kind)} | parts)

    cast = tuple([copied(game.character, each) for each in state.characters])
    plain: S = copied(
        game.state, state, characters=cast, options=copied(game.options, state.options)
    )
    return plain


def forgoing(bot: Bot, verbs: Sequence[Verb]) -> Bot:
    def without(
        state: Any, who: Id, awaited: str | None, offers: Iterable[Offer], random: Random
    ) -> Move:
        return bot(state, who, awaited, (each for each in offers if each.verb not in verbs), random)

    return without
