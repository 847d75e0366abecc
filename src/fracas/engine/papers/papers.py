"""All of a table's papers, and those that one viewer may see."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from fracas.engine.model.ids import ANYONE, GM_ALONE, Audience, Id, Viewer
from fracas.engine.notation.names import fold
from fracas.engine.papers.asides import without_asides
from fracas.engine.papers.earlier import EarlierPage, EarlierScene
from fracas.engine.papers.pages import Owner, Page
from fracas.engine.papers.scenes import NO_PROGRESS, Mention, PreparedScene, Progress
from fracas.engine.papers.wikilinks import linked_names

Paper = TypeVar("Paper", Page, PreparedScene)


class AlbumEntry(NamedTuple):
    """A picture whose file the table keeps."""

    of: str  # what it was first put on
    owner: Owner = Owner()


class Rename(NamedTuple):
    """Ties the links that use an old name to the page or character that had it."""

    name: str  # folded, as the link has it
    is_page: bool
    id: int


@dataclass(frozen=True, eq=False)
class Papers:
    pages: Mapping[int, Page] = field(default_factory=dict)  # by id, the discarded ones too
    scenes: Mapping[int, PreparedScene] = field(default_factory=dict)  # likewise
    portraits: Mapping[Id, str] = field(default_factory=dict)
    picture: str = ""  # the table's own
    pictured: int = 0  # how many times that has been set
    album: Mapping[str, AlbumEntry] = field(default_factory=dict)  # by id, those replaced too
    progress: Progress = NO_PROGRESS  # what `private` and `played` were worked out from
    # Each page's id, with 0 for its writing, or else with its seal for its first showing.
    arrivals: tuple[tuple[int, int], ...] = ()
    renames: Mapping[int, Sequence[Rename]] = field(default_factory=dict)  # by the linking page

    @cached_property
    def memo(self) -> dict[object, Any]:
        """A cache for what is computed from these papers, which most moves leave unchanged."""
        return {}

    @cached_property
    def notebook(self) -> list[Page]:
        return [page for page in self.pages.values() if not page.discarded]

    @cached_property
    def notebook_json(self) -> list[dict[str, Any]]:
        return [page.as_json for page in self.notebook]

    @cached_property
    def prepared(self) -> list[PreparedScene]:
        return [scene for scene in self.scenes.values() if not scene.discarded]

    @property
    def backdrop(self) -> str:
        """The picture on the table: the last scene's, or else the table's own."""
        is_in_front = self.progress.covers == self.pictured and self.progress.backdrop in self.album
        return self.progress.backdrop if is_in_front else self.picture

    def under(self, progress: Progress) -> "Papers":
        """Return these papers, marked as shown and played according to `progress`."""
        if progress is self.progress:
            return self
        shown = set(progress.shown)
        pages = {key: _shown_or_not(page, shown) for key, page in self.pages.items()}
        scenes = {key: s.but(played=key in progress.played) for key, s in self.scenes.items()}
        arrivals = tuple(dict.fromkeys((*self.arrivals, *progress.shown)))
        return replace(self, pages=pages, scenes=scenes, progress=progress, arrivals=arrivals)

    def with_page(self, page: Page) -> "Papers":
        old = self.pages.get(page.id, page)
        page = _shown_or_not(_with_history(old, page), self.progress.shown)
        if page.private or old.title != page.title:
            page = page.but(first_title="" if page.private else old.first_title or old.title)
        arrivals = self.arrivals if page.id in self.pages else (*self.arrivals, (page.id, 0))
        papers = replace(self, pages={**self.pages, page.id: page}, arrivals=arrivals)
        if renames := self.renames.get(page.id):
            still = [each for each in renames if each.name in linked_names(page.text)]
            papers = replace(papers, renames={**self.renames, page.id: still})
        if fold(old.title) == fold(page.title):
            return papers
        return papers.following(Rename(fold(old.title), True, page.id), old.audience)

    def following(self, rename: Rename, seen_by: Audience) -> "Papers":
        """Tie links with the old name to what was renamed, if their writers could see it."""
        if any(fold(page.title) == rename.name and not page.private for page in self.notebook):
            return self
        renames = dict(self.renames)
        for page in self.pages.values():
            writers = ANYONE if page.has_guests else page.owner.viewer
            known = renames.get(page.id, ())
            is_linked = rename.name in linked_names(page.text) and rename not in known
            if is_linked and writers.is_in(seen_by):
                renames[page.id] = [*known, rename]
        return replace(self, renames=renames)

    def following_cast(self, before: Sequence[Any], after: Sequence[Any]) -> "Papers":
        """Return these papers with their links following any character who was renamed."""
        if not self.pages or before is after:
            return self
        papers = self
        for old, new in zip(before, after, strict=False):
            if old.name != new.name:
                rename = Rename(fold(old.name), False, old.id)
                papers = papers.following(rename, GM_ALONE if old.hidden else None)
        return papers

    def with_scene(self, scene: PreparedScene) -> "Papers":
        scene = _with_history(self.scenes.get(scene.id, scene), scene)
        scene = scene.but(played=scene.id in self.progress.played)
        return replace(self, scenes={**self.scenes, scene.id: scene})

    def keeping(self, picture: str, kept: AlbumEntry) -> "Papers":
        if not picture or picture in self.album:
            return self
        return replace(self, album={**self.album, picture: kept})

    def handed_over(self, who: Id, heirs: tuple[Id, ...]) -> "Papers":
        """Move what `who` owns to their seat's other characters, the `heirs`."""
        pages = {k: p.but(owner=p.owner.handed_over(who, heirs)) for k, p in self.pages.items()}
        album = {
            k: AlbumEntry(of, owner.handed_over(who, heirs))
            for k, (of, owner) in self.album.items()
        }
        return replace(self, pages=pages, album=album)

    def forgetting(self, who: Id) -> "Papers":
        """Drop every reference to an undone character, whose id will go to a newcomer."""
        pages = {k: p.but(author=None) if p.author == who else p for k, p in self.pages.items()}
        scenes = {key: _forgetting(scene, who) for key, scene in self.scenes.items()}
        portraits = {each: picture for each, picture in self.portraits.items() if each != who}
        renames = {k: [r for r in v if r.is_page or r.id != who] for k, v in self.renames.items()}
        papers = replace(self, pages=pages, scenes=scenes, portraits=portraits, renames=renames)
        return papers.handed_over(who, ())

    @cached_property
    def owners(self) -> frozenset[Id | str]:
        """The keepers and the seats that own anything."""
        every = [page.owner for page in self.pages.values()]
        every += [kept.owner for kept in self.album.values()]
        keepers = frozenset[Id | str](who for each in every for who in each.keepers)
        return keepers | {each.seat for each in every if each.seat}

    def seen_by(self, viewer: Viewer) -> "Papers":
        if viewer.gm or not (self.pages or self.scenes or self.album):
            return self
        own = tuple(who for who in viewer.characters if who in self.owners)
        viewer = Viewer(False, own, viewer.seat if viewer.seat in self.owners else "")
        if viewer not in self.memo:
            pages = (_as_seen(page, viewer) for page in self._in_public_order())
            self.memo[viewer] = Papers(
                pages={page.id: page for page in pages if page},
                picture=self.backdrop,
                renames=self.renames,
                album={k: kept for k, kept in self.album.items() if kept.owner.includes(viewer)},
            )
        seen: Papers = self.memo[viewer]
        return seen

    def _in_public_order(self) -> list[Page]:
        """Order pages by when they became visible, so as not to tell when they were written."""
        places = {arrival: place for place, arrival in enumerate(self.arrivals)}

        def place(page: Page) -> int:
            return places.get((page.id, 0 if page.private else page.seal), -1)

        return sorted(self.pages.values(), key=place)


