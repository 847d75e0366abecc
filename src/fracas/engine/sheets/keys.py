"""A character sheet's keys, each declared once for files, forms and `GM: set`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from fracas.engine import limits
from fracas.engine.model.events import Overruled
from fracas.engine.model.ids import Id
from fracas.engine.model.options import Options
from fracas.engine.model.state import C, Character, State
from fracas.engine.notation import names
from fracas.engine.sheets.kinds import Flag, Invalid, Kind, Name, Text, Word, entries, inside


@dataclass(frozen=True)
class Key:
    name: str
    kind: Kind
    help: str
    of: Literal["all", "player", "npc"] = "all"
    basic: bool | Literal["player"] = False  # a form for a new character asks for it first
    in_play: bool = False  # `GM: set` takes it, and a sheet does not
    harm: bool = False  # it records what play did, so a saved adventure has it as first written
    get: Callable[[Any, Id], Any] | None = None  # from the state, if not a plain attribute
    put: Callable[[Any, Any], Any] | None = None  # onto a sheet, likewise
    overrule: Callable[[Any, Id, Any], None] | None = None  # if `GM: set` does more than `put`
    # The fields that follow a table's options, given those. `kind` takes what any table would.
    tailor: Callable[[Any], dict[str, Any]] | None = None
    examples: tuple[str, ...] = ()  # of names for a list, which the invitation offers
    label: str = ""  # in a sentence, if its name will not do; for a flag, what they then are

    def at(self, options: Options) -> "Key":
        """Return the key as a table with these options has it."""
        return replace(self, **self.tailor(options)) if self.tailor else self

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    def suits(self, npc: bool) -> bool:
        return self.of in ("all", "npc" if npc else "player")

    def value(self, state: State[Any], who: Id) -> Any:
        return self.get(state, who) if self.get else getattr(state.characters[who], self.attribute)

    def onto(self, sheet: C, value: Any) -> C:
        changed: C = self.put(sheet, value) if self.put else sheet.but(**{self.attribute: value})
        return changed

    def set(self, play: Any, who: Id, value: object, **implied: object) -> None:
        """Set this key as `GM: set` does, with any other fields that must change with it."""
        sheet = self.onto(play.state.characters[who], value).but(**implied)
        if self is NAME:
            check_name(play.state, sheet, play.game.checks.reserved_names)
        now = self.kind.say(self.value(play.state.with_sheet(sheet), who))
        label = play.game.keys.get(self.name, self).label  # a game may label keys as it lists them
        play.emit(Overruled(sheet, self.name.replace("-", " "), now, label))

    def check_suits(self, sheet: Character) -> None:
        if not self.suits(sheet.npc):
            whose = "a player’s character" if sheet.npc else "a GM’s character (npc: true)"
            raise Invalid(f"Only {whose} has that.")


NAME = Key("name", Name(), "What the table calls them.", basic=True)
NPC = Key("npc", Flag(), "The GM plays them.", label="one of the GM’s characters")
HIDDEN = Key("hidden", Flag(), "Players do not know of them, until they enter or speak.", of="npc")
BotName = Literal["random", "sound", "cautious", "reckless", "best", "search"]
BOTS: tuple[str, ...] = get_args(BotName)
BOT = Key("bot", Word(("none", *BOTS)), "A bot makes their choices in a conflict.")
DRAFT = Key(
    "draft",
    Flag(),
    "Their player edits the sheet, until the GM accepts it.",
    of="player",
    label="a draft",
)
NOTES = Key("notes", Text(), "Anything that the whole table may read.", basic=True)
SECRET = Key("secret", Text(), "What only the GM may read.", basic=True, get=lambda *_: "")


def all_keys(own: Sequence[Key]) -> dict[str, Key]:
    """Return a game's own keys together with those that every sheet has, by name."""
    return {key.name: key for key in (NAME, NPC, HIDDEN, *own, NOTES, SECRET, BOT, DRAFT)}


def players_keys(keys: Mapping[str, Key], options: Options) -> dict[str, Key]:
    """Return the keys that a player fills in for a character of their own."""
    basic = (key for key in keys.values() if key.basic and key.suits(npc=False))
    return {key.name: key.at(options) for key in basic if key is not SECRET}


def read_sheet(keys: dict[str, Key], blank: C, sheet: object) -> tuple[C, str]:
    """Fill in a blank character from a sheet. Return the character, and their secret."""
    known = [name for name, key in keys.items() if not key.in_play]
    given = {name: (typed, value) for name, typed, value in entries(sheet, known, "sheet key")}
    secret = ""
    for name in known:
        typed, value = given.get(name, (name, None))
        if value is None:
            continue
        with inside(typed, name):
            keys[name].check_suits(blank)
            if name == "secret":
                secret = SECRET.kind.read(value)
            else:
                blank = keys[name].onto(blank, keys[name].kind.read(value))
    return blank, secret


def write_sheet(keys: dict[str, Key], state: State[Any], who: Id, secret: str) -> dict[str, object]:
    """Return a character as a scenario file holds one, without what is blank."""
    character = state.characters[who]
    blank = state.with_sheet(type(character)(who, ""))
    sheet = {
        name: key.kind.write(value)
        for name, key in keys.items()
        if not key.in_play
        and key.suits(character.npc)
        and (value := key.value(state, who)) != key.value(blank, who)
    }
    return sheet | ({"secret": secret} if secret else {})


def check_name(state: State[Any], sheet: Character, reserved: Sequence[str]) -> None:
    if not sheet.name:
        raise Invalid("A character needs a name.")
    if sheet.id >= limits.CHARACTERS:
        raise Invalid(f"A cast is at most {limits.CHARACTERS} characters.")
    others = [other.name for other in state.cast if other.id != sheet.id]
    for name in ("GM", *reserved, *others):
        if names.fold(name) == names.fold(sheet.name):
            raise Invalid(f"The name “{name}” is taken.")
