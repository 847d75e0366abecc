"""Values and GM's lines made up at random, to try a game outside its offers."""

import json
from random import Random
from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.model.state import S
from fracas.engine.notation.tokenizer import spell
from fracas.engine.sheets.keys import write_sheet
from fracas.engine.sheets.kinds import Flag, Gauge, Kind, ListOf, Number, Ratings, Word

# Each of these needs care to be written in a line and read back.
_NAMES = [
    "Zoë O’Neil",
    "Smith, Jr.",
    "Man with No Name",
    "Dr: Who",
    "Nothing",
    "A -- B",
    'Al "Red"',
]


def any_value(kind: Kind, random: Random) -> Any:
    """A value of some kind, as a sheet would hold it."""
    if kind.examples:
        return random.choice(kind.examples)
    match kind:
        case Flag():
            return random.random() < 0.5
        case Number() if kind.or_none and random.random() < 0.2:
            return "none"
        case Number():
            least = max(kind.least, min(-2, kind.most))
            return random.randint(least, min(kind.most, least + 4))
        case Word():
            return random.choice(kind.words)
        case Gauge():
            now = random.randint(0, 3)
            return random.choice([now, f"{now}/{now + random.randint(0, 2)}"])
        case ListOf():
            return [any_value(kind.item, random) for _ in range(random.randint(0, 2))]
        case Ratings():
            names = random.sample([*kind.usual, *_NAMES], random.randint(0, 3))
            return {name: any_value(kind.rating, random) for name in names}
    return random.choice([*_NAMES, "none", "1", "6 2 2"])


def any_gm_line(game: Game[S], state: S, random: Random) -> str:
    """Return a random `set`, `add`, `retire`, `rule` or `undo` of the GM's. It may be refused."""
    cast = [each.name for each in state.cast]
    someone = spell(random.choice([*cast, *state.voices().values(), "Nobody"]))
    match random.choice(["set"] * 8 + ["add", "retire", "rule", "undo"]):
        case "set":
            key = random.choice(list(game.keys.values())).at(state.options)
            value = any_value(key.kind, random)
            if state.cast and random.random() < 0.2:  # another's value suits any kind
                value = key.kind.write(key.value(state, random.choice(state.cast).id))
            return f"GM: set {someone} {json.dumps({key.name: value})}"
        case "add":
            sheet = {}
            if state.cast:
                sheet = write_sheet(game.keys, state, random.choice(state.cast).id, "")
            key = random.choice([key for key in game.keys.values() if not key.in_play])
            sheet |= {key.name: any_value(key.at(state.options).kind, random)}
            sheet.pop("name", None)
            return f"GM: add {spell(random.choice(_NAMES))} {json.dumps(sheet)}"
        case "retire":
            return f"GM: retire {someone}"
        case "rule":
            option = random.choice(list(game.options.declared().values()))
            return f"GM: rule {option.name} {any_value(option.kind, random)}"
    return f"GM: undo {random.randint(1, 3)}"
