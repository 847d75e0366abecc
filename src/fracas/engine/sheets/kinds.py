"""The kinds of value that options and sheets hold, each read as people write it.

Files, moves and forms all hand over loose values: mostly strings, sometimes JSON's own types.
A kind turns one into the value that the game keeps, and back. `widget` names its form control.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar

from fracas.engine import limits
from fracas.engine.documents import quoting
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.engine.sheets import cells
from fracas.engine.text import listed, printable, quoted

Path = tuple[str | int, ...]

_NOTHING = ("", "none", "nothing", "-")
# Excel saves TRUE and FALSE in the language of its menus.
_TRUE = ("true", "yes", "on", "y", "1", "x", "✓", "✔", "wahr", "vrai", "verdadero", "vero", "waar")
_FALSE = ("false", "no", "off", "n", "0", "falsch", "faux", "falso", "onwaar")
_PRIVATE = "(?:[gd]m|gamemaster|private|secret|hidden)s?(?:eyes)?(?:only)?"
_SECRET = re.compile(
    rf"(?:{_PRIVATE})+(?:notes?|secrets?|info)|notes?(?:for)?(?:the)?{_PRIVATE}|private|[gd]monly"
)
_MONTH = r"(jan|ene|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[iy]|ju|a[uog]|sep|o[ck]t|nov|d[eéi][cz])\w*\.?"
# 2-Mar, Feb-03, 3 févr., 02/03/2026, 2026-02-03, or a count of days such as 46056.
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d\d?([-,./ ]+\d+)?"
    r"|\d{1,4}[-./]\d\d?[-./]\d{2,4}([ t][\d:]+)?|[45]\d{4}"
)


class Invalid(Refusal):
    """A value that cannot be used. `path` leads to it from the top of its document."""

    def __init__(self, message: str, path: Path = ()) -> None:
        super().__init__("invalid-value", message)
        self.path = path


@contextmanager
def inside(key: str | int, label: str = "") -> Iterator[None]:
    """Add a key to the path of any error that passes through, and a label to its message."""
    try:
        yield
    except Refusal as fault:
        path = fault.path if isinstance(fault, Invalid) else ()
        raise Invalid(
            f"{label}: {fault.message}" if label else fault.message, (key, *path)
        ) from None


@contextmanager
def _if_alone(key: object, value: object) -> Iterator[None]:
    """Add advice to a fault in a key that has no value."""
    try:
        yield
    except Invalid as fault:
        if value is not None:
            raise
        raise Invalid(f"{fault.message} {quoting.advice_on_lone_key(str(key))}") from None


def key_form(key: str) -> str:
    """Return the form in which `Stress Limit`, `stress_limit` and `stress-limit` are equal."""
    return names.loose(key[: limits.TEXT]).replace(" ", "").replace("armor", "armour")


def known_key(key: str, known: Collection[str], what: str = "key") -> str:
    form = key_form(key)
    for name in known:
        if key_form(name) == form:
            return name
    raise Invalid(f"There is no {what} {quoted(key)}. {key_hint(key, known)}")


def means_secret(key: str) -> bool:
    """Whether this is a name for a sheet's secret, as `GM Notes` and `Notes (private)` are."""
    return bool(_SECRET.fullmatch(re.sub(r"\W", "", key_form(key))))


def key_hint(key: str, known: Collection[str]) -> str:
    """Suggest a known key. One that was meant to be private never gets the public `notes`."""
    private = means_secret(key) or re.search(rf"\b{_PRIVATE}\b", names.loose(key[: limits.NAME]))
    return "Did you mean “secret”?" if private and "secret" in known else names.hint(key, known)


def entries(value: object, known: Collection[str], what: str) -> Iterator[tuple[str, str, Any]]:
    """Walk a mapping, giving each key as known, the key as typed, and its value."""
    if value is None:
        return
    if not isinstance(value, Mapping):
        raise Invalid(f"Expected “{what}: value” pairs, but found {described(value)}.")
    seen = set()
    for typed, item in value.items():
        with inside(typed):
            with _if_alone(typed, item):
                key = known_key(str(typed), known, what)
            if key in seen:
                raise Invalid(f"{quoted(key)} is given twice.")
        seen.add(key)
        yield key, typed, item


def described(value: object) -> str:
    if isinstance(value, Mapping):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    return "nothing" if value in (None, "") else quoted(value)


