"""The files that a scenario names, with `picture:` and `file:`."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import BinaryIO

from fracas.engine import limits
from fracas.engine.documents.reader import FileWarning
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.kinds import Text
from fracas.engine.text import quoted
from fracas.scenario.adventures.folders import Folder, plain_path
from fracas.scenario.files import ScenarioError, decode_with_warnings
from fracas.scenario.nodes import Node
from fracas.scenario.pictures import PORTRAIT, WIDE, BadPicture, Picture, encode_all


class Attachments:
    """Reads a scenario's files. Pictures are only noted at first, and read together later."""

    def __init__(self, folder: Folder | None = None) -> None:
        self._folder = folder
        self._named: dict[str, Node] = {}  # where each picture's path first stands
        self._wide: set[str] = set()

    def text(self, node: Node) -> str:
        with self._file_of(node) as (folder, path):
            return read_text(folder, path, node.document.warnings)

    def picture(self, node: Node, is_portrait: bool = False) -> str:
        """Note the picture that a node names, and return its key in `pictures()`."""
        if not node.value:
            return ""
        with self._file_of(node) as (_, path):
            self._named.setdefault(path, node)
        if len(self._named) > limits.PICTURES:
            raise ScenarioError(f"An adventure has at most {limits.PICTURES:,} pictures.")
        if not is_portrait:
            self._wide.add(path)
        return path

    def pictures(self) -> dict[str, Picture]:
        """Return the pictures that were named, by path, resized as a table keeps them."""
        if not self._named:
            return {}
        try:
            kept = encode_all(map(self._picture_file, self._named.values()), may_keep=True)
        except BadPicture as fault:
            path, node = list(self._named.items())[fault.place]
            raise node.fault(f"{quoted(path)}: {fault.message}") from None
        except Refusal as fault:
            raise ScenarioError(fault.message) from None
        return dict(zip(self._named, kept, strict=True))

    def _picture_file(self, node: Node) -> tuple[BinaryIO, int]:
        with self._file_of(node) as (folder, path):
            file = BytesIO(folder.read(path, limits.PICTURE_BYTES))
        return file, WIDE if path in self._wide else PORTRAIT

    @contextmanager
    def _file_of(self, node: Node) -> Iterator[tuple[Folder, str]]:
        typed = node.read(Text().read)
        try:
            if not self._folder:
                path = quoted(plain_path(typed))
                raise ScenarioError(
                    f"{path} did not come with this file. Send a zip of its folder."
                )
            yield self._folder, self._folder.find(typed)
        except ScenarioError as fault:
            raise node.fault(fault.message) from None


class IgnoredAttachments(Attachments):
    """Reads no files. It is for a scenario that is pasted on the lab's page."""

    def text(self, node: Node) -> str:
        return ""

    def picture(self, node: Node, is_portrait: bool = False) -> str:
        return ""


def read_text(folder: Folder, path: str, warnings: list[FileWarning]) -> str:
    """Return a file's text, and add any doubt about its encoding to `warnings`."""
    data = folder.read(path, limits.FILE_BYTES)
    try:
        text, doubts = decode_with_warnings(data)
    except ScenarioError as fault:
        raise ScenarioError(f"{quoted(path)}: {fault.message}") from None
    warnings += [FileWarning(f"{quoted(path)}: {doubt}") for doubt in doubts]
    return text
