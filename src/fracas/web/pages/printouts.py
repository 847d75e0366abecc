"""What a group takes away: the recap, the sheets, the rules and the cast."""

from fastapi import APIRouter, Response

from fracas.scenario.writing import write_cast
from fracas.slices import in_slices
from fracas.table.recap import as_markdown, of_episode, passages
from fracas.web.api.downloads import download
from fracas.web.middleware.seated import AnyView, GmView
from fracas.web.pages.rendering import long_page, table_page

router = APIRouter(prefix="/t/{table_id}")


@router.get("/recap")
async def recap(view: AnyView, episode: int | None = None) -> Response:
    whole = await in_slices(view.id, passages(view.log.snapshot()))
    story, episodes = of_episode(whole, episode), [each for each in whole if each.episode]
    menu = {"episodes": episodes, "has_prologue": any(of_episode(whole[:1], 0))}
    return await long_page("recap.html", view, story=story, episode=episode, **menu)


@router.get("/recap.md")
async def recap_markdown(view: AnyView, episode: int | None = None) -> Response:
    whole = await in_slices(view.id, passages(view.log.snapshot()))
    blocks = await in_slices(view.id, as_markdown(view.title, of_episode(whole, episode)))
    return download("".join(blocks), f"{view.title}.md", "text/markdown")


@router.get("/sheets")
async def sheets(view: AnyView) -> Response:
    shown, unseen = [], []
    for each in sorted((c for c in view.state.cast if not c.extra), key=lambda c: c.npc):
        if view.is_gm and (each.hidden or view.state.is_veiled(each)):
            unseen.append(each)
        else:
            shown.append(each)
    return await long_page("sheets.html", view, shown=shown, unseen=unseen)


@router.get("/rules")
async def rules(view: AnyView) -> Response:
    return table_page("rules.html", view)


@router.get("/cast.yaml")
async def cast(view: GmView) -> Response:
    pieces = await in_slices(view.id, write_cast(view.game, view.state, view.secrets, view.papers))
    return download("".join(pieces), f"{view.title}.yaml", "application/yaml")
