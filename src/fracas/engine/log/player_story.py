"""The players' version of each move: who is told of it, and in what words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from fracas.engine.campaign.talk import author_for
from fracas.engine.log.entry import Entry, Seen
from fracas.engine.model.dice import TypedDice
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import Game, Play, Tell, plainly
from fracas.engine.model.ids import ANYONE, GM, GM_ALONE, Audience
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move
from fracas.engine.notation.tokenizer import spell
from fracas.engine.papers.papers import Papers
from fracas.engine.secrecy.player_state import NOBODY, same_to_players
from fracas.engine.secrecy.redaction import (
    UNNAMED,
    Redacted,
    with_redacted_guesses,
    with_secrets_redacted,
)


def told_to_players(
    game: Game[S], steps: Iterable[tuple[S, Event]], tell: Tell[S]
) -> Iterator[Beat]:
    """Word each event, given the state before it. Every sentence that a player reads is made here.

    It is worded from the players' state, so it cannot name or count what is not there.
    """
    for state, event in steps:
        if (audience := event.audience(state)) == GM_ALONE:
            continue
        if not (told := tell(with_redacted_guesses(game.view(state, ANYONE)), event.for_players())):
            continue
        beat = Beat(str(told)) if isinstance(told, str) else told
        if any(isinstance(face, Redacted) for face in beat.dice):
            beat = replace(beat, text=f"{beat.text} {Redacted.word}", dice=())
        if audience is not None:  # it is meant for them, even if a hidden speaker sends it
            yield replace(beat, text=beat.text.replace(UNNAMED, NOBODY), audience=audience)
        elif UNNAMED not in beat.text:
            yield replace(beat, text=str(beat.text)) if isinstance(beat.text, Redacted) else beat


def with_player_version(
    entry: Entry, move: Move, before: S, papers: Papers, play: Play[S]
) -> Entry:
    """Return a move's entry with its audience, and with what players are told of it."""
    game = play.game
    audiences = [event.audience(state) for state, event in play.steps]
    seen_before = game.view(before, ANYONE)
    has_secrets = seen_before is not before or play.is_discreet or game.secrecy.private
    is_open = not has_secrets and all(each is None for each in audiences)
    # One that tells nothing loses its line below, and must do so whether or not there is a secret.
    if is_open and (entry.story or entry.narration or author_for(play.state, move.who) != GM):
        return entry

    events = _redacted_events(move, before, papers, play)
    story = tuple(told_to_players(game, zip(play.states, events, strict=True), plainly))
    seen_after = game.view(play.state, ANYONE)
    nameless = play.state.is_hidden(move.who)
    # A move of the GM's shows nothing, not even its line, unless it has something to tell.
    is_silent = not (story or entry.narration) and author_for(play.state, move.who) == GM
    if is_silent or (nameless and not move.verb.of_table):
        audiences = [GM_ALONE]
    audience = merged_audience(audiences) if audiences else None
    if audience is not None and (
        not same_to_players(seen_before, seen_after) or _public(papers) != _public(play.papers)
    ):
        # Their screens must change, even if they are told no more than that.
        audience = None
        entry = entry.but(story=(*entry.story, *_gm_only_narration(entry)), narration="")
    if audience == GM_ALONE:
        return entry.but(audience=audience)

    is_secret = play.is_discreet or nameless or is_silent
    line = "" if is_secret else _line_for_players(move, seen_before, seen_after)
    if story and not line:
        line = f"{'GM' if nameless else spell(entry.speaker)}: {move.verb.word}"
    is_same = (line, story) == (entry.line, entry.story)
    return entry.but(audience=audience, seen=None if is_same else Seen(line, story, nameless))


def _line_for_players(move: Move, seen_before: S, seen_after: S) -> str:
    """Return the move's line for players, or "" if it names someone who stays hidden."""
    for seen in (seen_before, seen_after):
        if UNNAMED not in (line := move.line(with_redacted_guesses(seen))):
            return line
    return ""


def _redacted_events(move: Move, before: S, papers: Papers, play: Play[S]) -> Sequence[Event]:
    """Return a move's events with no secret in them, to be worded for players.

    A plug-in may put any secret in its events. So its move is decided again, with the same dice and
    with every secret redacted.
    """
    game, unguarded = play.game, play.game.secrecy.unguarded
    if not (unguarded and any(isinstance(event, unguarded) for event in play.events)):
        return play.events
    hidden = {each.id for each in before.characters if each.hidden}
    redacted = with_secrets_redacted(
        game.secrecy, before, set(filter(play.state.is_hidden, hidden))
    )
    dice = TypedDice(map(str, play.rolled))
    try:
        again = game.decide(redacted, move, dice, play.number, papers, play.sender).events
    except Exception:  # a plug-in may fail on a redacted value in any way, and the move stands
        again = []
    if list(map(type, again)) != list(map(type, play.events)):
        # It went another way, so players get blank events, which tell nothing.
        again = [Event() for _ in play.events]
    pairs = zip(play.events, again, strict=True)
    return [guarded if isinstance(event, unguarded) else event for event, guarded in pairs]


def _public(papers: Papers) -> list[dict[str, Any]]:
    return papers.seen_by(ANYONE).notebook_json


def _gm_only_narration(entry: Entry) -> list[Beat]:
    """Return the narration as a beat for the GM, since the move was meant to be private."""
    return [Beat(f"“{entry.narration}”")] if entry.narration else []


def merged_audience(audiences: Iterable[Audience]) -> Audience:
    every = list(audiences)
    return None if None in every else tuple(dict.fromkeys(w for each in every for w in each or ()))
