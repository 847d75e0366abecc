"""The events that every game has, under their stored names."""

from typing import Any

from fracas.engine.campaign import notebook, pictures, running, scenes, talk, throws
from fracas.engine.log import released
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
        "chatted/1": talk.Chatted,
        "thrown/1": throws.Thrown,
        "page-filed/1": notebook.PageFiled,
        "page-shown/1": notebook.PageShown,
        "scene-filed/1": scenes.SceneFiled,
        "scene-run/2": running.SceneRun,
        "scene-held/1": running.SceneHeld,
        "narrated/1": running.Narrated,
        "episode-began/1": running.EpisodeBegan,
        "picture-kept/1": pictures.PictureKept,
        "picture-set/1": pictures.PictureSet,
        "pictures-erased/1": pictures.PicturesErased,
        **released.EVENTS,
    }
