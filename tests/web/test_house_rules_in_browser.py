import pytest
from playwright.sync_api import expect

from tests.casts import PULP, TOWN


def test_a_table_of_d12s_where_an_answer_must_beat(screens, shared_server):
    table = shared_server.table(TOWN | {"rules": {"die": 12, "answer-must": "beat"}})
    table.play(
        "GM: conflict blood Tall Man vs Ruth",
        "Tall Man: bring Patient rolled 11 5 2",
        "Ruth: bring Stubborn, Back Roads rolled 12 11 10 6 1",
        "Tall Man: challenge Ruth with 11",
    )
    ruth = screens(shared_server).sit(table, "Ruth")
    card = ruth.prepare("Ruth", "Answer", dice=[11])
    expect(card).to_contain_text("Beat the 11.")
    expect(card.locator(".pick-die .d12")).to_have_text(["12", "11", "10", "6", "1"])
    expect(card.locator(".commit")).to_be_disabled()
    card = ruth.prepare("Ruth", "Answer", dice=[1])
    expect(card.locator(".cost")).to_contain_text("11 + 1 beats the 11, and costs 1 Pain.")
    assert ruth.commit(card)["characters"]["Ruth"]["pain"] == 1


@pytest.mark.slow
def test_a_seventh_condition(screens, shared_server):
    rules = {"die": 8, "extra-conditions": {"Shaken": -1}, "doomed-at": 4}
    table = shared_server.table(PULP | {"rules": rules})
    table.play("GM: threat Baron", "Mara: roll Ferocity rolled 8 1")
    mara = screens(shared_server).sit(table, "Mara")
    card = mara.prepare("Mara", "Mark", "Shaken")
    expect(card.locator(".cost")).to_contain_text("−1 on all rolls.")
    mara.commit(card)
    card = mara.prepare("Mara", "Roll", "Ferocity")
    expect(card.locator(".cost")).to_contain_text("Score 5 (Great 6, Shaken −1)")
    expect(card.locator(".cost")).to_contain_text("86% to hit")
    expect(mara.sheet("Mara").locator(".conditions .marked")).to_contain_text("Shaken")
    expect(mara.figure("Mara").locator(".ticks i")).to_have_count(5)  # four to Doom, one to die
