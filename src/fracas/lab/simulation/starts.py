"""Where a scenario's fights start, when its script was written for other rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from time import monotonic
from typing import Any

from fracas.engine.campaign import scene_start
from fracas.engine.log.log import Log
from fracas.engine.model.dice import Faces, RandomDice
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.lab.kits import analyse, kit_of
from fracas.lab.reports.finding import Finding, LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.trials import Plan, Start, Trials, start_of
from fracas.lab.wording import rules_said
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario
from fracas.scenario.scripts import Script, ScriptLine
from fracas.scenario.solo.plans import Quest
from fracas.scenario.what_if import as_game, changed_rules, replayed_with

_AGAIN = "So its last conflict is fought again from the start, with all new dice."


def prepare(scenario: Scenario, plan: Plan) -> Start:
    """Return where each fight starts. Dice that no script or seed fixes are rolled anew."""
    seed = plan.settings.seed
    scenario, chosen = _with_first_fight(scenario, seed)
    return _start(scenario, seed)._replace(chosen=chosen)


def _start(scenario: Scenario, seed: int) -> Start:
    reroll = scenario.seed is None and not scenario.history
    run, changes = play_script(scenario.seeded(seed)), changed_rules(scenario)
    if run.refused and (played := _as_written(scenario.seeded(seed))):
        start = start_of(replayed_with(played, changes, scenario.game), reroll)
        game = scenario.game
        said = rules_said(game, changes) if played.game is game else game.title
        why = f"With {said}, move {run.refused.move} of the script is refused."
        return _refought(start, f"{why} {_AGAIN}")
    start = start_of(run.whole().log, reroll)
    if sides := _other_dice(scenario, start):
        why = _stale(scenario, *sides)
        if _can_refight(start):
            return _refought(start, f"{why} {_AGAIN}")
        _check_faces(scenario, *sides)
        return start._replace(note=f"{why} They stand, so only later rolls change.")
    return start


def _as_written(scenario: Scenario) -> Log[Any] | None:
    """Play the whole script under the file's own options, or else under a variant's base."""
    written = replace(
        scenario, rules=scenario.rules if scenario.own_rules is None else scenario.own_rules
    )
    while (run := play_script(written)).refused:
        if not written.game.base:
            return None
        written = as_game(written, written.game.base)
    return run.log


def alike(starts: Sequence[Start]) -> list[Start]:
    """If a change makes one of these fights begin afresh, make all, so that they compare."""
    note = next((each.note for each in starts if each.note and each.restage), "")
    return [_refought(each, note) if note and _can_refight(each) else each for each in starts]


def analysed(name: str, scenario: Scenario, settings: LabSettings) -> Finding:
    """Analyse where the script stops, with a note if a changed rule came too late for its dice."""
    deadline = monotonic() + settings.seconds
    scenario, chosen = _with_first_fight(scenario, settings.seed)
    run = play_script(scenario.seeded(settings.seed))
    game, changes = scenario.game, changed_rules(scenario)
    if (refused := run.refused) and (changes or game.base):
        cause = rules_said(game, changes) if changes else game.title
        raise LabError(
            f"With {cause}, move {refused.move} is refused. {refused.refusal} Start after entry "
            f"{refused.move - 1}, or compare the rules, which fights it again."
        )
    log, said = run.whole().log, [chosen_said(chosen)] if chosen else []
    if changed_rules(scenario) and (sides := _other_dice(scenario, start_of(log, False))):
        _check_faces(scenario, *sides)
        said += [f"{_stale(scenario, *sides)} Where this answer uses them, they stand as they are."]
    finding = analyse(
        name, log, settings.but(max(0, deadline - monotonic()), bool(scenario.history))
    )
    answer, *rest = finding.sentences
    json = {**finding.json, "notes": said} if said else finding.json
    title = f"{finding.title}: “{chosen}”" if chosen else finding.title
    return replace(finding, title=title, sentences=[answer, *said, *rest], json=json)


def _with_first_fight(scenario: Scenario, seed: int) -> tuple[Scenario, str]:
    """A script with no conflict goes on to the first one prepared, whose title is given."""
    if scenario.history:
        return scenario, ""
    run = play_script(scenario.seeded(seed))
    if run.refused or not (first := _first_fight(scenario, run.log)):
        return scenario, ""
    title, more = first
    return replace(scenario, script=scenario.script + more), title


def title_of(scenario: Scenario, start: Start) -> str:
    title = scenario.title or scenario.game.title
    if scenario.title and scenario.game.base:
        title += f" ({scenario.game.title})"
    return f"{title}, “{start.chosen}”" if start.chosen else title


def chosen_said(title: str) -> str:
    return (
        title and f"The script opens no conflict, so this is for the first one prepared: {title}."
    )


def _first_fight(scenario: Scenario, log: Log[Any]) -> tuple[str, Script] | None:
    """A quest's first fight, or a prepared scene's, if the script has none of its own."""
    game, state = log.game, log.state
    if game.due(state) or start_of(log, False).like:
        return None
    if isinstance(scenario.solo, Quest) and scenario.solo.fights:
        return scenario.solo.fights[0].title, scenario.solo.fights[0].script
    for scene in log.papers.prepared:
        run = Move(GM, scene_start.run, {"title": scene})
        with suppress(Refusal):
            if game.due(game.decide(state, run, RandomDice(Random(0)), 0, log.papers).state):
                return scene.title, (ScriptLine(0, run.line(state)),)
    return None


def _refought(start: Start, note: str) -> Start:
    return start._replace(restage=True, note=note)


def _can_refight(start: Start) -> bool:
    """Whether the conflict's opening is known. A player's export may start after it."""
    return bool(start.like) or start.restage


def _stale(scenario: Scenario, was: int, now: int) -> str:
    given = "the table has rolled" if scenario.history else "the script gives"
    return f"The dice are now d{now}s, but the faces that {given} are for d{was}s."


def _check_faces(scenario: Scenario, was: int, now: int) -> None:
    if scenario.history and now < was:
        raise LabError(f"{_stale(scenario, was, now)} Start from an entry before they were rolled.")


class _Rolled(Exception):
    """Stops a fight at its first roll, and carries the sides of that die."""


class _FirstRoll(RandomDice):
    def roll(self, count: int, sides: int, why: str) -> Faces:
        raise _Rolled(sides)


def _other_dice(scenario: Scenario, start: Start) -> tuple[int, int] | None:
    """Return the die's old and new sides, if a rule changes them after faces were given."""
    fixed = start.typed or (scenario.history and start.rolled)
    if start.restage or not (fixed and changed_rules(scenario)):
        return None
    was, now = (_first_die(start, rules) for rules in (scenario.own_rules, scenario.rules))
    return (was, now) if was and now and was != now else None


def _first_die(start: Start, rules: Any) -> int | None:
    kit = kit_of(start.game)
    options = kit.game.options.read(rules)
    state, before = (
        each.but(options=options) for each in (start.state, start.before or start.state)
    )
    fresh = start._replace(state=state, before=before, lines=(), restage=_can_refight(start))
    try:
        with suppress(Refusal, LabError):
            Trials(fresh, Plan(kit.usual_bot)).play(Random(0), _FirstRoll(Random(0)))
    except _Rolled as rolled:
        return int(rolled.args[0])
    return None
