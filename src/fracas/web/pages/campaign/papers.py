"""How a browser names a page or a scene, and tells when one has changed."""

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
    """A key is no title, since addresses get logged, and no id, which would count private pages."""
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
    """All that a move sends of the notebook. Its pages are read once for each change to them."""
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
    """A scene's key is its id, since only the GM sees either."""
    for scene in view.papers.scenes.values():
        if str(scene.id) == key:
            return scene
    raise Refusal("not-found", "There is no such prepared scene.")
