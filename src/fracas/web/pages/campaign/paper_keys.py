"""The keys by which a browser names pages and scenes, and the hashes that show a change."""

from collections import Counter
from hashlib import blake2s

from fracas.engine.campaign.notebook import author_of
from fracas.engine.model.refusal import Refusal
from fracas.engine.papers.pages import Page
from fracas.engine.papers.scenes import PreparedScene
from fracas.table.view import View


def _digest(*words: object) -> str:
    text = "\0".join(map(str, words))
    return blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()


def pages_by_key(view: View) -> dict[str, Page]:
    """Return the viewer's pages by key.

    A key is a hash, because a title in a URL would be logged, and an id would show how many pages
    are private.
    """
    if "keys" not in view.papers.memo:
        namesakes, keyed = Counter[tuple[str, str, bool]](), {}
        for page in view.papers.pages.values():
            namesakes[name := (page.signed, page.first_title or page.title, page.discarded)] += 1
            keyed[_digest(*name, namesakes[name])] = page
        view.papers.memo["keys"] = keyed
    pages: dict[str, Page] = view.papers.memo["keys"]
    return pages


def key_of(view: View, page: Page) -> str:
    if "keys by id" not in view.papers.memo:
        view.papers.memo["keys by id"] = {p.id: key for key, p in pages_by_key(view).items()}
    key: str = view.papers.memo["keys by id"][page.id]
    return key


def page_version(page: Page) -> str:
    return _digest(page.title, page.text, page.private, page.picture, page.discarded, page.open)


def notebook_version(view: View) -> str:
    """Return a hash that changes whenever this viewer's notebook does.

    An update carries only this, and the page then fetches what it needs.
    """
    memo, pages = view.papers.memo, view.papers.pages.values()
    if "version" not in memo:
        authors = {page.author: page for page in pages}
        has_links = any("[[" in page.text for page in pages)
        memo["version"] = _digest(*map(page_version, pages)), list(authors.values()), has_links
    version, one_by_each, has_links = memo["version"]
    linked = [(each.name, each.hidden) for each in view.state.cast] if has_links else []
    return _digest(version, linked, *(author_of(view.state, page) for page in one_by_each))


def scene_version(scene: PreparedScene) -> str:
    typed = (*(each.typed for each in scene.cast), *(move.line for move in scene.script))
    return _digest(scene.text, scene.continues, scene.name, scene.picture, *typed)


def scene_at(view: View, key: str) -> PreparedScene:
    """Find a prepared scene by its key. The key is its id, since only the GM sees either."""
    for scene in view.papers.scenes.values():
        if str(scene.id) == key:
            return scene
    raise Refusal("not-found", "There is no such prepared scene.")
