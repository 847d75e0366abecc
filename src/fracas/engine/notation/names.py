"""Finding a name as people type it: any case, any quotes, or any part that is unique."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Collection, Container, Iterable
from functools import lru_cache, wraps
from itertools import count, product
from typing import Literal

from anyascii import anyascii

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.text import listed, quoted

_PLAIN = str.maketrans("‘’‚ʼ`´‐‑–—", "''''''----", '"“”„«»\u200b\ufeff\ufe0f\u2068\u2069')
# Unicode's Latin blocks, for letters such as ł, ø and æ that are not a letter and an accent.
_LATIN = re.compile(r"[ß-öø-\u02af\u1e00-\u1eff\u2c60-\u2c7f\ua720-\ua7ff]")
# Accents, the vowel marks of Hebrew and Arabic, marks of direction, and punctuation.
_PASSED_OVER = re.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u200e\u200f'.,:;!?()]"
)
_SHOWN = 12
_SHORT = 400  # longer than any name, however it is spelled


def _kept_if_short(form: Callable[[str], str]) -> Callable[[str], str]:
    """Cache a function of names, without letting long texts fill the memory."""
    kept = lru_cache(maxsize=4096)(form)
    return wraps(form)(lambda name: kept(name) if len(name) <= _SHORT else form(name))


def normal(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Normalise text in pieces, since a long run of accents takes quadratic time."""
    pieces = (text[start : start + _SHORT] for start in range(0, len(text), _SHORT))
    return text if text.isascii() else "".join(unicodedata.normalize(form, p) for p in pieces)


@_kept_if_short
def fold(name: str) -> str:
    """Return the form in which two spellings of one name are equal."""
    plain = normal("NFKC", name.translate(_PLAIN)).translate(_PLAIN)
    return " ".join(plain.casefold().split())


@_kept_if_short
def loose(name: str) -> str:
    """Fold a name and drop its accents and punctuation: `michal oneil` for `Michał O'Neil`."""
    bare = _LATIN.sub(lambda found: anyascii(found[0]).lower(), normal("NFKD", fold(name)))
    return " ".join(re.sub(r"[-_]", " ", _PASSED_OVER.sub("", bare)).split())


def matches(typed: str, names: Collection[str]) -> list[str]:
    """Return the names that `typed` could mean. A whole name beats a part of one."""
    exact, part = fold(typed), loose(typed)
    whole = [name for name in names if fold(name) == exact]
    if whole or not part:
        return whole
    found = [name for name in names if loose(name) == part] or [
        name for name in names if f" {part}" in f" {loose(name)}"
    ]
    if exact.isascii():
        return found
    # Whoever types “Sø” means Søren, and not Sophie.
    return [name for name in found if exact in fold(name)] or found


def find(typed: str, names: Collection[str], what: str, former: Iterable[str] = ()) -> str:
    """Return the one name that `typed` means, or refuse it with a suggestion.

    A whole name that is among the `former` ones is not taken for a part of another.
    """
    found = matches(typed, names)
    if loose(typed) not in map(loose, found) and loose(typed) in map(loose, former):
        found = []
    if len(found) == 1:
        return found[0]
    if found:
        choices = listed(found[:_SHOWN], "or")
        raise Refusal("ambiguous-name", f"{quoted(typed)} could be {choices}. Type more of it.")
    raise Refusal("unknown-name", f"There is no {what} {quoted(typed)}. {hint(typed, names)}")


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    wanted, whole = loose(typed[:200]), {loose(name): name for name in names}
    # “dice” is nearer to the name “die” than to one word of “real-dice”.
    if close := difflib.get_close_matches(wanted, whole, n=1, cutoff=max(cutoff, 0.85)):
        return whole[close[0]]
    spellings = {word: name for key, name in whole.items() for word in key.split() if len(word) > 3}
    spellings |= whole
    close = difflib.get_close_matches(wanted, spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def hint(typed: str, names: Collection[str]) -> str:
    """Return a sentence that points from a wrong name to the right ones."""
    if near := nearest(typed, names):
        return f"Did you mean {quoted(near)}?"
    if not names:
        return "There are none to choose from."
    shown = list(names)[:_SHOWN]
    return f"Choose from {', '.join(shown)}{', …' if len(names) > _SHOWN else '.'}"


def renamed(before: Collection[str], after: Collection[str]) -> dict[str, str]:
    """Map each name that left a list to the most similar new name, or else to the next."""
    gone = {name: _stems(name) for name in before if name not in after}
    new = {name: _stems(name) for name in after if name not in before}
    became: dict[str, str] = {}
    for old, name in sorted(product(gone, new), key=lambda to: -len(gone[to[0]] & new[to[1]])):
        if old not in became and name not in became.values():
            became[old] = name
    return became


def _stems(name: str) -> set[str]:
    return {word[:4] for word in loose(name).split()}


def numbered(name: str, taken: Container[str]) -> str:
    """Return `Guard 2`, or the next name that is free. `taken` holds folded names."""
    tries = (f"{name[: limits.NAME - 4].strip()} {number}" for number in count(2))
    return next(each for each in tries if fold(each) not in taken)
