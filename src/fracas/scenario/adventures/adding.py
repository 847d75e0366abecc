"""Adding an adventure to a table that is in play. Nothing that is there is changed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fracas.engine.campaign.notebook import PageFiled, note, note_privately, share
from fracas.engine.campaign.party_sizes import without_sizes
from fracas.engine.campaign.pictures import set_picture_quietly
from fracas.engine.campaign.scene_prep import SceneFiled
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM, GM_ALONE, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.engine.notation import names
from fracas.engine.notation.slots import Slot
from fracas.engine.notation.tokenizer import Words, joined, read_line, spell
from fracas.engine.papers.papers import Papers
from fracas.engine.papers.wikilinks import LINK, Link
from fracas.engine.shared_verbs import add_character
from fracas.engine.sheets.kinds import inside
from fracas.engine.text import counted, listed, quoted
from fracas.scenario.adventures.contents import Contents, is_the_gms
from fracas.scenario.adventures.original_cast import OriginalCast
from fracas.scenario.adventures.saving import NOUNS
from fracas.scenario.files import ScenarioError
from fracas.scenario.papers import load_papers
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario


@dataclass
class FittedAdventure:
    """An adventure's characters, pages and scenes, under names that are free at one table."""

    title: str
    parts: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return listed(counted(len(v), NOUNS[kind]) for kind, v in self.parts.items() if v)

    @property
    def move(self) -> Move:
        return Move(GM, _import, {"adventure": self})


class Addition:
    """An adventure that is ready to be added. It is slow to make, and quick to fit to a table."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._run = scenario, play_script(replace(scenario, script=()))
        log = self._run.log
        self._pages = list(filter(is_the_gms, log.papers.notebook))
        subjects = (*(c for c in log.state.cast if c.npc), *self._pages, *log.papers.prepared)
        if not subjects:
            raise ScenarioError("There is nothing to add: no character of a GM’s, page or scene.")
        self.pictures = {s.picture: scenario.pictures[s.picture] for s in subjects if s.picture}

    def fitted(self, state: State[Any], papers: Papers) -> FittedAdventure:
        log, cast = self._run.log, OriginalCast(self._run.log)
        for sheet in log.state.cast:
            cast.add_sheet(sheet)
        fitted = FittedAdventure(self._scenario.title)
        characters = _numbered((c.name for c in cast.sheets.values()), (c.name for c in state.cast))
        lines = (move.line for scene in log.papers.prepared for move in scene.script)
        written = {joined(words) for line in lines if (words := _title_in(line, "note"))}
        titles = dict.fromkeys([*(page.title for page in self._pages), *sorted(written)])
        pages = _numbered(titles, (p.title for p in papers.notebook))
        scenes = _numbered(
            (s.title for s in log.papers.prepared), (s.title for s in papers.prepared)
        )
        # A number would tell players that there is another of that name.
        for who, sheet in cast.sheets.items():
            if new := characters.get(sheet.name):
                cast.sheets[who] = sheet.but(name=new, hidden=True)
                fitted.remarks.append(
                    f"The character {quoted(sheet.name)} is {quoted(new)}, hidden."
                )
        renamed = dict(log.papers.pages)
        for page in self._pages:
            if new := pages.get(page.title):
                renamed[page.id] = page.but(title=new, seal=1)
                fitted.remarks.append(f"The page {quoted(page.title)} is {quoted(new)}, private.")
        contents = Contents(cast, replace(log.papers, pages=renamed), self._run.secrets, True)
        every = (contents.characters(), contents.pages(), contents.scenes())
        fitted.parts = {kind: list(some) for kind, some in zip(NOUNS, every, strict=True)}
        to_come = {names.fold(title): pages[title] for title in written if title in pages}
        for title in sorted(written & pages.keys() - {page.title for page in self._pages}):
            fitted.remarks.append(f"A scene’s page {quoted(title)} is {quoted(pages[title])}.")
        for scene in fitted.parts["scenes"]:
            scene["script"] = [_retitled(line, to_come) for line in scene.get("script", ())]
            if new := scenes.get(scene["title"]):
                fitted.remarks.append(f"The scene {quoted(scene['title'])} is {quoted(new)}.")
                scene |= {"title": new, "name": scene.get("name", scene["title"])}
        # A link means a page, if there is one of that name, and otherwise a character.
        links = characters | {page.title: pages.get(page.title, "") for page in self._pages}
        if characters or pages:
            _relink(fitted, {names.fold(old): new for old, new in links.items()})
        fitted.remarks += [*contents.remarks, *self._left_out(state)]
        return fitted

    def _left_out(self, state: State[Any]) -> Iterator[str]:
        scenario, log = self._scenario, self._run.log
        yield from map(str, scenario.warnings)
        if players := [each.name for each in log.state.cast if not each.npc]:
            yield f"Left out, as players’ characters: {listed(players)}."
        if theirs := [quoted(page.title) for page in log.papers.notebook if not is_the_gms(page)]:
            yield f"Left out, as players’ pages: {listed(theirs)}."
        if scenario.script:
            yield "Its script is not played."
        usual, here = scenario.game.options().written(), state.options.written()
        if rules := [k for k, v in scenario.rules.items() if v not in (usual[k], here.get(k))]:
            wanted = listed(f"{rule}: {str(scenario.rules[rule]).lower()}" for rule in rules)
            yield f"This table keeps its own rules. For the adventure’s, set {wanted} in Options."


def _numbered(coming: Iterable[str], there: Iterable[str]) -> dict[str, str]:
    """Map each incoming name that is taken to a free one."""
    coming, used = list(coming), set(map(names.fold, there))
    taken, renamed = {*used, *map(names.fold, coming)}, {}
    for name in coming:
        if names.fold(name) in used:
            renamed[name] = names.numbered(name, taken)
            taken.add(names.fold(renamed[name]))
    return renamed


def _title_in(line: str, *verbs: str) -> Words:
    """Return the words of the page's title, if a scene's move has one of these verbs."""
    word, *rest = read_line(without_sizes(line)).words
    fitting = (v for v in (note_privately, note, share) if v.word == word.keyword in verbs)
    return next((reading["title"] for verb in fitting for reading in verb.readings(rest)), [])


def _retitled(line: str, renamed: Mapping[str, str]) -> str:
    """Change the title in a scene's `note` or `share`, so that it replaces no page."""
    words = _title_in(line, "note", "share")
    if not (words and (new := renamed.get(names.fold(joined(words))))):
        return line
    start = words[0].end - len(words[0].source.lstrip())
    return f"{line[:start]}{spell(new)}{line[words[-1].end :]}"


