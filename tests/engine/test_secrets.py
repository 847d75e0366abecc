"""A secret is in no record of the log, however it is typed."""

import pytest

from fracas.engine.model.refusal import Refusal
from tests.support import start


def table():
    return start("ill-harvest", ["{name: Ruth, secret: Sold her soul}", "{name: Cool Hand}"])


def public(game):
    return f"{game.log.records} {game.state} {game.json}".lower()


def test_a_secret_on_an_opening_sheet():
    game = table()
    assert game.secret("Ruth") == "Sold her soul"
    assert "soul" not in public(game)


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("set Ruth secret a werewolf", "Ruth"),
        ("SET ruth  Secret  a werewolf", "Ruth"),
        ("set Ruth ｓｅｃｒｅｔ a werewolf", "Ruth"),
        ("set Ruth secret: a werewolf", "Ruth"),
        ("set Ruth secret “a werewolf, by night”", "Ruth"),
        ("set Ruth secret her name is werewolf", "Ruth"),
        ("set Ruth secret not human -- a werewolf", "Ruth"),
        ("set Ruth secret not human—a werewolf", "Ruth"),
        ("set Ruth secret not human - a werewolf", "Ruth"),
        ("set Cool Hand secret blood of a werewolf", "Cool Hand"),
        ("set Ruth {secret: a werewolf}", "Ruth"),
        ("set Ruth {cool: 1, SECRET: not human -- a werewolf} -- why", "Ruth"),
        ('set Ruth {"secret": "a werewolf", "notes": "Hairy"}', "Ruth"),
        ("add Dot {secret: a werewolf}", "Dot"),
        ("add Dot    {npc: true, Secret: 'not human -- a werewolf'} -- She knocks.", "Dot"),
        ("add Dot {“secret”: “a werewolf”}", "Dot"),
        ("add Dot {<<: {secret: a werewolf}}", "Dot"),
    ],
)
def test_a_secret_is_kept_apart_even_when_undone(line, who):
    game = table().play(f"GM: {line}")
    assert "werewolf" in game.secret(who)
    assert "werewolf" not in public(game)
    assert "werewolf" not in public(game.play("GM: undo"))


@pytest.mark.parametrize(
    "line",
    [
        "add Dot {secret: a werewolf} oops",
        "add Dot   {secret: a werewolf} oops",
        "add Dot   {secret: a werewolf",
        "add Dot   {secret: a: werewolf}",
        "add Dot{secret: a werewolf}",
        "add {name: Dot, secret: a werewolf}",
        "add    {name: Dot, secret: a werewolf}",
        "add Dot [secret: a werewolf]",
        "add Dot (secret: a werewolf)",
        "add Dot ｛secret: a werewolf｝",
        "add Dot secret: a werewolf",
        "add Dot secret: a werewolf}",
        "add Dot “{secret: a werewolf}”",
        "add Dot {secret a werewolf}",
        "add Dot {secret: not human, a werewolf}",
        "add Dot {traits: {Claws: 2, secret: a werewolf}}",
        "add Mary - Jane {secret: a werewolf}",
        "add Dot -- She knocks. {npc: true, secret: a werewolf}",
        "set Ruth cool 1 -- She fell. {secret: a werewolf}",
        "set Ruth secret -- a werewolf",
        "set Ruth secrte a werewolf",
        "set Ruth notes Hairy {secret: a werewolf}",
    ],
)
def test_a_slip_is_refused_rather_than_published(line):
    game = table()
    with pytest.raises(Refusal):
        game.play(f"GM: {line}")
    assert "werewolf" not in public(game)


def test_clearing_a_secret_with_a_reason_invents_no_text():
    assert table().play("GM: set Ruth {secret: } -- It is out.").secret("Ruth") == ""


def test_a_trait_called_secret_is_public():
    assert "Secret" in table().play("GM: set Ruth trait Secret 2").last.line


def test_an_undo_says_that_it_leaves_a_secret_as_it_is():
    game = table().play("GM: set Ruth secret Bought it back", "GM: undo")
    assert game.secret("Ruth") == "Bought it back"
    assert "stay as they are" in game.last.story[-1].text
    assert "stay" not in game.play("GM: scene", "GM: undo").last.story[-1].text
