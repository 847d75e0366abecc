"""The table on a phone: what is in view, to whom, and what a returning player is shown."""

import pytest
from playwright.sync_api import expect

from tests.casts import CHALLENGED, DUEL, PULP, TOWN
from tests.servers import Server
from tests.web.screens import DESKTOP

IPHONE = {"width": 390, "height": 844}
FOES = [
    {"name": "The Scarecrow of Harlan Crossing", "npc": True, "traits": {"Straw": 4, "Many": 5}},
    {"name": "Owl", "npc": True, "traits": {"Eyes": 3}},
]
SIX = TOWN | {
    "characters": TOWN["characters"] + FOES,
    "script": [
        "GM: conflict blood Tall Man, Owl, The Scarecrow vs Ruth, Doc, June -- "
        "Does she give him her name before the sun goes down?",
        "Tall Man: bring Patient rolled 6 5 2",
        "Ruth: bring Stubborn, Back Roads rolled 6 4 3 2 1",
        *("Owl: bring Eyes", "The Scarecrow: bring Straw, Many"),
        *("Doc: bring Steady", "June: bring Quick"),
        "Tall Man: challenge Ruth with 5 2 -- He takes off his hat, and there is nothing under it.",
    ],
}
PULP_SIX = PULP | {
    "characters": [*PULP["characters"], {"name": "Lio"}],
    "script": [
        "GM: scene -- The deck of the zeppelin, in a gale.",
        *("GM: threat Baron", "GM: threat A locked door", "GM: threat Guard"),
        "Mara: roll Ferocity rolled 1 2 -- I swing from the rigging, and come at him feet first.",
    ],
}


@pytest.mark.parametrize(
    ("scenario", "seat", "picks", "middle"),
    [
        (SIX, "Ruth", ["Die showing 6", "Die showing 1"], ".challenge"),
        pytest.param(PULP_SIX, "Ivo", ["Daring"], ".roll", marks=pytest.mark.slow),
    ],
    ids=["ill-harvest", "turbopulp"],
)
def test_six_fit_a_phone_and_the_usual_move_takes_three_taps(
    screens, shared_server, scenario, seat, picks, middle
):
    table = shared_server.table(scenario)
    me = screens(shared_server, size=IPHONE, reduced_motion="reduce").sit(table, seat)
    card = me.card(seat)
    assert me.page.locator(".figure").count() == 6
    for pick in [*picks, None]:
        for each in me.page.locator(f".stakes, .said, {middle}, .figure, .pick-die, .commit").all():
            expect(each).to_be_in_viewport(ratio=0.98)
        if pick:
            card.get_by_label(pick).click()
        if pick == picks[-1]:
            expect(card.locator(".commit")).to_be_enabled()
    own, foe = me.figure(seat).bounding_box(), me.page.locator(".figure").first.bounding_box()
    assert foe["y"] < me.page.locator(middle).bounding_box()["y"] < own["y"]
    me.check()
    me.tab("Cast")
    if scenario is SIX:
        expect(card.locator(".commit")).to_be_in_viewport(ratio=1)
    me.check()
    me.tab("Table").commit(card)


@pytest.mark.slow
def test_ones_own_side_is_below_whichever_it_is(screens, shared_server):
    table = shared_server.table(TOWN | {"script": ["GM: conflict cool Ruth vs Doc"]})
    for own, other in (("Ruth", "Doc"), ("Doc", "Ruth")):
        me = screens(shared_server).sit(table, own)
        me.card(own)
        assert me.figure(own).bounding_box()["y"] > me.figure(other).bounding_box()["y"]
    me.figure("Ruth").get_by_role("button").click()
    expect(me.sheet("Ruth")).to_be_visible()


