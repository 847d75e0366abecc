"""What follows from every move."""

from fracas.games.turbopulp.rules.doom import settle_doom
from fracas.games.turbopulp.rules.model.state import Play, awaited
from fracas.games.turbopulp.rules.recovery import recover
from fracas.games.turbopulp.rules.roll import settle_roll
from fracas.games.turbopulp.rules.stress import settle_overflow
from fracas.games.turbopulp.rules.threat import clear_the_fallen, judge

_MOST_PASSES = 50


def settle(play: Play) -> None:
    # A variant's code may run at any step, and leave more for an earlier one to do.
    for _ in range(_MOST_PASSES):
        count = len(play.events)
        _settle_once(play)
        if not play.hooks or len(play.events) == count:
            return
    raise RuntimeError("its hooks keep setting one another off, so the move never ends")


def _settle_once(play: Play) -> None:
    if play.state.open_roll:
        settle_roll(play, play.state.open_roll)
    heroes = play.state.heroes
    # A blow overflows as it lands; this is for Stress or a limit that the GM has set.
    if play.state.options.stress:
        for who in play.state.foes + [hero.id for hero in heroes]:
            settle_overflow(play, who)
    clear_the_fallen(play)
    # TP-27: in a quarrel, what befalls the other hero comes first.
    if (last := play.state.last_roll) and last.rival is not None:
        heroes.sort(key=lambda hero: hero.id != last.rival)
    for hero in heroes:
        if hero.to_clear and not hero.conditions:
            recover(play, hero.id)
        settle_doom(play, hero.id)
    # An overflow that the GM set off may have killed one who was weighing a Trait.
    if play.state.open_roll:
        settle_roll(play, play.state.open_roll)
    # TP-6: the end is judged whenever no choice is waiting.
    if play.state.conflict and not awaited(play.state):
        judge(play)
