"""Any game's sheets, from its JSON and its keys."""

from collections.abc import Iterator, Mapping
from typing import Any

from fracas.discord import markup
from fracas.discord.markup import plain
from fracas.engine.model.state import Character
from fracas.table.view import View

_SAID_ELSEWHERE = ("game", "title", "characters", "waiting", "picture", "last_throw")
_LINE = 1_500  # characters


def board(view: View) -> Iterator[str]:
    """Everyone in a line each, and how the table stands."""
    shown = view.game.as_json(view.state)
    yield f"### {plain(view.title)}"
    for each in view.state.cast:
        facts = _notable(view, shown["characters"][each.name]) or _veil(each)
        yield f"**{plain(each.name)}** {facts}".strip()
    yield from filter(None, [_facts(shown)])
    yield "-# For all of one sheet, give /fracas sheet a name."


def sheet(view: View, character: Character) -> Iterator[str]:
    state = view.state
    yield f"### {plain(character.name)}"
    yield standing(view, character.name) or _veil(character)
    for key in view.game.keys.values() if not character.veiled else ():
        is_written = key.basic and key.kind.widget in ("list", "ratings", "word", "number")
        if is_written and key.suits(character.npc) and (value := key.value(state, character.id)):
            yield f"**{_name(key.name)}** {plain(key.kind.say(value), _LINE)}"
    yield from markup.quotation(character.notes)
    if secret := view.secrets.get(character.id):
        yield from ["**Secret**", *markup.quotation(secret)]


def standing(view: View, name: str) -> str:
    """What changes in play. Nothing, for the GM."""
    return _notable(view, view.game.as_json(view.state)["characters"].get(name, {}))


def _notable(view: View, values: Mapping[str, Any]) -> str:
    """A stat at 0 is news. A tally at 0, such as Stress, only fills a phone's screen."""
    tallies = {key.name.replace("-", "_") for key in view.game.keys.values() if not key.basic}
    return _facts({key: value for key, value in values.items() if value or key not in tallies})


def _veil(character: Character) -> str:
    return "The GM has not shown this sheet." * character.veiled


def _facts(values: Mapping[str, Any]) -> str:
    """A number is shown even if it is 0. Anything else that is blank is left out."""
    shown = (
        f"{_name(key)} {_shown(value)}".strip()
        for key, value in values.items()
        if key not in _SAID_ELSEWHERE and (value or type(value) is int) and value != "ok"
    )
    return markup.cut(" · ".join(shown), _LINE)


def _name(key: str) -> str:
    return plain(key.replace("_", " ").replace("-", " ").capitalize())


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return f"({_facts(value)})"
    if not isinstance(value, list):
        return "" if value is True else plain(str(value))
    if all(type(each) is int for each in value):
        return markup.dice(value)
    return (" / " if isinstance(value[0], list) else ", ").join(map(_shown, value))
