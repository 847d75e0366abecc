"""What bots say. A line must suit anyone, man or monster, so none has a pronoun for either."""

from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest.rules import conflict
from fracas.games.ill_harvest.rules.model.state import State

# By the kind of conflict, or `question`.
_CHALLENGES = {
    "cool": (
        "{me} says nothing, and goes on saying it.",
        "{me} knows something about {you}, and lets it show.",
        "{me} takes one step closer than is polite.",
        "The crickets stop. {me} is looking straight at {you}.",
        "{me} waits, as if there were all the time in the world.",
        "{me} smiles a little too long.",
    ),
    "breath": (
        "{me} cuts across the rows, and gains a yard.",
        "Dry stalks crack. {me} is closer than before.",
        "{me} does not slow for the fence.",
        "{me} drives {you} toward the soft ground.",
        "Dust rises behind {me}, and hangs there.",
        "{me} keeps the same dreadful pace.",
    ),
    "blood": (
        "{me} comes in low, out of the dark.",
        "{me} circles, then goes for {you} all at once.",
        "{me} finds the place where {you} is already hurt.",
        "{me} bears {you} back toward the ditch.",
        "There is no warning. {me} is simply there.",
        "{me} strikes, and the crows go up.",
    ),
    "question": (
        "Would it be so bad to lie down here?",
        "Who would even know, if you stopped?",
        "What if this is as good as it gets?",
        "How long did you think you could keep this up?",
    ),
}
_ANSWERS = {
    "cool": (
        "{me} does not blink.",
        "{me} lets that go by, like weather.",
        "Something crosses the face of {me}, and is put away.",
        "{me} has heard worse, and from closer.",
    ),
    "breath": (
        "{me} stumbles, and comes on.",
        "{me} goes through the wire, not over it.",
        "{me} loses a step in the furrows, and finds it again.",
        "{me} is still there, one row over.",
    ),
    "blood": (
        "{me} twists, and the blow finds only dirt.",
        "{me} takes it without a sound.",
        "{me} gives a little ground, and no more.",
        "It should have hurt {me} more than that.",
    ),
    "question": ("The doubt only changes its shape.", "That is what you said last time."),
}
_BEATEN = (
    "{me} has nothing left.",
    "{me} falters, and the wind drops.",
    "All at once {me} looks very small under that sky.",
)
_BY_VERB = {
    "pass": ("{me} holds still, and watches.", "Nothing moves but the corn."),
    "yield": ("{me} backs away into the dusk.", "{me} has had enough, for tonight."),
    "upset": ("{you} will be dreaming of this.", "{me} leaves {you} something to think about."),
    "injure": ("{me} leaves a mark on {you}.", "The dry ground drinks what {you} spills."),
}
_EXHAUSTS = ("{me} digs down, and finds something more.", "{me} is not finished yet.")


def lines(state: State, move: Move) -> list[str]:
    running, given = state.conflict, move.arguments
    kind = "" if not running else "question" if running.question else running.kind
    suited = {
        conflict.challenge: _CHALLENGES.get(kind, ()),
        conflict.answer: _ANSWERS.get(kind, ()),
        conflict.answer_all: _BEATEN,
        conflict.exhaust_for: _EXHAUSTS,
    }.get(move.verb, _BY_VERB.get(move.verb.word, ()))
    you = state.name(given.get("target", given.get("loser", move.who)))
    return [line.format(me=state.name(move.who), you=you) for line in suited]
