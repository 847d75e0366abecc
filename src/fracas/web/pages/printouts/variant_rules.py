"""What a rules page says of a designer's own rules."""

from collections.abc import Container, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from fracas.engine.model.game import Game

_MARKDOWN = MarkdownIt("js-default", {"html": False}).disable("image")


class Step(NamedTuple):
    """A step of the base game that a variant changes."""

    name: str
    how: str
    cites: str | None = None  # the id of the rule


def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


def label(name: str) -> str:
    """Turn an identifier, such as `extra_dice`, into words for a heading."""
    words = name.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


@cache
def changed_steps(game: Game[Any]) -> list[Step]:
    return list(_steps(game))


def steps_citing(game: Game[Any], rules: Container[str | None]) -> list[Step]:
    return [step for step in changed_steps(game) if step.cites in rules]


def _steps(game: Game[Any]) -> Iterator[Step]:
    for rule in game.changes.rules:
        if rule.kind == "hook":
            how = rule.help or f"{label(rule.name)}."
            yield Step(label(rule.at), how, game.moments[rule.at].cites)
        elif rule.kind == "replaced":
            verb = next((each for each in game.verbs if each.usage == rule.at), game.set_verb)
            yield Step(label(verb.word), rule.help or game.blurb, verb.rule)
    for name in game.changes.constants:
        yield Step(label(name), _in_words(getattr(game.options, name)))


def _in_words(value: object) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{label(str(key))}: {each}" for key, each in value.items())
    return ", ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
