"""How a browser names a page or a scene, and tells when one has changed."""

from hashlib import blake2s
from typing import Any

from fracas.engine.model.papers import Page, Prepared
from fracas.engine.model.state import State


def _digest(*words: object) -> str:
    text = "\0".join(map(str, words))
    return blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()


def page_key(state: State[Any], page: Page) -> str:
    """Not its title, which may be a secret: addresses get logged."""
    return _digest(state.name(page.author), page.title)


def page_version(page: Page) -> str:
    return _digest(page.title, page.text, page.private, page.picture)


def page_at(state: State[Any], key: str) -> Page | None:
    return next((page for page in state.notebook.pages if page_key(state, page) == key), None)


def notebook_version(state: State[Any]) -> str:
    """All that a move sends of the notebook. Its pages are read once for each change to them."""
    memo, pages = state.notebook.memo, state.notebook.pages
    if "version" not in memo:
        authors = sorted({page.author for page in pages})
        memo["version"] = _digest(*map(page_version, pages)), authors
    version, authors = memo["version"]
    return _digest(version, *map(state.name, authors))


def scene_key(scene: Prepared) -> str:
    return _digest(scene.title)


def scene_version(scene: Prepared) -> str:
    return _digest(scene.text, *scene.script)


def scene_at(state: State[Any], key: str) -> Prepared | None:
    return next((scene for scene in state.scenes if scene_key(scene) == key), None)
