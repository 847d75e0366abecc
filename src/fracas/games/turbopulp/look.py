"""The board and the sheets of TurboPulp."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.engine.model.game import Game
from fracas.engine.text import possessive
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import (
    OUTCOMES,
    RANKS,
    Character,
    Obstacle,
    State,
)
from fracas.games.turbopulp.rules.model.wording import signed
from fracas.view.board import (
    Board,
    Dice,
    Fact,
    Figure,
    Item,
    Listing,
    Look,
    Meter,
    Middle,
    Sheet,
    Side,
    Stat,
    Tag,
    Words,
)

_EMPTY_POOL = (
    "The pool is empty. A new Chapter fills it from the heroes’ ratings, or you can set it."
)


def board(game: Game[State], state: State) -> Board:
    choices, heroes = game.awaited(state), [each for each in state.cast if not each.npc]
    sides = []
    if state.obstacles:
        obstacles = tuple([_obstacle(state, each) for each in state.obstacles])
        sides.append(Side("obstacles", "In the way", obstacles))
    elif foes := [each for each in state.cast if each.npc and each.in_scene and not each.extra]:
        figures = tuple([Figure(each.name, each.picture) for each in foes])
        sides.append(Side("foes", "The GM’s characters", figures))
    if here := [each for each in heroes if each.in_scene]:
        figures = tuple([_hero(state.options, each, each.id in choices) for each in here])
        sides.append(Side("heroes", "The heroes", figures, near=True))
    exiles = [
        Stat(f"{possessive(c.name)} Exile", c.exile_threat, "exile")
        for c in heroes
        if c.exile_threat
    ]
    # The state keeps the last roll for ever, and the board only while it is in play.
    is_in_play = state.open_roll or state.last_roller is not None
    return Board(
        f"Chapter {state.chapter}, scene {state.scene}",
        tuple(sides),
        middle=_roll(state) if is_in_play else None,
        passing=None if is_in_play or state.conflict else _roll(state),
        pools=(*exiles, Stat("Threat", state.threat, "pool")),
        gm_hint=_EMPTY_POOL if heroes and not state.threat else "",
    )


def _obstacle(state: State, obstacle: Obstacle) -> Figure:
    if obstacle.foe is None:
        return Figure(obstacle.name, style="obstacle")
    foe, options = state.characters[obstacle.foe], state.options
    if foe.veiled:
        return Figure(foe.name, foe.picture, style="obstacle")
    facts: list[Fact] = [Meter("Conditions", foe.taken, foe.withstands)]
    if options.stress and options.npc_stress:
        facts.append(Stat("Stress", f"{foe.stress}/{foe.limit}"))
    harm = foe.taken * 100 + foe.stress
    return Figure(foe.name, foe.picture, tuple(facts), harm=harm, style="obstacle")


@lru_cache(maxsize=2000)  # a move changes few sheets
def _hero(options: Options, hero: Character, is_awaited: bool) -> Figure:
    marks = len(hero.conditions) + hero.to_mark + len(hero.scars)
    return Figure(
        hero.name,
        hero.picture,
        (*_standing(options, hero), *_hero_facts(options, hero)),
        Meter("Conditions", len(hero.conditions), options.doomed_at + 1, "ticks"),
        "to choose" if is_awaited else "",
        is_awaited,
        fallen=not hero.present,
        harm=marks * 100 + hero.stress + hero.nonlethal_stress,
    )


def _hero_facts(options: Options, hero: Character) -> Iterator[Fact]:
    if hero.conditions:
        yield Words(", ".join(each.capitalize() for each in hero.conditions), "marks")
    if options.stress:
        yield Stat("Stress", f"{hero.stress}/{hero.limit}")
    if options.stress and options.split_stress:
        yield Stat("Non-lethal", f"{hero.nonlethal_stress}/{hero.limit}")
    if hero.scars:
        yield Stat("Scars", len(hero.scars))
    if hero.luck[1]:
        yield Stat("Luck", hero.luck[0])
    if hero.traits:
        yield Stat("Traits", len(hero.unused_traits))


def _standing(options: Options, hero: Character) -> Iterator[Tag]:
    if hero.dead:
        yield Tag("dead", "bad")
    elif hero.elsewhere or hero.out:
        yield Tag("elsewhere" if hero.elsewhere else "out")
    if hero.doomed and not hero.dead:
        yield Tag(f"Doomed {signed(options.doomed_bonus)}", "doom")
    if hero.follow_up:
        yield Tag(f"follow-up {signed(options.follow_up_bonus)}")


def _roll(state: State) -> Middle | None:
    if not (roll := state.last_roll):
        return None
    verdict = Words(OUTCOMES[roll.outcome], "verdict")
    return Middle(
        f"roll {roll.outcome}",
        (Stat("Score", roll.score, "score"), Dice(roll.dice, state.options.die), verdict),
        f"{state.name(roll.who)} {roll.skill} {roll.dice}",
    )


def sheet(game: Game[State], state: State, character: Character) -> Sheet:
    if not character.npc:
        return _hero_sheet(state.options, character, state.fits(character))
    is_obstacle = any(each.foe == character.id for each in state.obstacles)
    return _foe_sheet(state.options, character, is_obstacle)


@lru_cache(maxsize=2000)
def _foe_sheet(options: Options, foe: Character, is_obstacle: bool) -> Sheet:
    meters = []
    if not foe.veiled:
        meters.append(Meter("Conditions", foe.taken, foe.withstands))
        if options.stress and options.npc_stress:
            meters.append(Meter("Stress", foe.stress, foe.limit, "bar"))
    return Sheet(
        foe.name,
        foe.picture,
        foe.notes,
        stats=tuple(meters),
        ledger=() if foe.veiled else tuple(_gear(options, foe)),
        veiled=foe.veiled,
        offstage=(foe.extra or foe.hidden) and not is_obstacle,
        style="foe",
    )


@lru_cache(maxsize=2000)
def _hero_sheet(options: Options, hero: Character, fits: tuple[str, ...]) -> Sheet:
    return Sheet(
        hero.name,
        hero.picture,
        hero.notes,
        tuple(_standing(options, hero)),
        tuple(_hero_meters(options, hero)),
        tuple(_lists(options, hero, fits)),
        (*_ledger(hero), *_gear(options, hero)),
        fallen=not hero.present,
    )


def _hero_meters(options: Options, hero: Character) -> Iterator[Meter]:
    if options.stress:
        yield Meter("Stress", hero.stress, hero.limit, "bar")
    if options.stress and options.split_stress:
        yield Meter("Non-lethal", hero.nonlethal_stress, hero.limit, "bar")
    if hero.luck[1]:
        yield Meter("Luck", *hero.luck)


def _lists(options: Options, hero: Character, fits: tuple[str, ...]) -> Iterator[Listing]:
    def condition(name: str) -> Item:
        state = "marked" if name in hero.conditions else "unmarked" if name in fits else "unfitting"
        return Item(name.capitalize(), state=state)

    def skill(name: str) -> Item:
        return Item(name, RANKS[hero.rank(name) - 1], tag="Scar −1" if name in hero.scars else "")

    yield Listing("Conditions", tuple(map(condition, options.conditions)), "conditions")
    yield Listing("Skills", tuple(map(skill, hero.skill_names)), "traits skills")
    if hero.traits:
        traits = (Item(t, state="used" if t in hero.used_traits else "") for t in hero.traits)
        yield Listing("Traits", tuple(traits), "traits starred")


def _ledger(hero: Character) -> Iterator[Stat]:
    if hero.exile_threat:
        yield Stat("Exile’s Threat", hero.exile_threat)
    if hero.intervention:
        yield Stat("Waiting to intervene", hero.intervention)
    if hero.hostile:
        yield Stat("Hostile", ", ".join(hero.hostile))
    if hero.sacrifices:
        losses = (f"{x} (repaired)" if x in hero.repaired else x for x in hero.sacrifices)
        yield Stat("Sacrificed", "; ".join(losses))


def _gear(options: Options, character: Character) -> Iterator[Stat]:
    if not options.stress:
        return
    yield Stat("Weapon", character.weapon)
    for key in ("piercing", "armour", "vulnerable"):
        if value := getattr(character, key):
            yield Stat(key.capitalize(), value)


LOOK = Look(board, sheet)
