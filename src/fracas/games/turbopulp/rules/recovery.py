"""Scenes, Chapters and Luck (TP-17, TP-18)."""

from collections.abc import Iterator

from fracas.authoring import Id, Note, Refusal, verb
from fracas.authoring.notation import COMPANY
from fracas.authoring.scenes import cast_of
from fracas.authoring.text import possessive
from fracas.games.turbopulp.rules.model import moments
from fracas.games.turbopulp.rules.model.hero_events import (
    Cleared,
    ClearingOwed,
    LuckSpent,
    Recovered,
)
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.scene_events import ChapterBegan, SceneBegan
from fracas.games.turbopulp.rules.model.slots import CONDITION, ONE_OR_MORE, living_hero
from fracas.games.turbopulp.rules.model.state import Play, State
from fracas.games.turbopulp.rules.model.wording import signed
from fracas.games.turbopulp.rules.threat import end_conflict, fill_pool

# TP-17: the Conditions cleared by a hero who is not Doomed, and by one who is.
_CLEARINGS = {"doomed": (0, 1), "everyone": (1, 1), "both": (1, 2)}


@verb(
    "scene [with {heroes}]",
    "Begin a new scene, with every hero or with some.",
    cites="TP-17",
    by="gm",
    heroes=COMPANY,
)
def scene(play: Play, gm: Id, heroes: tuple[Id, ...] | None = None) -> None:
    for who in cast_of(play.state, heroes or ()):
        if not play.state.characters[who].npc:
            living_hero(play.state, who, "TP-17")
    _leave_conflict(play)
    SceneBegan.begin(play, heroes or ())
    moments.SCENE_BEGINS(play)
    for each in play.state.heroes:
        owed = _CLEARINGS[play.state.options.scene_recovery][each.doomed]
        owed = moments.HERO_RECOVERS(play, who=each.id, conditions=owed).conditions
        if owed and each.conditions:
            play.emit(ClearingOwed(each.id, owed))
        else:
            recover(play, each.id)


def _leave_conflict(play: Play) -> None:
    if play.state.conflict:
        end_conflict(play, None)


def reliefs(options: Options) -> dict[str, str]:
    """Return what clearing each Condition does, in words."""
    return {
        "hurt": "The injury is behind you.",
        **{
            name: f"No more {signed(modifier)} on your rolls." if modifier else "Frees the box."
            for name, modifier in options.modifiers
        },
        **dict.fromkeys(options.new_conditions, "Its effect ends."),
        "sacrifice": "Frees the box. What was lost stays lost.",
        "concession": "You may concede again.",
        "exile": "The GM gets no more Threat against you.",
        "intervention": "Frees the box. That party stays hostile.",
    }


@verb(
    "clear {condition}",
    "Clear a Condition, as a scene begins.",
    cites="TP-17",
    when=("clear",),
    condition=CONDITION,
)
def clear(play: Play, who: Id, condition: str) -> None:
    if condition not in play.state.characters[who].conditions:
        raise Refusal("not-marked", f"{condition.capitalize()} is not marked.", "TP-17")
    play.emit(Cleared(who, condition))
    moments.CONDITION_CLEARED(play, who=who, condition=condition)
    if not play.state.characters[who].to_clear:
        recover(play, who)


def recover(play: Play, who: Id) -> None:
    """TP-17: after their last clearing, Doom lifts and Exile's Threat is granted."""
    each = play.state.characters[who]
    if (exiled := "exile" in each.conditions) or each.doomed or each.to_clear:
        play.emit(Recovered(who, exile_threat=int(exiled)))


@verb("chapter", "Begin a new Chapter.", cites="TP-18", by="gm")
def chapter(play: Play, gm: Id) -> None:
    _leave_conflict(play)
    play.emit(ChapterBegan())
    fill_pool(play)
    moments.CHAPTER_BEGINS(play)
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


@verb("luck {amount}", "Spend Luck.", cites="TP-18", amount=ONE_OR_MORE)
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
