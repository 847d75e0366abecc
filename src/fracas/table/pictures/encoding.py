"""Any picture, made into the one kind that a table keeps: a small, upright WebP."""

from hashlib import sha256
from io import BytesIO

from PIL import Image, ImageOps

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal

MEDIA_TYPE = "image/webp"
PORTRAIT, WIDE = 512, 1600  # pixels on the longer side, at most
_READ = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")

Image.MAX_IMAGE_PIXELS = None  # our own limit is lower, and is checked before any is decoded


def id_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def encode(sent: bytes, side: int) -> bytes:
    """Only its pixels and colours are kept, so not where or when it was taken."""
    if len(sent) > limits.PICTURE_BYTES:
        raise Refusal("too-large", f"A picture is at most {limits.PICTURE_BYTES // 10**6} MB.")
    try:
        with Image.open(BytesIO(sent), formats=_READ) as opened:
            if opened.width * opened.height > limits.PICTURE_PIXELS:
                most = f"{limits.PICTURE_PIXELS // 10**6} megapixels"
                raise Refusal("too-large", f"A picture is at most {most}. Send a smaller copy.")
            opened.draft(None, (side, side))
            upright = ImageOps.exif_transpose(opened)
            colours = opened.info.get("icc_profile") if opened.mode in ("RGB", "RGBA") else None
            if upright.mode == "I;16":
                upright = upright.point(lambda value: value / 256)
            picture = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except Refusal:
        raise
    except Exception:  # a decoder can fail in any way
        raise Refusal(
            "not-a-picture",
            "That is not a picture that Fracas can read, or it is cut off. "
            "Send a JPEG, PNG, WebP, GIF, AVIF or BMP.",
        ) from None
    picture.thumbnail((side, side))
    picture.save(kept := BytesIO(), "WEBP", quality=80, icc_profile=colours)
    return kept.getvalue()


def is_encoded(data: bytes) -> bool:
    """For a picture that comes in an export."""
    try:
        with Image.open(BytesIO(data), formats=["WEBP"]) as opened:
            return max(opened.size) <= WIDE
    except OSError:
        return False
