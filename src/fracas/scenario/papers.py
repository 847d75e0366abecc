"""A scenario's `notebook` and `scenes`."""

from collections.abc import Iterator
from typing import Any

from fracas.engine.campaign.notebook import author_for, write
from fracas.engine.campaign.scenes import file_away, read_script
from fracas.engine.model.game import Play
from fracas.engine.model.papers import Page, Prepared
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, State
from fracas.engine.notation import names
from fracas.engine.notation.slots import find_character
from fracas.engine.sheets.kinds import Flag, Invalid, Name, Text, described, entries, inside
from fracas.engine.text import quoted

_KINDS = {"title": Name(), "text": Text(), "private": Flag(), "author": Name()}


def lay_out(play: Play[Any], notebook: object, scenes: object) -> None:
    with inside("notebook", "notebook"):
        for place, given in _items(notebook, ("title", "text", "private", "author")):
            with inside(place, quoted(given["title"])):
                _write(play, given)
    with inside("scenes", "scenes"):
        for place, given in _items(scenes, ("title", "text", "script")):
            with inside(place, quoted(given["title"])):
                file_away(play, Prepared(**given))


def _write(play: Play[Any], given: dict[str, Any]) -> None:
    try:
        author = find_character(given.pop("author"), play.state) if "author" in given else GM
        write(play, Page(author_for(play.state, author), **given))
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


def papers_of(state: State[Any]) -> dict[str, Any]:
    """As a scenario file holds them."""
    pages = [
        {"title": page.title, "text": page.text}
        | ({"private": True} if page.private else {})
        | ({"author": state.name(page.author)} if page.author != GM else {})
        for page in _handed_on(state)
    ]
    scenes = [{"title": s.title, "text": s.text, "script": list(s.script)} for s in state.scenes]
    return {key: some for key, some in (("notebook", pages), ("scenes", scenes)) if some}


def _handed_on(state: State[Any]) -> Iterator[Page]:
    """The GM takes the pages of those whom no player plays now. A title in use gets a number."""
    pages, players = state.notebook.pages, {each.id for each in state.cast if not each.npc}
    used = {names.fold(page.title) for page in pages}
    gms = {names.fold(page.title) for page in pages if page.author == GM}
    for page in pages:
        if page.author != GM and page.author not in players:
            title = page.title
            if names.fold(title) in gms:
                title = names.numbered(title, gms | used)
            gms.add(names.fold(title))
            page = page.but(author=GM, title=title)
        yield page
