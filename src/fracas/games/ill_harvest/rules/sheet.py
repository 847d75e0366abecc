"""The character sheet, and what follows when the GM overrules it (IH-1 to IH-5)."""

import re
from dataclasses import dataclass, replace
from typing import Any

from fracas.authoring import Faces, Flag, Held, Id, Number, Word, limits
from fracas.authoring.sheets import NPC, Gauge, Invalid, Key, Kind, ListOf, Ratings
from fracas.authoring.text import renamed
from fracas.games.ill_harvest.rules.harm import fall, put_out
from fracas.games.ill_harvest.rules.model.conflict_events import HandSet, TraitsRenamed
from fracas.games.ill_harvest.rules.model.options import MOST_FACES, Options
from fracas.games.ill_harvest.rules.model.state import STATS, USUAL_STAT, Character, Play, State
from fracas.games.ill_harvest.rules.opening import (
    check_alive,
    check_still_in,
    require_conflict,
    side_of,
)


@dataclass(frozen=True)
class Hand(Kind):
    widget = "dice"
    die: int = MOST_FACES

    def read(self, value: object) -> Faces:
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value or "")
        faces = () if text.lower() in ("none", "nothing") else re.findall(r"[^\s,+]+", text)
        if len(hand := Held(self.die).faces(faces)) > limits.HAND:
            raise Invalid(f"A hand is at most {limits.HAND} dice.")
        return hand

    def write(self, value: Faces) -> str:
        return " ".join(map(str, value)) or "none"


class Stat(Gauge):
    def write(self, value: tuple[int, int]) -> object:
        return super().write(value) if value[1] else "0/0"


def _stat(stat: str, help: str) -> Key:
    def get(state: State, who: Id) -> tuple[int, int]:
        return state.characters[who].now(stat), state.characters[who].full(stat)

    def put(sheet: Character, value: tuple[int, int | None]) -> Character:
        now, full = value
        # A bare 0 is an empty stat, which can come back, and not one that is 0 when full.
        full = (now or USUAL_STAT) if full is None else full
        return sheet.but(**{stat: now, f"full_{stat}": full})

    def set_stat(play: Play, who: Id, value: tuple[int, int | None]) -> None:
        sheet, (now, full) = play.state.characters[who], value
        # In play a bare number is the present value, and raises the full one only if it must.
        full = max(now, sheet.full(stat)) if full is None else full
        recovering = tuple(each for each in sheet.recovering if each != stat or now < full)
        dead = sheet.dead and not (stat == "blood" and now)
        key.set(play, who, (now, full), recovering=recovering, dead=dead)
        if stat == "blood":
            fall(play, who)

    key = Key(
        stat, Stat(), help, basic=True, get=get, put=put, overrule=set_stat, label=stat.capitalize()
    )
    return key


_BLOOD = _stat("blood", "Life.")


def _blood_at(options: Options) -> dict[str, Any]:
    """IH-5, for a new sheet. Its `status` is read afterwards, and so has the last word."""

    def put(sheet: Character, value: tuple[int, int | None]) -> Character:
        dies = sheet.npc and options.npc_at_zero == "dies" and not value[0]
        return _BLOOD.onto(sheet, value).but(dead=dies)

    return {"put": put}


def _with_recovering(sheet: Character, stats: tuple[str, ...]) -> Character:
    """IH-19: only a stat that is below full recovers, and only in the living."""
    below_full = tuple(stat for stat in stats if sheet.now(stat) < sheet.full(stat))
    return sheet.but(recovering=() if sheet.dead else below_full)


def _set_pain(play: Play, who: Id, pain: int) -> None:
    if pain and not play.state.characters[who].blood:
        raise Invalid("Nobody at zero Blood has Pain (IH-17).")
    KEYS["pain"].set(play, who, pain)


def _set_traits(play: Play, who: Id, traits: tuple[tuple[str, int], ...]) -> None:
    """IH-3: a Trait that has come in has done so under any name."""
    state = play.state
    became = renamed(dict(state.characters[who].traits), dict(traits))
    KEYS["traits"].set(play, who, traits)
    brought = state.conflict.brought.get(who, ()) if state.conflict else ()
    if not became.keys().isdisjoint(brought):
        play.emit(TraitsRenamed(who, tuple(became.get(name, name) for name in brought)))


def _set_npc(play: Play, who: Id, npc: bool) -> None:
    NPC.set(play, who, npc)
    fall(play, who)


def _with_status(sheet: Character, status: str) -> Character:
    if status == "ok":
        woken = sheet.but(dead=False, blood=sheet.blood or 1, full_blood=sheet.full_blood or 1)
        return _with_recovering(woken, sheet.recovering)
    return _with_recovering(sheet.but(dead=status == "dead", blood=0, pain=0), sheet.recovering)


def _set_active(play: Play, who: Id, dice: Faces) -> None:
    require_conflict(play.state, None)
    check_still_in(play.state, who, None)
    play.emit(HandSet(who, dice))


def is_out(state: State, who: Id) -> bool:
    return bool(state.conflict and who in state.conflict.order and who not in state.conflict.hands)


def _set_out(play: Play, who: Id, out: bool) -> None:
    state, conflict = play.state, require_conflict(play.state, None)
    side_of(state, who, None)
    if out:
        check_still_in(state, who, None)
        put_out(play, who, "the GM says so")
    elif is_out(state, who):
        check_alive(state, who)
        if not conflict.question and (why := state.characters[who].barred_by(conflict.kind)):
            raise Invalid(f"{state.name(who)} would be barred by {why} (IH-4). Mend that first.")
        play.emit(HandSet(who, ()))


_EXAMPLE_TRAITS = (
    "Knows Every Back Road",
    "Too Proud to Beg",
    "Reads the Weather",
    "Grandfather’s Shotgun",
    "Preaches a Fair Sermon",
    "Strong as a Mule",
    "Buried Two Children",
    "Fixes Anything",
    "Lies Easily",
    "Owes the Bank",
    "Light Sleeper",
    "Will Not Leave This Land",
)

KEYS = {
    key.name: key
    for key in [
        replace(NPC, overrule=_set_npc),
        _stat("cool", "Composure, and hiding things."),
        _stat("breath", "Keeping going."),
        replace(_BLOOD, tailor=_blood_at),
        Key(
            "traits",
            Ratings(Number(1, limits.DICE)),
            "Phrases that tell who they are, each worth some dice. Two or three dice is usual.",
            basic=True,
            overrule=_set_traits,
            examples=_EXAMPLE_TRAITS,
            label="Traits",
        ),
        Key(
            "pain",
            Number(),
            "The dice in their Pain pile.",
            harm=True,
            overrule=_set_pain,
            label="Pain",
        ),
        Key("winded", Flag(), "Barred from Breath and Blood conflicts until they rest.", harm=True),
        Key(
            "status",
            Word(("ok", "unconscious", "dead")),
            "Unconscious and dead both mean zero Blood.",
            harm=True,
            put=_with_status,
        ),
        Key(
            "recovering",
            ListOf(Word(STATS)),
            "Stats that rise by one at each new scene, after a Question that was won.",
            harm=True,
            put=_with_recovering,
            label="recovering stats",
        ),
        Key(
            "out",
            Flag(),
            "Out of the running conflict.",
            in_play=True,
            get=is_out,
            overrule=_set_out,
        ),
        Key(
            "active",
            Hand(),
            "Their Active Dice in the running conflict, such as 6 3 1.",
            in_play=True,
            get=State.active,
            overrule=_set_active,
            tailor=lambda options: {"kind": Hand(options.die)},
        ),
    ]
}
