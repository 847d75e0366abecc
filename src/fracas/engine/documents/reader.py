"""Reading YAML or JSON within limits, keeping each value's line.

YAML's scalars stay strings until a kind reads them, so a Trait called `No` is still `No`.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from fracas.engine import limits
from fracas.engine.documents import quoting, yaml_errors
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.kinds import Path
from fracas.engine.text import printable, quoted

_TOO_DEEP = f"It is nested more than {limits.NESTING} deep."
_TOO_MANY = f"It holds more than {limits.VALUES:,} values."
_SECOND_DOCUMENT = "A second document starts here. Delete the “---” above this line."
_JSON_TOKEN = re.compile(r""""(?:[^"\\]++|\\.)*+"|\n\s*|[\[\]{},]|[^\s\[\]{},:"]+""")
_JSON_COMMENT = re.compile(r""""(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'|#.*|(?<!\w:)(/[/*])""")
_MARKS = re.compile(r"(?:[!&]\S*\s*)+")  # a tag or an anchor
_OWN_TAG = re.compile(r"tag:yaml.org,2002:(?:str|int|float|bool|null)")
_NOT_WORDS = re.compile(r"[0-9/.+-]+|true|false|yes|no", re.IGNORECASE)
_CUT_SHORT = re.compile(r"[ \t]+#(?:[^\s#]| ?[0-9]+ *$).*", re.MULTILINE)


class FileWarning(NamedTuple):
    """A warning: the file was read, but perhaps not as it was meant."""

    message: str
    line: int | None = None

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


class Unreadable(Refusal):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__("unreadable", message)
        self.line = line


