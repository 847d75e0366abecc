"""What players know of a veiled foe: only what each blow did.

The stand-in is a blank sheet: an ordinary, unarmed foe, whom nothing has hit. A hint guesses with
it, but no sentence may quote it.
"""

from fracas.engine.campaign.concealing import behind_veils
from fracas.games.turbopulp.rules.model.state import Obstacle, State


def veil(state: State) -> State:
    return behind_veils(state)


def is_veiled(state: State, obstacle: Obstacle | None) -> bool:
    return bool(obstacle and obstacle.foe is not None and state.characters[obstacle.foe].veiled)
