"""Who is told of a move, and what they are told."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from fracas.engine.campaign.concealing import same_to_players
from fracas.engine.campaign.pictures import PictureKept
from fracas.engine.log.entry import Entry, Seen
from fracas.engine.model.events import Beat, Event, Overruled, Revealed, SecretKept
from fracas.engine.model.game import Game, Play, Tell, plainly
from fracas.engine.model.ids import ANYONE, GM_ALONE, Audience
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move
from fracas.engine.notation.lines import spell
from fracas.engine.papers.papers import Papers


def told_to_players(
    game: Game[S], state: S, events: Iterable[Event], tell: Tell[S]
) -> Iterator[Beat]:
    """Each event is told from a concealed state, so it cannot name or count what is not there."""
    for event in events:
        audience = event.audience(state)
        if audience != GM_ALONE and (told := tell(game.view(state, ANYONE), event.for_players())):
            beat = Beat(told) if isinstance(told, str) else told
            yield beat if audience is None else replace(beat, audience=audience)
        state = event.apply(state)


def addressed(entry: Entry, move: Move, before: S, papers: Papers, play: Play[S]) -> Entry:
    """A move's entry, with its audience and the players' version of it."""
    game = play.game
    audiences = _audiences(before, play.events)
    is_plain = all(each is None for each in audiences) and not play.is_discreet
    seen_before = game.view(before, ANYONE)
    if is_plain and seen_before is before:
        return entry

    known: Any = before
    for event in play.events:
        if isinstance(event, Revealed) and event.who < len(known.characters):
            known = event.apply(known)
    known = seen_before if known is before else game.view(known, ANYONE)
    nameless = play.state.is_hidden(move.who)
    audience: Audience = None
    reached = [GM_ALONE] if nameless and not move.verb.of_table else audiences
    if reached and None not in reached:
        audience = merged(reached)
        # Their screens must change, even if they are told no more than that.
        is_same = same_to_players(seen_before, game.view(play.state, ANYONE))
        if not is_same or _public(papers) != _public(play.papers):
            audience = None
            entry = entry.but(story=(*entry.story, *_aside(entry)), narration="")
    if audience == GM_ALONE:
        return entry.but(audience=audience)

    story = tuple(told_to_players(game, before, play.events, plainly))
    # A line may spell out what an unseen event did. It never holds a secret, nor says who made way
    # for a newcomer, and to cut it short for those would give them away.
    has_renamed = any(isinstance(each, Overruled) and each.key == "name" for each in play.events)
    has_made_way = has_renamed and move.verb is not game.set_verb
    is_partial = not has_made_way and any(
        each != audience and not isinstance(event, SecretKept | PictureKept)
        for each, event in zip(audiences, play.events, strict=True)
    )
    if play.is_discreet or nameless or is_partial:
        line = f"{'GM' if nameless else spell(known.name(move.who))}: {move.verb.word}"
        line = line if story else ""
    else:
        line = move.line(known)
    is_same = (line, story) == (entry.line, entry.story)
    return entry.but(audience=audience, seen=None if is_same else Seen(line, story, nameless))


def _public(papers: Papers) -> list[dict[str, Any]]:
    return papers.seen_by(ANYONE).notebook_json


def _audiences(state: Any, events: Iterable[Event]) -> list[Audience]:
    found = []
    for event in events:
        found.append(event.audience(state))
        state = event.apply(state)
    return found


def _aside(entry: Entry) -> list[Beat]:
    """The narration of a move that is otherwise private stays with the GM."""
    return [Beat(f"“{entry.narration}”")] if entry.narration else []


def merged(audiences: Iterable[Audience]) -> Audience:
    every = list(audiences)
    return None if None in every else tuple(dict.fromkeys(w for each in every for w in each or ()))
