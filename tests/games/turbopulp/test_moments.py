"""A variant's code runs where the rulebook's step is, and previews and cards follow it."""

import re
from collections import Counter
from fractions import Fraction
from itertools import count, product

import pytest

from fracas.authoring import Refusal, change, on, variant, verb
from fracas.engine.model.dice import DiceNeeded, TypedDice
from fracas.engine.model.enumeration import trying_at_most
from fracas.engine.model.ids import ANYONE
from fracas.engine.model.previews import preview
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.rules.model.hero_events import Died, StressTaken, WentOut
from fracas.games.turbopulp.rules.model.state import OUTCOMES
from fracas.games.turbopulp.rules.model.wording import percent
from tests.games.turbopulp.positions import (
    FIVE,
    FOUR,
    MISS,
    STRONG,
    WEAK,
    crew,
    fight,
    harmed,
    result,
    sheet,
    story,
)
from tests.support import replayed

ANN, BOB, BRUTE = range(3)
_NUMBERS = count()


def with_hooks(*hooks, **more):
    return variant(GAME, f"tried-{next(_NUMBERS)}", "Tried", "An idea.", hooks=hooks, **more)


def setting(moment, **figures):
    """A hook that sets figures."""

    @on(moment)
    def sets(play, reached):
        for name, value in figures.items():
            setattr(reached, name, value)

    return sets


def doing(moment, act):
    @on(moment)
    def does(play, reached):
        act(play, reached)

    return does


def test_every_moment_comes_in_the_order_of_the_rulebook():
    seen = []
    watching = [doing(name, lambda *_, name=name: seen.append(name)) for name in GAME.moments]
    ann = {"conditions": FOUR, "traits": ["Bold"], "stress": 3}
    game, reached = crew(game=with_hooks(*watching), ann=ann, stress=True), set()

    def moments_of(line):
        seen.clear()
        game.game.decide(game.state, game.read(line), TypedDice(()))
        found = " ".join(seen)
        reached.update(seen)
        game.play(line)
        return found

    rolling = "roll_made dice_rolled roll_read"
    assert moments_of("GM: threat Iron Brute") == "conflict_begins obstacle_enters"
    assert moments_of(f"Bob: test Daring {WEAK}") == f"{rolling} roll_stands"
    assert moments_of(f"Ann: roll Daring {MISS}") == rolling
    assert moments_of("Ann: use Bold") == (
        "trait_used roll_stands harm_suffered obstacle_overcome "
        "damage_worked_out stress_taken harm_suffered blow_lands"
    )
    assert moments_of("Ann: mark maimed") == "condition_marked doom_falls conflict_ends"
    assert moments_of("GM: scene") == "scene_begins hero_recovers hero_recovers"
    assert moments_of("Ann: clear maimed") == "condition_cleared"
    assert moments_of("Ann: rest") == "hero_rests"
    assert moments_of("GM: chapter").startswith("pool_filled chapter_begins scene_begins")
    assert reached == set(GAME.moments)


@on("condition_marked")
def hurt_strips_armour(play, mark):
    if mark.condition == "hurt":
        change(play, mark.who, "The armour came off.", armour=0)


def test_hurt_strips_armour():
    game = harmed(game=with_hooks(hurt_strips_armour), ann={"armour": 2}, stress=True)
    assert "The armour came off." in game.notes("Ann: mark hurt")[-1]
    assert "armour" not in " ".join(game.notes("Ann: mark maimed"))
    assert sheet(game.play("Ann: mark maimed", "GM: harm Ann")).armour == 2
    assert sheet(game.play("Ann: mark hurt")).armour == 0
    assert game.play(f"Ann: roll Daring {WEAK}").of("Ann", "stress") == 1


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (lambda play: play.give_harm(ANN), "suffered Harm"),
        (lambda play: play.give_stress(ANN, 4), "took 4 Stress"),
        (lambda play: play.mark_condition(ANN, "concession"), "suffered Harm"),
    ],
)
def test_harm_that_a_mark_brings_is_told_after_the_doom_that_makes_it_fatal(harm, told):
    hook = doing("condition_marked", lambda play, _: harm(play))
    game = harmed(game=with_hooks(hook), ann={"conditions": FOUR}, stress=True, scars=False)
    said = story(game.play("Ann: mark maimed"))
    assert said.index("marked Maimed") < said.index("Doomed") < said.index(told)
    assert sheet(game).dead


