"""A fight as small numbers, and each roll's transitions between them, taken from the rules.

A roll depends only on its hero, its obstacle, whether the pool is empty, and the `Situation`. Each
is played out once, on a stage of its own, and serves every position in which it comes up.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import Generic, NamedTuple, TypeVar

from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.games.turbopulp.lab.branches import Toll, Tree, mixed, skill_falls, unfold
from fracas.games.turbopulp.lab.habits import Habits
from fracas.games.turbopulp.lab.sound import UNHEEDED, Foe, Situation, blow_of
from fracas.games.turbopulp.rules import roll
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import TRACKS, Character, Obstacle, State, rollers
from fracas.games.turbopulp.rules.threat import result_of

T = TypeVar("T", bound=Hashable)

# The heroes who are still in, the next to roll first, and last of all the scene.
Position = tuple[int, ...]

# The moves worth trying. On the stage it is told what it cannot see there.
Chooser = Callable[[State, Id, str | None, Situation | None], Sequence[Move]]

PLAIN = 0  # the number of every plain obstacle
PLENTY = -1  # a pool that this fight cannot empty

# On the stage, these two keep the conflict from ending, so that one can see who went out.
_BYSTANDER, _BACKDROP = Character(1, "Bystander"), Obstacle("Backdrop")


class Scene(NamedTuple):
    obstacles: tuple[int, ...]
    pool: int


class _Setting(NamedTuple):
    """What a roll depends on, beside its hero and its obstacle."""

    any_threat: bool
    situation: Situation
    is_last: bool  # no other obstacle is left


class Result(NamedTuple):
    """What one roll leaves. A hero who went out, or an obstacle that fell, is an empty tuple."""

    hero: tuple[int, ...]
    obstacle: tuple[int, ...]
    entered: int  # plain obstacles
    pool: int  # the change
    toll: Toll


class Step(NamedTuple):
    """A result within a scene. It leads from `position` to `(position[1:-1] + tail)[start:]`."""

    tail: Position
    start: int
    toll: Toll


def verdict(position: Position) -> str | None:
    """`won`, `lost`, or None while the fight goes on."""
    return result_of(len(position) > 1, position[-1] != 0)


class Numbering(Generic[T]):
    def __init__(self, *first: T) -> None:
        self.values = list(first)
        self._numbers = {value: number for number, value in enumerate(first)}

    def number(self, value: T) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class Transitions:
    """With `any_order`, scenes that differ only in the order of their obstacles are one."""

    def __init__(
        self, options: Options, habits: Habits, chooser: Chooser, any_order: bool = False
    ) -> None:
        self.options, self._habits = options, habits
        self._chooser, self._any_order = chooser, any_order
        self._empty_stage = State(options, conflict=True)
        self.heroes = Numbering[Character]()
        self.foes = Numbering[Foe](None)
        self.scenes = Numbering(Scene((), PLENTY))
        self._results = cache(self._find_results)
        self._played = cache(self._play)
        self._stressed = cache(self._find_stressed)
        self._armed = cache(self._find_armed)

    def _position(self, state: State) -> Position:
        """The position of a state in which no choice is waiting."""
        if not state.conflict:
            return (self._hero(state, _BYSTANDER), 0) if state.last_conflict == "won" else (0,)
        heroes = [self._hero(state, state.characters[who]) for who in rollers(state)]
        obstacles = tuple([self.obstacle(state, each) for each in state.obstacles])
        # Only an Intervention draws on the pool, and nobody marks a Condition twice and stays in.
        pool = PLENTY if state.threat >= len(heroes) else state.threat
        return (*heroes, self._scene(obstacles, pool))

    def opening(self, state: State, move: Move | None) -> Tree[Step]:
        """The positions that a move may lead to, or else the state's own. Each is a step's tail."""

        def end(after: State, toll: Toll) -> Step:
            return Step(self._position(after), 0, toll)

        def chooser(state: State, who: Id, choice: str | None) -> Sequence[Move]:
            return self._chooser(state, who, choice, None)

        if not move:
            return Tree(1, [(1, end(state, Toll()))])
        play = partial(unfold, state, move, chooser, end, Toll())
        if move.verb is not roll.roll:
            return play()
        falls = skill_falls(self.options, state.characters[move.who], move.arguments["skill"])
        return mixed([(ways, play(faces)) for faces, ways in falls.values()])

    def steps(
        self, hero: int, scene: int, place: int, situation: Situation = UNHEEDED
    ) -> Tree[Step]:
        """Where a roll against the obstacle at this place in the scene may lead."""
        obstacles, pool = self.scenes.values[scene]
        before, after = obstacles[:place], obstacles[place + 1 :]

        def step(result: Result) -> Step:
            left = before + result.obstacle + after + (PLAIN,) * result.entered
            then = self._scene(left, PLENTY if pool == PLENTY else pool + result.pool)
            # With no obstacle left it matters only whether anyone is in, so one hero is kept.
            return Step((*result.hero, then), 0 if left else -2, result.toll)

        is_last = len(obstacles) == 1 and self._habits.style == "sound"  # no other style minds
        setting = _Setting(pool != 0, situation, is_last)
        return self._results(hero, obstacles[place], setting).map(step)

    def foes_in(self, scene: int) -> list[Foe]:
        return [self.foes.values[each] for each in self.scenes.values[scene].obstacles]

    def obstacle(self, state: State, obstacle: Obstacle) -> int:
        if obstacle.foe is None:
            return PLAIN
        foe = state.characters[obstacle.foe]
        return self.foes.number(foe.but(id=2, name="Foe", notes="", extra=False))

    def _hero(self, state: State, hero: Character) -> int:
        """Blank out what is known not to bear on a fight, so that like heroes are one."""
        return self.heroes.number(
            hero.but(
                id=0,
                name="Hero",
                notes="",
                traits=tuple(map(str, range(len(hero.unused_traits)))),
                used_traits=(),
                conditions=tuple(sorted(hero.conditions)),
                fitting=state.fits(hero),
                luck=(0, 0),
                threat_rating=0,
                exile_threat=0,
                intervention="",
                hostile=(),
                sacrifices=(),
                repaired=(),
                fresh_losses=(),
            )
        )

    def _scene(self, obstacles: Sequence[int], pool: int) -> int:
        if not obstacles:
            return 0
        return self.scenes.number(
            Scene(tuple(sorted(obstacles) if self._any_order else obstacles), pool)
        )

    def _find_results(self, hero: int, obstacle: int, setting: _Setting) -> Tree[Result]:
        """A fall that can bring no blow is played only once, with no Stress and an unarmed foe."""
        sheet, parts = self.heroes.values[hero], []
        bare = self._stressed(hero, None), self._armed(obstacle, PLAIN)

        def restored(result: Result) -> Result:
            heroes = tuple([self._stressed(each, hero) for each in result.hero])
            obstacles = tuple([self._armed(each, obstacle) for each in result.obstacle])
            return Result(heroes, obstacles, result.entered, result.pool, result.toll)

        falls = skill_falls(self.options, sheet, self._habits.skill_of(sheet))
        for (outcome, *_), (faces, ways) in falls.items():
            may_be_weak = outcome == "weak" or (outcome == "miss" and sheet.traits)
            if self.options.stress and may_be_weak:  # TP-20
                parts.append((ways, self._played(hero, obstacle, setting, faces)))
            else:
                parts.append((ways, self._played(*bare, setting, faces).map(restored)))
        return mixed(parts)

    def _find_stressed(self, hero: int, like: int | None) -> int:
        """The same hero, with the Stress of another, or with none."""
        other = _BYSTANDER if like is None else self.heroes.values[like]
        stress = {track: getattr(other, track) for track in TRACKS}
        return self.heroes.number(self.heroes.values[hero].but(**stress))

    def _find_armed(self, obstacle: int, like: int) -> int:
        """The same obstacle, with the arms of another."""
        foe, blow = self.foes.values[obstacle], blow_of(self.foes.values[like])
        return self.foes.number(foe and foe.but(weapon=blow.weapon, piercing=blow.piercing))

    def _play(self, hero: int, obstacle: int, setting: _Setting, faces: Faces) -> Tree[Result]:
        any_threat, situation, is_last = setting
        sheet, foe = self.heroes.values[hero], self.foes.values[obstacle]
        target = Obstacle("Foe", foe.id if foe else None)
        stage = self._empty_stage.but(
            characters=(sheet, _BYSTANDER, *([foe] if foe else [])),
            threat=int(any_threat),
            obstacles=(target, _BACKDROP),
        )

        def result(state: State, toll: Toll) -> Result:
            after, stands = state.characters[0], state.obstacles[0] is target
            return Result(
                (hero if after is sheet else self._hero(state, after),) if after.present else (),
                (self.obstacle(state, target),) if stands else (),
                len(state.obstacles) - stands - 1,
                state.threat - stage.threat,
                toll,
            )

        def chooser(state: State, who: Id, choice: str | None) -> Sequence[Move]:
            is_cleared = is_last and state.obstacles == (_BACKDROP,)
            return self._chooser(state, who, choice, situation._replace(is_cleared=is_cleared))

        move = Move(0, roll.roll, {"skill": self._habits.skill_of(sheet)})
        return unfold(stage, move, chooser, result, Toll(), faces)
