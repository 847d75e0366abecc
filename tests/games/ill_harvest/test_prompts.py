"""What a card says, and which moves it shows at once."""

from tests.games.ill_harvest.positions import brawl, duel, town


def card(game, name):
    return game.prompt(name).text, game.usual(name)


def test_the_opening():
    game = town().play("GM: conflict cool Ann vs Ghoul")
    assert card(game, "Ann") == ("Bring up to 2 Traits.", ["Bring and roll"])


def test_a_turn_is_for_a_challenge_aimed_on_the_table():
    game = brawl(ann={"pain": 1})
    assert card(game, "Ann") == ("Your turn: make a Challenge.", ["Challenge"])
    assert len(game.prompt("Ann").offers) == 7
    target = game.offer("Ann", "Challenge").choices["target"]
    assert (target.on_table, target.is_preset, len(target.options)) == (True, True, 2)


def test_an_answer():
    game = duel().play("Ann: challenge Ghoul with 6 2")
    assert card(game, "Ghoul") == ("Answer the 8.", ["Answer"])


def test_one_who_would_be_overwhelmed_is_shown_the_way_to_stay_in():
    game = duel().play("Ann: challenge Ghoul with 6 5")
    peers = ["Answer with everything", "Exhaust for a Trait"]
    assert card(game, "Ghoul") == ("You cannot reach the 11.", peers)


def test_an_empty_hand():
    game = duel("2").play("Ann: challenge Ghoul with 2", "Ghoul: answer 3")
    assert game.usual("Ann") == ["Exhaust for a Trait", "Yield"]


def test_the_spoils_and_then_the_reckoning():
    game = duel(ann={"pain": 2}).play("GM: end for Ann")
    assert game.usual("Ann") == ["Injure", "Exhaust", "Upset", "Spare"]
    assert card(game.play("Ann: spare"), "Ann") == ("Shed your 2 Pain.", ["Shed Pain"])


def test_between_conflicts_a_player_is_pressed_to_nothing():
    game = town(ann={"pain": 1, "cool": "1/3"})
    assert (len(game.prompt("Ann").offers), game.usual("Ann")) == (2, [])


def test_the_gm_is_shown_two_moves_at_most():
    assert town(ann={"pain": 1, "cool": "1/3"}).usual("GM") == ["Open a conflict", "New scene"]
    game = duel("2 1 6")
    assert game.usual("GM") == ["Give free dice", "End the conflict"]
    game.play("Ann: challenge Ghoul with 2 1", "Ghoul: answer 3")
    assert card(game, "GM") == ("Give Ghoul free dice for the Advantage.", ["Give free dice"])