def test_a_mark_that_a_hook_clears_at_once_brings_no_doom():
    hook = doing("condition_marked", lambda play, mark: play.clear_condition(ANN, mark.condition))
    game = harmed(game=with_hooks(hook), ann={"conditions": FOUR})
    assert not sheet(game.play("Ann: mark maimed")).doomed


def test_a_roll_says_what_marking_its_condition_may_bring():
    def spreads(play, mark):
        if mark.condition == "hurt":
            play.tell("The wound spread.")

    notes = fight(game=with_hooks(doing("condition_marked", spreads))).notes("Bob: roll Daring")
    weak = next(note for note in notes if note.startswith("Weak Hit"))
    assert weak.endswith("you mark a Condition. Marking Hurt may bring: “The wound spread.”")
    assert "spread" not in notes[0]


def test_a_new_verb_can_make_the_usual_roll():
    @verb("lunge", "Roll Daring at +1.")
    def lunge(play, who):
        play.make_roll(who, "Daring", 1)

    game = with_hooks(verbs=[lunge])
    new, usual = (fight(game=game).play(f"Bob: {m} {WEAK}") for m in ("lunge", "roll Daring +1"))
    assert new.state.last_roll and new.state == usual.state
    new, usual = (fight(game=game).notes(f"Bob: {m}") for m in ("lunge", "roll Daring +1"))
    assert len(new) == 3 and new[1:] == usual[1:]
    assert new[0] == f"Roll Daring at +1: {usual[0].partition('): ')[2]}"


def test_a_new_verb_that_only_may_roll_is_previewed_by_its_help():
    @verb("dither", "Roll Daring, on a 6.")
    def dither(play, who):
        if play.roll(1, 6, "dithering") == (6,):
            play.make_roll(who, "Daring")
        else:
            play.tell("Nothing.")

    notes = fight(game=with_hooks(verbs=[dither])).notes("Bob: dither")
    assert notes == ["Roll Daring, on a 6.", "The dice decide the rest."]


def test_waiting_harm_can_be_spared():
    @verb("shrug", "Mark nothing.", when="mark")
    def shrug(play, who):
        change(play, who, "It was nothing.", to_mark=0)

    game = harmed(game=with_hooks(verbs=[shrug])).play("Ann: shrug")
    assert not GAME.awaited(game.state) and not sheet(game).conditions


def test_a_sentences_dice_are_the_games_own_unless_it_says():
    def tells(play, _):
        play.tell("Omen:", [3])
        play.tell("Omen:", [3], sides=6)
        play.tell("Omen:", [17])

    game = with_hooks(doing("roll_made", tells))
    state = fight(game=game).state
    play = game.decide(state, game.read(state, f"Bob: test Daring {WEAK}"), TypedDice(()))
    assert [event.sides for event in play.events[:3]] == [10, 6, 17]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann: concede"],
        ["GM: harm Ann", "Ann: mark concession"],
        ["GM: harm Ann", "Ann: mark intervention naming Police"],
        ["GM: harm Ann", "Ann: mark sacrifice naming A hat", "GM: approve"],
    ],
)
def test_each_way_to_mark_a_condition_reaches_the_moment_once(lines):
    spends = doing("condition_marked", lambda play, _: change(play, BOB, armour=sheet_of(play) + 1))

    def sheet_of(play):
        return play.state.sheet(BOB).armour

    assert sheet(fight(game=with_hooks(spends)).play(*lines), "Bob").armour == 1


@on("roll_read")
def doubles_are_strong(play, roll):
    if len(set(roll.dice)) == 1:
        roll.outcome = "strong"


@on("dice_rolled")
def keeps_the_lowest_two(play, roll):
    roll.dice = roll.dice[:2]


@on("dice_rolled")
def rolls_the_highest_again(play, roll):
    if roll.dice[-1] > roll.score:
        roll.dice = (*roll.dice[:-1], *play.roll(1, play.state.options.die, "a second try"))


@on("roll_made")
def adds_a_die(play, roll):
    roll.score += play.roll(1, 2, "luck")[0] - 1


@on("roll_made")
def foes_are_harder(play, roll):
    if roll.against is not None:
        roll.score -= 1


@on("damage_worked_out")
def high_dice_hit_hard(play, blow):
    blow.damage += 4 if 4 in play.state.last_roll.dice else 0


@on("stress_taken")
def saving_throw(play, stress):
    if play.roll(1, 3, "a save") == (2,):
        stress.amount = 0


