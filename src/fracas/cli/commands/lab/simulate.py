"""`fracas simulate`."""

from fracas.cli.commands.lab import common as lab
from fracas.cli.console import AsJson, ScenarioFile, open_scenario
from fracas.lab.reports.finding import Asked


def simulate(
    file: ScenarioFile,
    n: lab.Fights = 10_000,
    seed: lab.Seed = 0,
    bot: lab.PlayersBot = "cautious",
    npc_bot: lab.NpcBot = None,
    campaign: lab.Campaign = 0,
    chapter: lab.Chapter = 3,
    exhaust: lab.Exhaust = False,
    skill: lab.Skill = None,
    workers: lab.WorkerCount = None,
    scheduler: lab.Scheduler = None,
    html: lab.Html = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play the script's conflict many times, or whole campaigns of it."""
    from fracas.lab.simulation.simulate import simulate
    from fracas.lab.simulation.trials import Plan
    from fracas.lab.simulation.workers import Workers

    scenario, asked = open_scenario(file, as_json), Asked(seed=seed, exhaust=exhaust, skill=skill)
    plan = Plan(bot, npc_bot, None, campaign, chapter, asked)
    with lab.in_the_lab(file, as_json), lab.progress(n) as advance:
        finding = simulate(scenario, plan, n, Workers(workers, scheduler, advance))
    lab.show(finding, as_json, html)
