"""Turns, Challenges and Answers (IH-8 to IH-13)."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from fracas.authoring import SOMEONE, Faces, Id, Note, Refusal, verb
from fracas.authoring.text import counted, listed, possessive
from fracas.games.ill_harvest.rules.harm import (
    barring,
    feels_pain,
    harm_to,
    hit,
    pain_to_come,
    put_out,
    take_pain,
    would_bar,
)
from fracas.games.ill_harvest.rules.model import moments
from fracas.games.ill_harvest.rules.model.conflict_events import (
    Answered,
    Challenged,
    Passed,
)
from fracas.games.ill_harvest.rules.model.slots import DICE, TRAIT
from fracas.games.ill_harvest.rules.model.state import (
    THE_QUESTION,
    Challenge,
    Play,
    State,
    high_to_low,
)
from fracas.games.ill_harvest.rules.opening import check_still_in, dice_counted, dice_for, roll_in

_NO_LIMIT = 1_000_000  # more dice than a hand holds


@verb(
    "challenge {target} with {dice}",
    "Put Active Dice forward against an opponent.",
    cites="IH-9",
    when="turn",
    target=SOMEONE,
    dice=DICE,
)
def challenge(play: Play, who: Id, target: Id, dice: Faces) -> None:
    state, most = play.state, most_dice(play, play.state, who)
    if target not in state.running.opponents(who):
        check_still_in(state, target, "IH-9")
        raise Refusal(
            "not-an-opponent", f"You are on the same side as {state.name(target)}.", "IH-9"
        )
    if len(dice) > most:
        message = f"A Challenge is at most {counted(most, 'die', 'dice')}."
        raise Refusal("challenge-too-big", message, "IH-9")
    _check_held(state, who, dice, "IH-9")
    play.emit(Challenged(who, target, dice := high_to_low(dice), play.number))
    if play.hooks and who != THE_QUESTION:
        moments.CHALLENGE_MADE(play, who=who, target=target, dice=dice)


@verb(
    "answer {dice}",
    "Meet the Challenge with dice that add up to enough.",
    cites="IH-10",
    when="answer",
    dice=DICE,
)
def answer(play: Play, who: Id, dice: Faces) -> None:
    hand, bid = play.state.running.hands[who], open_challenge(play.state)
    needed = to_answer(play.state, bid, play)
    _check_held(play.state, who, dice, "IH-10")
    # IH-11: one who cannot reach the Challenge answers with everything, and is out.
    if sum(hand) < needed:
        if len(dice) < len(hand):
            total = total_of(play.state, bid)
            message = f"Your dice cannot {reach(play.state)} {total}, so answer with all of them."
            raise Refusal("overwhelmed", message, "IH-11")
        play.emit(Answered(who, hand, play.number, advantage=False))
        take_pain(play, who, overwhelming_pain(len(hand), len(bid.dice)), bid.by)
        _answered(play, bid, hand, enough=False)
        put_out(play, who, "overwhelmed")
        return
    # IH-10: one who can reach it must.
    if sum(dice) < needed:
        total = total_of(play.state, bid)
        short = "short of" if needed == total else "short of beating"
        message = f"{_as_sum(dice)} falls {needed - sum(dice)} {short} the {total}."
        raise Refusal("answer-too-low", message, "IH-10")
    # More dice hurt the answerer. Fewer hurt the challenger, and Take the Advantage.
    dice, extra = high_to_low(dice), len(dice) - len(bid.dice)
    play.emit(Answered(who, dice, play.number, _takes_advantage(play.state, bid, dice, play)))
    hurt, by = (who, bid.by) if extra > 0 else (bid.by, who)
    take_pain(play, hurt, abs(extra), by)
    _answered(play, bid, dice, enough=True)


def most_dice(at: Play | State, state: State, who: Id) -> int:
    """IH-9: in one Challenge."""
    most = state.options.max_challenge_dice or _NO_LIMIT
    if at.hooks and who != THE_QUESTION:
        most = max(1, moments.CHALLENGE_SIZED(at, who=who, most=most).most)
    return most


def to_answer(state: State, bid: Challenge, play: Play | None = None) -> int:
    """IH-10: the least that an Answer may add up to."""
    needed = state.options.to_answer(bid.dice)
    if state.hooks and bid.target != THE_QUESTION:
        needed = max(1, moments.ANSWER_NEEDED(play or state, **_exchange(bid), total=needed).total)
    return needed


def total_of(state: State, bid: Challenge) -> int:
    """What an Answer must reach, or beat."""
    return to_answer(state, bid) - (state.options.answer_must == "beat")


def _takes_advantage(state: State, bid: Challenge, dice: Faces, play: Play | None = None) -> bool:
    taken = state.options.takes_advantage(len(dice), len(bid.dice))
    if state.hooks and bid.target != THE_QUESTION:
        taken = moments.ADVANTAGE_JUDGED(
            play or state, **_exchange(bid), dice=dice, taken=taken
        ).taken
    return taken


def _answered(play: Play, bid: Challenge, dice: Faces, enough: bool) -> None:
    if play.hooks and bid.target != THE_QUESTION:
        moments.CHALLENGE_ANSWERED(play, **_exchange(bid), dice=dice, enough=enough)


def _exchange(bid: Challenge) -> dict[str, object]:
    return {"who": bid.target, "by": bid.by, "challenge": bid.dice}


@verb("answer all", "Answer with every Active Die.", cites="IH-11", when="answer")
def answer_all(play: Play, who: Id) -> None:
    play.do(answer, who, play.state.running.hands[who])


@verb("pass", "Keep your dice, and let the turn go by.", cites="IH-8", when="turn")
def pass_(play: Play, who: Id) -> None:
    play.emit(Passed(who))


@verb("yield", "Give up, and be out of the conflict.", cites="IH-8", when=("turn", "empty-hand"))
def yield_(play: Play, who: Id) -> None:
    put_out(play, who, "they yield", yielded=True)


@verb(
    "exhaust for {trait}",
    "Spend a Breath to roll in another Trait.",
    cites="IH-12",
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
    return bid is not None and bid.target == who and sum(hand) < to_answer(state, bid)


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
        noun = "move" if len(moves) == 1 else "moves"
        lack += f": {what} already spent, on {noun} {listed(moves)}"
    return f"{lack}. Active Dice: {' '.join(map(str, hand)) or 'none'}."


def _as_sum(dice: Faces) -> str:
    return " + ".join(map(str, high_to_low(dice)))


# What each of these will cost, said before the player commits. `previews` adds what follows.


def _outcome(state: State, bid: Challenge, dice: Faces) -> tuple[int, int, bool]:
    """Of an Answer: the Pain to whoever gives it, that to the challenger, and any Advantage."""
    who, extra = bid.target, len(dice) - len(bid.dice)
    is_enough = sum(dice) >= to_answer(state, bid)
    advantage = is_enough and _takes_advantage(state, bid, dice)
    after = Answered(who, dice, 0, advantage).apply(state)
    if is_enough and extra < 0:
        return 0, pain_to_come(after, bid.by, -extra, who), advantage
    pain = extra if is_enough else overwhelming_pain(len(dice), len(bid.dice))
    return pain_to_come(after, who, pain, bid.by), 0, advantage


@challenge.previewed
def _challenge_cost(state: State, who: Id, target: Id, dice: Faces) -> Iterator[Note]:
    if state.hooks:  # they may change a hand as the Challenge is made
        challenge.decide(trial := state.trial(), who, target, dice)
        state = trial.state
    else:
        state = Challenged(who, target, dice, 0).apply(state)
    if not state.is_in(target):
        return
    bid = open_challenge(state)
    name, hand, total = state.name(target), state.active(target), total_of(state, bid)
    needed, may_exhaust = to_answer(state, bid), can_exhaust(state, target)
    fewest = fewest_dice(hand, needed)
    theirs, yours, advantage = _outcome(state, bid, hand[:fewest])
    if fewest is None:
        cost = f", with {theirs} Pain" if theirs else ""
        unless = ", unless they Exhaust" if may_exhaust else ""
        yield Note(f"{name} cannot {reach(state)} {total} and will be out{cost}{unless}.")
    else:
        can = f"{name} can Answer {total} with {counted(fewest, 'die', 'dice')}"
        if advantage:
            can += f"{f', for {theirs} Pain' if theirs else ''}, and Take the Advantage"
        else:
            can += f", for {theirs or 'no'} Pain"
        yield Note(f"{can}: you take {yours} Pain." if yours else f"{can}.", advantage or yours > 0)
        if fewest < len(dice):
            return
    if may_exhaust and feels_pain(state, who) and needed <= (len(dice) - 1) * state.options.die:
        yield Note("If they Exhaust and roll high, you may take Pain.")


@answer.previewed
def _answer_cost(state: State, who: Id, dice: Faces) -> Iterator[Note]:
    bid = open_challenge(state)
    total, (yours, theirs, advantage) = (
        total_of(state, bid),
        _outcome(state, bid, high_to_low(dice)),
    )
    if sum(dice) < to_answer(state, bid):
        cost = f", and take {yours} Pain" if yours else ""
        yield Note(f"You cannot {reach(state)} the {total}{cost}.", True)
        return
    meets = f"{_as_sum(dice)} {'matches' if sum(dice) == total else 'beats'} the {total}"
    if advantage:
        extra = len(dice) - len(bid.dice)
        meets += f" with {'fewer' if extra < 0 else 'more' if extra else 'as many'} dice"
        meets += f": you Take the Advantage{f', for {yours} Pain' if yours else ''}"
    else:
        meets += f", and costs {yours or 'no'} Pain"
    yield Note(
        f"{meets}, and {state.name(bid.by)} will take {theirs} Pain." if theirs else f"{meets}."
    )


@answer_all.previewed
def _answer_all_cost(state: State, who: Id) -> Iterator[Note]:
    return _answer_cost(state, who, state.running.hands[who])


@pass_.previewed
def _pass_cost(state: State, who: Id) -> Iterator[Note]:
    last = {*state.running.passed, who} >= set(state.running.hands)
    yield Note("Everyone else has passed." if last else "You keep your dice.")


@exhaust_for.previewed
def _exhaust_cost(state: State, who: Id, trait: str) -> Iterator[Note]:
    breath = state.characters[who].breath
    left = max(0, breath - harm_to(state, who, "breath", who))
    count = dice_counted(
        state.changed(who, breath=left), who, dice_for(state, who, (trait,)), (trait,)
    )
    dice = counted(count, "die", "dice")
    yield Note(f"Costs {breath - left} Breath, leaving {left}, and rolls {dice}.", not left)
    if not left:
        yield barring(state, who, "breath")
