"""The controls on the lab's forms, and reading them as a question."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from fracas.engine import limits
from fracas.engine.model.game import Game
from fracas.engine.model.options import Option
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.keys import BOTS
from fracas.engine.text import quoted
from fracas.lab import menu
from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import LabError
from fracas.lab.wording import raised, value_said, words_for
from fracas.web.pages.lab.questions import BY_BOTS, Question

Form = Mapping[str, str]


class Number(NamedTuple):
    label: str
    least: int
    most: int


NUMBERS = {
    "n": Number("Most fights to play", 1, limits.LAB_FIGHTS),
    "campaign": Number("Conflicts in a row", 0, 50),
    "seconds": Number("Seconds to spend", 1, 60),
    "at": Number("Start after move", 0, 10**9),
}


class Rule(NamedTuple):
    """Something that the lab can change, as a form shows it."""

    key: str
    label: str
    help: str = ""
    choices: Mapping[str, str] = {}  # each value with its words; without any, it is typed
    now: str = ""
    values: str = ""  # what a sweep suggests


def rules_of(game: Game[Any], options: Any = None) -> list[Rule]:
    """List a game's rules, with their values under `options`, or else their defaults."""
    declared = (each for each in game.options.declared().values() if not each.of_table)
    return [_rule(game, each, options[each.name] if options else each.default) for each in declared]


def _rule(game: Game[Any], option: Option, now: Any) -> Rule:
    kind = option.kind
    words = ("false", "true") if kind.widget == "flag" else getattr(kind, "words", ())
    choices = {word: raised(value_said(game, option.name, word)) for word in words}
    values = ", ".join(words) or kind.say(now)
    if not words and isinstance(now, int):
        least, most = getattr(kind, "least", now - 2), getattr(kind, "most", now + 2)
        values = f"{max(least, now - 2)} to {min(most, now + 2)}"
    label = words_for(game, option.name).label
    return Rule(option.name, label, option.help, choices, kind.say(now), values)


def axes_of(game: Game[Any]) -> list[Rule]:
    """List what a sweep can vary, apart from values on sheets."""
    key, _, values = menu.menu_of(game.name).vary.partition("=")
    first = [Rule(key, words_for(game, key).label, values=values.replace(",", ", "))]
    played = {bot: bot for bot in kit_of(game.name).bots or BOTS}
    bots = [
        Rule(key, words_for(game, key).label, choices=played, values=", ".join(played))
        for key in ("bot", "npc-bot")
    ]
    return [each for each in (*first, *rules_of(game), *bots) if each.key]


def bots_of(game: Game[Any]) -> dict[str, str]:
    """Label a game's bots, with the usual one first. A bot that has two names is listed once."""
    kit = kit_of(game.name)
    return {bot: raised(bot) for bot in (kit.usual_bot, *map(kit.playing_as, BOTS))}


def targets_of(game: Game[Any]) -> dict[str, str]:
    """Label the figures that a sweep may aim for, with the players' wins first."""
    kit = kit_of(game.name)
    measures = {kit.players_won: kit.measures[kit.players_won], **kit.measures}
    return {key: f"{each.label} (%)" if each.rate else each.label for key, each in measures.items()}


def defaults() -> dict[str, str]:
    """Return the form's values as it is first shown."""
    usual = Question()
    form = {"analysis": usual.analysis} | {key: str(getattr(usual, key) or 0) for key in NUMBERS}
    for each in menu.menus():
        key, _, value = each.rule.partition("=")
        form[f"try:{each.game.name}:{key}"] = value
        for axis in axes_of(each.game)[:1]:
            form[f"vary:{each.game.name}:1"] = axis.key
            form[f"values:{each.game.name}:1"] = axis.values
    return form | {"at": ""}


def read_rules(game: Game[Any], form: Form, prefix: str) -> tuple[str, ...]:
    """Return the rules that are filled in, each as `KEY=VALUE`."""
    found = []
    for rule in rules_of(game):
        if typed := " ".join(form.get(f"{prefix}:{game.name}:{rule.key}", "").split()):
            try:
                game.options.declared()[rule.key].kind.read(typed)
            except Refusal as fault:
                raise LabError(f"{rule.label}: {fault}") from None
            found.append(f"{rule.key}={typed}")
    return tuple(found)


def read_question(game: Game[Any], form: Form) -> Question:
    """Read the form as a question.

    Fields that it does not show are ignored, so they cannot fail.
    """
    analysis = form.get("analysis") or Question().analysis
    asked = Question(form["scenario"], analysis, seconds=_number(form, "seconds"))
    if asked.is_review:
        return asked
    own = (each.name for each in menu.menu_of(game.name).settings if analysis in each.commands)
    asked = asked._replace(
        at=_number(form, "at") if form.get("at") else None,
        rules=read_rules(game, form, "try" if analysis == "compare" else "under"),
        own={name: form[name] for name in own if form.get(name)},
    )
    if analysis in BY_BOTS:
        if (bot := form.get(f"bot:{game.name}", "")) and bot not in BOTS:
            raise LabError(f"There is no way of playing called {quoted(bot)}.")
        asked = asked._replace(n=_number(form, "n"), campaign=_number(form, "campaign"), bot=bot)
        asked = asked._replace(eager=form.get(f"eager:{game.name}") == "yes")
    if analysis == "sweep":
        asked = asked._replace(vary=_axes(game, form), target=_target(game, form))
    return asked


def _number(form: Form, key: str) -> int:
    label, least, most = NUMBERS[key]
    typed = form.get(key, str(getattr(Question(), key))).replace(",", "")
    if not (typed.isdecimal() and len(typed) < 10 and least <= int(typed) <= most):
        span = f"from {least} up" if key == "at" else f"from {least} to {most:,}"
        raise LabError(f"“{label}” needs a whole number, {span}.")
    return int(typed)


def _axes(game: Game[Any], form: Form) -> tuple[str, ...]:
    axes, known = [], {each.key: each for each in axes_of(game)}
    for row in (f"{game.name}:1", f"{game.name}:2"):
        key, values = form.get(f"vary:{row}", ""), form.get(f"values:{row}", "")
        if key == "sheet":
            whose, field = form.get(f"whose:{row}"), form.get(f"field:{row}")
            if not (whose and field):
                raise LabError("Say whose sheet to vary, and which part of it.")
            key = f"{whose}.{field}"
        elif key not in known:
            continue
        elif known[key].choices:
            values = known[key].values
        if not values.strip(", "):
            raise LabError("Give the values to try, such as “1, 2, 3” or “4 to 12”.")
        axes.append((key, re.sub(r"(\d) *(?:to|–|-) *(\d)", r"\1..\2", values)))
    if not axes or len(dict(axes)) < len(axes):
        raise LabError("Choose one thing to vary, or two different things.")
    return tuple(f"{key}={values}" for key, values in axes)


def _target(game: Game[Any], form: Form) -> str:
    key, typed = form.get(f"figure:{game.name}", ""), form.get("goal", "").rstrip("% ")
    if not (typed and (measure := kit_of(game.name).measures.get(key))):
        return ""
    if not re.fullmatch(r"\d{1,6}(\.\d*)?|\.\d+", typed) or (measure.rate and float(typed) > 100):
        kind = "a percentage, from 0 to 100" if measure.rate else "a number, from 0 up"
        raise LabError(f"The figure to aim for needs {kind}.")
    return f"{key}={typed}{'%' if measure.rate else ''}"
