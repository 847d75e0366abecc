"""Best play, by expectimax over the rules' own transitions.

It searches to the end of the fight where the budget allows, and otherwise plays soundly. Only the
position decides which, never the clock or what is cached, so one position always gets one move.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Offer
from fracas.engine.model.verbs import Move
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab.branches import Tree
from fracas.games.turbopulp.lab.habits import Habits, offered
from fracas.games.turbopulp.lab.sound import Situation, is_past_helping
from fracas.games.turbopulp.lab.transitions import Position, Step, Transitions, verdict
from fracas.games.turbopulp.rules import conditions, roll
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import State
from fracas.lab.bots import under_own_rules

BUDGET = 2_500  # positions
_NEW_STEP = 3  # what it costs, in positions, to take one from the rules
_FURTHEST = 60  # rolls. Armour on both sides can make a fight of any length
_TARGETS = 6  # kinds of obstacle to weigh for one roll, the oldest first
_KEPT = 200_000  # values, before the caches start afresh

# A win is worth 1. These are so far below it that they only settle ties.
_DEATH, _SCAR, _CONDITION = 1e-6, 3e-7, 1e-8
_NOISE = 1e-13
_HARMLESS = ("hurt", "sacrifice", "exile")  # to this fight, unless Exile is the only choice


def best_move(
    habits: Habits, state: State, who: Id, choice: str | None, offers: Iterable[Offer]
) -> Move:
    """Among equal moves it plays by `habits`, as it does in all that cannot sway the fight."""
    state = under_own_rules(GAME, state)
    search = _search_for(state.options, habits)
    moves = worth_trying(search.rules, habits, state, who, choice, list(offers))
    return moves[0] if len(moves) == 1 else search.best(state, moves)


def worth_trying(
    rules: Transitions,
    habits: Habits,
    state: State,
    who: Id,
    choice: str | None,
    offers: Sequence[Offer],
) -> list[Move]:
    """The habitual move, and then each other that might do better."""
    usual = habits.move(state, who, choice, offers)
    if not state.conflict or choice not in (None, "trait", "mark"):
        return [usual]
    if choice == "trait" and is_past_helping(state):
        return [usual]
    return [usual, *_others(rules, state, usual, choice, offers)]


def _others(
    rules: Transitions, state: State, usual: Move, choice: str | None, offers: Sequence[Offer]
) -> list[Move]:
    who = usual.who
    if choice == "trait":
        # One Trait is as good as another.
        return [next(offer.moves(who)) for offer in offers if offer.verb is not usual.verb]
    if choice == "mark":
        marks = {m.arguments["condition"]: m for m in offered(offers, conditions.mark).moves(who)}
        marks = {name: move for name, move in marks.items() if name in state.options.conditions}
        # Of the Conditions that are only a modifier, the highest is never the worse one to mark.
        modifiers = dict(state.options.modifiers)
        for each in sorted(filter(modifiers.__contains__, marks), key=lambda c: -modifiers[c])[1:]:
            del marks[each]
        return [move for move in marks.values() if move.arguments != usual.arguments]
    kinds: dict[int, str] = {}
    for obstacle in state.obstacles:
        kinds.setdefault(rules.obstacle(state, obstacle), state.called(obstacle))
    offer, skill = offered(offers, roll.roll), usual.arguments["skill"]
    names = [name for name in kinds.values() if name != usual.arguments["obstacle"]]
    return [offer.move(who, skill=skill, obstacle=name) for name in names[: _TARGETS - 1]]


def _reached(trees: Sequence[Tree[Step]]) -> frozenset[Position]:
    return frozenset(step.tail for tree in trees for step in tree.leaves())


class _Search:
    def __init__(self, options: Options, habits: Habits) -> None:
        self.rules = Transitions(options, habits, self._worth_trying, any_order=True)
        self._habits = habits
        self._value = cache(self._find_value)
        self._rolls = cache(self._find_rolls)
        self._is_small = cache(self._find_if_small)

    @property
    def size(self) -> int:
        return self._value.cache_info().currsize + self._is_small.cache_info().currsize

    def best(self, state: State, moves: Sequence[Move]) -> Move:
        trees = [self.rules.opening(state, move) for move in moves]
        if not self._is_small(_reached(trees)):
            return moves[0]
        worths = [self._expected(tree, ()) for tree in trees]
        enough = max(worths) - _NOISE
        return next(move for move, worth in zip(moves, worths, strict=True) if worth >= enough)

    def _worth_trying(
        self, state: State, who: Id, choice: str | None, situation: Situation | None
    ) -> list[Move]:
        offers = list(GAME.prompting.offers(state, who, choice))
        usual = self._habits.move(state, who, choice, offers, situation)
        if choice == "mark":
            # Where all fit, a mark with no effect now leaves every other one open for later.
            all_fit = len(state.fits(state.characters[who])) == len(state.options.conditions)
            modifiers, mark = dict(state.options.modifiers), usual.arguments["condition"]
            harmless = mark in _HARMLESS or modifiers.get(mark) == 0
            if all_fit and harmless and max(modifiers.values()) <= 0:
                return [usual]
        elif choice != "trait":
            return [usual]
        return [usual, *_others(self.rules, state, usual, choice, offers)]

    def _find_if_small(self, layer: Iterable[Position]) -> bool:
        """Whether the budget reaches the end of the fight."""
        spent, paid = 0, set()
        for _ in range(_FURTHEST):
            following: set[Position] = set()
            for position in layer:
                if verdict(position):
                    continue
                key, rest = (position[0], position[-1]), position[1:-1]
                _, tails, size = self._rolls(*key)
                spent += 1 if key in paid else _NEW_STEP * size
                paid.add(key)
                following.update([(rest + tail)[start:] for tail, start in tails])
                if spent + len(following) > BUDGET:
                    return False
            if not following:
                return True
            layer = following
        return False

    def _find_rolls(
        self, hero: int, scene: int
    ) -> tuple[list[Tree[Step]], set[tuple[Position, int]], int]:
        """A roll against each kind of obstacle; where those lead; and how many steps they have."""
        obstacles = self.rules.scenes.values[scene].obstacles
        trees = [self.rules.steps(hero, scene, obstacles.index(kind)) for kind in set(obstacles)]
        tails = [step[:2] for tree in trees for step in tree.leaves()]
        return trees, set(tails), len(tails)

    def _find_value(self, position: Position) -> float:
        if result := verdict(position):
            return float(result == "won")
        trees, rest = self._rolls(position[0], position[-1])[0], position[1:-1]
        return max([self._expected(tree, rest) for tree in trees])

    def _expected(self, tree: Tree[Step], rest: Position) -> float:
        """The chance of winning, less the costs that settle ties."""
        worth, value = 0.0, self._value
        for weight, (tail, start, (died, _, scarred, marked)) in tree.ends:
            cost = _DEATH * died + _SCAR * scarred + _CONDITION * marked
            worth += weight * (value((rest + tail)[start:]) - cost)
        for weight, options in tree.choices:
            worth += weight * max([self._expected(each, rest) for each in options])
        return worth / tree.total


_search = lru_cache(maxsize=4)(_Search)


def _search_for(options: Options, habits: Habits) -> _Search:
    if _search(options, habits).size > _KEPT:
        _search.cache_clear()
    return _search(options, habits)
