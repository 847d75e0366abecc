"""Best play, by expectimax over the rules' own transitions.

The search goes to the end of the fight where the budget allows. Otherwise it stops as many rolls
ahead as it can afford, and guesses from there. Only the position sets that horizon, never the
clock or what is cached, so one position always gets one move.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import fsum, inf
from typing import NamedTuple

from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Offer
from fracas.engine.model.verbs import Move
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab.branches import Tree
from fracas.games.turbopulp.lab.habits import Habits, offered
from fracas.games.turbopulp.lab.playouts import RuleOfThumb, endurance
from fracas.games.turbopulp.lab.transitions import Position, Step, Transitions, verdict
from fracas.games.turbopulp.rules import conditions, roll
from fracas.games.turbopulp.rules.forecast import chances
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import State, awaited

BUDGET = 2_500  # positions
_NEW_STEP = 3  # what it costs, in positions, to take one from the rules
_FURTHEST = 60  # rolls. Armour on both sides can make a fight of any length
_TARGETS = 6  # kinds of obstacle to weigh for one roll, the oldest first
_KEPT = 200_000  # values, before the caches start afresh

# A win is worth 1. These are so far below it that they only settle ties.
DEATH, _SCAR, _CONDITION = 1e-6, 3e-7, 1e-8
_NOISE = 1e-13
_HARMLESS = ("hurt", "sacrifice", "exile")  # to this fight, unless Exile is the only choice


class Weighed(NamedTuple):
    move: Move
    worth: float = 0  # for comparing moves: beyond the horizon it is no chance


def weigh(
    habits: Habits, state: State, who: Id, choice: str | None, offers: Iterable[Offer]
) -> list[Weighed]:
    """The moves worth trying, the best first.

    Among equal moves it plays by `habits`, as it does in all that cannot sway the fight.
    """
    offers = list(offers)
    usual = habits.move(state, who, choice, offers)
    if choice == "trait" and is_past_helping(state):
        return [Weighed(offered(offers, roll.accept).move(who))]
    if not state.conflict or choice not in (None, "trait", "mark"):
        return [Weighed(usual)]
    search = _search_for(state.options, habits)
    moves = [usual, *_others(search.rules, state, usual, choice, offers)]
    return [Weighed(usual)] if len(moves) == 1 else search.weigh(state, moves)


def outlook(habits: Habits, state: State, move: Move | None = None) -> tuple[float, bool]:
    """The heroes' chance in the running conflict, after any move given; and whether it is exact."""
    if not move and (waits := awaited(state)):
        who, choice = next(iter(waits.items()))
        move = weigh(habits, state, who, choice, GAME.prompting.offers(state, who, choice))[0].move
    return _search_for(state.options, habits).outlook(state, move)


def is_past_helping(state: State) -> bool:
    """Whether the open roll would stand even if a Trait's die showed its best."""
    rolled, options = roll.open_roll(state), state.options
    at_best = roll.outcome_of(rolled.score + options.trait_die, rolled.dice)
    return options.trait_bonus == "d6" and at_best == rolled.outcome


def _others(
    rules: Transitions, state: State, usual: Move, choice: str | None, offers: Sequence[Offer]
) -> list[Move]:
    who = usual.who
    if choice == "trait":
        # One Trait is as good as another.
        return [next(offer.moves(who)) for offer in offers if offer.verb is not usual.verb]
    if choice == "mark":
        marks = {m.arguments["condition"]: m for m in offered(offers, conditions.mark).moves(who)}
        # Of the Conditions that are only a modifier, the highest is never the worse one to mark.
        modifiers = dict(state.options.modifiers)
        for each in sorted(filter(modifiers.__contains__, marks), key=lambda c: -modifiers[c])[1:]:
            del marks[each]
        return [move for move in marks.values() if move.arguments != usual.arguments]
    kinds: dict[int, str] = {}
    for obstacle in state.obstacles:
        kinds.setdefault(rules.obstacle(state, obstacle), state.called(obstacle))
    offer, skill = offered(offers, roll.roll), usual.arguments["skill"]
    return [offer.move(who, skill=skill, obstacle=name) for name in [*kinds.values()][1:_TARGETS]]


def _reached(trees: Sequence[Tree[Step]]) -> frozenset[Position]:
    return frozenset(step.tail for tree in trees for step in tree.leaves())


