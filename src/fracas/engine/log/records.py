"""A log's records in memory, with all but the latest compressed."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import overload

_BLOCK = 32_000  # characters that are compressed together
_BETWEEN = "\0"  # no JSON holds it


class Records(Sequence[str]):
    """A list that only grows. As plain strings, a full log would take twice its size on disk."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._starts = [0]  # the place of each block's first record, and then of the latest ones
        self._latest: list[str] = []
        self._latest_size = 0
        self._unpacked: tuple[int, list[str]] = (-1, [])  # the block that was last read

    def append(self, record: str) -> None:
        if self._latest_size > _BLOCK:
            self._blocks.append(zlib.compress(_BETWEEN.join(self._latest).encode(), 1))
            self._starts.append(len(self))
            self._latest, self._latest_size = [], 0
        self._latest.append(record)
        self._latest_size += len(record)

    def __len__(self) -> int:
        return self._starts[-1] + len(self._latest)

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> list[str]: ...
    def __getitem__(self, place: int | slice) -> str | list[str]:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        place = range(len(self))[place]
        block = bisect_right(self._starts, place) - 1
        return self._block(block)[place - self._starts[block]]

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __copy__(self) -> "Records":
        copy = Records()
        copy._blocks, copy._starts = self._blocks.copy(), self._starts.copy()
        copy._latest, copy._latest_size = self._latest.copy(), self._latest_size
        return copy

    def _block(self, number: int) -> list[str]:
        if number == len(self._blocks):
            return self._latest
        held, records = self._unpacked
        if held != number:
            records = zlib.decompress(self._blocks[number]).decode().split(_BETWEEN)
            self._unpacked = number, records
        return records
