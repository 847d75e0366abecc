"""Stock Sacrifices and third parties, for a bot that has to name one."""

from fracas.games.turbopulp.rules.model.state import Character, State

_NAMES = {
    "sacrifice": (
        "A lucky compass",
        "A faithful guide",
        "The only map",
        "An heirloom watch",
        "An old flying jacket",
        "A trusted mechanic",
        "The last letter from home",
        "A silver cigarette case",
        "The getaway car",
    ),
    "intervention": (
        "The harbour police",
        "Sky pirates",
        "A rival expedition",
        "The palace guard",
        "Masked cultists",
        "Smugglers",
        "A bounty hunter",
        "Foreign agents",
        "An angry mob",
    ),
}


def unused(state: State, hero: Character, condition: str) -> list[str]:
    """Return the names not yet in the story. The last roll sets their order, so games differ."""
    names = _NAMES[condition]
    place = sum(not each.npc for each in state.characters[: hero.id])  # an id counts the hidden
    rolled = sum(state.last_roll.dice) if state.last_roll else 0
    start = (place + state.scene + rolled) % len(names)
    turned = [*names[start:], *names[:start]]
    used = {name for each in state.characters for name in each.sacrifices + each.hostile}
    return [name for name in turned if name not in used] or turned
