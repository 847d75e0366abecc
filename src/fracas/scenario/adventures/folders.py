"""An adventure's files, on disk, in a zip or as a browser sent them. Nothing is ever unpacked."""

import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import BinaryIO

from fracas.engine import limits
from fracas.engine.notation.names import normal
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError

Read = Callable[[int], bytes]  # it gives at most that many bytes of one file

_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")
_OF_A_WORKBOOK = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # flags of a file in a zip
_ZIP_AGAIN = "Zip the folder again, with the usual settings."


def plain_path(typed: str) -> str:
    """Normalise a path, and refuse one that leads out of the folder."""
    parts: list[str] = []
    is_outside = bool(re.match(r"[/\\]|[a-z]:[/\\]|~[/\\]|\w+://", typed, re.IGNORECASE))
    for part in re.split(r"[/\\]", typed):
        if part == ".." and parts:
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
            is_outside |= part == ".."
    if is_outside:
        raise ScenarioError(f"The path {quoted(typed)} leads out of the adventure’s folder.")
    if len(parts) > limits.NESTING:
        raise ScenarioError(f"{quoted(typed)} is over {limits.NESTING} folders deep.")
    return "/".join(parts)


def folded(path: str) -> str:
    """Return the form in which two paths are equal on Windows or macOS."""
    return normal("NFC", path).casefold()


def _is_clutter(path: str) -> bool:
    return any(part.startswith(".") or part in _CLUTTER for part in path.lower().split("/"))


def _too_many() -> ScenarioError:
    return ScenarioError(f"An adventure is at most {limits.ADVENTURE_FILES:,} files.")


def _too_large() -> ScenarioError:
    most = limits.ADVENTURE_BYTES // 10**6
    return ScenarioError(f"An adventure is at most {most} MB, once unpacked.")


class Folder:
    def __init__(self, files: Iterable[tuple[str, Read]]) -> None:
        """`files` is iterated lazily, since listing a large folder is slow."""
        self._given = files
        self._bytes_read = 0

    @cached_property
    def _files(self) -> Mapping[str, Read]:
        files: dict[str, Read] = {}
        for typed, read in self._given:
            if _is_clutter(path := plain_path(typed)):
                continue
            if path in files:
                raise ScenarioError(f"It has two files called {quoted(path)}. {_ZIP_AGAIN}")
            if len(files) == limits.ADVENTURE_FILES:
                raise _too_many()
            files[path] = read
        return self._unwrapped(files)

    def _unwrapped(self, files: dict[str, Read]) -> dict[str, Read]:
        """Strip the outer folder's name, which zipping or picking a folder adds to each path."""
        while len({p.split("/")[0] for p in files}) == 1 and all("/" in p for p in files):
            files = {path.split("/", 1)[1]: read for path, read in files.items()}
        return files

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self._files, key=folded)

    @cached_property
    def _by_folded(self) -> Mapping[str, str]:
        return {folded(path): path for path in reversed(self.paths)}

    def find(self, typed: str) -> str:
        """Return the path of the file that this names, in any letter case."""
        path = plain_path(typed)
        if found := path if path in self._files else self._by_folded.get(folded(path)):
            return found
        raise ScenarioError(f"The adventure has no file {quoted(typed)}.")

    def read(self, path: str, most: int) -> bytes:
        try:
            data = self._read(path, most + 1)
        except OSError as fault:
            raise ScenarioError(f"{quoted(path)} cannot be read: {fault.strerror}.") from None
        if len(data) > most:
            raise ScenarioError(f"{quoted(path)} is over the limit of {most // 10**6} MB.")
        self._bytes_read += len(data)
        if self._bytes_read > limits.ADVENTURE_BYTES:
            raise _too_large()
        return data

    def _read(self, path: str, most: int) -> bytes:
        return self._files[path](most)


class OnDisk(Folder):
    def __init__(self, top: Path) -> None:
        self._top = Path(os.path.realpath(top))
        super().__init__((path, partial(self._read, path)) for path in self._walk())

    def _walk(self) -> Iterable[str]:
        for within, folders, files in os.walk(self._top):
            folders[:] = [each for each in folders if not _is_clutter(each)]
            yield from (Path(within, each).relative_to(self._top).as_posix() for each in files)

    def _unwrapped(self, files: dict[str, Read]) -> dict[str, Read]:
        return files

    def find(self, typed: str) -> str:
        # A scenario file may lie in a home folder, which is too large to list.
        path = plain_path(typed)
        return path if os.path.isfile(self._top / path) else super().find(typed)

    def _read(self, path: str, most: int) -> bytes:
        file = Path(os.path.realpath(self._top / path))
        if not file.is_relative_to(self._top):
            raise ScenarioError(f"{quoted(path)} is a link that leads out of the folder.")
        if not file.is_file():  # a pipe would never end
            raise ScenarioError(f"{quoted(path)} is not an ordinary file.")
        with file.open("rb") as opened:
            return opened.read(most)


def unzipped(file: BinaryIO) -> Folder | None:
    """Return a zip's files, or None for any other data, a workbook included."""
    file.seek(0)
    if file.read(4) not in (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"):
        return None
    if file.seek(0, os.SEEK_END) > limits.ADVENTURE_BYTES:
        raise _too_large()
    # To list a million files takes seconds. Folders and clutter have entries too.
    file.seek(0)
    pieces = iter(partial(file.read, 2**20), b"")
    if sum(piece.count(b"PK\x01\x02") for piece in pieces) > 4 * limits.ADVENTURE_FILES:
        raise _too_many()
    try:
        archive = zipfile.ZipFile(file)
    except Exception:  # a false header can fail in any way
        raise ScenarioError("This archive is damaged, or was cut off. Save it again.") from None
    if _OF_A_WORKBOOK.intersection(archive.namelist()):
        return None
    named = ((_name_of(each), each) for each in archive.infolist())
    kept = [(name, each) for name, each in named if _is_wanted(name, each)]
    if sum(each.file_size for _, each in kept) > limits.ADVENTURE_BYTES:
        raise _too_large()
    return Folder([(name, partial(_unpack, archive, each)) for name, each in kept])


def _name_of(member: zipfile.ZipInfo) -> str:
    """Return a member's name. macOS and Linux write UTF-8 without setting its flag."""
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _is_wanted(name: str, member: zipfile.ZipInfo) -> bool:
    if _is_clutter(plain_path(name)) or name.endswith(("/", "\\")):
        return False
    if stat.S_ISLNK(member.external_attr >> 16):
        raise ScenarioError(f"{quoted(name)} is a link to a file. Put the file itself in the zip.")
    if member.flag_bits & _ENCRYPTED:
        raise ScenarioError("This zip has a password. Zip the folder again without one.")
    # Python unpacks the other kinds with no bound on their size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ScenarioError(f"{quoted(name)} is compressed in an unusual way. {_ZIP_AGAIN}")
    return True


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    try:
        with archive.open(member) as opened:
            return opened.read(most)
    except Exception:  # damaged data can fail in any way
        raise ScenarioError(f"{quoted(member.filename)} is damaged. {_ZIP_AGAIN}") from None
