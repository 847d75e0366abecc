"""The types of our static files. Windows' registry may call a script text/plain."""

import mimetypes

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def set_media_types() -> None:
    for ending, media_type in _TYPES.items():
        mimetypes.add_type(media_type, ending)
