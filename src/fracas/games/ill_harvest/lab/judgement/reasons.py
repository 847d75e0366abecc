"""Why a move is a good one, as a player would put it."""

from collections.abc import Callable

from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.text import counted, listed
from fracas.games.ill_harvest.lab.judgement.shedding import cheapest_hits
from fracas.games.ill_harvest.rules import aftermath, opening, turns
from fracas.games.ill_harvest.rules.harm import feels_pain
from fracas.games.ill_harvest.rules.model.state import State, hand_without


def why(state: State, move: Move) -> str:
    for stat, verb in aftermath.HIT_VERBS.items():
        if move.verb is verb:
            name = state.name(move.arguments["loser"])
            return f"Taking {stat.capitalize()} from {name} is the hardest hit that you may make."
    return _REASONS[move.verb](state, move.who, **move.arguments)


def _bring(state: State, who: Id, traits: tuple[str, ...]) -> str:
    left = [name for name in state.largest_traits(who) if name not in traits]
    if not traits:
        return "You have no Trait to bring."
    if not left:
        return "Bring all that you have: a Trait costs nothing now, and a Breath later."
    most = "These give the most dice" if len(traits) > 1 else "This gives the most dice"
    if not turns.can_exhaust(state, who):
        return f"{most}, and you have no Breath to spare for another Trait."
    return f"{most}, and you can still Exhaust for {left[0]} if need be."


def _challenge(state: State, who: Id, target: Id, dice: Faces) -> str:
    name, theirs, total = state.name(target), state.running.hands[target], sum(dice)
    needed, reach = state.options.to_answer(dice), turns.reach(state)
    if not (fewest := turns.fewest_dice(theirs, needed)):
        if turns.can_exhaust(state, target):
            return f"{name} cannot {reach} your {total}, so must spend a Breath or be out."
        return f"{name} cannot {reach} your {total}, and will be out."
    sums = {0}
    for face in theirs:
        sums |= {each + face for each in sums if each < needed}
    paid = min(each for each in sums if each >= needed)
    if paid == sum(theirs):
        return f"To {reach} your {total}, {name} must use every die they hold."
    if state.options.takes_advantage(fewest, len(dice)):
        return f"{name} can Take the Advantage, but must give up high dice to do it."
    if paid > total:
        return (
            f"{name} must spend at least {paid} to {reach} your {total}, so you gain by the trade."
        )
    if fewest > len(dice):
        hurt = f", and take {fewest - len(dice)} Pain" if feels_pain(state, target) else ""
        return f"{name} must use {fewest} dice to {reach} your {total}{hurt}."
    return f"It is an even trade that wears {name} down{_keeping(state, who, dice, ', and')}."


def _answer(state: State, who: Id, dice: Faces) -> str:
    bid = turns.open_challenge(state)
    total = sum(bid.dice)
    pain = len(dice) - len(bid.dice) if feels_pain(state, who) else 0
    if state.options.takes_advantage(len(dice), len(bid.dice)):
        return f"This meets the {total} with so few dice that you Take the Advantage."
    if len(dice) == len(state.running.hands[who]):
        return f"It takes all your dice to {turns.reach(state)} the {total}."
    if pain > 0:
        return f"This costs {pain} Pain{_keeping(state, who, dice, ', but')}."
    return f"This meets the {total} with no Pain{_keeping(state, who, dice, ', and')}."


def _keeping(state: State, who: Id, dice: Faces, joint: str) -> str:
    left = hand_without(state.running.hands[who], dice)
    return f"{joint} keeps your {listed(map(str, left[:2]))} for later" if left else ""


def _answer_all(state: State, who: Id) -> str:
    total = sum(turns.open_challenge(state).dice)
    rest = "a Trait is not worth the Breath now"
    if not turns.can_exhaust(state, who):
        rest = "you cannot Exhaust for more"
    return f"Your dice cannot {turns.reach(state)} the {total}, and {rest}."


def _pass(state: State, who: Id) -> str:
    if {*state.running.passed, who} >= set(state.running.hands):
        return "Everyone else has passed, so this takes the draw, which is better than fighting on."
    return "No Challenge gains you anything just now. Keep your dice, and let them come to you."


def _exhaust(state: State, who: Id, trait: str) -> str:
    count = state.unused_traits(who)[trait]
    dice = counted(count, "more die", "more dice")
    if turns.is_overwhelmed(state, who):
        short = turns.to_answer(state, turns.open_challenge(state))
        short -= sum(state.running.hands[who])
        return (
            f"You are {short} short, and {dice} {'will' if count >= short else 'may'} keep you in."
        )
    if not state.running.hands[who]:
        return f"Your hand is empty, and a Breath buys {dice} to stay in."
    return f"Having {dice} to choose from now is worth a Breath."


def _yield(state: State, who: Id) -> str:
    return "Staying in would not help your side, so keep your Breath."


def _shed(state: State, who: Id, stat: str) -> str:
    me, hits = state.characters[who], cheapest_hits(state, who)
    if hits.count("blood") == me.blood:
        return f"No way of shedding {me.pain} Pain leaves you standing."
    price = listed(f"{hits.count(each)} {each.capitalize()}" for each in dict.fromkeys(hits))
    whole = all(hits.count(each) < me.now(each) for each in hits)
    spared = ", which takes no stat to zero" if whole else ""
    return f"The cheapest way to shed {me.pain} Pain is {price}{spared}."


_REASONS: dict[Verb, Callable[..., str]] = {
    opening.bring: _bring,
    turns.challenge: _challenge,
    turns.answer: _answer,
    turns.answer_all: _answer_all,
    turns.pass_: _pass,
    turns.exhaust_for: _exhaust,
    turns.yield_: _yield,
    aftermath.shed: _shed,
}
