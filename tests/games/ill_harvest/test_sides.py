"""Three sides or more, and changing sides."""

from itertools import islice
from random import Random

import pytest

from fracas.games.ill_harvest.rules.recap import recount
from tests.games.ill_harvest.positions import asked, brawl, deal, duel, town
from tests.support import replayed, start


def three(ann="6 5 2", bob="4 3 1", ghoul="5 3 2", **setup):
    return deal(town(**setup), "Ann vs Bob vs Ghoul", Ann=ann, Bob=bob, Ghoul=ghoul)


def sides(game):
    return ["+".join(side) for side in game.json["sides"]]


@pytest.mark.parametrize(
    ("named", "meant"),
    [
        ("Ann vs Bob", ["Ann", "Bob"]),
        ("Ann, Cy vs Bob vs Ghoul and Hound", ["Ann+Cy", "Bob", "Ghoul+Hound"]),
        ("Ann vs Bob vs Cy vs Ghoul, Hound", ["Ann", "Bob", "Cy", "Ghoul+Hound"]),
        ("Hound vs Bob vs Cy vs Ghoul vs Ann", ["Hound", "Bob", "Cy", "Ghoul", "Ann"]),
        ("Ann v Bob versus Cy vs. Gh v Ho", ["Ann", "Bob", "Cy", "Ghoul", "Hound"]),
    ],
)
def test_ih_20_the_gm_names_any_number_of_sides(named, meant):
    game = town()
    assert game.json["sides"] == []
    move = game.read(f"GM: conflict cool {named}")
    assert game.read(move.line(game.state)) == move
    assert sides(game.play(move.line(game.state))) == meant
    assert list(game.waiting) == "+".join(meant).split("+")


def test_ih_20_nobody_is_on_two_sides_and_no_side_is_blank():
    game = town()
    message = game.refuse("GM: conflict cool Ann vs Bob vs Cy, Ann", "named-twice")
    assert message == "Ann cannot be on more than one side."
    game.refuse("GM: conflict cool Ann vs Bob vs Cy vs Ghoul vs Ghoul", "named-twice")
    game.refuse("GM: conflict cool Ann vs Bob vs Cy vs Ghoul vs", "malformed")
    assert "Hound" in game.refuse("GM: conflict cool Ann vs Bob vs Huond", "unknown-name")


def test_ih_20_a_name_with_vs_in_it_is_one_name():
    cast = [{"name": name} for name in ("Spy vs Spy", "Henry V", "Ann", "Bob", "Cy")]
    game = start("ill-harvest", cast).play("GM: conflict cool Spy vs Spy vs Ann")
    assert sides(game) == ["Spy vs Spy", "Ann"]
    game.play("GM: undo", "GM: conflict cool Ann vs Bob vs Spy vs Spy vs Henry V, Cy")
    assert sides(game) == ["Ann", "Bob", "Spy vs Spy", "Henry V+Cy"]


def test_ih_20_everyone_on_another_side_is_an_opponent():
    game = deal(town(), "Ann, Cy vs Bob vs Ghoul", Ann="6 1", Cy="2", Bob="3", Ghoul="4")
    targets = game.offer("Ann", "Challenge").choices["target"].options
    assert list(map(game.state.name, targets)) == ["Bob", "Ghoul"]
    game.refuse("Ann: challenge Cy with 6", "not-an-opponent")
    assert game.play("Ann: challenge Ghoul with 1").waiting == {"Ghoul": "answer"}


def test_ih_20_it_ends_only_when_one_side_is_left():
    game = three().play("Ann: yield")
    assert (game.waiting, sides(game)) == ({"Bob": "turn"}, ["Ann", "Bob", "Ghoul"])
    game.play("Bob: yield")
    assert (game.json["winners"], sides(game)) == (["Ghoul"], [])


def test_ih_20_a_barred_side_leaves_the_others_to_fight():
    game = town(ann={"cool": 0}).play("GM: conflict cool Ann vs Bob vs Ghoul")
    assert (game.json["out"], list(game.waiting)) == (["Ann"], ["Bob", "Ghoul"])


def test_ih_20_an_empty_hand_is_asked_while_a_third_side_is_in():
    game = three("6", "1").play("Ann: challenge Bob with 6", "Bob: answer all")
    assert game.waiting == {"Ann": "empty-hand"}
    assert game.play("Ann: yield").json["winners"] == ["Ghoul"]


def test_ih_20_a_draw_needs_every_side_to_pass():
    game = three().play("Ann: pass", "Bob: pass")
    assert game.waiting == {"Ghoul": "turn"}
    assert game.play("Ghoul: pass").json["winners"] == []


@pytest.mark.parametrize(("spoils", "then"), [("one", {}), ("each", {"Bob": "spoils"})])
def test_ih_20_the_spoils_reach_every_losing_side(spoils, then):
    game = three(spoils=spoils).play("GM: end for Bob")
    losers = game.offer("Bob", "Injure").choices["loser"].options
    assert list(map(game.state.name, losers)) == ["Ann", "Ghoul"]
    assert game.play("Bob: injure Ghoul").waiting == then
    if then:
        game.refuse("Bob: upset Ghoul", "not-a-loser")
        assert game.play("Bob: upset Ann").of("Ann", "cool") == 2


def test_ih_20_a_latecomer_joins_any_side():
    game = three().play("GM: join Hound with Ghoul", "Hound: bring Luck")
    assert (sides(game), game.waiting) == (["Ann", "Bob", "Ghoul+Hound"], {"Ann": "turn"})
    assert game.play("GM: end for Hound").json["winners"] == ["Ghoul", "Hound"]


