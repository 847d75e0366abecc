"""Arabic and Hebrew are each isolated where they are shown, and nowhere else."""

import pytest

from fracas.cli.console import print_entry
from fracas.engine.model.ids import THE_GM
from fracas.engine.right_to_left import isolated
from fracas.view.seen_log import SeenLog
from fracas.web.pages.rendering import templates
from fracas.web.pages.right_to_left import isolate_names
from tests.support import markdown_recap, start

SARAH, OMAR, SAID = "שרה כהן", "عمر", "שלום, Tom!"


def bracketed(text):
    return text.replace("\u2068", "[").replace("\u2069", "]")


def fight():
    game = start("ill-harvest", [{"name": SARAH}, {"name": OMAR}, {"name": "Owl"}])
    return game.play(f"GM: conflict cool {SARAH}, {OMAR} vs Owl", f"{OMAR}: say -- {SAID}")


@pytest.mark.parametrize(
    "marked",
    [
        "Zoë and 李 pass.",
        f"The order of turns is [{SARAH}], [{OMAR}], Owl.",
        f"[{SARAH}] 3",
        f"Owl beats [{SARAH}]. [{OMAR}] is out.",
        f"[{OMAR}]: “[{SAID}]\n[{SAID}]”",
        f"The GM sets [{OMAR}]’s notes to: [{SAID}]",
    ],
)
def test_each_name_in_a_sentence_is_isolated(marked):
    assert bracketed(isolated(marked.replace("[", "").replace("]", ""))) == marked


def test_the_recap_isolates_and_the_log_stays_plain():
    game = fight()
    recap = bracketed(markdown_recap(SARAH, SeenLog(game.log, THE_GM)))
    assert f"# [{SARAH}]" in recap
    assert f"**[{OMAR}]:** [“{SAID}”]" in recap
    assert recap.count(f"[{SARAH}]") == recap.count(SARAH) > 1
    assert "\u2068" not in "".join(game.log.records)


def test_the_terminal_isolates_names_and_narration(capsys):
    print_entry(fight().last)
    assert f"[{OMAR}]: “[{SAID}]”" in bracketed(capsys.readouterr().out)


def test_a_name_copied_with_its_isolates_is_still_found():
    assert fight().play(f"{isolated(SARAH)}: bring nothing").last.speaker == SARAH


@pytest.mark.parametrize(
    "template",
    [
        '<input value="{{ name }}">',
        '<a {% if name %}title="x" {% endif %}href="{{ name }}">',
        "<textarea rows=2>\n{{ name }}</textarea>",
        "<select><option>{{ name }}</option></select>",
        "<title>{{ name }}</title>",
    ],
)
def test_what_a_page_sends_back_stays_plain_and_text_stays_text(template):
    page = templates.from_string(template + "<p>{{ name }}</p>").render(name=f"{OMAR} <b>")
    shown = "".join(isolate_names(page))
    assert shown.count("<bdi>") == 1
    assert shown.endswith(f"<p><bdi>{OMAR}</bdi> &lt;b&gt;</p>")
