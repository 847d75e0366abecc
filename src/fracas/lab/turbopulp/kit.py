"""The lab's kit for TurboPulp."""

from fracas.engine.log.log import Log
from fracas.engine.model.state import Id
from fracas.games.turbopulp import GAME, threat
from fracas.games.turbopulp.state import State
from fracas.lab.finding import Asked
from fracas.lab.kit import Kit
from fracas.lab.turbopulp import bots, fights, tally
from fracas.lab.turbopulp.audit import audit
from fracas.lab.turbopulp.odds import odds


def _advice(log: Log[State], who: Id, asked: Asked) -> list[str]:
    if not log.state.conflict:
        return []
    found = odds(log, asked).json
    about = "" if found["exact"] else "about "
    return [
        f"Playing with care, the heroes win {about}{found['won']:.0%} of the time from here, "
        f"and one dies in {found['died']:.0%}."
    ]


KIT = Kit(
    GAME,
    analyses={"odds": odds, "audit": audit},
    bots={"cautious": bots.cautious, "reckless": bots.reckless, "best": bots.best},
    call_off=lambda state: None,  # every roll may end a fight, so none is endless
    staging=[threat.threat],
    stage=fights.stage,
    interlude=fights.interlude,
    measures=tally.MEASURES,
    measure=tally.measure,
    headline=tally.HEADLINE,
    players_won="won",
    danger=tally.danger,
    advice=_advice,
)
