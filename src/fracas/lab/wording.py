"""Rules and figures in a game's own words, for people who never see an option's key."""

from collections.abc import Mapping
from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.text import listed
from fracas.lab.menu import Words, menu_of

_BOTS = {
    "bot": Words("How everyone plays", "{} play"),
    "npc-bot": Words("How the GM’s characters play", "{} play by the GM’s characters"),
}


def words_for(game: Game[Any], key: str) -> Words:
    """How to speak of an option, the opposition, the bots or a sheet's `NAME.FIELD`."""
    if known := (_BOTS | dict(menu_of(game.name).words)).get(key):
        return known
    whose, _, field = key.rpartition(".")
    name = raised(field.replace("-", " ").replace("_", " "))
    if whose:
        return Words(f"{name} for {whose}", f"{name} {{}} for {whose}")
    return Words(name, f"“{name}” at {{}}", {"true": f"“{name}” on", "false": f"“{name}” off"})


def value_said(game: Game[Any], key: str, value: object) -> str:
    """Such as `d8s`, to follow “with”."""
    option = game.options.declared().get(key)
    typed = option.kind.say(option.kind.read(value)) if option else str(value)
    words = words_for(game, key)
    return words.special.get(typed) or words.phrase.replace("{}", typed)


def rules_said(game: Game[Any], rules: Mapping[str, object]) -> str:
    return listed([value_said(game, key, value) for key, value in rules.items()])


def share(rate: float) -> str:
    """A share of the fights that were tried. Rounding never passes a risk off as none."""
    if rate in (0, 1):
        return "all" if rate else "none"
    if 0.01 <= rate <= 0.99:
        return f"about {rate:.0%}"
    return "under 1%" if rate < 0.5 else "over 99%"


def lowered(label: str) -> str:
    return label[:1].lower() + label[1:]


def raised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]
