"""The state of a game of TurboPulp."""

from dataclasses import dataclass

from fracas import authoring
from fracas.authoring import GM, Faces, Id, Value
from fracas.games.turbopulp.rules.model.options import RANKS as RANKS
from fracas.games.turbopulp.rules.model.options import Options

CORE_SKILLS = ("Audacity", "Daring", "Ferocity", "Flair", "Shenanigans", "Tinkering")
POOR = RANKS.index("Poor") + 1
OUTCOMES = {"miss": "Miss", "weak": "Weak Hit", "strong": "Strong Hit"}
TRACKS = ("stress", "nonlethal_stress")  # TP-25

Weapon = str | int


@dataclass(frozen=True)
class Character(authoring.Character):
    skills: tuple[tuple[str, int], ...] = ()
    weapon: Weapon = "unarmed"
    piercing: int = 0
    armour: int = 0
    vulnerable: int = 0
    stress: int = 0

    # A hero's sheet
    traits: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    doomed: bool = False
    scars: tuple[str, ...] = ()
    nonlethal_stress: int = 0
    luck: tuple[int, int] = (0, 0)  # now, full
    threat_rating: int = 10
    intervention: str = ""  # the party that is waiting to break in
    hostile: tuple[str, ...] = ()
    sacrifices: tuple[str, ...] = ()
    repaired: tuple[str, ...] = ()
    fresh_losses: tuple[str, ...] = ()  # the Sacrifices of this Chapter, too soon to repair

    # A hero in this scene
    used_traits: tuple[str, ...] = ()
    fitting: tuple[str, ...] | None = None  # if the GM has said, for this hero alone
    exile_threat: int = 0
    out: bool = False
    follow_up: bool = False
    to_mark: int = 0
    offered: str | None = None  # a Sacrifice that awaits the GM
    to_clear: int = 0

    # A foe's sheet
    stress_limit: int | None = None
    withstands: int = 1
    taken: int = 0

    def rank(self, skill: str) -> int:
        """TP-1: a Core Skill that the sheet leaves out is Poor."""
        return dict(self.skills).get(skill, POOR)

    def scarred_rank(self, skill: str) -> int:
        """TP-19: a Scar lowers a skill by one rank."""
        return self.rank(skill) - (skill in self.scars)

    @property
    def skill_names(self) -> list[str]:
        return list(dict.fromkeys([*CORE_SKILLS, *dict(self.skills)]))

    @property
    def limit(self) -> int:
        """TP-20, TP-24: the Audacity rank, less a Scar, unless a foe's sheet gives its own."""
        if self.npc:
            return self.rank("Audacity") if self.stress_limit is None else self.stress_limit
        return self.scarred_rank("Audacity")

    @property
    def unused_traits(self) -> list[str]:
        return [trait for trait in self.traits if trait not in self.used_traits]

    @property
    def unscarred(self) -> list[str]:
        return [skill for skill in CORE_SKILLS if skill not in self.scars]

    @property
    def present(self) -> bool:
        """TP-6: able to roll, and to be harmed."""
        return not (self.npc or self.dead or self.retired or self.out or self.elsewhere)

    @property
    def status(self) -> str:
        return "dead" if self.dead else "ok"

    def refreshed(self) -> "Character":
        """TP-18: as at a new Chapter."""
        return self.but(
            conditions=(),
            doomed=False,
            stress=0,
            nonlethal_stress=0,
            used_traits=(),
            luck=(self.luck[1], self.luck[1]),
        )


@dataclass(frozen=True)
class Obstacle(Value):
    name: str
    foe: Id | None = None


@dataclass(frozen=True)
class Roll(Value):
    who: Id
    skill: str
    score: int
    dice: Faces
    outcome: str
    harmful: bool = False
    against: Obstacle | None = None
    weapon: Weapon | None = None  # if the roll names them
    risk: Weapon | None = None
    rival: Id | None = None  # the hero that it is against, in a quarrel


@dataclass(frozen=True)
class State(authoring.State[Character]):
    options: Options
    chapter: int = 1
    threat: int = 0
    mustering: bool = False  # it began with no heroes, and no Threat is spent yet
    obstacles: tuple[Obstacle, ...] = ()  # oldest first
    gone: tuple[str, ...] = ()  # the names of the obstacles that have left this scene
    conflict: bool = False
    conflicts_ended: int = 0
    fitting: tuple[str, ...] | None = None  # if the GM has said, for everyone
    last_roll: Roll | None = None
    last_roller: Id | None = None  # in this conflict
    open_roll: Roll | None = None  # while its hero weighs a Trait
    last_conflict: str | None = None

    @property
    def heroes(self) -> list[Character]:
        """Those who are alive and in the story."""
        return [c for c in self.characters if not (c.npc or c.dead or c.retired)]

    @property
    def foe_names(self) -> list[str]:
        """The foes of the cast, without their copies."""
        return [each.name for each in self.cast if each.npc and not each.extra]

    @property
    def foes(self) -> list[Id]:
        """The ids of the foes who are obstacles in this scene."""
        return [each.foe for each in self.obstacles if each.foe is not None]

    def may_scar(self, hero: Character) -> bool:
        """TP-19: whether they could take a Scar in place of death."""
        return self.options.scars and bool(hero.unscarred)

    def called(self, obstacle: Obstacle) -> str:
        return obstacle.name if obstacle.foe is None else self.name(obstacle.foe)

    def target(self, roll: Roll) -> str:
        """The name of what a roll is against, if anything."""
        if roll.rival is not None:
            return self.name(roll.rival)
        return self.called(roll.against) if roll.against else ""

    def fits(self, hero: Character) -> tuple[str, ...]:
        """TP-8: every Condition fits, until the GM says otherwise."""
        said = self.fitting if hero.fitting is None else hero.fitting
        every = self.options.conditions  # the table may have dropped one since
        return every if said is None else tuple([each for each in said if each in every])


Play = authoring.Play[State]  # what each verb is given: one move, while it is decided


def awaited(state: State) -> dict[Id, str]:
    """Who must choose, and what."""
    waits = {state.open_roll.who: "trait"} if state.open_roll else {}
    for hero in state.characters:
        if not (hero.to_mark or hero.to_clear) or hero.id in waits or hero.npc or hero.dead:
            continue
        if hero.retired or _waits_for_rival(state, hero):
            continue
        if hero.offered is not None:
            waits[GM] = "approve"
        elif hero.to_mark:
            waits[hero.id] = "scar" if hero.doomed else "mark"
        else:
            waits[hero.id] = "clear"
    return waits


def _waits_for_rival(state: State, hero: Character) -> bool:
    """TP-27: the other hero settles theirs first."""
    roll = state.last_roll
    if not roll or roll.who != hero.id or roll.rival is None:
        return False
    return any(each.id == roll.rival and each.to_mark for each in state.heroes)


def rollers(state: State) -> list[Id]:
    """TP-6: the heroes who may roll, in any order. The one after the last to roll comes first."""
    if not state.conflict:
        return []
    present = [each.id for each in state.characters if each.present]
    last = -1 if state.last_roller is None else state.last_roller
    return [who for who in present if who > last] + [who for who in present if who <= last]
