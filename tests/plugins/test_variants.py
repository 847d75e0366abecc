"""What a variant can add to a game. Each figure was worked by hand."""

import pickle
from dataclasses import dataclass
from runpy import run_path

import pytest

from fracas.authoring import (
    GM,
    SOMEONE,
    Event,
    Held,
    Id,
    Moment,
    Number,
    Offer,
    Refusal,
    State,
    Word,
    change,
    game,
    on,
    option,
    resetting,
    sheet_key,
    variant,
    verb,
)
from fracas.cli.game_option import load_game
from fracas.engine.model.ids import ANYONE
from fracas.engine.model.previews import preview
from fracas.lab.random_play import CheckFailed, play_at_random
from fracas.scenario.reading import Scenario
from fracas.table.export.files import read_export, write_export
from fracas.view.audience import AudienceView
from fracas.view.seen_log import SeenLog
from tests.support import ROOT, Playthrough, replayed

LEND = run_path(ROOT / "examples" / "lend_a_die.py")["GAME"]
CAST = (
    {"name": "Ann", "traits": {"Grit": 3, "Wits": 1}},
    {"name": "Bo", "traits": {"Grit": 2}},
    {"name": "Wolf", "npc": True, "traits": {"Teeth": 3}},
)
OPENING = (
    "GM: conflict blood Wolf vs Ann, Bo",
    "Wolf: bring Teeth rolled 6 5 2",
    "Ann: bring Grit rolled 5 3 3",
    "Bo: bring Grit rolled 4 2",
)


def varied(of="ill-harvest", **parts):
    return variant(of, "trial", "Trial", "A trial.", **parts)


def seated(played, **rules):
    return Playthrough(Scenario(played, rules=rules, characters=CAST))


def fighting(played, **rules):
    return seated(played, **rules).play(*OPENING)


def notes(table, line):
    return [each.text for each in preview(table.game, table.state, table.read(line)).notes]


def fired(table, line):
    return table.game.decide(table.state, table.read(line), table.dice).fired


def offered(table, word):
    moves = (move for prompt in table.game.prompts(table.state) for move in prompt.moves())
    return [move.line(table.state) for move in moves if move.verb.word == word]


def told_to_players(table):
    seen = SeenLog(table.log, ANYONE)
    return [line for entry in seen.between(0, seen.head) for line in entry.told]


def test_a_lent_die_saves_an_ally_from_being_overwhelmed():
    table = fighting(LEND)
    table.refuse("Ann: lend 5 to Bo", "not-offered")
    table.play("Wolf: challenge Bo with 6 5")
    assert offered(table, "lend") == ["Ann: lend 5 to Bo", "Ann: lend 3 to Bo"]
    table.refuse("Ann: lend 6 to Bo", "not-offered")
    table.refuse("Ann: lend 5 to Wolf", "not-offered")
    assert notes(table, "Ann: lend 5 to Bo") == [
        "Hand over a die.",
        "Then: “Ann lent Bo a die. Ann lost 5. Bo gained 5.”",
    ]
    assert fired(table, "Ann: lend 5 to Bo") == ("lend",)
    table.play("Ann: lend 5 to Bo")
    assert (table.of("Ann", "active", "lent"), table.of("Bo", "active")) == (([3, 3], 1), [5, 4, 2])
    table.refuse("Ann: lend 3 to Bo", "not-offered")
    # 5 + 4 + 2 matches the 11 with one die more than the Challenge.
    assert table.play("Bo: answer 5 4 2").of("Bo", "pain") == 1
    assert replayed(table.log).state == table.state
    assert table.play("GM: undo 2").of("Ann", "active", "lent") == ([5, 3, 3], 0)


def test_loans_come_back_with_the_next_conflict_and_follow_the_option():
    table = fighting(LEND, loans=2).play("Wolf: challenge Bo with 6 5")
    table.play("Ann: lend 3 to Bo", "Ann: lend 3 to Bo", "Bo: answer 4 3 3 2", "GM: end")
    assert table.play("Bo: shed cool").of("Ann", "lent") == 2
    assert table.play(OPENING[0]).of("Ann", "lent") == 0