def _word(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        raise Invalid(
            f"Expected one value, but found {described(value)}. "
            "If it is text in brackets, put quotes round it."
        )
    return "" if value is None else names.fold(str(value)[: limits.TEXT])


class Kind:
    widget: ClassVar[str] = "line"
    examples: ClassVar[tuple[str, ...]] = ()  # for random play, where it cannot make any up

    inside = staticmethod(inside)

    def read(self, value: object) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> object:
        """Return the value as a scenario file holds it."""
        return value

    def say(self, value: Any) -> str:
        """Return the value as a sentence or a form shows it."""
        return "none" if value in (None, "") else str(self.write(value))


class Flag(Kind):
    widget = "flag"

    def read(self, value: object) -> bool:
        word = _word(value)
        if word in _TRUE:
            return True
        if word in _FALSE:
            return False
        raise Invalid(f"Expected true or false, but found {described(value)}.")

    def say(self, value: bool) -> str:
        return "true" if value else "false"


@dataclass(frozen=True)
class Number(Kind):
    widget = "number"
    least: int = 0
    most: int = limits.NUMBER
    or_none: bool = False

    def read(self, value: object) -> int | None:
        word = _word(value).replace("−", "-")
        if self.or_none and word in (*_NOTHING, "null", "unlimited"):
            return None
        # Spreadsheets write a whole number as 3.0 or 3,00.
        whole = re.fullmatch(r"([+-]?[0-9]{1,19})(?:[.,]0{1,2}|\.)?", word)
        if whole and self.least <= int(whole[1]) <= self.most:
            return int(whole[1])
        raise Invalid(
            f"Expected a whole number from {self.least} to {self.most}"
            f"{', or none' if self.or_none else ''}, but found {described(value)}."
        )

    def write(self, value: int | None) -> object:
        return "none" if value is None else value


@dataclass(frozen=True)
class Modifier(Number):
    """A number whose sign is a part of it: `+1` is 1, and never one more."""

    widget = "line"  # a telephone's keypad has no minus
    least: int = -limits.NUMBER


@dataclass(frozen=True)
class Die(Number):
    """The faces of a die."""

    examples = ("4", "5", "6", "8", "10", "12", "20")
    most: int = 20


@dataclass(frozen=True)
class Word(Kind):
    widget = "word"
    words: tuple[str, ...]

    def read(self, value: object) -> str:
        form = key_form(_word(value))
        for word in self.words:
            if key_form(word) == form:
                return word
        raise Invalid(f"Expected {listed(self.words, 'or')}, but found {described(value)}.")


@dataclass(frozen=True)
class Text(Kind):
    most: int = limits.TEXT
    widget = "text"

    def read(self, value: object) -> str:
        _word(value)
        # Measured as it is kept, so that whatever is kept can be read again.
        text = "" if value is None else printable(str(value).strip())
        if len(text) > self.most:
            raise Invalid(f"That is {len(text):,} characters, and the limit is {self.most:,}.")
        return text


@dataclass(frozen=True)
class Name(Kind):
    or_none: bool = False

    def read(self, value: object) -> str:
        word = _word(value)
        if self.or_none and word in _NOTHING:
            return ""
        if not word:
            raise Invalid("A name cannot be empty.")
        name = names.normal("NFC", " ".join(str(value).split()))
        if len(name) > limits.NAME:
            raise Invalid(f"{quoted(name)} is over the limit of {limits.NAME} characters.")
        if printable(name) != name:
            raise Invalid(f"{quoted(name)} holds a control character.")
        return name


class Gauge(Kind):
    """`now/full`. A bare number leaves `full` as None, for the sheet to settle."""

    widget = "gauge"

    def read(self, value: object) -> tuple[int, int | None]:
        word = _word(value).removeprefix("'")  # a spreadsheet's mark for plain text
        if _DATE.fullmatch(word):
            raise Invalid(
                f"{quoted(value)} looks like a date, which is what a spreadsheet makes of 2/3. "
                "Write now and full as “2 of 3” instead."
            )
        parts = re.split(r"/| (?:out )?of ", word)
        try:
            now, *full = (int(Number().read(part) or 0) for part in parts)
        except Invalid:
            full = [0, 0]
        if len(full) > 1:
            raise Invalid(
                f"Expected a number up to {limits.NUMBER}, or now/full such as 2/3, "
                f"but found {described(value)}."
            )
        if full and now > full[0]:
            raise Invalid(f"{quoted(value)} is more than full. Write now/full, such as 2/3.")
        return now, full[0] if full else None

    def write(self, value: tuple[int, int]) -> object:
        return value[0] if value[0] == value[1] else f"{value[0]}/{value[1]}"


def items_of(value: object, unrated: bool = False) -> list[Any]:
    """Return the items of a list, or of one cell of text that holds a list."""
    if isinstance(value, list | tuple):
        items = list(value)
    elif _word(value) in _NOTHING:
        items = []
    else:
        items = cells.split_list(str(value), unrated)
    if len(items) > limits.LIST:
        raise Invalid(f"That is {len(items)} items, and the limit is {limits.LIST}.")
    return items


def _once_each(found: list[str]) -> None:
    seen = set()
    for name in found:
        if names.fold(name) in seen:
            raise Invalid(f"{quoted(name)} is given twice.")
        seen.add(names.fold(name))


@dataclass(frozen=True)
class ListOf(Kind):
    widget = "list"
    items_of = staticmethod(items_of)
    item: Kind

    def read(self, value: object) -> tuple[str, ...]:
        found = []
        for index, item in enumerate(items_of(value, unrated=True)):
            with inside(index):
                found.append(self.item.read(item))
        _once_each(found)
        return tuple(found)

    def write(self, value: tuple[str, ...]) -> object:
        return list(value)

    def say(self, value: tuple[str, ...]) -> str:
        return ", ".join(value) or "none"


@dataclass(frozen=True)
class Ratings(Kind):
    """Names, each with a value. A form always shows a row for each name in `usual`."""

    widget = "ratings"
    rating: Kind
    usual: tuple[str, ...] = ()

    def read(self, value: object) -> tuple[tuple[str, Any], ...]:
        pairs = list(value.items()) if isinstance(value, Mapping) else self._pairs(value)
        found = []
        for name, rating in items_of(pairs):
            with inside(name, quoted(name)), _if_alone(name, rating):
                found.append((Name().read(name), self._rating(rating)))
        _once_each([name for name, _ in found])
        return tuple(found)

    def doubts(self, value: object) -> Iterator[str]:
        """Yield a warning for each item that is read as one name, but could be two."""
        if isinstance(value, Mapping):
            return
        for text in (item for item in items_of(value) if isinstance(item, str)):
            for name, _ in self._pairs([text]):
                if cells.round_a_rating(name, self._is_rating):
                    yield (
                        f"{quoted(name)} is read as one name. "
                        "If it is more than one, put a comma after each rating."
                    )

    def _rating(self, value: object) -> Any:
        return self.rating.read(cells.dice_in(value) if isinstance(self.rating, Number) else value)

    def _is_rating(self, text: str) -> bool:
        try:
            self._rating(text)
        except Refusal:
            return False
        return True

    def _pairs(self, value: object) -> list[tuple[str, Any]]:
        pairs: list[tuple[str, Any]] = []
        for index, item in enumerate(items_of(value)):
            if isinstance(item, Mapping):
                pairs += item.items()
                continue
            text = str(item).removeprefix("and ") if index else str(item)
            if len(text) > limits.LINE:
                raise Invalid(f"{described(text)} is over the limit of {limits.NAME} characters.")
            pairs += map(self._pair, cells.split_rated(text, self._is_rating))
            items_of(pairs)  # within the limit so far
        return pairs

    def _pair(self, item: str) -> tuple[str, str]:
        pair = cells.name_and_rating(item)
        if pair and (self._is_rating(pair[1]) or re.search(r"\d", pair[1])):
            return pair
        if len(item) <= limits.NAME and (parts := cells.round_a_rating(item, self._is_rating)):
            name, rating, rest = parts
            mended = quoted(f"{name} {rest} {rating}")
            raise Invalid(
                f"{quoted(item)} must end in its rating, as in {mended}. "
                "If it is two, give each a rating."
            )
        if not pair or isinstance(self.rating, Number):
            raise Invalid(f"{described(item)} needs a value after it, as in “Name: 2”.")
        return pair  # reading it will list the words that a rating may be

    def write(self, value: tuple[tuple[str, Any], ...]) -> object:
        return {name: self.rating.write(rating) for name, rating in value}

    def say(self, value: tuple[tuple[str, Any], ...]) -> str:
        return ", ".join(f"{name} {self.rating.say(rating)}" for name, rating in value) or "none"
