"""The review of a conflict: who may open it, and that it is made only from what they saw."""

import asyncio

import pytest

from fracas.lab import kit
from fracas.lab.reports import files as reports
from fracas.web.pages.lab import what_if
from tests.casts import DUEL
from tests.secrecy.listening import invited, serving
from tests.secrecy.test_twins import OPENINGS, UNSEEN, Twins, _any_move, scenarios
from tests.store.hosts import in_a_loop
from tests.web import visitors

ENDINGS = {"ill-harvest": "GM: end for Ruth", "turbopulp": "GM: end won"}


def real_lab(monkeypatch):
    """In this process, and hasty. It gives the list of what it is asked."""
    asked = []

    async def run(job, *arguments):
        asked.append(arguments)
        await asyncio.sleep(0.01)  # as a real one does, so that the asker is watched meanwhile
        return job(*arguments)

    monkeypatch.setattr(visitors._app().state.table_lab, "run", run)
    monkeypatch.setattr(kit, "_PLAYOUTS", 10)
    return asked


async def links(visitor):
    ends = [each["seq"] for each in (await visitor.screen())["entries"] if "ends_conflict" in each]
    return [f"/t/{visitor.table}/review/{seq}" for seq in ends]


@pytest.mark.slow
@in_a_loop
async def test_twin_tables_give_a_player_the_same_review(game, tmp_path, monkeypatch):
    plain, secretive = scenarios(game)
    async with serving(tmp_path, monkeypatch, plain) as gm:
        asked = real_lab(monkeypatch)
        made = (await gm.http.post("/api/tables", json=secretive)).json()
        twin = visitors.Visitor(gm.host, made["id"], made["seats"])
        await twin.enter(made["seats"]["GM"])
        twins, table = Twins([gm, twin], monkeypatch), await gm.host.table(gm.table)
        for number in range(40):
            await twin.play(UNSEEN[number % len(UNSEEN)].format(n=number))
            is_enough = number > 6 and game in ENDINGS and table.game.cued(table.state)
            if is_enough and (await gm.move(ENDINGS[game])).is_success:
                await twin.play(ENDINGS[game])
            else:
                await twins.play(_any_move(table, twins.random, OPENINGS[game]))
            if len(table.log.bounds) == 2:
                break

        async def review(seat):
            (link,) = await links(seat)
            page = await seat.open(link)
            assert len(page.texts(".steps li")) == table.log.head
            assert "It knows of Tall Man only what the fight showed" in page.reply.text
            assert ("plays at random" in page.reply.text) == (game == "standoff")
            return {link: page.reply.text}

        await twins.check([await each.other(each.tokens["Ruth"]) for each in twins.gms], review)
        assert not any(word in repr(asked) for word in ("Lurker", "Shade", "Claws", "plot"))
        (link,) = await links(twin)
        assert "Lurker" not in " ".join((await twin.open(link)).texts(".steps"))
        assert "Lurker" in " ".join((await twin.open(f"{link}?whole=true")).texts(".steps"))


FOUGHT = {
    "ill-harvest": (
        [{"name": "Ruth", "traits": {"Roads": 5}}],
        {"traits": {"Patient": 3, "Cold": 2}},
        {"traits": {"Patient": 4, "Cold": 1, "Kept Back": 6}, "breath": 5},
        [
            "GM: conflict cool Tall Man vs Ruth",
            "Tall Man: bring Patient, Cold rolled 6 5 3 3 1",
            "Ruth: bring Roads rolled 4 2 1 1 1",
            "GM: set Tall Man cool 2",
            "Tall Man: challenge Ruth with 6 5",
            "Ruth: answer all",
        ],
    ),
    "turbopulp": (
        [{"name": "Ruth", "skills": {"Daring": "Great"}}],
        {"withstands": 3},
        {"withstands": 9},
        [
            "GM: threat Tall Man",
            *["Ruth: roll Daring rolled 1 1"] * 2,
            "GM: set Tall Man armour 0",
            "Ruth: concede",
        ],
    ),
}