class Armoured:
    armour: int = sheet_key(0, Number(0, 5), "Stops Pain, and wears out.")


@on("pain_taken")
def armour_wears(play, pain):
    me = play.state.sheet(pain.who)
    if stopped := min(me.armour, pain.amount):
        pain.amount -= stopped
        change(
            play, me.id, f"{me.name} has {me.armour - stopped} armour.", armour=me.armour - stopped
        )


def test_a_changed_figure_is_in_the_move_and_in_both_previews():
    table = fighting(varied(character=Armoured, hooks=[armour_wears]))
    assert notes(table, "Wolf: challenge Ann with 6")[0].endswith("2 dice, for 1 Pain.")
    table.play("GM: set Ann armour 2")
    assert notes(table, "Wolf: challenge Ann with 6")[0].endswith("2 dice, for no Pain.")
    table.play("Wolf: challenge Ann with 6")
    assert notes(table, "Ann: answer 3 3") == [
        "3 + 3 matches the 6, and costs no Pain.",
        "Then: “Ann has 1 armour.”",
    ]
    assert fired(table, "Ann: answer 3 3") == ("armour wears",)
    assert table.play("Ann: answer 3 3").of("Ann", "pain", "armour") == (0, 1)
    table.play("GM: undo", "GM: set Ann armour 0")
    assert fired(table, "Ann: answer 3 3") == ()


def test_players_are_told_no_veiled_field_unless_it_is_public():
    for public, left in {(): "some", ("armour",): "2"}.items():
        table = fighting(varied(character=Armoured, hooks=[armour_wears], public=public))
        table.play("GM: set Wolf armour 3", "Wolf: pass", "Ann: challenge Wolf with 5")
        table.play("Wolf: answer 5 2")
        assert told_to_players(table)[-1] == f"Wolf has {left} armour."
        wolf = AudienceView(table.game, table.game.view(table.state, ANYONE)).sheets[-1]
        assert [each.value for each in wolf.ledger] == (["2"] if public else [])


class Omens:
    omens = 0
    marked: Id | None = None


@on("challenge_made")
def omens_gather(play, bid):
    omens = play.state.omens + 1
    play.set(f"Omens: {omens}.", omens=omens, marked=bid.target)


@pytest.mark.parametrize("public", [(), ("omens", "marked")])
def test_state_is_stored_and_set_and_is_private_unless_declared(public):
    table = fighting(varied(state=Omens, hooks=[omens_gather], public=public))
    table.play("GM: set omens 7", "Wolf: challenge Bo with 2")
    assert (table.json["omens"], table.json["marked"]) == (8, "Bo")
    assert replayed(table.log).state == table.state
    assert pickle.loads(pickle.dumps(table.state)) == table.state
    seen = table.game.view(table.state, ANYONE)
    pools = [(each.label, each.value) for each in AudienceView(table.game, seen).board.pools]
    assert pools == ([("Omens", "8"), ("Marked", "Bo")] if public else [])
    assert ("omens" in table.game.as_json(seen)) == bool(public)
    told = [line for line in told_to_players(table) if "mens" in line]
    assert told == (["The GM set the omens to: 7", "Omens: 8."] if public else ["Omens: some."])


class Kegs:
    keg: tuple[int, ...] = ()
    spare_keg: tuple[int, ...] = ()
    fuse_length: int = 0


class Feuding:
    rival: Id | None = None


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("keg 3", "Only the rules can change “keg”"),
        ("keg 3 4 5", "Only the rules can change “keg”"),
        ("spare keg 3", "Only the rules can change “spare-keg”"),
        ("Ann rival Bo", "Only the rules can change “rival”"),
        ("Ann {rival: Bo}", "Only the rules can change “rival”"),
        ("Ann fuse-length 3", "belongs to the table. Write that as “GM: set fuse length VALUE”"),
        ("fuse length", "belongs to the table"),
        ("kge 3", "There is no field “kge”"),
        ("Ann pian", "There is no field “pian”"),
        ("pain 3", "Write that as “GM: set X FIELD VALUE”"),
    ],
)
def test_a_field_that_cannot_be_set_so_is_refused_for_the_right_reason(words, why):
    table = seated(varied(varied(state=Kegs), character=Feuding))
    with pytest.raises(Refusal, match=why):
        table.play(f"GM: set {words}")


