import pytest
from playwright.sync_api import expect

from tests.casts import PULP
from tests.web.screens import DESKTOP


@pytest.mark.slow
def test_a_hero_goes_from_unharmed_through_doomed_to_a_scar(screens, shared_server):
    gm = screens(shared_server, size=DESKTOP).sit(shared_server.table(PULP), "GM")
    marks = {"Hurt": {}, "Maimed": {}, "Exile": {}, "Sacrifice": {"text": "a map"}}
    for condition, named in marks.items():
        gm.do("GM", "Deal Harm", "Mara")
        gm.do("Mara", "Mark", condition, **named)
    gm.do("GM", "Approve")

    gm.do("GM", "Deal Harm", "Mara")
    card = gm.prepare("Mara", "Mark", "Intervention")
    expect(card.locator(".choice .pick")).to_have_count(2)
    expect(card).to_contain_text("A third party breaks in")
    expect(card.locator(".cost")).to_contain_text("Still to name: Who breaks in.")
    card = gm.prepare("Mara", "Mark", text="The Red Sashes")
    expect(card.locator(".warning")).to_contain_text("will be Doomed")
    gm.commit(card)
    expect(gm.sheet("Mara")).to_contain_text("Doomed")
    expect(gm.sheet("Mara").locator(".conditions .marked")).to_have_count(5)
    expect(gm.sheet("Mara")).to_contain_text("The Red Sashes")
    expect(gm.sheet("Mara")).to_contain_text("a map")

    card = gm.prepare("Mara", "Roll", "Ferocity", rolled="910")
    expect(card.locator(".cost")).to_contain_text("Score 7 (Great 6, Maimed −1, Doomed +2)")
    expect(card.locator(".cost")).to_contain_text("91% to hit")
    expect(card.locator(".warning").last).to_have_text("Miss 9%: you Scar or die.")
    gm.commit(card)
    mara = gm.do("Mara", "Take a Scar", "Ferocity")["characters"]["Mara"]

    assert (mara["scars"], mara["conditions"], mara["status"]) == (["Ferocity"], [], "ok")
    expect(gm.sheet("Mara")).to_contain_text("Scar −1")


def test_a_heros_stress_overflows(screens, shared_server):
    table = shared_server.table(PULP)
    gm = screens(shared_server).sit(table, "GM")
    gm.do("GM", "Spend Threat", text="Baron")
    gm.do("Ivo", "Roll", "Audacity", rolled="19")
    gm.do("Ivo", "Accept the roll")
    expect(gm.sheet("Ivo").locator(".bar .on")).to_have_count(3)

    card = gm.prepare("Ivo", "Roll", "Audacity", rolled="19")
    expect(card.locator(".cost")).to_contain_text("3 Stress (1 Condition)")
    gm.commit(card)
    gm.do("Ivo", "Accept the roll")
    ivo = gm.do("Ivo", "Mark", "Hurt")["characters"]["Ivo"]

    assert (ivo["stress"], ivo["conditions"]) == (2, ["hurt"])
    expect(gm.sheet("Ivo").locator(".bar .on")).to_have_count(2)


@pytest.mark.slow
def test_the_gm_has_a_control_for_each_move(screens, shared_server):
    table = shared_server.table(PULP)
    table.play("GM: set Mara sacrifices a compass", "GM: set Mara exile_threat 1")
    gm = screens(shared_server).sit(table, "GM")
    assert gm.do("GM", "Spend Threat", "Mara", text="A fire, spreading")["threat"] == 20
    assert gm.do("GM", "Spend Threat", text="Dog")["obstacles"] == ["A fire, spreading", "Dog"]
    assert gm.do("GM", "Remove", "A fire")["obstacles"] == ["Dog"]
    assert gm.do("GM", "Send away", "Ivo")["characters"]["Ivo"]["elsewhere"]
    assert not gm.do("GM", "Bring in", "Ivo")["characters"]["Ivo"]["elsewhere"]
    assert gm.do("GM", "Deal Stress", "Ivo", number=2)["characters"]["Ivo"]["stress"] == 2
    gm.do("GM", "Say what fits", "None", "Hurt")
    expect(gm.sheet("Ivo").locator(".unfitting")).to_have_count(5)
    expect(gm.prepare("GM", "Say what fits").locator(".some :checked")).to_have_count(1)
    gm.do("GM", "Let all fit")
    assert gm.do("GM", "End the conflict", "Won")["last_conflict"] == "won"
    assert gm.do("Ivo", "Rest")["characters"]["Ivo"]["stress"] == 0
    assert gm.do("Ivo", "Spend Luck")["characters"]["Ivo"]["luck"] == 1
    gm.do("GM", "Repair for Mara")
    expect(gm.sheet("Mara")).to_contain_text("a compass (repaired)")
    card = gm.prepare("GM", "New scene", text="The docks")
    card.get_by_label("Ivo").uncheck()
    assert gm.commit(card)["this_scene"] == {"name": "The docks", "present": ["Mara"]}
    assert gm.do("GM", "Set the pool", number=3)["threat"] == 3
    assert gm.do("GM", "New Chapter")["threat"] == 20
