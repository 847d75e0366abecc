"""When bots take the moves that a variant adds.

A game's own bots know nothing of them. So each new move is tried: the fight is played out after it
and after the bot's usual move, on the same dice. One position seldom gives a clear answer, so the
results are pooled over moves of the same kind. A kind is taken once it is clearly the better.

Effort is counted in moves, not seconds, so that one seed gives one answer.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from random import Random
from typing import Any, NamedTuple

from fracas.engine.model.dice import RandomDice
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.prompts import Offer, OneOf, follows_a_pick
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.notation.slots import Someone
from fracas.lab.bots import Bot, loyal
from fracas.lab.kit import Fight, Kit
from fracas.lab.outcomes import players_in
from fracas.lab.simulation.pairs import PairedDice
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.tree_search import score

_FEWEST_TRIES, _MOST_TRIES = 20, 300  # of one kind of move
_SETTLED = 40  # fights in a row that leave nothing to try; and tries that make no difference
_OVERRUN = 3  # times its effort, that a rehearsal may take at most
_LISTED = 60  # moves of one offer that are looked at
_MOST_IN_A_ROW = 6  # new moves, since one that costs nothing might be made for ever


class _Occasion(NamedTuple):
    """Where a mover stands, in terms that recur from fight to fight."""

    is_the_gms: bool
    due: str  # who is due to move: the mover's "self", an "ally" or a "foe"
    choice: str | None  # what is awaited of that one
    usual: str  # the verb that their bot would use
    situation: Hashable  # what else the game's kit thinks matters


class _Kind(NamedTuple):
    """New moves that are judged together."""

    occasion: _Occasion
    name: str
    picks: tuple[Hashable, ...]
    outlook: str  # the first verb on offer afterwards, which shows a rescue


class _Position(NamedTuple):
    state: State[Any]
    usual: Move
    moves: Mapping[_Kind, Move]


class Rehearsal(NamedTuple):
    """What a rehearsal found, in a form that can be sent to a worker."""

    gains: Mapping[_Kind, float] = {}  # of the kinds that are clearly better
    offered: frozenset[str] = frozenset()  # what `new_offers` calls each that came up

    def for_the_gm_alone(self) -> "Rehearsal":
        gains = {kind: gain for kind, gain in self.gains.items() if kind.occasion.is_the_gms}
        return self._replace(gains=gains)


class NewMoves:
    """What playouts have shown of each kind of new move."""

    def __init__(
        self, kit: Kit[Any], rehearsal: Rehearsal | None = None, is_eager: bool = False
    ) -> None:
        gains, offered = rehearsal or Rehearsal()
        self._kit = kit
        self._is_eager = is_eager  # every new move is taken, untried
        self._tries: dict[_Kind, Sums] = defaultdict(Sums)
        self._gains, self.offered = dict(gains), set(offered)
        self._playouts = 0

    def choose(self, state: State[Any], usual: Move, in_a_row: int = 0) -> Move:
        """The best new move that anybody has, or else the usual move of whoever is due."""
        if not (self._gains or self._is_eager) or in_a_row >= _MOST_IN_A_ROW:
            return usual
        movers = list(self._kit.game.movers(state))
        if self._is_eager:
            return next(iter(self._moves(state, usual, movers).values()), usual)
        promising = {kind.occasion for kind in self._gains}
        return self._best(self._moves(state, usual, movers, promising)) or usual

    def rehearse(self, begin: Callable[[Random], Fight[Any]], effort: int) -> Rehearsal:
        """Play whole fights, and in each try every doubtful kind once, at a random point."""
        random, seen = Random(0), list[_Position]()

        def watching(state: State[Any], usual: Move, in_a_row: int) -> Move:
            moves = self._moves(state, usual, list(self._kit.game.movers(state)))
            seen.append(_Position(state, usual, moves))
            return (in_a_row < _MOST_IN_A_ROW and self._best(moves)) or usual

        spent = last_tried = 0
        for fights in range(1, _MOST_TRIES + 1):
            fight = begin(random)
            fight.choose_new = watching
            spent += fight.play_out() + sum(len(each.moves) for each in seen)
            tried, playouts = set[_Kind](), self._playouts
            for state, usual, moves in random.sample(seen, len(seen)):
                fresh = {kind: move for kind, move in moves.items() if kind not in tried}
                tried.update(fresh)
                spent += self._try(_Position(state, usual, fresh), fight.bots)
            seen.clear()
            if self._playouts > playouts:
                last_tried = fights
            # Long fights get more effort, or no kind would be tried often enough to be taken.
            most = effort if fights > 1.5 * _FEWEST_TRIES else _OVERRUN * effort
            if spent >= most or fights - last_tried >= _SETTLED:
                break
        return Rehearsal(self._gains, frozenset(self.offered))

    def search(self, state: State[Any], usual: Move, who: Id, bot: Bot, effort: int) -> Move | None:
        """A new move for one mover that is clearly better in this very position, if any is."""
        position = _Position(state, usual, self._moves(state, usual, [who]))
        while effort > 0 and (spent := self._try(position, {GM: bot})):
            effort -= spent
        return self._best(position.moves)

    def _best(self, moves: Mapping[_Kind, Move]) -> Move | None:
        better = [kind for kind in moves if kind in self._gains]
        return moves[max(better, key=self._gains.__getitem__)] if better else None

    def _try(self, position: _Position, bots: Mapping[Id, Bot]) -> int:
        """Try each doubtful move once against the usual one. Return the moves that this took."""
        state, usual, moves = position
        if not (doubtful := [kind for kind in moves if self._is_doubtful(kind)]):
            return 0
        self._playouts += 1
        play_out = partial(_played_out, self._kit, state, bots, f"try {self._playouts}")
        without, spent = play_out(usual)
        for kind in doubtful:
            after, length = play_out(moves[kind])
            who, spent = moves[kind].who, spent + length
            self._tries[kind].add({"gain": _worth(state, after, who) - _worth(state, without, who)})
            if self._tries[kind].count >= _FEWEST_TRIES and self._gain(kind).low > 0:
                self._gains[kind] = self._gain(kind).low
            else:
                self._gains.pop(kind, None)
        return spent

    def _gain(self, kind: _Kind) -> Estimate:
        return self._tries[kind].difference("gain", of_rates=False)

    def _is_doubtful(self, kind: _Kind) -> bool:
        """One that is only just ahead is tried further, since that may be luck."""
        if not _FEWEST_TRIES <= (tries := self._tries[kind].count) < _MOST_TRIES:
            return tries < _FEWEST_TRIES
        value, low, high = self._gain(kind)
        if low == high == 0:
            return tries < _SETTLED
        return high >= 0 and low <= value / 2

    def _moves(
        self,
        state: State[Any],
        usual: Move,
        movers: Sequence[Id],
        only_on: Container[_Occasion] | None = None,
    ) -> dict[_Kind, Move]:
        """One new move of each kind that these movers have."""
        kit, found = self._kit, dict[_Kind, Move]()
        awaited, sides = kit.game.awaited(state), kit.sides_of(state)
        about = awaited.get(usual.who), usual.verb.pattern, kit.situation(state)
        for who in movers:
            relation = partial(_relation, state, sides, who)
            occasion = _Occasion(_is_the_gms(state, who), relation(usual.who), *about)
            if only_on is not None and occasion not in only_on:
                continue
            for name, offer in new_offers(kit, state, who):
                self.offered.add(name)
                for picks, move in _typical_moves(offer, who, usual.who, relation):
                    with suppress(Refusal):
                        outlook = _outlook(kit, state, move)
                        found.setdefault(_Kind(occasion, name, picks, outlook), move)
        return found


def new_offers(kit: Kit[Any], state: State[Any], who: Id) -> Iterator[tuple[str, Offer]]:
    """Each offer of a variant's own verb, under its usage; and of a new pick, under its name."""
    game, awaited = kit.game, kit.game.awaited(state)
    verbs = (*game.changes.verbs, *(pick.verb for pick in kit.new_picks))
    if not any(_may_be_offered(verb, who, awaited) for verb in verbs):  # offers are slow to make
        return
    for offer in loyal(game.prompting.offers(state, who, awaited.get(who))):
        if offer.verb in game.changes.verbs:
            yield offer.verb.usage, offer
        for pick in kit.new_picks:
            if offer.verb is pick.verb and pick.value in offer.choices[pick.slot].values():
                only = {pick.slot: OneOf(pick.slot, [pick.value])}
                yield pick.name, offer._replace(choices={**offer.choices, **only})


