"""The lab's answers for a designer's variant."""

import json
import pickle
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from fracas import Referee, plugins
from fracas.cli.commands.lab import output
from fracas.hosting.bots import Bots
from fracas.hosting.new_table import create_table
from fracas.lab import at_table
from fracas.lab.kit import Fight
from fracas.lab.kits import kit_of
from fracas.lab.new_moves import NewMoves
from fracas.lab.random_play import play_at_random
from fracas.lab.simulation import simulate, starts, trials
from fracas.lab.simulation.pairs import PairedDice
from fracas.lab.simulation.trials import Batch, Case, Plan, Trials, play_batch
from fracas.lab.simulation.workers import Workers
from fracas.scenario.bundled import bundled
from fracas.scenario.reading import load_scenario, parse_scenario
from fracas.table.seats import TERMINAL
from fracas.table.submit import submit
from fracas.web.pages.lab import controls, playtest
from tests.lab.test_what_if import DUEL, figures, fracas
from tests.sizes import sized, slow
from tests.store.hosts import hosting, in_a_loop
from tests.support import ROOT

LEND = str(ROOT / "examples" / "lend_a_die.py")
FEW = ("-n", 6, "--workers", 1, "--bot", "cautious")
OPEN = DUEL | {"script": ["GM: conflict cool A vs B"]}
LONE = {"game": "turbopulp", "characters": [{"name": "Mara"}], "script": ["GM: threat Guard"] * 2}
# Ann cannot Answer the 5 without a loan. With Bo's 6 she can, and Wolf is left with no dice.
RESCUE = {
    "game": "ill-harvest",
    "rules": {"foe-sheets": "open"},
    "characters": [
        {"name": "Wolf", "npc": True, "traits": {"T": 2}},
        {"name": "Ann", "traits": {"T": 1}},
        {"name": "Bo", "traits": {"T": 2}},
    ],
    "script": [
        "GM: conflict blood Wolf vs Ann, Bo",
        "Wolf: bring T rolled 5 1",
        "Ann: bring T rolled 2",
        "Bo: bring T rolled 6 4",
    ],
}
HOOK = """
@on("{}")
def rule(play, at):
    {}
"""
GAMBLE = """
class Sheet:
    used: bool = resetting(False, "conflict_begins")

@verb("gamble", "Once.", when="turn")
def rule(play, who):
    if play.state.sheet(who).used or play.state.sheet(who).npc:
        raise Refusal("no", "No.")
    change(play, who, used=True)
    {}
"""


@pytest.fixture
def saved(tmp_path):
    def save(scenario):
        (tmp_path / "fight.json").write_text(json.dumps(scenario))
        return tmp_path / "fight.json"

    return save


@pytest.fixture
def variant(tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "_REHEARSAL", 1_000)
    numbers = count()

    def write(base, code="", arguments="hooks=[rule]"):
        name = f"mine{next(numbers)}"
        (file := tmp_path / f"{name}.py").write_text(
            f"from fracas.authoring import *\n{code}\n"
            f"GAME = variant({base!r}, {name!r}, {name.title()!r}, '', {arguments})"
        )
        return str(file)

    return write


def played(file, game, bot, fights):
    start = starts.prepare(load_scenario(file, plugins.choose_game(game).name), Plan(bot))
    return simulate.estimates(start, play_batch(Batch(Case(start, Plan(bot)), 0, fights)))


@pytest.mark.parametrize("fight", [OPEN, LONE], ids=["ill-harvest", "turbopulp"])
@pytest.mark.parametrize(
    "bot", ["sound", "cautious", "reckless", "best", "random", *slow("search")]
)
def test_a_variant_that_changes_nothing_gives_its_bases_figures(saved, variant, fight, bot):
    base, fights = fight["game"], 3 if bot == "search" else sized(8, 200)
    moments = list(plugins.load(base).moments)
    same = variant(base, arguments=f"hooks=[on(m)(lambda play, at: None) for m in {moments}]")
    assert played(saved(fight), same, bot, fights) == played(saved(fight), base, bot, fights)


