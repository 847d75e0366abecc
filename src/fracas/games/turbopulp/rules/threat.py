"""The pool, obstacles and conflicts (TP-5, TP-6)."""

from collections.abc import Iterator

from fracas.authoring import GM, SOMEONE, Id, Note, Number, Refusal, Word, limits, verb
from fracas.authoring.notation import NewValue
from fracas.authoring.sheets import make_way
from fracas.authoring.text import fold, nearest, numbered, possessive
from fracas.games.turbopulp.rules.model import moments
from fracas.games.turbopulp.rules.model.hero_events import WentOut
from fracas.games.turbopulp.rules.model.scene_events import (
    ConflictEnded,
    FoeCopied,
    ObstacleEntered,
    ObstacleRemoved,
    PoolChanged,
)
from fracas.games.turbopulp.rules.model.slots import OBSTACLE, THREAT, living_hero
from fracas.games.turbopulp.rules.model.state import Character, Obstacle, Play, State

POOL = Number(0, limits.NUMBER * limits.CHARACTERS)


def fill_pool(play: Play) -> None:
    """TP-5: the pool starts each Chapter at the sum of the living heroes' ratings."""
    heroes = play.state.heroes
    filled = moments.POOL_FILLED(play, threat=sum(each.threat_rating for each in heroes))
    play.emit(PoolChanged(filled.threat, mustering=not heroes))


@verb(
    "threat {name} [for {exile}]",
    "Spend 1 Threat on an obstacle or a foe: from the pool, or from a hero’s Exile.",
    cites="TP-5",
    by="gm",
    name=THREAT,
    exile=SOMEONE,
)
def threat(play: Play, gm: Id, name: str, exile: Id | None = None) -> None:
    state = play.state
    if exile is None and not state.threat:
        raise Refusal("no-threat", "The pool is empty until the next Chapter.", "TP-5")
    if exile is not None and not state.characters[exile].exile_threat:
        message = f"The GM has no Threat from {possessive(state.name(exile))} Exile in this scene."
        raise Refusal("no-threat", message, "TP-13")
    if len(state.obstacles) >= limits.LIST:
        raise Refusal("too-many-obstacles", f"A scene holds at most {limits.LIST} obstacles.")
    foe = _foe_called(state, name)
    obstacle = _foe_or_copy(play, foe) if foe else plain_obstacle(state, name)
    bring_in(play, obstacle, exile)


def bring_in(play: Play, obstacle: Obstacle, exile: Id | None = None) -> None:
    """TP-6: an obstacle starts a conflict, if none is running."""
    begins = not play.state.conflict
    play.emit(ObstacleEntered(obstacle, exile))
    if begins:
        moments.CONFLICT_BEGINS(play)
    moments.OBSTACLE_ENTERS(play, name=obstacle.name, foe=obstacle.foe)


@threat.previewed
def _what_enters(state: State, gm: Id, name: str, exile: Id | None = None) -> Iterator[Note]:
    foe = _foe_called(state, name)
    what = f"{foe.name}, from the cast" if foe else "A plain obstacle, which one hit removes"
    paid = f"The pool will hold {state.threat - 1} Threat" if exile is None else "Exile pays"
    yield Note(f"{what}. {paid}.")
    if not state.conflict:
        yield Note("A conflict begins.")
    if not foe and (near := nearest(name, state.foe_names, cutoff=0.8)):
        yield Note(f"Did you mean {near}, from the cast?", True)


def _foe_called(state: State, name: str) -> Character | None:
    return next((each for each in state.cast if each.npc and fold(each.name) == fold(name)), None)


def plain_obstacle(state: State, name: str) -> Obstacle:
    # A number on account of a hidden namesake would tell the players that there is one.
    return Obstacle(_numbered(state, name, [each.name for each in state.cast if not each.hidden]))


def _numbered(state: State, name: str, reserved: list[str]) -> str:
    """TP-5: a name already in the scene is numbered."""
    taken = {fold(each) for each in (*reserved, *map(state.called, state.obstacles))}
    return numbered(name, taken) if fold(name) in taken else name


