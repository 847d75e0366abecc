"""Previews are true of what the rules then do, over random play."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

from fracas.engine.model.dice import DiceNeeded, TypedDice
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.rules.model.hero_events import (
    Died,
    Doomed,
    Harmed,
    StressTaken,
    WentOut,
)
from fracas.games.turbopulp.rules.model.scene_events import ConflictEnded, ObstacleRemoved
from tests.games.foretold import any_rules, is_grave, previewed_moves, text_of
from tests.games.turbopulp.positions import fight
from tests.sizes import sized

ROLLS = ("roll", "use", "accept")
MARKING, MARKS = ("mark", "approve", "trait"), ("mark", "approve", "use", "accept")


@cache
def samples():
    found = []
    for random in map(Random, range(sized(12, 24))):
        rules = any_rules(GAME, random) | {"stress": random.random() < 0.6}
        options = GAME.options.read(rules)
        ann, bob = (
            {
                "conditions": random.sample(
                    options.conditions, random.randint(1, options.doomed_at)
                ),
                "traits": ["Bold", "Sly"][: random.randint(0, 2)],
                "sacrifices": ["A hat"],
                "luck": 2,
            }
            for _ in range(2)
        )
        brute = {"withstands": random.randint(1, 3), "weapon": random.randint(1, 9)}
        found += previewed_moves(fight(ann=ann, bob=bob, brute=brute, **rules), random, moves=30)
    found += previewed_moves(fight().play("GM: leave Bob"), Random(0), moves=1)  # a rare place
    dying = fight(ann={"doomed": True}, scars=True).play("GM: harm Ann")
    found += previewed_moves(dying, Random(0), moves=1)  # and another
    return found


def of_kind(play, kind):
    return [event for event in play.events if isinstance(event, kind)]


def is_deadly(state, play):
    """Someone dies, or is brought to choose between that and a Scar."""
    was = GAME.awaited(state)
    scars = [w for w, kind in GAME.awaited(play.state).items() if kind == "scar" != was.get(w)]
    return bool(of_kind(play, Died) or scars)


def ends_badly(state, play, depth=7):
    """Whether the marking that the move leaves to be done can kill someone or put them out."""
    if is_deadly(state, play) or of_kind(play, WentOut):
        return True
    waits = [who for who, kind in GAME.awaited(play.state).items() if kind in MARKING]
    offers = GAME.prompt(play.state, waits[0]).offers if waits and depth else []
    moves = [m for offer in offers if offer.verb.word in MARKS for m in offer.moves(waits[0])]
    # Nobody is made to concede while they have another choice.
    moves = [m for m in moves if m.arguments.get("condition") != "concession"] or moves
    return any(
        ends_badly(play.state, each, depth - 1) for m in moves for each in every_fall(play.state, m)
    )


def every_fall(state, move, faces=()):
    try:
        yield GAME.decide(state, move._replace(faces=faces), TypedDice(()))
    except DiceNeeded as stop:
        for more in product(
            map(str, range(1, stop.needs["sides"] + 1)), repeat=stop.needs["count"]
        ):
            yield from every_fall(state, move, faces + more)


def test_every_verb_of_the_rules_is_reached_and_says_something_in_three_lines_at_most():
    own = {verb for verb in GAME.verbs if not verb.of_table}
    said = [(move.verb, notes) for _, move, notes, _ in samples() if not move.verb.of_table]
    assert {verb for verb, _ in said} == own - {GAME.new_scene.verbs[0]}  # `begin` plays that
    assert [(verb.word, notes) for verb, notes in said if not 1 <= len(notes) <= 3] == []


def test_a_move_that_can_kill_or_must_put_out_is_grave():
    reached = Counter()
    for state, move, notes, plays in samples():
        if move.verb.of_table and plays[0].rolled:  # it is told only that the open roll stands
            continue
        out = all(of_kind(play, WentOut) for play in plays) and (
            not plays[0].rolled or all(of_kind(play, WentOut) for play in every_fall(state, move))
        )
        if out or any(is_deadly(state, play) for play in plays):
            reached[move.verb.word] += 1
            assert is_grave(notes), (move.line(state), notes)
    assert {*ROLLS, "mark", "concede", "harm", "stress", "die", "scar", "set"} <= set(reached)


def test_nothing_else_is_grave():
    for state, move, notes, _ in samples():
        if is_grave(notes) and not move.verb.of_table:
            falls = every_fall(state, move)
            assert any(ends_badly(state, play) for play in falls), (move.line(state), notes)


def test_a_roll_that_risks_only_going_out_is_not_grave():
    rolls = [
        notes
        for state, move, notes, _ in samples()
        if move.verb.word == "roll"
        and "Miss 100%" not in text_of(notes)
        and "die" not in text_of(notes)
    ]
    assert len(rolls) > 100
    assert not any(map(is_grave, rolls))


def test_stress_harm_doom_and_the_end_are_foretold():
    for state, move, notes, plays in samples():
        text, why = text_of(notes), (move.line(state), notes)
        for play in () if move.verb.of_table else plays:
            deadly = any(word in text for word in ("die", "kills"))
            for event in of_kind(play, StressTaken):
                if event.die or move.verb.word == "stress":
                    assert " Stress" in text, why
                elif event.who == move.who:
                    assert f"take {event.amount or 'no'} Stress" in text, why
            for event in of_kind(play, Harmed):
                if state.characters[event.who].npc:
                    assert state.name(event.who) in text, why
                else:
                    assert deadly or "Condition" in text or "Doomed" in text, why
            for event in of_kind(play, ObstacleRemoved):
                assert not event.overcome or f"overcome {event.obstacle.name}" in text, why
            assert not of_kind(play, Doomed) or deadly or "Doomed" in text, why
            assert not of_kind(play, WentOut) or deadly or " out" in text, why
            if of_kind(play, ConflictEnded):
                assert deadly or "conflict" in text or "the last obstacle" in text, why
            if play.state.threat != state.threat:
                assert "Threat" in text, why
