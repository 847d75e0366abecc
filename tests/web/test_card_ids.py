"""A card sends the ids of what was picked, so its move means just that or is refused."""

from random import Random

import pytest

from fracas import Referee
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.prompts import Amount, AnyName, SomeDice, SomeOf
from fracas.engine.notation.picks import options_by_id
from fracas.table.cards import FilledCard, move_of
from fracas.table.permissions import checked_move
from fracas.table.seats import TERMINAL
from fracas.table.submit import submit
from fracas.table.table import DICE
from fracas.table.view import View
from tests.casts import DUEL, PULP, TOWN
from tests.store.hosts import in_a_loop
from tests.web.visitors import parts_of, visiting

DECK = PULP | {"real-dice": True, "script": ["GM: threat Deckhand", "GM: threat Deckhand"]}
FELLS = "Mara: roll Ferocity against Deckhand rolled 1 1"


async def card_of(visitor, who):
    parts = parts_of((await visitor.http.get(f"/t/{visitor.table}")).text)
    return next(card for card in parts["cards"] if card["who"] == who)


def filled(card, offer, **labels):
    """What the page sends, with these options picked and all else as it was drawn."""
    (choices,) = (each["choices"] for each in card["offers"] if each["label"] == offer)
    picks, typed = {}, {}
    for choice in choices:
        slot = choice["slot"]
        if "options" in choice:
            wanted = labels.get(slot, choice["options"][0]["label"])
            picks[slot] = [o["value"] for o in choice["options"] if o["label"] == wanted]
        else:
            typed[slot] = labels.get(slot, str(choice["usual"]))
    moment = {"who": card["who"], "occasion": card["occasion"], "prompt_id": card["id"]}
    return moment | {"offer": offer, "picks": picks, "typed": typed}


async def send(visitor, card):
    return await visitor.http.post(f"/t/{visitor.table}/moves", json=card)


@pytest.mark.parametrize("meanwhile", [[], ["GM: threat Deckhand"]], ids=["alone", "replaced"])
@in_a_loop
async def test_a_roll_at_one_who_has_just_fallen_hits_no_other(tmp_path, meanwhile):
    async with visiting(tmp_path, DECK) as gm:
        ivo = await gm.other(gm.tokens["Ivo"])
        card = await card_of(ivo, "Ivo")
        await gm.play(FELLS, *meanwhile)
        before = await gm.log()
        refused = await send(ivo, filled(card, "Roll", obstacle="Deckhand"))
        assert (refused.status_code, await gm.log()) == (409, before)
        assert "“Deckhand” can no longer be picked" in refused.json()["error"]["message"]

        roll = filled(card, "Roll", obstacle="Deckhand 2", skill="Audacity", modifier="1")
        assert (await send(ivo, roll | {"narration": "En garde!"})).is_success
        entry = (await gm.log())[-1]
        assert entry["line"].startswith("Ivo: roll Audacity +1 against Deckhand 2")
        assert entry["narration"] == "En garde!"


@in_a_loop
async def test_a_line_that_names_the_fallen_is_refused_at_a_table(tmp_path):
    async with visiting(tmp_path, DECK) as gm:
        await gm.play(FELLS)
        for line in ("Ivo: roll Audacity against deckhand -- Now!", "GM: remove Deckhand"):
            message = (await gm.move(line)).json()["error"]["message"]
            assert message == "No longer here: Deckhand. Did you mean “Deckhand 2”?"
        await gm.play("GM: remove Deck", "GM: threat Deckhand", "GM: remove Deckhand")


