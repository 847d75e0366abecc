"""How a variant differs from the game that it comes from."""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

from fracas.engine.model.verbs import Verb


class Rule(NamedTuple):
    """One thing that a variant does. `Play.fired` names those that came into play."""

    name: str
    kind: Literal["verb", "replaced", "hook"]
    at: str  # the verb's usage, or the moment's name
    help: str


@dataclass(frozen=True)
class Changes:
    text: tuple[str, ...] = ()  # paragraphs for players
    options: tuple[str, ...] = ()
    defaults: tuple[str, ...] = ()  # the base's options that have a new default
    constants: tuple[str, ...] = ()  # class variables of the base's options that have a new value
    keys: tuple[str, ...] = ()
    sheet_fields: tuple[str, ...] = ()
    state_fields: tuple[str, ...] = ()
    verbs: tuple[Verb, ...] = ()
    rules: tuple[Rule, ...] = ()

    def __add__(self, more: "Changes") -> "Changes":
        return Changes(*(getattr(self, f.name) + getattr(more, f.name) for f in fields(self)))

    @property
    def alters_old_moves(self) -> bool:
        return bool(self.constants) or any(rule.kind != "verb" for rule in self.rules)
