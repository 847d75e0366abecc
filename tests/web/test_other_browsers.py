"""A whole fight in Firefox and in WebKit: the GM at a desk, and a player in a narrow window."""

import pytest

from tests.casts import PULP, RUTH, TALL_MAN, TOWN
from tests.web.other_browsers import firefox, seated, webkit
from tests.web.screens import DESKTOP, PHONE

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("browser", [firefox, webkit])]


def test_a_conflict_of_ill_harvest(browser, shared_server):
    table = shared_server.table(
        TOWN | {"characters": [RUTH, TALL_MAN], "rules": {"real-dice": True}}
    )
    with seated(browser, table, "GM", DESKTOP) as gm, seated(browser, table, "Ruth", PHONE) as ruth:
        sides = ("side", "Tall Man"), ("others", "Ruth")
        gm.play("GM", "Open a conflict", "Cool", *sides, say="Who blinks?")
        ruth.sees(".stakes", "Who blinks?")
        ruth.play("Ruth", "Bring and roll", "Stubborn", rolled="654")
        gm.sees('.figure[data-name="Ruth"] .die.f6')
        gm.play("Tall Man", "Bring and roll", "Patient", rolled="411")
        ruth.sees('.figure[data-name="Tall Man"] .die.f4')
        gm.play("Tall Man", "Challenge", dice=[4], say="He tips his hat.")
        ruth.sees(".challenge", "4")
        ruth.play("Ruth", "Answer", dice=[4], say="I stare back.")
        gm.sees("#log", "I stare back.")
        ruth.play("Ruth", "Challenge", dice=[6])
        gm.sees(".challenge", "6")
        gm.play("Tall Man", "Answer with everything")
        ruth.play("Ruth", "Upset")
        gm.play("Tall Man", "Shed Pain", "Cool")

        for each in (gm, ruth):
            each.sees("[data-mode=talk] .result", "Ruth")
        ruth.sees("#log", "He tips his hat.")
    assert table.state()["winners"] == ["Ruth"]


def test_a_conflict_of_turbopulp(browser, shared_server):
    table = shared_server.table(PULP | {"rules": {"real-dice": True}})
    with seated(browser, table, "GM", DESKTOP) as gm, seated(browser, table, "Mara", PHONE) as mara:
        gm.play("GM", "Spend Threat", named="Guard", say="He bars the gangway.")
        mara.sees('.figure[data-name="Guard"]')
        mara.play("Mara", "Roll", "Audacity", rolled="99", say="I bluff.")
        gm.sees(".roll", "Miss")
        mara.play("Mara", "Mark", "Hurt")
        gm.sees('.figure[data-name="Mara"]', "Hurt")
        gm.play("Ivo", "Roll", "Audacity", rolled="11", say="A wrench flies.")
        mara.sees("[data-mode=talk] .result", "Strong Hit")
        gm.sees("#log", "I bluff.")
        mara.sees("#log", "A wrench flies.")
    assert table.state()["last_conflict"] == "won"
