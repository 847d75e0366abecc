"""How often each of a variant's own rules came into play."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fracas.engine.log.log import Log
from fracas.engine.model.dice import TypedDice
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.variant_changes import Rule
from fracas.engine.text import listed
from fracas.lab.kit import Fight
from fracas.lab.kits import kit_of
from fracas.lab.new_moves import NewMoves
from fracas.lab.reports.finding import Figure, Finding, Section
from fracas.lab.simulation.sums import Sums
from fracas.lab.wording import share

_COUNTED = (
    "A rule counts when it changes a figure or makes something happen, and a move when it is made."
)
_RETRACED = 500  # of a script's or a table's last moves


def counts(fight: Fight[Any], moves: NewMoves | None) -> dict[str, float]:
    """What a finished fight or campaign adds to the sums that `reported` reads."""
    found: dict[str, float] = {"fired": bool(fight.fired), "refused": bool(fight.refused)}
    for name, times in Counter(fight.fired).items():
        found[f"fired {name}"], found[f"times {name}"] = 1, times
    found |= {f"emitted {kind.__name__}": 1 for kind in fight.effects & fight.kit.unweighed.keys()}
    return found | {f"offered {usage}": 1 for usage in (moves.offered if moves else ())}


def reported(finding: Finding, script: Log[Any], sums: Sums, campaign: bool = False) -> Finding:
    """A finding, with what came of the variant's rules. Its lead names any that never fired."""
    game, trial = script.game, "campaign" if campaign else "fight"
    picks = (Rule(each.name, "verb", each.name, each.help) for each in kit_of(game.name).new_picks)
    if not (rules := [*picks, *game.changes.rules]):
        return finding
    (lead, *rest), earlier = finding.sentences, _fired_in(script)
    unseen = [rule.name for rule in rules if not sums.has(f"fired {rule.name}")]
    idle = [name for name in unseen if name not in earlier]
    declined = [rule.name for rule in rules if rule.name in idle and _was_offered(rule, sums)]
    if unmet := [name for name in idle if name not in declined]:
        lead += f" {_quoted(unmet)} never came into play."
    if declined:
        lead += f" The bots never chose {_quoted(declined)}."
    for kind, warning in kit_of(game.name).unweighed.items():
        if sums.has(f"emitted {kind.__name__}"):
            lead += f" {warning}"
    note = _COUNTED
    if sums.has("refused"):
        note += (
            f" In {share(sums.rate('refused').value)} of the {trial}s, the variant refused a bot’s "
            "usual move. The bot then made the first that was allowed, which may be a poor one."
        )
    figures = [_figure(rule, sums, trial, rule.name in earlier) for rule in rules]
    json = {
        "new_rules": {
            rule.name: {
                "share": sums.rate(f"fired {rule.name}").value,
                "times": sums.mean(f"times {rule.name}").value,
                "in_script": rule.name in earlier,
            }
            for rule in rules
        },
        "never_fired": idle,
    }
    summary = {"summary": lead} if "summary" in finding.json else {}
    return replace(
        finding,
        sentences=[lead, *rest],
        has_declined_moves=bool(declined),
        json={**finding.json, **json, **summary},
        sections=[Section(f"The rules of {game.title}", figures, note), *finding.sections],
    )


def _quoted(names: list[str]) -> str:
    return listed([f"“{name}”" for name in names])


def _was_offered(rule: Rule, sums: Sums) -> bool:
    return rule.kind == "verb" and sums.has(f"offered {rule.at}")


def _fired_in(script: Log[Any]) -> set[str]:
    """The rules that came into play before the bots took over. A log does not record them."""
    game, fired = script.game, set[str]()
    for entry, states, events in script.replayed_moves(script.live[-_RETRACED:][0]):
        with suppress(Refusal):
            move = game.read(states[0], entry.line_with_dice)._replace(narration=entry.narration)
            play = game.decide(states[0], move, TypedDice(()), entry.seq, script.papers)
            # A table may have been played under the base's rules.
            if list(map(type, play.events)) == list(map(type, events)):
                fired.update(play.fired)
    return fired


def _figure(rule: Rule, sums: Sums, trial: str, in_script: bool) -> Figure:
    if sums.has(f"fired {rule.name}"):
        often = share(sums.rate(f"fired {rule.name}").value)
        times = sums.mean(f"times {rule.name}").value
        said = f"in {often} of the {trial}s, {times:.2f} times a {trial}"
        return Figure(rule.name, said, rule.help or rule.at)
    if in_script:
        return Figure(rule.name, "only in the script’s own moves", rule.help or rule.at)
    if rule.kind != "verb":
        why = f"It changed nothing in these fights. Its moment is “{rule.at}”."
    elif _was_offered(rule, sums):
        why = "It was on offer, but playouts never showed it to be better than the usual move."
        why += f" {rule.help}"
    else:
        why = "It was never on offer during a fight."
    return Figure(rule.name, "never", why)
