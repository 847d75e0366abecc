"""Scenes that the GM prepares, and episodes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fracas.engine import limits
from fracas.engine.campaign.talk import called
from fracas.engine.model.dice import DiceNeeded
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM_ALONE, Audience
from fracas.engine.model.papers import Prepared
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, C, Id, State
from fracas.engine.model.verbs import verb
from fracas.engine.notation import names
from fracas.engine.notation.inline_sheets import InBraces
from fracas.engine.notation.lines import read_line
from fracas.engine.notation.slots import NAME_BEFORE_BRACES, Named
from fracas.engine.sheets.kinds import Invalid, Name, Text, described, entries, inside
from fracas.engine.text import quoted

_NOT_IN_A_SCENE = ("prepare", "run", "scrap", "undo")


@dataclass(frozen=True)
class ScenePrepared(Event):
    scene: Prepared
    replacing: str = ""

    def apply(self, state: State[C]) -> State[C]:
        scenes = tuple(self.scene if s.title == self.replacing else s for s in state.scenes)
        return state.but(scenes=scenes if self.replacing else (*scenes, self.scene))

    def tell(self, state: State[C]) -> str:
        return (
            f"The GM {'changes' if self.replacing else 'prepares'} the scene “{self.scene.title}”."
        )

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE


@dataclass(frozen=True)
class SceneScrapped(Event):
    title: str

    def apply(self, state: State[C]) -> State[C]:
        return state.but(scenes=tuple(each for each in state.scenes if each.title != self.title))

    def tell(self, state: State[C]) -> str:
        return f"The GM scraps the scene “{self.title}”."

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE


@dataclass(frozen=True)
class SceneRun(Event):
    title: str
    picture: str = ""

    def apply(self, state: State[C]) -> State[C]:
        scenes = (s.but(played=True) if s.title == self.title else s for s in state.scenes)
        return state.but(scenes=tuple(scenes), backdrop=self.picture)

    def tell(self, state: State[C]) -> str:
        # A player's state has no scenes, and a title may give the plot away.
        return (
            f"The GM sets the scene “{self.title}”." if state.scenes else "The GM sets the scene."
        )


@dataclass(frozen=True)
class Narrated(Event):
    """The narration of one move of a prepared scene."""

    by: Id
    text: str
    heard_by: Audience = None

    def tell(self, state: State[C]) -> str:
        return f"“{self.text}”" if self.by == GM else f"{called(state, self.by)}: “{self.text}”"

    def audience(self, state: State[C]) -> Audience:
        return self.heard_by


def read_script(script: object) -> tuple[str, ...]:
    """A scene's moves. Only their form is checked: the table will have changed when they run."""
    if isinstance(script, str):
        script = script.split("\n")
    if not isinstance(script, list | None):
        raise Invalid(f"Expected a list of moves, but found {described(script)}.")
    moves = [move for each in script or () if (move := _as_line(each)) and not move.startswith("#")]
    if len(moves) > limits.SCENE_MOVES:
        raise Invalid(f"A scene is at most {limits.SCENE_MOVES} moves.")
    for move in moves:
        try:
            line = read_line(move)
        except Refusal as fault:
            raise Invalid(f"{quoted(move)}: {fault.message}") from None
        if line.who is None or not line.words:
            raise Invalid(
                f"{quoted(move)} does not start with who moves, as in “GM: scene”. "
                "In a list, put each move in quotes, so that its commas stay in it."
            )
        if line.words[0].keyword in _NOT_IN_A_SCENE:
            raise Invalid(f"A scene cannot {line.words[0].keyword}: leave out {quoted(move)}.")
    return tuple(moves)


def _as_line(item: object) -> str:
    """Without quotes, YAML reads `GM: scene` as a pair."""
    if isinstance(item, Mapping) and len(item) == 1:
        ((who, rest),) = item.items()
        item = f"{who}: {rest}" if isinstance(rest, str) else item
    return Text().read(item)


