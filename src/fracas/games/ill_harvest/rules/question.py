"""Forcing the Question, and recovery (IH-18, IH-19)."""

from collections.abc import Iterator

from fracas.authoring import GM, SOMEONE, Id, Note, Refusal, verb
from fracas.authoring.scenes import AllRested
from fracas.authoring.text import listed, possessive
from fracas.games.ill_harvest.rules.harm import harm_to, hit
from fracas.games.ill_harvest.rules.model import moments
from fracas.games.ill_harvest.rules.model.conflict_events import QuestionForced
from fracas.games.ill_harvest.rules.model.sheet_events import (
    CoolLost,
    Died,
    PainChanged,
    Recovered,
    Rested,
    SceneBegan,
    Winded,
)
from fracas.games.ill_harvest.rules.model.slots import QUESTION_DICE, STAT
from fracas.games.ill_harvest.rules.model.state import (
    STATS,
    THE_QUESTION,
    Character,
    Play,
    Question,
    State,
)
from fracas.games.ill_harvest.rules.opening import check_alive

ASKERS_SIDE = 1  # The Question goes first, so its own is 0


@verb(
    "question {character} {stat} [against {count}]",
    "Force the Question on a character’s stat.",
    cites="IH-18",
    by="gm",
    character=SOMEONE,
    stat=STAT,
    count=QUESTION_DICE,
)
def force_question(play: Play, gm: Id, character: Id, stat: str, count: int | None = None) -> None:
    check_alive(play.state, character)
    asker = play.state.characters[character]
    subject = f"{possessive(asker.name)} {stat.capitalize()}"
    if asker.now(stat) == asker.full(stat):
        raise Refusal("stat-full", f"{subject} is full, so there is nothing to ask.", "IH-18")
    if stat in asker.questioned:
        raise Refusal("already-asked", f"{subject} was already asked about this scene.", "IH-18")
    options = play.state.options
    dice = play.roll(count or options.question_dice, options.die, "The Question")
    play.emit(QuestionForced(character, stat, play.narration, dice))
    moments.CONFLICT_BEGINS(play, kind=stat, everyone=(character,))


@verb("question {stat}", "Force the Question on a stat of your own.", cites="IH-18", stat=STAT)
def ask_question(play: Play, who: Id, stat: str) -> None:
    play.do(force_question, who, who, stat)


def askable(character: Character) -> list[str]:
    below_full = (stat for stat in STATS if character.now(stat) < character.full(stat))
    return [stat for stat in below_full if stat not in character.questioned]


def conclude(play: Play, question: Question, stat: str, winning_side: int | None) -> None:
    """IH-19: the result, which comes before the reckoning."""
    who, options = question.who, play.state.options
    asker = play.state.characters[who]
    if options.question_pain == "dropped" and asker.pain > question.pain_before:
        play.emit(PainChanged(who, question.pain_before))
    if winning_side is None or asker.dead:
        return
    if winning_side == ASKERS_SIDE:
        _recover(play, who, stat)
    elif stat == "cool":
        if options.question_cool_loss == "zero":
            play.emit(CoolLost(who))
    elif stat == "breath":
        play.emit(Winded(who))
    elif asker.blood:
        hit(play, who, "blood", by=THE_QUESTION)
    else:
        play.emit(Died(who))


def _recover(play: Play, who: Id, stat: str) -> None:
    character = play.state.characters[who]
    to = min(character.now(stat) + 1, character.full(stat))
    play.emit(Recovered(who, stat, to, goes_on=to < character.full(stat)))


@verb("scene", "Begin a new scene. Recovering stats rise by one.", cites="IH-19", by="gm")
def scene(play: Play, gm: Id) -> None:
    SceneBegan.begin(play)
    for character in play.state.cast:
        for stat in character.recovering:
            _recover(play, character.id, stat)
    moments.SCENE_BEGINS(play)


@verb(
    "rest",
    "Take a short rest, and be winded no longer. The GM’s rest is for everyone.",
    cites="IH-19",
    by="anyone",
    when="anytime",
)
def rest(play: Play, who: Id) -> None:
    if not can_rest(play.state, who):
        raise Refusal("in-a-conflict", "Nobody rests while they are in a conflict.", "IH-19")
    if who != GM:
        play.emit(Rested(who))
        return
    play.emit(AllRested())
    for each in winded(play.state):
        play.emit(Rested(each, with_all=True))


def winded(state: State) -> list[Id]:
    return [each.id for each in state.cast if each.winded and not each.dead]


def can_rest(state: State, who: Id) -> bool:
    return not (state.conflict and who in (GM, *state.conflict.order))


rest.previewed(
    lambda state, who: [Note("Nobody will be winded." if who == GM else "You will not be winded.")]
)


@scene.previewed
def what_recovers(state: State, gm: Id) -> Iterator[Note]:
    yield Note("Each stat may be asked about again.")
    if rises := [_rise(each, stat) for each in state.cast for stat in each.recovering]:
        yield Note(f"{listed(rises)}.")


def _rise(character: Character, stat: str) -> str:
    to = min(character.now(stat) + 1, character.full(stat))
    return f"{possessive(character.name)} {stat.capitalize()} rises to {to}"


def price_of_losing(state: State, who: Id, stat: str) -> Note:
    """IH-19. It is grave where the asker would die, or lose their last Blood."""
    asker = state.characters[who]
    if stat == "cool":
        emptied = state.options.question_cool_loss == "zero"
        return Note(f"Lose, and Cool {'falls to 0' if emptied else 'stays as it is'}.", emptied)
    if stat == "breath":
        return Note(f"Lose, and {asker.name} will be winded until a rest.")
    if asker.blood > (harm := harm_to(state, who, "blood", THE_QUESTION)):
        return Note(f"Lose, and {asker.name} will be {'Injured' if harm else 'unhurt'}.", True)
    if asker.blood and not state.dies_at_zero(who):
        return Note.gravely(
            f"Lose, and {asker.name} will lose their last Blood, and be unconscious."
        )
    return Note.gravely(f"Lose, and {asker.name} will die.")


@ask_question.previewed
def _stakes(state: State, who: Id, stat: str) -> Iterator[Note]:
    yield Note(f"Win, and {stat.capitalize()} rises by 1 now and by 1 at each new scene.")
    yield price_of_losing(state, who, stat)


force_question.previewed(
    lambda state, gm, character, stat, count=0: _stakes(state, character, stat)
)