@pytest.mark.slow
def test_what_was_missed_stays_unread_until_it_has_been_on_screen(screens, shared_server):
    table = shared_server.table(DUEL)
    doc = screens(shared_server).sit(table, "Doc")
    doc.sees(table.play("GM: say -- Seen already.")["seq"])
    doc.page.goto("/")
    table.play(*(f"GM: say -- Line {number}." for number in range(50)))
    for _ in range(2):
        doc.page.goto("/")
        doc.sit(table, "Doc")
        expect(doc.page.locator("#since")).to_contain_text("50 new")

    doc.page.locator("#since-read").click()
    expect(doc.page.locator("#log").get_by_text("Line 0.")).to_be_in_viewport()
    expect(doc.page.locator("#unread")).not_to_have_text("50")
    assert 30 < int(doc.page.locator("#unread").inner_text()) < 50
    for number in range(0, 50, 3):
        line = doc.page.locator("#log").get_by_text(f"Line {number}.")
        line.evaluate("line => line.scrollIntoView()")
        expect(line).to_be_in_viewport()
    expect(doc.page.locator("#unread")).to_be_empty()


@pytest.mark.slow
def test_talk_and_the_header_follow_a_rename_and_a_handing_back(screens, shared_server):
    table = shared_server.table(TOWN)
    ruth = screens(shared_server).sit(table, "Ruth").tab("Story")
    table.play("GM: set Ruth npc true")
    expect(ruth.page.locator("#composer")).to_be_hidden()
    table.play("GM: set Ruth npc false", "GM: set Ruth name Ruthie")
    expect(ruth.page.locator("#label")).to_have_text("Ruthie")
    ruth.send("Still me.")
    expect(ruth.page.locator("#log")).to_contain_text("Ruthie Still me.")
    expect(ruth.page.locator("#talk-text")).to_be_empty()


def test_one_with_two_characters_chooses_who_speaks(screens, shared_server):
    table = shared_server.table(TOWN)
    both = screens(shared_server).sit(table, "Ruth").sit(table, "Doc")
    expect(both.page.locator("#speaker option")).to_have_count(2)
    both.tab("Story").page.get_by_label("Who speaks").select_option("Doc")
    both.send("Hold still.")
    expect(both.page.locator("#log")).to_contain_text("Doc Hold still.")


@pytest.mark.slow
def test_the_spectators_link_never_opens_the_gms_screen(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    gm = screens(shared_server, size=DESKTOP).sit(table, "GM")
    gm.follow("Invite")
    link = gm.page.get_by_role(
        "textbox", name="Spectators’ link", include_hidden=True
    ).input_value()
    for address in (link, link.replace("?as=spectator", "")):
        gm.page.goto("/")
        gm.page.goto(address)
        expect(gm.page.locator("#label")).to_have_text("Spectator")
        table.play("GM: set Ruth secret PLUGH", f"GM: say -- Go on, {len(address)}.")
        expect(gm.page.locator("#log")).to_contain_text(f"Go on, {len(address)}.")
        assert not {"XYZZY", "PLUGH"} & set(gm.page.locator("body").text_content().split())
    gm.page.goto(f"/t/{table.id}")
    expect(gm.page.locator("#label")).to_have_text("GM")


@pytest.mark.slow
def test_the_big_screen_follows_the_table_with_no_controls_or_secrets(screens, tmp_path):
    with Server(tmp_path / "db", env={"FRACAS_PUBLIC_URL": "http://table.local"}) as server:
        table = server.table(CHALLENGED)
        tv = screens(server, size={"width": 1920, "height": 1080}).sit(table, "GM")
        tv.page.get_by_text("Menu").click()
        tv.follow("Big screen")
        expect(tv.page.locator(".qr")).to_be_in_viewport()
        table.play("Ruth: answer 4 1 -- I duck.")
        expect(tv.page.locator(".said")).to_contain_text("I duck.")
        assert "XYZZY" not in tv.page.content()
        expect(tv.page.locator("a, form, button:not([inert] *)")).to_have_count(0)
        tv.check()
        assert 'class="qr"' not in table.page("/screen", "Ruth").text
        assert 'class="qr"' not in table.page("/screen?invite=false").text
