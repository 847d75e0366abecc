"""The coach: what a lesson or an adventure says to its one player, and where they may go next."""

from typing import NamedTuple

from markupsafe import Markup

from fracas.scenario.bundled import adventures, lessons
from fracas.scenario.solo.guide import Guide
from fracas.scenario.solo.plans import Adventure
from fracas.table.view import View
from fracas.web.pages.forms import nonce
from fracas.web.pages.rendering import macro


class Button(NamedTuple):
    label: str
    address: str
    posts: bool = True


def coach(view: View) -> Markup:
    if not (view.is_alone and view.guide and (said := view.coaching) and said.heading):
        return Markup()
    titles = [each.title for each in lessons(view.game)]
    is_lesson, title = view.is_lesson, view.guide.scenario.title
    number = titles.index(title) + 1 if is_lesson and title in titles else 0
    label = f"Lesson {number} of {len(titles)}" if number else "Lesson" * is_lesson
    buttons = _buttons(view, view.guide, said.stage, number)
    return macro("solo/coach.html", "coach")(label, said, buttons, nonce() if buttons else "")


def _buttons(view: View, guide: Guide, stage: str, number: int) -> list[Button]:
    here, plan = f"/t/{view.id}", guide.scenario.solo
    if stage == "playing" or view.paused:
        return []
    if stage == "retry":
        return [Button("Try again", f"{here}/coach/retry")]
    if 0 < number < len(lessons(view.game)):
        return [Button("Next lesson", f"/learn/{view.game.name}/{number + 1}")]
    if number and (found := adventures(view.game)):
        return [Button("Play an adventure", f"/alone/{found[0].name}", posts=False)]
    choice = isinstance(plan, Adventure) and len(plan.difficulties) > 1
    change = [Button("Change difficulty", f"{here}/again", posts=False)] * choice
    if stage == "ready":
        return [Button("Go on", f"{here}/coach/go-on"), *change * (not view.to_undo)]
    return [Button("Play again", f"{here}/again"), *change, Button("Front page", "/", False)]
