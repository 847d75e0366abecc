"""What players know of a veiled foe: only what each blow did.

The guess is a blank sheet: an ordinary, unarmed foe, whom nothing has hit.
"""

from fracas.authoring.sheets import Secrecy
from fracas.games.turbopulp.rules.model.state import Obstacle, State

SECRECY = Secrecy[State](
    public=(
        *("chapter", "threat", "mustering", "obstacles", "gone", "fitting"),
        *("conflict", "conflicts_ended", "last_conflict", "last_roll", "last_roller", "open_roll"),
    ),
    known=lambda foe: {},
    felt=("armour", "vulnerable"),
)


def is_veiled(state: State, obstacle: Obstacle | None) -> bool:
    return bool(obstacle and obstacle.foe is not None and state.characters[obstacle.foe].veiled)
