"""Each game's look: its own, or a plain one made from its JSON."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from msgspec.structs import replace

from fracas.engine.model.game import Game
from fracas.engine.model.state import Character, State
from fracas.engine.model.unknown import Unknown
from fracas.engine.text import listed
from fracas.plugins import folder_of, package_of
from fracas.view.board import (
    Board,
    Dice,
    Fact,
    Figure,
    Look,
    Middle,
    Sheet,
    Stat,
    Tag,
    Words,
    sides_by_owner,
)

_IN_EVERY_STATE = ("game", "title", "waiting", "characters", "out", "winners", "this_scene")
_ON_EVERY_SHEET = ("picture", "hidden")


@cache
def look_of(game: Game[Any]) -> Look:
    """Return the `LOOK` in the `look.py` of a game or its base, or else a plain look."""
    if (package := folder_of(game.original, ".")) and (package / "look.py").is_file():
        own: Look = import_module(f"{package_of(game.original)}.look").LOOK
        return _with_additions(own) if game.base else own
    return Look(_board, _sheet)


def _with_additions(look: Look) -> Look:
    """Extend a base game's look with the fields that a variant adds."""

    def board(game: Game[Any], state: State[Any]) -> Board:
        drawn, sheets = look.board(game, state), {each.name: each for each in state.cast}

        def figure(one: Figure) -> Figure:
            if one.name not in sheets:
                return one
            added = _added(state, sheets[one.name], game.changes.sheet_fields)
            return replace(one, facts=(*one.facts, *added))

        sides = [replace(each, figures=tuple(map(figure, each.figures))) for each in drawn.sides]
        # A player's state has the default of each private field, which would mislead them.
        public = [name for name in game.changes.state_fields if name not in game.secrecy.private]
        added = _added(state, state, game.changes.state_fields, always=public, in_words=True)
        return replace(drawn, sides=tuple(sides), pools=(*drawn.pools, *added))

    def sheet(game: Game[Any], state: State[Any], character: Character) -> Sheet:
        drawn, names = look.sheet(game, state, character), game.changes.sheet_fields
        added = _added(state, character, names, always=names, in_words=True)
        return replace(drawn, ledger=(*drawn.ledger, *added))

    return Look(board, sheet)


def _added(
    state: State[Any],
    owner: Any,
    names: Sequence[str],
    always: Sequence[str] = (),
    in_words: bool = False,
) -> Iterator[Any]:
    """Yield a fact for each of these fields that is known, and is not at its default."""
    for name in names:
        value, label = getattr(owner, name), name.replace("_", " ").capitalize()
        if isinstance(value, Unknown) or (
            name not in always and value == getattr(type(owner), name)
        ):
            continue
        if value is True and not in_words:
            yield Tag(label.lower())
        else:
            yield Stat(label, _in_words(state.plain(owner, name)))


def board_of(game: Game[Any], state: State[Any]) -> Board:
    """Return a game's own board, with the scene's name and who is present."""
    fighting = game.is_fighting(state)
    present = [
        each.name for each in state.characters if each.in_scene and (fighting or not each.extra)
    ]
    board = look_of(game).board(game, state)
    return replace(board, scene=state.scene_name, present=tuple(present), fighting=fighting)


def _board(game: Game[Any], state: State[Any]) -> Board:
    shown = game.as_json(state)

    def figure(character: Character) -> Figure:
        name = character.name
        facts = tuple(_stats(shown["characters"][name], _ON_EVERY_SHEET))
        awaited = name in shown["waiting"]
        return Figure(name, character.picture, facts, awaited=awaited, fallen=character.dead)

    facts: list[Fact] = []
    if (winners := shown["winners"]) is not None and not shown["waiting"]:
        facts.append(Words(f"Won by {listed(winners)}." if winners else "Nobody won.", "outcome"))
    facts += _stats(shown, _IN_EVERY_STATE)
    middle = Middle("plain", tuple(facts)) if facts else None
    # A game need not say who is in its fights.
    sides = sides_by_owner(state, figure, everyone=game.is_fighting(state))
    return Board(game.title, sides, middle=middle)


def _sheet(game: Game[Any], state: State[Any], character: Character) -> Sheet:
    awaited, tags = game.awaited(state), []
    if character.id in awaited:
        tags.append(Tag("to choose", "now"))
    if not awaited and character.id in (game.winners(state) or ()):
        tags.append(Tag("winner"))
    if character.dead:
        tags.append(Tag("dead", "bad"))
    values = game.as_json(state)["characters"][character.name]
    return Sheet(
        character.name,
        character.picture,
        character.notes,
        tuple(tags),
        tuple(_stats(values, _ON_EVERY_SHEET)),
        veiled=character.veiled,
        fallen=character.dead,
    )


def _stats(values: Mapping[str, Any], but: tuple[str, ...]) -> Iterator[Stat | Dice]:
    for key, value in values.items():
        if key in but or (key, value) == ("status", "ok"):
            continue
        label = key.replace("_", " ").capitalize()
        if _is_dice(value):
            yield Dice(tuple(value), 6 if max(value) <= 6 else 20, label)
        else:
            yield Stat(label, _in_words(value))


def _is_dice(value: object) -> bool:
    if not (isinstance(value, list) and value):
        return False
    return all(type(each) is int and 1 <= each <= 20 for each in value)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = [f"{key} {_in_words(item)}" for key, item in value.items()]
    if isinstance(value, list):
        value = ", ".join(map(_in_words, value))
    return "none" if value in (None, "") else str(value)
