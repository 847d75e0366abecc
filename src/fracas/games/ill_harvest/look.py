"""The board and the sheets of Land of Ill Harvest."""

from collections.abc import Mapping
from functools import lru_cache

from fracas.engine.model.dice import Faces
from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.text import listed
from fracas.games.ill_harvest.rules.model.state import STATS, Character, Conflict, State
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
    sides_by_owner,
)

_DOING = {"turn": "to move", "answer": "to Answer", "bring": "to bring"}


def board(game: Game[State], state: State) -> Board:
    choices = game.awaited(state)
    if not (conflict := state.conflict):
        sides = sides_by_owner(state, lambda each: _figure(state, each.id, choices.get(each.id)))
        heading = f"Scene {state.scene}{' · the reckoning' if state.reckoning else ''}"
        return Board(heading, sides, middle=_outcome(state))
    kind = conflict.kind.capitalize()
    return Board(
        f"The Question, on {kind}" if conflict.question else f"A {kind} conflict",
        _sides(state, conflict, choices),
        conflict.stakes,
        _challenge(state, conflict),
        order=tuple([state.name(who) for who in conflict.order if who in conflict.hands]),
    )


def _sides(state: State, conflict: Conflict, choices: Mapping[Id, str]) -> tuple[Side, ...]:
    sides = [members for members in conflict.sides if members]
    of_players = (each for each in sides if each[0] >= 0 and not state.characters[each[0]].npc)
    near, drawn = next(of_players, sides[0]), []
    for number, members in enumerate(sides, 1):
        figures = [_figure(state, w, choices.get(w)) for w in conflict.order if w in members]
        drawn.append(Side(str(number), f"Side {number}", tuple(figures), members is near))
    return tuple(drawn)


def _figure(state: State, who: Id, choice: str | None) -> Figure:
    conflict = state.conflict
    hand: Faces | None = conflict.hands.get(who) if conflict else None
    is_out = conflict is not None and hand is None
    if choice:
        doing = _DOING.get(choice, "to choose")
    elif conflict and conflict.challenge and conflict.challenge.by == who:
        doing = "Challenges"
    else:
        doing = "out" if is_out else ""
    dice, is_awaited = Dice(hand, state.options.die) if hand else None, choice is not None
    if who < 0:  # the Question has no sheet
        return Figure(state.name(who), "", (), dice, doing, is_awaited, is_out)
    each = state.characters[who]
    facts, harm = _standing(each)
    fallen = is_out or each.dead
    return Figure(each.name, each.picture, facts, dice, doing, is_awaited, fallen, harm)


@lru_cache(maxsize=2000)  # a move changes few sheets
def _standing(character: Character) -> tuple[tuple[Fact, ...], int]:
    """What a figure shows of its sheet, and its harm."""
    if character.veiled:
        return _tags(character)[:1], 0
    facts: list[Fact] = []
    for stat in STATS:
        now = character.now(stat)
        facts.append(Stat(stat.capitalize(), now, stat if now else f"{stat} spent"))
    if character.pain:
        facts.append(Stat("Pain", character.pain, "pain"))
    harm = character.pain - 4 * (character.cool + character.breath + character.blood)
    return (*facts, *_tags(character)[:1]), harm


def _tags(character: Character) -> tuple[Tag, ...]:
    tags = [] if character.status == "ok" else [Tag(character.status, "bad")]
    if character.winded:
        tags.append(Tag("winded"))
    if not (character.npc or character.in_scene):
        tags.append(Tag("elsewhere"))
    return tuple(tags)


def _challenge(state: State, conflict: Conflict) -> Middle | None:
    if not conflict.challenge:
        return None
    dice = conflict.challenge.dice
    facts = Dice(dice, state.options.die, "The Challenge:"), Stat("", sum(dice))
    return Middle("challenge", facts, f"{conflict.number} {conflict.turns_used}")


def _outcome(state: State) -> Middle | None:
    """A result stays only while the winner chooses."""
    if state.winners is None or not state.spoils:
        return None
    result = "had no winner"
    if state.winners:
        result = f"was won by {listed(map(state.name, state.winners))}"
    return Middle("outcome", (Words(f"The last conflict {result}."),))


def sheet(game: Game[State], state: State, character: Character) -> Sheet:
    return _sheet(character, state.conflict.brought.get(character.id, ()) if state.conflict else ())


@lru_cache(maxsize=2000)
def _sheet(character: Character, brought: tuple[str, ...]) -> Sheet:
    tags = _tags(character)
    if character.veiled:
        meters, traits = [], [Item(name, state="brought") for name in brought]
    else:
        meters = [_meter(character, stat) for stat in STATS]
        traits = [Item(n, dice, "brought" if n in brought else "") for n, dice in character.traits]
        if character.pain:
            tags += (Tag(f"Pain {character.pain}", "bad"),)
    return Sheet(
        character.name,
        character.picture,
        character.notes,
        tags,
        tuple(meters),
        (Listing("Traits", tuple(traits)),) if traits else (),
        veiled=character.veiled,
        fallen=character.dead,
    )


def _meter(character: Character, stat: str) -> Meter:
    note = "rising" if stat in character.recovering else ""
    return Meter(stat.capitalize(), character.now(stat), character.full(stat), stat, note)


LOOK = Look(board, sheet)
