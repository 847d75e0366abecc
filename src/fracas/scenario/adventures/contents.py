"""The parts of a table that go in its adventure: the GM's characters, pages and scenes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from fracas.engine.campaign import scene_cast
from fracas.engine.campaign.party_sizes import without_sizes
from fracas.engine.campaign.scene_prep import listing_of
from fracas.engine.campaign.scene_scripts import NameResolver
from fracas.engine.model.ids import GM, THE_GM, Id
from fracas.engine.notation.names import fold
from fracas.engine.notation.slots import COMPANY
from fracas.engine.notation.tokenizer import read_line
from fracas.engine.papers.links import Links
from fracas.engine.papers.pages import Page, with_picture
from fracas.engine.papers.papers import Papers
from fracas.engine.papers.scenes import Mention, PreparedScene, ScriptedMove
from fracas.engine.sheets.keys import write_sheet
from fracas.engine.text import quoted
from fracas.scenario.adventures.original_cast import OriginalCast
from fracas.scenario.papers import written_page

EVERYONE = "the players"
_MARK = "\0"  # stands for a player's character in a line, which cannot hold it otherwise
_LISTED_AGAIN = re.compile(rf"(?:\s*(?:,|&|\band\b))+\s*{_MARK}", re.IGNORECASE)
_SIDES = re.compile(r"\b(?:vs?|versus)\b", re.IGNORECASE)


def is_the_gms(page: Page) -> bool:
    return page.author == GM and page.owner.includes(THE_GM)


@dataclass
class Contents:
    """Writes each part as a scenario file holds it, with a picture's id in place of its path."""

    cast: OriginalCast
    papers: Papers
    secrets: Mapping[Id, str]
    whole_names: bool = False  # in scenes, for a table at which a part of one may mean another
    remarks: list[str] = field(default_factory=list)  # for the GM, on what was changed or left out

    def __post_init__(self) -> None:
        self._resolver = NameResolver(self.cast.log.game, self.cast.state, self.papers)

    def own_picture(self, picture: str) -> dict[str, Any]:
        kept = self.papers.album.get(picture)
        return {} if kept and not kept.owner.includes(THE_GM) else with_picture(picture)

    def characters(self) -> Iterator[dict[str, Any]]:
        game, state, _ = self._resolver
        for who in self.cast.sheets:
            portrait = self.cast.log.state.characters[who].picture
            sheet = write_sheet(game.keys, state, who, self.secrets.get(who, ""))
            yield sheet | self.own_picture(portrait)

    def pages(self) -> Iterator[dict[str, Any]]:
        links = Links(self._resolver.state, self.papers)
        for page in filter(is_the_gms, self.papers.notebook):
            if (own := page.as_prepared).text != page.text:
                title = quoted(page.title)
                self.remarks.append(f"The page {title} is as it was before players wrote in it.")
            text = links.followed(own) if page.id in self.papers.renames else own.text
            prepared = page.but(text=text, private=bool(page.seal))
            yield written_page(prepared) | self.own_picture(page.picture)

    def scenes(self) -> Iterator[dict[str, Any]]:
        for scene in self.papers.prepared:
            listed = listing_of(self._resolver, scene)
            script = [line for move in scene.script if (line := self._line(scene, move))]
            named = zip(scene.cast, listed.cast, strict=True)
            cast = [EVERYONE if self._is_theirs(each) else name for each, name in named]
            if not (scene.text or script or cast):
                cast = [EVERYONE]  # a scene cannot be empty
            written = listed._replace(script=tuple(script), cast=tuple(dict.fromkeys(cast))).written
            yield {k: v for k, v in written.items() if v} | self.own_picture(scene.picture)

    def _is_theirs(self, mention: Mention) -> bool:
        meant = self._resolver.meant(mention)
        if isinstance(meant, Page):
            return not is_the_gms(meant)
        if meant is None and mention.kind == "page" and mention.id is not None:
            return not is_the_gms(self.papers.pages[mention.id])  # it has been discarded
        return meant is not None and meant.id in self.cast.players

    def _line(self, scene: PreparedScene, move: ScriptedMove) -> str:
        """Reword a scene's move to suit any party, or return an empty line if it cannot be."""
        line, theirs = move.line, list(filter(self._is_theirs, move.mentions))
        for each in reversed(move.mentions):
            if each in theirs:
                line = f"{line[: each.start]}{_MARK}{line[each.end :]}"
            else:
                line = self._resolver.worded(ScriptedMove(line, (each,)), self.whole_names)
        if not theirs:
            return line
        where = f"In the scene {quoted(scene.title)}, {quoted(move.line.split(' -- ')[0], 100)}"
        before, _, after = line.partition(_MARK)
        between = after[: after.rfind(_MARK) + 1]
        line = before + EVERYONE + _LISTED_AGAIN.sub("", after)
        is_one_side = not (_MARK in line or _SIDES.search(between))
        if is_one_side and self._takes_everyone(move.line):
            self.remarks.append(f"{where} now says “{EVERYONE}”.")
            return line
        self.remarks.append(f"{where} is left out, since it names what is a player’s.")
        return ""

    def _takes_everyone(self, line: str) -> bool:
        read = read_line(without_sizes(line))
        words = [each.keyword for each in read.words]
        if fold(read.who or "") != "gm":
            return False
        verbs = (v for v in self._resolver.game.verbs if v.word == words[0])
        # To send one away is not to send them all, and nobody can be on two sides.
        return EVERYONE not in " ".join(words) and any(
            COMPANY in verb.slots.values() and verb not in scene_cast.VERBS for verb in verbs
        )