def test_an_export_opens_with_what_its_seat_knew(monkeypatch):
    played = varied(state=Omens, character=Armoured, hooks=[omens_gather], public=["marked"])
    monkeypatch.setattr("fracas.plugins.load", lambda name: played)
    table = fighting(played).play("GM: set Wolf armour 3", "GM: set Bo armour 2")
    table.play("Wolf: challenge Bo with 2")
    assert read_export(write_export(table.log, {}, {})).log.state == table.state
    seen = read_export(write_export(SeenLog(table.log, ANYONE), {})).log
    assert [each.armour for each in seen.state.cast] == [0, 2, 0]
    assert (seen.state.omens, seen.state.marked) == (0, 1)


def test_a_players_export_lacks_what_a_private_field_once_held():
    hooks = [
        on("challenge_made")(lambda play, bid: play.set(omens=4321)),
        on("challenge_answered")(lambda play, answer: play.set(omens=0)),
    ]
    table = fighting(varied(state=Omens, hooks=hooks), foe_sheets="open")
    table.play("Wolf: challenge Bo with 2", "Bo: answer 2")
    assert b"4321" in write_export(table.log, {})
    assert b"4321" not in write_export(SeenLog(table.log, ANYONE), {})


def test_check_finds_a_private_field_that_a_players_card_needs():
    @verb("pray", "Spend an omen.", when="anytime")
    def pray(play, who):
        if not play.state.omens:
            raise Refusal("no-omens", "There are none.")
        play.set(omens=0)

    with pytest.raises(CheckFailed, match="depends on `omens`, so put it in `public`"):
        play_at_random(varied(state=Omens, hooks=[omens_gather], verbs=[pray]), 1)


def test_a_verb_that_is_not_listed_is_pointed_out(tmp_path, capsys):
    code = (ROOT / "examples" / "lend_a_die.py").read_text(encoding="utf-8")
    (file := tmp_path / "slip.py").write_text(code.replace("[lend]", "[]"), encoding="utf-8")
    load_game(str(file))
    assert "“lend” does nothing, since it is not in `verbs`" in capsys.readouterr().err


def test_a_preview_says_only_what_holds_however_a_rules_dice_fall():
    @on("pain_taken")
    def shrug(play, pain):
        if play.roll(1, 6, "shrugging") == (4,):
            pain.amount = 0

    table = fighting(varied(hooks=[shrug])).play("Wolf: challenge Ann with 6")
    assert notes(table, "Ann: answer 3 3") == ["The dice decide the rest."]
    assert notes(table, "Ann: answer 5 3 rolled 4") == ["The dice decide the rest."]
    assert table.play("Ann: answer 3 3 rolled 4").of("Ann", "pain") == 0


def test_dice_explode_and_the_outnumbered_roll_more():
    @on("dice_rolled")
    def explode(play, roll):
        more = roll.dice
        while more := play.roll(more.count(6), 6, "sixes"):
            roll.dice += more

    @on("dice_counted")
    def outnumbered(play, dice):
        dice.count += len(play.state.opponents(dice.who)) > 1

    table = seated(varied(hooks=[explode, outnumbered])).play(OPENING[0])
    assert notes(table, "Wolf: bring Teeth")[0] == "You will roll 4 dice."
    table.play("Wolf: bring Teeth rolled 6 1 1 1 6 2")
    assert table.of("Wolf", "active") == [6, 6, 2, 1, 1, 1]


def test_the_card_follows_what_an_answer_needs():
    @on("answer_needed")
    def harder(play, needed):
        needed.total += 3

    table = fighting(varied(hooks=[harder])).play("Wolf: challenge Bo with 2")
    assert table.game.prompt(table.state, 1).text == "Answer the 5."
    assert offered(table, "answer") == ["Bo: answer 4 2"]
    table.refuse("Bo: answer 4", "answer-too-low")


