"""A conflict as a few integers, which is all that the searches read."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import log
from typing import NamedTuple

from fracas.engine.model.dice import Faces
from fracas.games.ill_harvest.rules.model.state import THE_QUESTION, State
from fracas.lab.reports.finding import LabError

MOST_COMBATANTS = 60
MOST_HELD = 30
MOST_ROLLED = 8  # at once: eight dice fall in 1,287 ways

# Numba's cache would not notice a change here, so the search spells these out again.
OUT = -1
TURN, ANSWER, JUDGE, EMPTY_HANDS = range(4)
CERTAIN = 2 * 6**23  # chances are whole shares of this, so they add and compare exactly


class TooLarge(LabError):
    """The position does not fit the search."""


class Rules(NamedTuple):
    """The options that bear on who wins, once turns have begun. The defaults are the rulebook's."""

    die: int = 6
    most: int = 2  # dice in a Challenge
    advantage: int = 2
    beat: bool = False  # an Answer must top the Challenge
    even: bool = False  # an even Answer Takes the Advantage

    @property
    def endless(self) -> bool:
        """Whether a grant is too large to search to the end. One of two never adds dice."""
        return self.advantage > 2 and (self.most > 1 or self.even)

    @property
    def is_general(self) -> bool:
        """Whether it takes the slower search of `general.py`."""
        return self.die != 6 or self.beat or self.even


def rules_of(state: State) -> Rules:
    options = state.options
    beat, even = options.answer_must == "beat", options.even_answer == "advantage"
    return Rules(options.die, options.max_challenge_dice or 255, options.advantage_dice, beat, even)


class Position(NamedTuple):
    """Combatants are numbered by their seat in the order of turns."""

    rules: Rules
    sides: tuple[int, ...]
    hands: tuple[int, ...]
    reserves: tuple[int, ...]  # what each could still Exhaust for
    phase: int
    turn: int  # the next turn goes to this seat, or to the first after it who is in
    passes: int = 0
    actor: int = 0  # who must Answer, or is about to roll
    size: int = 0  # of the open Challenge
    total: int = 0
    rolling: int = 0  # dice that the actor rolls before play goes on


def pack_hand(faces: Iterable[int]) -> int:
    """A byte for each face, which counts the dice that show it."""
    return sum([1 << 8 * (face - 1) for face in faces])


@lru_cache(maxsize=100_000)
def unpack_hand(hand: int) -> Faces:
    """High to low."""
    counts = hand.to_bytes((hand.bit_length() + 7) // 8, "little")
    return tuple([face for face in range(len(counts), 0, -1) for _ in range(counts[face - 1])])


def as_fraction(share: int, die: int) -> Fraction | None:
    """The chance that a share stands for, unless so many dice were rolled that it is rounded.

    Only fractions far coarser than a share are tried, so a rounded one is most unlikely to fit.
    """
    out_of = 2 * die ** int(log(6**16, die) + 1e-9)
    nearest = Fraction(round(Fraction(share * out_of, CERTAIN)), out_of)
    return nearest if abs(nearest * CERTAIN - share) < 1 else None


def pack_reserve(traits: Iterable[int], exhausts: int) -> int:
    """Six bits for each size of Trait, which count those unused; above them, Exhausts left."""
    sizes = list(traits)
    if not (exhausts and sizes):
        return 0
    if max(sizes) > MOST_ROLLED or len(sizes) > 63:
        raise TooLarge(
            f"The solver can Exhaust for up to 63 Traits of up to {MOST_ROLLED} dice each. "
            "Ask again without Exhausting."
        )
    return sum([1 << 6 * (size - 1) for size in sizes]) + (min(exhausts, len(sizes)) << 48)


def exhausts_left(state: State, who: int) -> int:
    """IH-12: how many Traits they have the Breath for."""
    conflict = state.running
    if who == THE_QUESTION or who not in conflict.hands:
        return 0
    me = state.characters[who]
    keeps_one = not conflict.question and me.but(breath=0).barred_by(conflict.kind) is not None
    return max(0, me.breath - keeps_one)


def pack(state: State, exhaust: bool) -> Position:
    """The running conflict, once all have brought."""
    conflict = state.running
    order, hands, seat = conflict.order, conflict.hands, conflict.order.index
    position = Position(
        rules_of(state),
        tuple([conflict.side_of(who) for who in order]),
        tuple([pack_hand(hands[who]) if who in hands else OUT for who in order]),
        tuple(
            pack_reserve(state.unused_traits(who).values(), exhausts_left(state, who))
            if exhaust
            else 0
            for who in order
        ),
        TURN,
        conflict.next_place,
    )
    if put := conflict.challenge:
        size, total = len(put.dice), sum(put.dice)
        return position._replace(phase=ANSWER, actor=seat(put.target), size=size, total=total)
    if conflict.advantage is not None:
        taker = seat(conflict.advantage)
        return position._replace(phase=JUDGE, actor=taker, rolling=position.rules.advantage)
    if conflict.empty_handed:
        return position._replace(phase=EMPTY_HANDS)
    return position._replace(passes=len(set(conflict.passed)))


def check_fits(state: State) -> None:
    conflict, options = state.running, state.options
    if len(conflict.order) > MOST_COMBATANTS:
        raise TooLarge(f"The solver takes at most {MOST_COMBATANTS} combatants.")
    if options.advantage_dice > MOST_ROLLED:
        raise TooLarge(f"The solver takes an advantage-dice of at most {MOST_ROLLED}.")
    for who, hand in conflict.hands.items():
        if len(hand) > MOST_HELD:
            raise TooLarge(
                f"{state.name(who)} holds {len(hand)} dice, and the solver takes at most "
                f"{MOST_HELD} in a hand. Simulate a fight of this size instead."
            )
