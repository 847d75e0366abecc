"""The board and the sheets as text, which the terminal and Discord share."""

from fracas.engine.model.ids import ANYONE
from fracas.view.as_text import dice_held, table_lines
from fracas.view.audience import AudienceView
from tests.support import start

CAST = [
    {"name": "Ruth", "traits": {"Stubborn": 2}},
    {"name": "Wolf", "npc": True, "traits": {"Teeth": 3}},
    {"name": "Owl", "npc": True, "hidden": True},
]


def words(line):
    return " ".join(span.text for span in line)


def test_the_gm_reads_every_sheet_and_a_player_only_what_is_shown():
    game = start("ill-harvest", CAST).play("GM: rule foe-sheets veiled")
    game.play("GM: conflict cool Ruth vs Wolf -- The path", "Ruth: bring Stubborn rolled 3 5")
    gm = AudienceView(game.game, game.state)
    assert list(map(words, table_lines(gm, in_full=True))) == [
        "Ruth",
        "    Traits: Stubborn 2 (brought)",
        "Wolf",
        "    Traits: Teeth 3",
        "Owl Cool 3/3 · Breath 3/3 · Blood 3/3 · hidden",
        "A Cool conflict",
        "At stake: The path",
        "Side 1",
        "Ruth 5 3 · Cool 3 · Breath 3 · Blood 3",
        "Side 2",
        "Wolf Cool 3 · Breath 3 · Blood 3 · to bring",
        "Turns: Ruth, Wolf",
    ]
    assert words(dice_held(gm.board, "Ruth")) == "5 3"
    players = AudienceView(game.game, game.game.view(game.state, ANYONE))
    assert list(map(words, table_lines(players, in_full=True)))[-2:] == [
        "Wolf to bring",
        "Turns: Ruth, Wolf",
    ]
