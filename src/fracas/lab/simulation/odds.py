"""A variant's odds. No exact method knows its rules, so bots play the fight many times."""

from collections.abc import Sequence
from time import monotonic
from typing import Any

from fracas.engine.log.log import Log
from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import Finding
from fracas.lab.simulation import new_rules
from fracas.lab.simulation.headlines import labelled
from fracas.lab.simulation.simulate import BATCH, bar, estimates, who_played
from fracas.lab.simulation.sums import Sums
from fracas.lab.simulation.trials import Batch, Case, Plan, Start, play_batch

_MOST_FIGHTS = 10_000  # by the quickest bots


def odds_by_bots(
    script: Log[Any], start: Start, plan: Plan, keys: Sequence[str], begins: str
) -> Finding:
    """The measures with these keys, of which the first is a chance of winning.

    `begins` is a sentence on where each fight starts.
    """
    kit, case, sums = kit_of(start.game), Case(start, plan), Sums()
    deadline = monotonic() + plan.settings.seconds
    for number in range(kit.usual_fights([plan.bot], _MOST_FIGHTS) // BATCH):
        sums.merge(play_batch(Batch(case, number, BATCH)))
        if monotonic() >= deadline:
            break
    measures, every = labelled(kit.measures, case), estimates(start, sums)
    found, (won, *_) = {key: every[key] for key in keys}, keys
    found[won] = found[won]._replace(high=min(1.0, found[won].high))
    chances = [key for key in keys if key == won or measures[key].rate]
    spans = {key: [each.low, each.high] for key, each in found.items()}
    json = {key: each.value for key, each in found.items()} | {
        "exact": False,
        "fractions": {},
        "interval": spans[won],
        "intervals": spans,
        "fights": sums.count,
    }
    game, base = kit.game.title, kit.game.original.title
    finding = Finding(
        f"The odds under {game} (an estimate)",
        [
            f"{measures[won].label}: about {found[won].value:.1%}, under {game}.",
            begins,
            f"That is an estimate from {who_played(kit, [plan], sums.count)}, since the exact "
            f"method knows only the rules of {base}. To set the two games side by side, on the "
            "same dice and with the same bots, use compare.",
        ],
        json,
        ("Outcome", "Estimate, and its 95% interval"),
        [(measures[key].label, each.say(key in chances)) for key, each in found.items()],
        [bar(measures[key].label, found[key]) for key in chances],
    )
    return new_rules.reported(finding, script, sums)
