"""Best play, by expectimax over the rules' own transitions.

The search goes to the end of the fight where the budget allows. Otherwise it stops as many rolls
ahead as it can afford, and guesses from there. Only the position sets that horizon, never the
clock or what is cached, so one position always gets one move.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import fsum, inf

from fracas.engine.model.prompts import Offer
from fracas.engine.model.state import Id
from fracas.engine.model.verbs import Move
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab.branches import Toll, Tree, unfold
from fracas.games.turbopulp.lab.habits import Habits, offered
from fracas.games.turbopulp.lab.transitions import Position, Step, Transitions
from fracas.games.turbopulp.rules import conditions, roll
from fracas.games.turbopulp.rules.forecast import chances
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import Character, State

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
    offers = list(offers)
    usual = habits.move(state, who, choice, offers)
    if not state.conflict or choice not in (None, "trait", "mark"):
        return usual
    search = _search(state.options, habits)
    if len(search.values) > _KEPT:
        _search.cache_clear()
    moves = [usual, *_others(search.rules, state, usual, choice, offers)]
    return usual if len(moves) == 1 else search.best(state, moves)


def _others(
    rules: Transitions, state: State, usual: Move, choice: str | None, offers: Sequence[Offer]
) -> list[Move]:
    who = usual.who
    if choice == "trait":
        # One Trait is as good as another.
        return [next(offer.moves(who)) for offer in offers if offer.verb is not usual.verb]
    if choice == "mark":
        marks = offered(offers, conditions.mark).moves(who)
        return [move for move in marks if move.arguments != usual.arguments]
    kinds: dict[int, str] = {}
    for obstacle in state.obstacles:
        kinds.setdefault(rules.obstacle(state, obstacle), state.called(obstacle))
    offer, skill = offered(offers, roll.roll), usual.arguments["skill"]
    return [offer.move(who, skill=skill, obstacle=name) for name in [*kinds.values()][1:_TARGETS]]


class _Search:
    def __init__(self, options: Options, habits: Habits) -> None:
        self.rules = Transitions(options, habits, self._worth_trying, any_order=True)
        self.values: dict[tuple[Position, float], float] = {}
        self._habits = habits
        self._rolls: dict[tuple[int, int], list[Tree[Step]]] = {}
        self._tails: dict[tuple[int, int], set[tuple[Position, int]]] = {}
        self._sizes: dict[tuple[int, int], int] = {}
        self._horizons: dict[frozenset[Position], float] = {}
        self._staminas: dict[int, float] = {}

    def best(self, state: State, moves: Sequence[Move]) -> Move:
        def end(after: State, toll: Toll) -> Step:
            return Step(self.rules.position(after), 0, toll)

        trees = [unfold(state, move, self._worth_trying, end, Toll()) for move in moves]
        reached = frozenset(step.tail for tree in trees for step in tree.leaves())
        if reached not in self._horizons:
            self._horizons[reached] = self._horizon(reached)
        worths = [self._expected(tree, (), self._horizons[reached]) for tree in trees]
        enough = max(worths) - _NOISE
        return next(move for move, worth in zip(moves, worths, strict=True) if worth >= enough)

    def _worth_trying(self, state: State, who: Id, choice: str | None) -> list[Move]:
        offers = list(GAME.offers(state, who, choice))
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

    def _horizon(self, layer: Iterable[Position]) -> float:
        """How many rolls ahead the budget reaches."""
        spent, paid = 0, set()
        for rolls in range(_FURTHEST):
            following: set[Position] = set()
            for position in layer:
                if self.rules.verdict(position):
                    continue
                key, rest = (position[0], position[-1]), position[1:-1]
                tails = self._tails_of(key)
                spent += 1 if key in paid else _NEW_STEP * self._sizes[key]
                paid.add(key)
                following.update([(rest + tail)[start:] for tail, start in tails])
                if spent + len(following) > BUDGET:
                    return rolls
            if not following:
                return inf
            layer = following
        return _FURTHEST

    def _tails_of(self, key: tuple[int, int]) -> set[tuple[Position, int]]:
        if key not in self._tails:
            obstacles = self.rules.scenes.values[key[1]].obstacles
            places = map(obstacles.index, set(obstacles))
            self._rolls[key] = trees = [self.rules.steps(*key, place) for place in places]
            tails = [step[:2] for tree in trees for step in tree.leaves()]
            self._tails[key], self._sizes[key] = set(tails), len(tails)
        return self._tails[key]

    def _value(self, position: Position, rolls: float) -> float:
        value = self.values.get((position, rolls))
        if value is None:
            if verdict := self.rules.verdict(position):
                value = float(verdict == "won")
            elif not rolls:
                value = self._guess(position)
            else:
                self._tails_of(key := (position[0], position[-1]))
                rest = position[1:-1]
                value = max([self._expected(tree, rest, rolls - 1) for tree in self._rolls[key]])
            self.values[position, rolls] = value
        return value

    def _expected(self, tree: Tree[Step], rest: Position, rolls: float) -> float:
        worth = 0.0
        for weight, (tail, start, (died, _, scarred, marked)) in tree.ends:
            cost = _DEATH * died + _SCAR * scarred + _CONDITION * marked
            worth += weight * (self._value((rest + tail)[start:], rolls) - cost)
        for weight, options in tree.choices:
            worth += weight * max([self._expected(each, rest, rolls) for each in options])
        return worth / tree.total

    def _guess(self, position: Position) -> float:
        """A rough chance of winning: the hits that the heroes have in them, against the need."""
        hits = fsum(map(self._stamina, position[:-1]))
        foes = (self.rules.foes.values[n] for n in self.rules.scenes.values[position[-1]].obstacles)
        needed = fsum(_endurance(foe) if foe else 1 for foe in foes)
        return hits**2 / (hits**2 + needed**2)

    def _stamina(self, number: int) -> float:
        if number not in self._staminas:
            hero, options = self.rules.heroes.values[number], self.rules.options
            parts = roll.score_parts(options, hero, self._habits.skill_of(hero))
            odds = chances(roll.score_of(parts), options.die)
            room = 1 if hero.doomed else options.doomed_at + 1 - len(hero.conditions)
            wear = 0.5 if self.rules.options.stress else 1
            worn = (hero.stress + hero.nonlethal_stress) / (2 * hero.limit + 2)
            leaves = odds["miss"] + odds["weak"] * min(1, wear / max(room - worn, wear)) + 0.02
            lives = 1 + 0.6 * len(hero.traits)
            self._staminas[number] = lives * (1 - odds["miss"]) / leaves
        return self._staminas[number]


def _endurance(foe: Character) -> float:
    return foe.withstands - foe.taken - min(foe.stress, foe.limit) / (foe.limit + 1)


_search = lru_cache(maxsize=4)(_Search)
