"""A simulation for each cell of a grid of options, sheet values, bots or opposition."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import isfinite, prod

from fracas.engine.sheets.kinds import key_form
from fracas.engine.text import quoted
from fracas.lab.kits import kit_of
from fracas.lab.outcomes import Measure
from fracas.lab.reports.finding import Bar, Chart, Finding, LabError
from fracas.lab.simulation import simulate, starts
from fracas.lab.simulation.sums import Estimate
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.varying import Cell, case_for, label_of
from fracas.lab.simulation.workers import Workers
from fracas.scenario.reading import Scenario

MOST_CELLS = 2_000


def read_grid(varied: Sequence[str]) -> list[Cell]:
    """Every combination of `KEY=A,B,C` and `KEY=1..6`. The first key changes fastest."""
    axes: dict[str, list[str]] = {}
    for each in varied:
        key, _, values = (part.strip() for part in each.partition("="))
        axes[key] = [v for value in values.split(",") for v in _values(value.strip())]
        if not (key and axes[key]):
            raise LabError(f"Write what to vary as KEY=A,B,C, not “{each}”.")
    if not axes or len(axes) < len(varied):
        raise LabError("Name each thing to vary once, as KEY=A,B,C.")
    if prod(map(len, axes.values())) > MOST_CELLS:
        raise LabError(f"A grid is at most {MOST_CELLS:,} cells.")
    cells = product(*reversed(axes.values()))
    return [dict(zip(axes, reversed(cell), strict=True)) for cell in cells]


def _values(value: str) -> list[str]:
    low, dots, high = value.partition("..")
    if dots and low.isdecimal() and high.isdecimal() and len(low + high) < 7:
        return [str(number) for number in range(int(low), int(high) + 1)]
    return [value] if value else []


def sweep(
    scenario: Scenario, plan: Plan, grid: Sequence[Cell], n: int, workers: Workers, target: str = ""
) -> Finding:
    kit = kit_of(scenario.game.name)
    measures = simulate.measures_of(kit, plan)
    wanted = _read_target(target, measures) if target else None
    cases = [case_for(scenario, plan, cell) for cell in grid]
    alike = starts.alike([case.start for case in cases])
    cases = [case._replace(start=start) for case, start in zip(cases, alike, strict=True)]
    played = zip(grid, cases, simulate.play_all(cases, n, workers), strict=True)
    done = [(cell, case.start, case.plan, sums) for cell, case, sums in played if sums.count]
    measures = simulate.labelled(measures, cases[0])
    found = [simulate.estimates(start, sums) for _, start, _, sums in done]
    # What never happened in any cell is left to the JSON and the CSV.
    headline = kit.headline or list(kit.measures)
    happened = [key for key in headline if any(each[key].value for each in found)]
    shown = {key: measures[key] for key in happened or headline}
    if plan.campaign:
        shown = {"alive": simulate.ALIVE} | shown
        for each, (*_, sums) in zip(found, done, strict=True):
            each["alive"] = simulate.course(plan, sums)[-1][1]
    complete = sum(sums.count for *_, sums in done) == n * len(grid)
    rows = [{"vary": cell, **simulate.as_json(start, p, sums)} for cell, start, p, sums in done]
    idle = [key for key in grid[0] if complete and _has_no_effect(key, grid, found)]
    notes = simulate.rules_changed(scenario) + simulate.circumstances(cases, [*map(label_of, grid)])
    json = {"seed": plan.settings.seed, "complete": complete, "rows": rows}
    json |= {"no_effect": idle, "notes": notes}
    said = [
        f"{key} has no effect on this scenario: each of its values gave the same figures."
        for key in idle
    ]
    if wanted:
        key, goal = wanted
        nearest = min(range(len(found)), key=lambda row: abs(found[row][key].value - goal))
        json["nearest"], shown = rows[nearest], {key: measures[key]} | shown
        said.insert(0, _nearest(measures[key], goal, grid[nearest], found[nearest][key]))
        said[1:1] = _beyond(goal, [each[key] for each in found])
    who = simulate.who_played(kit, [case.plan for case in cases], n)
    return Finding(
        f"Sweep: {scenario.title or scenario.game.title}",
        [
            *["Stopped early."] * (not complete),
            *said,
            f"Each row is {who}, with 95% intervals.",
            *notes,
            *[simulate.AVERAGED] * bool(plan.campaign),
        ],
        json,
        [*grid[0], *(each.label for each in shown.values())],
        [
            [*cell.values(), *(_brief(each[key], measure.rate) for key, measure in shown.items())]
            for cell, each in zip(grid, found, strict=False)
        ],
        charts=[_chart(measure, key, grid, found) for key, measure in shown.items()],
    )


def _has_no_effect(key: str, grid: Sequence[Cell], found: Sequence[Mapping[str, Estimate]]) -> bool:
    """Every cell has the same dice, so cells that differ only in this would agree exactly."""
    first: dict[str, Mapping[str, Estimate]] = {}
    rests = (label_of({k: value for k, value in cell.items() if k != key}) for cell in grid)
    agree = all(first.setdefault(rest, row) == row for rest, row in zip(rests, found, strict=True))
    return agree and len({cell[key] for cell in grid}) > 1


def _read_target(typed: str, measures: Mapping[str, Measure]) -> tuple[str, float]:
    name, _, value = (part.strip() for part in typed.partition("="))
    try:
        goal = float(value.removesuffix("%")) / (100 if value.endswith("%") else 1)
    except ValueError:
        raise LabError(f"Write a target as FIGURE=NUMBER, not {quoted(typed)}.") from None
    key = next((each for each in measures if key_form(each) == key_form(name)), None)
    if not key:
        raise LabError(f"There is no figure {quoted(name)}. There are: {', '.join(measures)}.")
    if measures[key].rate and not 0 <= goal <= 1:
        raise LabError(f"{key} is a rate, so its target is from 0 to 1, such as 0.5 or 50%.")
    if not (isfinite(goal) and goal >= 0):
        raise LabError(f"The target for {key} is a number from 0 up.")
    return key, goal


def _nearest(measure: Measure, goal: float, cell: Cell, found: Estimate) -> str:
    wanted = f"{goal * 100:g}%" if measure.rate else f"{goal:g}"
    return (
        f"{label_of(cell)} comes nearest to {wanted} for “{measure.label}”, "
        f"with {found.say(measure.rate)}."
    )


def _beyond(goal: float, found: Sequence[Estimate]) -> list[str]:
    if all(each.high < goal for each in found):
        return ["Every row is below the target. Try other values."]
    return ["Every row is above the target. Try other values."] * all(e.low > goal for e in found)


def _brief(estimate: Estimate, percent: bool) -> str:
    half = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return (
        f"{estimate.value:.1%} ±{half * 100:.1f}"
        if percent
        else f"{estimate.value:.2f} ±{half:.2f}"
    )


def _chart(
    measure: Measure, key: str, grid: Sequence[Cell], found: Sequence[Mapping[str, Estimate]]
) -> Chart:
    across = next(iter(grid[0]))
    lines: dict[str, list[Bar]] = {}
    for cell, each in zip(grid, found, strict=False):
        name = label_of({k: value for k, value in cell.items() if k != across})
        lines.setdefault(name, []).append(simulate.bar(cell[across], each[key]))
    return Chart(
        measure.label, across, lines, measure.rate, "Rate" if measure.rate else "Mean for a fight"
    )
