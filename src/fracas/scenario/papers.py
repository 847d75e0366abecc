"""A scenario's `notebook` and `scenes`."""

from collections.abc import Iterator
from typing import Any

from fracas.engine.campaign import notebook, scenes
from fracas.engine.campaign.scripts import read_script
from fracas.engine.model.game import Game, Play
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.notation import names
from fracas.engine.notation.slots import find_character
from fracas.engine.papers.pages import Page
from fracas.engine.papers.papers import Papers
from fracas.engine.sheets.kinds import Flag, Invalid, Name, Text, described, entries, inside
from fracas.engine.text import quoted

_KINDS = {"title": Name(), "text": Text(), "private": Flag(), "author": Name(), "continues": Flag()}


def lay_out(play: Play[Any], pages: object, prepared: object) -> None:
    with inside("notebook", "notebook"):
        for place, given in _items(pages, ("title", "text", "private", "author")):
            with inside(place, quoted(given["title"])):
                _write(play, given)
    with inside("scenes", "scenes"):
        for place, given in _items(prepared, ("title", "text", "script", "continues")):
            with inside(place, quoted(given["title"])):
                scenes.write(play, **given)


def _write(play: Play[Any], given: dict[str, Any]) -> None:
    try:
        author = find_character(given.pop("author"), play.state) if "author" in given else GM
        notebook.write(play, author, **given)
    except Refusal as fault:
        raise Invalid(fault.message) from None


def _items(items: object, keys: tuple[str, ...]) -> Iterator[tuple[int, dict[str, Any]]]:
    if not isinstance(items, list | None):
        raise Invalid(f"Expected a list, each starting “- title:”, but found {described(items)}.")
    seen = set()
    for place, item in enumerate(items or ()):
        given: dict[str, Any] = {}
        with inside(place):
            for key, typed, value in entries(item, keys, "key"):
                with inside(typed, key):
                    if value is not None:
                        given[key] = (read_script if key == "script" else _KINDS[key].read)(value)
            if "title" not in given:
                raise Invalid("Each needs a title.")
            if (known_as := (names.fold(given["title"]), given.get("author"))) in seen:
                raise Invalid(f"The title {quoted(given['title'])} is given twice.")
            seen.add(known_as)
        yield place, given


def papers_of(game: Game[Any], state: State[Any], papers: Papers) -> dict[str, Any]:
    """As a scenario file holds them."""
    pages = [
        {"title": title, "text": page.text}
        | ({"private": True} if page.private else {})
        | ({"author": state.name(author)} if author != GM else {})
        for page, author, title in _handed_on(state, papers)
    ]
    prepared = [
        {"title": each.title, "text": each.text, "script": list(each.script)}
        | ({"continues": True} if each.continues else {})
        for each in scenes.listed_scenes(game, state, papers)
    ]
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