def test_a_variant_is_paired_with_its_base_and_its_rule_is_counted(saved, variant):
    painless = variant("ill-harvest", HOOK.format("pain_taken", "at.amount = 0"))
    found = figures("compare", saved(OPEN), "--game", painless, *FEW)
    assert found["games"] == {"base": "ill-harvest", "variant": "mine0"}
    pain, other = found["means"]["pain"], found["means"]["npc_pain"]
    assert pain["variant"] == other["variant"] == 0 < pain["base"] + other["base"]
    # Pain bears on no die, so the same dice give the same winners.
    assert found["rates"]["won"]["difference"] == found["means"]["turns"]["difference"] == 0
    assert found["new_rules"]["rule"]["times"] > 0 and found["never_fired"] == []


def test_a_rule_that_never_fires_is_pointed_out_unless_the_script_set_it_off(saved, variant):
    unused = variant("ill-harvest", HOOK.format("scene_begins", "play.tell('Dawn.')"))
    found = figures("simulate", saved(OPEN), "--game", unused, *FEW)
    assert found["never_fired"] == ["rule"] and "“rule” never came into play" in found["summary"]
    early = variant("ill-harvest", HOOK.format("conflict_begins", "play.tell('Hush.')"))
    found = figures("simulate", saved(OPEN), "--game", early, *FEW)
    assert found["never_fired"] == [] and found["new_rules"]["rule"]["in_script"]


@pytest.mark.slow
def test_a_variants_own_option_can_be_varied_and_its_new_defaults_are_named(saved, variant):
    code = "class Rules:\n    die = 8\n    toll: int = option(1, Number(0, 9), 'Pain.')"
    code += HOOK.format("turn_begins", "play.give_pain(at.who, play.state.options.toll)")
    game = ("--game", variant("ill-harvest", code, "hooks=[rule], options=Rules"), *FEW)
    rows = figures("sweep", saved(OPEN), *game, "--vary", "toll=0,3")["rows"]
    assert rows[0]["means"]["pain"]["value"] + 3 <= rows[1]["means"]["pain"]["value"]
    within = figures("compare", saved(OPEN), *game, "--against", "mine0", "--rule", "toll=0")
    assert within["games"]["base"] == "mine0" and within["means"]["pain"]["difference"] <= -1
    assert "is played with d8s" in figures("compare", saved(OPEN), *game)["notes"][0]
    assert not figures("compare", saved(OPEN | {"rules": {"die": 8}}), *game)["notes"]


def test_sheets_are_compared(saved):
    found = figures("compare", saved(OPEN), "--set", "A.T=30", *FEW)
    assert found["set"] == {"A.T": "30"} and found["rates"]["won"]["variant"] == 1
    assert found["rates"]["won"]["base"] < 1
    for typed, said in {"A=2": "NAME.FIELD=VALUE", "Zed.T=2": "Zed", "A.luck=2": "luck"}.items():
        assert said in fracas("compare", saved(OPEN), "--set", typed, *FEW, status=2)
    assert "Choose something to change" in fracas("compare", saved(OPEN), status=2)


def test_a_script_that_a_variant_refuses_is_fought_again_on_both_sides(saved, variant):
    more = variant("ill-harvest", HOOK.format("dice_counted", "at.count += 20 * (at.who == 0)"))
    found = figures("compare", saved(DUEL), "--game", more, *FEW)
    assert found["notes"][0].startswith("With Mine0, move 2 of the script is refused.")
    assert 0 < found["rates"]["won"]["base"] < found["rates"]["won"]["variant"] == 1


