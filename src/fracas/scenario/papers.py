"""A scenario's `notebook` and `scenes`."""

from collections.abc import Iterator, Mapping
from typing import Any

from fracas.engine.campaign import notebook, scenes
from fracas.engine.campaign.scripts import read_script
from fracas.engine.model.game import Game, Play
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.state import State
from fracas.engine.notation import names
from fracas.engine.notation.slots import find_character
from fracas.engine.papers.pages import Page
from fracas.engine.papers.papers import Papers
from fracas.engine.sheets.kinds import Flag, ListOf, Name, Text, inside
from fracas.engine.text import quoted
from fracas.scenario.nodes import Node

Written = Mapping[str, list[dict[str, Any]]]  # the pages and the scenes, as a file holds them

PAPERS = {
    "notebook": ("title", "text", "private", "author"),
    "scenes": ("title", "text", "script", "continues", "name", "cast"),
}
_KINDS = {
    "title": Name(),
    "text": Text(),
    "private": Flag(),
    "author": Name(),
    "continues": Flag(),
    "name": Name(),
    "cast": ListOf(Name()),
}


def read_papers(given: Mapping[str, Node]) -> Written:
    return {kind: list(_papers(given[kind], keys)) for kind, keys in PAPERS.items()}


def _papers(listed: Node, keys: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    seen = set()
    for item in listed.items("title"):
        paper: dict[str, Any] = {}
        for key, node in item.fields(keys).items():
            if node.value is not None:
                paper[key] = node.read(read_script if key == "script" else _KINDS[key].read)
        if "title" not in paper:
            raise item.fault("Each needs a title.")
        if (known_as := (names.fold(paper["title"]), paper.get("author"))) in seen:
            raise item.fault(f"The title {quoted(paper['title'])} is given twice.")
        seen.add(known_as)
        yield paper


def lay_out(play: Play[Any], papers: Written) -> None:
    for kind, write in (("notebook", _write_page), ("scenes", scenes.write)):
        for place, paper in enumerate(papers.get(kind, ())):
            with inside(kind, kind), inside(place, quoted(paper["title"])):
                write(play, **paper)


def _write_page(play: Play[Any], author: str = "", **page: Any) -> None:
    notebook.write(play, find_character(author, play.state) if author else GM, **page)


def papers_of(game: Game[Any], state: State[Any], papers: Papers) -> Written:
    pages = [
        {"title": title, "text": page.text}
        | ({"private": True} if page.private else {})
        | ({"author": state.name(author)} if author != GM else {})
        for page, author, title in _handed_on(state, papers)
    ]
    prepared = [each.written for each in scenes.listed_scenes(game, state, papers)]
    return {key: some for key, some in (("notebook", pages), ("scenes", prepared)) if some}


def _handed_on(state: State[Any], papers: Papers) -> Iterator[tuple[Page, Id, str]]:
    """The GM takes the pages of those whom no player plays now. A title in use gets a number."""
    players = {each.id for each in state.cast if not each.npc}
    used = {names.fold(page.title) for page in papers.notebook}
    held = {(GM, names.fold(p.title)) for p in papers.notebook if GM in p.owner.keepers}
    public: set[str] = set()
    for page in papers.notebook:
        author, title = next((who for who in page.owner.keepers if who in players), GM), page.title
        is_held = (author, names.fold(title)) in held and GM not in page.owner.keepers
        if is_held or (not page.private and names.fold(title) in public):
            used.add(names.fold(title := names.numbered(title, used)))
        held.add((author, names.fold(title)))
        if not page.private:
            public.add(names.fold(title))
        yield page, author, title
