"""In every bundled fight the odds, a simulation, the forecast and the first hint agree."""

import re
from dataclasses import replace
from math import sqrt

import pytest

from fracas.games.ill_harvest.lab.model.rolls import AverageDice
from fracas.games.ill_harvest.lab.wording import ERROR
from fracas.lab import at_table
from fracas.lab.kits import kit_of
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.starts import analysed
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from fracas.scenario.scripts import ScriptLine
from tests.scenario.test_evenings import EVENINGS, fights

QUICK = ("The campfire", "The platform")
SIZES = {"ill-harvest": 100, "turbopulp": 300}  # fights, in a simulation and in a forecast


def bundled_fights():
    """Each fight's title, and a scenario whose script opens it."""
    for name, each in bundled().items():
        scenario = each.scenario.with_party()
        if scenario.game.name not in SIZES:
            continue
        scripts = {f.title: f.script for f in getattr(scenario.solo, "fights", ()) if f.script}
        for title in fights(name) if name in EVENINGS else ():
            scripts[title] = (ScriptLine(0, f"GM: run {title}"),)
        for title, script in (scripts or {scenario.title: ()}).items():
            yield title, replace(scenario, script=(*scenario.script, *script))


def estimate(found):
    return found["value"], max(found["high"] - found["value"], found["value"] - found["low"])


def odds_of(scenario):
    """For the heroes, or the side named first. With no time it gives a seeded estimate."""
    found = analysed("odds", scenario, LabSettings(seconds=0)).json
    if scenario.game.name == "turbopulp":
        low, high = found["intervals"]["won"]
        return estimate({"value": found["won"], "low": low, "high": high})
    low, high = found["interval"]
    # The interval is for the sample of deals, and leaves out the error in judging them.
    return found["value"], (high - low) / 2 + ERROR / 100


def forecast_of(scenario):
    *earlier, line = scenario.script
    log = play_script(replace(scenario, script=tuple(earlier)).seeded(0)).whole().log
    [said] = at_table.danger(scenario.game.name, log.state, line.text, log.papers)
    share, tried = re.search(r"win (.*?) of the (\d+) fights", said).groups()
    won = {"all": 100, "none": 0}.get(share) or int(re.search(r"\d+", share)[0])
    return won / 100, 1.96 * sqrt(won * (100 - won) / int(tried)) / 100 + 0.01  # it is rounded


def first_hint(scenario):
    """For the heroes, or the side named first. Dice that the script rolls fall middling."""
    state, game = play_script(scenario, AverageDice()).whole().log.state, scenario.game
    who = next(who for who in game.due(state) if not state.characters[who].npc)
    hint = at_table.advice(game.name, state, who)
    error = 0 if hint.exact else 0.03 if game.name == "turbopulp" else ERROR / 100
    return hint.value if who in kit_of(game.name).first_side(state) else 1 - hint.value, error


def agree(one, other):
    return abs(one[0] - other[0]) <= one[1] + other[1]


@pytest.mark.parametrize(
    "scenario",
    [
        pytest.param(scenario, id=title, marks=() if title in QUICK else pytest.mark.slow)
        for title, scenario in bundled_fights()
    ],
)
def test_the_lab_gives_one_answer(scenario, monkeypatch):
    kit, n = kit_of(scenario.game.name), SIZES[scenario.game.name]
    monkeypatch.setattr(type(kit), "usual_fights", lambda *_, **__: n)
    monkeypatch.setattr("fracas.games.turbopulp.lab.odds.FIGHTS", 2_000)
    monkeypatch.setattr("fracas.lab.simulation.styles.rivals", lambda *_: {})
    found = simulate(
        scenario, Plan(kit.usual_bot, settings=LabSettings(seed=1)), n, Workers(1)
    ).json
    players_won = estimate(found["rates"][kit.players_won])
    simulated = estimate(found["means"]["value"]) if "value" in found["means"] else players_won
    odds, forecast, hint = odds_of(scenario), forecast_of(scenario), first_hint(scenario)
    assert agree(odds, simulated)
    assert agree(odds, hint)
    assert agree(hint, simulated)
    assert agree(forecast, players_won)
