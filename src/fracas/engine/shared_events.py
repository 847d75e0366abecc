"""The events that every game has, under their stored names."""

from typing import Any

from fracas.engine.campaign import notebook, pictures, scenes, talk
from fracas.engine.model import events
from fracas.engine.model.state import C, S


def shared_events(character: type[C], state: type[S]) -> dict[str, Any]:
    """For a game with this kind of sheet and of state."""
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
        "whispered/1": talk.Whispered,
        "thrown/1": talk.Thrown,
        "page-written/1": notebook.PageWritten,
        "page-discarded/1": notebook.PageDiscarded,
        "scene-prepared/1": scenes.ScenePrepared,
        "scene-scrapped/1": scenes.SceneScrapped,
        "scene-run/1": scenes.SceneRun,
        "narrated/1": scenes.Narrated,
        "pictured/1": pictures.Pictured,
        "episode-began/1": scenes.EpisodeBegan,
    }
