"""What every game must do, whatever is played. Nothing here knows a rule."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from itertools import islice
from random import Random

import pytest

from fracas.engine.model.dice import RandomDice
from fracas.engine.model.previews import preview
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.lines import spell
from fracas.engine.sheets.keys import write_sheet
from fracas.engine.sheets.kinds import Flag, Gauge, ListOf, Number, Ratings, Word
from fracas.plugins import games
from fracas.scenario.bundled import bundled
from fracas.scenario.reading import load_scenario
from tests.support import CASES, Playthrough, replayed

SEEDS = 24
MOVES = 120
# Each of these needs care to be written in a line and read back.
NAMES = ["Zoë O’Neil", "Smith, Jr.", "Man with No Name", "Dr: Who", "Nothing", "A -- B", 'Al "Red"']


@cache
def scenarios(game):
    found = [each.scenario for each in bundled().values()] + list(map(load_scenario, CASES))
    return [scenario for scenario in found if scenario.game is game]


def draw(kind, random):
    """A value of some kind, as a sheet would hold it."""
    match kind:
        case Flag():
            return random.random() < 0.5
        case Number() if kind.or_none and random.random() < 0.2:
            return "none"
        case Number():
            least = max(kind.least, min(-2, kind.most))
            return random.randint(least, min(kind.most, least + 4))
        case Word():
            return random.choice(kind.words)
        case Gauge():
            now = random.randint(0, 3)
            return random.choice([now, f"{now}/{now + random.randint(0, 2)}"])
        case ListOf():
            return [draw(kind.item, random) for _ in range(random.randint(0, 2))]
        case Ratings():
            names = random.sample([*kind.usual, *NAMES], random.randint(0, 3))
            return {name: draw(kind.rating, random) for name in names}
    return random.choice([*NAMES, "none", "1", "6 2 2"])


def meddling(table, random):
    """A line in which the GM steps outside the offers. It may well be refused."""
    game, state = table.game, table.state
    cast = [each.name for each in state.cast]
    someone = spell(random.choice([*cast, *state.voices().values(), "Nobody"]))
    match random.choice(["set"] * 8 + ["add", "retire", "rule", "undo"]):
        case "set":
            key = random.choice(list(game.keys.values()))
            value = draw(key.kind, random)
            if state.cast and random.random() < 0.2:  # another's value suits any kind
                value = key.kind.write(key.value(state, random.choice(state.cast).id))
            return f"GM: set {someone} {json.dumps({key.name: value})}"
        case "add":
            sheet = {}
            if state.cast:
                sheet = write_sheet(game.keys, state, random.choice(state.cast).id, "")
            key = random.choice([key for key in game.keys.values() if not key.in_play])
            sheet |= {key.name: draw(key.kind, random)}
            sheet.pop("name", None)
            return f"GM: add {spell(random.choice(NAMES))} {json.dumps(sheet)}"
        case "retire":
            return f"GM: retire {someone}"
        case "rule":
            option = random.choice(list(game.options.declared().values()))
            return f"GM: rule {option.name} {draw(option.kind, random)}"
    return f"GM: undo {random.randint(1, 3)}"


def attempt(table, line):
    """Play a line if it is legal; if not, check that it changed nothing."""
    before = repr(table.state), len(table.log.records)
    try:
        table.play(line)
    except Refusal:
        assert (repr(table.state), len(table.log.records)) == before, line


def check_offered(table, move, seed):
    """An offered move is accepted, means the same as a line, and has a preview."""
    game, state, line = table.game, table.state, move.whole_line(table.state)
    direct = game.decide(state, move, RandomDice(Random(seed)))
    spelled = game.decide(state, table.read(line), RandomDice(Random(seed)))
    assert spelled.events == direct.events, line
    assert not list(game.faults(direct.state)), line
    seen = preview(game, state, move)
    assert all(note.text for note in seen.notes), line
    assert bool(seen.needs) == bool(direct.rolled), line


def stray_fields(value):
    if is_dataclass(value):
        yield from vars(value).keys() - {field.name for field in fields(value)}
        value = vars(value)
    if isinstance(value, Mapping):
        value = tuple(value.values())
    if isinstance(value, tuple | list):
        for item in value:
            yield from stray_fields(item)


def check_no_dead_end(table, prompts):
    awaited = set(table.game.awaited(table.state))
    assert prompts
    assert {prompt.who for prompt in prompts if prompt.awaited} == awaited


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", games().values(), ids=list(games()))
def test_random_play(game, seed):
    random = Random(seed)
    options = game.options.declared().values()
    # Most are drawn, or rules that need two options at once would seldom be reached.
    rules = {each.name: draw(each.kind, random) for each in options if random.random() < 0.9}
    scenario = scenarios(game)[seed % len(scenarios(game))]
    table = Playthrough(replace(scenario, rules=rules, script=(), seed=seed))
    earlier = []  # lines that were once legal, and mostly are no longer
    for number in range(MOVES):
        prompts = game.prompts(table.state)
        check_no_dead_end(table, prompts)
        for prompt in prompts:
            for offer in prompt.offers:
                moves = [offer.pick(prompt.who, random)]
                moves += islice(offer.moves(prompt.who), 2 if number % 10 == 0 else 0)
                for move in moves:
                    check_offered(table, move, number)
                earlier.append(moves[0].whole_line(table.state))

        chance = random.random()
        if chance < 0.2:
            attempt(table, meddling(table, random))
        elif chance < 0.3:
            attempt(table, random.choice(earlier))
        else:
            # Mostly those awaited, and mostly their first offer, so that conflicts run deep.
            awaited = [prompt for prompt in prompts if prompt.awaited and chance < 0.95]
            prompt = random.choice(awaited or prompts)
            offer = random.choice([prompt.offers[0], random.choice(prompt.offers)])
            table.play(offer.pick(prompt.who, random).whole_line(table.state))

        assert not list(stray_fields(table.state))
        assert json.loads(json.dumps(table.json)) == table.json
    assert replayed(table.log).state == table.state
