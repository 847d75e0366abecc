"""A hidden foe is not given away by a form, a printout or somebody else's name."""

import pytest

from fracas.engine.model.ids import Viewer
from fracas.view.seen_log import SeenLog
from tests.secrecy.listening import invited
from tests.store.hosts import in_a_loop
from tests.support import start
from tests.web.visitors import visiting

GUARD = "{name: Guard, npc: true}"
GAMES = pytest.mark.parametrize("name", ["ill-harvest", "turbopulp"])


def hidden(name):
    return {"name": name, "npc": True, "hidden": True}


def told_to_mara(game):
    log = SeenLog(game.log, Viewer(characters=(0,)))
    entries = [(each.line, list(map(str, each.story))) for each in log.between(0, log.head)]
    return entries, game.game.as_json(log.seen(game.state))


@pytest.mark.parametrize(
    ("unseen", "lines", "obstacles"),
    [
        ("Kessler", ["GM: harm Mara", "Mara: mark intervention naming Kessler"], ["Kessler"]),
        ("Kessler", ["GM: harm Mara", "Mara: mark intervention -- kessler"], ["kessler"]),
        (
            "Kessler",
            ["GM: set Mara intervention Kessler", "GM: harm Mara", "Mara: mark intervention"],
            ["Kessler"],
        ),
        ("Guard 2", ["GM: harm Mara", "Mara: mark intervention naming Guard"], ["Guard 2"]),
        ("Dog 2", ['GM: threat "Dog"'] * 2, ["Dog", "Dog 2"]),
        ("Guard 2", ["GM: threat Guard"] * 3, ["Guard", "Guard 2", "Guard 3"]),
    ],
)
def test_obstacles_are_named_as_if_the_hidden_foe_were_not_there(unseen, lines, obstacles):
    plain = start("turbopulp", ["name: Mara", GUARD]).play(*lines)
    secretive = start("turbopulp", ["name: Mara", GUARD, hidden(unseen)]).play(*lines)
    assert secretive.json["obstacles"] == obstacles
    assert told_to_mara(secretive) == told_to_mara(plain)
    assert secretive.state.characters[2].hidden
    assert len(secretive.json["characters"]) == len(secretive.state.cast)


def test_a_hidden_foe_gives_up_its_number_to_a_copy_unannounced():
    game = start("turbopulp", ["name: Mara", GUARD, hidden("Guard 2")])
    game.play("GM: threat Guard", "GM: threat Guard")
    assert game.of("Guard 3", "hidden")
    assert told_to_mara(game)[0][-1] == ("GM: threat Guard", ["Enter Guard 2, for 1 Threat."])


@GAMES
def test_a_hidden_foe_who_is_given_to_the_players_is_revealed(name):
    game = start(name, ["name: Mara", hidden("Kessler")]).play("GM: set Kessler npc false")
    assert "Kessler" in told_to_mara(game)[1]["characters"]


@in_a_loop
async def test_a_guest_cannot_count_the_hidden_by_asking_for_a_place_in_the_cast(tmp_path):
    scenario = {"game": "turbopulp", "characters": [hidden("Kessler"), "Mara"]}
    async with visiting(tmp_path, scenario) as gm:
        await gm.http.post(f"/t/{gm.table}/seats", data={"action": "revoke", "who": 1})
        guest = await invited(gm, "guest")
        for place in (0, 1):
            reply = await guest.http.post(f"/t/{gm.table}/join", data={"who": place})
            assert not reply.is_redirect
        assert (await guest.http.post(f"/t/{gm.table}/join", data={"take": "Mara"})).is_redirect


@GAMES
@in_a_loop
async def test_the_gms_new_character_starts_hidden_with_the_box_in_sight(name, tmp_path):
    async with visiting(tmp_path, {"game": name, "characters": ["Mara"]}) as gm:
        mara, form = await gm.other(gm.tokens["Mara"]), await gm.open("add")
        assert not form.html.find(id="field-hidden").find_parent("details")
        refused = await form.press("Add to the story", name="Mara")
        await refused.press("Add to the story", name="Kessler")
        assert (await gm.sheet("Kessler"))["hidden"]
        assert len(await mara.log()) == 1

        refused = await form.press("Add to the story", name="Mara", hidden=[])
        await refused.press("Add to the story", name="Porter")
        await (await gm.open("add?npc=false")).press("Add to the story", name="Ivo")
        assert list((await mara.get()).json()["characters"]) == ["Mara", "Porter", "Ivo"]


@GAMES
@in_a_loop
async def test_the_gms_printable_sheets_set_apart_and_mark_what_players_cannot_see(name, tmp_path):
    cast = [hidden("Kessler"), {"name": "Porter", "npc": True}, "Mara"]
    scenario = {"game": name, "rules": {"foe-sheets": "veiled"}, "characters": cast}
    async with visiting(tmp_path, scenario) as gm:
        page = await gm.open("sheets")
        assert page.texts(".papers h3") == ["Mara"]
        assert page.texts("#gm-sheets :is(p.tag, h3)") == [
            *("Kessler", "Hidden from the players"),
            *("Porter", "Sheet veiled from the players"),
        ]
        copy = await gm.open("sheets" + page.html.select_one("#gm-sheets p a")["href"])
        assert copy.texts("h3") == ["Mara", "Porter"]
        assert "Kessler" not in copy.reply.text

        await gm.play("GM: rule foe-sheets open")
        assert (await gm.open("sheets")).texts("#gm-sheets h3") == ["Kessler"]