@in_a_loop
async def test_a_line_that_names_the_retired_is_refused_at_a_table(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        await gm.play("GM: add Doc Junior", "GM: retire Doc")
        assert "No longer here: Doc" in (await gm.move("GM: hide Doc")).text


def test_a_script_may_still_cut_a_name_to_that_of_the_fallen():
    script = [*DECK["script"], FELLS, FELLS]
    assert Referee(DECK | {"script": script}).state["last_conflict"] == "won"


@in_a_loop
async def test_a_card_from_an_earlier_conflict_is_refused(tmp_path):
    async with visiting(tmp_path, DECK) as gm:
        card = await card_of(gm, "GM")
        await gm.play("GM: end won", "GM: threat Baron")
        refused = await send(gm, filled(card, "End the conflict"))
        assert refused.json()["error"]["code"] == "stale-prompt"


@in_a_loop
async def test_ids_do_not_show_whether_anyone_is_hidden(tmp_path):
    lurkers = [{"name": name, "npc": True, "hidden": True} for name in ("Owl", "Eel")]
    cards = []
    for place, hidden in enumerate(([], lurkers)):
        (folder := tmp_path / str(place)).mkdir()
        async with visiting(folder, DECK | {"characters": hidden + PULP["characters"]}) as gm:
            await gm.play(*(f"GM: retire {each['name']}" for each in hidden[:1]), FELLS)
            cards.append(await card_of(await gm.other(gm.tokens["Ivo"]), "Ivo"))
    assert cards[0] == cards[1]


@in_a_loop
async def test_a_card_that_is_wrongly_filled_says_how(tmp_path):
    async with visiting(tmp_path, DECK) as gm:
        ivo = await gm.other(gm.tokens["Ivo"])
        roll = filled(await card_of(ivo, "Ivo"), "Roll")
        for change, said in (
            ({"who": "Mara"}, "You do not move for “Mara”"),
            ({"offer": "Fly"}, "“Fly” is no longer open to you"),
            ({"picks": roll["picks"] | {"skill": []}}, "Skill: pick one"),
            ({"picks": roll["picks"] | {"obstacle": ["Deck"]}}, "can no longer be picked"),
            ({"typed": {"modifier": "lots"}}, "a whole number from -9 to 9"),
            ({"faces": "1 1 -- and wins"}, "--"),
            ({"narration": "x" * 5000}, "The narration is too long"),
        ):
            refused = await send(ivo, roll | change)
            assert refused.is_client_error and said in refused.json()["error"]["message"]


@in_a_loop
async def test_changing_sides_is_grave_if_it_ends_the_conflict(tmp_path):
    async with visiting(tmp_path, DUEL) as gm:
        card = filled(await card_of(gm, "Tall Man"), "Change sides")
        del card["prompt_id"]
        notes = (await gm.http.post(f"/t/{gm.table}/preview", json=card)).json()["notes"]
        assert [note["text"] for note in notes if note["grave"]] == ["That leaves only one side."]


@pytest.mark.parametrize("scenario", [DUEL, DECK], ids=["ill-harvest", "turbopulp"])
@in_a_loop
async def test_any_card_makes_the_move_that_its_stored_line_reads_as(
    tmp_path, monkeypatch, scenario
):
    random = Random(1)
    monkeypatch.setattr(DICE, "_random", random.random)
    async with visiting(tmp_path, scenario) as gm:
        view = View(await gm.host.table(gm.table), TERMINAL)
        for _ in range(25):
            moves = []
            for prompt in view.prompts:
                for offer in prompt.offers:
                    meant = offer.pick(prompt.who, random)
                    moves.append(made := move_of(view, _card_for(view.state, offer, meant)))
                    read = checked_move(view, meant.line(view.state))
                    assert _outcome(view, made) == _outcome(view, read)
            view = (await submit(gm.host, gm.table, TERMINAL, random.choice(moves))).view


def _outcome(view, move):
    return move.line(view.state), view.game.decide(view.state, move, RandomDice(Random(2))).events


def _card_for(state, offer, move):
    picks, typed = {}, {}
    for slot, value in move.arguments.items():
        choice = offer.choices[slot]
        if isinstance(choice, Amount | AnyName):
            typed[slot] = str(value)
            continue
        left, picks[slot] = options_by_id(state, choice, offer.verb.slots[slot]), []
        for each in value if isinstance(choice, SomeOf | SomeDice) else [value]:
            picks[slot].append(next(id_ for id_, option in left.items() if option == each))
            del left[picks[slot][-1]]
    who = state.name(move.who)
    return FilledCard(who=who, occasion="", offer=offer.label, picks=picks, typed=typed)
