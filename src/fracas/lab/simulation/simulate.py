"""Many fights, played out by bots."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from math import inf
from statistics import fmean
from typing import Any

from fracas.engine.text import counted, listed
from fracas.lab.kit import Kit
from fracas.lab.kits import kit_of
from fracas.lab.outcomes import Measure
from fracas.lab.reports.finding import Bar, Chart, Finding
from fracas.lab.simulation import fun, new_rules, styles
from fracas.lab.simulation.headlines import headline, labelled, sides_of
from fracas.lab.simulation.starts import chosen_said, prepare, title_of
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.simulation.trials import Batch, Case, Plan, Start, borrowing, rehearsed
from fracas.lab.simulation.workers import Workers
from fracas.lab.wording import lowered, rules_said, share
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario
from fracas.scenario.what_if import changed_rules

BATCH = 100  # fights. Changing it changes what a seed gives.
ALIVE = Measure("Characters alive at the end", rate=True)
_MOST_NAMED = 4  # rows, in a sentence
_DICE_STAND = "Each fight starts where the script stops, and keeps the dice that were typed there."


def play_all(cases: Sequence[Case], n: int, workers: Workers) -> list[Sums]:
    """Play `n` fights of each case. Ctrl-C leaves the sums as they stand."""
    sums, sizes = [Sums() for _ in cases], [min(n, case.most or n) for case in cases]
    numbers = [range(-(-size // BATCH)) for size in sizes]
    order = (place for place in range(len(cases)) for _ in numbers[place])
    # Each case is rehearsed as it is reached, while the workers play those before it.
    batches = (
        Batch(case, k, min(BATCH, size - k * BATCH))
        for case, size, some in zip(map(rehearsed, cases), sizes, numbers, strict=True)
        for k in some
    )
    results = workers.play(batches, sum(map(len, numbers)))
    with suppress(KeyboardInterrupt), closing(results):
        for result, case in zip(results, order, strict=True):
            sums[case].merge(result)
            workers.progress(0 if cases[case].most else result.count)
    if not sums[0].count:
        raise KeyboardInterrupt
    return sums


def play_in_styles(
    cases: Sequence[Case], n: int, workers: Workers, tried: int | None = 0
) -> tuple[list[Sums], dict[str, Sums]]:
    """Return the sums of each case, and of the case at index `tried` in each style of play."""
    rivals = {} if tried is None else styles.rivals(rehearsed(cases[tried]), n)
    sums = play_all([*cases, *map(borrowing, rivals.values())], n, workers)
    by_style = dict(zip(rivals, sums[len(cases) :], strict=True))
    if tried is not None:
        by_style[kit_of(cases[tried].start.game).playing_as(cases[tried].plan.bot)] = sums[tried]
    return sums[: len(cases)], {style: each for style, each in by_style.items() if each.count}


def styled(case: Case, by_style: Mapping[str, Sums]) -> dict[str, dict[str, Estimate]]:
    """For each style, how often the players win; and in a campaign, how many are left alive."""
    won, found = kit_of(case.start.game).players_won, {}
    for style, sums in by_style.items():
        found[style] = {"players_won": estimates(case.start, sums)[won]}
        if case.plan.campaign:
            found[style]["alive"] = course(case.plan, sums)[-1][1]
    return found


def measures_of(kit: Kit[Any], plan: Plan) -> dict[str, Measure]:
    return ({"alive": ALIVE} if plan.campaign else {}) | dict(kit.measures)


def never_in_play(rule: str, plan: Plan) -> str:
    other = "harder fights" if plan.campaign else "harder fights, or several in a row"
    return f"{rule} never came into play here, so this cannot say what it does: try {other}."


def averaging(plan: Plan) -> list[str]:
    """What a report on a campaign says of its figures for one fight."""
    if not plan.campaign:
        return []
    return [
        "Figures for a fight are averaged over the conflicts that were fought. Harm that comes "
        "between two conflicts counts towards the first."
    ]


def with_new_rules(finding: Finding, scenario: Scenario, plan: Plan, sums: Sums) -> Finding:
    """For a variant, add how often each of its rules came into play."""
    if not scenario.game.base:
        return finding
    script = play_script(scenario.seeded(plan.settings.seed)).log
    return new_rules.reported(finding, script, sums, bool(plan.campaign))


def stopped_early(sums: Sums, n: int) -> list[str]:
    return [f"Stopped early: {n:,} were asked for."] if sums.count < n else []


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
            name: {key: each._asdict() for key, each in fate.items()}
            for name, fate in _fates(start, sums).items()
        }
    return shown


def course(plan: Plan, sums: Sums) -> list[tuple[Estimate, Estimate]]:
    """For each conflict of a campaign: how often the players win it, and the share then alive."""
    numbers = range(1, plan.campaign + 1)
    return [(sums.rate(f"won {k}"), _share(sums.mean(f"alive {k}"))) for k in numbers]


def _share(mean: Estimate) -> Estimate:
    return mean._replace(high=min(1.0, mean.high))


def _fates(start: Start, sums: Sums) -> dict[str, dict[str, Estimate]]:
    """For each player's character: how long they last, and how often each end is theirs."""
    return {
        each.name: {"lasts": sums.mean(f"lasts {each.id}")}
        | {end: sums.rate(f"{end} {each.id}") for end in ("survives", *_ends(start))}
        for each in start.state.cast
        if not each.npc
    }


