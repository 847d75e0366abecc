"""The cheapest way to shed all of one's Pain (IH-16)."""

from functools import lru_cache

from fracas.engine.model.ids import Id
from fracas.games.ill_harvest.rules.model.state import STATS, State

# Breath buys Traits, and Blood is life. The last point of a stat bars its owner (IH-4).
_A_POINT = (10, 11, 12)
_THE_LAST = (40, 60, 1000)


def cheapest_hits(state: State, who: Id) -> list[str]:
    """The stats to hit, in order."""
    me, sheds = state.characters[who], state.options.pain_shed
    hits = _cheapest(me.pain, tuple(map(me.now, STATS)), tuple(map(sheds.get, STATS)))
    return [stat for stat, count in zip(STATS, hits, strict=True) for _ in range(count)]


@lru_cache(10_000)
def _cheapest(pain: int, stats: tuple[int, ...], sheds: tuple[int, ...]) -> tuple[int, ...]:
    def needed(stat: int, left: int) -> int:
        return max(0, -(-left // sheds[stat]))

    def cost(hits: tuple[int, ...]) -> int:
        each = zip(hits, stats, _A_POINT, _THE_LAST, strict=True)
        return sum(n * point + last * (0 < n == now) for n, now, point, last in each)

    plans = []
    for cool in range(min(stats[0], needed(0, pain)) + 1):
        left = pain - cool * sheds[0]
        for breath in range(min(stats[1], needed(1, left)) + 1):
            if (blood := needed(2, left - breath * sheds[1])) < stats[2]:
                plans.append((cool, breath, blood))
    return min(plans, key=cost, default=stats)  # the last Blood goes only after all else
