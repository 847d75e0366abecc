"""The steps of the rulebook that a variant can hook. `docs/variants.md` repeats these words."""

from fracas.authoring import Moment
from fracas.games.ill_harvest.rules.model.state import STATS

_WHY = '`"traits"` or `"free"`'
_WHY_WORDS = {"why": ("traits", "free")}
_EXCHANGE = {"who": "who Answers", "by": "who Challenged", "challenge": "the Challenge’s faces"}

CONFLICT_BEGINS = Moment(
    "conflict_begins",
    "A conflict or a Question has opened. Nobody has brought Traits yet.",
    "IH-6",
    facts={"kind": '`"cool"`, `"breath"` or `"blood"`', "everyone": "the characters in it"},
    words={"kind": STATS},
)
DICE_COUNTED = Moment(
    "dice_counted",
    "Someone is about to roll dice into their Active Dice.",
    "IH-6",
    facts={"who": "who rolls", "why": _WHY, "traits": "the names of any Traits brought"},
    figures={"count": "how many dice"},
    words=_WHY_WORDS,
)
DICE_ROLLED = Moment(
    "dice_rolled",
    "They have rolled, and the dice are about to join their Active Dice.",
    "IH-6",
    facts={"who": "who rolled", "why": _WHY},
    figures={"dice": "the faces"},
    words=_WHY_WORDS,
)
ROUND_BEGINS = Moment("round_begins", "The order of turns starts, or starts again.", "IH-8")
TURN_BEGINS = Moment("turn_begins", "A turn has come.", "IH-8", facts={"who": "whose it is"})
CHALLENGE_SIZED = Moment(
    "challenge_sized",
    "The size of a Challenge is limited, for a card and then for the move. Do not roll here.",
    "IH-9",
    facts={"who": "who Challenges"},
    figures={"most": "the most dice, and at least 1"},
)
CHALLENGE_MADE = Moment(
    "challenge_made",
    "A Challenge has been put forward.",
    "IH-9",
    facts={"who": "who Challenges", "target": "who must Answer", "dice": "its faces"},
)
ANSWER_NEEDED = Moment(
    "answer_needed",
    "What an Answer must reach is worked out, for a card and then for the move. Do not roll here.",
    "IH-10",
    facts=_EXCHANGE,
    figures={"total": "the least that it may add up to"},
)
ADVANTAGE_JUDGED = Moment(
    "advantage_judged",
    "An Answer is enough, and may Take the Advantage.",
    "IH-10",
    facts=_EXCHANGE | {"dice": "the Answer’s faces"},
    figures={"taken": "whether it does"},
)
PAIN_TAKEN = Moment(
    "pain_taken",
    "Someone is about to take Pain.",
    "IH-10",
    facts={"who": "who takes it", "by": "the other one in the exchange"},
    figures={"amount": "how much"},
    told_first=True,
)
CHALLENGE_ANSWERED = Moment(
    "challenge_answered",
    "A Challenge has been Answered, and any Pain taken.",
    "IH-10",
    facts=_EXCHANGE | {"dice": "the Answer’s faces", "enough": "false if they were overwhelmed"},
)
GOES_OUT = Moment(
    "goes_out",
    "Someone has gone out of the conflict.",
    "IH-13",
    facts={"who": "who is out", "yielded": "whether they chose it"},
)
CONFLICT_ENDS = Moment(
    "conflict_ends",
    "A conflict or a Question has ended. The winner has yet to choose.",
    "IH-14",
    facts={"kind": "as above", "winners": "none after a draw", "losers": "none after a draw"},
    words={"kind": STATS},
)
HARM_DEALT = Moment(
    "harm_dealt",
    "A stat is about to be hit: by a winner, by a Question, or to Exhaust or shed Pain.",
    "IH-2",
    facts={
        "who": "who is hit",
        "by": "who hits: perhaps themselves, or `GM` for a variant’s rule",
        "stat": "which stat",
    },
    figures={"amount": "how far it falls"},
    words={"stat": STATS},
    told_first=True,
)
PAIN_SHED = Moment(
    "pain_shed",
    "Someone is about to shed Pain, and pay for it.",
    "IH-16",
    facts={"who": "who sheds", "stat": "the stat that pays"},
    figures={"amount": "how much, and at least 1"},
    words={"stat": STATS},
    told_first=True,
)
SCENE_BEGINS = Moment("scene_begins", "A new scene has begun, and stats have recovered.", "IH-19")

MOMENTS = [each for each in list(globals().values()) if isinstance(each, Moment)]
