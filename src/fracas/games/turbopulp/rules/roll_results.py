"""Each way that a roll may turn out, found by playing it with each fall of the dice."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from fracas.authoring import Event, Game, Id, Move, every_way, limits
from fracas.games.turbopulp.rules import roll
from fracas.games.turbopulp.rules.model import hero_events as events
from fracas.games.turbopulp.rules.model.state import OUTCOMES, Roll, State

BEST_FIRST = tuple(reversed(OUTCOMES))
# The falls of the dice that are played out. Other tables wait for this, so they are few.
_MOST_FALLS, _MOST_EXTREMES = 130, 32
_NOT_IN_A_ROLL = {
    *("condition_marked", "condition_cleared", "hero_recovers", "hero_rests", "pool_filled"),
    *("obstacle_enters", "conflict_begins", "scene_begins", "chapter_begins"),
}


class Result(NamedTuple):
    """One way that a roll turns out, once it stands."""

    chance: Fraction
    roll: Roll
    steps: list[tuple[State, Event]]  # each event, with the state before it
    after: State
    is_sampled: bool = False

    def has(self, kind: type[Event], **fields: object) -> bool:
        return any(type(e) is kind and fields.items() <= vars(e).items() for _, e in self.steps)


Results = Sequence[Result]


def follows_the_rulebook(game: Game[State]) -> bool:
    """Whether none of a variant's code can run in the course of a roll."""
    return not game.replaced and game.hooks.keys() <= _NOT_IN_A_ROLL


class NoRoll(Exception):
    """With some fall of the dice, a variant's move makes no roll of its mover's."""


def play_out(
    game: Game[State], state: State, move: Move, then: Move | None = None
) -> dict[str, Results]:
    """Return the results by outcome, best first. An open roll is accepted, or met by `then`."""
    # A veiled foe must not seem to fall, since the players cannot know whether it will.
    for foe in state.foes:
        if state.characters[foe].veiled:
            state = state.changed(foe, withstands=limits.NUMBER)

    is_new = move.verb in game.changes.verbs

    def run(dice: Any) -> tuple[Roll, list[tuple[State, Event]], State]:
        play = game.decide(state, move, dice)
        steps = list(play.steps)
        if is_new and not any(_is_roll_by(move.who, event) for event in play.events):
            raise NoRoll
        if play.state.open_roll:
            play = game.decide(play.state, then or Move(move.who, roll.accept), dice)
            steps += play.steps
        stood = next(was for was, event in steps if isinstance(event, events.RollStood))
        return roll.open_roll(stood), steps, play.state

    # By the rulebook, the lowest and the highest faces give every outcome, and the least and most
    # of each blow. A variant may mind any face, and so does a Trait's die.
    is_by_the_book = follows_the_rulebook(game) and not is_new
    skill, trait = move.arguments.get("skill", ""), (then or move).arguments.get("trait")
    ways = every_way(run, skill, lambda why: is_by_the_book and why != trait, _MOST_FALLS)
    results = [Result(chance, *found, not ways.exact) for chance, found in ways.found]
    if not ways.exact:  # a sample may miss the best and the worst
        ends = every_way(run, skill, lambda why: True, _MOST_EXTREMES, sample=False)
        results += [Result(Fraction(), *found, is_sampled=True) for _, found in ends.found]
    grouped = {name: [r for r in results if r.roll.outcome == name] for name in BEST_FIRST}
    return {name: group for name, group in grouped.items() if group}


def _is_roll_by(who: Id, event: Event) -> bool:
    return isinstance(event, events.Rolled) and event.roll.who == who
