"""What a fight holds for heroes who keep to their habits: exactly, or from many playouts."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import lcm, prod
from random import Random

from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab import sound
from fracas.games.turbopulp.lab.branches import Toll, Tree
from fracas.games.turbopulp.lab.habits import Habits
from fracas.games.turbopulp.lab.sound import Situation
from fracas.games.turbopulp.lab.transitions import Position, Step, Transitions, verdict
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import State, awaited
from fracas.lab.simulation.sums import Sums

FIGURES = ("won", "died", "doomed", "scarred", "conditions")
_WORK = 2_000_000  # rolls in an estimate. A count, not the clock, so that one seed gives one
_NEW_ROLL = 100  # what it costs, in rolls, to take one from the rules

# A denominator, then the numerator of each figure. Fractions would reduce at every step.
_Value = tuple[int, int, int, int, int, int]
_Way = tuple[int, Position, Toll]  # its weight, where it leads, and what it costs
_Roll = tuple[int, int, bool, bool]  # its hero and its scene; `is_safe` and `is_alone`
# Given how many positions are held, and roughly in how many bytes: whether to give up.
Limit = Callable[[int, int], bool]


class Prospects:
    def __init__(self, options: Options, habits: Habits) -> None:
        self._habits = habits
        self.rules = Transitions(options, habits, self._chosen)
        self._steps = cache(self._find_steps)
        self._traits = cache(lambda hero: len(self.rules.heroes.values[hero].traits))
        self._needed = cache(lambda scene: sound.hits_needed(self.rules.foes_in(scene)))

    @property
    def size(self) -> int:
        return self._steps.cache_info().currsize

    def after(self, state: State, move: Move | None = None) -> list[_Way]:
        """Where this move may lead; or with none, any choice that is waiting."""
        if not move and (waiting := awaited(state)):
            [move] = self._chosen(state, *next(iter(waiting.items())))
        ends = self.rules.opening(state, move).ends
        return [(weight, position, toll) for weight, (position, _, toll) in ends]

    def solved(
        self, openings: Sequence[Sequence[_Way]], limit: Limit
    ) -> list[dict[str, Fraction]] | None:
        """The exact figures after each opening, unless that would pass the limit."""
        values: dict[Position, _Value] = {}
        held = 0
        # Depth first, on a stack of its own: a long fight would overrun Python's.
        stack: list[tuple[Position, Sequence[_Way] | None]]
        stack = [(position, None) for ways in openings for _, position, _ in ways]
        while stack:
            position, ways = stack.pop()
            if ways is not None:
                values[position] = value = _blended(ways, values)
                held += 400 + value[0].bit_length()
            elif position in values:
                continue
            elif result := verdict(position):
                values[position] = 1, int(result == "won"), 0, 0, 0, 0
            elif limit(len(values) + len(stack), held + 400 * len(stack)):
                return None
            else:
                ways = self._onward(position)
                stack.append((position, ways))
                stack += [(then, None) for _, then, _ in ways if then not in values]
        return [
            {name: Fraction(figure, out_of) for name, figure in zip(FIGURES, figures, strict=True)}
            for out_of, *figures in (_blended(ways, values) for ways in openings)
        ]

    def sampled(self, opening: Sequence[_Way], most: int, random: Random) -> Sums:
        """The figures of so many fights, or of fewer if they are very long."""
        fights, rolls = Sums(), 0

        @cache
        def listed(*roll: int) -> tuple[Sequence[Step], list[int]]:
            weights, steps = zip(*self._steps(*roll).ends, strict=True)
            return steps, list(accumulate(weights))

        weights = [weight for weight, _, _ in opening]
        for _, position, toll in random.choices(opening, weights, k=most):
            tolls = [toll]
            while not (result := verdict(position)):
                steps, sums = listed(*self._roll(position[0], position))
                [step] = random.choices(steps, cum_weights=sums)
                position = (position[1:-1] + step.tail)[step.start :]
                tolls.append(step.toll)
            died, doomed, scarred, marked = zip(*tolls, strict=True)
            figures = result == "won", any(died), any(doomed), any(scarred), sum(marked)
            fights.add(dict(zip(FIGURES, figures, strict=True)))
            rolls += len(tolls)
            if rolls + _NEW_ROLL * listed.cache_info().currsize > _WORK:
                break
        return fights

    def _chosen(
        self, state: State, who: Id, choice: str | None, situation: Situation | None = None
    ) -> list[Move]:
        offers = GAME.prompting.offers(state, who, choice)
        return [self._habits.move(state, who, choice, offers, situation)]

    def _roll(self, hero: int, position: Position) -> _Roll:
        """What cannot matter is left out of its situation, so that more rolls are alike."""
        *heroes, scene = position
        if self._habits.style != "sound":
            return hero, scene, False, False
        needed = self._needed(scene)
        is_safe = self._traits(hero) > 0 and needed <= sum(map(self._traits, heroes))
        return hero, scene, is_safe, len(heroes) == 1

    def _find_steps(self, hero: int, scene: int, is_safe: bool, is_alone: bool) -> Tree[Step]:
        sheet, foes = self.rules.heroes.values[hero], self.rules.foes_in(scene)
        place = self._habits.target(self.rules.options, sheet, foes)
        return self.rules.steps(hero, scene, place, Situation(is_safe, is_alone and len(foes) == 1))

    def _onward(self, position: Position) -> list[_Way]:
        rest = position[1:-1]
        may_stall = self.rules.options.npc_stress  # else every hit makes headway
        if may_stall and all(self._may_stall(hero, position) for hero in position[:-1]):
            return list(self._breaking_out(position))
        ends = self._steps(*self._roll(position[0], position)).ends
        return [(weight, (rest + tail)[start:], toll) for weight, (tail, start, toll) in ends]

    def _may_stall(self, hero: int, position: Position) -> bool:
        ends = self._steps(*self._roll(hero, position)).ends
        return any(step.tail == (hero, position[-1]) for _, step in ends)

    def _breaking_out(self, position: Position) -> Iterator[_Way]:
        """Armour on both sides can bring a whole round back to where it began.

        Such rounds change no figure, so this gives the ways of the first round that does not.
        """
        *heroes, scene = position
        trees = [self._steps(*self._roll(hero, position)) for hero in heroes]
        share = prod(tree.total for tree in trees)
        for turn, (hero, tree) in enumerate(zip(heroes, trees, strict=True)):
            rest, stalled = (*heroes[turn + 1 :], *heroes[:turn]), 0
            share //= tree.total
            for weight, (tail, start, toll) in tree.ends:
                if tail == (hero, scene):
                    stalled += weight
                else:
                    yield share * weight, (rest + tail)[start:], toll
            share *= stalled


def _blended(ways: Sequence[_Way], values: dict[Position, _Value]) -> _Value:
    common = lcm(*[values[way[1]][0] for way in ways])
    total = won = died = doomed = scarred = marked = 0
    for weight, position, (dies, dooms, scars, marks) in ways:
        whole, wins, deaths, dooms_later, scars_later, marks_later = values[position]
        total += weight
        weight *= common // whole
        won += weight * wins
        died += weight * (whole if dies else deaths)
        doomed += weight * (whole if dooms else dooms_later)
        scarred += weight * (whole if scars else scars_later)
        marked += weight * (whole * marks + marks_later)
    return common * total, won, died, doomed, scarred, marked
