"""Previews are true of what the rules then do, over random play."""

from collections import Counter
from functools import cache
from random import Random

from fracas.engine.model.dice import RandomDice
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.rules.model.conflict_events import ConflictEnded, WentOut
from fracas.games.ill_harvest.rules.model.sheet_events import PainChanged
from fracas.games.ill_harvest.rules.model.state import STATS
from tests.games.foretold import any_rules, is_grave, previewed_moves, text_of
from tests.games.ill_harvest.positions import duel
from tests.sizes import sized
from tests.support import start


@cache
def samples():
    found = []
    for random in map(Random, range(sized(18, 36))):
        cast = [
            {
                "name": name,
                "npc": name in ("Ghoul", "Hound"),
                "traits": {trait: random.randint(1, 3) for trait in "ABC"[: random.randint(1, 3)]},
                **{stat: f"{random.choice([0, 1, 1, 2, 2, 3])}/3" for stat in STATS},
            }
            for name in ("Ann", "Ghoul", "Bob", "Hound")
        ]
        table = start("ill-harvest", cast, **any_rules(GAME, random))
        if random.random() < 0.4:
            table.play(f"GM: set Ann blood {random.randint(0, 1)}", "Ann: question blood")
        found += previewed_moves(table, random, moves=40)
    for seed in range(6):  # a turn with somebody left to join, which is a rare place
        found += previewed_moves(duel(), Random(seed), moves=1)
    return found


def of_kind(play, kind):
    return [event for event in play.events if isinstance(event, kind)]


def fallen(state, play):
    pairs = zip(state.characters, play.state.characters, strict=False)
    return [was.id for was, now in pairs if now.dead > was.dead or (was.blood and not now.blood)]


def went_out(play):
    return [event.who for event in of_kind(play, WentOut)]


def can_be_the_end_of(who, state, depth=2):
    """Whether the replies that are awaited next, with no new turn, can put them out."""
    awaited = [w for w, kind in GAME.awaited(state).items() if kind != "turn"]
    for move in GAME.prompt(state, awaited[0]).moves() if awaited and depth else ():
        play = GAME.decide(state, move, RandomDice(Random(0)))
        if who in went_out(play) or can_be_the_end_of(who, play.state, depth - 1):
            return True
    return False


def test_every_verb_of_the_rules_is_reached_and_says_something_in_three_lines_at_most():
    own = {verb for verb in GAME.verbs if not verb.of_table}
    said = [(move.verb, notes) for _, move, notes, _ in samples() if not move.verb.of_table]
    assert {verb for verb, _ in said} == own - {GAME.new_scene.verbs[0]}  # `begin` plays that
    assert [(verb.word, notes) for verb, notes in said if not 1 <= len(notes) <= 3] == []


def test_a_move_that_kills_or_puts_out_is_grave():
    reached = Counter()
    for state, move, notes, plays in samples():
        for play in plays:
            hands = state.conflict.hands if state.conflict else {}
            # One who has spent their last dice was asked then, so others are only told.
            out = [who for who in went_out(play) if who == move.who or hands.get(who) != ()]
            if fallen(state, play) or out:
                reached[move.verb.word] += 1
                assert is_grave(notes), (move.line(state), notes)
            for who in set(went_out(play)) - {move.who}:
                assert state.name(who) in text_of(notes), (move.line(state), notes)
    assert {"answer", "yield", "injure", "shed", "conflict", "end", "set", "bring"} <= set(reached)


def test_spending_the_last_dice_is_grave_if_the_answer_will_then_put_you_out():
    reached = 0
    for state, move, notes, (play, *_) in samples():
        if move.verb.word == "challenge":
            target = move.arguments["target"]
            replies = GAME.prompt(play.state, target).offers[0].moves(target)
            answered = GAME.decide(play.state, next(replies), RandomDice(Random(0)))
            if move.who in went_out(answered):
                reached += 1
                assert is_grave(notes), (move.line(state), notes)
    assert reached > 5


def test_nothing_else_is_grave():
    for state, move, notes, (play, *_) in samples():
        if is_grave(notes) and not (fallen(state, play) or went_out(play)):
            asker = play.state.conflict and play.state.conflict.question
            at_risk = {move.who, *([asker.who] if asker else [])}
            stakes_a_life = (
                move.verb.word == "question" and play.state.characters[asker.who].blood < 2
            )
            assert (
                move.verb.word == "retire"
                or (move.verb.word == "side" and of_kind(play, ConflictEnded))
                or stakes_a_life
                or any(can_be_the_end_of(who, play.state, depth=4) for who in at_risk)
            ), (move.line(state), notes)


def test_pain_stats_and_the_end_are_foretold():
    for state, move, notes, (play, *_) in samples():
        if move.verb.of_table:
            continue
        text, why = text_of(notes), (move.line(state), notes)
        for was, now in zip(state.characters, play.state.characters, strict=True):
            for stat in (each for each in STATS if was.now(each) != now.now(each)):
                name, to = f"{was.name}’s {stat.capitalize()}", now.now(stat)
                ways = (f"{name} falls to {to}", f"{name} rises to {to}", f"Breath, leaving {to}")
                assert any(way in text for way in ways), why
        for event in of_kind(play, PainChanged)[:1]:
            if (more := event.to - state.characters[event.who].pain) > 0:
                assert f"{more} Pain" in text, why
        if move.verb.word == "shed":
            assert f"leaving {play.state.characters[move.who].pain or 'none'}." in text, why
        for ended in of_kind(play, ConflictEnded):
            assert (" win" if ended.winners else "a draw") in text, why


def test_a_challenge_foretells_the_pain_of_the_fewest_dice_that_answer_it():
    for state, move, notes, (play, *_) in samples():
        if move.verb.word == "challenge":
            target = move.arguments["target"]
            fewest = next(GAME.prompt(play.state, target).moves())
            answered = GAME.decide(play.state, fewest, RandomDice(Random(0)))
            for event in of_kind(answered, PainChanged)[:1]:
                if (more := event.to - state.characters[event.who].pain) > 0:
                    whose = "you take " * (event.who == move.who)
                    assert f"{whose}{more} Pain" in notes[0].text, (move.line(state), notes)
