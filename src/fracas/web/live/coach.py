"""The data for the coach, which shows a lesson's or a quest's guidance and its buttons."""

from fracas.hosting.solo import coaching, is_lesson, own_guide
from fracas.scenario.bundled import lessons, quests
from fracas.scenario.solo.guide import Guide
from fracas.scenario.solo.plans import Quest
from fracas.table.undos import to_undo
from fracas.table.view import View
from fracas.view.board import Data


class Button(Data, frozen=True):
    label: str
    address: str
    posts: bool = False


class Coach(Data, frozen=True):
    stage: str
    label: str
    heading: str
    text: str
    buttons: list[Button]


def coach(view: View) -> Coach | None:
    if not ((guide := own_guide(view)) and (said := coaching(view)) and said.heading):
        return None
    titles = [each.title for each in lessons(view.game)]
    learning, title = is_lesson(view), guide.scenario.title
    number = titles.index(title) + 1 if learning and title in titles else 0
    label = "Lesson" if learning else ""
    if number:
        label += f" {number} of {len(titles)}"
    buttons = _buttons(view, guide, said.stage, number)
    return Coach(said.stage, label, said.heading, said.text, buttons)


def _buttons(view: View, guide: Guide, stage: str, number: int) -> list[Button]:
    here, plan = f"/t/{view.id}", guide.scenario.solo
    if stage == "playing" or view.paused:
        return []
    if stage == "retry":
        return [Button("Try again", f"{here}/coach/retry", posts=True)]
    if 0 < number < len(lessons(view.game)):
        return [Button("Next lesson", f"/learn/{view.game.name}/{number + 1}", posts=True)]
    if number and (found := quests(view.game)):
        return [Button("Play a quest", f"/alone/{found[0].name}")]
    change = []
    if isinstance(plan, Quest) and len(plan.difficulties) > 1:
        change.append(Button("Change difficulty", f"{here}/again"))
    if stage == "ready":
        go_on = Button("Go on", f"{here}/coach/go-on", posts=True)
        return [go_on] if to_undo(view) else [go_on, *change]
    return [Button("Play again", f"{here}/again", posts=True), *change, Button("Front page", "/")]
