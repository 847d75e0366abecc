"""Many fights, played out by bots."""

from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import tee
from math import inf
from typing import Any

from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import Bar, Chart, Finding
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.simulation.trials import Batch, Plan, Start, start_of
from fracas.lab.simulation.workers import Workers
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario

BATCH = 100  # fights. Changing it changes what a seed gives.


def prepare(scenario: Scenario, seed: int) -> Start:
    """Dice that neither the script nor the file's seed fixes are rolled anew for each fight."""
    reroll = scenario.seed is None and not scenario.history
    return start_of(play_script(scenario.seeded(seed)).whole().log, reroll)


def play_all(cases: Sequence[tuple[Start, Plan]], n: int, workers: Workers) -> list[Sums]:
    """Play `n` fights of each case. Ctrl-C leaves the sums as they stand."""
    sums, numbers = [Sums() for _ in cases], range(-(-n // BATCH))
    order, work = tee((case, number) for case in range(len(cases)) for number in numbers)
    batches = (Batch(*cases[case], k, min(BATCH, n - k * BATCH)) for case, k in work)
    results = workers.play(batches, len(cases) * len(numbers))
    with suppress(KeyboardInterrupt), closing(results):
        for result, (case, _) in zip(results, order, strict=True):
            sums[case].merge(result)
            workers.progress(result.count)
    if not sums[0].count:
        raise KeyboardInterrupt
    return sums


def estimates(start: Start, sums: Sums) -> dict[str, Estimate]:
    measures = kit_of(start.game).measures
    if sums.has("fought"):
        return {k: sums.ratio(k, "fought", 1 if m.rate else inf) for k, m in measures.items()}
    return {key: sums.rate(key) if each.rate else sums.mean(key) for key, each in measures.items()}


def as_json(start: Start, plan: Plan, sums: Sums) -> dict[str, Any]:
    measures, found = kit_of(start.game).measures, estimates(start, sums)
    shown: dict[str, Any] = {
        "n": sums.count,
        "rates": {key: each._asdict() for key, each in found.items() if measures[key].rate},
        "means": {key: each._asdict() for key, each in found.items() if not measures[key].rate},
    }
    if plan.campaign:
        shown["conflicts"] = [
            {"players_won": won._asdict(), "alive": alive._asdict()}
            for won, alive in course(plan, sums)
        ]
        shown["characters"] = {
            name: {"lasts": lasts._asdict(), "survives": survives._asdict()}
            for name, (lasts, survives) in _fates(start, sums).items()
        }
    return shown


def course(plan: Plan, sums: Sums) -> list[tuple[Estimate, Estimate]]:
    """For each conflict of a campaign: how often the players win it, and the share then alive."""
    numbers = range(1, plan.campaign + 1)
    return [(sums.rate(f"won {k}"), _share(sums.mean(f"alive {k}"))) for k in numbers]


def _share(mean: Estimate) -> Estimate:
    return mean._replace(high=min(1.0, mean.high))


def _fates(start: Start, sums: Sums) -> dict[str, tuple[Estimate, Estimate]]:
    players = (each for each in start.state.cast if not each.npc)
    return {c.name: (sums.mean(f"lasts {c.id}"), sums.rate(f"survives {c.id}")) for c in players}


def bar(label: object, estimate: Estimate) -> Bar:
    return Bar(str(label), estimate.value, (estimate.low, estimate.high))


def stand_ins(start: Start, plans: Sequence[Plan]) -> list[str]:
    kit = kit_of(start.game)
    named = dict.fromkeys(bot for plan in plans for bot in (plan.bot, plan.npc_bot) if bot)
    return [
        f"{kit.game.title} has no {bot} bot of its own, so the {other} bot plays in its place."
        for bot in named
        if (other := kit.playing_as(bot)) != bot
    ]


def describe(start: Start, plan: Plan, played: int, n: int) -> list[str]:
    what = f"campaigns of {plan.campaign} conflicts" if plan.campaign else "fights"
    kit = kit_of(start.game)
    npcs = f" (the GM’s characters: {kit.playing_as(plan.npc_bot)})" if plan.npc_bot else ""
    said = [f"{played:,} {what} by {kit.playing_as(plan.bot)} bots{npcs}, with 95% intervals."]
    said += stand_ins(start, [plan])
    if played < n:
        said.insert(0, f"Stopped early: {n:,} were asked for.")
    if start.restage:
        afresh = "the whole cast fights" if kit.stage else "one is started for each fight"
        again = "its last one is fought again" if start.like else afresh
        said.append(f"The script leaves no conflict running, so {again}.")
    if plan.campaign:
        said.append("Figures for a fight are averaged over the conflicts that were fought.")
    if "best" in (plan.bot, plan.npc_bot):
        said += kit.caveats()
    return said


def simulate(scenario: Scenario, plan: Plan, n: int, workers: Workers) -> Finding:
    start = prepare(scenario, plan.settings.seed)
    (sums,) = play_all([(start, plan)], n, workers)
    measures, found = kit_of(start.game).measures, estimates(start, sums)
    rows = [(measures[key].label, each.say(measures[key].rate)) for key, each in found.items()]
    charts = []
    if plan.campaign:
        for name, (lasts, survives) in _fates(start, sums).items():
            rows += [(f"{name} lasts, in conflicts", lasts.say(False))]
            rows += [(f"{name} survives", survives.say(True))]
        won, alive = zip(*course(plan, sums), strict=True)
        rows += [(f"The players win conflict {k}", each.say(True)) for k, each in enumerate(won, 1)]
        lines = {"The players win": won, "Characters alive": alive}
        drawn = {name: [bar(*each) for each in enumerate(line, 1)] for name, line in lines.items()}
        charts.append(Chart("Through the campaign", "Conflict", drawn, percent=True))
    return Finding(
        f"Simulation: {scenario.title or scenario.game.title}",
        describe(start, plan, sums.count, n),
        {"seed": plan.settings.seed, "complete": sums.count == n, **as_json(start, plan, sums)},
        ("Measure", "Result"),
        rows,
        [bar(measures[key].label, each) for key, each in found.items() if measures[key].rate],
        charts,
    )
