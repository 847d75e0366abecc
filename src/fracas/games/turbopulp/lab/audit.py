"""Where overflow turns the results of a roll upside down (TP-22, TP-23)."""

from collections import Counter
from typing import Any

from fracas.engine.log.log import Log
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import RANKS, State
from fracas.games.turbopulp.rules.stress import overflow
from fracas.lab.reports.finding import Bar, Finding
from fracas.lab.settings import LabSettings

TITLE = "Where a Weak Hit beats a Strong Hit, or costs more than a Miss"
LIMITS = range(1, len(RANKS) + 1)
BLOWS = range(1, 7)  # the Stress that lands, after any bonus and armour
COMBINATIONS = [(n, stress, blow) for n in LIMITS for stress in range(n + 1) for blow in BLOWS]
_HARM = 1  # TP-7: the Conditions that a Strong Hit deals, and that a Miss costs


def audit(log: Log[State], settings: LabSettings) -> Finding:
    options = log.state.options
    rows = _faults(options) if options.stress else []
    json = {"rows": rows, "combinations": len(COMBINATIONS)}
    if not options.stress:
        nothing = "Without Stress a Weak Hit deals one Condition and costs one: nothing to find."
        return Finding(TITLE, [nothing, "Turn on the option “stress” to audit overflow."], json)
    found = Counter(row["limit"] for row in rows)
    tried = Counter(limit for limit, _, _ in COMBINATIONS)
    return Finding(
        TITLE,
        _in_words(options, len(rows)),
        json,
        ("Limit", "Stress", "Blow", "Conditions", "Beats a Strong Hit", "Costs more than a Miss"),
        [[_cell(value) for value in row.values()] for row in rows],
        [Bar(f"Limit {limit}", found[limit] / tried[limit]) for limit in LIMITS] if rows else (),
        bar_axes=("Stress limit", "Share of its cases that are listed"),
    )


def _faults(options: Options) -> list[dict[str, Any]]:
    return [
        {
            "limit": limit,
            "stress": stress,
            "blow": blow,
            "conditions": conditions,
            # TP-24: a foe who takes no Stress takes one Condition from either Hit.
            "beats_strong_hit": options.npc_stress,
            "costs_more_than_miss": True,
        }
        for limit, stress, blow in COMBINATIONS
        if (conditions := overflow(stress + blow, limit, options)[0]) > _HARM
    ]


def _cell(value: int) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _in_words(options: Options, found: int) -> list[str]:
    tried = (
        f"Of the {len(COMBINATIONS)} combinations of a limit of {LIMITS[0]} to {LIMITS[-1]}, "
        f"Stress from 0 to the limit and a blow of {BLOWS[0]} to {BLOWS[-1]}"
    )
    if not found:
        return [f"{tried}, none deals more than one Condition: a blow overflows once at most."]
    sentences = [
        f"{tried}, {found} deal two or more Conditions.",
        "There a Weak Hit costs a hero more Conditions than a Miss, though it leaves them in.",
        "There it also deals a foe more than a Strong Hit would."
        if options.npc_stress
        else "Foes take no Stress at this table, so it never deals them more than a Strong Hit.",
    ]
    if options.damage_bonus:
        sentences.append(
            f"A blow is the Stress that lands, the damage bonus of {options.damage_bonus} "
            f"included. The bonus makes heavy blows more common, and some may exceed {BLOWS[-1]}."
        )
    if options.follow_up:
        sentences.append("A follow-up makes a Strong Hit worth more, but changes none of these.")
    return [*sentences, "With one overflow from a blow, there are none."]
