"""Whatever is typed is played or refused, and what is played is logged so that it reads back."""

import json
import re
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fracas.engine.campaign.talk import author_for
from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.completion import complete
from fracas.engine.notation.tokenizer import spell
from fracas.plugins import games
from tests.fuzz.effort import fuzzing, logs, randoms
from tests.fuzz.junk import TEXTS, VALUES, spoil_bytes
from tests.sizes import sized

pytestmark = pytest.mark.parametrize("game", games().values(), ids=list(games()))


@cache
def positions(game):
    """A log for each point of each played game."""
    found = []
    for log in (each for each in logs() if each.game is game):
        for length in range(1, len(log.records) + 1):
            found.append(Log(game))
            for seq in range(length):
                found[-1].append(log[seq])
    return found


def check(log, line, random):
    game, state = log.game, log.state
    complete(game, state, state.movers, line[:300])
    try:
        move = game.read(state, line)
        step = log.propose(move, RandomDice(random))
    except Refusal as refusal:
        assert refusal.message
        return False
    assert not list(game.checks.faults(step.state)), line
    assert Entry.read(step.entry.record()).line == step.entry.line
    json.dumps([game.as_json(step.state), step.secrets], ensure_ascii=False).encode()
    again = game.read(state, step.entry.line)
    who = author_for(state, move.who) if move.verb.logged_as == "chat" else move.who
    assert (again.who, again.verb, again.line(state)) == (who, move.verb, step.entry.line), line
    return True


DICE = ["d6", "2d20", "4dF", "kh1", "dl9", "!", "+1", " - d4", " # x", "6", " "]


@st.composite
def lines(draw, log):
    """A line in the shape of a verb, filled with the game's own words and with junk."""
    game, state = log.game, log.state
    cast = st.sampled_from([spell(state.name(who)) for who in state.movers])
    keys = st.sampled_from([*game.keys, "trait", "skill", "condition", "threat"])
    told = st.sampled_from(re.findall(r"\w+", " ".join(log.records)))
    junk = st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3).map("".join)
    number = st.integers(0, 10).map(str)
    word = cast | told | number | junk | junk.map(spell)
    value = word | st.sampled_from(VALUES) | st.lists(word, max_size=2)
    sheet = st.dictionaries(keys, value | st.dictionaries(word, number, max_size=2), max_size=2)
    sheet = sheet.map(json.dumps) | sheet.map(lambda each: json.dumps(each).replace('"', ""))
    words = st.lists(word, min_size=1, max_size=3)
    slots = {
        "who_field_value": (st.tuples(cast, keys, word | sheet) | st.tuples(cast, sheet)),
        "option_value": st.tuples(st.sampled_from(list(game.options.declared())), word),
        "dice": st.tuples(st.lists(st.sampled_from(DICE), min_size=1, max_size=3).map("".join)),
        "sheet": st.tuples(sheet),
    }
    richest = [each for each in game.verbs if each.word in ("set", "add", "throw", "note")]
    verb = draw(st.sampled_from([*game.verbs, *richest * 3]))
    parts = ["GM:" if verb.by == "gm" else draw(cast) + ":", verb.word]
    for part in verb.parts:
        if not part.optional or draw(st.booleans()):
            parts.append(part.keyword)
            if part.slot in slots:
                parts += draw(slots[part.slot])
            elif part.slot:
                parts.append(draw(word | words.map(", ".join) | words.map(" ".join)))
    ending = st.just("") | words.map(" ".join).map("rolled {}".format) | word.map("-- {}".format)
    return " ".join([*parts, draw(ending)])


def test_lines_in_the_shape_of_a_verb(game):
    accepted = []

    @fuzzing(sized(50, 200))
    @given(data=st.data(), random=st.randoms(use_true_random=True))
    def attempt(data, random):
        log = data.draw(st.sampled_from(positions(game)))
        accepted.append(check(log, data.draw(lines(log)), random))

    attempt()
    assert 0.02 < sum(accepted) / len(accepted) < 0.95


@fuzzing(sized(25, 100))
@given(
    start=st.sampled_from(["", "GM: ", "GM: add ", "GM: add X {notes: ", "GM: say -- "]),
    text=st.text(st.characters()),
    random=st.randoms(use_true_random=True),
)
@example(start="GM: add X ", text='{"notes": "\\ud800"}', random=None)
def test_raw_text(game, start, text, random):
    accepted = check(positions(game)[0], start + text, random or next(randoms(1))[1])
    if start.startswith("GM: say"):
        assert accepted == bool(text.strip())


def test_every_line_that_is_offered_is_accepted(game):
    for seed, random in randoms(sized(125, 500)):
        log = random.choice(positions(game))
        prompt = random.choice(game.prompts(log.state))
        line = random.choice(prompt.offers).pick(prompt.who, random).whole_line(log.state)
        assert check(log, line, random), (seed, line)


def test_legal_lines_with_slips_in_them(game):
    accepted = []
    for _, random in randoms(sized(250, 1000)):
        log = random.choice(positions(game))
        prompt = random.choice(game.prompts(log.state))
        line = random.choice(prompt.offers).pick(prompt.who, random).whole_line(log.state)
        if random.random() < 0.4:
            who, key = spell(random.choice(log.state.cast).name), random.choice(list(game.keys))
            value = random.choice(TEXTS + VALUES)
            sheet = json.dumps({key: value})
            line = random.choice(
                [f"set {who} {key} {value}", f"set {who} {sheet}", f"add X {sheet}"]
            )
            line = f"GM: {line}"
        if random.random() < 0.7:
            line = spoil_bytes(line.encode(errors="replace"), random).decode(
                errors="surrogateescape"
            )
        accepted.append(check(log, line, random))
    assert 0.05 < sum(accepted) / len(accepted) < 0.95