@on("roll_stands")
def ones_backfire(play, roll):
    if roll.dice == (1, 1):
        play.give_harm(roll.who, 2)


IDEAS = {
    "none": [],
    "doubles": [doubles_are_strong],
    "three dice": [setting("roll_made", count=3)],
    "best two of three": [setting("roll_made", count=3), keeps_the_lowest_two],
    "second try": [rolls_the_highest_again],
    "luck die": [adds_a_die],
    "harder foes": [foes_are_harder],
    "high dice": [high_dice_hit_hard],
    "saving throw": [saving_throw],
    "backfire": [ones_backfire],
    "stays in": [setting("roll_stands", out=False)],
    "double harm": [setting("harm_suffered", conditions=2)],
}


def every_throw(game, line, faces=(), chance=Fraction(1)):
    """Each chance and play, found by typing every face that `decide` asks for."""
    try:
        yield chance, game.game.decide(game.state, line._replace(faces=faces), TypedDice(()))
    except DiceNeeded as stop:
        sides, dice = stop.needs["sides"], stop.needs["count"]
        for more in product(map(str, range(1, sides + 1)), repeat=dice):
            yield from every_throw(game, line, faces + more, chance / sides**dice)


def is_deadly(play):
    ann = play.state.characters[ANN]
    return ann.dead or len(ann.conditions) + ann.to_mark > 5


@pytest.mark.parametrize("marked", [[], FOUR, FIVE])
@pytest.mark.parametrize("idea", IDEAS)
def test_previews_and_cards_agree_with_every_throw(idea, marked):
    ann = {"conditions": marked, "stress": 2, "skills": {"Audacity": 3, "Daring": 1}}
    rules = {"stress": True, "die": 4, "doomed_bonus": 0}
    game = fight(game=with_hooks(*IDEAS[idea]), ann=ann, **rules)
    plays = list(every_throw(game, game.read("Ann: roll Daring")))
    chances = Counter()
    for chance, play in plays:
        chances[play.state.last_roll.outcome] += chance
    to_hit = percent(1 - chances["miss"])
    assert game.offer("Ann", "Roll").choices["skill"].notes["Daring"].endswith(to_hit)
    lead, *lines = game.preview("Ann: roll Daring").notes
    assert f": {to_hit} to hit" in lead.text
    for outcome, name in OUTCOMES.items():
        group = [play for _, play in plays if play.state.last_roll.outcome == outcome]
        line = next((each for each in lines if each.text.startswith(name)), None)
        if not line:
            assert outcome == "strong"
            assert all(play.state.characters[ANN] == sheet(game) for play in group)
            continue
        assert line.text.startswith(f"{name} {percent(chances[outcome])}: ")
        taken = [e.amount for play in group for e in play.events if isinstance(e, StressTaken)]
        said = re.search(r"take (no|\d+)(?: to (\d+))? Stress", line.text)
        figures = {int(each.replace("no", "0")) for each in said.groups() if each} if said else None
        assert figures == ({min(taken), max(taken)} if taken else None)
        deaths = list(map(is_deadly, group))
        assert (line.grave, "may die" in line.text) == (any(deaths), len(set(deaths)) == 2)
        if not any(deaths):
            exits = [any(isinstance(e, WentOut | Died) for e in play.events) for play in group]
            assert ("are out" in line.text) >= all(exits)
            assert outcome != "miss" or ("are out" in line.text) == all(exits)


def test_a_changed_score_is_named_in_the_preview_the_card_and_the_story():
    game = fight(game=with_hooks(foes_are_harder))
    assert game.notes("Ann: roll Daring")[0].startswith("Score 4 (Good 5, foes are harder −1): 64%")
    assert game.notes("Ann: roll Daring against Door")[0].startswith("Score 5 (Good): 75%")
    assert game.offer("Ann", "Roll").choices["skill"].notes["Daring"] == "4 · 64%"
    assert game.offer("Ann", "Test").choices["skill"].notes["Daring"] == "5 · 75%"
    assert result(game.play("Ann: roll Daring rolled 4 5")) == (4, "weak")
    assert "score 4 (Good 5, foes are harder −1)" in story(game)


