"""The verbs `run` and `begin`, which start a prepared scene or an improvised one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from fracas.engine.campaign import notebook, scene_cast
from fracas.engine.campaign.notebook import APaper
from fracas.engine.campaign.party_sizes import suits_the_party, without_sizes
from fracas.engine.campaign.scene_cast import SceneSet, cast_of, in_the_scene, revealing
from fracas.engine.campaign.scene_prep import find_scene
from fracas.engine.campaign.scene_scripts import NOT_IN_A_SCENE, NameResolver
from fracas.engine.campaign.talk import called, say
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.dice import DiceNeeded, RandomDice
from fracas.engine.model.events import Added, Event
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM, GM_ALONE, THE_GM, Audience, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import C, State
from fracas.engine.model.verbs import Move, Note
from fracas.engine.notation.slots import COMPANY, Typed
from fracas.engine.notation.tokenizer import read_line
from fracas.engine.papers.asides import without_asides
from fracas.engine.papers.scenes import PreparedScene, ScriptedMove
from fracas.engine.sheets.kinds import Name, Text
from fracas.engine.text import quoted


@dataclass(frozen=True)
class SceneRun(Event):
    scene: int
    title: str
    picture: str = ""
    covers: int = 0

    def apply(self, state: State[C]) -> State[C]:
        played = state.progress.played | {self.scene}
        progress = state.progress.but(played=played, backdrop=self.picture, covers=self.covers)
        return state.but(progress=progress)


@dataclass(frozen=True)
class SceneHeld(Event):
    """Stores the scene's moves that must wait for a choice. An empty `rest` ends the wait."""

    rest: tuple[ScriptedMove, ...]
    told: str = ""

    def apply(self, state: State[C]) -> State[C]:
        return state.but(progress=state.progress.but(held=self.rest))

    def tell(self, state: State[C]) -> str:
        return self.told

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE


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


@shared_verb("run {title}", by="gm", when="quiet", title=APaper())
def run(play: Play[Any], who: Id, title: str | PreparedScene) -> None:
    """Play a prepared scene, whole or not at all."""
    scene = find_scene(play, title)
    cast = tuple(NameResolver(play.game, play.state, play.papers).cast_ids(scene))
    play.narration = Text().read("\n\n".join([without_asides(scene.text), play.narration]))
    play.is_discreet = True
    _open(play, scene, cast)
    play.emit(SceneRun(scene.id, scene.title, scene.picture, play.papers.pictured))
    _run_script(play, scene.script, "Nothing was played")


@shared_verb(
    "begin [{name}] [with {cast}]", by="gm", when="quiet", name=Typed(Name()), cast=COMPANY
)
def begin(play: Play[Any], who: Id, name: str = "", cast: tuple[Id, ...] = ()) -> None:
    """Begin a scene with a name and a cast. Its text goes after the dash."""
    _open(play, PreparedScene(0, name, name=""), cast)


@begin.previewed
def _who_is_in_it(
    state: State[Any], gm: Id, name: str = "", cast: tuple[Id, ...] = ()
) -> Iterator[Note]:
    return revealing(state, cast)


def _open(play: Play[Any], scene: PreparedScene, named: tuple[Id, ...]) -> None:
    """Give the scene its name and its cast, and have the rules begin it unless its moves will."""
    state, verbs = play.state, play.game.new_scene.verbs
    words = {read_line(without_sizes(move.line)).words[0].keyword for move in scene.script}
    moves_begin = any(each.word in words for each in verbs)
    must_begin = bool(verbs) and not (scene.continues or moves_begin)
    if must_begin and scene.title:
        must_begin = _is_under_way(play)
    cast = in_the_scene(state) if scene.continues and not named else cast_of(state, named)
    name = scene.public_name or (state.scene_name if scene.continues else "")
    play.emit(SceneSet(name, cast, must_begin or moves_begin))
    play.reveal(cast)
    if must_begin:
        play.include(Move(GM, verbs[0]))


