"""Parsing dice notation, such as `1d20+1d4`, `2d20kh1`, `4dF` and `3d6! fire`."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from fracas.engine import limits
from fracas.engine.model.dice import FATE, Faces
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.value import Value
from fracas.engine.notation.names import fold, normal
from fracas.engine.text import printable, quoted

_TERM = re.compile(
    r"""
    [ ]? (?P<sign> [-+]? ) [ ]?
    (?: (?P<count> \d{0,4} ) [ ]? d [ ]? (?P<sides> \d{1,5} | % | f )
        (?P<explodes> ! )?
        (?: (?: [ ](?= [kd][hl] | k\d ) )? (?P<choice> [kd][hl]? ) (?P<chosen> \d{0,4} ) )?
      | (?P<number> \d{1,4} )
    ) (?= [-+ #:,(\[] | \Z )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_LABEL = re.compile(r"[\s:,!]*[\"“'‘(\[]?(?![a-z]{1,2}[<>=\d]|x \d)[^\W\d_]", re.IGNORECASE)
_MORE_DICE = re.compile(r"[-+*] ?\d|\b\d*d(?:\d|f\b|%)", re.IGNORECASE)
_ADVANTAGE = re.compile(r"\W*(with )?(adv|dis|disadv|advantage|disadvantage)\b", re.IGNORECASE)
_MINUS = str.maketrans("−–", "--")


@dataclass(frozen=True)
class DiceGroup(Value):
    """Dice of one kind within a throw."""

    count: int
    sides: int
    minus: bool = False
    explodes: bool = False  # each die that shows its highest face brings another
    choice: str = ""  # to keep or drop the highest or lowest: kh, kl, dh or dl
    chosen: int = 0  # and how many
    faces: Faces = ()  # once it is rolled. Those after the first `count` came of explosions

    @property
    def name(self) -> str:
        count, sides = (
            self.count if self.count > 1 else "",
            "F" if self.sides == FATE else self.sides,
        )
        choice = f"{self.choice}{self.chosen}" if self.choice else ""
        return f"{count}d{sides}{'!' if self.explodes else ''}{choice}"

    @property
    def kept_and_dropped(self) -> tuple[Faces, Faces]:
        if not self.choice:
            return self.faces, ()
        ranked = tuple(sorted(self.faces, reverse=self.choice.endswith("h")))
        chosen, rest = ranked[: self.chosen], ranked[self.chosen :]
        return (chosen, rest) if self.choice.startswith("k") else (rest, chosen)

    @property
    def total(self) -> int:
        total = sum(self.kept_and_dropped[0])
        return -total if self.minus else total


class ThrowRequest(NamedTuple):
    """A throw that has been parsed, but not yet rolled."""

    handfuls: tuple[DiceGroup, ...]
    modifier: int = 0
    label: str = ""

    @property
    def name(self) -> str:
        dice = "".join(f"{'-' if each.minus else '+'}{each.name}" for each in self.handfuls)
        dice = f"0{dice}" if dice.startswith("-") else dice[1:]  # a leading dash would be narration
        return f"{dice}{self.modifier:+}" if self.modifier else dice


def read_throw(typed: str) -> ThrowRequest:
    typed = printable(" ".join(typed.split()))
    plain = normal("NFKC", typed).translate(_MINUS).rstrip(". ")
    handfuls, modifier, place = [], 0, 0
    while (term := _TERM.match(plain, place)) and (term["sign"] or not place):
        place = term.end()
        if term["number"]:
            modifier += int(term["sign"] + term["number"])
        else:
            handfuls.append(_dice_group(term))
    label = _label(plain[place:].strip())
    if not handfuls or label is None:
        part = f"{quoted(plain[place:].strip())} in " if handfuls else ""
        raise Refusal(
            "malformed",
            f"Nothing was thrown, since {part}{quoted(typed)} cannot be read as dice. Try 2d6+1, "
            "d20+d4, 2d20kh1, 4d6dl1, 3d6!, 4dF or d%. Any words go after a #.",
        )
    if len(handfuls) > limits.HANDFULS or sum(each.count for each in handfuls) > limits.DICE:
        most = f"{limits.DICE} dice, in at most {limits.HANDFULS} groups"
        raise Refusal("out-of-range", f"A throw is at most {most}.")
    if abs(modifier) > limits.MODIFIER:
        raise Refusal("out-of-range", f"A throw adds or takes at most {limits.MODIFIER:,}.")
    if len(label) > limits.NAME:
        most = f"{limits.NAME} characters"
        raise Refusal("too-long", f"A throw’s label is at most {most}. Any story goes after “--”.")
    return ThrowRequest(tuple(handfuls), modifier, label)


def _dice_group(term: re.Match[str]) -> DiceGroup:
    count, die = int(term["count"] or 1), fold(term["sides"])
    sides = {"%": 100, "f": FATE}[die] if die in "%f" else int(die)
    if not (count and (die == "f" or 2 <= sides <= limits.SIDES)):
        most = f"1 to {limits.DICE} dice, of 2 to {limits.SIDES:,} sides"
        raise Refusal("out-of-range", f"A throw is {most}.")
    if term["explodes"] and sides == FATE:
        raise Refusal("malformed", "Fate dice do not explode.")
    choice = fold(term["choice"] or "")
    choice, chosen = {"k": "kh", "d": "dl"}.get(choice, choice), int(term["chosen"] or 1)
    kept = count - chosen if choice.startswith("d") else chosen
    if not (chosen and 1 <= kept <= count):
        message = f"{quoted(term[0].strip(' +-'))} must keep from 1 to {count} of its dice."
        raise Refusal("out-of-range", message)
    minus, explodes = term["sign"] == "-", bool(term["explodes"])
    return DiceGroup(count, sides, minus, explodes, choice, chosen if choice else 0)


def _label(rest: str) -> str | None:
    """Return the words after the dice, or None if they may be a mistyped part of the throw."""
    if not rest or rest.startswith("#"):
        return rest.lstrip("# ")
    if _ADVANTAGE.match(rest):
        raise Refusal("malformed", "For advantage, throw 2d20kh1. For disadvantage, 2d20kl1.")
    return rest.strip(":,! ()[]") if _LABEL.match(rest) and not _MORE_DICE.search(rest) else None