def test_a_trait_die_reads_the_roll_again():
    """Score 5 misses 7 and 9. Reaching the lower is now Strong, which a d6 does on 2 to 6."""
    lower = doing(
        "roll_read",
        lambda play, roll: setattr(
            roll, "outcome", "strong" if roll.score >= roll.dice[0] else "miss"
        ),
    )
    game = fight(game=with_hooks(lower), ann={"traits": ["Bold"]}, trait_bonus="d6")
    game.play("Ann: roll Daring rolled 9 7")
    assert game.notes("Ann: use Bold") == [
        "Spends Bold for this scene to add a d6: 5 in 6 to hit and overcome Iron Brute.",
        "Miss 1 in 6: you mark a Condition and are out.",
    ]
    assert result(game.play("Ann: use Bold rolled 2")) == (7, "strong")


def test_too_many_dice_to_count_are_sampled_and_say_so():
    game = crew(game=with_hooks(setting("roll_made", count=9), keeps_the_lowest_two))
    assert game.offer("Ann", "Test").choices["skill"].notes["Flair"] == "3"
    chance = re.search(r"about (\d+)% to hit", game.notes("Ann: test Flair")[0])
    assert abs(int(chance[1]) - 100 * (1 - 0.7**9)) < 4


def test_each_rule_that_changes_a_score_is_named_as_its_designer_says():
    def adding(amount, name):
        return on("roll_made", name)(lambda play, roll: setattr(roll, "score", roll.score + amount))

    game = fight(game=with_hooks(adding(2, "Swagger"), adding(0, "Idle"), adding(-1, "Fog")))
    assert game.notes("Ann: roll Daring")[0].startswith("Score 6 (Good 5, Swagger +2, Fog −1)")


def test_a_preview_and_a_card_try_few_falls_however_many_dice_a_rule_rolls():
    falls = []

    @on("dice_rolled")
    def rolls_more(play, roll):
        falls.append(play.roll(2, 6, "more"))

    game = fight(game=with_hooks(rolls_more))
    assert game.offer("Ann", "Roll").choices["skill"].notes["Daring"] == "5"
    assert len(falls) <= 60
    assert "about" in game.notes("Ann: roll Daring")[0]
    assert len(falls) <= 60 + 2 * (500 + 130) + 32


def test_a_ceiling_on_the_falls_lasts_only_for_its_block():
    game = crew(game=with_hooks(doubles_are_strong))
    with trying_at_most(6):
        assert "about" in game.notes("Ann: test Daring")[0]
    # Three throws in four hit, and so do the five doubles above the score.
    assert game.notes("Ann: test Daring")[0] == "Score 5 (Good): 80% to hit."


def test_a_skill_that_a_hook_refuses_leaves_the_card():
    @on("roll_made")
    def only_flair_in_a_fight(play, roll):
        if roll.harmful and (roll.skill != "Flair" or roll.who == BOB):
            raise Refusal("no", "Not that.")

    game = fight(game=with_hooks(only_flair_in_a_fight))
    assert game.offer("Ann", "Roll").choices["skill"].options == ["Flair"]
    assert [each.label for each in game.prompt("Bob").offers if "Roll" in each.label] == []
    game.refuse("Ann: roll Daring", "no")


def test_a_strong_hit_can_deal_more():
    @on("roll_stands")
    def decisive(play, roll):
        if roll.outcome == "strong":
            roll.dealt = 2

    game = fight(game=with_hooks(decisive), brute={"withstands": 2})
    assert game.notes("Ann: roll Daring")[:2] == [
        "Score 5 (Good): 75% to hit; if Strong, overcome Iron Brute.",
        "Weak Hit 50%: you give Iron Brute a Condition, and mark a Condition.",
    ]
    assert game.play(f"Ann: roll Daring {STRONG}").json["obstacles"] == ["Door"]


def test_a_preview_tells_players_nothing_of_a_veiled_foe():
    gloats = doing("obstacle_overcome", lambda play, _: play.tell("It fell."))
    varied, seen = with_hooks(gloats, high_dice_hit_hard), []
    for brute in ({}, {"withstands": 3, "weapon": 7}):
        game = fight(game=varied, brute=brute, stress=True)
        move, state = game.read("Ann: roll Daring"), varied.view(game.state, ANYONE)
        seen.append(preview(varied, state, move, sender=ANYONE).notes)
    assert seen[0] == seen[1]
    assert "unknown Stress" in seen[0][1].text
    assert not any("It fell" in note.text for note in seen[0])


