"""A page's Markdown as HTML that runs nothing and fetches nothing."""

from markdown_it import MarkdownIt
from markupsafe import Markup


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))


_MARKDOWN = _Markdown("js-default", {"html": False, "breaks": True}).disable("image")


def as_html(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    for token in (child for block in tokens for child in block.children or ()):
        if token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    for cell in tokens:
        if style := cell.attrs.pop("style", ""):  # a column's alignment: pages allow no such styles
            cell.attrs["class"] = str(style).removeprefix("text-align:")
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