@pytest.mark.parametrize(
    ("effect", "uses"),
    [
        ("play.give_dice(who, [6, 6, 6])", True),
        ("play.take_dice(who, play.state.active(who))", False),
    ],
)
def test_bots_take_a_new_move_only_if_it_is_good(saved, variant, effect, uses):
    game = variant("ill-harvest", GAMBLE.format(effect), "verbs=[rule], character=Sheet")
    plan = Plan("cautious")
    start = starts.prepare(load_scenario(saved(OPEN), plugins.choose_game(game).name), plan)
    was, now = (
        [each.play(Random(name), PairedDice(name))["won"] for name in "abcdefghijkl"]
        for each in (Trials(start, replace(plan, new_moves="never")), Trials(start, plan))
    )
    assert sum(now) > sum(was) if uses else now == was


def test_a_move_that_bots_decline_is_said_to_be_untested_and_can_be_forced(saved, variant):
    effect = "play.take_dice(who, play.state.active(who))"
    game = variant("ill-harvest", GAMBLE.format(effect), "verbs=[rule], character=Sheet")
    fight = saved(RESCUE | {"script": ["GM: conflict cool Ann, Bo vs Wolf"]})
    for bot in ("cautious", "random"):
        found = figures("compare", fight, "--game", game, *FEW, "--bot", bot)
        assert found["summary"].startswith("These fights do not test Mine0")
        assert found["summary"].endswith("The bots never chose “gamble”.")
    assert "add --eager" in fracas("simulate", fight, "--game", game, *FEW)
    assert "--eager" not in fracas("odds", fight, "--game", game, "--seconds", 0)
    forced = figures("compare", fight, "--game", game, *FEW, "--eager")
    assert forced["new_rules"]["gamble"]["share"] > 0.5 and forced["rates"]["won"]["difference"] < 0


def test_the_lab_page_has_a_control_to_force_a_declined_move(variant):
    effect = "play.take_dice(who, play.state.active(who))"
    plugins.choose_game(
        variant("ill-harvest", GAMBLE.format(effect), "verbs=[rule], character=Sheet")
    )
    fight = json.dumps(RESCUE | {"script": ["GM: conflict cool Ann, Bo vs Wolf"]})
    form = controls.defaults() | {"scenario": fight, "variant:ill-harvest": "mine0", "n": "6"}
    form |= {"bot:mine0": "cautious"}

    def asked(form):
        answer = playtest.answer_form(form)
        return answer, playtest._lab(form, answer=answer, files={}).body.decode()

    _, page = asked(form)
    assert "never chose" in page and "--eager" not in page
    assert "change “When bots take a new move”" in page and 'name="eager:mine0"' in page
    assert 'name="eager:ill-harvest"' not in page
    answer, page = asked(form | {"eager:mine0": "yes"})
    assert answer.finding.json["new_rules"]["gamble"]["share"] > 0.5 and "To make the" not in page
    assert "allow more fights" not in page
    plugins.choose_game(LEND)
    form = controls.defaults() | {"variant:ill-harvest": "lend-a-die", "analysis": "compare"}
    answer, page = asked(
        form | {"scenario": bundled()["creature"].text, "n": "6", "eager:lend-a-die": "yes"}
    )
    assert answer.finding.json["too_few"] and "allow more fights" in page
    assert b"--eager" in answer.files["report.html"]


def test_a_field_that_only_the_rules_change_cannot_be_varied(saved, variant):
    game = variant("ill-harvest", "class Sheet:\n    keg: tuple[int, ...] = ()", "character=Sheet")
    said = fracas("compare", saved(OPEN), "--game", game, "--set", "A.keg=3", *FEW, status=2)
    assert "Only the rules can change “keg”" in said