def test_what_a_hook_does_as_a_turn_begins_is_settled():
    @on("turn_begins")
    def tire(play, turn):
        play.take_dice(turn.who, play.state.active(turn.who)[:2])

    @on("round_begins")
    def count(play, moment):
        play.set(omens=play.state.omens + 1)

    table = fighting(varied(state=Omens, hooks=[tire, count])).play("Wolf: pass", "Ann: pass")
    # Bo's two dice went, and so he is out; then the Wolf's last one does.
    assert (table.json["winners"], table.state.omens) == (["Ann", "Bo"], 2)


def test_verbs_may_use_a_turn_and_take_over_or_drop_a_challenge():
    @verb("mend", "", when="turn")
    def mend(play, who):
        play.hit(who, "cool")
        play.heal(who, "blood")
        play.end_turn()

    @verb("shield", "", when="anytime")
    def shield(play, who):
        play.redirect_challenge(who)

    @verb("duck", "", when="answer")
    def duck(play, who):
        play.drop_challenge()

    table = fighting(varied(verbs=[mend, shield, duck])).play("GM: set Ann blood 1")
    assert offered(table, "shield") == []
    assert table.play("Wolf: challenge Bo with 6", "Ann: shield").waiting == {"Ann": "answer"}
    assert (table.play("Ann: duck").waiting, table.of("Wolf", "active")) == (
        {"Ann": "turn"},
        [5, 2],
    )
    assert table.play("Ann: mend").last.told[0] == "Ann ended up Upset: Cool 2 of 3."
    assert (table.of("Ann", "blood"), table.waiting) == (2, {"Bo": "turn"})
    assert replayed(table.log).state == table.state


def test_cards_follow_the_size_of_a_challenge_and_what_is_shed():
    hooks = [
        on("challenge_sized")(lambda play, size: setattr(size, "most", 3)),
        on("pain_shed")(lambda play, shed: setattr(shed, "amount", 5)),
        on("harm_dealt")(lambda play, harm: setattr(harm, "amount", 2)),
    ]
    table = fighting(varied(hooks=hooks)).play("GM: set Wolf pain 6")
    assert offered(table, "challenge")[-1] == "Wolf: challenge Bo with 6 5 2"
    assert notes(table, "Wolf: shed cool") == [
        "Sheds 5 Pain, leaving 1.",
        "Wolf’s Cool falls to 1.",
    ]
    assert table.play("Wolf: shed cool").of("Wolf", "pain", "cool") == (1, 1)
    assert table.play("Wolf: challenge Bo with 6 5 2").waiting == {"Bo": "answer"}


def test_a_hook_does_not_set_itself_off():
    @on("pain_taken")
    def shared(play, pain):
        for ally in play.state.allies(pain.who):
            play.give_pain(ally, 1)

    table = fighting(varied(hooks=[shared])).play("Wolf: challenge Ann with 6", "Ann: answer 3 3")
    assert (table.of("Ann", "pain"), table.of("Bo", "pain")) == (1, 1)


def test_offers_are_found_by_trying_the_verb():
    @verb("goad {foe} by {amount}", "Goad.", when="turn", foe=SOMEONE, amount=Number(1, 3))
    def goad(play, who, foe, amount):
        if foe not in play.state.opponents(who) or amount > len(play.state.active(foe)):
            raise Refusal("no", "No.")
        play.give_pain(foe, amount)

    table = fighting(varied(verbs=[goad]))
    labels = [each.label for each in table.game.prompt(table.state, 2).offers]
    assert labels[-2:] == ["Goad: Ann", "Goad: Bo"]
    each = [("Ann", 1), ("Ann", 2), ("Ann", 3), ("Bo", 1), ("Bo", 2)]
    assert offered(table, "goad") == [f"Wolf: goad {foe} by {amount}" for foe, amount in each]


