"""Some dice as one integer. Its nth field of six bits counts the dice that show n or more.

So hands add and subtract as numbers do, and one covers another if no field of it is smaller.
Numba compiles all of this for the search, so it uses nothing but integers.
"""

BITS = 6
MOST_DICE = (1 << BITS) - 1
ANY = 1 << 20  # as a number of dice or of pips that is never reached

_WORD = 10 * BITS
_ODD_FIELDS = 0x03F03F03F03F03F


def die(face: int) -> int:
    return ((1 << BITS * face) - 1) // MOST_DICE


def at_least(hand: int, face: int) -> int:
    """How many dice show this face or a higher one."""
    return hand >> BITS * (face - 1) & MOST_DICE


def count(hand: int) -> int:
    return hand & MOST_DICE


def pips(hand: int) -> int:
    total = 0
    while hand:
        total += ((hand & _ODD_FIELDS) + (hand >> BITS & _ODD_FIELDS)) % 0xFFF
        hand >>= _WORD
    return total


def lowest(hand: int) -> int:
    """The lowest face, or 0 for no dice."""
    face, held = 0, hand & MOST_DICE
    while hand and hand & MOST_DICE == held:
        face, hand = face + 1, hand >> BITS
    return face


def highest_pips(hand: int, most: int) -> int:
    """The sum of its highest dice."""
    total = 0
    while hand:
        total, hand = total + min(most, hand & MOST_DICE), hand >> BITS
    return total


def covers(hand: int, other: int, top_die: int) -> bool:
    """Whether it has a die at least as high for each of the other's: subtracting never borrows."""
    return hand >= other and not (hand ^ other ^ (hand - other)) & top_die


def totals(hand: int) -> int:
    """A bit for each sum that some of the dice make. Compiled, it loses those over 62."""
    sums, face = 1, 1
    while hand:
        for _ in range((hand & MOST_DICE) - (hand >> BITS & MOST_DICE)):
            sums |= sums << face
        face, hand = face + 1, hand >> BITS
    return sums


def next_part(hand: int, part: int, most: int, enough: int) -> int:
    """The part of a hand that is listed after this one. The list starts and ends at no dice.

    A part grows by ever lower dice, until it has `most` of them or `enough` pips. A die that
    makes it enough is the lowest that would.
    """
    short, ceiling = enough - pips(part), lowest(part) or ANY
    if short <= 0 or count(part) == most:
        ceiling = 0
    while True:
        face = _fitting_face(hand - part, short, ceiling)
        if face or not part:
            return part + die(face)
        last = lowest(part)
        part, short = part - die(last), short + last
        ceiling = min(last, short) - 1


def _fitting_face(hand: int, short: int, ceiling: int) -> int:
    """Up to a ceiling: the lowest face that makes up what is short, or else the highest, or 0."""
    found, face = 0, 1
    while hand and face <= ceiling and found < short:
        if hand & MOST_DICE != hand >> BITS & MOST_DICE:
            found = face
        face, hand = face + 1, hand >> BITS
    return found


def least_saving(hand: int, part: int, may_drop: bool) -> int:
    """The fewest pips saved by swapping a die of this part for a lower one, or keeping it back."""
    kept, least, lower, face = hand - part, ANY, 0 if may_drop else -ANY, 1
    while part:
        if part & MOST_DICE != part >> BITS & MOST_DICE:
            least = min(least, face - lower)
        if kept & MOST_DICE != kept >> BITS & MOST_DICE:
            lower = face
        face, part, kept = face + 1, part >> BITS, kept >> BITS
    return least