@dataclass
class Document:
    value: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    blocks: dict[Path, int] = field(default_factory=dict)  # the first line of each `|` text
    folded: set[Path] = field(default_factory=set)  # texts whose lines YAML has joined
    warnings: list[FileWarning] = field(default_factory=list)
    is_cast: bool = False  # it came from a spreadsheet

    def line(self, path: Path) -> int | None:
        """Return the line of the value at `path`, or of the nearest one around it."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path)


def read_document(text: str) -> Document:
    if text.lstrip().startswith(("{", "[", "//", "/*")):
        try:
            return _read_json(text)
        except json.JSONDecodeError as fault:
            if re.match(r'\s*(?:\{\s*["/]|/)', text):
                return _read_faulty_json(text, fault)
    return _read_yaml(text)


def _read_faulty_json(text: str, fault: json.JSONDecodeError) -> Document:
    """Try invalid JSON as YAML, which allows a trailing comma, or else explain the error."""
    if comment := next((each for each in _JSON_COMMENT.finditer(text) if each[1]), None):
        line = text.count("\n", 0, comment.start()) + 1
        raise Unreadable(f"JSON cannot hold a {comment[1]} comment. Delete it.", line)
    if len(text) <= limits.FLOW_YAML:
        with suppress(Unreadable):
            return _read_yaml(text.replace("\t", " "))
    if fault.pos >= len(text.rstrip()):
        raise Unreadable("This is not JSON: it ends too soon. Is it cut off?", fault.lineno)
    near = quoted(text[fault.pos :].partition("\n")[0] or "the line’s end", 30)
    raise Unreadable(
        f"This is not JSON. Check the commas, quotes and brackets just before {near}.", fault.lineno
    )


def _read_json(text: str) -> Document:
    """Read JSON with `json`, since the YAML reader turns escaped emoji into lone surrogates."""
    try:
        document = Document(json.loads(text, parse_int=_integer))
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    _measure(document.value)
    lines = _json_lines(text)
    if "\n" in text.strip():
        document.lines = lines
    return document


def _integer(digits: str) -> int | str:
    """Convert digits to a number. A huge one stays text, since Python would refuse it."""
    return int(digits) if len(digits) < 100 else digits


def _json_lines(text: str) -> dict[Path, int]:
    """Return the line of each value in valid JSON, and refuse a key that is given twice."""
    lines: dict[Path, int] = {}
    path: list[Any] = []  # ends in an index, a key, or None while a key is awaited
    line = 1
    for found in _JSON_TOKEN.finditer(text):
        token = found[0]
        if token[0] == "\n":
            line += token.count("\n")
        elif token in ("]", "}"):
            path.pop()
        elif token == ",":
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
        elif path and path[-1] is None:
            path[-1] = json.loads(token)
            if tuple(path) in lines:
                raise Unreadable(f"{quoted(path[-1])} is given twice.", line)
            lines[tuple(path)] = line
        else:
            lines.setdefault(tuple(path), line)
            if token in ("[", "{"):
                path.append(0 if token == "[" else None)
            # What a repeated key hides has not been measured.
            if len(lines) > limits.VALUES + 1 or len(path) > limits.NESTING + 1:
                raise Unreadable(_TOO_DEEP if len(path) > limits.NESTING else _TOO_MANY, line)
    return lines


def _measure(value: object) -> None:
    """Refuse a value that is too deep or too large, counting each use of an alias."""
    level, count, letters = [value], 0, 0
    for _ in range(limits.NESTING + 1):
        below: list[object] = []
        for item in level:
            if isinstance(item, dict | list):
                below += item.values() if isinstance(item, dict) else item
                if count + len(below) > limits.VALUES:
                    raise Unreadable(_TOO_MANY)
            elif isinstance(item, str) and (letters := letters + len(item)) > limits.FILE_BYTES:
                raise Unreadable(f"Its aliases make it over {limits.FILE_BYTES:,} characters.")
        level, count = below, count + len(below)
    if level:
        raise Unreadable(_TOO_DEEP)


def _read_yaml(text: str) -> Document:
    # The scanner looks far ahead through open brackets before it gives its first event.
    if re.search(rf"(?:[\[{{]\s*){{{limits.NESTING + 1}}}", text):
        raise Unreadable(_TOO_DEEP)
    try:
        document = _Builder(text).build()
    except MarkedYAMLError as fault:
        raise Unreadable(*yaml_errors.explain(fault, text)) from None
    except ReaderError as fault:
        line = text.count("\n", 0, fault.position) + 1
        unseen = f"U+{fault.character:04X}"
        raise Unreadable(
            f"This line has an invisible character, {unseen}. Delete it.", line
        ) from None
    except (YAMLError, ValueError, OverflowError, AssertionError):
        raise Unreadable(
            "This is not YAML. Check any backslash in quotes, and any “%” line."
        ) from None
    _measure(document.value)
    return document


class _Builder:
    def __init__(self, text: str) -> None:
        self._text = text
        self._stream: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self._aliases = set(re.findall(r"\*([^\s,\[\]{}]+)", text))
        self._anchors: dict[str, Any] = {}
        self._document = Document()
        self._count = 0

    def build(self) -> Document:
        for event in self._stream:
            if isinstance(event, events.NodeEvent):
                before, value = self._document.value, self._value(event, ())
                if before is not None and value is not None:
                    raise Unreadable(_SECOND_DOCUMENT, event.start_mark.line + 1)
                self._document.value = before if value is None else value
        return self._document

    def _value(self, event: Any, path: Path) -> Any:
        line = event.start_mark.line + 1
        self._document.lines.setdefault(path, line)
        self._count += 1
        if len(path) > limits.NESTING or self._count > limits.VALUES:
            raise Unreadable(_TOO_MANY if self._count > limits.VALUES else _TOO_DEEP, line)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise Unreadable(self._no_anchor(event), line)
            return self._anchors[event.anchor]
        value: Any
        if isinstance(event, events.MappingStartEvent):
            value = self._mapping(path)
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, (*path, n)) for n, item in enumerate(self._children())]
        else:
            value = self._scalar(event)
            if event.value and not event.style and path != ("game",):
                self._check_comment(event.value, event, event.end_mark.index)
            self._check_typed(event, is_item=bool(path) and isinstance(path[-1], int))
            one_line = 2 if event.style == ">" else 0  # the line ends that such a text spans
            if event.style == "|":
                self._document.blocks[path] = line + 1
            elif event.end_mark.line - event.start_mark.line > one_line:
                self._document.folded.add(path)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            yield event

    def _mapping(self, path: Path) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._children():
            line = event.start_mark.line + 1
            if not isinstance(event, events.ScalarEvent):
                raise Unreadable("A key must be plain text.", line)
            self._check_typed(event, is_item=False)
            key = self._scalar(event) or str(event.value)
            if key in mapping:
                raise Unreadable(f"{quoted(key)} is given twice.", line)
            self._document.lines[*path, key] = line
            mapping[key] = self._value(next(self._stream), (*path, key))
            if mapping[key] is None:
                self._check_comment("", event, event.end_mark.index + len(":"))
        if isinstance(mapping.get("<<"), dict):  # YAML's merge key
            self._count += len(mapping["<<"])
            return dict(mapping.pop("<<")) | mapping
        return mapping

    def _scalar(self, event: Any) -> str | None:
        if (whole := self._with_marks(event)) is not None:
            return whole
        if not event.style and event.value in ("", "~", "null"):
            return None
        text: str = event.value.replace("\a", "") if event.style == ">" else event.value
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _with_marks(self, event: Any) -> str | None:
        """Return the whole text, if YAML took its first word for a tag or an unused anchor."""
        tagged = event.tag and not _OWN_TAG.fullmatch(str(event.tag))
        marked = event.anchor and event.anchor not in self._aliases
        if event.style or not (tagged or marked):
            return None
        took_a_key = str(event.anchor or event.tag).endswith(":")  # as in `{&co: 2}`
        if _NOT_WORDS.fullmatch(event.value) and not took_a_key:
            return None
        marks = _MARKS.match(self._text, event.start_mark.index, event.end_mark.index)
        whole = f"{' '.join(marks[0].split()) if marks else ''} {event.value}".strip()
        if marked and not tagged:
            self._warn(
                f"{quoted(whole)} is read as text, with its first word. If that is right, put "
                "quotes round it. If the word is an anchor, nothing uses it, so delete it.",
                event,
            )
        return whole

    def _check_typed(self, event: Any, is_item: bool) -> None:
        typed = self._text[event.start_mark.index : event.end_mark.index]
        if not event.style and (slip := yaml_errors.slip_in_text(typed, is_item)):
            raise Unreadable(slip[1], event.start_mark.line + 1 + slip[0])

    def _check_comment(self, text: str, event: Any, end: int) -> None:
        """Warn of text such as `Creature #3`, which YAML cuts short at the `#`."""
        if (comment := _CUT_SHORT.match(self._text, end)) and not _NOT_WORDS.fullmatch(text):
            whole = printable((text + comment[0]).strip())
            mended = f": {quoting.in_quotes(whole)}" if len(whole) <= limits.NAME else "."
            self._warn(
                f"{quoted(comment[0].strip())} is a comment, and is left out. "
                f"To keep it, put quotes round the text{mended}",
                event,
            )

    def _warn(self, message: str, event: Any) -> None:
        self._document.warnings.append(FileWarning(message, event.end_mark.line + 1))

    def _no_anchor(self, event: Any) -> str:
        """Explain an unknown alias, which is most often text such as `*Never*`."""
        advice = quoting.advice(self._text.split("\n")[event.start_mark.line])
        return advice or f"Nothing above is marked {quoted('&' + event.anchor)}."
