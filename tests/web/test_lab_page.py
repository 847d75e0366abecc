"""The lab's page speaks the game's words, and asks only what its visible controls say."""

import re

import pytest
from bs4 import BeautifulSoup

from fracas.lab.menu import menus
from fracas.lab.reports import files as reports
from fracas.lab.reports.finding import Finding, LabError
from fracas.scenario.bundled import bundled
from fracas.web.pages.lab import controls, playtest, questions

HARVEST = bundled()["creature"]
_NOTATION = re.compile(r"\w=|\*|JSON|--[a-z]|fracas \w")


def asked(**form):
    sent = controls.defaults() | {"scenario": HARVEST.text} | form
    return controls.read_question(HARVEST.scenario.game, sent)


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"n": ""}, "“Most fights to play” needs a whole number, from 1 to"),
        ({"campaign": ""}, "“Conflicts in a row” needs a whole number, from 0 to 50."),
        ({"seconds": "1.5"}, "“Seconds to spend” needs a whole number"),
        ({"at": "x"}, "“Start after move” needs a whole number, from 0 up."),
        ({"under:ill-harvest:die": "many"}, "Faces on a die: "),
        ({"analysis": "sweep", "goal": "150", "figure:ill-harvest": "won"}, "a percentage"),
        ({"analysis": "sweep", "vary:ill-harvest:1": "sheet"}, "whose sheet"),
        ({"analysis": "sweep", "vary:ill-harvest:2": "opposition"}, "the values to try"),
    ],
)
def test_a_bad_field_gets_a_plain_message(form, message):
    with pytest.raises(LabError, match=message):
        asked(**form)


def test_a_field_that_is_not_shown_is_not_read():
    junk = dict.fromkeys(
        ("n", "campaign", "goal", "try:ill-harvest:die", "under:turbopulp:die"), "x"
    )
    assert asked(analysis="odds", **junk) == asked(analysis="odds")
    assert asked(analysis="review", at="x", **junk).is_review
    assert asked(analysis="compare").rules
    assert not asked(analysis="sweep").rules  # the comparison's rule is not left over


@pytest.mark.parametrize(("typed", "flags"), [("yes", {}), ("no", {"--exhaust": False})])
def test_a_reports_command_has_only_the_settings_that_were_changed(typed, flags):
    given = questions._flags(asked(exhaust=typed, skill="Daring"))
    assert {flag: given[flag] for flag in given.keys() & {"--exhaust", "--skill"}} == flags


def test_a_sweeps_controls_come_to_a_grid():
    first = {"vary": "sheet", "whose": "Sam", "field": "Blood", "values": "1 to 3, 5"}
    form = {f"{key}:ill-harvest:1": value for key, value in first.items()}
    form |= {"vary:ill-harvest:2": "pain", "figure:ill-harvest": "players_won", "goal": "50%"}
    question = asked(analysis="sweep", **form)
    assert question.vary == ("Sam.Blood=1..3, 5", "pain=settle, carry")
    assert question.target == "players_won=50%"


@pytest.mark.parametrize(("each", "played"), [(0.001, 5_000), (0.01, 790), (0.2, 30), (1, 10)])
def test_as_many_fights_are_played_as_fit_the_time(monkeypatch, each, played):
    clock = [0.0]

    def play(n):
        clock[0] += n * each
        return Finding("", [f"{n}"], {})

    monkeypatch.setattr(questions, "monotonic", lambda: clock[0])
    finding, n = questions._within_time(play, questions.Question())
    assert n == pytest.approx(played, rel=0.04)
    assert ("There was time for" in finding.sentences[-1]) == (played < 5_000)


def _questions():
    for menu in (each for each in menus() if each.example):
        for analysis in ("simulate", "compare", "sweep", "review", *menu.analyses):
            case = pytest.param(menu, analysis, id=f"{menu.example}-{analysis}")
            is_quick = menu.example == "creature" and analysis in ("compare", "sweep")
            yield (
                case if is_quick else pytest.param(*case.values, id=case.id, marks=pytest.mark.slow)
            )


@pytest.mark.parametrize(("menu", "analysis"), list(_questions()))
def test_each_question_answers_as_it_first_stands_in_the_games_words(menu, analysis, monkeypatch):
    drawn = [] if analysis == "review" else [("A", "a.svg"), ("B", "b.svg")]
    monkeypatch.setattr(reports, "images", lambda finding: drawn)
    form = {
        "scenario": bundled()[menu.example].text,
        "analysis": analysis,
        "n": "5",
        "seconds": "1",
    }
    answer = playtest.answer_form(controls.defaults() | form)
    page = BeautifulSoup(playtest._lab(form, answer=answer, files={}).body, "html.parser").main
    page.select_one("#scenario").decompose()
    keys = (key for key in menu.game.options.declared() if "-" in key and key != "follow-up")
    assert not _NOTATION.search(page.text)
    assert [key for key in keys if key in page.text] == []
    parts = " ".join(each.name for each in page.select(".answer > *"))
    assert re.fullmatch("h2 p img details" if drawn else "h2 p( svg)? details", parts)
    assert all(": " in each.text for each in page.select("#bundled option"))
