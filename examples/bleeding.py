"""TurboPulp with a seventh Condition, which has a side effect."""

from fracas.authoring import on, variant


class Rules:
    stress = True
    new_conditions = {"Bleeding": "Each Harmful roll costs 1 Stress, until you rest."}  # noqa: RUF012


@on("roll_stands")
def bleeding_costs_stress(play, roll):
    """A Bleeding hero takes 1 Stress for each Harmful roll."""
    hero = play.state.sheet(roll.who)
    if roll.harmful and "bleeding" in hero.conditions:
        play.tell(f"{hero.name} bled.")
        play.give_stress(roll.who, 1)


@on("hero_rests")
def rest_stops_bleeding(play, rest):
    play.clear_condition(rest.who, "bleeding")


GAME = variant(
    "turbopulp",
    "bleeding",
    "Bleeding",
    "TurboPulp with a Condition that costs Stress.",
    rules="Bleeding is a seventh Condition. Each Harmful roll costs 1 Stress, until you rest.",
    options=Rules,
    hooks=[bleeding_costs_stress, rest_stops_bleeding],
)
