import pytest

from tests.support import start


def table():
    return start("ill-harvest", ["{name: Ruth, traits: {Stubborn: 2}}", "{name: Sam}"])


def waiting():
    return table().play("GM: conflict cool Ruth vs Sam")


def test_say_is_narration_alone():
    game = table()
    before = game.state
    assert game.play("Ruth: say -- Who’s there?").last.narration == "Who’s there?"
    assert game.state == before
    game.refuse("Ruth: say", "nothing-said")


@pytest.mark.parametrize("line", ["Sam: say -- Hm.", "GM: set Sam cool 1", "GM: add Dot"])
def test_say_set_and_add_are_allowed_while_the_game_waits(line):
    assert waiting().play(line).waiting == {"Ruth": "bring", "Sam": "bring"}


@pytest.mark.parametrize("line", ["GM: retire Sam", "GM: rule pain carry", "GM: scene"])
def test_other_moves_are_not(line):
    assert "Waiting for Ruth and Sam" in waiting().refuse(line, "out-of-turn")


@pytest.mark.parametrize("move", ["set Sam cool 1", "add Dot", "retire Sam", "rule pain carry"])
def test_the_gms_verbs_are_the_gms_alone(move):
    table().refuse(f"Ruth: {move}", "gm-only")


def test_set_keeps_its_reason_and_takes_several_fields():
    game = table().play("GM: set Ruth {cool: 1, notes: Limps} -- She fell.")
    assert (game.of("Ruth", "cool"), game.state.cast[0].notes) == (1, "Limps")
    assert game.last.narration == "She fell."


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("Ruth col 1", "invalid-value"),
        ("Ruth cool", "malformed"),
        ("Ruth {}", "malformed"),
        ("Ruth cool many", "invalid-value"),
        ("Nobody cool 1", "unknown-name"),
        ("Ruth {cool: 1, blood: -1}", "invalid-value"),
        ("Ruth {cool: 1", "unreadable"),
        ("Ruth trait Stubborn", "malformed"),
        ("Ruth trait Axe 0", "unknown-name"),
    ],
)
def test_a_bad_set_changes_nothing(change, code):
    table().refuse(f"GM: set {change}", code)


def test_add_takes_a_sheet_or_none():
    game = table().play("GM: add Old Dot", "GM: add Beast {npc: true, traits: {Claws: 4}}")
    dot, beast = game.state.cast[2:]
    assert (dot.name, dot.npc, beast.npc, beast.traits) == ("Old Dot", False, True, (("Claws", 4),))
    assert "“traits”" in game.refuse("GM: add Cat {trait: {Claws: 1}}", "invalid-value")


def test_one_who_retires_is_gone_and_their_name_is_free():
    game = table().play("GM: set Sam cool 1", "GM: retire Sam")
    assert list(game.json["characters"]) == ["Ruth"]
    game.refuse("Sam: say -- Wait!", "unknown-name")
    assert game.play("GM: add Sam").of("Sam", "cool") == 3


@pytest.mark.parametrize("name", ["max-challenge-dice", "Max Challenge Dice", "max_challenge_dice"])
def test_rule_changes_one_option(name):
    options = table().play("GM: rule pain carry", f"GM: rule {name} none").state.options
    assert (options["max-challenge-dice"], options["pain"]) == (None, "carry")


@pytest.mark.parametrize("ruling", ["pian carry", "pain never", "max-challenge-dice 0"])
def test_rule_refuses_what_is_not_declared(ruling):
    table().refuse(f"GM: rule {ruling}", "invalid-value")


def test_real_dice_may_be_allowed_at_any_time():
    assert waiting().play("GM: rule real-dice true").state.options["real-dice"] is True


@pytest.mark.parametrize(
    ("ruling", "told"),
    [("hints yes", "the odds: yes."), ("hints no", ": no."), ("advantage-dice 1", "Advantage: 1.")],
)
def test_a_ruling_is_told_in_words(ruling, told):
    assert table().play(f"GM: rule {ruling}").last.story[0].text.endswith(told)