class _Search:
    def __init__(self, options: Options, habits: Habits) -> None:
        self.rules = Transitions(options, habits, self._worth_trying, any_order=True)
        self._habits = habits
        # Some fights reward keeping Traits and some spending them, so both are tried.
        self._playouts = [RuleOfThumb(self.rules, thrifty) for thrifty in (True, False)]
        self._value = cache(self._find_value)
        self._rolls = cache(self._find_rolls)
        self._horizon = cache(self._find_horizon)
        self._stamina = cache(self._find_stamina)

    @property
    def size(self) -> int:
        caches = (self._value, self._horizon, *(each.rolls for each in self._playouts))
        return sum([each.cache_info().currsize for each in caches])

    def weigh(self, state: State, moves: Sequence[Move]) -> list[Weighed]:
        trees = [self.rules.opening(state, move) for move in moves]
        rolls = self._horizon(_reached(trees))
        worths = [self._expected(tree, (), rolls, careful=True) for tree in trees]
        enough = max(worths) - _NOISE
        return sorted(map(Weighed, moves, worths), key=lambda each: each.worth < enough)

    def outlook(self, state: State, move: Move | None) -> tuple[float, bool]:
        tree = self.rules.opening(state, move)
        if self._horizon(_reached([tree])) == inf:
            return round(self._expected(tree, (), inf, careful=False), 12), True
        return max(each.chance(tree) for each in self._playouts), False

    def _worth_trying(self, state: State, who: Id, choice: str | None) -> list[Move]:
        offers = list(GAME.prompting.offers(state, who, choice))
        usual = self._habits.move(state, who, choice, offers)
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

    def _find_horizon(self, layer: Iterable[Position]) -> float:
        """How many rolls ahead the budget reaches."""
        spent, paid = 0, set()
        for rolls in range(_FURTHEST):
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
                    return rolls
            if not following:
                return inf
            layer = following
        return _FURTHEST

    def _find_rolls(
        self, hero: int, scene: int
    ) -> tuple[list[Tree[Step]], set[tuple[Position, int]], int]:
        """A roll against each kind of obstacle; where those lead; and how many steps they have."""
        obstacles = self.rules.scenes.values[scene].obstacles
        trees = [self.rules.steps(hero, scene, obstacles.index(kind)) for kind in set(obstacles)]
        tails = [step[:2] for tree in trees for step in tree.leaves()]
        return trees, set(tails), len(tails)

    def _find_value(self, position: Position, rolls: float, careful: bool) -> float:
        if result := verdict(position):
            return float(result == "won")
        if not rolls:
            return self._guess(position)
        trees, rest = self._rolls(position[0], position[-1])[0], position[1:-1]
        return max([self._expected(tree, rest, rolls - 1, careful) for tree in trees])

    def _expected(self, tree: Tree[Step], rest: Position, rolls: float, careful: bool) -> float:
        """The chance of winning; if `careful`, less the costs that settle ties."""
        worth, value = 0.0, self._value
        for weight, (tail, start, (died, _, scarred, marked)) in tree.ends:
            cost = DEATH * died + _SCAR * scarred + _CONDITION * marked if careful else 0
            worth += weight * (value((rest + tail)[start:], rolls, careful) - cost)
        for weight, options in tree.choices:
            worth += weight * max([self._expected(each, rest, rolls, careful) for each in options])
        return worth / tree.total

    def _guess(self, position: Position) -> float:
        """A rough chance of winning: the hits that the heroes have in them, against the need."""
        hits = fsum(map(self._stamina, position[:-1]))
        foes = (self.rules.foes.values[n] for n in self.rules.scenes.values[position[-1]].obstacles)
        needed = fsum(map(endurance, foes))
        return hits**2 / (hits**2 + needed**2)

    def _find_stamina(self, number: int) -> float:
        hero, options = self.rules.heroes.values[number], self.rules.options
        parts = roll.score_parts(options, hero, self._habits.skill_of(hero))
        odds = chances(roll.score_of(parts), options.die)
        room = 1 if hero.doomed else options.doomed_at + 1 - len(hero.conditions)
        wear = 0.5 if options.stress else 1
        worn = (hero.stress + hero.nonlethal_stress) / (2 * hero.limit + 2)
        leaves = odds["miss"] + odds["weak"] * min(1, wear / max(room - worn, wear)) + 0.02
        lives = 1 + 0.6 * len(hero.traits)
        return lives * (1 - odds["miss"]) / leaves


_search = lru_cache(maxsize=4)(_Search)


def _search_for(options: Options, habits: Habits) -> _Search:
    if _search(options, habits).size > _KEPT:
        _search.cache_clear()
    return _search(options, habits)
