"""Who may do what, at each point of the game."""

from collections.abc import Iterator

from fracas.authoring import GM, Amount, Choice, Id, Offer, OneOf, SomeDice, SomeOf, limits, scenes
from fracas.authoring.scenes import ELSEWHERE
from fracas.authoring.text import counted
from fracas.games.ill_harvest.rules import aftermath, ending, opening, question, sides, turns
from fracas.games.ill_harvest.rules.model.state import HITS, STATS, Character, State
from fracas.games.ill_harvest.rules.sheet import is_out

_PASS = Offer(turns.pass_, "Pass", rare=True)
_YIELD = Offer(turns.yield_, "Yield")
_KIND_NOTES = {"cool": "nerve and secrets", "breath": "effort", "blood": "life and limb"}
_SIDES = {"side": "Going first", "others": "Against", "third": "A third side", "more": "A fourth"}
_OPENINGS = {
    2: "Open a conflict",
    3: "Open three sides",
    4: "Open four sides",
}


def offers(state: State, who: Id, awaited: str | None) -> Iterator[Offer]:
    if who == GM:
        yield from _gm_in_conflict(state) if state.conflict else _gm_between_conflicts(state)
        return
    if awaited == "turn":
        yield _challenge(state, who)
        yield _PASS
        yield from _exhaust(state, who, rare=True)
        yield from _shed(state, who, rare=True)
        yield from _change_sides(state, who)
        yield _YIELD._replace(rare=True)
    elif awaited == "answer":
        yield (answer := _answer(state, who))
        # For one who would be overwhelmed, Exhausting is the only way to stay in.
        yield from _exhaust(state, who, rare=answer.verb is turns.answer)
    elif awaited == "bring":
        traits = state.unused_traits(who)
        most = min(len(traits), state.options.opening_traits or len(traits))
        choice = SomeOf("Traits", list(traits), 0, most, _dice_of_each(traits))
        yield Offer(opening.bring, "Bring and roll", {"traits": choice})
    elif awaited == "empty-hand":
        yield from _exhaust(state, who, rare=False)
        yield _YIELD
    elif awaited == "spoils":
        yield from _spoils(state)
    elif not (state.conflict or state.spoils):
        yield from _shed(state, who, rare=awaited != "shed")
        if not state.reckoning and (stats := question.askable(state.characters[who])):
            on = {"stat": OneOf("Stat", stats)}
            is_way_back = not all(map(state.characters[who].now, stats))
            yield Offer(question.ask_question, "Force the Question", on, rare=not is_way_back)
    if who >= 0 and state.characters[who].winded and question.can_rest(state, who):
        yield Offer(question.rest, "Rest", rare=bool(awaited))


def _dice_of_each(traits: dict[str, int]) -> dict[str, str]:
    return {name: counted(dice, "die", "dice") for name, dice in traits.items()}


def _challenge(state: State, who: Id) -> Offer:
    running = state.running
    hand = running.hands[who]
    dice = SomeDice("With", hand, min(len(hand), turns.most_dice(state, state, who)))
    targets = OneOf("Against", running.opponents(who), preset=True, on_table=True)
    return Offer(turns.challenge, "Challenge", {"target": targets, "dice": dice})


def _change_sides(state: State, who: Id) -> Iterator[Offer]:
    running = state.running
    if sides.may_change(running, who):
        ally = {"ally": OneOf("Side with", running.opponents(who), on_table=True)}
        yield Offer(sides.side_with, "Change sides", ally, rare=True, betrayal=True)
        if sides.has_company(running, who):
            yield Offer(sides.side_alone, "Stand alone", rare=True, betrayal=True)


def _answer(state: State, who: Id) -> Offer:
    if turns.is_overwhelmed(state, who):
        return Offer(turns.answer_all, "Answer with everything")
    hand = state.running.hands[who]
    needed = turns.to_answer(state, turns.open_challenge(state))
    return Offer(turns.answer, "Answer", {"dice": SomeDice("With", hand, len(hand), needed)})


