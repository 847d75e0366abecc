"""The sheets of heroes and foes, and what follows when the GM overrules them."""

from dataclasses import replace
from functools import partial
from typing import Any

from fracas.authoring import Flag, Id, Number, Refusal, Word
from fracas.authoring.sheets import NAME, NPC, Gauge, Invalid, Key, ListOf, Name, Ratings
from fracas.authoring.text import fold, listed, nearest, possessive, renamed
from fracas.games.turbopulp.rules.doom import die, settle_doom
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.scene_events import ObstacleRemoved, PoolChanged
from fracas.games.turbopulp.rules.model.slots import Rank, WeaponKind, living_hero
from fracas.games.turbopulp.rules.model.state import (
    CORE_SKILLS,
    RANKS,
    TRACKS,
    Character,
    Play,
    State,
)
from fracas.games.turbopulp.rules.model.wording import in_words, ordinal, signed


def _rename(play: Play, who: Id, name: str) -> None:
    # TP-5: no two obstacles in a scene have one name.
    plain = (each.name for each in play.state.obstacles if each.foe is None)
    if fold(name) in map(fold, plain):
        raise Invalid(f"The name “{name}” is taken, by an obstacle in the scene.")
    NAME.set(play, who, name)


def _with_skills(sheet: Character, skills: tuple[tuple[str, int], ...]) -> Character:
    core = {fold(skill): skill for skill in CORE_SKILLS}
    ranks = {core.get(fold(name), name): rank for name, rank in skills}
    missing = [skill for skill in CORE_SKILLS if skill not in ranks]
    for name in ranks:
        # Else a slip of the pen would quietly leave that Core Skill Poor.
        if name not in CORE_SKILLS and (near := nearest(name, missing, cutoff=0.85)):
            message = f"Did you mean {near}? If “{name}” is another skill, give {near} a rank too."
            raise Invalid(message, (name,))
    return sheet.but(skills=tuple(ranks.items()))


def _with_traits(sheet: Character, traits: tuple[str, ...]) -> Character:
    """TP-3: a used Trait stays used when it is renamed."""
    became = renamed(sheet.traits, traits)
    used = tuple(became.get(name, name) for name in sheet.used_traits)
    return sheet.but(traits=traits, used_traits=used)


def _conditions_at(options: Options) -> dict[str, Any]:
    many = options.doomed_at
    return {
        "kind": ListOf(Word(options.conditions)),
        "help": f"{in_words(many).capitalize()} {'is' if many == 1 else 'are'} Doom.",
        "put": partial(_with_conditions, many),
    }


def _doomed_at(options: Options) -> dict[str, Any]:
    return {"help": f"{signed(options.doomed_bonus)} on rolls; the next Condition kills."}


def check_options(state: State, options: Options) -> None:
    """A new rule takes no mark off a sheet: the GM chooses what to clear, and does so first."""
    for hero in state.cast:
        mend = "Change its Conditions first."
        if gone := [
            each.capitalize() for each in hero.conditions if each not in options.conditions
        ]:
            raise Invalid(f"{possessive(hero.name)} sheet has {listed(gone)} marked. {mend}")
        if (marked := len(hero.conditions)) > options.doomed_at:
            many = f"{in_words(marked)} Conditions"
            raise Invalid(
                f"{possessive(hero.name)} sheet has {many}, more than Doom takes (TP-16). {mend}"
            )


def _with_conditions(doomed_at: int, sheet: Character, conditions: tuple[str, ...]) -> Character:
    if len(conditions) > doomed_at:
        raise Invalid(f"The {ordinal(doomed_at + 1)} Condition cannot be marked (TP-16).")
    # Doom that came of those Conditions goes with them.
    lifted = len(sheet.conditions) == doomed_at > len(conditions)
    return sheet.but(conditions=conditions, doomed=sheet.doomed and not lifted)


def _set_doomed(play: Play, who: Id, doomed: bool) -> None:
    marked = len(play.state.characters[who].conditions)
    if not doomed and marked == play.state.options.doomed_at:
        many = "one Condition" if marked == 1 else f"{in_words(marked)} Conditions"
        raise Invalid(f"A hero with {many} is Doomed (TP-16). Clear one first.")
    KEYS["doomed"].set(play, who, doomed)


def _with_luck(sheet: Character, luck: tuple[int, int | None]) -> Character:
    now, full = luck
    return sheet.but(luck=(now, max(now, sheet.luck[1]) if full is None else full))


def _set_status(play: Play, who: Id, status: str) -> None:
    if status == "dead" and not play.state.characters[who].dead:
        play.do(die, who)
    else:
        KEYS["status"].set(play, who, status)


def is_out(state: State, who: Id) -> bool:
    character = state.characters[who]
    if character.npc:
        return all(obstacle.foe != who for obstacle in state.obstacles)
    return character.out


def _set_out(play: Play, who: Id, out: bool) -> None:
    state = play.state
    if not state.conflict:
        raise Refusal("no-conflict", "No conflict is running.", "TP-6")
    if not state.characters[who].npc:
        living_hero(state, who, "TP-6")
        KEYS["out"].set(play, who, out)
    elif out == is_out(state, who):
        raise Invalid(f"{'Not' if out else 'Already'} in the scene: {state.name(who)}.")
    elif out:
        obstacle = next(each for each in state.obstacles if each.foe == who)
        play.emit(ObstacleRemoved(obstacle, overcome=False))
    else:
        raise Invalid("A foe comes into a scene only by Threat (TP-5).")