def _titled(state: State[Any], title: str) -> Prepared | None:
    return next((s for s in state.scenes if names.fold(s.title) == names.fold(title)), None)


def file_away(play: Play[Any], scene: Prepared, was: str = "") -> None:
    """Add a scene, or replace the one of that title or the one that it `was`. A picture stays."""
    old = _titled(play.state, was or scene.title)
    if was and not old:
        raise Invalid(f"There is no prepared scene {quoted(was)}.")
    if _titled(play.state, scene.title) not in (None, old):
        raise Invalid(f"{quoted(scene.title)} is a scene already. Give this one another title.")
    if not (scene.text or scene.script):
        raise Invalid("A scene needs text to read out, or moves, or both.")
    if old:
        scene = scene.but(picture=scene.picture or old.picture, played=bool(was) and old.played)
    elif len(play.state.scenes) >= limits.SCENES:
        raise Invalid(f"A table keeps at most {limits.SCENES} prepared scenes.")
    play.emit(ScenePrepared(scene, old.title if old else ""))


@verb(
    "prepare {title} [{plan}]",
    None,
    "Write a scene ahead: “{script: [MOVE, MOVE]}”, and text to read out.",
    by="gm",
    when="anytime",
    title=NAME_BEFORE_BRACES,
    plan=InBraces(),
)
def prepare(play: Play[Any], who: Id, title: str, plan: object = None) -> None:
    given = {key: value for key, _, value in entries(plan, ("script", "was"), "key")}
    with inside("script", "script"):
        script = read_script(given.get("script"))
    was = Name().read(given["was"]) if "was" in given else ""
    text, play.narration = play.narration, ""
    file_away(play, Prepared(title, text, script), was)


_A_SCENE = Named("prepared scene", lambda state, who: [scene.title for scene in state.scenes])


@verb("scrap {title}", None, "Remove a prepared scene.", by="gm", when="anytime", title=_A_SCENE)
def scrap(play: Play[Any], who: Id, title: str) -> None:
    play.emit(SceneScrapped(title))


@verb("run {title}", None, "Play a prepared scene, whole or not at all.", by="gm", title=_A_SCENE)
def run(play: Play[Any], who: Id, title: str) -> None:
    scene = next(each for each in play.state.scenes if each.title == title)
    play.narration = Text().read("\n\n".join([scene.text, play.narration]))
    play.is_discreet = True
    play.emit(SceneRun(title, scene.picture))
    for number, line in enumerate(scene.script, 1):
        try:
            _run_line(play, line)
        except DiceNeeded:
            raise
        except Refusal as fault:
            if fault.code == "not-hidden":  # play has already brought them on
                continue
            where = f"Nothing was played, since move {number} of the scene, {quoted(line)}, fails."
            raise Refusal(fault.code, f"{where} {fault.message}", fault.rule) from None


def _run_line(play: Play[Any], line: str) -> None:
    move = play.game.read(play.state, line)
    if move.verb.word in _NOT_IN_A_SCENE:
        raise Refusal("malformed", f"A scene cannot {move.verb.word}.")
    before = play.state
    part = play.include(move)
    if part.narration:
        # It goes to those who are told of its move.
        audiences = [event.audience(before) for event in part.events]
        heard_by = None if not audiences or None in audiences else audiences[0]
        play.emit(Narrated(move.who, part.narration, heard_by))


@dataclass(frozen=True)
class EpisodeBegan(Event):
    title: str

    def apply(self, state: State[C]) -> State[C]:
        return state.but(episode=state.episode + 1)

    def tell(self, state: State[C]) -> Beat:
        return Beat(self.title, heading=True, episode=state.episode + 1)


@verb(
    "episode",
    None,
    "Begin a new evening of play. Its title goes after the dash.",
    by="gm",
    when="anytime",
)
def episode(play: Play[Any], who: Id) -> None:
    title, play.narration = play.narration, ""
    play.emit(EpisodeBegan(Name().read(title or f"Episode {play.state.episode + 1}")))