@pytest.mark.slow
def test_a_new_condition_is_marked_where_it_pays_or_when_the_order_says(saved, variant):
    def marked(bonus, *flags):
        code = "class Rules:\n    new_conditions = {'Dazed': ''}" + HOOK.format(
            "roll_made", f"at.score += {bonus} * ('dazed' in play.state.sheet(at.who).conditions)"
        )
        game = variant("turbopulp", code, "hooks=[rule], options=Rules")
        file = saved(LONE | {"script": ["GM: set threat 9", *["GM: threat Guard"] * 5]})
        found = figures("compare", file, "--game", game, *FEW, "-n", 40, *flags)
        return found["new_rules"]["mark dazed"]["share"], found["rates"]["won"]["difference"]

    share, gain = marked(9)
    assert share > 0.2 and gain > 0.2
    assert marked(-9)[1] >= 0
    share, gain = marked(-9, "--order", "dazed")
    assert share > 0.2 and gain < 0


def test_a_bot_whose_usual_move_is_refused_makes_another_and_the_report_says_so(saved, variant):
    code = HOOK.format("challenge_made", "if len(at.dice) < 2: raise Refusal('few', 'Bid two.')")
    told = fracas("simulate", saved(OPEN), "--game", variant("ill-harvest", code), *FEW)
    assert "refused a bot’s usual move" in " ".join(told.split())


def test_odds_are_sampled_under_the_variants_rules_and_say_so(saved, variant):
    sixes = variant("ill-harvest", HOOK.format("dice_rolled", "at.dice = [1 + 5 * at.who] * 3"))
    assert "With Mine0, move 4 is refused" in fracas("odds", saved(DUEL), "--game", sixes, status=2)
    found = figures("odds", saved(OPEN), "--game", sixes, "--seconds", 0)
    assert (found["value"], found["exact"], found["fights"]) == (0, False, 100)
    assert "knows only the rules of" in fracas("solve", saved(OPEN), "--game", sixes, status=2)

    same = variant("turbopulp", arguments="")
    exact = figures("odds", saved(LONE))
    found = figures("odds", saved(LONE), "--game", same, "--seconds", sized(0, 30))
    assert not found["exact"] and found["intervals"].keys() == exact["fractions"].keys()
    assert found["intervals"]["won"][0] < exact["won"] < found["intervals"]["won"][1]


def test_a_hint_finds_a_good_new_move_and_is_never_called_exact(variant):
    code = GAMBLE.format("play.give_dice(who, [6, 6, 6, 6])")
    game = variant("ill-harvest", code, "verbs=[rule], character=Sheet")
    script = [DUEL["script"][0], "A: bring T rolled 1 1 1", "B: bring T rolled 3 3 2"]
    state = Referee(DUEL | {"script": script}, game=game)._log.state
    hint = at_table.advice("mine0", state, 0)
    assert (hint.best, hint.exact) == ("A: gamble", False) and hint.value > 0.5


@pytest.mark.slow
@in_a_loop
async def test_at_a_table_a_bot_lends_a_die_to_a_person_who_is_awaited(tmp_path):
    wolf, ann, bo = RESCUE["characters"]
    text = json.dumps(RESCUE | {"characters": [wolf, ann, bo | {"bot": "sound"}]}).encode()
    scenario = parse_scenario(text, game=plugins.choose_game(LEND).name)
    async with hosting(tmp_path / "db") as host:
        table, _ = await create_table(host, scenario)
        with host.subscribed(bots := Bots(host)):
            await submit(host, table.id, TERMINAL, "Wolf: challenge Ann with 5")
            await bots.finished()
        assert table.log[table.log.head].line.startswith("Bo: lend")
        assert table.game.awaited(table.state) == {1: "answer"}


def test_one_rehearsal_serves_every_style_and_worker(saved, variant, monkeypatch):
    held, rehearse = [], NewMoves.rehearse
    monkeypatch.setattr(NewMoves, "rehearse", lambda *given: held.append(1) or rehearse(*given))
    code = GAMBLE.format("play.give_dice(who, [6, 6, 6])")
    game = variant("ill-harvest", code, "verbs=[rule], character=Sheet")
    plan = Plan("cautious")
    start = starts.prepare(load_scenario(saved(OPEN), plugins.choose_game(game).name), plan)

    class Elsewhere(Workers):
        def play(self, batches, total):
            for sent in [pickle.dumps(batch) for batch in batches]:
                trials._rehearsals.clear()
                yield play_batch(pickle.loads(sent))

    _, by_style = simulate.play_in_styles([Case(start, plan)], 3, Elsewhere())
    assert len(held) == 1 and len(by_style) == 3
    assert all(sums.has("fired gamble") for sums in by_style.values())


