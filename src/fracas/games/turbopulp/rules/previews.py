"""Previews that are read from the move played out, so that they hold under any variant.

They say who is Doomed, dies or goes out, whether the conflict ends, and the figures of each move
that has a moment in it. Rolls have their own, in `roll_previews`.
"""

from collections.abc import Callable, Iterator

from fracas.authoring import GM, Move, Note, Verb
from fracas.authoring.scenes import begin
from fracas.authoring.text import counted, listed
from fracas.games.turbopulp.rules import conditions, recovery, stress
from fracas.games.turbopulp.rules.conditions import can_mark, kills_or_scars, must_leave
from fracas.games.turbopulp.rules.doom import would_kill
from fracas.games.turbopulp.rules.model.hero_events import ClearingOwed, Harmed, Recovered
from fracas.games.turbopulp.rules.model.scene_events import ConflictEnded, SceneBegan
from fracas.games.turbopulp.rules.model.state import Character, Play, State
from fracas.games.turbopulp.rules.model.wording import signed


def what_follows(before: State, move: Move, play: Play) -> Iterator[Note]:
    """Preview a move, given one trial of it."""
    if play.rolled and before.open_roll and not play.state.open_roll:
        yield Note("This lets the open roll stand, with all that it costs.", True)
        return
    if describe := _BY_VERB.get(move.verb):
        yield from describe(before, move, play)
    if play.rolled and not play.is_chancy:  # a prepared scene rolled, and these dice are stand-ins
        return
    fates = (_fate(before, play.state, hero) for hero in before.heroes)
    yield from Note.as_one(filter(None, fates))
    yield from Note.as_one(_exits(before, play))


def _harm_to(victim: Character, play: Play) -> int:
    return sum(e.conditions for e in play.events if isinstance(e, Harmed) and e.who == victim.id)


def _harm(before: State, move: Move, play: Play) -> Iterator[Note]:
    victim = before.characters[move.arguments["character"]]
    if not (harm := _harm_to(victim, play)):
        yield Note(f"{victim.name} will suffer no Harm.")
    elif can_mark(before, victim):
        marks = "a Condition" if harm == 1 else f"{harm} Conditions"
        yield Note(f"{victim.name} will suffer Harm, and must mark {marks}.")
    else:
        yield Note(f"{victim.name} will suffer Harm.")


def _stress(before: State, move: Move, play: Play) -> Iterator[Note]:
    victim = play.state.characters[move.arguments["character"]]
    harm = _harm_to(victim, play)
    spilt = f", after it overflows into {counted(harm, 'Condition')}" if harm else ""
    held = f"{victim.stress} of {victim.limit} Stress"
    yield Note(f"{victim.name} will have {held}{spilt}.", bool(harm))


def _rest(before: State, move: Move, play: Play) -> Iterator[Note]:
    left = {each.name: each.stress + each.nonlethal_stress for each in play.state.heroes}
    if move.who != GM:
        yield Note(f"You will have {left.get(before.name(move.who)) or 'no'} Stress left.")
    elif some := [f"{amount} for {name}" for name, amount in left.items() if amount]:
        yield Note(f"The Stress that is left: {listed(some)}.")
    else:
        yield Note("Nobody will have any Stress left.")


def _cut_short(before: State) -> Iterator[Note]:
    if before.conflict:
        yield Note("This ends the conflict unjudged.", True)


def _scene(before: State, move: Move, play: Play) -> Iterator[Note]:
    if any(isinstance(event, SceneBegan) for event in play.events):
        yield from _cut_short(before)
        yield Note("Traits are refreshed, and every Condition fits again.")
        yield from Note.as_one(_recoveries(before, play))


def _recoveries(before: State, play: Play) -> Iterator[Note]:
    recovered = [event for event in play.events if isinstance(event, Recovered)]
    lines = {
        "{} will clear a Condition.": [e.who for e in play.events if isinstance(e, ClearingOwed)],
        "{} will be Doomed no longer.": [
            e.who for e in recovered if before.characters[e.who].doomed
        ],
        "Exile gives Threat against {}.": [e.who for e in recovered if e.exile_threat],
        "{} will be elsewhere.": [each.id for each in play.state.heroes if each.elsewhere],
    }
    for text, whom in lines.items():
        if whom:
            yield Note(text.format(listed(map(before.name, whom))))


def _chapter(before: State, move: Move, play: Play) -> Iterator[Note]:
    yield from _cut_short(before)
    yield Note("Clears the heroes’ Conditions, Doom and Stress, and refreshes Traits and Luck.")
    yield Note(f"The pool will hold {play.state.threat} Threat.")


_BY_VERB: dict[Verb, Callable[[State, Move, Play], Iterator[Note]]] = {
    conditions.harm: _harm,
    stress.deal_stress: _stress,
    stress.rest: _rest,
    recovery.scene: _scene,
    begin: _scene,
    recovery.chapter: _chapter,
}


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
    """Whether the hero must go out to mark their Harm. An offered Sacrifice may yet save them."""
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