def _is_under_way(play: Play[Any]) -> bool:
    """Whether play has begun. Until then, naming the first scene does not begin a second."""
    game, state = play.game, play.state
    if state.scene > 1 or state.scene_name or state.progress.played:
        return True
    if game.winners(state) is not None:
        return True
    begun = game.decide(state, Move(GM, game.new_scene.verbs[0]), RandomDice(Random(0))).state
    return bool(begun.but(scene=state.scene) != state)


def _run_script(
    play: Play[Any], script: Sequence[ScriptedMove], failure: str, done: int = 0
) -> None:
    game = play.game
    for place, scripted in enumerate(script):
        if _awaits_opening_choice(play):
            _defer(play, script[place:], failure, done + place)
            return
        if not suits_the_party(scripted.line, play.state):
            continue
        resolver = NameResolver(game, play.state, play.papers)
        try:
            _run_move(play, resolver.move(scripted))
        except DiceNeeded:
            raise
        except Refusal as fault:
            if fault.code == "not-hidden":  # play has already brought them on
                continue
            which = f"move {done + place + 1} of the scene, {quoted(resolver.worded(scripted))}"
            message = f"{failure}, since {which}, fails. {fault.message}"
            raise Refusal(fault.code, message, fault.rule) from None


def _awaits_opening_choice(play: Play[Any]) -> bool:
    return any(each in play.game.new_scene.waits for each in play.game.awaited(play.state).values())


def _defer(play: Play[Any], rest: Sequence[ScriptedMove], failure: str, done: int) -> None:
    """Put off the rest of a scene. It is tried first, so that a faulty scene is refused whole."""
    game = play.game
    trial = game.play(game, play.state, RandomDice(Random(0)), papers=play.papers)
    while _awaits_opening_choice(trial):
        trial.include(next(game.prompt(trial.state, next(iter(game.due(trial.state)))).moves()))
    _run_script(trial, rest, failure, done)
    play.emit(SceneHeld(tuple(rest), "The rest of the scene follows that choice."))


def go_on(play: Play[Any]) -> None:
    """Play the rest of a scene, once the choices that began it are made. `settle` calls this."""
    if not (rest := play.state.progress.held) or play.game.awaited(play.state):
        return
    play.emit(SceneHeld(()))
    play.sender = THE_GM
    failure = "The rest of the scene is left out"
    try:  # the table may have changed meanwhile, and that must not stop the choice
        trial = play.game.play(play.game, play.state, RandomDice(Random(0)), papers=play.papers)
        _run_script(trial, rest, failure)
    except Refusal as fault:
        play.emit(SceneHeld((), fault.message))
    else:
        _run_script(play, rest, failure)


def _run_move(play: Play[Any], move: Move) -> None:
    if move.verb.word in NOT_IN_A_SCENE or move.verb.logged_as == "chat":
        raise Refusal("malformed", f"A scene cannot {move.verb.word}.")
    if move.verb is notebook.note and _is_a_handout(play, move):
        # Written in private and then shown, so that an undo of the scene takes it from the players.
        play.include(move._replace(verb=notebook.note_privately))
        play.include(Move(move.who, notebook.share, move.arguments))
        return
    if move.verb.logged_as == "move" and move.narration:
        move = move._replace(narration=without_asides(move.narration))
        if move.verb is say and not move.narration:
            return
    part = play.include(move)
    added = (each.sheet for each in part.events if isinstance(each, Added))
    play.bring_on([each.id for each in added if not each.hidden])
    if part.narration:
        # It goes to those who are told of its move.
        audiences = [event.audience(state) for state, event in part.steps]
        heard_by = None if not audiences or None in audiences else audiences[0]
        play.emit(Narrated(move.who, part.narration, heard_by))


def _is_a_handout(play: Play[Any], move: Move) -> bool:
    """Whether its page is new, or is just as an earlier running of the scene left it."""
    writer = notebook.writer_of(play, move.who)
    own = (page for page in play.papers.notebook if page.owner.includes(writer))
    same = notebook.titled(own, move.arguments["title"])
    return all(p.private and p.text == move.narration and not p.earlier for p in same)


VERBS = (run, begin, *scene_cast.VERBS)
EVENTS = {
    "scene-run/2": SceneRun,
    "scene-held/1": SceneHeld,
    "narrated/1": Narrated,
    **scene_cast.EVENTS,
}
