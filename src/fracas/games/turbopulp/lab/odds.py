"""The odds of the running conflict, for heroes who keep to one style of play."""

from dataclasses import replace
from fractions import Fraction
from random import Random
from time import monotonic

from fracas.engine.log.log import Log
from fracas.engine.text import listed, quoted
from fracas.games.turbopulp.lab.habits import Habits, habits_from
from fracas.games.turbopulp.lab.menu import BOT
from fracas.games.turbopulp.lab.prospects import Limit, Prospects
from fracas.games.turbopulp.rules.model.state import State
from fracas.lab.reports.finding import Bar, Finding, LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation import styles
from fracas.lab.simulation.odds import odds_by_bots
from fracas.lab.simulation.styles import STYLES
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.simulation.trials import Plan, Start

FIGURES = {
    "won": "The heroes win",
    "died": "A hero dies",
    "doomed": "A hero becomes Doomed",
    "scarred": "A hero is Scarred",
    "conditions": "Conditions marked, on average",
}
MEMORY = 300_000_000  # bytes of solved positions, roughly
FIGHTS = 20_000  # in an estimate, unless they are very long
_IN_OTHER_STYLES = 2_000  # positions to solve for each, or else fights to play
_EXACT_SHARE = 0.6  # of the time; the rest is kept for an estimate
_FRACTION_BITS = 4_000  # a longer one is no use to anyone

_PLAY = {
    "sound": "That is with sound play. Heroes roll {skill} in cast order, spend a Trait on a Miss "
    "or where a Condition would cost them more, mark the cheapest Condition{first}, and Concede "
    "or Scar rather than risk death.",
    "cautious": "Heroes roll {skill} in cast order against the oldest obstacle, use a Trait on a "
    "Miss only, Scar rather than die, and mark the first that they can of {order}.",
    "reckless": "Heroes roll {skill} in cast order against the toughest foe, spend Traits at once, "
    "die rather than Scar, and mark the first that they can of {order}.",
}


def odds(log: Log[State], settings: LabSettings) -> Finding:
    """The figures count from where the log stops, so one who is Doomed already does not count."""
    state, style = _running(log), _style(settings)
    deadline = monotonic() + settings.seconds * _EXACT_SHARE

    def in_style(style: str, limit: Limit, most_fights: int) -> tuple[Finding, Estimate]:
        habits = habits_from(settings, state, style)
        prospects = Prospects(state.options, habits)
        opening = prospects.after(state)
        if exact := prospects.solved([opening], limit):
            return _exact(exact[0], habits), Estimate(*[float(exact[0]["won"])] * 3)
        fights = prospects.sampled(opening, most_fights, Random(settings.seed))
        return _estimate(fights, habits), fights.rate("won")

    finding, won = in_style(style, lambda _, held: held > MEMORY or monotonic() >= deadline, FIGHTS)
    if BOT.of(settings):
        return finding
    wins = {style: {"players_won": won}}
    for other in STYLES[1:]:
        _, won = in_style(
            other, lambda positions, _: positions > _IN_OTHER_STYLES, _IN_OTHER_STYLES
        )
        wins[other] = {"players_won": won}
    first, *rest = finding.sentences
    json = {**finding.json, "styles": styles.as_json(wins)}
    return replace(finding, sentences=[styles.qualified(first, wins), *rest], json=json)


def sampled_odds(log: Log[State], settings: LabSettings) -> Finding:
    """For a variant: the same figures, from fights that bots play."""
    start = Start(log.game.name, _running(log), papers=log.papers)
    plan = Plan(_style(settings), settings=settings)
    return odds_by_bots(log, start, plan, list(FIGURES), "It starts where the script stops.")


def _running(log: Log[State]) -> State:
    if not log.state.conflict:
        raise LabError(
            "No conflict is running where the script stops. "
            "Start one with a line such as “GM: threat A locked door”."
        )
    return log.state


def _style(settings: LabSettings) -> str:
    if (style := (BOT.of(settings) or STYLES[0]).strip().lower()) not in STYLES:
        raise LabError(
            f"The odds are for {listed(STYLES, 'or')} play, and not for {quoted(style)}. "
            "Simulate the fight to see another bot."
        )
    return style


def _exact(figures: dict[str, Fraction], habits: Habits) -> Finding:
    values = {name: float(figure) for name, figure in figures.items()}
    fractions = {
        name: str(figure)
        for name, figure in figures.items()
        if figure.denominator.bit_length() <= _FRACTION_BITS
    }
    return Finding(
        "The odds of this conflict",
        [*_in_words(values), "These figures are exact.", _assumed(habits)],
        {**values, "exact": True, "fractions": fractions},
        ("Outcome", "Odds"),
        [(label, _shown(name, values[name])) for name, label in FIGURES.items()],
        [Bar(label, values[name]) for name, label in FIGURES.items() if name != "conditions"],
    )


def _estimate(fights: Sums, habits: Habits) -> Finding:
    found = {name: (fights.mean if name == "conditions" else fights.rate)(name) for name in FIGURES}
    values, count = {name: each.value for name, each in found.items()}, fights.count
    spans = {name: (each.low, each.high) for name, each in found.items()}
    bars = [Bar(FIGURES[name], values[name], spans[name]) for name in found if name != "conditions"]
    intervals = {name: list(span) for name, span in spans.items()}
    caveat = f"This is an estimate from {count:,} fights: exact odds needed more time or memory."
    return Finding(
        "The odds of this conflict (an estimate)",
        [*_in_words(values), caveat, _assumed(habits)],
        {**values, "exact": False, "intervals": intervals, "fights": count},
        ("Outcome", "Estimate", "95% interval"),
        [
            (label, _shown(name, values[name]), " to ".join(_shown(name, x) for x in spans[name]))
            for name, label in FIGURES.items()
        ],
        bars,
    )


def _shown(name: str, value: float) -> str:
    if name == "conditions":
        return f"{value:.2f}"
    # Rounding must not pass a risk off as none, or a likely thing as certain.
    if 0 < value < 0.0001 or 0.9999 < value < 1:
        return "under 0.01%" if value < 0.5 else "over 99.99%"
    return f"{value:.2%}"


def _in_words(values: dict[str, float]) -> list[str]:
    shown = {name: _shown(name, value) for name, value in values.items()}
    scars = f", is Scarred in {shown['scarred']}" if values["scarred"] else ""
    return [
        f"The heroes win {shown['won']} of the time, and mark {shown['conditions']} Conditions.",
        f"A hero becomes Doomed in {shown['doomed']} of fights{scars} and dies in {shown['died']}.",
    ]


def _assumed(habits: Habits) -> str:
    order, on_miss = (listed(map(str.capitalize, o)) for o in (habits.order, habits.order_on_miss))
    first = f" after {order}" if habits.order else ""
    if on_miss != order:
        order, first = (f"{each} (on a Miss, first {on_miss})" for each in (order, first))
    skill = habits.skill or "their best skill"
    return _PLAY[habits.style].format(skill=skill, order=order, first=first)
