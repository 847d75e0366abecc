"""Any picture, made into the one kind that a table keeps: a small, upright WebP."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import Image, ImageOps, WebPImagePlugin

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal

MEDIA_TYPE = "image/webp"
PORTRAIT, WIDE = 512, 1600  # pixels on the longer side, at most
_READ = (WebPImagePlugin.WebPImageFile.format, "JPEG", "PNG", "GIF", "AVIF", "BMP")
_KEPT_BYTES = 2_000_000  # more than `encode` makes of any but pure noise

Image.MAX_IMAGE_PIXELS = None  # our own limit is lower, and is checked before any is decoded


@contextmanager
def _opened(sent: bytes) -> Iterator[Image.Image]:
    if len(sent) > limits.PICTURE_BYTES:
        raise Refusal("too-large", f"A picture is at most {limits.PICTURE_BYTES // 10**6} MB.")
    try:
        with Image.open(BytesIO(sent), formats=_READ) as opened:
            if opened.width * opened.height > limits.PICTURE_PIXELS:
                most = f"{limits.PICTURE_PIXELS // 10**6} megapixels"
                raise Refusal("too-large", f"A picture is at most {most}. Send a smaller copy.")
            yield opened
    except Refusal:
        raise
    except Exception:  # a decoder can fail in any way
        raise Refusal(
            "not-a-picture",
            "That is not a picture that Fracas can read, or it is cut off. "
            "Send a JPEG, PNG, WebP, GIF, AVIF or BMP.",
        ) from None


def encode(sent: bytes, side: int) -> bytes:
    """Only its pixels and colours are kept, so not where or when it was taken."""
    with _opened(sent) as opened:
        opened.draft(None, (side, side))
        upright = ImageOps.exif_transpose(opened)
        colours = opened.info.get("icc_profile") if opened.mode in ("RGB", "RGBA") else None
        if upright.mode == "I;16":
            upright = upright.point(lambda value: value / 256)
        picture = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    picture.thumbnail((side, side))
    picture.save(kept := BytesIO(), "WEBP", quality=80, icc_profile=colours)
    return kept.getvalue()


def encode_unless_kept(sent: bytes, side: int) -> bytes:
    """A saved adventure's pictures lose nothing more, however often it is handed on."""
    return sent if _is_as_kept(sent) else encode(sent, side)


def pixels_to_decode(sent: bytes) -> int:
    """The work that `encode_unless_kept` would do. Only the file's header is read."""
    with _opened(sent) as opened:
        return 0 if _is_as_kept(sent) else opened.width * opened.height


def _is_as_kept(sent: bytes) -> bool:
    with _opened(sent) as opened:
        has_more = {"exif", "xmp"} & opened.info.keys() or getattr(opened, "is_animated", False)
    return not has_more and len(sent) <= _KEPT_BYTES and is_encoded(sent)


def is_encoded(data: bytes) -> bool:
    """For a picture that comes in an export."""
    with suppress(OSError), Image.open(BytesIO(data), formats=["WEBP"]) as opened:
        return max(opened.size) <= WIDE
    return False