@pytest.mark.parametrize("name", FOUGHT)
@in_a_loop
async def test_every_seat_gets_one_account_which_knows_only_what_the_fight_showed(
    name, tmp_path, monkeypatch
):
    players, sheet, secret, script = FOUGHT[name]

    def table(foe):
        cast = [*players, {"name": "Tall Man", "npc": True, **foe}]
        return {"game": name, "characters": cast, "script": script}

    async def account(seat, query=""):
        page = await seat.open((await links(seat))[0] + query)
        return page.texts("main h2, .chances text, .steps .chance b, .steps div > p:first-child")

    async with serving(tmp_path, monkeypatch, table(sheet)) as gm:
        real_lab(monkeypatch)
        made = (await gm.http.post("/api/tables", json=table(secret))).json()
        twin = visitors.Visitor(gm.host, made["id"], made["seats"])
        await twin.enter(made["seats"]["GM"])
        ruth, other = [await each.other(each.tokens["Ruth"]) for each in (gm, twin)]
        told = await account(ruth)
        for seat, query in ((gm, ""), (twin, ""), (other, ""), (other, "?whole=true")):
            assert await account(seat, query) == told
        # The first foe had no more than it showed, so the account opens at the true chance.
        assert (await account(gm, "?whole=true"))[0] == told[0]
        assert await account(twin, "?whole=true") != await account(gm, "?whole=true")


@in_a_loop
async def test_a_review_is_for_the_seated_once_the_conflict_has_ended(tmp_path, monkeypatch):
    async with serving(tmp_path, monkeypatch, DUEL) as gm:
        asked = real_lab(monkeypatch)
        ruth, watcher = await gm.other(gm.tokens["Ruth"]), await invited(gm, "spectator")
        assert await links(ruth) == []
        assert (await ruth.open("review/3")).reply.status_code == 404

        await gm.play("Tall Man: yield")
        assert await links(ruth) == [f"/t/{gm.table}/review/4"]
        assert (await (await gm.other()).open("review/4")).reply.status_code == 401
        for seat in (ruth, watcher):
            page = await seat.open("review/4")
            assert page.texts(".steps .chance b")[-1] == "100%"
            assert not page.texts(".steps a")
        buttons = (await gm.open("review/4")).html.select(".steps a")
        assert len({id(moments) for _, _, moments, _ in asked}) == 1
        assert [a["href"] for a in buttons] == [f"/t/{gm.table}/what-if/{n}" for n in (1, 2, 3, 4)]

        await gm.play("GM: undo")
        assert await links(ruth) == []
        for number in (4, 5, 0, -1, 10**30):
            assert (await ruth.open(f"review/{number}")).reply.status_code == 404


@in_a_loop
async def test_the_gm_alone_may_ask_what_if_and_the_table_is_unchanged(tmp_path, monkeypatch):
    monkeypatch.setattr(what_if, "_FIGHTS", 5)
    monkeypatch.setattr(reports, "images", lambda finding: [])
    async with serving(tmp_path, monkeypatch, DUEL) as gm:
        real_lab(monkeypatch)
        monkeypatch.setattr(gm.app.state, "lab", gm.app.state.table_lab, raising=False)
        await gm.play("Tall Man: yield", "Ruth: spare", "GM: rule answer-must beat")
        before = (await gm.get("/export")).text
        for token, status in ((gm.tokens["Ruth"], 403), ("x", 401)):
            seat = await gm.other(token)
            for method in ("GET", "POST"):
                reply = await seat.http.request(method, f"/t/{gm.table}/what-if/3")
                assert reply.status_code == status
        for number in (0, 5, 7, -1):
            assert (await gm.open(f"what-if/{number}")).reply.status_code == 404

        page = await gm.open("what-if/3")
        rule = "try:ill-harvest:"
        assert "Choose another move or another rule" in (await page.press("Compare")).alert
        refused = await page.press("Compare", **{f"{rule}shed-cool": "lots"})
        assert refused.alert.startswith("Pain shed by an Upset: ")
        assert refused.form("Compare")[1][f"{rule}shed-cool"] == ["lots"]
        # The table took up that rule later, so at move 3 it is still a change.
        answered = await page.press("Compare", **{f"{rule}answer-must": "beat"})
        assert "Answers that must beat the Challenge" in answered.texts(".lead")[0]
        assert "already" not in answered.texts(".lead")[0]

        last = await gm.open("what-if/4")
        assert {"Pass", "Yield"} & set(last.texts("#move option")) == {"Pass"}
        (lead,) = (await last.press("Compare", move="Tall Man: pass")).texts(".lead")
        assert lead.startswith(
            "With “Tall Man: pass”, there are too few fights to tell if the players win less often"
        )
        assert "against 100.0% as it was played" in lead
        assert (
            "A d6 shows" in (await last.press("Compare", typed="Tall: challenge Ruth with 9")).alert
        )
        for entry, line in (
            (4, "GM: add Bo {pain: 3}"),
            (1, "GM: conflict blood Ruth vs Tall Man"),
        ):
            other = await (await gm.open(f"what-if/{entry}")).press("Compare", typed=line)
            assert other.texts(".lead")
        assert (await gm.get("/export")).text == before
