"""The GM's forms change what was touched, and nothing that the GM has not seen."""

import asyncio

import pytest

from fracas.engine import limits
from fracas.plugins import games
from fracas.table.export.files import read_export
from tests.casts import CHALLENGED, MARA, PULP, TOWN
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting

HARMED = PULP | {"script": ["GM: threat Baron", "GM: harm Mara"]}


@in_a_loop
async def test_what_was_not_touched_keeps_what_a_player_did_meanwhile(tmp_path):
    async with visiting(tmp_path, CHALLENGED) as gm:
        form = await gm.open("sheet/0")
        await gm.play("Ruth: answer 4 1")
        await form.press("Save", notes="Limping")
        ruth = await gm.sheet("Ruth")
        assert (ruth["active"], ruth["pain"]) == ([2], 1)
        assert (await gm.log())[-1]["line"] == "GM: set Ruth notes Limping"


@in_a_loop
async def test_spent_dice_come_back_only_once_the_gm_has_been_told(tmp_path):
    async with visiting(tmp_path, CHALLENGED) as gm:
        form = await gm.open("sheet/0")
        await gm.play("Ruth: answer 4 1")
        told = await form.press("Save", active="6 4 2 1", notes="Lucky", why="A gift")
        assert "Active went from “4 2 1” to “2”" in told.alert
        assert told.texts(".meanwhile") == ["Changed meanwhile to: 2"]
        assert (await gm.sheet("Ruth"))["active"] == [2]
        shown = told.form("Save")[1]
        assert [shown[name] for name in ("pain", "notes", "why")] == [["1"], ["Lucky"], ["A gift"]]
        await told.press("Save")
        assert (await gm.sheet("Ruth"))["active"] == [6, 4, 2, 1]


@in_a_loop
async def test_a_new_condition_outlives_a_form_that_ticks_another(tmp_path):
    async with visiting(tmp_path, HARMED) as gm:
        form = await gm.open("sheet/0")
        await gm.play("Mara: mark hurt")
        told = await form.press("Save", conditions=["maimed"])
        assert "Conditions went from “none” to “hurt”" in told.alert
        await told.press("Save")
        assert (await gm.sheet("Mara"))["conditions"] == ["hurt", "maimed"]


