"""What a change of rules does: the same fights, with and without it."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, NamedTuple

from fracas.engine.log.entry import UnknownEvent
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.game import Game
from fracas.engine.text import listed
from fracas.lab.kits import kit_of
from fracas.lab.outcomes import Measure
from fracas.lab.reports.finding import Bar, Chart, Finding, LabError
from fracas.lab.simulation import simulate, starts, styles
from fracas.lab.simulation.headlines import labelled
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.simulation.trials import Case, Plan, Start, comes_into_play, start_of
from fracas.lab.simulation.varying import case_for
from fracas.lab.simulation.workers import Workers
from fracas.lab.wording import lowered, raised, rules_said, value_said
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario
from fracas.scenario.what_if import as_game, changed_rules, with_rules

_MOST_DRAWN = 4  # figures in a plot
_SLIGHT = 0.1  # a change in wins that may be larger than this is not "about as often"


class _Words(NamedTuple):
    change: str  # it opens the summary
    base: str  # the other case
    idle: str  # the summary, if every pair gives the same figures
    unused: str  # or even goes the same, move by move


class _Effect(NamedTuple):
    measure: Measure
    base: float
    variant: float
    difference: Estimate

    @property
    def is_clear(self) -> bool:
        return not self.difference.low <= 0 <= self.difference.high

    @property
    def is_unsettled(self) -> bool:
        """Whether a rate may not have changed at all, or may have changed much."""
        return not self.is_clear and max(-self.difference.low, self.difference.high) > _SLIGHT

    @property
    def size(self) -> float:
        """A weight for ranking changes, from the end of the interval that is nearer to zero."""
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


class Change(NamedTuple):
    """What differs between the two fights of each pair."""

    rules: Mapping[str, Any] = {}
    sheets: Mapping[str, str] = {}  # values by `NAME.FIELD`
    against: Game[Any] | None = None  # the game of the unchanged fight, if it is another


def compare(scenario: Scenario, change: Change, plan: Plan, n: int, workers: Workers) -> Finding:
    """The scenario with the change, against itself without. A variant alone is a change too."""
    game, (rules, sheets, against) = scenario.game, change
    against = against or (game if rules or sheets else game.base)
    if not against or (against is game and not (rules or sheets)):
        raise LabError("Choose something to change: a rule, a sheet, or a variant of the game.")
    changed = with_rules(scenario, rules)
    both = _unchanged(scenario, against, plan), case_for(changed, plan, dict(sheets)).start
    base, variant = starts.alike(both)
    parts = [value_said(game, key, value) for key, value in {**rules, **sheets}.items()]
    said = listed(parts if against is game else [game.title, *parts])
    idle = f"Playing with {said} has no effect on this scenario: every fight gave the same figures."
    if against is not game and game.changes.rules:
        unused = f"These fights do not test {said}: every one gave the same figures."
    elif against is not game or sheets:
        unused = idle
    elif changed_rules(changed):
        unused = simulate.never_in_play(f"The change to {said}", plan)
    else:
        unused = f"This scenario is played with {said} already."
    other = "without" if against in (game, game.base) else f"with {against.title}"
    words = _Words(f"With {said}", other, idle, unused)
    return _compared(changed, change, Case(base, plan, variant), words, n, workers)


def _unchanged(scenario: Scenario, game: Game[Any], plan: Plan) -> Start:
    if game is scenario.game:
        return starts.prepare(scenario, plan)
    if game.original is not scenario.game.original:
        raise LabError(f"This is for {scenario.game.title}, and cannot be played as {game.title}.")
    try:
        other = as_game(scenario, game)
    except UnknownEvent:
        raise LabError(
            f"This table has played by the rules of {scenario.game.title}, so it cannot go on as "
            f"{game.title}. Start from an earlier entry, or compare a scenario."
        ) from None
    if not game.base and (refused := play_script(other.seeded(plan.settings.seed)).refused):
        raise LabError(
            f"Under {game.title}, move {refused.move} of the script is refused. {refused.refusal} "
            f"To compare, start after move {refused.move - 1}."
        )
    return starts.prepare(other, plan)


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
    return _compared(scenario, Change(rules), Case(base, plan, variant), words, n, Workers(1))


def _compared(
    scenario: Scenario,
    change: Change,
    case: Case,
    words: _Words,
    n: int,
    workers: Workers,
) -> Finding:
    kit, plan = kit_of(scenario.game.name), case.plan
    (sums,), by_style = simulate.play_in_styles([case], n, workers)
    measures = labelled(simulate.measures_of(kit, plan), case)
    changes = {key: _effect(sums, key, each, plan) for key, each in measures.items()}
    wins = changes[kit.players_won]
    moving = _moving(wins, changes.values())
    keys = {"players_won": kit.players_won} | ({"alive": "alive"} if plan.campaign else {})
    figures = {
        style: {
            name: _effect(each, key, measures[key], plan).difference for name, key in keys.items()
        }
        for style, each in by_style.items()
    }
    other = Case(case.variant or case.start, plan)
    if other.start.game == case.start.game:
        in_play = sums.has("differs") or comes_into_play(case, other, n)
    else:  # their states are of different classes
        in_play = sums.has("differs") or sums.has("fired")
    if sums.has("differs"):
        summary = _summary(words, wins, moving)
    else:
        summary = words.idle if in_play else words.unused
    summary = styles.qualified(summary, figures, of_changes=True)
    notes = [*simulate.circumstances([other], ["it"]), *_other_defaults(case, change)]
    if plan.campaign:
        notes.append("Figures for a fight are averaged within each campaign.")
    played = simulate.who_played(kit, [plan], sums.count)
    rest = [each for each in changes.values() if each.base or each.variant]
    finding = Finding(
        f"Comparison: {starts.title_of(scenario, case.start)}",
        [
            summary,
            *simulate.stopped_early(sums, n),
            f"{played}, each played with and without the change, from the same dice. "
            "Intervals are 95%.",
            *notes,
        ],
        {
            "summary": summary,
            "rules": dict(change.rules),
            "set": dict(change.sheets),
            "games": {"base": case.start.game, "variant": other.start.game},
            "no_effect": in_play and not sums.has("differs"),
            "came_into_play": in_play,
            "too_few": wins.is_unsettled,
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
    return simulate.with_new_rules(finding, scenario, plan, sums)


def _other_defaults(case: Case, change: Change) -> list[str]:
    """A note on the options for which the two games have different defaults."""
    variant = case.variant or case.start
    was, now = (each.state.options.written() for each in (case.start, variant))
    apart = {k: v for k, v in now.items() if v != was.get(k, v) and k not in change.rules}
    if not apart or variant.game == case.start.game:
        return []
    game = kit_of(variant.game).game
    return [
        f"Part of the change is that {game.title} is played with {rules_said(game, apart)}. "
        "To have that in both fights of a pair, give it under the file’s “rules”."
    ]


def _effect(sums: Sums, key: str, measure: Measure, plan: Plan) -> _Effect:
    base, variant = (sums.mean(f"{which} {key}").value for which in ("base", "variant"))
    of_rates = measure.rate and not plan.campaign and sums.has("differs")
    return _Effect(measure, base, variant, sums.difference(f"difference {key}", of_rates))


def _moving(wins: _Effect, every: Iterable[_Effect]) -> list[_Effect]:
    """The figures that clearly change: who wins, and then those that change the most."""
    clear = [c for c in every if c.is_clear and c.figure(c.base) != c.figure(c.variant)]
    told = (each for each in clear if each is wins or not each.measure.result)
    return sorted(told, key=lambda each: (each is not wins, -each.size))


def _summary(words: _Words, wins: _Effect, moving: list[_Effect]) -> str:
    way = "more" if wins.difference.value > 0 else "less"
    claim = f"{lowered(wins.measure.label)} {way if wins.is_clear else 'about as'} often"
    if wins.is_unsettled:
        claim = f"there are too few fights to tell if {lowered(wins.measure.label)} {way} often"
    figures = f"{wins.figure(wins.variant)} of fights, against {wins.figure(wins.base)}"
    said = f"{words.change}, {claim}: {figures} {words.base}"
    if wins.is_clear or (wins.is_unsettled and not moving):
        return f"{said}."
    if not moving:
        return f"{said}, and no figure moves by more than chance would move it."
    most = moving[0]
    way = "rises" if most.difference.value > 0 else "falls"
    span = f"from {most.figure(most.base)} to {most.figure(most.variant)}"
    return f"{said}, but “{most.measure.label}” {way} {span}."


def _charts(words: _Words, moving: list[_Effect]) -> list[Chart]:
    """Rates and means have a plot each, since they share no scale."""
    charts = []
    for rate in dict.fromkeys(each.measure.rate for each in moving):
        some = [each for each in moving if each.measure.rate == rate][:_MOST_DRAWN]
        lines = {
            raised(words.base): [Bar(each.measure.label, each.base) for each in some],
            "With the change": [Bar(each.measure.label, each.variant) for each in some],
        }
        up = "Share of fights" if rate else "Mean for a fight"
        title = f"{'How often' if rate else 'How much'}, with the change and without"
        charts.append(Chart(title, "Figure", lines, rate, up))
    return charts
