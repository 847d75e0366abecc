"""A cast, and the positions that the rule tests start from."""

from fracas.games.turbopulp import GAME
from fracas.scenario.reading import Scenario
from tests.support import Playthrough

# Dice for any score from 1 to 9.
STRONG, WEAK, MISS = "rolled 1 1", "rolled 1 10", "rolled 10 10"
FOUR = ["hurt", "sacrifice", "exile", "intervention"]
FIVE = [*FOUR, "concession"]
CORE = ["Audacity", "Daring", "Ferocity", "Flair", "Shenanigans", "Tinkering"]


def crew(ann=None, bob=None, brute=None, game=GAME, **rules):
    """Ann and Bob, each with a Stress limit of 3 and a Daring score of 5, and the Iron Brute."""
    skills = {"skills": {"Audacity": "Fair", "Daring": "Good"}}
    cast = [
        {"name": "Ann", **skills, **(ann or {})},
        {"name": "Bob", **skills, **(bob or {})},
        {"name": "Iron Brute", "npc": True, **(brute or {})},
    ]
    return Playthrough(Scenario(game, rules=rules, characters=tuple(cast), seed=0))


def fight(**setup):
    """Both heroes against the Iron Brute and then a Door, with 18 Threat left."""
    return crew(**setup).play("GM: threat Iron Brute", "GM: threat Door")


def harmed(**setup):
    """That fight, with Ann to mark a Condition."""
    return fight(**setup).play("GM: harm Ann")


def seen(game, *keys):
    return tuple(game.json[key] for key in keys)


def result(game):
    return game.json["last_roll"]["score"], game.json["last_roll"]["outcome"]


def sheet(game, name="Ann"):
    return next(each for each in game.state.cast if each.name == name)


def story(game):
    return " ".join(map(str, game.last.story))


def warnings(game, line):
    return [note.text for note in game.preview(line).notes if note.warning]
