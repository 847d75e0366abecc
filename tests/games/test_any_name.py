"""Sentences, cards, previews and refusals hold for a plural name, and show no raw key."""

import re
from contextlib import suppress
from random import Random

import pytest

from fracas.engine.model.ids import ANYONE, GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.sheets.kinds import Invalid
from fracas.view.audience import AudienceView
from fracas.view.seen_log import SeenLog
from tests.sizes import sized
from tests.support import start

NAMES = ["The Twins", "The Hendersons", "The Scarecrows", "The Crows"]
SHEETS = {
    "ill-harvest": [{"traits": {"Sly": 2, "Bold": 2}, "blood": "1/2", "breath": "2/3"}] * 4,
    "turbopulp": [{"traits": ["Bold"], "luck": 2, "conditions": ["hurt", "maimed", "exile"]}] * 2
    + [{"withstands": 2}] * 2,
}
RULES = {"ill-harvest": [{}, {"pain": "carry"}], "turbopulp": [{}, {"stress": True, "scars": True}]}
# Lines that no card offers. Many are refused, which is as useful.
OTHER_LINES = [
    *("GM: hide {0}", "GM: reveal {0}", "GM: enter {0}, {1}", "GM: leave {0}", "{0}: undo"),
    *("{0}: whisper {1} -- Psst", "{0}: throw d6", "{0}: note Map -- North", "{0}: discard Map"),
    *("GM: set {0} out", "GM: set {0} status ok", "GM: set {0} notes Tall", "GM: reopen {0}"),
]
# A name, and then a verb or a possessive that is only singular.
SINGULAR = re.compile(
    rf"(?:{'|'.join(NAMES)})(?:’s|(?: \d+)?(?: [a-z]+ly)? (?!as\b|vs\b|Stress\b)[A-Za-z]+s\b)"
)
# There the name is no subject, and the verb agrees with something else.
OTHER_SUBJECT = re.compile(r"(?:sheet|Pain|dice|Threat) (?:of|for|against) The \w+ \w+")


def disagreements(texts):
    return sorted({text for text in texts if SINGULAR.search(OTHER_SUBJECT.sub("", text))})


def said_in_a_random_game(name, seed):
    random = Random(seed)
    cast = [{"name": NAMES[n], "npc": n > 1, **sheet} for n, sheet in enumerate(SHEETS[name])]
    game, tried = start(name, cast, seed, **RULES[name][seed % 2]), []
    for _ in range(120):
        state = game.state
        prompts = game.game.prompts(state)
        prompt = random.choice(prompts + [p for p in prompts if p.who in game.game.due(state)] * 8)
        move = random.choice(prompt.offers).pick(prompt.who, random)
        tried.append(move.line(state))
        yield from (prompt.text, game.game.waiting(state), *(o.label for o in prompt.offers))
        stale = random.choice(tried).replace(*random.sample(NAMES, 2))
        other = random.choice(OTHER_LINES).format(*random.sample(NAMES, 2))
        for line in (tried[-1], random.choice([stale, stale, other])):
            try:
                yield from game.notes(line) if "undo" not in line else ()
                game.play(line)
            except Refusal as refusal:
                yield refusal.message
    for log in (game.log, SeenLog(game.log, ANYONE)):
        yield from (beat.text for seq in range(log.head + 1) for beat in log[seq].story)
    yield from (each.label for each in AudienceView(game.game, game.state).board.pools)


def test_the_check_knows_a_disagreement():
    wrong = ["The Crows is out.", "The Scarecrows wears down June.", "The Twins’s Cool"]
    assert disagreements([*wrong, "The Crows went out.", "The Twins’ Cool falls."]) == sorted(wrong)


@pytest.mark.parametrize("seed", range(sized(2, 30)))
@pytest.mark.parametrize("name", SHEETS)
def test_nothing_disagrees_with_a_plural_name(name, seed):
    said = set(said_in_a_random_game(name, seed))
    assert sum(any(each in text for each in NAMES) for text in said) > 50
    assert disagreements(said) == []


@pytest.mark.parametrize("name", SHEETS)
def test_no_rule_or_field_is_told_by_its_key(name):
    game = start(name, ["name: Ruth", "{name: Owl, npc: true}"])
    keys = [*game.state.options.declared(), *game.game.keys]
    for option in game.state.options.declared().values():
        game.play(f"GM: rule {option.name} {option.kind.say(option.default)}")
    for key in game.game.keys.values():
        for who in (0, 1):
            with suppress(Refusal, Invalid):
                change = {
                    "who_field_value": (who, {key.name: key.kind.write(key.value(game.state, who))})
                }
                game.run.take(game.log.propose(Move(GM, game.game.set_verb, change), game.dice))
    told = " ".join(beat.text for seq in range(game.log.head + 1) for beat in game.log[seq].story)
    assert told.count("The GM set") > 8 and told.count("changed a rule") > 15
    assert [key for key in keys if re.search("-|npc", key) and key in told] == []
