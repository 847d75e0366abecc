"""A value in a scenario file. It knows its place, so a fault in it is told with its line."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeVar

from fracas.engine.documents.reader import Document
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.kinds import Invalid, Name, Path, described, entries
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError

T = TypeVar("T")


class Node(NamedTuple):
    value: Any
    document: Document
    path: Path = ()  # its keys are spelled as in the file
    label: str = ""  # what a fault's message starts with, such as “lesson: aim: ”
    is_given: bool = True

    @property
    def line(self) -> int | None:
        return self.document.line(self.path)

    def fault(self, message: str, within: Path = ()) -> ScenarioError:
        return ScenarioError(self.label + message, self.document.line(self.path + within))

    def read(self, read: Callable[[Any], T]) -> T:
        try:
            return read(self.value)
        except Refusal as fault:
            within = fault.path if isinstance(fault, Invalid) else ()
            raise self.fault(fault.message, within) from None

    def name(self) -> str:
        return self.read(Name().read) if self.value else ""

    def fields(self, keys: Collection[str]) -> dict[str, "Node"]:
        """Read a mapping that may have only these keys. Return a node for each, in order."""
        found = {key: self._child(None, key, f"{key}: ")._replace(is_given=False) for key in keys}
        for key, typed, value in self.read(lambda value: list(entries(value, keys, "key"))):
            found[key] = self._child(value, typed, f"{key}: ")
        return found

    def pairs(self, shape: str) -> dict[str, "Node"]:
        """Read a mapping that may have any keys."""
        if not isinstance(self.value, Mapping | None):
            raise self.fault(f"Expected “{shape}” pairs, but found {described(self.value)}.")
        given = (self.value or {}).items()
        return {key: self._child(value, key, f"{quoted(key)}: ") for key, value in given}

    def items(self, first_key: str) -> list["Node"]:
        """Read a list of mappings."""
        if not isinstance(self.value, list | None):
            found = described(self.value)
            raise self.fault(f"Expected a list, each starting “- {first_key}:”, but found {found}.")
        return [self._child(value, place, "") for place, value in enumerate(self.value or ())]

    def _child(self, value: object, key: str | int, label: str) -> "Node":
        return Node(value, self.document, (*self.path, key), self.label + label)
