"""Changing a scenario or a played table for the lab: cut short, or under other rules."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from fracas.engine.log.entry import load_events, store_events
from fracas.engine.log.log import Log
from fracas.engine.model.events import Opened, Ruled
from fracas.engine.model.game import Game
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.kinds import key_form, known_key
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario


def as_scenario(log: Log[Any]) -> Scenario:
    """Return a played table as a scenario."""
    return Scenario(log.game, log.state.title, log.state.options.written(), history=log)


def up_to(scenario: Scenario, at: int | None) -> Scenario:
    """Return play as it stood after entry `at`. A script's moves are entries 1, 2 and so on."""
    if at is None:
        return scenario
    last = scenario.history.head if scenario.history else len(scenario.script)
    if not 0 <= at <= last:
        raise ScenarioError(f"There is no entry {at}. They run from 0 to {last}.")
    if not scenario.history:
        return replace(scenario, script=scenario.script[:at], expect=None)
    log: Log[Any] = Log(scenario.game)
    for seq in range(at + 1):
        log.append(scenario.history[seq], record=scenario.history.records[seq])
    return as_scenario(log)


def as_game(scenario: Scenario, game: Game[Any]) -> Scenario:
    """Convert a variant's scenario for its base, dropping options and keys that the base lacks.

    An option that the file leaves out has the base's default.
    """
    if scenario.history:
        return as_scenario(replayed_with(scenario.history, {}, game))
    lacked = {key_form(name) for name in scenario.game.keys.keys() - game.keys.keys()}
    sheets = (
        {key: value for key, value in (sheet or {}).items() if key_form(str(key)) not in lacked}
        for sheet in scenario.characters
    )
    was, now = scenario.game.options().written(), game.options().written()
    rules = {
        key: scenario.rules[key]
        for key in scenario.rules.keys() & now.keys()
        if key in scenario.rules_given or scenario.rules[key] != was[key]
    }
    return replace(scenario, game=game, rules=now | rules, characters=tuple(sheets))


def read_rules(scenario: Scenario, typed: Iterable[str]) -> dict[str, Any]:
    """Check each `KEY=VALUE`, and return the settings as a scenario file holds them."""
    declared, rules = scenario.game.options.declared(), {}
    for each in typed:
        key, _, value = (part.strip() for part in each.partition("="))
        if not (key and value):
            raise ScenarioError(f"Write a rule as KEY=VALUE, not {quoted(each)}.")
        try:
            option = declared[known_key(key, declared, "option")]
            setting = option.kind.write(option.kind.read(value))
        except Refusal as fault:
            raise ScenarioError(f"The rule {quoted(each)}: {fault}") from None
        if option.name in rules:
            raise ScenarioError(f"The rule {option.name} is given twice.")
        rules[option.name] = setting
    return rules


def with_rules(scenario: Scenario, changes: Mapping[str, Any]) -> Scenario:
    """Return the scenario with other rules. A script is replayed, but a table's moves stand."""
    if not changes:
        return scenario
    own = scenario.rules if scenario.own_rules is None else scenario.own_rules
    try:  # options may bound one another, and the sheets
        rules = scenario.game.options.read({**scenario.rules, **changes}).written()
        changed = replace(scenario, rules=rules, own_rules=own)
        changed.opening()
    except Refusal as fault:
        raise ScenarioError(f"Those rules cannot be played. {fault}") from None
    if scenario.history:
        return replace(
            changed, history=replayed_with(scenario.history, {k: rules[k] for k in changes})
        )
    for _, _, events in play_script(changed.seeded(0)).log.replayed_moves():
        for key in (each.option for each in events if isinstance(each, Ruled)):
            if key in changes:
                raise ScenarioError(f"The script sets {key} itself. Take that line out to vary it.")
    return changed


def changed_rules(scenario: Scenario) -> dict[str, Any]:
    """Return the options that are no longer as the file has them."""
    if scenario.own_rules is None:
        return {}
    own = scenario.game.options.read(scenario.own_rules).written()
    return {key: value for key, value in scenario.rules.items() if value != own[key]}


def replayed_with(
    played: Log[Any], rules: Mapping[str, Any], game: Game[Any] | None = None
) -> Log[Any]:
    """Return a log of the same events, with these options in force throughout."""
    game = game or played.game
    log: Log[Any] = Log(game)
    for seq in range(played.head + 1):
        entry = played[seq]
        events = load_events(game, entry.events)
        kept = [each for each in events if not (isinstance(each, Ruled) and each.option in rules)]
        if any(isinstance(each, Opened) for each in events):
            kept += [Ruled(key, value) for key, value in rules.items()]
        log.append(entry if kept == events else entry.but(events=store_events(game, kept)))
    return log
