"""A simulation for each cell of a grid of options, sheet values, bots or opposition."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import isfinite, prod
from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.sheets.kinds import key_form
from fracas.engine.text import quoted
from fracas.lab.kits import kit_of
from fracas.lab.outcomes import Measure
from fracas.lab.reports.finding import Bar, Chart, Finding, LabError
from fracas.lab.simulation import simulate, starts, styles
from fracas.lab.simulation.headlines import labelled
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.simulation.trials import Case, Plan, comes_into_play
from fracas.lab.simulation.varying import Cell, case_for, in_full
from fracas.lab.simulation.workers import Workers
from fracas.lab.wording import raised, rules_said, value_said, words_for
from fracas.scenario.reading import Scenario

MOST_CELLS = 2_000
_MOST_SHOWN = 5  # figures, beside who wins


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
    game, cells = scenario.game, [in_full(scenario.game, cell) for cell in grid]
    cases = [case_for(scenario, plan, cell) for cell in cells]
    alike = starts.alike([case.start for case in cases])
    cases = [case._replace(start=start) for case, start in zip(cases, alike, strict=True)]
    # The middle row is played in other styles too, unless the rows are about styles.
    middle = len(cases) // 2
    every, by_style = simulate.play_in_styles(
        cases, n, workers, None if "bot" in cells[0] else middle
    )
    played = zip(grid, cases, every, strict=True)
    done = [(cell, case.start, case.plan, sums) for cell, case, sums in played if sums.count]
    measures, labels = labelled(measures, cases[0]), [rules_said(game, cell) for cell in cells]
    found = [simulate.estimates(start, sums) for _, start, _, sums in done]
    if plan.campaign:
        for each, (*_, sums) in zip(found, done, strict=True):
            each["alive"] = simulate.course(plan, sums)[-1][1]
    complete = sum(sums.count for *_, sums in done) == n * len(grid)
    rows = [{"vary": cell, **simulate.as_json(start, p, sums)} for cell, start, p, sums in done]
    names = {
        typed: words_for(game, key).label for typed, key in zip(grid[0], cells[0], strict=False)
    }
    alike_in = [key for key in grid[0] if complete and _has_no_effect(key, grid, found)]
    unused = [key for key in alike_in if not _comes_into_play(key, grid, cases, n)]
    idle = [key for key in alike_in if key not in unused]
    notes = simulate.rules_changed(scenario, cells[0]) + simulate.circumstances(cases, labels)
    moving = _moving(measures, found, wanted[0] if wanted else kit.players_won)
    json = {"seed": plan.settings.seed, "complete": complete, "rows": rows}
    json |= {"no_effect": idle, "never_in_play": unused, "changed": moving, "notes": notes}
    said = [
        _span(measures[key], [each[key] for each in found], labels, key == kit.players_won)
        for key in moving[:1]
    ]
    said += [
        f"“{names[key]}” has no effect on this scenario: each value gave the same figures."
        for key in idle
    ]
    said += [simulate.never_in_play(f"“{names[key]}”", plan) for key in unused]
    # The figures that change come first. What never happened is left to the files.
    usual = [k for k in kit.headline or measures if any(each[k].value for each in found)]
    shown = [*dict.fromkeys([*moving[:_MOST_SHOWN], kit.players_won, *([] if moving else usual)])]
    if wanted:
        key, goal = wanted
        nearest = min(range(len(found)), key=lambda row: abs(found[row][key].value - goal))
        json["nearest"], shown = rows[nearest], [*dict.fromkeys([key, *shown])]
        lead = _nearest(measures[key], goal, labels[nearest], found[nearest][key])
        said.insert(0, " ".join([lead, *_beyond(goal, [each[key] for each in found])]))
    said = said or ["No figure differs between the rows by more than chance would make it."]
    if moving or wanted:
        figures = simulate.styled(cases[middle], by_style)
        said[0] = styles.qualified(said[0], figures, where=f"with {labels[middle]}, ")
    who = simulate.who_played(kit, [case.plan for case in cases], n)
    finding = Finding(
        f"Sweep: {starts.title_of(scenario, cases[0].start)}",
        [
            *said,
            *([] if complete else ["Stopped early."]),
            f"Each row is {who}, with 95% intervals.",
            *notes,
            *simulate.averaging(plan),
        ],
        json | {"summary": said[0]},
        [*names.values(), *(measures[key].label for key in shown)],
        [
            [
                *(_value(game, *setting) for setting in cell.items()),
                *(_brief(each[key], measures[key].rate) for key in shown),
            ]
            for cell, each in zip(cells, found, strict=False)
        ],
        charts=[_chart(game, measures[k], k, cells, found) for k in moving[:_MOST_SHOWN]],
    )
    in_all = Sums()
    for sums in every:
        in_all.merge(sums)
    return simulate.with_new_rules(finding, scenario, plan, in_all)


def _moving(
    measures: Mapping[str, Measure], found: Sequence[Mapping[str, Estimate]], first: str
) -> list[str]:
    """The figures for which some two rows' intervals are apart: `first`, then the most changed."""
    sizes = {}
    for key, measure in measures.items():
        gap = max(each[key].low for each in found) - min(each[key].high for each in found)
        if gap > 0 and (key == first or not measure.result):
            sizes[key] = measure.weight(gap, max(each[key].value for each in found))
    return sorted(sizes, key=lambda key: (key != first, -sizes[key]))


