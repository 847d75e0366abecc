"""Sheets and values inside a line, written back for the log without any secret."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any

from fracas.engine.documents.reader import read_document
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.engine.notation.slots import Slot
from fracas.engine.notation.tokenizer import Words, joined, spell
from fracas.engine.sheets.keys import SECRET
from fracas.engine.sheets.kinds import key_form
from fracas.engine.text import printable

_ODD_SPACE = re.compile(r"[\x0b\x0c\x1c-\x1f\x85]|\r(?!\n)")  # a name takes these for spaces


def read_data(words: Words) -> Any:
    """Read words as a mapping or a list if they are in brackets, and else as text."""
    in_brackets = len(words) == 1 and words[0].source.lstrip().startswith(("{", "["))
    return read_document(words[0].text).value if in_brackets else joined(words)


def spell_data(value: object) -> str:
    value = _printable(value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if isinstance(value, dict | list) else spell(text)


def _printable(value: object) -> object:
    """Escape the control characters in a value, since its line is stored and shown."""
    if isinstance(value, Mapping):
        return {printable(" ".join(key.split())): _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    return printable(_ODD_SPACE.sub(" ", value)) if isinstance(value, str) else value


def without_secret(sheet: Mapping[str, Any]) -> dict[str, Any]:
    return {key: item for key, item in sheet.items() if key_form(key) != SECRET.name}


def spell_sheet(sheet: Mapping[str, Any]) -> str:
    return spell_data(without_secret(sheet))


def check_no_secret(public: str) -> None:
    """Refuse a name or narration that holds `secret:`, since everyone would read it."""
    if re.search(r"(?:^|[{\[(,]) ?'?secret'? ?:", names.fold(public)):
        raise Refusal(
            "malformed",
            "That would show the secret to everyone. Put it in braces, after the name and before "
            "any dash: “{secret: like this}”.",
        )


class InBraces(Slot):
    """Sheet keys in braces. A secret among them is never written back."""

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return len(words) == 1 and words[0].source.lstrip().startswith("{")

    def read(self, words: Words, state: Any, who: Id) -> Any:
        return read_data(words)

    def spell(self, value: Mapping[str, Any], state: Any) -> str:
        return spell_sheet(value)
