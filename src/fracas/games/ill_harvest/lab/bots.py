"""Bots for Land of Ill Harvest."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import takewhile
from math import inf
from random import Random
from typing import Any

from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Offer, SomeDice
from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.judgement.dilemma import Dilemma, legal_moves
from fracas.games.ill_harvest.lab.judgement.shedding import cheapest_hits
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.lab.sides import is_many_sided, likely_best, two_sided
from fracas.games.ill_harvest.rules import turns
from fracas.games.ill_harvest.rules.model.state import State
from fracas.lab.bots import Bot, under_own_rules
from fracas.lab.settings import LabSettings

# One kind of choice: given the state, the mover, their first offer and the rest.
Habit = Callable[[State, Id, Offer, Iterator[Offer]], Move]

_FAR_AHEAD = 2  # times the other side's pips, with those in reserve


def sound(settings: LabSettings) -> Bot:
    """Judges as `best` does, if two sides fight and the choice is in doubt. Else it is cautious."""
    exhaust, plain = EXHAUST.of(settings), _plain_habits(_probe, 1, settings)

    def judging(habit: Habit) -> Habit:
        def judged(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
            if is_many_sided(state) or _is_plain(state, who, first):
                return habit(state, who, first, rest)
            return Dilemma(two_sided(state), who, exhaust).quick_move()

        return judged

    turn, answer, empty_hand = map(judging, plain)
    return _bot(turn, answer, empty_hand, _shed_thriftily)


def _is_plain(state: State, who: Id, first: Offer) -> bool:
    """One die that Answers its like, or a turn in a fight that is as good as decided."""
    running, options = state.running, state.options
    if first.verb is turns.answer:
        dice = _choice(first, "dice")
        return len(turns.open_challenge(state).dice) == 1 and dice.reach in dice.hand
    if first.verb is not turns.challenge or options.even_answer != "nothing":
        return False
    held, in_all = [0, 0], [0.0, 0.0]
    for each, hand in running.hands.items():
        is_foe = running.side_of(each) != running.side_of(who)
        held[is_foe] += sum(hand)
        in_all[is_foe] += sum(hand) + sum(state.unused_traits(each).values()) * options.die / 2
    return held[0] > _FAR_AHEAD * in_all[1] or held[1] > _FAR_AHEAD * in_all[0]


def cautious(settings: LabSettings) -> Bot:
    """Bids one die at a time, and never Exhausts the last Breath."""
    return _bot(*_plain_habits(_probe, 1, settings))


def reckless(settings: LabSettings) -> Bot:
    """Bids as high as it may, and Exhausts whenever that keeps it in."""
    return _bot(*_plain_habits(_swing, 0, settings))


def _plain_habits(
    turn: Habit, breath_kept: int, settings: LabSettings
) -> tuple[Habit, Habit, Habit]:
    spare = breath_kept if EXHAUST.of(settings) else inf
    return turn, partial(_answer, spare=spare), partial(_empty_hand, spare=spare)


def best(settings: LabSettings) -> Bot:
    """Looks one exchange ahead, or plays the conflict out while three sides or more are in."""

    def judged(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
        if is_many_sided(state):
            return best_of_many(state, who, settings)
        return Dilemma(two_sided(state), who, EXHAUST.of(settings)).quick_move()

    return _bot(judged, judged, judged, _shed_thriftily)


def best_of_many(state: State, who: Id, settings: LabSettings) -> Move:
    """What a cautious player would do, unless another move fares better among such players."""
    state = under_own_rules(GAME, state)
    bot, prompt = cautious(settings), GAME.prompt(state, who)
    usual = bot(state, who, prompt.awaited, prompt.offers, Random(0))
    others = [move for move in legal_moves(state, who, EXHAUST.of(settings)) if move != usual]
    return likely_best(state, [usual, *others], bot)


def _bot(turn: Habit, answer: Habit, empty_hand: Habit, shed: Habit | None = None) -> Bot:
    habits: dict[str | None, Habit] = {
        "bring": _bring,
        "turn": turn,
        "answer": answer,
        "advantage": _grant,
        "empty-hand": empty_hand,
        "spoils": _hit,
        "shed": shed or _shed,
    }

    def bot(state: State, who: Id, awaited: str | None, offers: Iterable[Offer], _: Random) -> Move:
        rest = iter(offers)
        return habits[awaited](state, who, next(rest), rest)

    return bot


def _choice(offer: Offer, slot: str) -> Any:
    return offer.choices[slot]


def _bring(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
    return first.move(who, traits=state.largest_traits(who)[: _choice(first, "traits").most])


def _grant(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
    taker, usual = _choice(first, "combatant").options[0], _choice(first, "count").usual
    return first.move(who, combatant=taker, count=usual)


@lru_cache(maxsize=20_000)
def _cheapest(hand: Faces, most: int, reach: int) -> Faces | None:
    """The fewest dice that reach a total, and of those the lowest."""
    if not (fewest := turns.fewest_dice(hand[:most], reach)):
        return None
    enough = SomeDice("", hand, fewest, reach).values()
    return min(takewhile(lambda dice: len(dice) == fewest, enough), key=sum)


def _probe(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
    running, dice = state.running, _choice(first, "dice")
    hands = running.hands
    targets = _choice(first, "target").options
    weakest = min(targets, key=lambda other: sum(hands[other])) if len(targets) > 1 else targets[0]
    overwhelming = sum(hands[weakest]) + (state.options.answer_must == "match")
    finisher = _cheapest(dice.hand, dice.most, overwhelming)
    # Spending the last die loses the conflict, unless it wins it or an ally is still in.
    can_spend_all = len(hands) - len(targets) > 1
    if finisher and (len(finisher) < len(dice.hand) or can_spend_all or len(targets) == 1):
        return first.move(who, target=weakest, dice=finisher)
    if len(dice.hand) > 1 or can_spend_all:
        return first.move(who, target=weakest, dice=dice.hand[:1])
    return next(rest).move(who)


def _swing(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
    hands, dice = state.running.hands, _choice(first, "dice")
    strongest = max(_choice(first, "target").options, key=lambda other: sum(hands[other]))
    return first.move(who, target=strongest, dice=dice.hand[: dice.most])


def _exhaust(state: State, who: Id, offer: Offer | None, spare: float) -> Move | None:
    if not offer or state.characters[who].breath <= spare:
        return None
    return offer.move(who, trait=state.largest_traits(who)[0])


def _answer(state: State, who: Id, first: Offer, rest: Iterator[Offer], spare: float) -> Move:
    if first.verb is turns.answer_all:
        offer = next((each for each in rest if each.verb is turns.exhaust_for), None)
        return _exhaust(state, who, offer, spare) or first.move(who)
    dice = _choice(first, "dice")
    return first.move(who, dice=_cheapest(dice.hand, dice.most, dice.reach))


def _empty_hand(state: State, who: Id, first: Offer, rest: Iterator[Offer], spare: float) -> Move:
    return _exhaust(state, who, first, spare) or next(rest).move(who)


def _hit(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
    """The hardest hit on offer, on whoever is at their last Blood, or else has the most."""
    blood = {loser: state.characters[loser].blood for loser in _choice(first, "loser").options}
    return first.move(who, loser=max(blood, key=lambda loser: (blood[loser] == 1, blood[loser])))


def _shed(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
    """Keep every stat above zero if it can be done, and then shed the most."""
    me = state.characters[who]

    def worth(stat: str) -> tuple[bool, int, int]:
        return me.now(stat) > 1, min(me.pain, state.options.pain_shed[stat]), me.now(stat)

    return first.move(who, stat=max(_choice(first, "stat").options, key=worth))


def _shed_thriftily(state: State, who: Id, first: Offer, rest: Iterator[Offer]) -> Move:
    return first.move(who, stat=cheapest_hits(state, who)[0])