def _foe_or_copy(play: Play, foe: Character) -> Obstacle:
    """TP-5: a copy of a foe keeps its own Stress and Conditions."""
    state = play.state
    others = [each.name for each in state.cast if not (each is foe or each.extra or each.hidden)]
    name = _numbered(state, foe.name, others)
    if name == foe.name:
        return Obstacle(name, foe.id)
    spare = [each.id for each in state.characters if each.extra and fold(each.name) == fold(name)]
    spare += [each.id for each in state.characters if each.extra and each.retired]
    place = spare[0] if spare else len(state.characters)
    if place >= limits.CHARACTERS:
        raise Refusal("too-many-obstacles", f"A cast is at most {limits.CHARACTERS} characters.")
    copy = foe.but(id=place, name=name, extra=True)
    make_way(play, copy)
    play.emit(FoeCopied(copy))
    play.secrets[place] = ""
    return Obstacle(name, place)


@verb(
    "set threat {amount}",
    "Overrule the game: set the pool.",
    of_table=True,
    by="gm",
    when="anytime",
    amount=NewValue(POOL),
)
def set_pool(play: Play, gm: Id, amount: int) -> None:
    play.emit(PoolChanged(amount))


set_pool.previewed(lambda state, gm, amount: [Note(f"The pool will hold {amount} Threat.")])


@verb("remove {obstacle}", "Take an obstacle away.", cites="TP-6", by="gm", obstacle=OBSTACLE)
def remove(play: Play, gm: Id, obstacle: str) -> None:
    play.emit(ObstacleRemoved(obstacle_called(play.state, obstacle), overcome=False))


remove.previewed(lambda state, gm, obstacle: [Note("It goes, and its Threat stays spent.")])


def obstacle_called(state: State, name: str) -> Obstacle:
    for obstacle in state.obstacles:
        if state.called(obstacle) == name:
            return obstacle
    raise Refusal("unknown-name", f"Not in the scene: {name}.", "TP-7")


def check_moving(play: Play, who: Id) -> None:
    """TP-6: where a hero is bears on the rules, so it does not change while a choice waits."""
    if not play.state.characters[who].npc:
        play.game.expect(play.state, GM, "quiet", "TP-6")
        living_hero(play.state, who, "TP-6")


@verb(
    "end {result}",
    "End the conflict, as won or lost.",
    cites="TP-6",
    by="gm",
    result=Word(("won", "lost")),
)
def end(play: Play, gm: Id, result: str) -> None:
    if not play.state.conflict:
        raise Refusal("no-conflict", "No conflict is running.", "TP-6")
    end_conflict(play, result)


def end_conflict(play: Play, result: str | None) -> None:
    play.emit(ConflictEnded(result))
    moments.CONFLICT_ENDS(play, result=result)


end.previewed(lambda state, gm, result: [Note("Obstacles go, and those who are out return.")])


def go_out(play: Play, who: Id) -> None:
    """TP-6: going out means nothing when no conflict runs."""
    if play.state.conflict and not play.state.characters[who].out:
        play.emit(WentOut(who))


def overcome(play: Play, obstacle: Obstacle, by: Id | None) -> None:
    name = play.state.called(obstacle)
    play.emit(ObstacleRemoved(obstacle, overcome=True))
    if play.hooks:
        moments.OBSTACLE_OVERCOME(play, who=by, name=name, foe=obstacle.foe)


def clear_the_fallen(play: Play, by: Id | None = None) -> None:
    """TP-7: a foe goes when it has taken all the Conditions that it withstands."""
    for obstacle in play.state.obstacles:
        if obstacle.foe is not None:
            foe = play.state.characters[obstacle.foe]
            if foe.taken >= foe.withstands:
                overcome(play, obstacle, by)
            elif foe.retired or not foe.npc:
                play.emit(ObstacleRemoved(obstacle, overcome=False))


def result_of(anyone_in: bool, any_obstacle: bool) -> str | None:
    """TP-6: lost if no hero is still in, else won if no obstacle is left."""
    if not anyone_in:
        return "lost"
    return None if any_obstacle else "won"


def judge(play: Play) -> None:
    anyone_in = any(each.present for each in play.state.characters)
    if result := result_of(anyone_in, bool(play.state.obstacles)):
        end_conflict(play, result)
