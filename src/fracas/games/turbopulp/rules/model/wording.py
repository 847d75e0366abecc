"""Numbers as the rulebook writes them."""

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def signed(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−")


def in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def ordinal(number: int) -> str:
    """Which Condition this is, counting from 1."""
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else f"number {number}"
