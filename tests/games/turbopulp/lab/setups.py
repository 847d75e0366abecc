"""Fights to analyse, and the slow, sure way to their figures."""

from fractions import Fraction
from itertools import product
from random import Random

from fracas.engine.model.dice import DiceNeeded, TypedDice
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab.kit import KIT
from fracas.games.turbopulp.rules.model.hero_events import Died, Doomed, Marked, Scarred
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import CORE_SKILLS
from tests.support import start

FIGURES = ("won", "died", "doomed", "scarred", "conditions")
sound, cautious, reckless, best = map(KIT.bots.get, ("sound", "cautious", "reckless", "best"))


def lineup(heroes, obstacles, stress=False, rolled=False):
    """The fight that `icepool_model.figures` takes the same arguments for. Heroes roll Daring."""
    cast = [
        {
            "name": f"Hero {number}",
            "skills": {"Daring": score - 1, "Audacity": limit},
            "traits": [f"Trait {n}" for n in range(traits)],
        }
        for number, (score, limit, traits) in enumerate(heroes)
    ]
    foes = [{"name": f"Foe {n}", "npc": True, "weapon": blow} for n, blow in enumerate(obstacles)]
    game = start("turbopulp", cast + foes, stress=stress, damage="d6" if rolled else "fixed")
    return game.play(*(f"GM: threat {foe['name']}" for foe in foes))


def random_fight(seed, heroes=2, obstacles=2, **house):
    """Battered heroes under random options, with at most this many on each side."""
    random = Random(seed)

    def maybe(chance=0.5):
        return random.random() < chance

    def arms():
        return {
            "weapon": random.choice(["unarmed", "one-handed", "two-handed", 5]),
            "piercing": random.choice([0, 0, 1]),
            "vulnerable": random.choice([0, 0, 1]),
        }

    flags = ("scars", "doomed-fallback", "follow-up", "second-condition", "split-stress")
    rules = {flag: maybe() for flag in flags} | {
        "stress": maybe(0.7),
        "npc-stress": maybe(0.7),
        "trait-bonus": "d6" if maybe(0.3) else "step",
        "damage": "d6" if maybe(0.2) else "fixed",
        "damage-bonus": int(maybe(0.2)),
    }
    options = Options.read(house)
    fewer = rules["damage"] == "d6"  # it multiplies the falls that brute force must try
    names = ["Ann", "Bob", "Cy", "Dee", "Eve"][: heroes - fewer]
    cast = [
        {
            "name": name,
            "skills": {"Audacity": random.randint(2, 3), "Daring": random.randint(1, 7)},
            "traits": ["Lucky"] * maybe(0.4),
            "conditions": random.sample(options.conditions, random.randint(0, options.doomed_at)),
            "scars": random.sample(CORE_SKILLS, random.choice([0, 0, 1, 6])),
            "stress": random.randint(0, 1),
            "armour": random.randint(0, 1),
            **arms(),
        }
        for name in [*names, "Zed"]
    ]
    # Only heroes wear armour, so every Hit makes headway and brute force comes to an end.
    foe = {"withstands": random.randint(1, 2), "stress-limit": random.randint(0, 2), **arms()}
    game = start(
        "turbopulp", [*cast, {"name": "Brute", "npc": True, **foe}], seed, **rules, **house
    )
    game.play("GM: leave Zed")
    for _ in range(random.randint(1, obstacles - fewer)):
        game.play(f"GM: threat {random.choice(['Brute', 'Door'])}")
    game.play(f"GM: set threat {random.choice([0, 1, 1, 9])}")
    if maybe():
        fit = ", ".join(random.sample(options.conditions, random.randint(0, 3))) or "none"
        game.play(f"GM: fit {fit}{random.choice(['', ' for Ann'])}")
    return game


def bot_move(bot, state):
    who = GAME.due(state)[0]
    choice = GAME.awaited(state).get(who)
    return bot(state, who, choice, GAME.prompting.offers(state, who, choice), Random(0))


def every_play(state, move, faces=()):
    """Each fall of the dice, one by one, and its chance."""
    try:
        yield Fraction(1), GAME.decide(state, move, TypedDice(map(str, faces)))
    except DiceNeeded as short:
        count, sides = short.needs["count"], short.needs["sides"]
        for more in product(range(1, sides + 1), repeat=count):
            for chance, play in every_play(state, move, faces + more):
                yield chance / sides**count, play


def brute_force(log, bot):
    """A bot's exact figures, over whole states and with nothing blanked out but spent dice."""
    known = {}

    def value(state):
        if not GAME.due(state):
            return [int(state.last_conflict == "won"), 0, 0, 0, 0]
        if state not in known:
            ways = {}
            for chance, play in every_play(state, bot_move(bot, state)):
                after, kinds = play.state, [type(event) for event in play.events]
                if after.last_roll:
                    after = after.but(last_roll=after.last_roll.but(dice=(), score=0))
                if made := after.open_roll:
                    dice = sorted(made.dice) if after.options.trait_bonus == "d6" else (0, 0)
                    after = after.but(open_roll=made.but(dice=tuple(dice)))
                way = after, *(kinds.count(kind) for kind in (Died, Doomed, Scarred, Marked))
                ways[way] = ways.get(way, 0) + chance
            sums = [0] * len(FIGURES)
            for (after, *befell, marked), chance in ways.items():
                won, *later, marks = value(after)
                fates = [1 if now else then for now, then in zip(befell, later, strict=True)]
                for place, figure in enumerate([won, *fates, marked + marks]):
                    sums[place] += chance * figure
            known[state] = sums
        return known[state]

    return dict(zip(FIGURES, value(log.state), strict=True))
