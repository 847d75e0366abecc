"""What a change of rules does: the same fights, with and without it."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, NamedTuple

from fracas.engine.model.dice import RandomDice
from fracas.lab.kits import kit_of
from fracas.lab.outcomes import Measure
from fracas.lab.reports.finding import Bar, Chart, Finding, LabError
from fracas.lab.simulation import simulate, starts, styles
from fracas.lab.simulation.headlines import labelled
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.simulation.trials import Case, Plan, comes_into_play, start_of
from fracas.lab.simulation.workers import Workers
from fracas.lab.wording import lowered, raised, rules_said
from fracas.scenario.amending import changed_rules, with_rules
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario

_MOST_DRAWN = 4  # figures in a plot


class _Words(NamedTuple):
    change: str  # it opens the summary
    base: str  # the other case
    idle: str  # the summary, if every pair gives the same figures
    unused: str  # or even goes the same, move by move


class _Change(NamedTuple):
    measure: Measure
    base: float
    variant: float
    difference: Estimate

    @property
    def is_clear(self) -> bool:
        return not self.difference.low <= 0 <= self.difference.high

    @property
    def size(self) -> float:
        """How much the least that a clear change may be matters."""
        _, low, high = self.difference
        return self.measure.weight(min(abs(low), abs(high)), max(self.base, self.variant))

    def figure(self, value: float) -> str:
        return f"{value:.1%}" if self.measure.rate else f"{value:.2f}"

    @property
    def row(self) -> tuple[str, ...]:
        change = self.difference.say_change(self.measure.rate)
        if not self.is_clear:
            change = f"{change}, maybe chance" if any(self.difference) else "none"
        return self.measure.label, self.figure(self.base), self.figure(self.variant), change

    def as_json(self) -> dict[str, float]:
        value, low, high = self.difference
        both = {"base": self.base, "variant": self.variant}
        return both | {"difference": value, "low": low, "high": high}


def compare(
    scenario: Scenario, rules: Mapping[str, Any], plan: Plan, n: int, workers: Workers
) -> Finding:
    if not rules:
        raise LabError("Choose a rule to change.")
    changed = with_rules(scenario, rules)
    base, variant = starts.alike([starts.prepare(each, plan) for each in (scenario, changed)])
    said = rules_said(scenario.game, rules)
    idle = f"Playing with {said} has no effect on this scenario: every fight gave the same figures."
    unused = (
        simulate.never_in_play(f"The change to {said}", plan)
        if changed_rules(changed)
        else f"This scenario is played with {said} already."
    )
    words = _Words(f"With {said}", "without", idle, unused)
    return _compared(scenario, rules, Case(base, plan, variant), words, n, workers)


def compare_moves(
    scenario: Scenario, rules: Mapping[str, Any], lines: tuple[str, str], plan: Plan, n: int
) -> Finding:
    """From where play stops: the move that was made, against another and any change of rules."""
    base, variant = (
        start_of(play_script(each.seeded(0)).whole().log, False)._replace(tried=line, restage=False)
        for each, line in zip((scenario, with_rules(scenario, rules)), lines, strict=True)
    )
    game, state = scenario.game, variant.state
    move = game.read(state, variant.tried)
    game.decide(state, move, RandomDice(Random(0)))  # a refusal gives its own reason
    said = f"“{move.line(state)}”" + (f" and {rules_said(game, rules)}" if rules else "")
    idle = f"With {said}, every fight gives the same figures as with the move that was made."
    words = _Words(f"With {said}", "as it was played", idle, idle)
    return _compared(scenario, rules, Case(base, plan, variant), words, n, Workers(1))


def _compared(
    scenario: Scenario,
    rules: Mapping[str, Any],
    case: Case,
    words: _Words,
    n: int,
    workers: Workers,
) -> Finding:
    kit, plan = kit_of(scenario.game.name), case.plan
    (sums,), by_style = simulate.play_in_styles([case], n, workers)
    measures = labelled(simulate.measures_of(kit, plan), case)
    changes = {key: _change(sums, key, each, plan) for key, each in measures.items()}
    wins = changes[kit.players_won]
    moving = _moving(wins, changes.values())
    keys = {"players_won": kit.players_won} | ({"alive": "alive"} if plan.campaign else {})
    figures = {
        style: {
            name: _change(each, key, measures[key], plan).difference for name, key in keys.items()
        }
        for style, each in by_style.items()
    }
    other = Case(case.variant or case.start, plan)
    in_play = sums.has("differs") or comes_into_play(case, other, n)
    if sums.has("differs"):
        summary = _summary(words, wins, moving)
    else:
        summary = words.idle if in_play else words.unused
    summary = styles.qualified(summary, figures, of_changes=True)
    notes = simulate.circumstances([other], ["it"])
    if plan.campaign:
        notes.append("Figures for a fight are averaged within each campaign.")
    played = simulate.who_played(kit, [plan], sums.count)
    rest = [each for each in changes.values() if each.base or each.variant]
    return Finding(
        f"Comparison: {starts.title_of(scenario, case.start)}",
        [
            summary,
            *simulate.stopped_early(sums, n),
            f"{played}, each played with and without the change, on the same dice as far as can "
            "be. Intervals are 95%.",
            *notes,
        ],
        {
            "summary": summary,
            "rules": dict(rules),
            "no_effect": in_play and not sums.has("differs"),
            "came_into_play": in_play,
            "styles": styles.as_json(figures),
            "notes": notes,
            "seed": plan.settings.seed,
            "complete": sums.count == n,
            "n": sums.count,
            "rates": {key: each.as_json() for key, each in changes.items() if each.measure.rate},
            "means": {key: c.as_json() for key, c in changes.items() if not c.measure.rate},
        },
        ("Figure", raised(words.base), "With the change", "Difference"),
        [each.row for each in dict.fromkeys([*moving, wins, *rest])],
        charts=_charts(words, moving or [wins]) if sums.has("differs") else [],
    )


def _change(sums: Sums, key: str, measure: Measure, plan: Plan) -> _Change:
    base, variant = (sums.mean(f"{which} {key}").value for which in ("base", "variant"))
    of_rates = measure.rate and not plan.campaign and sums.has("differs")
    return _Change(measure, base, variant, sums.difference(f"difference {key}", of_rates))


def _moving(wins: _Change, every: Iterable[_Change]) -> list[_Change]:
    """The figures that clearly change: who wins, and then those that change the most."""
    clear = [c for c in every if c.is_clear and c.figure(c.base) != c.figure(c.variant)]
    told = (each for each in clear if each is wins or not each.measure.result)
    return sorted(told, key=lambda each: (each is not wins, -each.size))


def _summary(words: _Words, wins: _Change, moving: list[_Change]) -> str:
    way = "more" if wins.difference.value > 0 else "less"
    said = (
        f"{words.change}, {lowered(wins.measure.label)} {way if wins.is_clear else 'about as'} "
        f"often: {wins.figure(wins.variant)} of fights, against {wins.figure(wins.base)} "
        f"{words.base}"
    )
    if wins.is_clear:
        return f"{said}."
    if not moving:
        return f"{said}, and no figure moves by more than chance would move it."
    most = moving[0]
    way = "rises" if most.difference.value > 0 else "falls"
    span = f"from {most.figure(most.base)} to {most.figure(most.variant)}"
    return f"{said}, but “{most.measure.label}” {way} {span}."


def _charts(words: _Words, moving: list[_Change]) -> list[Chart]:
    """Rates and means have a plot each, since they share no scale."""
    charts = []
    for rate in dict.fromkeys(each.measure.rate for each in moving):
        some = [each for each in moving if each.measure.rate == rate][:_MOST_DRAWN]
        lines = {
            raised(words.base): [Bar(each.measure.label, each.base) for each in some],
            "With the change": [Bar(each.measure.label, each.variant) for each in some],
        }
        up = "Share of fights" if rate else "Mean for a fight"
        charts.append(Chart("With the change and without", "Figure", lines, rate, up))
    return charts
