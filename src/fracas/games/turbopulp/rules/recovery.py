"""Scenes, Chapters and Luck (TP-17, TP-18)."""

from collections.abc import Iterator

from fracas.engine.campaign.staging import begin_in_the_rules, cast_of
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Note, verb
from fracas.engine.notation.slots import COMPANY
from fracas.engine.text import listed, possessive
from fracas.games.turbopulp.rules.model.hero_events import (
    Cleared,
    ClearingOwed,
    LuckSpent,
    Recovered,
)
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.scene_events import ChapterBegan, ConflictEnded, SceneBegan
from fracas.games.turbopulp.rules.model.slots import CONDITION, ONE_OR_MORE, Play, living_hero
from fracas.games.turbopulp.rules.model.state import State
from fracas.games.turbopulp.rules.model.wording import signed
from fracas.games.turbopulp.rules.threat import fill_pool

# TP-17: the Conditions cleared by a hero who is not Doomed, and by one who is.
_CLEARINGS = {"doomed": (0, 1), "everyone": (1, 1), "both": (1, 2)}


@verb(
    "scene [with {heroes}]",
    "TP-17",
    "Begin a new scene, with every hero or with some.",
    by="gm",
    heroes=COMPANY,
)
def scene(play: Play, gm: Id, heroes: tuple[Id, ...] | None = None) -> None:
    for who in cast_of(play.state, heroes or ()):
        if not play.state.characters[who].npc:
            living_hero(play.state, who, "TP-17")
    _leave_conflict(play)
    begin_in_the_rules(play, SceneBegan, heroes or ())
    for each in play.state.heroes:
        owed = _CLEARINGS[play.state.options.scene_recovery][each.doomed]
        if owed and each.conditions:
            play.emit(ClearingOwed(each.id, owed))
        else:
            recover(play, each.id)


def _leave_conflict(play: Play) -> None:
    if play.state.conflict:
        play.emit(ConflictEnded(None))


def reliefs(options: Options) -> dict[str, str]:
    """What clearing each Condition does."""
    return {
        "hurt": "The injury is behind you.",
        **{
            name: f"No more {signed(modifier)} on your rolls." if modifier else "Frees the box."
            for name, modifier in options.modifiers
        },
        "sacrifice": "Frees the box. What was lost stays lost.",
        "concession": "You may concede again.",
        "exile": "The GM gets no more Threat against you.",
        "intervention": "Frees the box. That party stays hostile.",
    }


@verb(
    "clear {condition}",
    "TP-17",
    "Clear a Condition, as a scene begins.",
    when=("clear",),
    condition=CONDITION,
)
def clear(play: Play, who: Id, condition: str) -> None:
    if condition not in play.state.characters[who].conditions:
        raise Refusal("not-marked", f"{condition.capitalize()} is not marked.", "TP-17")
    play.emit(Cleared(who, condition))
    if not play.state.characters[who].to_clear:
        recover(play, who)


def recover(play: Play, who: Id) -> None:
    """TP-17: after their last clearing, Doom lifts and Exile's Threat is granted."""
    each = play.state.characters[who]
    if (exiled := "exile" in each.conditions) or each.doomed or each.to_clear:
        play.emit(Recovered(who, exile_threat=int(exiled)))


@verb("chapter", "TP-18", "Begin a new Chapter.", by="gm")
def chapter(play: Play, gm: Id) -> None:
    _leave_conflict(play)
    play.emit(ChapterBegan())
    fill_pool(play)
    play.do(scene, gm)


@clear.previewed
def _what_clears(state: State, who: Id, condition: str) -> Iterator[Note]:
    hero = state.characters[who]
    yield Note(f"Clears {condition.capitalize()}. {reliefs(state.options)[condition]}")
    if hero.to_clear == 1 or len(hero.conditions) == 1:
        if hero.doomed:
            yield Note("You will be Doomed no longer.")
        if "exile" in hero.conditions and condition != "exile":
            yield Note("Exile stays, and gives the GM 1 Threat against you.")


def _cut_short(state: State) -> Iterator[Note]:
    if state.conflict:
        yield Note("This ends the conflict unjudged.", True)


@scene.previewed
def before_a_scene(state: State, gm: Id, heroes: tuple[Id, ...] = ()) -> Iterator[Note]:
    yield from _cut_short(state)
    yield Note("Traits are refreshed, and every Condition fits again.")
    yield from Note.as_one(_for_the_heroes(state, cast_of(state, heroes)))


def _for_the_heroes(state: State, present: tuple[Id, ...]) -> Iterator[Note]:
    owed = _CLEARINGS[state.options.scene_recovery]
    clearing = [each for each in state.heroes if owed[each.doomed] and each.conditions]
    others = [each for each in state.heroes if each not in clearing]
    away = [each for each in state.heroes if each.id not in present]
    for whom, text in (
        (clearing, "{} will clear a Condition."),
        ([each for each in others if each.doomed], "{} will be Doomed no longer."),
        ([each for each in others if "exile" in each.conditions], "Exile gives Threat against {}."),
        (away, "{} will be elsewhere."),
    ):
        if whom:
            yield Note(text.format(listed(each.name for each in whom)))


@chapter.previewed
def _before_a_chapter(state: State, gm: Id) -> Iterator[Note]:
    yield from _cut_short(state)
    yield Note("Clears all Conditions, Doom and Stress, and refreshes Traits and Luck.")
    yield Note(f"The pool will hold {sum(each.threat_rating for each in state.heroes)} Threat.")


@verb("luck {amount}", "TP-18", "Spend Luck.", amount=ONE_OR_MORE)
def luck(play: Play, who: Id, amount: int) -> None:
    held = living_hero(play.state, who, "TP-18").luck[0]
    if amount > held:
        raise Refusal(
            "no-luck", f"{possessive(play.state.name(who))} Luck is down to {held}.", "TP-18"
        )
    play.emit(LuckSpent(who, amount))


@luck.previewed
def _luck_left(state: State, who: Id, amount: int) -> Iterator[Note]:
    left = state.characters[who].luck[0] - amount
    yield Note(f"Leaves {left} Luck. It changes no roll: agree with the GM what it buys.")
