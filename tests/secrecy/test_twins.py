"""Two tables, alike but for hidden things and veiled figures, send a player the same bytes."""

import json
import re
from random import Random
from types import SimpleNamespace

from fracas.table import table as tables
from tests.secrecy.listening import everything, invited, news, page_keys, serving, token_of
from tests.secrecy.planting import HEROES
from tests.store.hosts import in_a_loop
from tests.web.visitors import Visitor

_TRAITS = {f"Knack {letter}": 2 for letter in "ABCDEFGH"}
# Both are too strong to fall, since a fall is seen.
FOES = {
    "ill-harvest": (
        {"cool": 30, "breath": 30, "blood": 30, "traits": _TRAITS},
        {"cool": "41/50", "breath": 44, "blood": "40/47", "traits": _TRAITS | {"Claws": 5}},
    ),
    "turbopulp": (
        {"withstands": 40, "stress-limit": 90},
        {"withstands": 61, "stress-limit": 97, "stress": 2, "piercing": 3, "skills": {"Flair": 6}},
    ),
    "standoff": ({"grit": 8}, {"grit": 9}),
}
OPENINGS = {
    "ill-harvest": "GM: conflict blood Ruth, Doc vs Tall Man",
    "turbopulp": "GM: threat Tall Man",
    "standoff": "GM: standoff",
}
WORDS = ["Lurker", "Lurkre", "The plot", "Ambush"]
UNSEEN = [
    "GM: add Shade{n} {{npc: true, hidden: true}}",
    "GM: set Lurker notes watching{n}",
    "GM: set Tall Man secret afraid{n}",
    "GM: whisper Doc -- {n}",
    "Doc: throw d20 privately",
    "Doc: note Diary privately -- {n}",
    "GM: prepare Ambush -- {n}",
]


def scenarios(game):
    ruth, doc = ({"name": name, **HEROES[game]} for name in ("Ruth", "Doc"))
    plain, strong = ({"name": "Tall Man", "npc": True, **sheet} for sheet in FOES[game])
    lurker, other = ({"name": name, "npc": True, "hidden": True} for name in ("Lurker", "Ruthless"))
    both = {"game": game, "rules": {"foe-sheets": "veiled"}}
    page = {"title": "The plot", "text": "Lurker did it.", "private": True}
    return (
        both | {"characters": [ruth, plain, doc]},
        both | {"characters": [lurker, ruth, other, strong, doc], "notebook": [page]},
    )


class Twins:
    """The first table has no secrets. Each move is made at both, with the same dice."""

    def __init__(self, gms, monkeypatch):
        self.gms, self.random, self._patch = gms, Random(3), monkeypatch

    async def play(self, line):
        seed, codes = self.random.random(), []
        for gm in self.gms:
            self._patch.setattr(tables.DICE, "_random", Random(seed).random)
            codes.append((await gm.move(line)).status_code)
        assert codes == [200, 200], line

    async def check(self, visitors, listen):
        first, second = [await _alike(each, await listen(each)) for each in visitors]
        assert list(first) == list(second)
        for asked, told in first.items():
            assert told.splitlines() == second[asked].splitlines(), asked


async def _alike(visitor, heard):
    """Without what is drawn at random for each table, seat and form."""
    drawn = [visitor.table, *(seat.id for seat in (await visitor.host.table(visitor.table)).seats)]
    pattern = re.compile(
        "|".join([*drawn, token_of(visitor), r"fracas-browser-[^;]*", 'nonce" value="[^"]*'])
    )
    return {pattern.sub("…", asked): pattern.sub("…", told) for asked, told in heard.items()}


def _any_move(table, random, opening):
    state, game = table.state, table.game
    if not (due := game.due(state)):
        return opening
    prompt = game.prompt(state, random.choice(due))
    offer = random.choice([each for each in prompt.offers if not each.rare] or prompt.offers)
    return offer.pick(prompt.who, random).whole_line(state)


@in_a_loop
async def test_a_player_cannot_tell_the_tables_apart(game, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "time", SimpleNamespace(time=lambda: 1_000_000_000))
    plain, secretive = scenarios(game)
    async with serving(tmp_path, monkeypatch, plain) as gm:
        made = (await gm.http.post("/api/tables", json=secretive)).json()
        twin = Visitor(gm.host, made["id"], made["seats"])
        await twin.enter(made["seats"]["GM"])
        twins, table = Twins([gm, twin], monkeypatch), await gm.host.table(gm.table)
        ruths = [await each.other(each.tokens["Ruth"]) for each in twins.gms]
        await twins.play("Ruth: note Clues privately -- Who is the lurker?")
        keys = page_keys(await gm.host.table(twin.table))

        for number in range(1, 25):
            line = _any_move(table, twins.random, OPENINGS[game])
            await twins.play(line)
            await twin.play(UNSEEN[number % len(UNSEEN)].format(n=number))
            if number % 9 == 0:  # Ruth sees one move taken back, and not two
                await gm.play("GM: undo")
                await twin.play("GM: undo 2")
            await twins.check(ruths, lambda ruth: news(ruth, max(0, table.log.head - 2)))
            if number == 16:
                await twins.check(ruths, lambda ruth: everything(ruth, WORDS, keys))

        guests = [await invited(each, "guest") for each in twins.gms]
        await twins.check(guests, lambda guest: everything(guest, WORDS[:1], keys))
        for guest in guests:
            reply = await guest.http.post(f"/t/{guest.table}/join", data={"name": "Lurker"})
            assert reply.status_code == 303
        await twins.check(guests, lambda guest: everything(guest, WORDS[1:], keys))
        assert "Lurker 2" in (await twin.get()).json()["characters"]

        await _check_export_plays_on(ruths[1], twins.random)


async def _check_export_plays_on(player, random):
    before, export = (await player.get()).json(), json.loads((await player.get("/export")).text)
    reply = await player.http.post("/api/tables", json=export)
    assert reply.status_code == 201, reply.text
    gm = Visitor(player.host, reply.json()["id"], reply.json()["seats"])
    await gm.enter(gm.tokens["GM"])
    after = (await (await gm.other(gm.tokens["Ruth"])).get()).json()
    assert after == before
    table = await gm.host.table(gm.table)
    for _ in range(6):
        await gm.play(_any_move(table, random, "GM: say -- On we go."))
