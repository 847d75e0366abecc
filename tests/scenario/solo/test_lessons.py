"""Every bundled lesson can be finished, and a faulty one says what is wrong with it."""

import re
from random import Random

import pytest

from fracas.engine.model.dice import RandomDice
from fracas.engine.model.refusal import Refusal
from fracas.plugins import games
from fracas.scenario.bundled import lessons
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import parse_scenario
from fracas.scenario.solo.lessons import is_bare_verb, learners_move
from fracas.scenario.solo.starting import guide_of, start_alone
from tests.support import ROOT

EVERY = [lesson for game in games().values() for lesson in lessons(game)]
DICE = RandomDice(Random(1))

LESSON = """\
game: turbopulp
characters:
  - {name: Mara, skills: {Ferocity: Great}}
script: |
  GM: threat Guard
lesson:
  aim: Floor him
  steps:
    - coach: Roll Ferocity.
      right: roll Ferocity rolled 5 3
      wrong:
        roll Daring: Too low.
      reply: |
        GM: scene
"""


class Learner:
    def __init__(self, scenario):
        self.log = start_alone(scenario, DICE).log
        self.guide = guide_of(self.log[0])

    def make(self, move):
        """As a card sends it: without faces."""
        step = self.guide.propose(self.log, move._replace(faces=None), DICE)
        step = step._replace(entry=step.entry.but(role="player"))
        while step:
            self.log.append(step.entry, step.state)
            step = self.guide.scripted(self.log, DICE)
        return self.guide.coaching(self.log)

    def type(self, line):
        return self.make(learners_move(self.log.game, self.log.state, line))

    def offered(self):
        game, state = self.log.game, self.log.state
        for offer in game.prompt(state, who := game.due(state)[0]).offers:
            yield from (move for move in offer.moves(who) if not move.arguments.get("modifier"))


@pytest.mark.parametrize("game", ["ill-harvest", "turbopulp"])
def test_each_game_has_six_lessons(game):
    assert len({lesson.title for lesson in lessons(games()[game])}) == 6


@pytest.mark.parametrize("scenario", EVERY, ids=lambda each: each.title)
def test_each_named_mistake_is_explained_and_the_right_moves_finish(scenario):
    learner = Learner(scenario)
    for task in scenario.solo.steps:
        for line, why in task.wrong.items():
            if is_bare_verb(scenario.game, line.text):
                said = learner.make(next(m for m in learner.offered() if m.verb.word == line.text))
            else:
                said = learner.type(line.text)
            assert (said.stage, said.text) == ("retry", why)
            assert learner.type("undo").text == task.coach
        said = learner.type(task.right[-1].text)
    assert (said.stage, said.text) == ("learnt", scenario.solo.success)


@pytest.mark.parametrize("scenario", EVERY, ids=lambda each: each.title)
def test_every_offered_move_is_right_or_has_a_reason(scenario):
    learner, mistakes = Learner(scenario), 0
    for task in scenario.solo.steps:
        for move in list(learner.offered()):
            if (said := learner.make(move)).stage == "retry":
                assert said.text in [task.otherwise, *task.wrong.values()], move
                mistakes += 1
            learner.type("undo")
        learner.type(task.right[0].text)
    assert mistakes


def test_a_move_is_right_however_it_is_spelled():
    assert (
        Learner(parse_scenario(LESSON.encode())).type("roll fer +0 against Guard").stage == "learnt"
    )


def test_a_reply_may_show_a_page_that_the_script_wrote():
    text = LESSON.replace("  GM: threat", "  GM: note Orders privately -- Hold.\n  GM: threat")
    learner = Learner(parse_scenario(text.replace("GM: scene", "GM: share Orders").encode()))
    assert learner.type("roll Ferocity").stage == "learnt"
    assert [page.private for page in learner.log.papers.notebook] == [False]


def test_play_waits_for_a_retry_but_talk_does_not():
    learner = Learner(parse_scenario(LESSON.encode()))
    learner.type("roll Daring")
    with pytest.raises(Refusal, match="Try again first"):
        learner.type("mark hurt")
    assert learner.type("say -- oh").text == "Too low."
    assert learner.type("undo").text == "Roll Ferocity."


def test_a_cue_that_the_lesson_lacks_is_passed_over():
    learner = Learner(parse_scenario(LESSON.encode()))
    log = learner.log
    step = log.propose(log.game.read(log.state, "Mara: say -- hm"), DICE)
    log.append(step.entry.but(cue=("wrong", 7, -1)))
    assert learner.guide.coaching(log).text == "Roll Ferocity."


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("  aim: Floor him\n", "", 6, "Add “aim:”"),
        ("coach:", "coatch:", 9, "Did you mean “coach”"),
        ("Roll Ferocity.", "x" * 301, 9, "the limit is 300"),
        ("      right: roll Ferocity rolled 5 3\n", "", 9, "Add “right:”"),
        (" rolled 5 3", "", 10, "give their faces after “rolled”"),
        ("rolled 5 3", "rolled 5 11", 10, "A d10 shows 1 to 10"),
        ("roll Ferocity", "roll Ferosity", 10, "Did you mean “Ferocity”"),
        ("roll Ferocity rolled 5 3", "say -- hello", 10, "A try is a move in the game"),
        ("roll Daring", "roll Ferocity", 12, "cannot be wrong"),
        ("roll Daring", "roll Daring rolled 1 1", 12, "first right move says what is rolled"),
        ("roll Daring", "accept the roll now", 12, "is refused"),
        (" Too low.", "", 12, "Say why this move is wrong"),
        ("GM: scene", "GM: remove Guard", 14, "is refused"),
        (
            "roll Ferocity rolled 5 3",
            "[roll Ferocity rolled 5 3, roll Flair -2]",
            10,
            "cannot go on",
        ),
        ("GM: threat Guard", "Mara: test Flair", 5, "give their faces"),
        ("Mara,", "Mara, npc: true,", None, "nobody to play"),
        ("Mara,", "Mara, secret: A spy,", None, "no GM to keep a secret"),
        ("lesson:", "quest: {}\nlesson:", 6, "not both"),
    ],
)
def test_a_faulty_lesson_is_told_with_its_line(old, new, line, message):
    assert old in LESSON
    with pytest.raises(ScenarioError, match=message) as caught:
        start_alone(parse_scenario(LESSON.replace(old, new).encode()), DICE)
    assert caught.value.line == line


def test_the_manuals_examples_start():
    page = (ROOT / "docs" / "alone.md").read_text(encoding="utf-8")
    lesson, quest = (
        start_alone(parse_scenario(text.encode()), DICE).log
        for text in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    )
    assert guide_of(lesson[0]).coaching(lesson).heading == "Open it quietly"
    assert guide_of(quest[0]).difficulty == "Easy"
