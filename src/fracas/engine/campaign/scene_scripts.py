"""A prepared scene's moves. Each name in them is looked up once, and then follows a rename."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from fracas.engine import limits
from fracas.engine.campaign.notebook import APage, titled
from fracas.engine.campaign.party_sizes import without_sizes
from fracas.engine.campaign.talk import author_for
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, THE_GM, Id, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character, State
from fracas.engine.model.verbs import Move
from fracas.engine.notation import names
from fracas.engine.notation.slots import THE_PLAYERS, means_the_players
from fracas.engine.notation.tokenizer import Line, Token, Words, in_quotes, joined, read_line, spell
from fracas.engine.papers.links import name_of
from fracas.engine.papers.pages import Page
from fracas.engine.papers.papers import Papers
from fracas.engine.papers.scenes import Mention, MentionKind, PreparedScene, ScriptedMove
from fracas.engine.sheets.kinds import Invalid, ListOf, Name, Text, described
from fracas.engine.text import quoted

NOT_IN_A_SCENE = ("prepare", "run", "scrap", "undo", "begin")
_CREATING_SLOTS = {
    "add": "name",
    "note": "title",
}  # verbs that make something, and the slot that names it


def read_script(script: object) -> tuple[str, ...]:
    """Read a scene's moves. Only their syntax is checked, since the table will change."""
    if isinstance(script, str):
        script = script.split("\n")
    if not isinstance(script, list | None):
        raise Invalid(f"Expected a list of moves, but found {described(script)}.")
    moves = [move for each in script or () if (move := _as_line(each)) and not move.startswith("#")]
    if len(moves) > limits.SCENE_MOVES:
        raise Invalid(f"A scene is at most {limits.SCENE_MOVES} moves.")
    for move in moves:
        try:
            line = read_line(without_sizes(move))
        except Refusal as fault:
            raise Invalid(f"{quoted(move)}: {fault.message}") from None
        if line.who is None or not line.words:
            raise Invalid(
                f"{quoted(move)} does not start with who moves, as in “GM: scene”. "
                "In a list, put each move in quotes, so that its commas stay in it."
            )
        if line.words[0].keyword in NOT_IN_A_SCENE:
            raise Invalid(f"A scene cannot {line.words[0].keyword}: leave out {quoted(move)}.")
    return tuple(moves)


def read_cast(cast: object) -> tuple[str, ...]:
    """Read the names of a scene's cast, from a list or from one text with commas."""
    return tuple(ListOf(Name()).read(cast or []))


def _as_line(item: object) -> str:
    """Return a move as text. YAML reads an unquoted `GM: scene` as a mapping."""
    if isinstance(item, Mapping) and len(item) == 1:
        ((who, rest),) = item.items()
        item = f"{who}: {rest}" if isinstance(rest, str) else item
    return Text().read(item)