def _ends(start: Start) -> dict[str, str]:
    return {
        "in_conflict": "dies in a conflict",
        "between_conflicts": f"dies {kit_of(start.game).dies_between}",
        "unconscious": "is left unconscious",
    }


def _fate_rows(start: Start, sums: Sums) -> Iterator[tuple[str, str]]:
    for name, fate in _fates(start, sums).items():
        yield f"{name} lasts, in conflicts", fate["lasts"].say(False)
        yield f"{name} survives", fate["survives"].say(True)
        for end, words in _ends(start).items():
            if fate[end].value:
                yield f"{name} {words}", fate[end].say(True)


def _often(rate: float) -> str:
    return "every time" if rate == 1 else f"{share(rate)} of the time"


def _campaign_headline(case: Case, sums: Sums, wins: str, won: float) -> str:
    fates = _fates(case.start, sums).values()
    rates = {words: fmean(f[end].value for f in fates) for end, words in _ends(case.start).items()}
    ends = [f"{words} {_often(rate)}" for words, rate in rates.items() if rate]
    toll = f"the average character {listed(ends)}" if ends else "no player’s character dies"
    length = counted(case.plan.campaign, "conflict")
    return f"Over {length} in a row, {lowered(wins)} {_often(won)}, and {toll}."


def bar(label: object, estimate: Estimate) -> Bar:
    return Bar(str(label), estimate.value, (estimate.low, estimate.high))


def who_played(kit: Kit[Any], plans: Sequence[Plan], played: int) -> str:
    """Such as `2,000 fights by cautious bots`. Several plans are the rows of a sweep."""
    campaign = plans[0].campaign
    what = f"campaigns of {campaign} conflicts" if campaign else "fights"
    players = [kit.playing_as(plan.bot) for plan in plans]
    npcs = [kit.playing_as(plan.npc_bot or plan.bot) for plan in plans]

    def named(bots: list[str]) -> str:
        return f"{bots[0]} bots" if len(set(bots)) == 1 else "the bots that it names"

    if players == npcs:
        return f"{played:,} {what} by {named(players)}"
    return f"{played:,} {what} by {named(players)} for the players and {named(npcs)} for the GM"


def rules_changed(scenario: Scenario, varied: Collection[str] = ()) -> list[str]:
    """Return a sentence on the changed options, but for those that a sweep has `varied`."""
    changes = {key: value for key, value in changed_rules(scenario).items() if key not in varied}
    return [f"This is played with {rules_said(scenario.game, changes)}."] if changes else []


def circumstances(cases: Sequence[Case], labels: Sequence[str]) -> list[str]:
    """Return notes on how the cases were played. A note that holds for only some names them."""
    where: dict[str, list[str]] = {}
    for case, label in zip(cases, labels, strict=True):
        for sentence in filter(
            None, [*_circumstances(case.start, case.plan), sides_of(case).doubt]
        ):
            where.setdefault(sentence, []).append(label)
    return [
        sentence if len(rows) == len(cases) else f"Only with {_some(rows)}: {sentence}"
        for sentence, rows in where.items()
    ]


