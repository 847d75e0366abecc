"""Any game's sheets, as lines of a terminal."""

from rich.text import Text

from fracas.cli.console import dice, out, plain
from fracas.table.view import View


def _is_dice(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, int) for v in value)


def dice_of(sheet: dict[str, object]) -> Text:
    return Text(" ").join(_shown(value) for value in sheet.values() if _is_dice(value))


def _shown(value: object) -> Text:
    if isinstance(value, list):
        return dice(tuple(value)) if _is_dice(value) else plain(", ".join(map(str, value)))
    if isinstance(value, dict):
        return Text(", ").join(_shown(item) for item in value.values())
    return plain("" if value is True else value)


def _facts(values: dict[str, object]) -> Text:
    """Whatever is not blank, as `key value · key value`."""
    return Text(" · ").join(
        Text.assemble((key.replace("_", " "), "dim"), " " * (value is not True), _shown(value))
        for key, value in values.items()
        if value and value != "ok"
    )


def look(view: View) -> None:
    game, state = view.game, view.state
    shown = game.as_json(state)
    for character in state.cast:
        listed = [
            key
            for key in game.keys.values()
            if key.basic and key.kind.widget in ("list", "ratings")
        ]
        written = {k.name: k.kind.say(v) for k in listed if (v := k.value(state, character.id))}
        out.print(plain(character.name, "bold"), _facts(shown["characters"][character.name]))
        if written:
            out.print("   ", _facts(dict(written)))
    rest = {k: v for k, v in shown.items() if k not in ("game", "title", "characters", "waiting")}
    out.print(_facts(rest))
