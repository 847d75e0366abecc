"""Whether a figure is about the game, or only about how the bots play it."""

from collections.abc import Callable, Mapping

from fracas.lab.simulation.sums import Estimate

STYLES = ("sound", "cautious", "reckless")


def disagreement(
    found: Mapping[str, Estimate], say: Callable[[float], str] = "{:.0%}".format
) -> str:
    """The range of a figure over styles of play, if two of their intervals do not meet."""
    if max(each.low for each in found.values()) <= min(each.high for each in found.values()):
        return ""
    least, *_, most = sorted(found, key=lambda style: found[style].value)
    low, high = say(found[least].value), say(found[most].value)
    return f"from {low} with {least} play to {high} with {most} play" if low != high else ""
