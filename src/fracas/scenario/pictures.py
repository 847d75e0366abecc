"""Making any picture into the one kind that a table keeps: a small, upright WebP.

A few bytes can decode to gigabytes, so `picture_encoder.py` does the work in a capped process.
"""

import ctypes
import json
import shutil
import struct
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal

MEDIA_TYPE = "image/webp"
PORTRAIT, WIDE = 512, 1600  # pixels on the longer side, at most
LOST_FRAMES = "This picture is animated. Only its first frame is kept."

_RUNNING = threading.Lock()  # one encoder at a time, so that their caps do not add up
_ENCODER = Path(__file__).with_name("picture_encoder.py")
_HEADER = 30  # bytes of a WebP that hold its size and its flags
_KEPT_BYTES = 2_000_000  # more than the encoder makes of any but pure noise
_ALPHA = 0x10  # the flag for transparency. The others are for frames, a profile and metadata


class Picture(NamedTuple):
    data: bytes
    warnings: list[str]


class BadPicture(Refusal):
    """`place` is its place among the pictures that were given together."""

    def __init__(self, code: str, message: str, place: int) -> None:
        super().__init__(code, message)
        self.place = place


def encode(sent: BinaryIO, side: int) -> Picture:
    """Re-encode a picture's pixels alone, which drops where and when it was taken."""
    return encode_all([(sent, side)])[0]


def encode_all(pictures: Iterable[tuple[BinaryIO, int]], may_keep: bool = False) -> list[Picture]:
    """Encode pictures, each with its longest side, in one process. They wait on disk.

    With `may_keep`, one that is already as a table keeps it is not changed. So a saved adventure's
    pictures lose nothing more, however often it is handed on.
    """
    with TemporaryDirectory(prefix="fracas-") as folder:
        paths, jobs = [], []
        for place, (sent, side) in enumerate(pictures):
            paths.append(path := Path(folder, str(place)))
            with path.open("w+b") as file:
                shutil.copyfileobj(sent, file)
                size, _ = file.tell(), file.seek(0)
                flags, sides = _read_webp(file.read(_HEADER), size)
            if size > limits.PICTURE_BYTES:
                most = f"{limits.PICTURE_BYTES // 10**6} MB"
                raise BadPicture("too-large", f"A picture is at most {most}.", place)
            is_small = size <= _KEPT_BYTES and 0 < max(sides, default=0) <= WIDE
            keep = may_keep and is_small and flags in (0, _ALPHA)
            # Only the encoder can tell whether a transparent one needs a backing.
            if flags or not keep:
                job = {"place": place, "path": str(path), "side": side, "keep": keep}
                # Merely to open a WebP takes its memory, so the encoder cannot measure it first.
                jobs.append(job | {"sides": sides})
        animated = _run_encoder(jobs) if jobs else set()
        _check_room(sum(path.stat().st_size for path in paths))
        return [
            Picture(path.read_bytes(), [LOST_FRAMES] if place in animated else [])
            for place, path in enumerate(paths)
        ]


def _check_room(size: int) -> None:
    if size > limits.PICTURES_BYTES:
        most = f"{limits.PICTURES_BYTES // 10**6} MB"
        raise Refusal("too-large", f"Its pictures come to over {most}, which is all a table keeps.")


def _run_encoder(jobs: list[dict[str, object]]) -> set[int]:
    """Have each job's file replaced by its WebP. Return the places of those that were animated."""
    caps = {
        "memory": limits.PICTURE_MEMORY,
        "seconds": limits.PICTURE_SECONDS,
        "side": limits.PICTURE_SIDE,
        "pixels": limits.PICTURE_PIXELS,
        "all_pixels": limits.ADVENTURE_PIXELS,
    }
    request = json.dumps({"caps": caps, "jobs": jobs}).encode()
    with _RUNNING:
        _return_free_memory()
        done = subprocess.run([sys.executable, "-P", _ENCODER], input=request, capture_output=True)
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    if not reports:
        raise RuntimeError(f"The picture encoder did not start: {done.stderr.decode('latin-1')}")
    last = reports[-1]
    if "code" in last and last["place"] is None:
        raise Refusal(last["code"], last["message"])
    if "code" in last:
        raise BadPicture(last["code"], last["message"], last["place"])
    if done.returncode:
        message = (
            "That picture needs more memory or time than Fracas allows, or it is damaged. "
            "Send a smaller copy: 3,000 pixels a side is plenty."
        )
        raise BadPicture("too-large", message, last["place"])
    return {each["place"] for each in reports if each.get("animated")}


def _return_free_memory() -> None:
    """Make room for the encoder. After a large upload, glibc keeps all the memory that it took."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def is_encoded(data: bytes) -> bool:
    """Whether a picture that comes in an export is one that a table could have kept."""
    _, sides = _read_webp(data[:_HEADER], len(data))
    return 0 < max(sides, default=0) <= WIDE


def _read_webp(header: bytes, size: int) -> tuple[int, list[int]]:
    """Return a whole WebP's flags, and its width and height. Any other file has no sides."""
    if len(header) < _HEADER or header[:12] != b"RIFF%bWEBP" % (size - 8).to_bytes(8, "little")[:4]:
        return 0, []
    kind = header[12:16]
    if kind == b"VP8 " and header[23:26] == b"\x9d\x01\x2a":
        return 0, [side & 0x3FFF for side in struct.unpack_from("<HH", header, 26)]
    if kind == b"VP8L" and header[20] == 0x2F:
        (bits,) = struct.unpack_from("<I", header, 21)
        return bits >> 24 & _ALPHA, [(bits >> at & 0x3FFF) + 1 for at in (0, 14)]
    if kind == b"VP8X":
        return header[20], [int.from_bytes(header[at : at + 3], "little") + 1 for at in (24, 27)]
    return 0, []
