"""Earlier versions of papers. They can add up to most of a log, so they are kept compressed."""

import pickle
import zlib
from typing import Any, ClassVar

from fracas.engine.papers.pages import Page
from fracas.engine.papers.scenes import PreparedScene


class _Earlier:
    plain: ClassVar[type]
    longest: ClassVar[str]  # the field to compress

    def __init__(self, paper: Page | PreparedScene) -> None:
        packed = zlib.compress(pickle.dumps(getattr(paper, self.longest)), 1)
        vars(self).update(vars(paper) | {self.longest: packed, "earlier": ()})

    def unpacked(self) -> Any:
        return pickle.loads(zlib.decompress(vars(self)[self.longest]))

    def but(self, **changes: Any) -> Any:
        """Return a plain paper, which can be stored."""
        return self.plain(**vars(self) | {self.longest: self.unpacked()} | changes)


class EarlierPage(_Earlier, Page):
    plain, longest = Page, "text"
    text: Any = property(_Earlier.unpacked)


class EarlierScene(_Earlier, PreparedScene):
    plain, longest = PreparedScene, "script"
    script: Any = property(_Earlier.unpacked)
