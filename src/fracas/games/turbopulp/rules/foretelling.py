"""What will follow from any move: Doom, death, who goes out, and the end of the conflict.

It is read from the move played out. What rests on dice is left to `forecast`.
"""

from collections.abc import Iterator

from fracas.engine.campaign.running import begin
from fracas.engine.model.verbs import Move, Note
from fracas.engine.text import listed
from fracas.games.turbopulp.rules import roll
from fracas.games.turbopulp.rules.conditions import kills_or_scars, must_leave
from fracas.games.turbopulp.rules.doom import would_kill
from fracas.games.turbopulp.rules.model.scene_events import ConflictEnded
from fracas.games.turbopulp.rules.model.slots import Play
from fracas.games.turbopulp.rules.model.state import Character, State
from fracas.games.turbopulp.rules.model.wording import signed
from fracas.games.turbopulp.rules.recovery import before_a_scene

_FORECAST = (roll.roll, roll.test, roll.use, roll.accept)


def foretell(before: State, move: Move, play: Play) -> Iterator[Note]:
    if move.verb in _FORECAST:
        return
    if move.verb is begin and play.state.scene != before.scene:
        yield from before_a_scene(before, move.who, move.arguments.get("cast", ()))
    if play.rolled:
        yield Note("This lets the open roll stand, with all that it costs.", True)
        return
    fates = (_fate(before, play.state, hero) for hero in before.heroes)
    yield from Note.as_one(filter(None, fates))
    yield from Note.as_one(_exits(before, play))


def _fate(before: State, after: State, was: Character) -> Note | None:
    now = after.characters[was.id]
    if now.dead:
        return Note.gravely(f"This kills {was.name}.")
    if now.npc or now.retired:
        return None
    kills = kills_or_scars(after, now)
    if now.doomed and now.to_mark and not (was.doomed and was.to_mark):
        return Note.gravely(f"This kills {was.name}, unless they take a Scar.")
    if not now.doomed and would_kill(after, now, now.to_mark):
        text = f"{was.name} will have more to mark, and the last {kills}."
        if not would_kill(before, was, was.to_mark):
            return Note.gravely(text)
        return Note(text, True) if now.to_mark != was.to_mark else None
    if now.doomed and not was.doomed:
        doomed = f"{was.name} will be Doomed: {signed(after.options.doomed_bonus)} on rolls"
        return Note(f"{doomed}, and the next Condition {kills}.", True)
    if _cornered(after, now) and not _cornered(before, was):
        return Note.gravely(f"All that {was.name} can mark will put them out.")
    return None


def _cornered(state: State, hero: Character) -> bool:
    """A Sacrifice that waits for the GM may yet keep them in."""
    return bool(hero.to_mark) and hero.offered is None and must_leave(state, hero)


def _exits(before: State, play: Play) -> Iterator[Note]:
    # The end of a conflict brings everyone back, so each step on the way is looked at.
    steps = [*play.states, play.state]
    living = (hero for hero in before.heroes if not play.state.characters[hero.id].dead)
    out = [h.name for h in living if not h.out and any(step.characters[h.id].out for step in steps)]
    if out:
        yield Note.gravely(f"{listed(out)} will be out.")
    for event in play.events:
        if isinstance(event, ConflictEnded) and event.result:
            yield Note(f"The conflict is {event.result}.", event.result == "lost")
