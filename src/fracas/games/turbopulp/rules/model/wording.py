"""Numbers as the rulebook writes them."""

from fractions import Fraction

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def figure(value: int) -> str:
    return str(value).replace("-", "−")


def percent(chance: Fraction) -> str:
    """Write a chance as a percentage, which is 0% or 100% only if it is certain."""
    rounded = round(chance * 100)
    return f"{min(max(rounded, 1), 99) if 0 < chance < 1 else rounded}%"


def signed(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−")


def in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def ordinal(number: int) -> str:
    """Write 1 as `first`, 2 as `second`, and so on."""
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else f"number {number}"
