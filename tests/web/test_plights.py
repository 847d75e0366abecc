"""A player is told what keeps them from play, and cards open on how things stand."""

import pytest

from tests.store.hosts import in_a_loop
from tests.support import start
from tests.web.visitors import visiting

CAST = [{"name": "Ruth"}, {"name": "Sam"}, {"name": "Owl", "npc": True}]
FIGHT = "GM: conflict cool Owl vs the players"


def scenario(game, *script):
    return {"game": game, "characters": CAST, "script": list(script)}


@pytest.mark.parametrize(
    ("game", "script", "told", "usual"),
    [
        ("ill-harvest", [], "", None),
        ("ill-harvest", ["GM: leave Ruth"], "You are elsewhere, until the GM brings", None),
        ("ill-harvest", ["GM: set Ruth winded"], "You are winded", ["Rest"]),
        ("ill-harvest", ["GM: set Ruth blood 0"], "You are unconscious", ["Force the Question"]),
        ("ill-harvest", ["GM: set Ruth cool 0"], "You have no Cool", ["Force the Question"]),
        ("ill-harvest", [FIGHT, "GM: set Ruth out"], "You are out until", None),
        ("ill-harvest", ["GM: set Ruth status dead"], "You are dead. To play on", None),
        ("turbopulp", ["GM: leave Ruth"], "You are elsewhere", None),
        ("turbopulp", ["GM: threat Owl", "Ruth: concede"], "You are out, and safe", None),
    ],
)
@in_a_loop
async def test_a_player_is_told_their_plight_and_the_way_back(tmp_path, game, script, told, usual):
    async with visiting(tmp_path, scenario(game, *script)) as gm:
        screen = await (await gm.other(gm.tokens["Ruth"])).screen()
    said = screen["idle"] + "".join(card["text"] for card in screen["cards"])
    assert said.startswith(told) and bool(said) == bool(told)
    offered = [[o["label"] for o in c["offers"] if not o.get("rare")] for c in screen["cards"]]
    assert offered == ([usual] if usual else [])


def test_ih_19_the_gm_rests_everyone_in_one_sentence():
    game = start("ill-harvest", ["{name: Ruth, winded: true}", "{name: Sam, winded: true}"])
    assert game.offer("GM", "Rest everyone")
    game.play("GM: conflict cool Ruth vs Sam").refuse("GM: rest", "in-a-conflict")
    game.play("GM: end", "GM: rest")
    assert game.last.told == ["Everyone rested."]
    assert not (game.of("Ruth", "winded") or game.of("Sam", "winded"))


def test_tp_26_the_gm_rests_everyone_by_the_hour():
    cast = [{"name": n, "skills": {"Audacity": 4}, "stress": s} for n, s in (("A", 3), ("B", 1))]
    game = start("turbopulp", cast, stress=True, stress_recovery="hourly")
    assert game.notes("GM: rest 2") == ["The Stress that is left: 1 for A."]
    assert game.play("GM: rest 2").last.told == ["Everyone rested for 2 hours."]
    assert (game.of("A", "stress"), game.of("B", "stress")) == (1, 0)


@in_a_loop
async def test_cards_open_on_what_fits_and_ask_for_each_name_apart(tmp_path):
    script = ("GM: fit sacrifice, intervention", "GM: fit none for Sam", "GM: harm Ruth")
    async with visiting(tmp_path, scenario("turbopulp", *script)) as gm:
        offers = {o["label"]: o for card in (await gm.screen())["cards"] for o in card["offers"]}
    fits = offers["Say what fits"]["choices"][0]
    assert fits["picked"] == ["Sacrifice/1", "Intervention/1"]
    assert fits["picked_after"] == ["character", {"Sam/1": [""]}]
    names = [(each["label"], each["needed_for"][1]) for each in offers["Mark"]["choices"][1:]]
    assert names == [("What is lost", ["Sacrifice/1"]), ("Who breaks in", ["Intervention/1"])]


def test_a_move_in_full_has_a_stop_after_its_dice():
    cast = ["{name: Ruth, traits: {Grit: 2}}", "{name: Sam, traits: {Grit: 2}}"]
    game = start("ill-harvest", cast).play("GM: conflict cool Ruth vs Sam")
    game.play("Ruth: bring Grit rolled 2 1 -- Now.")
    assert game.last.in_full == "Ruth brought Grit: 2 1. “Now.”"
