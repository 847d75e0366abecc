"""A GM and three players, each on their own phone, from an empty table to a conflict's end."""

import re

import pytest
from playwright.sync_api import expect

from tests.casts import CHALLENGED, PULP
from tests.sizes import sized
from tests.web.screens import DESKTOP, PHONE


def new_table(gm, title):
    gm.page.goto("/")
    gm.follow(f"New {title} table")
    gm.page.get_by_text("Rules and options").click()
    gm.page.get_by_label("Real dice").check()
    gm.click("Make the table")
    invitation = gm.page.get_by_role("textbox", name="Invitation link").input_value()
    gm.follow("Go to the table")
    return invitation


def join(player, invitation, name):
    player.page.goto(invitation)
    player.page.get_by_label("Name", exact=True).fill(name)
    return player


def everyone_checks(*screens):
    for screen in screens:
        screen.check()


@pytest.mark.slow
def test_a_group_plays_a_conflict_of_ill_harvest(screens, shared_server):
    gm = screens(shared_server)
    invitation = new_table(gm, "Land of Ill Harvest")
    players = {}
    for name, scheme in (("Ruth", "light"), ("Doc", "dark"), ("June", "light")):
        player = join(screens(shared_server, color_scheme=scheme), invitation, name)
        player.page.get_by_label("Trait 1", exact=True).fill("Stubborn")
        player.click("Join the table")
        expect(player.page.locator(".present[data-mine]")).to_have_text(name)
        players[name] = player
    ruth, doc, june = players.values()
    gm.follow("Add a character")
    gm.page.get_by_label("Name", exact=True).fill("Hog")
    gm.page.get_by_label("Trait 1", exact=True).fill("Tusks")
    gm.page.get_by_label("Rating of trait 1").fill("3")
    gm.page.get_by_label("Secret").fill("It was the mayor.")
    gm.click("Add to the story")

    against = [("Against", name) for name in players]
    gm.do("GM", "Open a conflict", "Blood", ("Going first", "Hog"), *against, say="Who eats whom?")
    expect(ruth.page).to_have_title(re.compile("Your turn"))
    everyone_checks(gm, doc)
    for name, faces in (("Ruth", "41"), ("Doc", "66"), ("June", "32")):
        players[name].do(name, "Bring and roll", "Stubborn", rolled=faces)
    expect(ruth.page).not_to_have_title(re.compile("Your turn"))
    gm.do("Hog", "Bring and roll", "Tusks", rolled="321")
    gm.do("Hog", "Challenge", "Ruth", dice=[3])
    card = ruth.prepare("Ruth", "Answer", dice=[4])
    everyone_checks(gm, ruth, doc, june)
    ruth.commit(card)
    ruth.do("Ruth", "Pass")
    doc.do("Doc", "Challenge", dice=[6], say="Both barrels.")
    gm.do("Hog", "Answer with everything")
    doc.do("Doc", "Injure")
    state = gm.do("Hog", "Shed Pain", "Cool")

    assert (state["winners"], state["waiting"]) == (["Ruth", "Doc", "June"], {})
    june.sees(state["seq"] - 1)  # she was not told when Hog was added, hidden
    expect(june.page.locator("#log")).to_contain_text("Both barrels.")
    expect(gm.page.locator(".secret")).to_contain_text("It was the mayor.")
    assert "mayor" not in june.page.content()


@pytest.mark.slow
def test_a_group_plays_a_conflict_of_turbopulp(screens, shared_server):
    gm = screens(shared_server)
    invitation = new_table(gm, "TurboPulp")
    players = {}
    for name, scheme in (("Mara", "light"), ("Ivo", "dark"), ("Lio", "light")):
        player = join(screens(shared_server, color_scheme=scheme), invitation, name)
        player.page.get_by_label("Rating of Daring").select_option("Great")
        player.page.get_by_label("Traits").fill("Lucky")
        player.click("Join the table")
        expect(player.page.locator(".present[data-mine]")).to_have_text(name)
        players[name] = player
    mara, ivo, lio = players.values()

    assert gm.do("GM", "Set the pool", number=30)["threat"] == 30
    for name in ("Guard", "Guard", "The Gate"):
        gm.do("GM", "Spend Threat", text=name)
    mara.do("Mara", "Roll", "Daring", "The Gate", rolled="12")
    ivo.do("Ivo", "Roll", "Daring", rolled="99")
    expect(ivo.page).to_have_title(re.compile("Your turn"))
    ivo.do("Ivo", "Use a Trait")
    card = ivo.prepare("Ivo", "Mark", "Sacrifice", text="his sparrow")
    everyone_checks(gm, mara, ivo, lio)
    ivo.commit(card)
    gm.do("GM", "Approve")
    card = lio.prepare("Lio", "Roll", "Daring", rolled="67")
    lio.more(card, "Modifier")
    lio.click("One more")
    expect(card.locator(".cost")).to_contain_text("Score 7")
    everyone_checks(gm, lio, ivo)
    state = lio.commit(card)

    assert (state["last_conflict"], state["threat"]) == ("won", 27)
    expect(mara.sheet("Ivo")).to_contain_text("his sparrow")


@pytest.mark.parametrize(
    ("scenario", "window", "scheme"),
    [
        pytest.param(CHALLENGED, DESKTOP, "dark", id="ill-harvest-desktop", marks=pytest.mark.slow),
        pytest.param(CHALLENGED, PHONE, "light", id="ill-harvest-phone"),
        pytest.param(PULP, DESKTOP, "dark", id="turbopulp-desktop", marks=pytest.mark.slow),
        pytest.param(PULP, PHONE, "light", id="turbopulp-phone", marks=pytest.mark.slow),
    ],
)
def test_every_other_page_fits_and_is_accessible(screens, shared_server, scenario, window, scheme):
    table = shared_server.table(scenario)
    gm = screens(shared_server, size=window, color_scheme=scheme).sit(table, "GM")
    own = ("", "/seats", "/add", "/sheet/0", "/options", "/recap", "/sheets", "/rules", "/delete")
    paths = ["/", f"/new/{scenario['game']}", "/docs", "/nowhere"]
    paths += [f"/t/{table.id}{each}" for each in own]
    for path in sized(paths[::3], paths):
        gm.page.goto(path)
        gm.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        gm.page.evaluate("document.querySelector('.menu')?.removeAttribute('open')")
        gm.check()


@pytest.mark.parametrize(
    ("path", "window"),
    [("/sheet/0", PHONE), *sized([], [("/sheet/0", DESKTOP), ("/options", PHONE)])],
)
def test_a_near_miss_of_a_box_half_under_the_bar_does_not_save(
    screens, shared_server, path, window
):
    """The fonts decide which field lies there, so the window is cut to put a box there."""
    table = shared_server.table(CHALLENGED)
    gm = screens(shared_server, size=window).sit(table, "GM")
    gm.page.goto(f"/t/{table.id}{path}")
    box, save = (gm.page.locator(part).first for part in (".flag [type=checkbox]", ".save button"))
    middle = box.bounding_box()["y"] + box.bounding_box()["height"] / 2
    height = round(window["height"] + middle - save.bounding_box()["y"])
    gm.page.set_viewport_size(window | {"height": height})
    box, save = box.bounding_box(), save.bounding_box()
    assert box["y"] < save["y"] < box["y"] + box["height"]
    assert save["x"] > box["x"] + box["width"] + 44
    gm.check()
