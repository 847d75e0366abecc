"""Turns, Challenges and Answers (IH-8 to IH-13)."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from fracas.engine.model.dice import Faces, high_to_low
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Note, verb
from fracas.engine.notation.slots import SOMEONE
from fracas.engine.text import counted, listed, possessive
from fracas.games.ill_harvest.rules.harm import Play, barring, feels_pain, hit, take_pain, would_bar
from fracas.games.ill_harvest.rules.model.conflict_events import (
    Answered,
    Challenged,
    Passed,
    WentOut,
)
from fracas.games.ill_harvest.rules.model.slots import DICE, TRAIT
from fracas.games.ill_harvest.rules.model.state import THE_QUESTION, Challenge, State
from fracas.games.ill_harvest.rules.opening import check_still_in, dice_for, roll_in


@verb(
    "challenge {target} with {dice}",
    "IH-9",
    "Put Active Dice forward against an opponent.",
    when=("turn",),
    target=SOMEONE,
    dice=DICE,
)
def challenge(play: Play, who: Id, target: Id, dice: Faces) -> None:
    state, most = play.state, play.state.options.max_challenge_dice
    if target not in state.running.opponents(who):
        check_still_in(state, target, "IH-9")
        raise Refusal(
            "not-an-opponent", f"You are on the same side as {state.name(target)}.", "IH-9"
        )
    if most and len(dice) > most:
        message = f"A Challenge is at most {counted(most, 'die', 'dice')}."
        raise Refusal("challenge-too-big", message, "IH-9")
    _check_held(state, who, dice, "IH-9")
    play.emit(Challenged(who, target, high_to_low(dice), play.number))


@verb(
    "answer {dice}",
    "IH-10",
    "Meet the Challenge with dice that add up to enough.",
    when=("answer",),
    dice=DICE,
)
def answer(play: Play, who: Id, dice: Faces) -> None:
    hand, bid = play.state.running.hands[who], open_challenge(play.state)
    options = play.state.options
    needed = options.to_answer(bid.dice)
    _check_held(play.state, who, dice, "IH-10")
    # IH-11: one who cannot reach the Challenge answers with everything, and is out.
    if sum(hand) < needed:
        if len(dice) < len(hand):
            message = (
                f"Your dice cannot {reach(play.state)} {sum(bid.dice)}, so answer with all of them."
            )
            raise Refusal("overwhelmed", message, "IH-11")
        play.emit(Answered(who, hand, play.number, advantage=False))
        take_pain(play, who, overwhelming_pain(len(hand), len(bid.dice)))
        play.emit(WentOut(who, "overwhelmed"))
        return
    # IH-10: one who can reach it must.
    if sum(dice) < needed:
        short = "short of" if needed == sum(bid.dice) else "short of beating"
        message = f"{_as_sum(dice)} falls {needed - sum(dice)} {short} the {sum(bid.dice)}."
        raise Refusal("answer-too-low", message, "IH-10")
    # More dice hurt the answerer. Fewer hurt the challenger, and Take the Advantage.
    extra = len(dice) - len(bid.dice)
    advantage = options.takes_advantage(len(dice), len(bid.dice))
    play.emit(Answered(who, high_to_low(dice), play.number, advantage))
    take_pain(play, who if extra > 0 else bid.by, abs(extra))


@verb("answer all", "IH-11", "Answer with every Active Die.", when=("answer",))
def answer_all(play: Play, who: Id) -> None:
    play.do(answer, who, play.state.running.hands[who])


@verb("pass", "IH-8", "Keep your dice, and let the turn go by.", when=("turn",))
def pass_(play: Play, who: Id) -> None:
    play.emit(Passed(who))


@verb("yield", "IH-8", "Give up, and be out of the conflict.", when=("turn", "empty-hand"))
def yield_(play: Play, who: Id) -> None:
    play.emit(WentOut(who, "they yield", yielded=True))


@verb(
    "exhaust for {trait}",
    "IH-12",
    "Spend a Breath to roll in another Trait.",
    when=("turn", "answer", "empty-hand"),
    trait=TRAIT,
)
def exhaust_for(play: Play, who: Id, trait: str) -> None:
    dice_for(play.state, who, (trait,))
    if play.state.characters[who].breath and would_bar(play.state, who, "breath"):
        message = "That is your last Breath, and without it you would be out of this conflict."
        raise Refusal("would-be-barred", message, "IH-12")
    hit(play, who, "breath", by=who)
    roll_in(play, who, (trait,))


def can_exhaust(state: State, who: Id) -> bool:
    return (
        who != THE_QUESTION
        and state.characters[who].breath > 0
        and not would_bar(state, who, "breath")
        and bool(state.unused_traits(who))
    )


def fewest_dice(hand: Faces, needed: int) -> int | None:
    """How many of a hand's dice it takes to add up to so much, if it can be done."""
    return next((n for n, pips in enumerate(accumulate(hand), 1) if pips >= needed), None)


def overwhelming_pain(held: int, challenged: int) -> int:
    return max(1, held + 1 - challenged)  # IH-11


