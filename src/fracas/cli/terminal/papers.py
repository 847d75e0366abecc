"""The notebook and the prepared scenes, as lines of a terminal."""

from fracas.cli.console import out, plain
from fracas.engine.model.papers import Page, Prepared
from fracas.engine.notation import names
from fracas.table.view import View


def show_notes(view: View, title: str) -> None:
    """List the notebook, or print the pages with this title."""
    pages = view.state.notebook.pages
    wanted = title and names.find(title, list(dict.fromkeys(p.title for p in pages)), "page")
    for page in pages:
        if not wanted or page.title == wanted:
            out.print(plain(page.title, "bold"), plain(_about(view, page), "dim"))
        if page.title == wanted:
            out.print(plain(page.text))
    if not pages:
        out.print("The notebook is empty. Write in it with: note TITLE -- text")


def _about(view: View, page: Page) -> str:
    return f"by {view.state.name(page.author)}{', private' * page.private}"


def show_scenes(view: View, title: str) -> None:
    """List the prepared scenes, or print the one with this title."""
    scenes = {scene.title: scene for scene in view.state.scenes}
    if title:
        _heading(scene := scenes[names.find(title, scenes, "prepared scene")])
        for line in filter(None, [scene.text, *(f"  {move}" for move in scene.script)]):
            out.print(plain(line))
    elif scenes:
        for scene in scenes.values():
            _heading(scene)
    else:
        out.print("No scene is prepared. Write one with: prepare TITLE -- text")


def _heading(scene: Prepared) -> None:
    out.print(plain(scene.title, "bold"), plain("played" * scene.played, "dim"))
