import pytest
from playwright.sync_api import expect

from tests.web.screens import DESKTOP


@pytest.mark.slow
def test_the_gm_plays_the_campfire_fight_by_clicks_across_a_restart(screens, server):
    gm = screens(server, size=DESKTOP).open("The campfire")
    # The table rolled the creature's surprise dice; the designer's example has a 2 and a 1.
    gm.click("Undo")
    gm.agree()
    gm.sees(3)
    gm.do("GM", "Give free dice", "Creature", rolled="21")
    gm.do("Creature", "Bring and roll", "Goes for the Face", "Survival", rolled="65533")
    gm.do("Sam", "Bring and roll", "Strappin' Farm Boy", "Find Out Who", rolled="63211")
    gm.do("Pastor Inkfist", "Bring and roll", "God's Judgment", "Protect My", rolled="6631")
    gm.do("Daniel", "Bring and roll", "Get Back Home", rolled="421")

    gm.do("Creature", "Challenge", "Daniel", dice=[5], say="It goes for his eyes.")
    card = gm.prepare("Daniel", "Answer", dice=[4])
    expect(card.locator(".cost")).to_contain_text("4 falls 1 short of the 5")
    expect(card.locator(".commit")).to_be_disabled()
    card = gm.prepare("Daniel", "Answer", dice=[1])
    expect(card.locator(".cost")).to_have_text("4 + 1 matches the 5, and costs 1 Pain.")
    gm.commit(card)
    expect(gm.sheet("Daniel")).to_contain_text("Pain 1")
    gm.do("Sam", "Challenge", dice=[6])
    gm.do("Creature", "Answer", dice=[6])
    gm.do("Pastor Inkfist", "Challenge", dice=[6])

    server.kill()
    expect(gm.page.locator("#offline")).to_be_visible()
    server.start()
    expect(gm.page.locator("#offline")).to_be_hidden()
    gm.page.reload()
    expect(gm.page.locator("#log")).to_contain_text("It goes for his eyes.")

    gm.do("Creature", "Answer", dice=[5, 1])
    gm.do("Daniel", "Pass")
    gm.do("Creature", "Challenge", "Sam", dice=[3])
    gm.do("Sam", "Answer", dice=[3])
    gm.do("Sam", "Pass")
    gm.do("Pastor Inkfist", "Challenge", dice=[6])
    gm.do("Creature", "Answer with everything")
    card = gm.prepare("Pastor Inkfist", "Injure")
    expect(card.locator(".cost")).to_contain_text("This kills Creature.")
    assert gm.commit(card)["waiting"] == {"Daniel": "shed"}
    expect(gm.sheet("Creature")).to_contain_text("dead")
    state = gm.do("Daniel", "Shed Pain", "Cool")

    assert state["winners"] == ["Sam", "Pastor Inkfist", "Daniel"]
    assert state["waiting"] == {}
    assert (state["characters"]["Daniel"]["cool"], state["characters"]["Daniel"]["pain"]) == (2, 0)
    expect(gm.page.locator("[data-mode=talk] .result")).to_contain_text("Pastor Inkfist and Daniel")
