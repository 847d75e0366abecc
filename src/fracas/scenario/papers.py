"""A scenario's `notebook` and `scenes`."""

from collections.abc import Iterator, Mapping
from typing import Any

from fracas.engine.campaign import notebook, pictures, scene_prep
from fracas.engine.campaign.scene_scripts import read_script
from fracas.engine.model.game import Game, Play
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.state import State
from fracas.engine.notation import names
from fracas.engine.notation.slots import find_character
from fracas.engine.papers.asides import without_asides
from fracas.engine.papers.pages import Page
from fracas.engine.papers.papers import Papers
from fracas.engine.sheets.kinds import Flag, ListOf, Name, Text, inside
from fracas.engine.text import quoted
from fracas.scenario.adventures.attachments import Attachments
from fracas.scenario.nodes import Node

Written = Mapping[str, list[dict[str, Any]]]  # the pages and the scenes, as a file holds them

PAPERS = {
    "notebook": ("title", "text", "file", "picture", "private", "open", "author"),
    "scenes": ("title", "text", "file", "picture", "script", "continues", "name", "cast"),
}
_KINDS = {
    "title": Name(),
    "private": Flag(),
    "open": Flag(),
    "author": Name(),
    "continues": Flag(),
    "name": Name(),
    "cast": ListOf(Name()),
}


def read_papers(given: Mapping[str, Node], attachments: Attachments) -> Written:
    """Read the pages and the scenes. Each `picture` is still a path, and not yet an id."""
    return {kind: list(_papers(given[kind], kind, attachments)) for kind in PAPERS}


def _papers(listed: Node, kind: str, attachments: Attachments) -> Iterator[dict[str, Any]]:
    seen, text = set(), notebook.PAGE_TEXT if kind == "notebook" else Text()
    for item in listed.items("title"):
        paper: dict[str, Any] = {}
        for key, node in item.fields(PAPERS[kind]).items():
            if node.value is None:
                continue
            if key == "text":
                paper[key] = node.read(text.read)
            elif key == "file":
                if paper.get("text"):
                    raise node.fault("Give “text” or “file”, but not both.")
                paper["text"] = node._replace(value=attachments.text(node)).read(text.read)
            elif key == "picture":
                paper[key] = attachments.picture(node)
            else:
                paper[key] = node.read(read_script if key == "script" else _KINDS[key].read)
        if "title" not in paper:
            raise item.fault("Each needs a title.")
        if (known_as := (names.fold(paper["title"]), paper.get("author"))) in seen:
            raise item.fault(f"The title {quoted(paper['title'])} is given twice.")
        seen.add(known_as)
        yield paper


def load_papers(play: Play[Any], papers: Written) -> None:
    for kind, noun, write in (
        ("notebook", "page", _write_page),
        ("scenes", "scene", scene_prep.write),
    ):
        for place, paper in enumerate(papers.get(kind, ())):
            with inside(kind, kind), inside(place, quoted(paper["title"])):
                write(play, **paper)
                pictures.add_to_album(play, paper.get("picture", ""), f"{noun} {paper['title']}")


def _write_page(play: Play[Any], author: str = "", **page: Any) -> None:
    notebook.write(play, find_character(author, play.state) if author else GM, **page)


def written_page(page: Page) -> dict[str, Any]:
    flags = {"private": page.private, "open": page.open}
    return {"title": page.title, "text": page.text} | {key: True for key in flags if flags[key]}


def papers_of(game: Game[Any], state: State[Any], papers: Papers) -> Written:
    """Return the pages and scenes of a saved cast, without players' private pages."""
    pages = [
        written_page(page.but(title=title))
        | ({"author": state.name(author)} if author != GM else {})
        for page, author, title in _handed_on(state, papers)
    ]
    prepared = [each.written for each in scene_prep.listed_scenes(game, state, papers)]
    return {key: some for key, some in (("notebook", pages), ("scenes", prepared)) if some}


def _handed_on(state: State[Any], papers: Papers) -> Iterator[tuple[Page, Id, str]]:
    """Yield each page with its author and a free title. The GM takes those with no player."""
    players = {each.id for each in state.cast if not each.npc}
    used = {names.fold(page.title) for page in papers.notebook}
    held = {(GM, names.fold(p.title)) for p in papers.notebook if GM in p.owner.keepers}
    public: set[str] = set()
    for page in papers.notebook:
        if GM not in page.owner.keepers:
            if page.private:
                continue
            page = page.but(text=without_asides(page.text))
        author, title = next((who for who in page.owner.keepers if who in players), GM), page.title
        is_held = (author, names.fold(title)) in held and GM not in page.owner.keepers
        if is_held or (not page.private and names.fold(title) in public):
            used.add(names.fold(title := names.numbered(title, used)))
        held.add((author, names.fold(title)))
        if not page.private:
            public.add(names.fold(title))
        yield page, author, title