def open_challenge(state: State) -> Challenge:
    if not (bid := state.running.challenge):
        raise LookupError("no Challenge is open")
    return bid


def is_overwhelmed(state: State, who: Id) -> bool:
    """IH-11: a Challenge is open against them, and all that they hold cannot Answer it."""
    bid, hand = state.running.challenge, state.running.hands.get(who, ())
    return bid is not None and bid.target == who and sum(hand) < state.options.to_answer(bid.dice)


def reach(state: State) -> str:
    """What an Answer must do to a Challenge, as in `you cannot …`."""
    return "beat" if state.options.answer_must == "beat" else "reach"


def _check_held(state: State, who: Id, dice: Faces, rule: str) -> None:
    hand = state.running.hands[who]
    for face, count in Counter(dice).items():
        if count > hand.count(face):
            raise Refusal("dice-not-held", _not_held(state, who, face), rule)


def _not_held(state: State, who: Id, face: int) -> str:
    name, hand = state.name(who), state.running.hands[who]
    held = Counter(hand)[face]
    moves = [str(s.move) for s in state.running.spent if s.who == who and face in s.dice]
    lack = (
        f"{possessive(name)} hand has only {held} of the {face}s"
        if held
        else f"{possessive(name)} hand has no {face}"
    )
    if moves:
        what = "the rest were" if held else f"the {face} was" if len(moves) == 1 else "they were"
        lack += f": {what} already spent, on move{'s' * (len(moves) > 1)} {listed(moves)}"
    return f"{lack}. Active Dice: {' '.join(map(str, hand)) or 'none'}."


def _as_sum(dice: Faces) -> str:
    return " + ".join(map(str, high_to_low(dice)))


# What each of these will cost, said before the player commits. `foretelling` adds what follows.


@challenge.previewed
def _challenge_cost(state: State, who: Id, target: Id, dice: Faces) -> Iterator[Note]:
    name, hand, total = state.name(target), state.running.hands[target], sum(dice)
    needed = state.options.to_answer(dice)
    fewest = fewest_dice(hand, needed)
    may_exhaust = can_exhaust(state, target)
    if fewest is None:
        pain = overwhelming_pain(len(hand), len(dice))
        cost = f", with {pain} Pain" * feels_pain(state, target)
        unless = ", unless they Exhaust" * may_exhaust
        yield Note(f"{name} cannot {reach(state)} {total} and will be out{cost}{unless}.")
    else:
        can = f"{name} can Answer {total} with {counted(fewest, 'die', 'dice')}"
        if fewest < len(dice):
            cost = f": you take {len(dice) - fewest} Pain" * feels_pain(state, who)
            yield Note(f"{can}, and Take the Advantage{cost}.", True)
            return
        pain = fewest - len(dice) if feels_pain(state, target) else 0
        if state.options.takes_advantage(fewest, len(dice)):
            yield Note(f"{can}, and Take the Advantage.", True)
        else:
            yield Note(f"{can}, for {pain or 'no'} Pain.")
    if may_exhaust and feels_pain(state, who) and needed <= (len(dice) - 1) * state.options.die:
        yield Note("If they Exhaust and roll high, you may take Pain.")


@answer.previewed
def _answer_cost(state: State, who: Id, dice: Faces) -> Iterator[Note]:
    bid = open_challenge(state)
    total, extra = sum(bid.dice), len(dice) - len(bid.dice)
    if sum(dice) < state.options.to_answer(bid.dice):
        pain = overwhelming_pain(len(dice), len(bid.dice))
        cost = f", and take {pain} Pain" * feels_pain(state, who)
        yield Note(f"You cannot {reach(state)} the {total}{cost}.", True)
        return
    meets = f"{_as_sum(dice)} {'matches' if sum(dice) == total else 'beats'} the {total}"
    if extra < 0:
        hurt = f", and {state.name(bid.by)} will take {-extra} Pain" * feels_pain(state, bid.by)
        yield Note(f"{meets} with fewer dice: you Take the Advantage{hurt}.")
    elif state.options.takes_advantage(len(dice), len(bid.dice)):
        yield Note(f"{meets} with as many dice: you Take the Advantage.")
    else:
        yield Note(f"{meets}, and costs {extra * feels_pain(state, who) or 'no'} Pain.")


@answer_all.previewed
def _answer_all_cost(state: State, who: Id) -> Iterator[Note]:
    return _answer_cost(state, who, state.running.hands[who])


@pass_.previewed
def _pass_cost(state: State, who: Id) -> Iterator[Note]:
    last = {*state.running.passed, who} >= set(state.running.hands)
    yield Note("Everyone else has passed." if last else "You keep your dice.")


@exhaust_for.previewed
def _exhaust_cost(state: State, who: Id, trait: str) -> Iterator[Note]:
    dice = counted(dice_for(state, who, (trait,)), "die", "dice")
    left = state.characters[who].breath - 1
    yield Note(f"Costs 1 Breath, leaving {left}, and rolls {dice}.", not left)
    if not left:
        yield barring(state, who, "breath")
