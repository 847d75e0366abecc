"""When a table is due a Previously, which moves it recalls, and whether the GM has rewritten it.

Play stops at each long break and at the start of each episode. A stop is a place in the timeline.
"""

from bisect import bisect_left
from typing import Any, NamedTuple

from fracas.engine.log.history import History
from fracas.engine.log.timeline import SETTLING

_AN_EVENING = 40  # moves of play; with fewer since the break before, it recalls that evening too
_RECALLED = 2_000  # moves of play, at most


class Reminder(NamedTuple):
    occasion: int  # each player is shown it once for each of these
    starts: list[int]  # the entries from which it might be told, the best first
    last: int  # the entry up to which it is
    rewritten: str


def reminder(log: History[Any], now: int, ahead: bool = False) -> Reminder | None:
    """Return the Previously for the last stop in play. With `ahead`, play stops now."""
    played, breaks = log.timeline.played, log.timeline.breaks(now)
    episodes = set(log.timeline.starts(log.undone))
    stops = sorted({*breaks, *episodes, *([len(played)] if ahead else [])})
    if not (stops and (end := stops[-1])):
        return None

    def is_near(stop: int) -> bool:
        """Whether so little was played since that stop that it and the last count as one."""
        if end - stop >= SETTLING:
            return False
        if (end in episodes or ahead) and any(stop <= each < end for each in episodes):
            return False
        moves = played[stop:end]
        is_eventful = (log[seq].is_heading and not log[seq].episode for seq in moves)
        return not (any(is_eventful) or set(moves).intersection(log.bounds))

    def is_a_start(stop: int) -> bool:
        if stop in episodes:
            return not is_near(stop)
        return end not in episodes and end - stop >= _AN_EVENING

    starts = [*filter(is_a_start, reversed(stops[:-1])), 0][:3]
    first_entries = [
        played[max(start, end - _RECALLED)] if start or end > _RECALLED else 1 for start in starts
    ]
    # What was shown after the last move, such as a handout, belongs to that evening too.
    last = played[end] - 1 if end < len(played) else log.head

    rewritten = ""
    for place, text in log.timeline.previously_texts:
        its_stop = stops[bisect_left(stops, place)] if place <= end else None
        if its_stop == end or (its_stop is not None and not ahead and is_near(its_stop)):
            rewritten = text
    occasion = breaks[-1] if breaks and is_near(breaks[-1]) else end
    return Reminder(occasion, first_entries, last, rewritten)
