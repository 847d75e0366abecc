"""What one cell of a sweep changes: options, sheet values, bots or opposition."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from fracas.engine.log.log import Log
from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.notation import names
from fracas.engine.notation.slots import find_character
from fracas.engine.notation.tokenizer import spell
from fracas.engine.sheets.gm_set import cannot_set
from fracas.engine.sheets.keys import BOTS, Key
from fracas.engine.sheets.kinds import Invalid, Number, Ratings, Word, key_form, known_key
from fracas.engine.text import listed, quoted
from fracas.lab.kit import Fight
from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import LabError
from fracas.lab.simulation import starts
from fracas.lab.simulation.trials import Case, Plan
from fracas.lab.wording import words_for
from fracas.scenario.files import ScenarioError
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario
from fracas.scenario.scripts import ScriptLine
from fracas.scenario.what_if import with_rules
from fracas.scenario.writing import cast_of

_GROUPS = {"players": False, "heroes": False, "npcs": True, "foes": True}

Cell = dict[str, str]


def read_sheet_values(typed: Iterable[str]) -> Cell:
    """Each `NAME.FIELD=VALUE`. They are checked when they are used."""
    cell: Cell = {}
    for each in typed:
        key, _, value = (part.strip() for part in each.partition("="))
        if not (all(key.rpartition(".")) and value):
            raise LabError(f"Write a sheet’s value as NAME.FIELD=VALUE, not {quoted(each)}.")
        if key in cell:
            raise LabError(f"{quoted(key)} is given twice.")
        cell[key] = value
    return cell


def case_for(scenario: Scenario, plan: Plan, cell: Cell) -> Case:
    """Return the case with a cell's changes. Its options must be spelled by `in_full`."""
    lines: list[str] = []
    try:
        for key, value in cell.items():
            if "." in key:
                whose, _, field = key.rpartition(".")
                if scenario.history:
                    lines += _settings(scenario, scenario.history.state, whose, field, value)[1]
                else:
                    scenario = _with_sheet_value(scenario, whose, field, value)
            elif key == "opposition":
                plan = replace(plan, opposition=Number(1).read(value))
            elif key == "bot":
                plan = replace(plan, bot=Word(BOTS).read(value))
            elif key == "npc-bot":
                plan = replace(plan, npc_bot=Word(BOTS).read(value))
            else:
                scenario = with_rules(scenario, {key: value})
        start = starts.prepare(scenario, plan)
        state, before = (
            _after(scenario, s, lines) for s in (start.state, start.before or start.state)
        )
        return Case(start._replace(state=state, before=before), plan)
    except (Refusal, ScenarioError) as fault:
        if not cell:
            raise
        tried = (f"“{words_for(scenario.game, k).label}” at {quoted(v)}" for k, v in cell.items())
        raise LabError(f"With {listed(tried)}: {fault}") from None


def _after(scenario: Scenario, state: State[Any], lines: Sequence[str]) -> State[Any]:
    """Play the GM's lines on a state. An export's sheets are changed so, since its past stands."""
    fight: Fight[State[Any]] = Fight(kit_of(scenario.game.name), state, {}, Random(0))
    for line in lines:
        fight.do(scenario.game.read(fight.state, line))
    return fight.state


def _settings(
    scenario: Scenario, state: State[Any], whose: str, field: str, value: str
) -> tuple[list["_Field"], list[str]]:
    """The fields that are meant, and the GM's lines that set them."""
    if key_form(whose) in _GROUPS:
        cast = [each.id for each in state.cast if each.npc == _GROUPS[key_form(whose)]]
    else:
        cast = [find_character(whose, state)]
    fields = [_field(scenario, state, who, field) for who in cast]
    return fields, [f"GM: set {each.spelt(state)} {spell(value)}" for each in fields]


def _with_sheet_value(scenario: Scenario, whose: str, field: str, value: str) -> Scenario:
    """Change sheets as `GM: set` would, before the script starts."""
    fields, lines = _settings(scenario, scenario.opening().state, whose, field, value)
    run = play_script(replace(scenario, script=tuple(ScriptLine(0, line) for line in lines)))
    if run.refused:
        raise run.refused.refusal
    scenario = replace(scenario, characters=cast_of(scenario.game, run.log.state, {})["characters"])
    if _is_overruled(play_script(scenario.seeded(0)).log, fields):
        raise LabError(f"The script sets {whose}.{field} itself. Take that line out to vary it.")
    return scenario


class _Field(NamedTuple):
    """A key of someone's sheet, or one of the ratings under it."""

    who: Id
    key: Key
    item: str = ""

    def spelt(self, state: State[Any]) -> str:
        field = f"{self.key.name[:-1]} {spell(self.item)}" if self.item else self.key.name
        return f"{spell(state.name(self.who))} {field}"

    def value(self, state: State[Any]) -> object:
        value = self.key.value(state, self.who)
        return dict(value).get(self.item) if self.item else value


def _is_overruled(log: Log[Any], fields: Sequence[_Field]) -> bool:
    settings = (seqs for seqs in pairwise(log.live) if log[seqs[1]].is_gm_move("set"))
    states = (map(log.state_after, seqs) for seqs in settings)
    return any(each.value(old) != each.value(new) for old, new in states for each in fields)


def _field(scenario: Scenario, state: State[Any], who: Id, field: str) -> _Field:
    fields = {name: _Field(who, key) for name, key in scenario.game.keys.items() if not key.in_play}
    for key in scenario.game.keys.values():
        if isinstance(key.kind, Ratings):
            rated = [*key.kind.usual, *dict(key.value(state, who))]
            fields |= {name: _Field(who, key, name) for name in rated}
    whole = [name for name in fields if key_form(name) == key_form(field)]
    if not whole and key_form(field) in map(key_form, scenario.game.changes.sheet_fields):
        raise Invalid(cannot_set(field))
    return fields[whole[0] if whole else names.find(field, fields, "field")]


def in_full(game: Game[Any], cell: Cell) -> Cell:
    """The same cell, with each option's key as it is declared."""
    settings = [*game.options.declared(), "opposition", "bot", "npc-bot"]
    try:
        return {k if "." in k else known_key(k, settings, "option"): v for k, v in cell.items()}
    except Refusal as fault:
        raise LabError(str(fault)) from None