def _exhaust(state: State, who: Id, rare: bool) -> Iterator[Offer]:
    if turns.can_exhaust(state, who):
        traits = state.unused_traits(who)
        choice = OneOf("Trait", list(traits), _dice_of_each(traits))
        yield Offer(turns.exhaust_for, "Exhaust for a Trait", {"trait": choice}, rare=rare)


def _shed(state: State, who: Id, rare: bool) -> Iterator[Offer]:
    if stats := aftermath.sheddable(state, who):
        notes = {
            stat: f"{HITS[stat]} yourself: sheds {aftermath.sheds(state, state, who, stat)}"
            for stat in stats
        }
        if state.characters[who].blood == 1:
            notes["blood"] = "Your last Blood"
        yield Offer(
            aftermath.shed, "Shed Pain", {"stat": OneOf("The stat to pay", stats, notes)}, rare=rare
        )


def _spoils(state: State) -> Iterator[Offer]:
    spoils = aftermath.pending_spoils(state)
    for stat in reversed(aftermath.stats_at_stake(spoils.kind)):
        if losers := aftermath.can_be_hit(state, spoils, stat):
            yield Offer(aftermath.HIT_VERBS[stat], HITS[stat], {"loser": OneOf("Whom", losers)})
    yield Offer(aftermath.spare, "Spare")


def _gm_in_conflict(state: State) -> Iterator[Offer]:
    running = state.running
    if running.challenge:
        return
    takers = list(running.hands) if running.advantage is None else [running.advantage]
    if takers:
        room = min(opening.room_for(running, who) for who in takers)
        count = Amount(
            "Free dice (1 to 4 is usual)", 0, room, min(room, state.options.advantage_dice)
        )
        choices = {"combatant": OneOf("Who gets them", takers), "count": count}
        yield Offer(opening.grant, "Give free dice", choices)
    if running.advantage is not None:
        return
    if not running.question:
        yield from _gm_arranges(state)
    first_named = [side[0] for side in running.sides if side]
    notes = {side[0]: "and their side" for side in running.sides if len(side) > 1}
    winner = OneOf("Winner", [*first_named, None], notes, unset="A draw")
    yield Offer(ending.end, "End the conflict", {"winner": winner})


def _gm_arranges(state: State) -> Iterator[Offer]:
    running = state.running
    if not running.turns_used:
        everyone = [who for who in running.order if who in running.hands]
        size = len(everyone)
        choice = SomeOf("Tap everyone, in order", everyone, size, size, ordered=True)
        yield Offer(opening.order, "Change the order", {"everyone": choice}, rare=True)
    able = (each for each in state.cast if not each.barred_by(running.kind))
    late = [each.id for each in able if each.id not in running.order]
    if late and not (running.bringing or running.empty_handed):
        allies = OneOf("Beside", [side[0] for side in running.sides if side])
        choices = {"latecomer": OneOf("Who", late), "ally": allies}
        yield Offer(opening.join, "Add a latecomer", choices, rare=True)
    yield from scenes.comings_and_goings(state, running.order)


def _open_conflict(ids: list[Id], size: int) -> Offer:
    choices: dict[str, Choice] = {"kind": OneOf("Kind", STATS, _KIND_NOTES)}
    for slot, label in list(_SIDES.items())[:size]:
        choices[slot] = SomeOf(label, ids, 1, len(ids) - size + 1, ordered=True)
    label, asks = _OPENINGS[size], "What is at stake?"
    return Offer(opening.open_conflict, label, choices, asks, apart=True, rare=size > 2)