def arrive(play: Play, who: Id) -> None:
    sheet = play.state.characters[who]
    if sheet.npc:
        return
    if play.state.options.stress and not sheet.dead:
        for track in TRACKS:
            if (stress := getattr(sheet, track)) > sheet.limit:
                message = f"Stress of {stress} is over their limit of {sheet.limit} (TP-20)."
                raise Invalid(message, (track,))
    settle_doom(play, who)
    if not sheet.dead:
        _muster(play, sheet.threat_rating)


def _muster(play: Play, more: int) -> None:
    """TP-5: if the Chapter began with no heroes, add to the pool until Threat is first spent."""
    if play.state.mustering and more:
        play.emit(PoolChanged(max(0, play.state.threat + more), mustering=True))


def _mustered(key: Key) -> Key:
    """Wrap a key so that setting it also corrects the pool, while new heroes still add to it."""

    def ratings(state: State) -> int:
        return sum(hero.threat_rating for hero in state.heroes)

    def set_it(play: Play, who: Id, value: object) -> None:
        before = ratings(play.state)
        key.set(play, who, value)
        _muster(play, ratings(play.state) - before)

    return replace(key, overrule=set_it)


def _hero_key(name: str, kind: Any, help: str, **more: Any) -> Key:
    return Key(name, kind, help, of="player", **more)


_WEAPONS = ", ".join(f"{weapon} {stress}" for weapon, stress in Options.weapons.items())

_EXAMPLE_TRAITS = (
    "Pit Fighter",
    "Never Leaves a Friend",
    "Pockets Full of Wire",
    "Invited Everywhere",
    "Raised by Smugglers",
    "Flies Anything with Wings",
    "Wanted in Nine Countries",
    "Master of Disguise",
    "Reads Dead Languages",
    "Jaw of Granite",
)

_LABELS = {
    **{
        name: name.capitalize()
        for name in ("traits", "stress", "conditions", "doomed", "scars", "luck", "sacrifices")
    },
    "withstands": "limit of Conditions",
    "vulnerable": "vulnerability",
    "stress-limit": "Stress limit",
    "nonlethal-stress": "non-lethal Stress",
    "threat-rating": "Threat rating",
    "intervention": "waiting Intervention",
    "hostile": "enemies",
    "repaired": "repaired losses",
    "exile-threat": "Threat from Exile",
    "taken": "Conditions taken",
}

_KEYS = [
    replace(NAME, overrule=_rename),
    _mustered(NPC),
    Key(
        "skills",
        Ratings(Rank(RANKS), usual=CORE_SKILLS),
        "A Core Skill that is left out is Poor, and a budget counts each rank above that. "
        "Audacity is also the Stress limit.",
        basic="player",
        put=_with_skills,
        examples=("Piloting", "Archaeology", "Medicine", "Gambling", "Riding", "Occult Lore"),
    ),
    _hero_key(
        "traits",
        ListOf(Name()),
        "Each betters one roll a scene.",
        basic=True,
        put=_with_traits,
        examples=_EXAMPLE_TRAITS,
    ),
    Key("withstands", Number(1), "Conditions that it takes to remove it.", "npc", basic=True),
    Key("weapon", WeaponKind(), f"A blow’s Stress: {_WEAPONS}, or a number.", basic=True),
    Key("armour", Number(), "Taken off each blow; most often 1.", basic=True),
    Key("piercing", Number(), "Armour that their weapon ignores."),
    Key("vulnerable", Number(), "Added to each blow that they take; 1 or 2."),
    Key(
        "stress-limit",
        Number(or_none=True),
        "2 is usual, 5 or 6 for an elite. With none, its Audacity rank.",
        of="npc",
    ),
    Key("stress", Number(), "Above the limit it overflows into Conditions.", harm=True),
    _hero_key("nonlethal-stress", Number(), "The second track, with split-stress."),
    _hero_key(
        "conditions",
        ListOf(Name()),
        "Those that are marked. Enough of them are Doom.",
        tailor=_conditions_at,
    ),
    _hero_key(
        "doomed",
        Flag(),
        "A bonus on rolls; the next Condition kills.",
        tailor=_doomed_at,
        overrule=_set_doomed,
    ),
    _hero_key("scars", ListOf(Word(CORE_SKILLS)), "Core Skills that are a rank lower for ever."),
    _hero_key(
        "luck",
        Gauge(),
        "Spent by hand, and refreshed each Chapter.",
        basic=True,
        put=_with_luck,
    ),
    _mustered(_hero_key("threat-rating", Number(), "What they add to the pool each Chapter.")),
    _hero_key("intervention", Name(or_none=True), "A party that is waiting to break in."),
    _hero_key("hostile", ListOf(Name()), "Parties that are against them for good."),
    _hero_key("sacrifices", ListOf(Name()), "What they have lost."),
    _hero_key("repaired", ListOf(Name()), "Those of their losses that were repaired."),
    _hero_key(
        "status",
        Word(("ok", "dead")),
        "The dead make no moves.",
        put=lambda sheet, status: sheet.but(dead=status == "dead"),
        overrule=_set_status,
    ),
    _hero_key("exile-threat", Number(), "The GM’s Threat against them this scene.", in_play=True),
    _hero_key("elsewhere", Flag(), "Not in this scene.", in_play=True),
    Key("taken", Number(), "Conditions that it has taken.", of="npc", in_play=True),
    Key("out", Flag(), "Out of the conflict.", in_play=True, get=is_out, overrule=_set_out),
]
KEYS = {key.name: replace(key, label=_LABELS.get(key.name, key.label)) for key in _KEYS}
