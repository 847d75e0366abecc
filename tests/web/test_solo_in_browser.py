"""A newcomer's way in, on a phone."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}


def hears(me, words):
    expect(me.page.locator("#coach")).to_contain_text(words)
    expect(me.page.locator("#coach")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_lesson_is_failed_retried_and_passed_by_tapping(screens, shared_server):
    me = screens(shared_server, size=PHONE)
    me.page.goto("/")
    me.check()
    me.click("Start lesson 1 of Land of Ill Harvest")
    hears(me, "Lesson 1 of 6")
    me.do("Ruth", "Bring and roll", "Stubborn")
    hears(me, "fewer than five dice")
    me.check()
    way_on = me.page.get_by_role("button", name="Try again").bounding_box()
    assert way_on["y"] > PHONE["height"] * 2 / 3, "out of a thumb's reach"
    me.click("Try again")
    hears(me, "You are Ruth")
    me.do("Ruth", "Bring and roll", "Stubborn", "Knows")
    me.click("Next lesson")
    hears(me, "Reach 7")
    expect(me.card("Ruth").locator(".commit")).to_be_in_viewport(ratio=1)


def test_a_quest_is_begun_at_a_chosen_difficulty(screens, shared_server):
    me = screens(shared_server, size=PHONE)
    me.page.goto("/")
    me.follow("The Tiger Express")
    me.check()
    me.page.get_by_role("button", name="Cliffhanger").click()
    expect(me.page.locator("#status")).to_contain_text("Madame Zero has stolen")
    me.click("Go on")
    hears(me, "Fight 1 of 3")
    expect(me.page.locator("#label")).to_have_text("Mara")
    expect(me.card("Mara").locator(".commit")).to_be_in_viewport(ratio=1)
