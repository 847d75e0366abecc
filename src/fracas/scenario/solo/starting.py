"""Starting a lesson or a quest, and finding it again in a log's first entry."""

from dataclasses import replace
from typing import Any

from fracas.engine.documents.reader import Document
from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.model.dice import Dice
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.engine.sheets.kinds import key_form
from fracas.scenario.files import ScenarioError
from fracas.scenario.playing import Run, play_script
from fracas.scenario.reading import Scenario, read_scenario
from fracas.scenario.solo.guide import Guide
from fracas.scenario.solo.lessons import Tutor
from fracas.scenario.solo.plans import Difficulty, Lesson, Quest, written
from fracas.scenario.solo.quests import Storyteller
from fracas.scenario.solo.validation import validate_plan


def start_alone(scenario: Scenario, dice: Dice) -> Run:
    """Check the plan and play the script. The log then holds all that is needed to go on."""
    plan = scenario.solo
    assert plan
    levels = {each.name: each for each in plan.difficulties} if isinstance(plan, Quest) else {}
    chosen = scenario.difficulty
    difficulty = names.find(chosen, levels, "difficulty") if chosen else next(iter(levels), "")
    staged = {name: _staged(scenario, level) for name, level in levels.items()}
    staged = staged or {"": _staged(scenario, None)}
    for each in staged.values():
        validate_plan(each)
    played = play_script(staged[difficulty], dice).whole().log
    source = {
        "game": scenario.game.name,
        "title": scenario.title,
        "rules": scenario.rules,
        "characters": scenario.characters,
        "script": scenario.script,
        **{kind: list(map(_without_picture, some)) for kind, some in scenario.papers.items()},
        "lesson" if isinstance(plan, Lesson) else "quest": plan,
    }
    log = Log(scenario.game)
    log.append(played[0].but(solo={"scenario": written(source), "difficulty": difficulty}))
    for seq in range(1, played.head + 1):
        log.append(played[seq].but(typed=False))
    return Run(log, {}, pictures=dict(scenario.pictures))


def _without_picture(paper: dict[str, Any]) -> dict[str, Any]:
    """Drop a paper's picture, since the guide reads its scenario again with no folder."""
    return {key: value for key, value in paper.items() if key != "picture"}


def guide_of(opening: Entry) -> Guide | None:
    """Return the guide in a log's first entry. If its plan is unreadable, there is none."""
    if not opening.solo:
        return None
    try:
        scenario = read_scenario(Document(opening.solo.get("scenario")))
    except ScenarioError:
        return None
    if isinstance(plan := scenario.solo, Lesson):
        return Tutor(scenario, plan)
    if not plan:
        return None
    chosen = (
        each.name for each in plan.difficulties if each.name == opening.solo.get("difficulty")
    )
    return Storyteller(scenario, plan, next(chosen, ""))


def _staged(scenario: Scenario, level: Difficulty | None) -> Scenario:
    """Return the scenario as it is played: with a bot for the GM, and at one difficulty."""
    if isinstance(scenario.solo, Lesson):
        return replace(scenario, rules={**scenario.rules, "real-dice": False, "hints": False})
    cast = scenario.opening().state.cast
    sheets = {
        each.name: _changed(sheet, {"bot": "sound"} if each.npc and each.bot == "none" else {})
        for each, sheet in zip(cast, scenario.characters, strict=False)
    }
    staged = replace(scenario, rules={**scenario.rules, "auto-gm": True, "hints": True})
    try:
        for typed, changes in level.characters.items() if level else ():
            name = names.find(typed, sheets, "character")
            sheets[name] = _changed(sheets[name], changes)
        staged = replace(staged, characters=tuple(sheets.values()))
        staged.opening()
    except Refusal as fault:
        assert level
        raise ScenarioError(f"{level.name}: {fault.message}", level.line) from None
    return staged


def _changed(sheet: Any, changes: Any) -> dict[str, Any]:
    replaced = {key_form(str(key)) for key in changes}
    return {**{k: v for k, v in sheet.items() if key_form(str(k)) not in replaced}, **changes}
