"""The files that a scenario names, with `picture:` and `file:`."""

from collections.abc import Iterator
from contextlib import contextmanager

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.document import Caution
from fracas.engine.sheets.kinds import Text
from fracas.engine.text import quoted
from fracas.scenario.adventures.folders import Folder, plain_path
from fracas.scenario.files import ScenarioError, decode_with_warnings
from fracas.scenario.nodes import Node


class Attachments:
    """Pictures are only measured as they are named, so that too many are refused at once."""

    def __init__(self, folder: Folder | None = None) -> None:
        self._folder = folder
        self._sent: dict[str, bytes] = {}
        self._wide: set[str] = set()
        self._pixels = 0

    def text(self, node: Node) -> str:
        with self._file_of(node) as (folder, path):
            return read_text(folder, path, node.document.warnings)

    def picture(self, node: Node, is_portrait: bool = False) -> str:
        """Note the picture that a node names, and return its key in `pictures()`."""
        if not node.value:
            return ""
        from fracas.scenario.pictures import pixels_to_decode  # slow to load, and seldom needed

        with self._file_of(node) as (folder, path):
            if path not in self._sent:
                self._sent[path] = folder.read(path, limits.PICTURE_BYTES)
                with _about(path):
                    self._pixels += pixels_to_decode(self._sent[path])
        if len(self._sent) > limits.PICTURES:
            raise ScenarioError(f"An adventure has at most {limits.PICTURES:,} pictures.")
        if self._pixels > limits.ADVENTURE_PIXELS:
            most = f"{limits.ADVENTURE_PIXELS // 10**6} megapixels"
            raise ScenarioError(f"Its pictures come to over {most}. Use smaller copies, or fewer.")
        if not is_portrait:
            self._wide.add(path)
        return path

    def pictures(self) -> dict[str, bytes]:
        """Return the pictures that were named, by path, resized as a table keeps them."""
        if not self._sent:
            return {}
        from fracas.scenario.pictures import PORTRAIT, WIDE, encode_unless_kept

        kept = {}
        for path, sent in self._sent.items():
            with _about(path):
                kept[path] = encode_unless_kept(sent, WIDE if path in self._wide else PORTRAIT)
        if sum(map(len, kept.values())) > limits.PICTURES_BYTES:
            most = f"{limits.PICTURES_BYTES // 10**6} MB"
            raise ScenarioError(f"Its pictures come to over {most}, which is all a table keeps.")
        return kept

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


class PassedOver(Attachments):
    """For the lab's page, where a scenario is pasted, and its pages and pictures do not matter."""

    def text(self, node: Node) -> str:
        return ""

    def picture(self, node: Node, is_portrait: bool = False) -> str:
        return ""


def read_text(folder: Folder, path: str, warnings: list[Caution]) -> str:
    """Return a file's text, and add any doubt about its encoding to `warnings`."""
    data = folder.read(path, limits.FILE_BYTES)
    with _about(path):
        text, doubts = decode_with_warnings(data)
    warnings += [Caution(f"{quoted(path)}: {doubt}") for doubt in doubts]
    return text


@contextmanager
def _about(path: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, ScenarioError) as fault:
        raise ScenarioError(f"{quoted(path)}: {fault.message}") from None