class NameResolver(NamedTuple):
    """Looks up the characters and pages that a scene's moves name."""

    game: Game[Any]
    state: State[Any]
    papers: Papers

    # When a scene is written

    def bind(
        self, lines: Iterable[str], old: Iterable[ScriptedMove] = ()
    ) -> tuple[ScriptedMove, ...]:
        """Resolve the names in each line to ids. An unchanged line keeps the ids that it had."""
        unchanged = {self.worded(each): each for each in old}
        script: list[ScriptedMove] = []
        created: list[str] = []  # names that earlier lines create, and so have no id yet
        for text in lines:
            mentions = self._mentions_in(read_line(without_sizes(text)), created)
            script.append(unchanged.get(text) or ScriptedMove(text, mentions))
        return tuple(script)

    def bind_cast(self, cast: Iterable[str]) -> tuple[Mention, ...]:
        bound = []
        for typed in cast:
            who = (
                None
                if self._is_everyone(typed)
                else self._character_like(typed, "character", whole=False)
            )
            meant = (who.id, who.name) if who else (None, "")
            bound.append(Mention("character", 0, 0, typed, *meant))
        return tuple(bound)

    def _is_everyone(self, typed: str) -> bool:
        return means_the_players(typed, self.state)

    def _mentions_in(self, line: Line, created: list[str]) -> tuple[Mention, ...]:
        """Return a line's mentions, by the first parse in which every name is known."""
        colon = line.words[0].end - len(line.words[0].source) - 1
        mover = Token(line.who or "", " " * colon, names.fold(line.who or ""), colon)
        first = self._mention("character", [mover], created, GM)
        who, is_gm = first.id if first else GM, mover.keyword == "gm"
        best: tuple[Mention, ...] | None = None
        for verb in self.game.verbs:
            if verb.word != line.words[0].keyword or verb.by == ("character" if is_gm else "gm"):
                continue
            is_known = is_gm or (who is not None and who >= 0)
            words = (
                verb.spaced(line.words[1:], self.state, who or 0) if is_known else line.words[1:]
            )
            for reading in verb.readings(words):
                if made := reading.get(_CREATING_SLOTS.get(verb.word, "")):
                    created.append(joined(made))
                named = (
                    m for s, w in reading.items() for m in verb.slots[s].mentions(w, self.state)
                )
                found = tuple(filter(None, (self._mention(*each, created, who) for each in named)))
                if all(each.id is not None for each in found):
                    return (first, *found) if first else found
                best = best or found
        return (first, *(best or ())) if first else best or ()

    def _mention(
        self, kind: MentionKind, words: Words, created: Sequence[str], who: Id | None
    ) -> Mention | None:
        typed, lead = joined(words), words[0]
        start = lead.end - (len(lead.source.lstrip()) or len(lead.source))
        is_quoted = len(words) == 1 and not lead.keyword
        if names.fold(typed) in map(names.fold, created):
            return None
        meant: Page | Character | None
        if kind == "page":
            meant = self._page_for(who, typed, whole=is_quoted)
        else:
            meant = self._character_like(typed, kind, whole=is_quoted and kind == "foe")
        name = "" if meant is None else name_of(meant)
        is_whole = names.fold(name) == names.fold(typed)
        if not is_whole and names.matches(
            typed, [*created, *self.game.checks.reserved_names, "The GM"]
        ):
            return None
        if meant is None and kind == "foe":
            return None
        return Mention(kind, start, words[-1].end, typed, meant.id if meant else None, name)

    def _character_like(self, typed: str, kind: MentionKind, whole: bool) -> Character | None:
        cast = [c for c in self.state.characters if not c.extra and (c.npc or kind != "foe")]
        cast.sort(key=lambda each: not each.retired)
        named = {names.fold(each.name): each for each in cast}
        if whole or names.fold(typed) in named:
            return named.get(names.fold(typed))
        found = names.matches(typed, [each.name for each in cast if not each.retired])
        return named[names.fold(found[0])] if len(found) == 1 else None

    def _page_titled(self, title: str) -> Page | None:
        """Return the GM's page that has this whole title, or else the last that had it."""
        own = [page for page in self.papers.pages.values() if page.owner.includes(THE_GM)]
        now = sorted(titled(own, title), key=lambda page: not page.discarded)
        return next(reversed(now or [page for page in own if titled(page.earlier, title)]), None)

    def _page_for(self, who: Id | None, typed: str, whole: bool) -> Page | None:
        """Find the mover's own page or a public one, but never another's private page."""
        is_gm = who is None or author_for(self.state, who) == GM
        if is_gm and (page := self._page_titled(typed)):
            return page
        writer = THE_GM if is_gm or who is None else Viewer(characters=(who,))
        pages = [p for p in self.papers.notebook if p.owner.includes(writer) or not p.private]
        found = names.matches(typed, [page.title for page in pages])
        return next(iter(titled(pages, found[0] if len(found) == 1 and not whole else typed)), None)

    # When it is shown or run

    def meant(self, mention: Mention) -> Page | Character | None:
        """Return what a mention refers to now. If that is gone, only its whole name matches."""
        return self._page(mention) if mention.kind == "page" else self._character(mention)

    def _page(self, mention: Mention) -> Page | None:
        page = None if mention.id is None else self.papers.pages.get(mention.id)
        if names.fold(mention.typed) != names.fold(mention.name):
            # “Letter” may have been typed for a page to come, and not for “Letter explained”.
            page = self._page_titled(mention.typed) or page
        if page and page.discarded:
            page = self._page_titled(page.title)
        return page if page and not page.discarded else None

    def _character(self, mention: Mention) -> Character | None:
        cast = self.state.characters
        who = cast[mention.id] if mention.id is not None and mention.id < len(cast) else None
        if who is None or who.retired:
            name = who.name if who else mention.name
            who = self._character_like(name or mention.typed, mention.kind, whole=bool(name))
        return who if who and not who.retired else None

    def worded(self, move: ScriptedMove, whole: bool = False) -> str:
        """Return the line as typed, with outdated names replaced, or with all if `whole`."""
        line = move.line
        for each in reversed(move.mentions):
            if (meant := self.meant(each)) is None:
                # In quotes, it cannot be taken for a part of another name if it is read again.
                words = in_quotes(each.name) if each.name else None
            else:
                words = (
                    spell(name_of(meant)) if whole or not self._still_names(each, meant) else None
                )
            if words:
                line = f"{line[: each.start]}{words}{line[each.end :]}"
        return line

    def _still_names(self, mention: Mention, meant: Page | Character) -> bool:
        known = self.papers.notebook if isinstance(meant, Page) else self.state.cast
        is_alone = names.matches(mention.typed, list(map(name_of, known))) == [name_of(meant)]
        is_whole = names.fold(mention.typed) == names.fold(name_of(meant))
        return is_whole or (is_alone and mention.name in ("", name_of(meant)))

    def cast_names(self, scene: PreparedScene) -> tuple[str, ...]:
        meant = ((each, self._character(each)) for each in scene.cast)
        return tuple(who.name if who else each.name or each.typed for each, who in meant)

    def cast_ids(self, scene: PreparedScene) -> Iterator[Id]:
        for mention in scene.cast:
            if self._is_everyone(mention.typed):
                yield THE_PLAYERS
            elif who := self._character(mention):
                yield who.id
            else:
                message = f"Nothing was played, since the scene’s cast fails. {self._gone(mention)}"
                raise Refusal("unknown-name", message)

    def missing(
        self, script: Iterable[ScriptedMove], cast: Iterable[Mention] = ()
    ) -> Iterator[str]:
        """Yield a warning for each character or page that is gone, or may be the wrong one."""
        named = (each for each in cast if not self._is_everyone(each.typed))
        for mention in (*named, *(each for move in script for each in move.mentions)):
            if (meant := self.meant(mention)) is None:
                yield self._gone(mention)
            elif isinstance(meant, Character) and meant.dead:
                yield f"{meant.name} died."
            elif isinstance(meant, Page) and meant.private and _is_a_guess(mention, meant):
                yield f"{quoted(mention.typed)} is taken for the page {quoted(meant.title)}."

    def _gone(self, mention: Mention) -> str:
        if mention.kind != "page":
            what, name = "character", mention.name
        else:
            page = None if mention.id is None else self.papers.pages.get(mention.id)
            what, name = "page", page.title if page else mention.name
        if name:
            return f"The {what} {quoted(name)} has gone."
        return f"There is no {what} {quoted(mention.typed)}."

    def move(self, scripted: ScriptedMove) -> Move:
        page = None
        for mention in scripted.mentions:
            meant = self.meant(mention)
            if meant is None and (mention.name or mention.kind == "page"):
                raise Refusal("unknown-name", self._gone(mention))
            page = meant if isinstance(meant, Page) else page
        move = self.game.read(self.state, without_sizes(self.worded(scripted, whole=True)))
        slots = (name for name, slot in move.verb.slots.items() if page and isinstance(slot, APage))
        return move._replace(arguments={**move.arguments, **dict.fromkeys(slots, page)})


def _is_a_guess(mention: Mention, page: Page) -> bool:
    """Whether only a part of the page's title was typed. A missing “The” is ignored."""

    def bare(title: str) -> str:
        return re.sub("^(?:the|an?) ", "", names.loose(title))

    return bare(mention.typed) not in {bare(each.title) for each in (page, *page.earlier)}
