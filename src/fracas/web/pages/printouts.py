"""What a group takes away: the recap, the sheets, the rules and the cast."""

from fastapi import APIRouter, Response

from fracas.scenario.writing import write_cast
from fracas.table.recap import as_markdown, of_episode, passages
from fracas.table.view import View
from fracas.web.api.downloads import download
from fracas.web.middleware.seated import AnyView, GmView
from fracas.web.pages.rendering import table_page
from fracas.web.threads import in_thread

router = APIRouter(prefix="/t/{table_id}")


@router.get("/recap")
async def recap(view: AnyView, episode: int | None = None) -> Response:
    def draw(view: View) -> Response:
        whole = list(passages(view.log))
        story, episodes = of_episode(whole, episode), [each for each in whole if each.episode]
        menu = {"episodes": episodes, "has_prologue": any(of_episode(whole[:1], 0))}
        return table_page("recap.html", view, "", story=story, episode=episode, **menu)

    return await in_thread(view, draw)


@router.get("/recap.md")
async def recap_markdown(view: AnyView, episode: int | None = None) -> Response:
    text = await in_thread(view, lambda still: as_markdown(still.title, still.log, episode))
    return download(text, f"{view.title}.md", "text/markdown")


@router.get("/sheets")
async def sheets(view: AnyView) -> Response:
    def draw(view: View) -> Response:
        cast = sorted((each for each in view.state.cast if not each.extra), key=lambda c: c.npc)
        unseen = [c for c in cast if view.is_gm and (c.hidden or view.state.is_veiled(c))]
        shown = [each for each in cast if each not in unseen]
        return table_page("sheets.html", view, shown=shown, unseen=unseen)

    return await in_thread(view, draw)


@router.get("/rules")
async def rules(view: AnyView) -> Response:
    return table_page("rules.html", view)


@router.get("/cast.yaml")
async def cast(view: GmView) -> Response:
    text = await in_thread(view, lambda v: write_cast(v.game, v.state, v.secrets, v.papers))
    return download(text, f"{view.title}.yaml", "application/yaml")
