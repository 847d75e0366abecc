"""The notebook and the prepared scenes, as lines of a terminal."""

from fracas.cli.console import out, plain
from fracas.engine.campaign.notebook import author_of
from fracas.engine.campaign.scene_prep import SceneListing, listed_scenes
from fracas.engine.notation import names
from fracas.engine.papers.pages import Page, version_of
from fracas.engine.papers.papers import Paper
from fracas.table.view import View


def show_notes(view: View, title: str) -> None:
    """List the notebook, or print the pages with this title and their earlier versions."""
    pages = view.papers.pages.values()
    wanted = title and names.find(title, list(dict.fromkeys(p.title for p in pages)), "page")
    for page in pages:
        if not wanted or page.title == wanted:
            out.print(plain(page.title, "bold"), plain(_about(view, page), "dim"))
        if page.title == wanted:
            out.print(plain(page.text))
            _show_earlier(page)
    if not pages:
        out.print("The notebook is empty. Write in it with: note TITLE -- text")


def _about(view: View, page: Page) -> str:
    facts = [f"by {author_of(view.state, page)}"]
    facts += [mark for mark in ("private", "open", "discarded") if getattr(page, mark)]
    if page.open:
        facts.append(f"version {version_of(page.text)}")
    return ", ".join(facts)


def _show_earlier(paper: Paper) -> None:
    for number, version in enumerate(paper.earlier, 1):
        out.print(plain(f"Version {number}, “{version.title}”: {version.text}", "dim"))


def show_scenes(view: View, title: str) -> None:
    """List the prepared scenes, or print the one with this title."""
    scenes = {scene.title: scene for scene in listed_scenes(view.game, view.state, view.papers)}
    if title:
        _heading(scene := scenes[names.find(title, scenes, "prepared scene")])
        for line in filter(None, [scene.text, *(f"  {move}" for move in scene.script)]):
            out.print(plain(line))
        _show_earlier(view.papers.scenes[scene.id])
        return
    for scene in scenes.values():
        _heading(scene)
    for each in view.papers.scenes.values():
        if each.discarded:
            out.print(plain(each.title, "bold"), plain("scrapped", "dim"))
    if not scenes:
        out.print("No scene is prepared. Write one with: prepare TITLE -- text")


def _heading(scene: SceneListing) -> None:
    played, missing = plain("played" if scene.played else "", "dim"), " ".join(scene.missing)
    out.print(plain(scene.title, "bold"), played, plain(missing, "red"))
