"""A page's Markdown as HTML for one viewer. It runs nothing, and fetches nothing from outside."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from fracas.engine import limits
from fracas.engine.notation.names import loose
from fracas.engine.papers.asides import without_asides
from fracas.engine.papers.links import Links, ResolvedLink
from fracas.engine.papers.pages import Page
from fracas.engine.papers.wikilinks import LINK, Link
from fracas.table.view import View
from fracas.web.pages.campaign.callouts import callouts
from fracas.web.pages.campaign.paper_keys import key_of
from fracas.web.pages.rendering import macro

_BAR = "\x01"  # stands for a link's `|`, which would end a table's cell. No page can hold it
_PICTURE = re.compile(r"(?i)\.(png|jpe?g|gif|webp|avif|heic|bmp|svg)$")
_HEADING = re.compile(r"^(#{1,6}) +(.*)", re.MULTILINE)
_LINK_GROWTH = 15  # in an address, one emoji is spelled with twelve characters
_AS_TYPED = Markup(
    '<p class="hint">This is too much Markdown to draw, so it is as typed.</p><p>{}</p>'
)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))


def _wikilink(state: StateInline, silent: bool) -> bool:
    if not (found := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wikilink", "", 0).content = found[0].replace(_BAR, "|")
    state.pos = found.end()
    return True


class _TooMuchMarkup(Exception):
    """A page would cost far more to draw than its length suggests."""


def _take_step(state: StateBlock | StateInline, *_: object) -> bool:
    """Count one step of parsing, and stop at the limit. As a Markdown rule, it matches nothing."""
    state.env["steps"] += 1
    # A table fills out its short rows, so one step can make hundreds of tokens.
    if state.env["steps"] + len(state.tokens) > limits.MARKUP:
        raise _TooMuchMarkup
    return False


_MARKDOWN = _Markdown("js-default", {"html": False, "breaks": True, "maxNesting": 16}).disable(
    "image"
)
_MARKDOWN.inline.ruler.before("link", "wikilink", _wikilink)
_MARKDOWN.inline.ruler.before("text", "step", _take_step)
_MARKDOWN.block.ruler.before(
    "table", "step", _take_step, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)
_MARKDOWN.core.ruler.before("inline", "callouts", callouts)


def page_html(view: View, page: Page, live: bool = True) -> Markup:
    """Draw a page without its asides. Links are plain words unless it is `live`, at the table."""
    drawing = _Drawing(view, Links(view.state, view.papers), live)
    return drawing.html(page, without_asides(page.text), may_embed=True)


@dataclass
class _Drawing:
    view: View
    links: Links
    live: bool
    embedded: list[int] = field(default_factory=list)  # the length of each text
    steps: int = 0

    def html(self, page: Page, text: str, may_embed: bool = False) -> Markup:
        try:
            tokens = self._parse(LINK.sub(lambda found: found[0].replace("|", _BAR), text))
        except _TooMuchMarkup:
            words = self.links.in_words(page.but(text=text))
            return _AS_TYPED.format(Markup("<br>").join(words.split("\n")))
        for place, block in enumerate(tokens):
            if style := block.attrs.pop("style", ""):  # an alignment: pages allow no such styles
                block.attrs["class"] = str(style).removeprefix("text-align:")
            for token in block.children or ():
                if token.type == "link_open":
                    token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
                elif token.type == "wikilink":
                    self._draw_link(page, token, tokens[place - 1 : place + 2], may_embed)
        html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
        return Markup(html.replace(_BAR, "|"))

    def _parse(self, text: str) -> list[Token]:
        tokens = _MARKDOWN.parse(text, env := {"steps": self.steps})
        self.steps = env["steps"] + len(tokens)
        # One long address can be defined once, and then used thousands of times.
        attributes = (v for each in tokens for c in each.children or () for v in c.attrs.values())
        if sum(len(str(value)) for value in attributes) > _LINK_GROWTH * len(text):
            raise _TooMuchMarkup
        return tokens

    def _draw_link(
        self, page: Page, token: Token, around: Sequence[Token], may_embed: bool
    ) -> None:
        (link,) = map(Link.of, LINK.finditer(token.content))
        found = self.links.find(page, link)
        token.type, token.content = "html_inline", self._link(found, link)
        if link.is_embed and _PICTURE.search(link.path):
            found = found if found.target else self.links.find(page, _without_its_type(link))
            is_another = found.target and found.target.picture != page.picture
            token.content = self._picture(found) if is_another else ""
        elif link.is_embed and may_embed and isinstance(found.target, Page):
            is_full = len(self.embedded) >= limits.EMBEDS or sum(self.embedded) >= limits.PAGE
            if is_full or around[0].tag not in ("p", "div"):
                return
            around[0].tag = around[2].tag = "div"  # a paragraph can hold no other
            text = _section(without_asides(found.target.text), link.heading)
            self.embedded.append(len(text))
            inside = self.html(found.target, text)
            token.content = f'<div class="embed">{token.content}{inside}</div>'

    def _link(self, found: ResolvedLink, link: Link) -> Markup:
        if not (found.target and self.live):
            return escape(found.label)
        if isinstance(found.target, Page):
            key, heading = key_of(self.view, found.target), link.heading.rpartition("#")[2]
            where = Markup('data-page="{}" data-heading="{}"').format(key, heading)
        else:
            where = Markup('data-sheet="{}"').format(found.target.name)
        if not found.is_for_all:
            where += Markup(' class="unseen" title="Others see only the words"')
        return Markup('<a href="#notes" {}>{}</a>').format(where, found.label)

    def _picture(self, found: ResolvedLink) -> Markup:
        picture = found.target and found.target.picture
        return macro("macros/picture.html", "picture")(self.view.id, picture, "picture")


def _without_its_type(link: Link) -> Link:
    return link._replace(path=_PICTURE.sub("", link.path))


def _section(text: str, heading: str) -> str:
    """Return the text under a heading, or the whole text if it has no such heading."""
    headings, wanted = list(_HEADING.finditer(text)), loose(heading.rpartition("#")[2])
    first = next((each for each in headings if wanted and loose(each[2]) == wanted), None)
    if not first:
        return text
    ends = (h.start() for h in headings if h.start() > first.start() and len(h[1]) <= len(first[1]))
    return text[first.end() : next(ends, None)]
