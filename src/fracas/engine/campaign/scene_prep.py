"""The verbs `prepare` and `scrap`, and the GM's list of prepared scenes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fracas.engine import limits
from fracas.engine.campaign.notebook import APaper, titled
from fracas.engine.campaign.scene_scripts import NameResolver, read_cast, read_script
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import PaperEvent
from fracas.engine.model.game import Game, Play
from fracas.engine.model.ids import GM_ALONE, Audience, Id
from fracas.engine.model.state import C, State
from fracas.engine.notation import names
from fracas.engine.notation.inline_sheets import InBraces
from fracas.engine.notation.slots import NAME_BEFORE_BRACES
from fracas.engine.papers.pages import with_picture
from fracas.engine.papers.papers import Papers
from fracas.engine.papers.scenes import NAMELESS, PreparedScene
from fracas.engine.sheets.kinds import Flag, Invalid, Name, entries, inside
from fracas.engine.text import quoted


@dataclass(frozen=True)
class SceneFiled(PaperEvent):
    """A prepared scene's new version."""

    scene: PreparedScene
    told: str = ""

    def file(self, papers: Papers) -> Papers:
        return papers.with_scene(self.scene)

    def tell(self, state: State[C]) -> str:
        return self.told

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE


class SceneListing(NamedTuple):
    """A prepared scene as the GM is shown it, with today's names in its moves."""

    id: int
    title: str
    text: str
    script: tuple[str, ...]
    picture: str
    continues: bool
    played: bool
    missing: tuple[str, ...]  # a sentence on each of its subjects that has gone
    name: str = ""  # for players, if it is not the title
    cast: tuple[str, ...] = ()

    @property
    def written(self) -> dict[str, Any]:
        """The scene as a scenario file holds it."""
        shown: dict[str, Any] = {"title": self.title, "text": self.text, "script": [*self.script]}
        more = {"continues": self.continues, "name": self.name, "cast": [*self.cast]}
        return shown | {key: value for key, value in more.items() if value}

    @property
    def as_json(self) -> dict[str, Any]:
        missing = {"missing": list(self.missing)} if self.missing else {}
        written = self.written
        if self.name == NAMELESS:
            del written["name"]
        return written | missing | {"played": self.played} | with_picture(self.picture)


def listing_of(resolver: NameResolver, scene: PreparedScene) -> SceneListing:
    script = tuple(map(resolver.worded, scene.script))
    missing = tuple(dict.fromkeys(resolver.missing(scene.script, scene.cast)))
    facts = (
        scene.picture,
        scene.continues,
        scene.played,
        missing,
        scene.name,
        resolver.cast_names(scene),
    )
    return SceneListing(scene.id, scene.title, scene.text, script, *facts)


def listed_scenes(game: Game[Any], state: State[Any], papers: Papers) -> tuple[SceneListing, ...]:
    if not papers.prepared:
        return ()
    cast = [(each.name, each.npc, each.retired, each.dead) for each in state.characters]
    kept: tuple[object, tuple[SceneListing, ...]] = papers.memo.get("scenes", (None, ()))
    if kept[0] != cast:
        resolver = NameResolver(game, state, papers)
        kept = papers.memo["scenes"] = cast, tuple(listing_of(resolver, s) for s in papers.prepared)
    return kept[1]


def save_scene(play: Play[Any], scene: PreparedScene, deed: str) -> None:
    """Save a scene's new version. `deed` is what the story says that the GM did."""
    play.file(SceneFiled(scene.but(changed=play.number, earlier=()), f"The GM {deed}."))


def _titled(papers: Papers, title: str) -> PreparedScene | None:
    return next(iter(titled(papers.prepared, title)), None)


def write(
    play: Play[Any],
    title: str,
    text: str = "",
    script: Sequence[str] = (),
    continues: bool = False,
    was: str = "",
    name: str | None = None,
    cast: Sequence[str] = (),
    picture: str | None = None,
) -> None:
    """Add a scene, or replace the one with that title or with the title `was`.

    A replaced scene keeps its `name` unless it is given one, so that players are not shown its
    private title by mistake.
    """
    papers = play.papers
    old = _titled(papers, was or title)
    if was and not old:
        raise Invalid(f"There is no prepared scene {quoted(was)}.")
    if _titled(papers, title) not in (None, old):
        raise Invalid(f"{quoted(title)} is a scene already. Give this one another title.")
    if not (text or script or cast):
        raise Invalid("A scene needs text to read out, or moves, or both.")
    if not old and len(papers.prepared) >= limits.SCENES:
        raise Invalid(f"A table keeps at most {limits.SCENES} prepared scenes.")
    if not old and len(papers.scenes) >= limits.SCENES_EVER:
        raise Invalid(
            f"A table has at most {limits.SCENES_EVER:,} scenes, those scrapped included."
        )
    scene = old or PreparedScene(len(papers.scenes), title, name="")
    resolver = NameResolver(play.game, play.state, papers)
    scene = scene.but(title=title, text=text, continues=continues, cast=resolver.bind_cast(cast))
    scene = scene.but(script=resolver.bind(script, scene.script))
    if picture is not None:
        scene = scene.but(picture=picture)
    if name is not None:
        scene = scene.but(name="" if name == title else name)
    deed = f"{'changed' if old else 'prepared'} the scene “{title}”"
    if old and old.script and not script:
        deed += ", which now has no moves. Its earlier version has them"
    save_scene(play, scene, deed)


@shared_verb(
    "prepare {title} [{plan}]",
    by="gm",
    logged_as="paper",
    title=NAME_BEFORE_BRACES,
    plan=InBraces(),
)
def prepare(
    play: Play[Any],
    who: Id,
    title: str,
    plan: object = None,
    picture: str | None = None,
    kept: PaperEvent | None = None,
) -> None:
    """Write a scene ahead: “{script: [MOVE, MOVE]}”, and text to read out."""
    keys = ("script", "continues", "was", "name", "cast")
    given = {key: value for key, _, value in entries(plan, keys, "key")}
    with inside("cast", "cast"):
        cast = read_cast(given.get("cast"))
    with inside("name", "name"):
        name = Name().read(given["name"] or title) if "name" in given else None
    with inside("script", "script"):
        script = read_script(given.get("script"))
    with inside("continues", "continues"):
        continues = Flag().read(given.get("continues", False))
    was = Name().read(given["was"]) if "was" in given else ""
    text, play.narration = play.narration, ""
    # Only a form gives these two: a picture's id, and the event that keeps a new one.
    if kept:
        play.file(kept)
    write(play, title, text, script, continues, was, name, cast, picture)


def find_scene(play: Play[Any], given: str | PreparedScene) -> PreparedScene:
    if isinstance(given, str):
        scenes = {each.title: each for each in play.papers.prepared}
        gone = (old.title for each in play.papers.scenes.values() for old in (each, *each.earlier))
        given = scenes[names.find(given, scenes, "prepared scene", gone)]
    play.meant["title"] = given
    return given


@shared_verb("scrap {title}", by="gm", logged_as="paper", title=APaper())
def scrap(play: Play[Any], who: Id, title: str | PreparedScene) -> None:
    """Remove a prepared scene. It can be restored."""
    scene = find_scene(play, title)
    save_scene(play, scene.but(discarded=True), f"scrapped the scene “{scene.title}”")


VERBS = (prepare, scrap)
EVENTS = {"scene-filed/1": SceneFiled}
