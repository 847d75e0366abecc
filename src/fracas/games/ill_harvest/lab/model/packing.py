"""From the game's state to the model's position, and from the model's dice to faces."""

from collections.abc import Iterable
from functools import lru_cache

from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import Id
from fracas.games.ill_harvest.lab.model.hands import BITS, MOST_DICE, at_least, die
from fracas.games.ill_harvest.lab.model.position import Position, Rules, settle
from fracas.games.ill_harvest.rules.model.state import THE_QUESTION, State
from fracas.games.ill_harvest.rules.turns import to_answer

KEPT = 20_000  # entries in each cache of something about a hand


def rules_of(state: State) -> Rules:
    options = state.options
    beat, even = options.answer_must == "beat", options.even_answer == "advantage"
    most = options.max_challenge_dice or MOST_DICE
    return Rules(options.die, most, options.advantage_dice, int(beat), int(even))


def pack_hand(faces: Iterable[int]) -> int:
    """Of more dice than a hand can hold, it keeps the highest."""
    return sum(map(die, sorted(faces)[-MOST_DICE:]))


@lru_cache(KEPT)
def faces_of(hand: int) -> Faces:
    """High to low."""
    faces: list[int] = []
    for face in range(-(-hand.bit_length() // BITS), 0, -1):
        faces += [face] * (at_least(hand, face) - len(faces))
    return tuple(faces)


def traits_in(reserve: int) -> Faces:
    """The sizes of the Traits that there is Breath for, the largest first."""
    return faces_of(reserve >> BITS)[: reserve & MOST_DICE]


def pack(state: State, exhaust: bool = True) -> Position:
    """The running conflict. Those yet to bring are about to roll their largest Traits."""
    conflict, options = state.running, state.options
    at = Position(seats=len(conflict.order), turn=conflict.next_place)
    for seat, who in enumerate(conflict.order):
        rolling = options.advantage_dice if conflict.advantage == who else 0
        traits = sorted(state.unused_traits(who).values(), reverse=True)
        if who in conflict.bringing:
            brought = options.opening_traits or len(traits)
            rolling, traits = sum(traits[:brought]), traits[brought:]
        exhausts = (
            min(_exhausts_left(state, who), len(traits), MOST_DICE) if exhaust and traits else 0
        )
        at.hands.append(pack_hand(conflict.hands.get(who, ())))
        at.reserves.append(pack_hand(traits) << BITS | exhausts if exhausts else 0)
        at.rolling.append(rolling)
        at.sides |= conflict.side_of(who) << seat
        at.standing |= (who in conflict.hands) << seat
    if bid := conflict.challenge:
        at.target, at.against = conflict.order.index(bid.target), len(bid.dice)
        at.owed = to_answer(state, bid)
    at.passes = len(set(conflict.passed))
    settle(at)
    return at


def _exhausts_left(state: State, who: Id) -> int:
    """IH-12: how many Traits they have the Breath for."""
    conflict = state.running
    if who == THE_QUESTION or who not in conflict.hands:
        return 0
    me = state.characters[who]
    keeps_one = not conflict.question and me.but(breath=0).barred_by(conflict.kind) is not None
    return max(0, me.breath - keeps_one)