def _may_be_offered(verb: Verb, who: Id, awaited: Mapping[Id, str]) -> bool:
    if verb.by == ("character" if who == GM else "gm"):
        return False
    if verb.when == "quiet":
        return not awaited
    return verb.when == "anytime" or awaited.get(who) in verb.when


def _typical_moves(
    offer: Offer, who: Id, due: Id, relation: Callable[[Id], str]
) -> Iterator[tuple[tuple[Hashable, ...], Move]]:
    """Some of an offer's moves, each with its picks in terms that recur from fight to fight.

    A character is known by their relation to the mover, and a word as itself. Of numbers, dice and
    lists, only the least and the most are tried.
    """
    labels: dict[str, dict[Any, Hashable]] = {}
    for slot, choice in offer.choices.items():
        if follows_a_pick(choice):  # `Offer.move` fills it in
            continue
        values = list(islice(choice.values(), _LISTED))
        if isinstance(offer.verb.slots[slot], Someone):
            labels[slot] = {v: v is not None and (relation(v), v == due) for v in values}
        else:
            sized = sorted((v for v in values if isinstance(v, int | tuple)), key=_size)
            labels[slot] = {v: v for v in values if not isinstance(v, int | tuple)}
            if sized:
                labels[slot] |= {sized[0]: "least", sized[-1]: "most"}
    for picks in islice(product(*labels.values()), _LISTED):
        picked = dict(zip(labels, picks, strict=True))
        yield tuple(labels[slot][v] for slot, v in picked.items()), offer.move(who, **picked)


