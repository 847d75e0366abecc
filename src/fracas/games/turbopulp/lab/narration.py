"""What bots say. A roll is told before its dice fall, so its line never says how it ends."""

from fracas.engine.model.verbs import Move
from fracas.games.turbopulp.rules.model.state import State

_ROLLS = {
    "Audacity": ("I have a plan. It is a terrible plan!", "Is that all you brought?"),
    "Daring": ("It is only a short drop!", "Hold my hat.", "No time for the stairs!"),
    "Ferocity": ("You first!", "Put them up!", "I was saving this one for you."),
    "Flair": ("Watch closely. I only do this once.", "Do forgive the interruption."),
    "Shenanigans": ("Look out, behind you!", "Nothing up this sleeve…", "Follow my lead."),
    "Tinkering": (
        "Give me ten seconds and a hairpin!",
        "This worked perfectly on paper.",
        "Red wire, blue wire… oh, both.",
        "I have just the gadget!",
    ),
}
_ANY_ROLL = (
    "Leave this one to me!",
    "Here goes nothing!",
    "Stand back, all of you!",
    "Now or never!",
)
# A Sacrifice and an Intervention have none: their words name the loss or the party.
_MARKS = {
    "hurt": ("It is only a scratch!", "That was my good shirt.", "I have had worse at breakfast."),
    "maimed": ("I did not need that arm anyway.", "Something just went crack, and it was me."),
    "exile": ("They will have my face on every wall by morning.", "I never liked it here."),
    "concession": ("Go on without me!", "I shall just… lie here a moment."),
}
_BY_VERB = {
    "use": ("Not so fast!", "You forget who you are dealing with!", "I meant to do that."),
    "clear": ("A bandage and a stiff drink. Good as new.", "Right. Where were we?"),
    "scar": ("That will leave a mark.", "You will have to do better than that."),
    "die": ("Tell it properly, when you tell it.", "Worth it."),
}


def lines(state: State, move: Move) -> list[str]:
    given, word = move.arguments, move.verb.word
    if word == "roll":
        return [*_ROLLS.get(given["skill"], ()), *_ANY_ROLL]
    return list(_MARKS.get(given["condition"], ()) if word == "mark" else _BY_VERB.get(word, ()))