def test_a_variant_of_a_variant_has_both_sets_of_rules():
    class Rules:
        max_challenge_dice = 1
        toll: int = option(1, Number(), "The Pain of a loan.")

    def costly(usual, play, who, die, ally):
        usual(play, who, die, ally)
        play.give_pain(who, play.state.options.toll)

    both = varied(
        LEND, options=Rules, character=Armoured, hooks=[armour_wears], verbs={"lend": costly}
    )
    assert [each.name for each in both.changes.rules] == ["lend", "lend 2", "armour wears"]
    assert (both.changes.options, both.changes.defaults) == (
        ("loans", "toll"),
        ("max-challenge-dice",),
    )
    table = fighting(both, toll=2).play("GM: set Ann armour 1")
    table.refuse("Wolf: challenge Bo with 6 5", "challenge-too-big")
    table.play("Wolf: challenge Bo with 6", "Ann: lend 5 to Bo")
    assert table.of("Ann", "pain", "armour", "lent") == (1, 0, 1)
    assert replayed(table.log).state == table.state
    table = fighting(both, toll=0).play("Wolf: challenge Bo with 6")
    assert fired(table, "Ann: lend 5 to Bo") == ("lend",)


def test_a_plug_in_declares_moments_and_its_variant_adds_an_event():
    scored = Moment("scored", "A die is scored.", figures={"points": "its worth"})

    @dataclass(frozen=True)
    class Tally(State):
        points: int = 0

    @verb("score", "Roll.", by="gm")
    def score(play, gm):
        points = scored(play, points=sum(play.roll(1, 6, "points"))).points
        play.set(points=play.state.points + points)

    @dataclass(frozen=True)
    class Cheered(Event):
        def tell(self, state):
            return "Hurrah."

    @on("scored")
    def double(play, die):
        die.points *= 2
        play.emit(Cheered())

    base = game(
        *("tally", "Tally", "Score."),
        state=Tally,
        verbs=[score],
        waits={},
        awaited=lambda state: {},
        offers=lambda state, who, choice: [Offer(score, "Score")] if who == GM else [],
        winners=lambda state: None,
        moments=[scored],
    )
    doubled = varied(base, hooks=[double], events={"cheered/1": Cheered})
    for played, points, told in [(base, 4, []), (doubled, 8, ["Hurrah."])]:
        table = Playthrough(Scenario(played, characters=({"name": "Ann"},)))
        table.play("GM: score rolled 4")
        assert (replayed(table.log).state.points, table.last.told) == (points, told)


@pytest.mark.parametrize(
    ("act", "told"),
    [
        (lambda play, pain: pain.total, "has no “total”. It has “who”, “by” and “amount”"),
        (lambda play, pain: setattr(pain, "who", 1), "may change “amount”, and not “who”"),
        (lambda play, pain: setattr(pain, "amount", 0.5), "“amount” must stay int"),
        (lambda play, pain: pain.amount - 1, "returns a value, which is not used. Assign to"),
        (lambda play, pain: play.state.sheet(0).hp, "Character has no “hp”. It has: .*breath"),
        (
            lambda play, pain: play.state.conflict.hand,
            "Conflict has no “hand”. Did you mean “hands”",
        ),
        (lambda play, pain: play.state.options.cap, "has no “cap”. It has: .*max_challenge_dice"),
        (lambda play, pain: play.cure(0), "Play has no “cure”. It has: .*give_pain"),
        (lambda play, pain: change(play, 0, active=()), "no “active”. It has: .*pain.*armour"),
        (lambda play, pain: change(play, 0, armour=1.5), "“armour” is declared as int"),
        (lambda play, pain: play.state.but(omen=1), "State has no “omen”. It has: .*conflict"),
        (lambda play, pain: play.set(omen=1), "State has no “omen”. It has: conflict"),
    ],
)
def test_a_wrong_name_lists_the_right_ones(act, told):
    table = fighting(varied(character=Armoured, hooks=[on("pain_taken")(act)]))
    with pytest.raises((AttributeError, TypeError), match=told):
        table.play("Wolf: challenge Ann with 6", "Ann: answer 3 3")


def does_nothing(play, who, dice=None):
    """For a verb or a hook that is only declared."""