def test_ih_20_the_gm_is_offered_more_sides_one_tap_further():
    game = town()
    offer = game.offer("GM", "Open four sides")
    assert offer.rare
    moves = [offer.pick(-1, Random(seed)) for seed in range(20)] + [*islice(offer.moves(-1), 20)]
    for move in moves:
        assert len(sides(game.play(move.line(game.state)))) == 4
        game.play("GM: undo")


def test_ih_21_one_keeps_dice_turn_and_place_and_goes_last_among_the_names():
    game = brawl().play("Ann: side with Ghoul")
    assert sides(game) == ["Bob", "Ghoul+Hound+Ann"]
    assert (game.waiting, game.of("Ann", "active")) == ({"Ann": "turn"}, [6, 4, 2, 1])
    game.refuse("Ann: challenge Ghoul with 6", "not-an-opponent")
    game.play("Ann: challenge Bob with 6", "Bob: answer 6")
    assert game.waiting == {"Bob": "turn"}


def test_ih_21_standing_alone_makes_a_new_last_side():
    assert sides(brawl().play("Ann: side alone")) == ["Bob", "Ghoul+Hound", "Ann"]


def test_ih_21_only_on_ones_own_turn():
    game = brawl()
    game.refuse("Bob: side alone", "out-of-turn")
    game.play("Ann: challenge Ghoul with 6").refuse("Ghoul: side with Ann", "out-of-turn")
    town().refuse("Ann: side alone", "not-asked", "IH-21")


def test_ih_21_once_a_turn():
    game = brawl().play("Ann: side alone")
    game.refuse("Ann: side with Bob", "once-a-turn", "IH-21")
    assert not any(offer.betrayal for offer in game.prompt("Ann").offers)
    game.play("GM: order Ann, Ghoul, Bob, Hound").refuse("Ann: side with Bob", "once-a-turn")
    game.play("Ann: pass", "Ghoul: side alone", "Ghoul: pass", "Bob: pass", "Hound: pass")
    assert sides(game.play("Ann: side with Bob")) == ["Bob+Ann", "Hound", "Ghoul"]


def test_ih_21_not_in_a_question():
    game = asked("cool")
    game.refuse("The Question: side with Ann", "fixed-sides", "IH-21")
    game.play("The Question: pass").refuse("Ann: side alone", "fixed-sides", "IH-21")
    assert not any(offer.betrayal for offer in game.prompt("Ann").offers)


def test_ih_21_only_with_an_opponent_who_is_still_in():
    game = brawl().play("GM: set Hound out true")
    game.refuse("Ann: side with Hound", "out", "IH-21")
    game.refuse("Ann: side with Cy", "not-in-conflict", "IH-21")
    game.refuse("Ann: side with Bob", "not-an-opponent", "IH-21")
    game.refuse("Ann: side with Ann", "not-an-opponent", "IH-21")
    three().refuse("Ann: side alone", "already-alone", "IH-21")


def test_ih_21_leaving_one_side_wins_for_it():
    game = brawl().play("GM: set Bob out true")
    assert game.notes("Ann: side with Hound") == [
        "That leaves only one side.",
        "Ghoul, Hound and Ann will win.",
    ]
    game.play("Ann: side with Hound")
    assert (game.json["winners"], game.waiting) == (["Ghoul", "Hound", "Ann"], {"Ghoul": "spoils"})
    game.refuse("Ghoul: upset Ann", "not-a-loser")
    assert game.play("Ghoul: upset Bob").of("Bob", "cool") == 2


def test_ih_21_with_no_loser_there_are_no_spoils():
    game = duel().play("Ann: side with Ghoul")
    assert (game.json["winners"], game.waiting) == (["Ghoul", "Ann"], {})


def test_ih_21_it_restarts_the_count_of_passes():
    game = three().play("Ann: pass", "Bob: pass", "Ghoul: side with Ann", "Ghoul: pass")
    assert game.play("Ann: pass").waiting == {"Bob": "turn"}
    assert game.play("Bob: pass").json["winners"] == []


def test_ih_21_the_gm_adds_to_and_ends_for_the_sides_as_they_now_are():
    game = three().play("Ann: side with Ghoul")
    assert sides(game) == ["Bob", "Ghoul+Ann"]
    winners = game.offer("GM", "End the conflict").choices["winner"].options
    assert list(map(game.state.name, winners[:-1])) == ["Bob", "Ghoul"]
    game.play("GM: join Cy with Ann", "Cy: bring Luck", "GM: end for Ann")
    assert game.json["winners"] == ["Ghoul", "Ann", "Cy"]


def test_ih_21_undo_gives_back_the_side_and_the_chance_to_change():
    game = brawl().play("Ann: side alone", "Ann: undo")
    assert sides(game) == ["Ann+Bob", "Ghoul+Hound"]
    game.play("Ann: side with Ghoul")
    assert replayed(game.log).state == game.state


def test_ih_21_it_is_previewed_and_recounted():
    game = brawl()
    before, move = game.state, game.read("Ann: side with Ghoul")
    assert game.notes("Ann: side alone")[0] == "You will be against Bob, Ghoul and Hound."
    [event] = game.game.decide(before, move, game.dice).events
    assert recount(before, event) == "Ann broke with Bob, and sided with Ghoul."


def test_ih_20_it_is_recounted():
    game = town()
    move = game.read("GM: conflict blood Ann, Bob vs Cy vs Ghoul")
    [event, *_] = game.game.decide(game.state, move, game.dice).events
    told = "It was Ann and Bob against Cy against Ghoul, in a fight for blood."
    assert recount(game.state, event).text == told


def test_ih_21_a_reply_to_the_card_from_before_the_change_is_stale():
    game = brawl()
    before = game.prompt("Ann").id
    assert game.play("Ann: side alone").prompt("Ann").id != before