@pytest.mark.parametrize(
    ("hook", "line", "said", "key", "value"),
    [
        (setting("stress_taken", amount=1), "GM: stress Ann 9", "have 3 of 3 Stress", "stress", 3),
        (setting("hero_rests", relief=1), "Ann: rest", "have 1 Stress left", "stress", 1),
        (setting("harm_suffered", conditions=2), "GM: harm Ann", "2 Conditions", "to_mark", 2),
        (setting("harm_suffered", conditions=0), "GM: harm Ann", "no Harm", "to_mark", 0),
        (setting("hero_recovers", conditions=1), "GM: scene", "Ann will clear", "to_clear", 1),
    ],
)
def test_a_changed_figure_is_previewed(hook, line, said, key, value):
    game = crew(game=with_hooks(hook), ann={"stress": 2, "conditions": ["hurt"]}, stress=True)
    assert said in " ".join(game.notes(line))
    assert getattr(sheet(game.play(line)), key) == value


def test_the_pool_follows_its_figure_from_the_first_chapter():
    game = crew(game=with_hooks(setting("pool_filled", threat=3)))
    assert game.json["threat"] == 3
    assert game.notes("GM: chapter")[-1] == "The pool will hold 3 Threat."


def test_what_a_hook_does_late_in_a_move_is_still_settled():
    """Bob is Doomed as the move is settled. That Harms Ann, who was settled before him."""
    spreads = doing("doom_falls", lambda play, doom: doom.who == BOB and play.give_harm(ANN))
    game = fight(game=with_hooks(spreads), ann={"conditions": FIVE}, bob={"conditions": FOUR})
    game.play("GM: harm Bob")
    assert "This kills Ann." in " ".join(game.notes("Bob: mark maimed"))
    assert game.play("Bob: mark maimed").of("Ann", "status") == "dead"


def test_the_actions_keep_the_rules():
    def acts(play, _):
        play.mark_condition(ANN, "Maimed")
        play.mark_condition(ANN, "maimed")  # it is marked already, so this is Harm
        play.mark_condition(ANN, "exile")
        play.clear_condition(BOB, "hurt")
        play.give_stress(BOB, 5)
        play.put_out(BOB)
        play.add_threat(-99)

    varied = with_hooks(doing("conflict_begins", acts))
    game = crew(game=varied, bob={"conditions": ["hurt"]}, stress=True).play("GM: threat Door")
    assert (sheet(game).conditions, sheet(game).to_mark) == (("maimed", "exile"), 1)
    assert game.of("Bob", "conditions", "stress") == ([], 1)
    assert (game.json["out"], game.json["threat"]) == (["Bob"], 0)
    assert game.waiting == {"Ann": "mark", "Bob": "mark"}
    assert replayed(game.log).state == game.state


def test_a_copy_of_a_foe_keeps_a_variants_fields_when_it_is_stored():
    game = fight(game=with_hooks(character=type("Sheet", (), {"fury": 0})))
    game.play("GM: set Iron Brute fury 2", "GM: threat Iron Brute")
    assert replayed(game.log).state.characters[-1].fury == 2


def conditions(given, of=GAME):
    rules = type("Rules", (), {"new_conditions": given})
    return variant(of, f"tried-{next(_NUMBERS)}", "Tried", "An idea.", options=rules)


def test_new_conditions_add_up_and_a_table_may_give_one_a_modifier():
    varied = conditions({"Dazed": "Reel."}, of=conditions({"Soaked": "Drip."}))
    options = crew(game=varied, extra_conditions="Shaken, Dazed -1").state.options
    assert options.conditions[6:] == ("soaked", "dazed", "shaken")
    assert options.effect("dazed") == "−1 on all rolls. Reel."


@pytest.mark.parametrize(
    ("given", "why"),
    [(["Dazed"], "words for each"), ({"Hurt": "Ow."}, "already"), ({"On fire": "Ow."}, "one word")],
)
def test_new_conditions_that_will_not_do(given, why):
    with pytest.raises((TypeError, ValueError), match=why):
        conditions(given)


@pytest.mark.parametrize(
    ("hook", "why"),
    [
        (setting("roll_read", outcome="critical"), "“strong”, “weak” or “miss”"),
        (setting("dice_rolled", dice=()), "at least one die"),
        (doing("roll_stands", lambda play, _: play.mark_condition(ANN, "Sad")), "hurt, maimed"),
    ],
)
def test_a_slip_in_a_hook_says_what_would_do(hook, why):
    with pytest.raises((ValueError, LookupError), match=why):
        fight(game=with_hooks(hook)).play(f"Ann: roll Daring {STRONG}")