@pytest.mark.parametrize(
    ("parts", "told"),
    [
        ({"hooks": [on("pain")(does_nothing)]}, "no moment “pain”. It has: .*pain_taken"),
        ({"hooks": [does_nothing]}, "is in `hooks`, so it needs @on"),
        ({"verbs": [does_nothing]}, "is in `verbs`, so it needs @verb"),
        ({"verbs": [verb("nap", "", when="nite")(does_nothing)]}, "may be: bring, turn"),
        ({"verbs": [verb("pass", "")(does_nothing)]}, "has the verb “pass” already"),
        ({"verbs": [verb("burn {dice}", "", dice=Held(6))(does_nothing)]}, "needs `@….offered`"),
        ({"character": type("S", (), {"pain": 1})}, "has “pain” already"),
        ({"character": type("S", (), {"kit": []})}, "“kit” needs a default"),
        ({"character": type("S", (), {"kit": ()})}, "“kit” needs a type"),
        ({"character": type("S", (), {"n": resetting(0, "dawn")})}, "no moment “dawn”"),
        ({"options": type("R", (), {"dice": 8})}, "needs option.* It has: .*die"),
        ({"public": ["omens"]}, "no field of the variant’s"),
    ],
)
def test_a_slip_in_a_declaration_is_named_as_it_loads(parts, told):
    with pytest.raises((LookupError, TypeError, ValueError), match=told):
        varied(**parts)


class Spiteful:
    grudge: int = sheet_key(0, Number(0, 5), "Spite.")
    mood: str = sheet_key("calm", Word(("calm", "sour")), "Temper.")


def test_a_variants_keys_keep_their_bounds():
    @verb("brood {more}", "", when="anytime", more=Number(-9, 9))
    def brood(play, who, more):
        change(play, who, grudge=play.state.sheet(who).grudge + more)
        play.set(grudge=play.state.grudge + more)

    @verb("rage", "", when="anytime")
    def rage(play, who):
        change(play, who, mood="wild")

    table = seated(varied(character=Spiteful, state=Spiteful, verbs=[brood]))
    for by, now in ((4, 4), (4, 5), (-9, 0)):
        table.play(f"Ann: brood {by}")
        assert table.state.sheet(0).grudge == table.state.grudge == now
    with pytest.raises(ValueError, match=r"“mood” cannot be 'wild'.*Expected calm or sour"):
        seated(varied(character=Spiteful, verbs=[rage])).play("Ann: rage")


def test_a_whole_games_key_may_fall_below_what_people_can_type():
    standoff = run_path(ROOT / "examples/standoff/standoff/__init__.py")["GAME"]
    for played in (standoff, varied(standoff, character=Spiteful)):
        state = Scenario(played, characters=({"name": "A"},)).opening().state
        change(play := played.play(played, state, None), 0, grit=0)
        assert play.state.sheet(0).grit == 0


@pytest.mark.parametrize("softens", [False, True])
def test_a_hook_is_told_after_the_pain_that_caused_it_unless_it_changes_that(softens):
    @on("pain_taken")
    def resents(play, pain):
        pain.amount += softens
        change(play, pain.who, "She resented it.", grudge=3)
        play.tell("It showed.")

    table = fighting(varied(character=Spiteful, hooks=[resents]))
    table.play("Wolf: challenge Ann with 6")
    assert "Then: “She resented it. It showed.”" in notes(table, "Ann: answer 3 3")
    table.play("Ann: answer 3 3")
    told = " ".join(map(str, told_to_players(table)))
    assert (told.index("She resented it.") < told.index("Pain")) == softens
    assert told.count("resented") == told.count("It showed.") == 1
    assert (table.state.sheet(0).grudge, table.state.sheet(0).pain) == (3, 1 + softens)


def test_words_that_wait_for_a_step_that_never_comes_are_still_told():
    hooks = [
        on("pain_taken")(lambda play, pain: play.tell("A wince.")),
        on("pain_taken")(lambda play, pain: setattr(pain, "amount", 0)),
    ]
    ache = verb("ache", "", when="anytime")(lambda play, who: play.give_pain(who, 1))
    table = seated(varied(hooks=hooks, verbs=[ache])).play("Ann: ache")
    assert "A wince." in str(told_to_players(table)[-1])