NO_PAPERS = Papers()


def _with_history(old: Paper, new: Paper) -> Paper:
    """Return a paper's new version, with the old one added to its earlier versions."""
    if versioned_fields(old) == versioned_fields(new):
        return new.but(earlier=old.earlier)
    last = EarlierPage(old) if isinstance(old, Page) else EarlierScene(old)
    return new.but(earlier=(*old.earlier, last))


def versioned_fields(paper: Page | PreparedScene) -> dict[str, Any]:
    """Return the fields that make one version differ from another."""
    own = ("script", "continues", "name", "cast") if isinstance(paper, PreparedScene) else ()
    return {name: getattr(paper, name) for name in ("title", "text", "picture", *own)}


def _shown_or_not(page: Page, shown: Container[tuple[int, int]]) -> Page:
    private = bool(page.seal) and (page.id, page.seal) not in shown
    return page if private == page.private else page.but(private=private)


def _as_seen(page: Page, viewer: Viewer) -> Page | None:
    seal = int(page.private)
    if page.owner.includes(viewer):
        return page.but(seal=seal)
    if page.private or page.discarded:
        return None
    return page.but(text=without_asides(page.text), seal=seal, changed=0, earlier=())


def _forgetting(scene: PreparedScene, who: Id) -> PreparedScene:
    def forgotten(some: tuple[Mention, ...]) -> tuple[Mention, ...]:
        return tuple(m.but(id=None) if m.kind != "page" and m.id == who else m for m in some)

    script = tuple(move.but(mentions=forgotten(move.mentions)) for move in scene.script)
    earlier = tuple(EarlierScene(_forgetting(each, who)) for each in scene.earlier)
    return scene.but(script=script, cast=forgotten(scene.cast), earlier=earlier)
