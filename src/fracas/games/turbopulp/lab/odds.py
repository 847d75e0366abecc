"""The odds of the running conflict, for heroes who play as the cautious bot does."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import lcm, prod
from random import Random
from time import monotonic

from fracas.engine.log.log import Log
from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.engine.text import listed
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab.branches import Toll
from fracas.games.turbopulp.lab.habits import Habits, habits_from
from fracas.games.turbopulp.lab.playouts import Playouts
from fracas.games.turbopulp.lab.transitions import Position, Transitions, verdict
from fracas.games.turbopulp.rules.model.state import State, awaited
from fracas.lab.reports.finding import Bar, Finding, LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.sums import Sums

FIGURES = {
    "won": "The heroes win",
    "died": "A hero dies",
    "doomed": "A hero becomes Doomed",
    "scarred": "A hero is Scarred",
    "conditions": "Conditions marked, on average",
}
MEMORY = 300_000_000  # bytes of solved positions, roughly
FIGHTS = 20_000  # in an estimate, unless they are so long that `_WORK` runs out
_WORK = 2_000_000  # in rolls. A count, not the clock, so that one seed gives one estimate
_NEW_STEP = 30  # what it costs, in rolls, to take one from the rules
_BATCH = 50
_FRACTION_BITS = 4_000  # a longer one is no use to anyone

# A denominator, then the numerator of each figure. Fractions would reduce at every step.
_Value = tuple[int, int, int, int, int, int]
_Way = tuple[int, Position, Toll]  # its weight, where it leads, and what it costs


def odds(log: Log[State], settings: LabSettings) -> Finding:
    """The figures count from where the log stops, so one who is Doomed already does not count."""
    state = log.state
    if not state.conflict:
        raise LabError(
            "No conflict is running where the script stops. "
            "Start one with a line such as “GM: threat A locked door”."
        )
    habits = habits_from(settings, state)
    fight = _Fight(state, habits)
    if exact := fight.solved(monotonic() + settings.seconds):
        return _exact(dict(zip(FIGURES, exact, strict=True)), habits)
    return _estimate(fight.sampled(Random(settings.seed)), habits)


class _Fight:
    def __init__(self, state: State, habits: Habits) -> None:
        def chooser(state: State, who: Id, choice: str | None) -> list[Move]:
            return [habits.move(state, who, choice, GAME.prompting.offers(state, who, choice))]

        rules, waiting = Transitions(state.options, habits, chooser), awaited(state).items()
        move = chooser(state, *next(iter(waiting)))[0] if waiting else None
        self._opening = rules.opening(state, move).ends
        self._roll = cache(rules.steps)
        self._may_stall = cache(self._may_change_nothing)

    def solved(self, deadline: float) -> list[Fraction] | None:
        """The exact figures, unless time or memory runs out."""
        values: dict[Position, _Value] = {}
        held = 0
        # Depth first, on a stack of its own: a long fight would overrun Python's.
        opening = [(weight, position, toll) for weight, (position, _, toll) in self._opening]
        stack: list[tuple[Position, Sequence[_Way] | None]] = [((), opening)]
        stack += [(position, None) for _, position, _ in opening]
        while stack:
            position, ways = stack.pop()
            if ways is not None:
                values[position] = value = _blended(ways, values)
                held += 400 + value[0].bit_length()
            elif position in values:
                continue
            elif result := verdict(position):
                values[position] = 1, int(result == "won"), 0, 0, 0, 0
            elif held + 400 * len(stack) > MEMORY or monotonic() >= deadline:
                return None
            else:
                ways = self._onward(position)
                stack.append((position, ways))
                stack += [(then, None) for _, then, _ in ways if then not in values]
        out_of, *figures = values[()]
        return [Fraction(figure, out_of) for figure in figures]

    def sampled(self, random: Random) -> Sums:
        """The figures of many fights, played with these dice."""
        fights, rolls = Sums(), 0
        playouts = Playouts(lambda hero, scene: self._roll(hero, scene).ends)
        while fights.count < FIGHTS and rolls + _NEW_STEP * playouts.steps_listed < _WORK:
            for won, tolls in playouts.play(self._opening, _BATCH, random):
                died, doomed, scarred, marked = zip(*tolls, strict=True)
                figures = won, any(died), any(doomed), any(scarred), sum(marked)
                fights.add(dict(zip(FIGURES, figures, strict=True)))
                rolls += len(tolls)
        return fights

    def _onward(self, position: Position) -> list[_Way]:
        rest, scene = position[1:-1], position[-1]
        if all(self._may_stall(hero, scene) for hero in position[:-1]):
            return list(self._breaking_out(position))
        ends = self._roll(position[0], scene).ends
        return [(weight, (rest + tail)[start:], toll) for weight, (tail, start, toll) in ends]

    def _may_change_nothing(self, hero: int, scene: int) -> bool:
        return any(step.tail == (hero, scene) for _, step in self._roll(hero, scene).ends)

    def _breaking_out(self, position: Position) -> Iterator[_Way]:
        """Armour on both sides can bring a whole round back to where it began.

        Such rounds change no figure, so this gives the ways of the first round that does not.
        """
        *heroes, scene = position
        trees = [self._roll(hero, scene) for hero in heroes]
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


def _exact(figures: dict[str, Fraction], habits: Habits) -> Finding:
    values = {name: float(figure) for name, figure in figures.items()}
    fractions = {
        name: str(figure)
        for name, figure in figures.items()
        if figure.denominator.bit_length() <= _FRACTION_BITS
    }
    return Finding(
        "The odds of this conflict",
        [*_in_words(values), "These figures are exact.", _assumed(habits)],
        {**values, "exact": True, "fractions": fractions},
        ("Outcome", "Odds"),
        [(label, _shown(name, values[name])) for name, label in FIGURES.items()],
        [Bar(label, values[name]) for name, label in FIGURES.items() if name != "conditions"],
    )


def _estimate(fights: Sums, habits: Habits) -> Finding:
    found = {name: (fights.mean if name == "conditions" else fights.rate)(name) for name in FIGURES}
    values, count = {name: each.value for name, each in found.items()}, fights.count
    spans = {name: (each.low, each.high) for name, each in found.items()}
    bars = [Bar(FIGURES[name], values[name], spans[name]) for name in found if name != "conditions"]
    intervals = {name: list(span) for name, span in spans.items()}
    caveat = f"This is an estimate from {count:,} fights: exact odds needed more time or memory."
    return Finding(
        "The odds of this conflict (an estimate)",
        [*_in_words(values), caveat, _assumed(habits)],
        {**values, "exact": False, "intervals": intervals, "fights": count},
        ("Outcome", "Estimate", "95% interval"),
        [
            (label, _shown(name, values[name]), " to ".join(_shown(name, x) for x in spans[name]))
            for name, label in FIGURES.items()
        ],
        bars,
    )


def _shown(name: str, value: float) -> str:
    if name == "conditions":
        return f"{value:.2f}"
    # Rounding must not pass a risk off as none, or a likely thing as certain.
    if 0 < value < 0.0001 or 0.9999 < value < 1:
        return "under 0.01%" if value < 0.5 else "over 99.99%"
    return f"{value:.2%}"


def _in_words(values: dict[str, float]) -> list[str]:
    shown = {name: _shown(name, value) for name, value in values.items()}
    scars = f", is Scarred in {shown['scarred']}" if values["scarred"] else ""
    return [
        f"The heroes win {shown['won']} of the time, and mark {shown['conditions']} Conditions.",
        f"A hero becomes Doomed in {shown['doomed']} of fights{scars} and dies in {shown['died']}.",
    ]


def _assumed(habits: Habits) -> str:
    skill = habits.skill or "their best skill"
    order, on_miss = (listed(map(str.capitalize, o)) for o in (habits.order, habits.order_on_miss))
    return (
        f"Heroes roll {skill} in cast order against the oldest obstacle, use a Trait on a Miss "
        f"only, Scar rather than die, and mark the first that they can of {order}"
        + ("." if order == on_miss else f" (on a Miss: {on_miss}).")
    )
