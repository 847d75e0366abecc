"""What bots say. A line follows the speaker's name, and must suit a person or a monster."""

from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest.rules import turns
from fracas.games.ill_harvest.rules.model.state import State

# By the kind of conflict, or `question`.
_CHALLENGES = {
    "cool": (
        "A silence, that goes on and on.",
        "A look that knows something about {you}.",
        "One step closer than is polite.",
        "The crickets stop. Those eyes are on {you}.",
        "No hurry. There is all the time in the world.",
        "A smile, held a little too long.",
    ),
    "breath": (
        "A cut across the rows, and a yard gained.",
        "Dry stalks crack, closer than before.",
        "No slowing for the fence.",
        "Step by step, it drives {you} toward the soft ground.",
        "Dust rises from the road, and hangs there.",
        "The same dreadful pace, mile on mile.",
    ),
    "blood": (
        "In low, out of the dark.",
        "Once around {you}, and then all at once.",
        "Straight for the weakest place in {you}.",
        "The whole weight of it bears {you} toward the ditch.",
        "No warning at all.",
        "A blow, and the crows go up.",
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
        "Not so much as a blink.",
        "That goes by like weather.",
        "Something crosses that face, and is put away.",
        "Worse has been said, and from closer.",
    ),
    "breath": (
        "A stumble, and on again.",
        "Through the wire, not over it.",
        "A step lost in the furrows, and found again.",
        "Still there, one row over.",
    ),
    "blood": (
        "A twist, and the blow finds only dirt.",
        "Taken without a sound.",
        "A little ground given, and no more.",
        "That should have hurt more than it did.",
    ),
    "question": ("The doubt only changes its shape.", "That is what you said last time."),
}
_BEATEN = (
    "There is nothing left.",
    "A falter, and the wind drops.",
    "So small, all at once, under that sky.",
)
_BY_VERB = {
    "pass": ("Stillness, and watching.", "Nothing moves but the corn."),
    "yield": ("Backward, into the dusk.", "Enough, for tonight."),
    "upset": ("{you} will be dreaming of this.", "Something for {you} to think about."),
    "injure": ("{you} will carry that mark.", "The dry ground drinks what {you} spilled."),
}
_EXHAUSTS = ("A long breath, and something more.", "Not finished yet.")


def lines(state: State, move: Move) -> list[str]:
    running, given = state.conflict, move.arguments
    kind = "" if not running else "question" if running.question else running.kind
    suited = {
        turns.challenge: _CHALLENGES.get(kind, ()),
        turns.answer: _ANSWERS.get(kind, ()),
        turns.answer_all: _BEATEN,
        turns.exhaust_for: _EXHAUSTS,
    }.get(move.verb, _BY_VERB.get(move.verb.word, ()))
    you = state.name(given.get("target", given.get("loser", move.who)))
    return [line.format(you=you) for line in suited]
