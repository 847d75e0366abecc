"""A cast, and the positions that the rule tests start from."""

from tests.support import start

TRAITS = {"Grit": 2, "Wits": 3, "Luck": 1}


def town(ann=None, ghoul=None, **rules):
    """Ann, Bob and Cy, and the GM's Ghoul and Hound. All have the same three Traits."""
    cast = [
        {"name": "Ann", **(ann or {})},
        {"name": "Bob"},
        {"name": "Cy"},
        {"name": "Ghoul", "npc": True, **(ghoul or {})},
        {"name": "Hound", "npc": True},
    ]
    return start("ill-harvest", [{"traits": TRAITS} | sheet for sheet in cast], **rules)


def deal(game, sides, kind="blood", **hands):
    """Open a conflict, give each their hand as free dice, and have them bring nothing."""
    game.play(f"GM: conflict {kind} {sides}")
    for name, faces in hands.items():
        game.play(f"GM: advantage {name} {len(faces.split())} rolled {faces}")
    return game.play(*(f"{name}: bring nothing" for name in hands))


def duel(mine="6 5 2", theirs="4 3 1", kind="blood", **setup):
    """Ann against the Ghoul, on Ann's first turn."""
    return deal(town(**setup), "Ann vs Ghoul", kind, Ann=mine, Ghoul=theirs)


def brawl(kind="blood", **setup):
    """Ann and Bob against the Ghoul and the Hound, on Ann's first turn."""
    hands = dict.fromkeys(["Ann", "Bob", "Ghoul", "Hound"], "6 4 2 1")
    return deal(town(**setup), "Ann, Bob vs Ghoul, Hound", kind, **hands)


def asked(stat, value="1/3", **rules):
    """Ann holds 4 1 against The Question's 5 3 2 2, on its first turn."""
    game = town(ann={stat: value}, **rules)
    return game.play(f"Ann: question {stat} rolled 5 3 2 2", "Ann: bring Grit rolled 4 1")
