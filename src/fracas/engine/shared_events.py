"""The events that every game has, under their stored names."""

from typing import Any

from fracas.engine.campaign import (
    drafts,
    episodes,
    notebook,
    pictures,
    premise,
    scene_prep,
    scene_start,
    talk,
    throws,
)
from fracas.engine.log import old_formats
from fracas.engine.model import events
from fracas.engine.model.state import C, S


def shared_events(character: type[C], state: type[S]) -> dict[str, Any]:
    """Return the shared events by stored name, for a game with this sheet and state."""
    return {
        "opened/1": events.Opened,
        "restored/1": events.Restored[state, character],  # type: ignore[valid-type]
        "ruled/1": events.Ruled,
        "added/1": events.Added[character],  # type: ignore[valid-type]
        "overruled/1": events.Overruled[character],  # type: ignore[valid-type]
        "secret-kept/1": events.SecretKept,
        "retired/1": events.Retired,
        "hidden/1": events.Hidden,
        "revealed/1": events.Revealed,
        **talk.EVENTS,
        **throws.EVENTS,
        **notebook.EVENTS,
        **scene_prep.EVENTS,
        **scene_start.EVENTS,
        **episodes.EVENTS,
        **pictures.EVENTS,
        **drafts.events_for(character),
        **premise.EVENTS,
        **old_formats.EVENTS,
    }
