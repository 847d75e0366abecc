"""What a change of rules does: the same fights, with and without it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fracas.lab.kit import Kit
from fracas.lab.kits import kit_of
from fracas.lab.outcomes import Measure
from fracas.lab.reports.finding import Finding, LabError
from fracas.lab.simulation import simulate, starts
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.simulation.trials import Case, Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.amending import changed_rules, spelt, with_rules
from fracas.scenario.reading import Scenario

_MOST_TOLD = 2  # changes in the first sentence, beside who wins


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
        """The least that a clear change may be, as a share of its figure."""
        _, low, high = self.difference
        return min(abs(low), abs(high)) / max(self.base, self.variant)

    def figure(self, value: float) -> str:
        return f"{value:.1%}" if self.measure.rate else f"{value:.2f}"

    def as_json(self) -> dict[str, float]:
        value, low, high = self.difference
        both = {"base": self.base, "variant": self.variant}
        return both | {"difference": value, "low": low, "high": high}


def compare(
    scenario: Scenario, rules: Mapping[str, Any], plan: Plan, n: int, workers: Workers
) -> Finding:
    if not rules:
        raise LabError("Name a rule to change, as KEY=VALUE.")
    kit, seed, changed = kit_of(scenario.game.name), plan.settings.seed, with_rules(scenario, rules)
    base, variant = starts.alike([starts.prepare(each, plan) for each in (scenario, changed)])
    (sums,) = simulate.play_all([Case(base, plan, variant)], n, workers)
    measures = simulate.labelled(simulate.measures_of(kit, plan), Case(base, plan))
    changes = {key: _change(sums, key, each, plan) for key, each in measures.items()}
    if sums.has("differs"):
        summary = _summary(spelt(rules), changes[kit.players_won], [*changes.values()])
    elif changed_rules(changed):
        summary = (
            f"{spelt(rules)} has no effect on this scenario: every fight gave the same figures "
            "with it as without."
        )
    else:
        summary = f"{spelt(rules)} has no effect on this scenario, which has that rule already."
    notes = simulate.circumstances([Case(variant, plan)], ["it"])
    if plan.campaign:
        notes.append("Figures for a fight are averaged within each campaign.")
    played = simulate.who_played(kit, [plan], sums.count)
    shown = [each for each in changes.values() if each.base or each.variant]
    return Finding(
        f"Comparison: {scenario.title or scenario.game.title}",
        [
            summary,
            *simulate.stopped_early(sums, n),
            f"{played}, each played with and without the change, on the same dice as far as can "
            "be. Intervals are 95%, and a star marks one that leaves out zero.",
            *notes,
            *_habits(kit, plan),
        ],
        {
            "summary": summary,
            "rules": dict(rules),
            "no_effect": not sums.has("differs"),
            "notes": notes,
            "seed": seed,
            "complete": sums.count == n,
            "n": sums.count,
            "rates": {key: each.as_json() for key, each in changes.items() if each.measure.rate},
            "means": {key: c.as_json() for key, c in changes.items() if not c.measure.rate},
        },
        ("Measure", "Without", "With", "Difference"),
        [
            (
                each.measure.label,
                each.figure(each.base),
                each.figure(each.variant),
                each.difference.say_change(each.measure.rate) + "*" * each.is_clear,
            )
            for each in shown
        ],
        changes=[simulate.bar(c.measure.label, c.difference) for c in shown if c.measure.rate],
    )


def _change(sums: Sums, key: str, measure: Measure, plan: Plan) -> _Change:
    base, variant = (sums.mean(f"{which} {key}").value for which in ("base", "variant"))
    of_rates = measure.rate and not plan.campaign and sums.has("differs")
    return _Change(measure, base, variant, sums.difference(f"difference {key}", of_rates))


def _summary(rules: str, wins: _Change, every: list[_Change]) -> str:
    who, gap = _lowered(wins.measure.label), wins.difference.value
    rates = f"{wins.figure(wins.variant)} of fights, against {wins.figure(wins.base)} without"
    if wins.is_clear:
        said = f"With {rules}, {who} {'more' if gap > 0 else 'less'} often: {rates}."
    else:
        said = f"With {rules}, {who} about as often: {rates}."
    clear = [c for c in every if c.is_clear and c.figure(c.base) != c.figure(c.variant)]
    others = [c for c in clear if c is not wins and not (c.measure.result and wins.is_clear)]
    for each in sorted(others, key=lambda each: -each.size)[:_MOST_TOLD]:
        way = "rises" if each.difference.value > 0 else "falls"
        span = f"from {each.figure(each.base)} to {each.figure(each.variant)}"
        said += f" “{each.measure.label}” {way} {span}."
    if not any(each.is_clear for each in every):
        said += " Some fights go otherwise, but no figure moves by more than chance would move it."
    return said


def _habits(kit: Kit[Any], plan: Plan) -> list[str]:
    """A rule may seem to matter only because a bot goes on playing as if it were not there."""
    playing = {kit.playing_as(bot) for bot in (plan.bot, plan.npc_bot) if bot}
    if "best" not in kit.bots or playing.isdisjoint(("cautious", "reckless")):
        return []
    return ["These bots keep their habits under any rule. Try the best bot too, which adapts."]


def _lowered(label: str) -> str:
    return label[:1].lower() + label[1:]
