"""Bringing back a discarded page or scene, or an earlier version of one."""

from typing import Any

from fracas.engine import limits
from fracas.engine.campaign import notebook, scene_prep
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Id, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.engine.notation.slots import Typed
from fracas.engine.papers.pages import Page
from fracas.engine.papers.papers import Paper, versioned_fields
from fracas.engine.papers.scenes import PreparedScene
from fracas.engine.sheets.kinds import Number
from fracas.engine.text import counted


@shared_verb(
    "restore {title} [version {number}]",
    by="anyone",
    logged_as="paper",
    title=notebook.APaper(),
    number=Typed(Number(1, 1_000_000)),
)
def restore(
    play: Play[Any], who: Id, title: str | Page | PreparedScene, number: int | None = None
) -> None:
    """Bring back a page or a scene, as it was before its removal or its last change."""
    paper = _find(play, notebook.writer_of(play, who), title) if isinstance(title, str) else title
    play.meant["title"] = paper
    if isinstance(paper, Page):
        _restore_page(play, who, play.papers.pages[paper.id], number)
    else:
        _restore_scene(play, play.papers.scenes[paper.id], number)


def _find(play: Play[Any], writer: Viewer, typed: str) -> Page | PreparedScene:
    """Find a page or a scene by title. A tie goes to the mover's own, then to the newest."""
    prepared = list(play.papers.scenes.values()) if writer.gm else []
    papers: list[Page | PreparedScene] = [*notebook.readable(play.papers.pages.values(), writer)]
    papers += prepared
    kind, _, rest = typed.partition(" ")
    if names.fold(kind) == "scene" and prepared and not names.matches(typed, _titles(papers)):
        papers, typed = [*prepared], rest
    title = names.fold(names.find(typed, _titles(papers), "page or scene" if prepared else "page"))

    def rank(each: Page | PreparedScene) -> tuple[bool, bool, int]:
        is_own = isinstance(each, PreparedScene) or each.owner.includes(writer)
        return each.discarded or bool(each.earlier), is_own, each.changed

    return max((each for each in papers if names.fold(each.title) == title), key=rank)


def _titles(papers: list[Page | PreparedScene]) -> list[str]:
    return list({names.fold(each.title): each.title for each in papers}.values())


def _version(paper: Paper, number: int | None) -> Paper:
    if number is None and paper.discarded:
        return paper
    if not paper.earlier:
        raise Refusal("nothing-to-restore", f"“{paper.title}” has no earlier version.")
    if number is not None and number > len(paper.earlier):
        kept = counted(len(paper.earlier), "earlier version")
        raise Refusal("nothing-to-restore", f"“{paper.title}” has {kept}. The oldest is 1.")
    return paper.earlier[-1 if number is None else number - 1]


def _restore_page(play: Play[Any], who: Id, page: Page, number: int | None) -> None:
    """Restore a page. It is private if either it or that version is."""
    notebook.check_may_change(play, who, page)
    version = _version(page, number)
    page = page.but(
        **versioned_fields(version), discarded=False, private=page.private or version.private
    )
    owner = notebook.writer_of(play, who)
    if not page.owner.includes(owner):
        owner = page.owner.viewer
    if notebook.title_conflict(play.papers, owner, page):
        known = (p for p in play.papers.notebook if not p.private or p.owner.includes(owner))
        page = page.but(title=names.numbered(page.title, {names.fold(p.title) for p in known}))
    notebook.save_page(play, who, page, f"restored the page “{page.title}”")


def _restore_scene(play: Play[Any], scene: PreparedScene, number: int | None) -> None:
    others = [each for each in play.papers.prepared if each.id != scene.id]
    if len(others) >= limits.SCENES:
        raise Refusal("invalid", f"A table keeps at most {limits.SCENES} prepared scenes.")
    scene = scene.but(**versioned_fields(_version(scene, number)), discarded=False)
    if names.fold(scene.title) in (taken := {names.fold(each.title) for each in others}):
        scene = scene.but(title=names.numbered(scene.title, taken))
    scene_prep.save_scene(play, scene, f"restored the scene “{scene.title}”")


VERBS = (restore,)
