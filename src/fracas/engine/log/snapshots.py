"""Copying a log and its indexes, so that they can be read while the log goes on growing."""

from copy import copy
from typing import Self

from fracas.engine.log.records import Records


class Snapshots:
    """A mixin for classes that change their containers, but never the items in them."""

    def snapshot(self) -> Self:
        """Return a copy that later entries do not change."""
        copied = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, Snapshots):
                setattr(copied, name, value.snapshot())
            elif isinstance(value, list | dict | set | Records):
                setattr(copied, name, copy(value))
        return copied
