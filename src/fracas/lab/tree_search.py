"""A bot for any game: Monte Carlo tree search over `decide`.

The tree is open-loop. A node stands for a run of moves, whatever the dice did, and each playout
rolls afresh. Effort is counted in moves, not seconds, so that one seed gives one choice.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from math import inf, log, sqrt
from random import Random
from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.prompts import Offer
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move, Verb
from fracas.lab.bots import Bot, NoMove, first_accepted, loyal, shuffled_moves

WIDTH = 12  # moves weighed at one choice; more are sampled
PLAYOUTS = 16  # for each of them
HORIZON = 100  # moves in a playout, after which it counts as a draw
MOST_MOVES = 4_000  # in all the playouts for one choice
_EXPLORATION = 0.7

_Key = tuple[Id, Verb, str]
_PlayOut = Callable[[Any, Random], tuple[Any, int]]  # gives the last state, and the moves made


@dataclass
class _Node:
    visits: int = 0
    score: float = 0  # for whoever made the move that leads here
    children: dict[_Key, "_Node"] = field(default_factory=dict)

    def promise(self, move: Move) -> float:
        """UCB1: how well a move has done, and more for one that is little tried."""
        child = self.children.get(_key(move))
        if not child:
            return inf
        return child.score / child.visits + _EXPLORATION * sqrt(log(self.visits) / child.visits)


def tree_search(game: Game[Any], play_out: _PlayOut) -> Bot:
    def bot(
        state: Any, who: Id, awaited: str | None, offers: Iterable[Offer], random: Random
    ) -> Move:
        listed = loyal(offers)
        tried = _candidates(listed, who, random)
        moves = [move for move in tried if first_accepted(game, state, [move], random)]
        if len(moves) > 1:
            return _search(game, play_out, state, moves, random)
        others = shuffled_moves(listed, who, random)
        if accepted := first_accepted(game, state, chain(moves, others), random):
            return accepted[0]
        raise NoMove(state.name(who))

    return bot


def _search(
    game: Game[S], play_out: _PlayOut, state: S, moves: Sequence[Move], random: Random
) -> Move:
    root, played = _Node(), 0
    while root.visits < PLAYOUTS * len(moves) and played < MOST_MOVES:
        path, reached = _descend(game, state, root, moves, random)
        end, length = play_out(reached, random)
        played += 1 + len(path) + length
        root.visits += 1
        for who, node in path:
            node.visits += 1
            node.score += score(game, end, who)

    def standing(move: Move) -> tuple[int, float]:
        node = root.children.get(_key(move), _Node())
        return node.visits, node.score

    return max(moves, key=standing)


def _descend(
    game: Game[S], state: S, node: _Node, moves: Sequence[Move], random: Random
) -> tuple[list[tuple[Id, _Node]], S]:
    """Follow the most promising moves, as far as one that is new."""
    path = []
    while step := first_accepted(
        game, state, sorted(moves, key=node.promise, reverse=True), random
    ):
        move, state = step
        node = node.children.setdefault(_key(move), _Node())
        path.append((move.who, node))
        if not (node.visits and (due := game.due(state))):
            break
        # The same sample at each visit, or no move of a huge offer would be tried twice.
        moves = _candidates(_offers(game, state, due[0]), due[0], Random(len(path)))
    return path, state


def score(game: Game[S], end: S, who: Id) -> float:
    """1 for a win, and a half for a draw. The GM wins when a character of theirs does."""
    if game.due(end) or not (winners := game.winners(end)):
        return 0.5
    if who == GM:
        return any(each < 0 or end.characters[each].npc for each in winners)
    return who in winners


def _offers(game: Game[S], state: S, who: Id) -> list[Offer]:
    return loyal(game.prompting.offers(state, who, game.awaited(state).get(who)))


def _candidates(offers: Sequence[Offer], who: Id, random: Random) -> list[Move]:
    """Every move if there are few, or else a fair share of each offer's."""
    every = list(islice((move for offer in offers for move in offer.moves(who)), WIDTH + 1))
    if len(every) <= WIDTH:
        return every
    drawn = (offer.pick(who, random) for _ in range(WIDTH) for offer in offers)
    return list({_key(move): move for move in drawn}.values())[: max(WIDTH, len(offers))]


def _key(move: Move) -> _Key:
    return move.who, move.verb, repr(move.arguments)