def _size(value: int | tuple[Any, ...]) -> tuple[int, Any]:
    return (len(value), value) if isinstance(value, tuple) else (0, value)


def _is_the_gms(state: State[Any], who: Id) -> bool:
    return not players_in(state, [who])


def _side_of(state: State[Any], sides: Sequence[Sequence[Id]], who: Id) -> Sequence[Id]:
    """Whoever is on no side, as the GM is, goes with the GM's characters or with the players."""
    alike = (w for w in state.movers if _is_the_gms(state, w) == _is_the_gms(state, who))
    return next((side for side in sides if who in side), None) or list(alike)


def _relation(state: State[Any], sides: Sequence[Sequence[Id]], who: Id, other: Id) -> str:
    if other == who:
        return "self"
    return "ally" if other in _side_of(state, sides, who) else "foe"


def _outlook(kit: Kit[Any], state: State[Any], move: Move) -> str:
    game = kit.game
    play = game.decide(state, move, RandomDice(Random(0)))
    if play.rolled or not (due := game.due(play.state)):
        return ""
    offers = game.prompting.offers(play.state, due[0], game.awaited(play.state).get(due[0]))
    return next((offer.verb.pattern for offer in offers), "")


def _played_out(
    kit: Kit[Any], state: State[Any], bots: Mapping[Id, Bot], name: str, move: Move
) -> tuple[Fight[Any], int]:
    fight = Fight(kit, state, bots, Random(name), PairedDice(name))
    fight.attempt(move)
    return fight, 1 + fight.play_out()


def _worth(before: State[Any], fight: Fight[Any], who: Id) -> float:
    """What a finished fight is worth to a mover's side, in wins."""
    kit, end = fight.kit, fight.state
    side = _side_of(before, kit.sides_of(before), who)
    won = max(score(kit.game, end, each) for each in side)
    if _is_the_gms(before, who) or not kit.measure:
        return won
    counts = kit.measure(before, end, fight.events)
    return won - sum(counts[key] * cost for key, cost in kit.costs.items())