def test_a_new_move_that_ends_the_turn_counts_as_one(variant):
    game = variant("ill-harvest", GAMBLE.format("play.end_turn()"), "verbs=[rule], character=Sheet")
    script = [DUEL["script"][0], "A: bring T rolled 1 1 1", "B: bring T rolled 3 3 2"]
    before = Referee(DUEL | {"script": script}, game=game)._log.state
    fight = Fight(kit := kit_of("mine0"), before, {}, Random(0))
    for line in ("A: gamble", "B: pass"):
        fight.do(kit.game.read(fight.state, line))
    assert kit.measure(before, fight.state, fight.events)["turns"] == 2


def test_odds_and_compare_say_where_they_start_and_agree_from_there(saved, variant):
    script = [DUEL["script"][0], "A: bring T rolled 6 6 6", "B: bring T rolled 1 1 1"]
    file, game = saved(DUEL | {"script": script}), variant("ill-harvest", arguments="")
    compared = figures("compare", file, "--game", game, *FEW)
    assert "keeps the dice that were typed" in compared["notes"][0]
    odds = ("odds", file, "--game", game, "--seconds", 0)
    found = figures(*odds)
    assert found["value"] < found["with_typed_dice"] == compared["means"]["value"]["variant"] == 1
    assert "rolled anew" in " ".join(fracas("odds", file).split())


def test_a_check_stops_at_its_deadline_within_a_game():
    assert play_at_random(plugins.load("turbopulp"), 0, deadline=0) == 1


def test_progress_is_printed_in_lines_where_there_is_no_terminal(monkeypatch, capsys):
    monkeypatch.setattr(output, "_SECONDS_BETWEEN_LINES", 0)
    with output.progress(200, rehearses=True) as advance:
        advance(100)
    assert capsys.readouterr() == ("", "Trying the new moves…\nPlaying: 100 of 200.\n")


def test_a_style_keeps_another_styles_new_moves_only_if_they_pay_for_it_too(saved, variant):
    code = "class Rules:\n    lucky: bool = option(True, Flag(), '')" + GAMBLE.format(
        "play.give_dice(who, [6] * 3) if play.state.options.lucky else play.put_out(who, 'no luck')"
    )
    game = variant("ill-harvest", code, "verbs=[rule], character=Sheet, options=Rules")
    name, plan = plugins.choose_game(game).name, Plan("cautious")
    good, bad = (
        starts.prepare(load_scenario(saved(OPEN | {"rules": {"lucky": lucky}}), name), plan)
        for lucky in (True, False)
    )
    learned = trials.rehearsed(Case(good, plan)).start.rehearsal
    for start, keeps in ((good, True), (bad, False)):
        other = Case(start._replace(rehearsal=learned), Plan("reckless", "cautious"))
        assert bool(trials.borrowing(other).start.rehearsal.gains) == keeps


@pytest.mark.parametrize("amount", [0, 2])
def test_a_report_says_that_it_leaves_out_a_change_to_the_pool(tmp_path, amount):
    name = f"costly-{amount}"
    (tmp_path / "costly.py").write_text(
        "from fracas.authoring import on, variant\n"
        f"pay = on('roll_stands', 'Pay')(lambda play, roll: play.add_threat({amount}))\n"
        f"GAME = variant('turbopulp', '{name}', 'Costly', 'Rolls cost.', hooks=[pay])\n"
    )
    found = figures("compare", "tiger-express", "--game", tmp_path / "costly.py", *FEW)
    assert ("leave out the change to the Threat pool" in found["summary"]) == bool(amount)
