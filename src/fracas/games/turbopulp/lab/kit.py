"""The lab's kit for TurboPulp."""

from fracas.engine.log.log import Log
from fracas.engine.model.state import Id
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab import bots, fights, narration, tally
from fracas.games.turbopulp.lab.audit import audit
from fracas.games.turbopulp.lab.odds import odds
from fracas.games.turbopulp.rules import threat
from fracas.games.turbopulp.rules.model.state import State
from fracas.lab.kit import Kit
from fracas.lab.settings import LabSettings


def _advice(log: Log[State], who: Id, settings: LabSettings) -> list[str]:
    if not log.state.conflict:
        return []
    found = odds(log, settings).json
    about = "" if found["exact"] else "about "
    return [
        f"Playing with care, the heroes win {about}{found['won']:.0%} of the time from here, "
        f"and one dies in {found['died']:.0%}."
    ]


KIT = Kit(
    GAME,
    analyses={"odds": odds, "audit": audit},
    bots={"cautious": bots.cautious, "reckless": bots.reckless, "best": bots.best},
    narration=narration.lines,
    most_moves=None,  # every roll may end a fight, so none is endless
    staging_verbs=[threat.threat],
    stage=fights.stage,
    interlude=fights.interlude,
    measures=tally.MEASURES,
    measure=tally.measure,
    headline=tally.HEADLINE,
    players_won="won",
    danger=tally.danger,
    advice=_advice,
)