def _gm_between_conflicts(state: State) -> Iterator[Offer]:
    if state.spoils or state.reckoning:
        return
    living = [character for character in state.cast if not character.dead]
    ids = [character.id for character in living]
    yield from (_open_conflict(ids, size) for size in _OPENINGS if size <= len(ids))
    yield scenes.new_scene(state)
    yield from scenes.comings_and_goings(state)
    if question.winded(state):
        yield Offer(question.rest, "Rest everyone", rare=True)
    if any(character.pain for character in living):
        yield Offer(aftermath.reckon, "Call a reckoning", rare=True)
    for character in living:
        if stats := question.askable(character):
            choices = {
                "character": OneOf("Who", [character.id]),
                "stat": OneOf("Stat", stats),
                "count": Amount("The Question’s dice", 1, limits.DICE, state.options.question_dice),
            }
            yield Offer(question.force_question, f"Question {character.name}", choices, rare=True)


def ask(state: State, who: Id, awaited: str | None) -> tuple[str, object]:
    """A prompt's words, and the facts that a reply to it rests on."""
    running = state.conflict
    moment = (state.conflicts, running.turns_used if running else None)
    if running and awaited == "answer":
        bid = turns.open_challenge(state)
        hand, total = running.hands[who], turns.total_of(state, bid)
        text = f"{'Beat' if state.options.answer_must == 'beat' else 'Answer'} the {total}."
        if turns.is_overwhelmed(state, who):
            text = f"You cannot {turns.reach(state)} the {total}."
        return text, (moment, state.name(bid.by), bid.dice, hand)
    if running and awaited == "turn":
        return "Your turn: make a Challenge.", (moment, running.hands[who], running.side_of(who))
    if running and awaited == "advantage" and running.advantage is not None:
        taker = state.name(running.advantage)
        return f"Give {taker} free dice for the Advantage.", (moment, taker)
    if running and awaited == "bring":
        most = state.options.opening_traits
        traits = f"up to {counted(most, 'Trait')}" if most else "any Traits"
        return f"Bring {traits}.", (state.conflicts, running.kind)
    if awaited == "empty-hand":
        return "No dice left: Exhaust, or yield.", moment
    if state.spoils and awaited == "spoils":
        losers = list(map(state.name, state.spoils.losers))
        return "You won: hit a loser, or spare them.", (moment, state.spoils.kind, losers)
    if awaited == "shed":
        pain = state.characters[who].pain
        return f"Shed your {pain} Pain.", (moment, pain)
    return plight(state, who), None


def plight(state: State, who: Id) -> str:
    """What keeps a player's character from play, and their way back."""
    if who < 0 or (sheet := state.characters[who]).npc or sheet.dead:
        return ""
    told = [ELSEWHERE] if sheet.elsewhere else []
    if is_out(state, who):
        told.append("You are out until this conflict ends.")
    if not sheet.blood:
        return " ".join([*told, "You are unconscious.", _way_back(state, sheet, "blood")])
    if state.conflict:
        return " ".join(told)
    if sheet.winded:
        told.append("You are winded, and barred from Breath and Blood conflicts until you rest.")
    for stat in ("cool", "breath"):
        if not sheet.now(stat) and sheet.full(stat):
            told += [f"You have no {stat.capitalize()} left.", _way_back(state, sheet, stat)]
    return " ".join(told)


def _way_back(state: State, sheet: Character, stat: str) -> str:
    if stat in sheet.recovering:
        return f"Your {stat.capitalize()} rises with the next scene."
    when = (
        "In the next scene, "
        if stat in sheet.questioned
        else "After the conflict, "
        if state.conflict
        else ""
    )
    gain = " to come round" if stat == "blood" else " to get some back"
    return f"{when}Force the Question on {stat.capitalize()}{gain}."


def occasion(state: State, who: Id, awaited: str | None) -> list[object]:
    """What a draft of this mover's belongs to: the scene, then the conflict, then the turn."""
    running = state.conflict
    if not (running or awaited):
        return [state.scene]
    if not running or awaited in (None, "bring"):
        return [state.scene, state.conflicts]
    # After an undo, one turn may have a second Challenge.
    bid = running.challenge
    challenge = (state.name(bid.by), bid.dice) if bid and awaited == "answer" else None
    return [state.scene, state.conflicts, (running.turns_used, challenge)]