def _relink(fitted: FittedAdventure, renamed: Mapping[str, str]) -> None:
    """Point each link to a renamed page or character at its new name, keeping its words."""

    def followed(found: re.Match[str]) -> str:
        for name, link in Link.of(found).readings():
            if new := renamed.get(names.fold(name)):
                return link._replace(path=new, alias=link.label(name)).written
        return found[0]

    for paper in (*fitted.parts["notebook"], *fitted.parts["scenes"]):
        if (text := LINK.sub(followed, paper.get("text", ""))) == paper.get("text", ""):
            continue
        paper["text"] = text
        if paper in fitted.parts["notebook"] and not paper.get("private"):
            paper["private"] = True
            title = quoted(paper["title"])
            fitted.remarks.append(f"The page {title} is private, since it links to a new name.")


class _AnAdventure(Slot):
    def label(self, value: FittedAdventure, state: Any) -> str:
        return value.title or "pages"


@shared_verb("import {adventure}", by="gm", adventure=_AnAdventure())
def _import(play: Play[Any], who: Id, adventure: FittedAdventure) -> None:
    """No game lists this verb, since no line can hold its files."""
    play.is_discreet = True
    try:
        for sheet in map(dict, adventure.parts["characters"]):
            portrait, newcomer = sheet.pop("picture", ""), len(play.state.characters)
            with inside("characters", quoted(sheet["name"])):
                add_character(play, "", sheet)
            set_picture_quietly(play, newcomer, portrait)
        load_papers(play, adventure.parts)
    except Refusal as fault:
        raise Refusal(fault.code, f"Nothing was added. {fault.message}") from None
    _tell_once(play, f"The GM added {adventure.summary}.")


def _tell_once(play: Play[Any], told: str) -> None:
    """Tell the GM this one sentence, in place of a sentence for each private page and scene."""
    for place, event in reversed(list(enumerate(play.events))):
        if isinstance(event, PageFiled | SceneFiled) and event.audience(play.state) == GM_ALONE:
            play.events[place], told = replace(event, told=told), ""