def _some(rows: list[str]) -> str:
    more = len(rows) - _MOST_NAMED
    return listed([*rows[:_MOST_NAMED], f"{more:,} more"] if more > 0 else rows)


def _circumstances(start: Start, plan: Plan) -> list[str]:
    kit = kit_of(start.game)
    said = [each for each in (chosen_said(start.chosen), start.note) if each]
    afresh = "the whole cast fights" if kit.stage else "one is started for each fight"
    again = "its last one is fought again" if start.like else afresh
    if start.restage and not start.note:
        said.append(f"The script leaves no conflict running, so {again}.")
    elif plan.opposition is not None and not start.note:
        said.append("To vary the opposition, the conflict is fought again from its start.")
    elif start.typed and not start.note:
        said.append(_DICE_STAND)
    said += [
        f"{kit.game.title} has no {bot} bot of its own, so the {other} bot plays in its place."
        for bot in dict.fromkeys((plan.bot, plan.npc_bot))
        if bot and (other := kit.playing_as(bot)) != bot
    ]
    if plan.new_moves == "always" and kit.has_new_moves:
        said.append("The bots take every new move that they can, whether or not it helps them.")
    if any(c.bot not in ("none", (c.npc and plan.npc_bot) or plan.bot) for c in start.state.cast):
        said.append("Some sheets name a bot. That is for play at a table, and is not used here.")
    return said


def simulate(scenario: Scenario, plan: Plan, n: int, workers: Workers) -> Finding:
    start = prepare(scenario, plan)
    kit, case = kit_of(start.game), Case(start, replace(plan, fun=not plan.campaign))
    (sums,), by_style = play_in_styles([case], n, workers)
    measures, found = labelled(kit.measures, case), estimates(start, sums)
    notes = [*rules_changed(scenario), *circumstances([case], ["it"])]
    json = {"seed": plan.settings.seed, "complete": sums.count == n, **as_json(start, plan, sums)}
    rows = [(measures[key].label, each.say(measures[key].rate)) for key, each in found.items()]
    charts, sections, wins = [], [], measures[kit.players_won].label
    means = {key: each.value for key, each in found.items()}
    if plan.campaign:
        lead = _campaign_headline(case, sums, wins, means[kit.players_won])
        rows += _fate_rows(start, sums)
        won, alive = zip(*course(plan, sums), strict=True)
        rows += [(f"{wins} in conflict {k}", each.say(True)) for k, each in enumerate(won, 1)]
        lines = {wins: won, "Characters alive": alive}
        drawn = {name: [bar(*each) for each in enumerate(line, 1)] for name, line in lines.items()}
        charts.append(Chart("Through the campaign", "Conflict", drawn, True, "Share"))
    else:
        lead = headline(case, means, sums.count)
        sections.append(fun.section(kit, plan.bot, by_style))
        enjoyed = fun.estimates(kit, plan.bot, by_style)
        json["fun"] = {key: each and each._asdict() for key, each in enjoyed.items()}
    figures = styled(case, by_style)
    lead, json["styles"] = styles.qualified(lead, figures), styles.as_json(figures)
    # A rate of zero, or the players' wins under another name, would only crowd the plot.
    ours = means[kit.players_won]
    rates = (key for key, each in measures.items() if each.rate and means[key])
    told = [key for key in rates if not (measures[key].result and means[key] == ours)]
    plotted = dict.fromkeys([kit.players_won, *told])
    json |= {"summary": lead, "notes": notes}
    finding = Finding(
        f"Simulation: {title_of(scenario, start)}",
        [
            lead,
            *stopped_early(sums, n),
            f"{who_played(kit, [plan], sums.count)}, with 95% intervals.",
            *notes,
            *averaging(plan),
        ],
        json,
        ("Figure", "Result"),
        rows,
        [bar(measures[key].label, found[key]) for key in plotted],
        charts,
        sections=sections,
    )
    return with_new_rules(finding, scenario, plan, sums)