def _span(measure: Measure, found: Sequence[Estimate], labels: Sequence[str], is_win: bool) -> str:
    ends = sorted(pick(range(len(found)), key=lambda row: found[row].value) for pick in (min, max))
    form = ".0%" if measure.rate else ".2f"
    if len({f"{found[row].value:{form}}" for row in ends}) == 1:
        form = ".1%" if measure.rate else ".3f"
    one, other = (f"{found[row].value:{form}} with {labels[row]}" for row in ends)
    if is_win:
        return f"{measure.label} {one.replace(' with ', ' of the time with ', 1)}, and {other}."
    return f"“{measure.label}” goes from {one} to {other}."


def _has_no_effect(key: str, grid: Sequence[Cell], found: Sequence[Mapping[str, Estimate]]) -> bool:
    """Whether cells that differ only in this key gave the same figures. All share their dice."""
    first: dict[tuple[str, ...], Mapping[str, Estimate]] = {}
    rests = (tuple(value for k, value in cell.items() if k != key) for cell in grid)
    agree = all(first.setdefault(rest, row) == row for rest, row in zip(rests, found, strict=True))
    return agree and len({cell[key] for cell in grid}) > 1


def _comes_into_play(key: str, grid: Sequence[Cell], cases: Sequence[Case], n: int) -> bool:
    """Whether any move differs between the last row and a row that differs only in this key."""
    alike = [
        case
        for cell, case in zip(grid, cases, strict=True)
        if cell | {key: grid[-1][key]} == grid[-1]
    ]
    return any(comes_into_play(case, alike[-1], n) for case in alike[:-1])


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


def _nearest(measure: Measure, goal: float, label: str, found: Estimate) -> str:
    wanted = f"{goal * 100:g}%" if measure.rate else f"{goal:g}"
    return (
        f"“{measure.label}” comes nearest to {wanted} with {label}, at {found.say(measure.rate)}."
    )


def _beyond(goal: float, found: Sequence[Estimate]) -> list[str]:
    if all(each.high < goal for each in found):
        return ["Every row is below the target. Try other values."]
    if all(each.low > goal for each in found):
        return ["Every row is above the target. Try other values."]
    return []


def _brief(estimate: Estimate, percent: bool) -> str:
    half = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return (
        f"{estimate.value:.1%} ±{half * 100:.1f}"
        if percent
        else f"{estimate.value:.2f} ±{half:.2f}"
    )


def _value(game: Game[Any], key: str, typed: str) -> str:
    """Return a value for a table's cell: a number as it is, and a word as the game says it."""
    is_plain = typed.lstrip("+-").isdecimal() or "." in key
    return typed if is_plain else raised(value_said(game, key, typed))


def _chart(
    game: Game[Any],
    measure: Measure,
    key: str,
    cells: Sequence[Cell],
    found: Sequence[Mapping[str, Estimate]],
) -> Chart:
    across = next(iter(cells[0]))
    lines: dict[str, list[Bar]] = {}
    for cell, each in zip(cells, found, strict=False):
        rest = {k: value for k, value in cell.items() if k != across}
        bar = simulate.bar(_value(game, across, cell[across]), each[key])
        lines.setdefault(raised(rules_said(game, rest)) if rest else "", []).append(bar)
    up = "Share of fights" if measure.rate else "Mean for a fight"
    return Chart(measure.label, words_for(game, across).label, lines, measure.rate, up)
