"""TurboPulp, where armour wears out as it stops blows."""

from fracas.authoring import Number, change, on, option, variant


class Rules:
    stress = True  # armour does nothing without Stress
    wear: int = option(1, Number(0, 9), "The armour that is lost in stopping a blow.")


@on("blow_lands")
def armour_wears(play, blow):
    """Armour that stops any of a blow wears down."""
    victim = play.state.sheet(blow.who)
    if blow.stopped and play.state.options.wear:
        left = max(0, victim.armour - play.state.options.wear)
        change(play, blow.who, f"The blow wore {victim.name} down to {left} armour.", armour=left)


GAME = variant(
    "turbopulp",
    "worn-armour",
    "Worn Armour",
    "TurboPulp, where armour wears out as it stops blows.",
    rules="Each time that armour stops any of a blow, it drops by 1. Only the GM can restore it.",
    options=Rules,
    hooks=[armour_wears],
)