@in_a_loop
async def test_traits_changed_in_two_places_are_merged(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        form = await gm.open("sheet/0")
        await gm.play("GM: set Ruth trait Gin 1", "GM: set Ruth trait Stubborn 4")
        told = await form.press("Save", traits=["Stubborn", "Shy"], rating_traits=["3", "2"])
        await told.press("Save")
        assert (await gm.log())[-1]["story"][0].endswith("to: Stubborn 4, Gin 1, Shy 2")


@in_a_loop
async def test_a_move_that_lands_while_the_form_is_being_saved_is_noticed(tmp_path, monkeypatch):
    async with visiting(tmp_path, CHALLENGED) as gm:
        form, change = await gm.open("sheet/0"), gm.host.change

        async def after_ruth(*arguments):
            monkeypatch.undo()
            await gm.play("Ruth: answer 4 1")
            return await change(*arguments)

        monkeypatch.setattr(gm.host, "change", after_ruth)
        assert "Active went from" in (await form.press("Save", active="6 4 2 1")).alert


@in_a_loop
async def test_a_form_does_not_edit_whoever_took_an_undone_characters_place(tmp_path):
    async with visiting(tmp_path, TOWN | {"script": ["GM: add Owl"]}) as gm:
        form = await gm.open("sheet/4")
        await gm.play("GM: undo", "GM: add Heir")
        for button in ("Save", "Retire from the story"):
            assert "Name went from “Owl” to “Heir”" in (await form.press(button, cool="1")).alert
        assert (await gm.sheet("Heir"))["cool"] == 3


@pytest.mark.parametrize(
    ("scenario", "typed", "told"),
    [
        (CHALLENGED, {"pain": "+1"}, "Pain to: 3"),
        (CHALLENGED, {"pain": "− 2"}, "Pain to: 0"),
        (CHALLENGED, {"blood": "+1"}, "Blood to: 2/3"),
        (CHALLENGED, {"cool": "-1"}, "Cool to: 2/3"),
        (CHALLENGED, {"cool": "3/+1"}, "Cool to: 3/4"),
        (CHALLENGED, {"active": "+6"}, "Active Dice 6 4 2 1"),
        (CHALLENGED, {"rating_traits": ["+1", "2", "2"]}, "to: Stubborn 4, Back Roads 2"),
        (PULP | {"characters": [MARA | {"luck": "1/3"}]}, {"luck": "+1"}, "Luck to: 2/3"),
    ],
)
@in_a_loop
async def test_an_amount_is_added_once_for_a_double_tap(tmp_path, scenario, typed, told):
    async with visiting(tmp_path, scenario) as gm:
        if scenario is CHALLENGED:
            await gm.play("GM: set Ruth {pain: 2, blood: 1}")
        form, before = await gm.open("sheet/0"), len(await gm.log())
        taps = await asyncio.gather(*(form.press("Save", **typed) for _ in range(2)))
        assert [tap.reply.status_code for tap in taps] == [303, 303]
        (entry,) = (await gm.log())[before:]
        assert entry["story"][0].endswith(told)


@in_a_loop
async def test_an_amount_is_added_to_what_is_there_now(tmp_path):
    async with visiting(tmp_path, CHALLENGED) as gm:
        form = await gm.open("sheet/0")
        await gm.play("Ruth: answer 4 1")
        await form.press("Save", pain="+1", active="+6")
        ruth = await gm.sheet("Ruth")
        assert (ruth["pain"], ruth["active"]) == (2, [6, 2])


@in_a_loop
async def test_an_amount_that_cannot_be_added_says_why(tmp_path):
    async with visiting(tmp_path, PULP) as gm:
        form = await gm.open("sheet/2")
        assert "no number to take “+1”" in (await form.press("Save", stress_limit="+1")).alert
        assert "from 0 to 999" in (await form.press("Save", armour="-1")).alert


@in_a_loop
async def test_why_stays_out_of_the_secret(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        await (await gm.open("sheet/0")).press("Save", secret="A werewolf", why="A full moon")
        assert (await gm.sheet("Ruth"))["secret"] == "A werewolf"
        assert (await gm.log())[-1]["narration"] == "A full moon"
        assert "werewolf" not in str(await gm.log())


@in_a_loop
async def test_a_double_tap_on_retire_is_no_fault(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        form = await gm.open("sheet/0")
        for _ in range(2):
            assert (await form.press("Retire from the story")).reply.status_code == 303
        assert [entry["line"] for entry in (await gm.log())[1:]] == ["GM: retire Ruth"]


@in_a_loop
async def test_options_keep_what_changed_meanwhile_and_save_all_or_nothing(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        form = await gm.open("options")
        await gm.play("GM: rule hints on", "GM: rule question-dice 6")
        told = await form.press("Save", pain="carry", question_dice="5", table_name="Dust")
        assert "Question dice went from “4” to “6”" in told.alert
        assert len(await gm.log()) == 3
        for _ in range(2):
            assert (await told.press("Save", advantage_dice="+1")).reply.status_code == 303
        state = (await gm.host.table(gm.table)).state
        kept = [state.options[n] for n in ("hints", "pain", "question-dice", "advantage-dice")]
        assert (state.title, kept) == ("Dust", [True, "carry", 5, 3])


@in_a_loop
async def test_a_new_name_is_kept_everywhere_and_through_a_rewind(tmp_path):
    async with visiting(tmp_path, CHALLENGED) as gm:
        await (await gm.open("options")).press("Save", table_name="Dust")
        await gm.play("GM: undo 2")
        assert (await gm.get()).json()["title"] == "Dust"
        assert read_export((await gm.get("/export")).content).log.state.title == "Dust"
        assert [each.title for each in gm.host.store.headings()] == ["Dust"]
    async with visiting(tmp_path) as later:
        assert (await later.host.table(gm.table)).title == "Dust"


@in_a_loop
async def test_a_bad_name_changes_nothing_and_a_blank_one_is_the_games(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        form = await gm.open("options")
        assert "over the limit" in (await form.press("Save", table_name="x" * 81, hints="on")).alert
        assert len(await gm.log()) == 1
        await form.press("Save", table_name=" ")
        assert (await gm.get()).json()["title"] == games()["ill-harvest"].title


@in_a_loop
async def test_make_your_own_has_luck_and_a_list_of_weapons(tmp_path):
    async with visiting(tmp_path, PULP) as gm:
        guest = await gm.other((await gm.open("seats")).link("Invitation link"))
        form = await guest.open("join")
        assert form.texts("[name=weapon] option")[:3] == ["unarmed", "one-handed", "two-handed"]
        assert form.html.select("[name=luck]")
        await form.press("Join the table", name="Lio", luck="3", weapon="two-handed")
        lio = (await gm.host.table(gm.table)).state.cast[-1]
        assert (lio.name, lio.luck, lio.weapon) == ("Lio", (3, 3), "two-handed")


@in_a_loop
async def test_a_list_holds_a_value_that_it_would_not_offer(tmp_path):
    async with visiting(tmp_path, PULP | {"characters": [MARA | {"weapon": 12}]}) as gm:
        await (await gm.open("sheet/0")).press("Save", armour="1")
        assert (await gm.log())[-1]["line"] == "GM: set Mara armour 1"


@in_a_loop
async def test_a_rewind_past_the_limit_is_refused_before_it_is_offered(tmp_path, monkeypatch):
    async with visiting(tmp_path, TOWN) as gm:
        await gm.play(*["GM: say -- Dusk."] * 3)
        monkeypatch.setattr(limits, "UNDO", 2)
        far, near = [await gm.http.get(f"/t/{gm.table}/rewind?to={to}") for to in (1, 2)]
        assert (far.status_code, near.json()["line"]) == (413, "GM: undo 2")
        assert "Rewind to a later move first" in far.text
